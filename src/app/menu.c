#include "app/menu.h"

#include "model/text.h"

void
pp_menu_append_text (GMenu *menu, const char *text, const char *action, GVariant *target)
{
  g_autofree char *printable = pp_text_dup_printable (text);
  g_autoptr (GString) label = g_string_new (printable);
  g_string_replace (label, "_", "__", 0);
  g_autoptr (GMenuItem) item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
}

static gboolean
close_with_submenus (gpointer menu)
{
  gtk_popover_set_cascade_popdown (menu, TRUE);
  return G_SOURCE_REMOVE;
}

/* Left goes back to the item of a submenu. GTK 4.8 would close the item's menu as well, and has forgotten the item if
 * the pointer has left it. The focus passing through the item reminds it. */
static gboolean
on_key_in_submenu (GtkWidget *submenu, guint key)
{
  if (key != GDK_KEY_Left && key != GDK_KEY_KP_Left)
    return FALSE;
  GtkRoot *window = gtk_widget_get_root (submenu);
  GtkWidget *focus = gtk_root_get_focus (window), *item = gtk_widget_get_parent (submenu);
  gtk_root_set_focus (window, NULL);
  gtk_root_set_focus (window, item);
  gtk_root_set_focus (window, focus);

  GtkNative *menu = gtk_widget_get_native (item);
  gtk_popover_set_cascade_popdown (GTK_POPOVER (menu), FALSE);
  g_idle_add_full (G_PRIORITY_HIGH, close_with_submenus, g_object_ref (menu), g_object_unref);
  return FALSE;
}

void
pp_menu_watch_keys (GtkWidget *menu, GCallback on_key, gpointer data)
{
  GtkEventController *keys = g_object_new (GTK_TYPE_EVENT_CONTROLLER_KEY, "propagation-phase", GTK_PHASE_CAPTURE, NULL);
  g_signal_connect_swapped (keys, "key-pressed", on_key, data);
  gtk_widget_add_controller (menu, keys);
}

static void
mend_submenus_within (GtkWidget *widget)
{
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      if (GTK_IS_POPOVER_MENU (child) && g_object_replace_data (G_OBJECT (child), "mended", NULL, child, NULL, NULL))
        pp_menu_watch_keys (child, G_CALLBACK (on_key_in_submenu), child);
      mend_submenus_within (child);
    }
}

void
pp_menu_mend_submenus (GtkWidget *menu)
{
  g_signal_connect (menu, "map", G_CALLBACK (mend_submenus_within), NULL);
}

static guint n_open_menus;

static gboolean
on_query_tooltip (GtkWidget *widget)
{
  if (n_open_menus > 0)
    g_signal_stop_emission_by_name (widget, "query-tooltip");
  return FALSE;
}

void
pp_widget_keep_tooltip_off_menus (GtkWidget *widget)
{
  g_signal_connect (widget, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
}

static gboolean
remove_popover (gpointer popover)
{
  gtk_widget_unparent (popover);
  return G_SOURCE_REMOVE;
}

/* A menu closes before its item is activated, and must still have its parent then. */
static void
on_popover_closed (GtkPopover *popover)
{
  n_open_menus--;
  g_idle_add_full (G_PRIORITY_DEFAULT, remove_popover, g_object_ref (popover), g_object_unref);
}

void
pp_menu_pop_up (GMenuModel *menu, GtkWidget *anchor, double x, double y)
{
  GtkWidget *popover = gtk_popover_menu_new_from_model_full (menu, GTK_POPOVER_MENU_NESTED);
  pp_menu_mend_submenus (popover);
  gtk_widget_set_parent (popover, anchor);
  gtk_widget_set_halign (popover, GTK_ALIGN_START);
  gtk_popover_set_has_arrow (GTK_POPOVER (popover), FALSE);
  gtk_popover_set_pointing_to (GTK_POPOVER (popover), &(GdkRectangle){ (int)x, (int)y, 1, 1 });
  g_signal_connect (popover, "closed", G_CALLBACK (on_popover_closed), NULL);
  n_open_menus++;
  gtk_popover_popup (GTK_POPOVER (popover));
}
