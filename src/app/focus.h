/* Where the keyboard's focus goes when the program, not the user, moves it. */
#pragma once

#include <gtk/gtk.h>

/* From now on, a window that loses its focus widget gets another before the next key. That happens when a menu's item
 * is disabled or a tab is closed, and GTK 4.8 then complains of any key in a menu. */
void pp_focus_guard_windows (void);

/* Whether the user is in a menu or another popover of the window that @widget is in. */
gboolean pp_focus_is_in_popover (GtkWidget *widget);

/* Takes the focus away if it is within @widget, and returns whether it was. GTK 4.8 never frees a widget that is
 * hidden or removed while it has the focus, if another follows in the same frame. */
gboolean pp_focus_drop (GtkWidget *widget);
