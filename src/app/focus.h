/* Where the keyboard's focus goes when the program, not the user, moves it. */
#pragma once

#include <gtk/gtk.h>

/* From now on, a window that loses its focus widget, as when a menu's item is disabled or a tab is closed, gets another
 * before the next key. GTK 4.8 complains of any key in a menu while there is none. */
void pp_focus_guard_windows (void);
/* Moves the focus from @popover, which has closed, to the widget that had it before. */
void pp_focus_give_back (GtkWidget *popover);

/* Whether a popover is open in the window that @widget is in. */
gboolean pp_focus_is_in_popover (GtkWidget *widget);
void pp_window_close_popovers (GtkWindow *window);
/* Whether a popover or a modal dialog is open anywhere. */
gboolean pp_user_is_choosing (void);

/* Takes the focus away if it is within @widget, and returns whether it was. GTK 4.8 never frees a widget that is
 * hidden or removed while it has the focus, if another follows in the same frame. */
gboolean pp_focus_drop (GtkWidget *widget);
