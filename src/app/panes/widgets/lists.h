/* What all list views need: keys, scrolling and changing their rows. */
#pragma once

#include <gtk/gtk.h>

/* Has Tab leave @list, in which it would visit every row. */
void pp_list_let_tab_leave (GtkWidget *list);
/* The same, and has Down in @entry go to the selected row of @list, or else to its first. */
void pp_list_put_under_entry (GtkWidget *list, GtkWidget *entry);

void pp_list_scroll_to (GtkWidget *list, guint position);
/* The Menu key, or Shift+F10. */
gboolean pp_key_asks_for_menu (guint key, GdkModifierType state);

/* For a list or column view. It first stops a list that still glides from the wheel, since GTK 4.8 complains of
 * scrolling to rows that are gone. */
void pp_list_set_model (GtkWidget *list, gpointer model);
