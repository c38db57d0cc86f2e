/* The functions of two threads or summaries side by side. */
#pragma once

#include "model/threads/threads.h"

typedef struct
{
  guint function;
  double first, second; /* NAN where the thread lacks the function */
  double difference;    /* second - first, with a missing amount as 0 */
  double ratio;         /* second / first */
  gboolean negligible;  /* on either thread */
} PpCompared;

typedef struct
{
  /* The selected thread and the other. Without another: the mean and the selected thread, or the selected summary
   * and the thread that has the most of the largest function. */
  int first, second;
  /* PpCompared, by the size of the difference, or with the option "compare-by" at "value", of the larger value. */
  GArray *rows;
  double min, max; /* of 0 and the values that are not negligible */
} PpComparison;

PpComparison *pp_comparison_new (const PpSelection *selection, GError **error);
void pp_comparison_free (PpComparison *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpComparison, pp_comparison_free)

/* Columns function, first, second, difference, ratio. */
PpTable *pp_comparison_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error);
