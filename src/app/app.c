#include "app/app.h"

#include "app/job.h"
#include "app/panes/panes.h"
#include "app/toolkit.h"
#include "app/window/window.h"
#include "window-resources.h"

static void
add_style (GdkDisplay *display, const char *resource)
{
  g_autoptr (GtkCssProvider) style = gtk_css_provider_new ();
  gtk_css_provider_load_from_resource (style, resource);
  gtk_style_context_add_provider_for_display (display, GTK_STYLE_PROVIDER (style),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

void
pp_app_init (void)
{
  GdkDisplay *display = gdk_display_get_default ();
  pp_window_register_resource ();
  add_style (display, PP_RESOURCE ("window.css"));
  if (!gdk_display_is_composited (display))
    add_style (display, PP_RESOURCE ("opaque.css"));
  gtk_icon_theme_add_resource_path (gtk_icon_theme_get_for_display (display), PP_RESOURCE ("icons"));
  pp_panes_init ();
}

/* There is no GtkApplication: each start is a program of its own, and needs no session bus. */
gboolean
pp_app_run (const PpLaunch *launch, GError **error)
{
  if (!pp_toolkit_start ())
    return pp_fail (error, PP_ERROR_FAILED, _ ("there is no display"));
  pp_app_init ();
  gtk_window_set_default_icon_name ("paraprof");
  gtk_window_present (GTK_WINDOW (pp_window_new (launch)));
  while (pp_windows_exist () || pp_jobs_are_running ())
    g_main_context_iteration (NULL, TRUE);
  return TRUE;
}
