/* Two values of each thread, for a scatter plot. */
#pragma once

#include "model/threads/threads.h"

typedef struct
{
  guint function;
  PpMeasure measure;
  PpUnit unit;
  char *label;    /* "adv: Exclusive TIME" */
  double *values; /* by thread; NAN unless the thread has both of the pair */
  double min, max;
} PpVariable;

/* The options "x-function", "x-metric", "y-function" and "y-metric" choose them. Otherwise x is the selected function,
 * and y the largest other one on the same threads; or the same function, if the metrics differ. */
typedef struct
{
  PpVariable x, y;
  guint n_present;
  double correlation; /* Pearson's; NAN if either is constant */
} PpCovariates;

PpCovariates *pp_covariates_new (const PpSelection *selection, GError **error);
void pp_covariates_free (PpCovariates *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpCovariates, pp_covariates_free)

/* Columns thread, x, y. */
PpTable *pp_covariates_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error);
