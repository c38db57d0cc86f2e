/* A button that names the selected thread, and opens a list of the summaries and threads in which a rank can be
 * typed. Its cost does not depend on the number of threads. */
#pragma once

#include "app/session.h"

/* With @other it stands for the thread that the selected one is compared with. */
GtkWidget *pp_thread_picker_new (PpSession *session, gboolean other);

/* Selects the thread @offset places further down that list. */
void pp_session_step_thread (PpSession *session, int offset);
