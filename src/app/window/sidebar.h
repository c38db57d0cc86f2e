/* The open trials with their metrics, above a few facts on the selected one. */
#pragma once

#include "app/session.h"

#define PP_TYPE_SIDEBAR (pp_sidebar_get_type ())
G_DECLARE_FINAL_TYPE (PpSidebar, pp_sidebar, PP, SIDEBAR, GtkBox)

GtkWidget *pp_sidebar_new (PpSession *session);

/* Asks for a new name for the selected trial. */
void pp_sidebar_rename (PpSidebar *self);
