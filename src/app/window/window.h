/* The program's window: menu bar, selection bar, side bar, tabs, inspector and derived panel around one session. */
#pragma once

#include "app/session.h"
#include "launch.h"

#define PP_TYPE_WINDOW (pp_window_get_type ())
G_DECLARE_FINAL_TYPE (PpWindow, pp_window, PP, WINDOW, GtkWindow)

/* Starts to open what @launch names. @launch must last until the program ends. */
PpWindow *pp_window_new (const PpLaunch *launch);

PpSession *pp_window_get_session (PpWindow *self);
/* Whether any is left. */
gboolean pp_windows_exist (void);
