/* How one function's values spread over the threads that have it. Values are as shown: see threads.h. */
#pragma once

#include "model/threads/threads.h"

#define PP_HISTOGRAM_DEFAULT_BINS 20
#define PP_HISTOGRAM_MAX_BINS 100

typedef struct
{
  guint function;
  double *values;  /* by thread */
  double min, max; /* the outer edges */
  double mean;
  guint n_present;
  guint n_bins; /* of equal width: as many as the option "bins" says, but 1 if all values are equal */
  guint counts[PP_HISTOGRAM_MAX_BINS];
} PpHistogram;

PpHistogram *pp_histogram_new (const PpSelection *selection, GError **error);
void pp_histogram_free (PpHistogram *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpHistogram, pp_histogram_free)

/* The lower edge of a bin, and the upper edge of the one before. */
double pp_histogram_get_edge (const PpHistogram *self, guint bin);
/* The first @limit threads of a bin, ascending. */
GArray *pp_histogram_dup_threads (const PpHistogram *self, const PpTrial *trial, guint bin, guint limit);
/* "node 3; node 17; …" */
char *pp_histogram_dup_members (const PpHistogram *self, const PpTrial *trial, guint bin);

/* Columns from, to, threads, members. */
PpTable *pp_histogram_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error);
