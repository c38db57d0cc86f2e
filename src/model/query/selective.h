/* TAU's selective instrumentation file: the routines that cost more to measure than to run. */
#pragma once

#include "model/cube/trial.h"

/* They are tested on the mean thread. */
typedef struct
{
  gboolean throttled;   /* the routines that TAU stopped measuring during the run */
  gboolean lightweight; /* those, apart from MPI's, within both limits; none in a run that measured no time */
  double min_calls;
  double max_microseconds; /* inclusive time per call */
} PpSelectiveRules;

#define PP_SELECTIVE_DEFAULTS ((PpSelectiveRules){ TRUE, TRUE, 100000, 10 })

gboolean pp_selective_matches (const PpTrial *trial, guint function, const PpSelectiveRules *rules);

/* The names to exclude, sorted, as TAU's instrumenter spells them. */
GStrv pp_selective_list (const PpTrial *trial, const PpSelectiveRules *rules);

/* The file's text: @existing, which may be NULL, then a block with those of @names that it does not exclude yet. */
char *pp_selective_dup_file (const char *const *names, const char *existing);
