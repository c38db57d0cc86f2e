/* What a user may change in a run. Each gives a new trial that shares the memory and indices of the old. */
#pragma once

#include "model/cube/trial.h"

/* With @label as the short name of the routine of @function. Its whole name, which files hold, stays. */
PpTrial *pp_trial_new_relabeled (const PpTrial *self, guint function, const char *label);
/* With this pair among the shared metadata, in the place of any with that key. */
PpTrial *pp_trial_new_annotated (const PpTrial *self, const char *key, const char *value);
/* With @functions in @group instead of their own groups. */
PpTrial *pp_trial_new_regrouped (const PpTrial *self, const guint *functions, guint n_functions, const char *group);
