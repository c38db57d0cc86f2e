/* Which tool measured a run, so that advice on TAU's settings goes only to those who use TAU. */
#pragma once

#include "model/cube/trial.h"

/* The metadata key that names any tool but TAU. As metadata, it is kept when the run is packed. */
#define PP_PROFILER_KEY "Source Profiler"

gboolean pp_trial_is_from_tau (const PpTrial *self);

/* Sets a PP_ERROR_NO_DATA and returns FALSE. @advice says what the run lacks, and how TAU can measure it. */
gboolean pp_fail_unmeasured (const PpTrial *trial, GError **error, const char *advice);
