/* libotf2's failures as GErrors. */
#pragma once

#include "model/base.h"

#include <otf2/otf2.h>

/* Stops the library from printing, and forgets the calling thread's earlier failures. */
void pp_otf2_begin (void);
/* Whether no call of this thread has failed since then. Otherwise sets @error to the first failure, with @path.
 * The library reports every failure this way, so a series of calls needs one check. */
gboolean pp_otf2_check (const char *path, GError **error);
