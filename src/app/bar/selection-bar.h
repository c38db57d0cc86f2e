/* The strip above the tabs that shows the selection and changes it. */
#pragma once

#include "app/session.h"
#include "views/view.h"

#define PP_TYPE_SELECTION_BAR (pp_selection_bar_get_type ())
G_DECLARE_FINAL_TYPE (PpSelectionBar, pp_selection_bar, PP, SELECTION_BAR, GtkBox)

GtkWidget *pp_selection_bar_new (PpSession *session);

/* Offers the controls that @view follows; with NULL, only Back and Forward. */
void pp_selection_bar_set_view (PpSelectionBar *self, const PpView *view);
void pp_selection_bar_focus_search (PpSelectionBar *self);
