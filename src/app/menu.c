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

  gtk_widget_set_parent (popover, anchor);
  gtk_widget_set_halign (popover, GTK_ALIGN_START);
  gtk_popover_set_has_arrow (GTK_POPOVER (popover), FALSE);
  gtk_popover_set_pointing_to (GTK_POPOVER (popover), &(GdkRectangle){ (int)x, (int)y, 1, 1 });
  g_signal_connect (popover, "closed", G_CALLBACK (on_popover_closed), NULL);
  n_open_menus++;
  gtk_popover_popup (GTK_POPOVER (popover));
}
