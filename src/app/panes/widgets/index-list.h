/* A list model of nothing but a length. It makes an item when asked for one, and the item's position says which
 * row of the owner's arrays it is, so a million rows cost no more than those in sight. */
#pragma once

#include <gtk/gtk.h>

#define PP_TYPE_INDEX_LIST (pp_index_list_get_type ())
G_DECLARE_FINAL_TYPE (PpIndexList, pp_index_list, PP, INDEX_LIST, GObject)

/* A new list of @n_items in a selection of at most one, at first none. To replace all rows, give the view a new
 * one: when told that all have changed, GTK fetches each in search of those that it had. */
GtkSingleSelection *pp_index_list_new_selection (guint n_items);
void pp_index_list_splice (PpIndexList *self, guint position, guint n_removed, guint n_added);
