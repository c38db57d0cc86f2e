/* Long work that reports its progress, can be cancelled, and may go on past a damaged part. */
#pragma once

#include "io/load.h"

typedef struct
{
  GCancellable *cancellable;
  PpProgressFunc progress;
  gpointer progress_data;
  GPtrArray *problems; /* if not NULL, failures of parts are listed here and the work goes on */
} PpWork;

/* Fails only if the work was cancelled. */
gboolean pp_work_report (const PpWork *self, const char *stage, double fraction, GError **error);

/* Takes the failure of one part. If the work goes on, it is listed and TRUE is returned. Not for workers. */
gboolean pp_work_tolerate (const PpWork *self, GError *failure, GError **error);

typedef gboolean (*PpWorkFunc) (gsize item, guint worker, gpointer data, GError **error);

/* pp_parallel_for() with failures, which are tolerated in the order of their items whatever the number of cores. */
gboolean pp_work_run (const PpWork *self, const char *stage, gsize n_items, PpWorkFunc func, gpointer data,
                      GError **error);
