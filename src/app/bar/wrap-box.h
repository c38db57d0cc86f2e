/* A row of controls that goes on in further rows when the window is narrow or the font large. A child that
 * expands takes what is left of its row. */
#pragma once

#include <gtk/gtk.h>

#define PP_TYPE_WRAP_BOX (pp_wrap_box_get_type ())
G_DECLARE_FINAL_TYPE (PpWrapBox, pp_wrap_box, PP, WRAP_BOX, GtkWidget)

GtkWidget *pp_wrap_box_new (void);
/* Returns @child. */
GtkWidget *pp_wrap_box_append (GtkWidget *self, GtkWidget *child);
