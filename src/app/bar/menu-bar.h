#pragma once

#include <gtk/gtk.h>

/* Under X, GTK 4.8 takes the opening of a menu for the pointer entering the title that it rests on. An arrow key
 * then makes two menus open in turn without end. This has @bar ignore the pointer from such a key until its
 * menus are closed. */
void pp_menu_bar_steady (GtkWidget *bar);
