/* Where each of a session's trials was read from, as told to pp_source_note_run(). */
#pragma once

#include "app/session.h"

/* NULL if it is not known. */
const char *pp_run_folder_get (PpSession *session, const PpTrial *trial);
