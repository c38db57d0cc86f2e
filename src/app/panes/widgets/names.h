/* How the panes write a name. */
#pragma once

#include "model/cube/trial.h"

/* Any name for a tooltip: on one line, and shortened if it is very long. */
char *pp_name_dup_tooltip (const char *name);
/* The whole name for a tooltip: the leaf, then a line for each of its nearest callers. */
char *pp_trial_dup_function_tooltip (const PpTrial *trial, guint function);
