/* Work that writes something, on a worker, and tells the user how it went. It belongs to no window, so closing one
 * does not cut a file short. */
#pragma once

#include "app/session.h"

/* Returns the news of its success, or sets @error. */
typedef char *(*PpErrandFunc) (gpointer data, GError **error);

/* Says @doing at once. @free_data is called on the main thread, when the errand is over. */
void pp_errand_start (PpSession *session, const char *doing, PpErrandFunc func, gpointer data,
                      GDestroyNotify free_data);
