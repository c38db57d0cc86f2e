/* The trial library as a tree of applications, experiments and trials, under a search. It hides while the library is
 * empty. */
#pragma once

#include "app/session.h"

#define PP_TYPE_LIBRARY_PANEL (pp_library_panel_get_type ())
G_DECLARE_FINAL_TYPE (PpLibraryPanel, pp_library_panel, PP, LIBRARY_PANEL, GtkBox)

PpLibraryPanel *pp_library_panel_new (PpSession *session);

/* Lists the library again, which another process may have changed. */
void pp_library_panel_refresh (PpLibraryPanel *self);
/* Asks where to file the session's selected trial, and stores it. */
void pp_library_panel_upload (PpLibraryPanel *self);
