#include "app/focus.h"

#include "app/panes/widgets/choose-path.h"

/* The innermost one that is open within @widget, or NULL. */
static GtkWidget *
find_popover (GtkWidget *widget)
{
  if (!gtk_widget_get_mapped (widget))
    return NULL;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      GtkWidget *found = find_popover (child);
      if (found != NULL)
        return found;
    }
  return GTK_IS_POPOVER (widget) ? widget : NULL;
}

static gboolean
restore_focus (gpointer window)
{
  if (gtk_root_get_focus (window) != NULL || !gtk_widget_get_mapped (window))
    return G_SOURCE_REMOVE;
  GtkWidget *popover = find_popover (window);
  if (popover != NULL)
    {
      /* It stays there if no item can take it. */
      gtk_root_set_focus (window, popover);
      gtk_widget_child_focus (popover, GTK_DIR_TAB_FORWARD);
    }
  else if (!gtk_widget_grab_focus (window))
    gtk_widget_child_focus (window, GTK_DIR_TAB_FORWARD);
  return G_SOURCE_REMOVE;
}

static GWeakRef *
get_home (GtkRoot *window)
{
  return g_object_get_data (G_OBJECT (window), "focus-home");
}

static void
home_free (gpointer home)
{
  g_weak_ref_clear (home);
  g_free (home);
}

void
pp_focus_give_back (GtkWidget *popover)
{
  GtkRoot *window = gtk_widget_get_root (popover);
  if (window == NULL || pp_focus_is_in_popover (popover) || !pp_focus_drop (popover))
    return;
  g_autoptr (GtkWidget) home = g_weak_ref_get (get_home (window));
  if (home != NULL && gtk_widget_get_mapped (home))
    gtk_root_set_focus (window, home);
}

static void
on_focus_changed (GtkRoot *window)
{
  GtkWidget *focus = gtk_root_get_focus (window);
  if (focus == NULL && gtk_widget_get_mapped (GTK_WIDGET (window)))
    g_idle_add_full (G_PRIORITY_HIGH, restore_focus, g_object_ref (window), g_object_unref);
  if (focus != NULL && !GTK_IS_POPOVER (gtk_widget_get_native (focus)))
    g_weak_ref_set (get_home (window), focus);
}

static void
on_windows_changed (GListModel *windows, guint position, guint n_removed, guint n_added)
{
  for (guint i = 0; i < n_added; i++)
    {
      g_autoptr (GObject) window = g_list_model_get_item (windows, position + i);
      g_object_set_data_full (window, "focus-home", g_new0 (GWeakRef, 1), home_free);
      g_signal_connect (window, "notify::focus-widget", G_CALLBACK (on_focus_changed), NULL);
    }
}

void
pp_focus_guard_windows (void)
{
  g_signal_connect (gtk_window_get_toplevels (), "items-changed", G_CALLBACK (on_windows_changed), NULL);
}

gboolean
pp_focus_is_in_popover (GtkWidget *widget)
{
  return find_popover (GTK_WIDGET (gtk_widget_get_root (widget))) != NULL;
}

void
pp_window_close_popovers (GtkWindow *window)
{
  for (GtkWidget *popover; (popover = find_popover (GTK_WIDGET (window))) != NULL;)
    gtk_widget_hide (popover);
}

gboolean
pp_user_is_choosing (void)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();
  for (GList *link = windows; link != NULL; link = link->next)
    if ((gtk_window_get_modal (link->data) && gtk_widget_get_visible (link->data)) || find_popover (link->data) != NULL)
      return TRUE;
  return pp_path_is_being_chosen ();
}

gboolean
pp_focus_drop (GtkWidget *widget)
{
  GtkRoot *root = gtk_widget_get_root (widget);
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;
  if (focus == NULL || (focus != widget && !gtk_widget_is_ancestor (focus, widget)))
    return FALSE;
  gtk_root_set_focus (root, NULL);
  return TRUE;
}
