/* Sampled time by source line, function and file. */
#pragma once

#include "model/query/selection.h"

typedef enum
{
  PP_ROLL_UP_FUNCTION,
  PP_ROLL_UP_FILE,
} PpRollUp;

/* @trial with the samples of each function or file as one row, in call paths too. Timers stay as they are.
 * A run without samples is a PP_ERROR_NO_DATA. */
PpTrial *pp_samples_roll_up (const PpTrial *trial, PpRollUp level, GError **error);

typedef struct
{
  guint line;
  double value;   /* exclusive, in the selected metric on the selected thread */
  double samples; /* how many */
} PpSampledLine;

/* The PpSampledLines of @file, a PpRoutine.file, in order. Timers often name a file by a shorter path than samples
 * do, so one path may be the end of the other. */
GArray *pp_samples_list_lines (const PpSelection *selection, const char *file);
