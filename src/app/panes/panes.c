#include "app/panes/panes.h"

#include "app/panes/settings/colors.h"
#include "app/panes/settings/preferences.h"
#include "app/panes/widgets/pane.h"
#include "panes-resources.h"

void
pp_panes_init (void)
{
  pp_panes_register_resource ();
  g_autoptr (GtkCssProvider) style = gtk_css_provider_new ();
  gtk_css_provider_load_from_resource (style, PP_PANES_RESOURCE ("panes.css"));
  gtk_style_context_add_provider_for_display (gdk_display_get_default (), GTK_STYLE_PROVIDER (style),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  pp_preferences_apply ();
  pp_colors_restore ();
}
