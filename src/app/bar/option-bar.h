/* The controls of one view: the function that it shows, its PpViewOptions, and zoom. */
#pragma once

#include "app/session.h"
#include "views/view.h"

/* NULL if @view has none. */
GtkWidget *pp_option_bar_new (PpSession *session, const PpView *view);
