/* Filling menus, and showing them. */
#pragma once

#include <gtk/gtk.h>

/* Appends an item whose label is plain @text, in which an underscore marks no mnemonic. */
void pp_menu_append_text (GMenu *menu, const char *text, const char *action, GVariant *target);
/* Shows @menu at a point of @anchor, which must have a layout manager. */
void pp_menu_pop_up (GMenuModel *menu, GtkWidget *anchor, double x, double y);
/* Withholds the tooltip of @widget while such a menu is open. It must come before other "query-tooltip" handlers. */
void pp_widget_keep_tooltip_off_menus (GtkWidget *widget);
