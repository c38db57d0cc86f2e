/* How the panes write a name. */
#pragma once

#include "model/cube/trial.h"

/* The name for a tooltip: the leaf, then a line for each of its nearest callers. */
char *pp_trial_dup_function_tooltip (const PpTrial *trial, guint function);
