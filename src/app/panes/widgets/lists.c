#include "app/panes/widgets/lists.h"

static void
add_keys (GtkWidget *widget, GCallback on_key_pressed, GtkWidget *list)
{
  GtkEventController *keys = g_object_new (GTK_TYPE_EVENT_CONTROLLER_KEY, "propagation-phase", GTK_PHASE_CAPTURE, NULL);
  g_signal_connect_object (keys, "key-pressed", on_key_pressed, list, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (widget, keys);
}

static gboolean
leave_on_tab (GtkWidget *list, guint key, guint code, GdkModifierType state)
{
  if (key != GDK_KEY_Tab && key != GDK_KEY_ISO_Left_Tab)
    return GDK_EVENT_PROPAGATE;
  g_signal_emit_by_name (gtk_widget_get_ancestor (list, GTK_TYPE_SCROLLED_WINDOW), "move-focus-out",
                         state & GDK_SHIFT_MASK ? GTK_DIR_TAB_BACKWARD : GTK_DIR_TAB_FORWARD);
  return GDK_EVENT_STOP;
}

void
pp_list_let_tab_leave (GtkWidget *list)
{
  add_keys (list, G_CALLBACK (leave_on_tab), list);
}

void
pp_list_scroll_to (GtkWidget *list, guint position)
{
  gtk_widget_activate_action (list, "list.scroll-to-item", "u", position);
}

void
pp_list_set_model (GtkWidget *list, gpointer model)
{
  GtkScrolledWindow *scrolled = GTK_SCROLLED_WINDOW (gtk_widget_get_ancestor (list, GTK_TYPE_SCROLLED_WINDOW));
  if (scrolled != NULL)
    {
      gtk_scrolled_window_set_kinetic_scrolling (scrolled, FALSE);
      gtk_scrolled_window_set_kinetic_scrolling (scrolled, TRUE);
    }
  g_object_set (list, "model", model, NULL);
}

static gboolean
enter_on_down (GtkWidget *list, guint key)
{
  GtkSingleSelection *rows = GTK_SINGLE_SELECTION (gtk_list_view_get_model (GTK_LIST_VIEW (list)));
  if (key != GDK_KEY_Down || rows == NULL || g_list_model_get_n_items (G_LIST_MODEL (rows)) == 0)
    return GDK_EVENT_PROPAGATE;

  if (gtk_single_selection_get_selected (rows) == GTK_INVALID_LIST_POSITION)
    gtk_single_selection_set_selected (rows, 0);
  pp_list_scroll_to (list, gtk_single_selection_get_selected (rows));
  for (GtkWidget *row = gtk_widget_get_first_child (list); row != NULL; row = gtk_widget_get_next_sibling (row))
    if (gtk_widget_get_state_flags (row) & GTK_STATE_FLAG_SELECTED)
      gtk_widget_grab_focus (row);
  return GDK_EVENT_STOP;
}

void
pp_list_put_under_entry (GtkWidget *list, GtkWidget *entry)
{
  pp_list_let_tab_leave (list);
  add_keys (entry, G_CALLBACK (enter_on_down), list);
}

gboolean
pp_key_asks_for_menu (guint key, GdkModifierType state)
{
  return key == GDK_KEY_Menu || (key == GDK_KEY_F10 && state & GDK_SHIFT_MASK);
}
