#include "model/cube/profiler.h"

static const char *
get_other_profiler (const PpTrial *self)
{
  return pp_trial_lookup_metadata (self, PP_THREAD_MEAN, PP_PROFILER_KEY);
}

gboolean
pp_trial_is_from_tau (const PpTrial *self)
{
  return get_other_profiler (self) == NULL;
}

gboolean
pp_fail_unmeasured (const PpTrial *trial, GError **error, const char *advice)
{
  if (pp_trial_is_from_tau (trial))
    return pp_fail (error, PP_ERROR_NO_DATA, "%s", advice);
  return pp_fail (error, PP_ERROR_NO_DATA, _ ("This run is from %s, and does not have the data for this view."),
                  get_other_profiler (trial));
}
