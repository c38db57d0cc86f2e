#include "app/window/start-page.h"

#include "app/toolkit.h"
#include "app/window/opening/recent.h"

#define MAX_RECENT 5

static GtkWidget *
new_recent_button (const char *path)
{
  g_autofree char *name = g_filename_display_basename (path), *folder = pp_recent_dup_folder (path);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12), *place = pp_short_label_new (folder, 40);
  gtk_widget_add_css_class (place, "dim-label");
  gtk_box_append (GTK_BOX (box), pp_short_label_new (name, 28));
  gtk_box_append (GTK_BOX (box), place);
  return g_object_new (GTK_TYPE_BUTTON, "child", box, "has-frame", FALSE, "action-target", pp_recent_new_target (path),
                       "action-name", "win.open-paths", NULL);
}

GtkWidget *
pp_start_page_new (void)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (PP_RESOURCE ("start-page.ui"));
  GtkBox *recent = GTK_BOX (gtk_builder_get_object (builder, "recent"));
  g_auto (GStrv) paths = pp_recent_dup_paths ();
  for (guint i = 0; paths[i] != NULL && i < MAX_RECENT; i++)
    gtk_box_append (recent, new_recent_button (paths[i]));
  gtk_widget_set_visible (GTK_WIDGET (recent), paths[0] != NULL);
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", gtk_builder_get_object (builder, "page"), "vexpand", TRUE,
                       NULL);
}
