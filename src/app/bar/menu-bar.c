#include "app/bar/menu-bar.h"

#include "app/menu.h"

static void
let_titles_feel_pointer (GtkWidget *bar, gboolean feel)
{
  for (GtkWidget *title = gtk_widget_get_first_child (bar); title != NULL; title = gtk_widget_get_next_sibling (title))
    gtk_widget_set_can_target (title, feel);
}

static gboolean
on_key_in_menu (GtkWidget *bar, guint key)
{
  if (key == GDK_KEY_Left || key == GDK_KEY_Right || key == GDK_KEY_KP_Left || key == GDK_KEY_KP_Right)
    let_titles_feel_pointer (bar, FALSE);
  return FALSE;
}

/* When one menu gives way to the next, that one is open by now. */
static gboolean
restore_if_closed (gpointer bar)
{
  for (GtkWidget *title = gtk_widget_get_first_child (bar); title != NULL; title = gtk_widget_get_next_sibling (title))
    if (gtk_widget_get_visible (gtk_widget_get_last_child (title)))
      return G_SOURCE_REMOVE;
  let_titles_feel_pointer (bar, TRUE);
  return G_SOURCE_REMOVE;
}

static void
on_menu_closed (GtkWidget *bar)
{
  g_idle_add_full (G_PRIORITY_DEFAULT, restore_if_closed, g_object_ref (bar), g_object_unref);
}

void
pp_menu_bar_steady (GtkWidget *bar)
{
  for (GtkWidget *title = gtk_widget_get_first_child (bar); title != NULL; title = gtk_widget_get_next_sibling (title))
    {
      GtkWidget *menu = gtk_widget_get_last_child (title);
      /* Else it takes the focus whenever the pointer passes over it. */
      gtk_widget_set_focusable (title, FALSE);
      pp_menu_watch_keys (menu, G_CALLBACK (on_key_in_menu), bar);
      pp_menu_mend_submenus (menu);
      g_signal_connect_object (menu, "closed", G_CALLBACK (on_menu_closed), bar, G_CONNECT_SWAPPED);
    }
}
