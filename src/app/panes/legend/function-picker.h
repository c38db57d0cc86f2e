/* A button that names a function of the selected trial, and opens a searchable list of them.
 *
 * Signals:
 *   "picked" (const char *name)   the user chose a function, by its whole name, or "" for none */
#pragma once

#include "app/panes/widgets/pane.h"

#define PP_TYPE_FUNCTION_PICKER (pp_function_picker_get_type ())
G_DECLARE_FINAL_TYPE (PpFunctionPicker, pp_function_picker, PP, FUNCTION_PICKER, PpPane)

/* @none_label is what the choice of no function is called. With NULL there is no such choice. */
GtkWidget *pp_function_picker_new (PpSession *session, const char *none_label);
/* Shows the function with this whole name, or none for "". It emits nothing. */
void pp_function_picker_set_name (PpFunctionPicker *self, const char *name);
