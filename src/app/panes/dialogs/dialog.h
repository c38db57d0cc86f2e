/* The frame that the dialogs share. */
#pragma once

#include "app/panes/panes.h"

/* Returns whether the dialog is done, and closes. */
typedef gboolean (*PpAcceptFunc) (GtkWindow *dialog, gpointer data);

/* A modal dialog with the sentence @purpose at its top, and Cancel and @accept_label at its foot. Without
 * @accept it has only a Close button. It holds @session, and calls @free_data when it is gone. */
GtkWindow *pp_dialog_new (PpSession *session, GtkWidget *parent, const char *title, const char *purpose,
                          const char *accept_label, PpAcceptFunc accept, gpointer data, GDestroyNotify free_data);
PpSession *pp_dialog_get_session (GtkWindow *self);
gpointer pp_dialog_get_data (GtkWindow *self);
void pp_dialog_add (GtkWindow *self, GtkWidget *widget);
/* Adds @widget in a frame that takes the spare room. */
void pp_dialog_add_framed (GtkWindow *self, GtkWidget *widget);
/* Adds @control at the end of a row that @label starts. */
void pp_dialog_add_row (GtkWindow *self, const char *label, GtkWidget *control);
/* Adds a row with a field, in which Enter accepts. */
GtkEditable *pp_dialog_add_entry (GtkWindow *self, const char *label, const char *text);
GtkCheckButton *pp_dialog_add_check (GtkWindow *self, const char *label, gboolean active);
/* Says in the dialog why it cannot go on, and returns FALSE. */
gboolean pp_dialog_refuse (GtkWindow *self, const char *reason);
