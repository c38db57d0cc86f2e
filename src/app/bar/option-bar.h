/* The controls of one view: the function that it shows, its PpViewOptions, and zoom. */
#pragma once

#include "app/session.h"
#include "views/view.h"

/* NULL if @view has none. */
GtkWidget *pp_option_bar_new (PpSession *session, const PpView *view);

/* For a selection that has just left its scope: resets the options whose controls would still claim one. */
void pp_selection_forget_scope_options (PpSelection *selection);
