/* Asks for a file or a folder. */
#pragma once

#include <gtk/gtk.h>

typedef void (*PpPathChosenFunc) (gpointer widget, const char *path);

/* Calls @chosen with @widget, unless the user cancels or @widget is gone by then. @name is suggested for saving. */
void pp_choose_path (GtkWidget *widget, const char *title, GtkFileChooserAction action, const char *name,
                     PpPathChosenFunc chosen);

typedef void (*PpPathsChosenFunc) (gpointer widget, const char *const *paths);

/* The same for one or more. @paths ends with NULL. */
void pp_choose_paths (GtkWidget *widget, const char *title, GtkFileChooserAction action, PpPathsChosenFunc chosen);

/* Whether such a dialog is open. It may be the desktop's, and so none of our windows. */
gboolean pp_path_is_being_chosen (void);
