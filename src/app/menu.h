/* Filling menus, and showing them. */
#pragma once

#include <gtk/gtk.h>

/* Appends an item whose label is plain @text, in which an underscore marks no mnemonic. */
void pp_menu_append_text (GMenu *menu, const char *text, const char *action, GVariant *target);
/* Shows @menu at a point of @anchor, which must have a layout manager. */
void pp_menu_pop_up (GMenuModel *menu, GtkWidget *anchor, double x, double y);
/* Withholds the tooltip of @widget while such a menu is open. It must come before other "query-tooltip" handlers. */
void pp_widget_keep_tooltip_off_menus (GtkWidget *widget);

/* Calls @on_key with @data and the key before @menu sees it. It returns whether the key is used up. */
void pp_menu_watch_keys (GtkWidget *menu, GCallback on_key, gpointer data);
/* Makes the left arrow work in the submenus of @menu. */
void pp_menu_mend_submenus (GtkWidget *menu);
