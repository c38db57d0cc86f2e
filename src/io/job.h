/* Long work that reports its progress, can be cancelled, and may go on past a damaged part. */
#pragma once

#include "io/load.h"

typedef struct
{
  GCancellable *cancellable;
  PpProgressFunc progress;
  gpointer progress_data;
  GPtrArray *problems; /* if not NULL, failures of parts are listed here and the work goes on */
} PpJob;

/* Fails only if the job was cancelled. */
gboolean pp_job_report (const PpJob *self, const char *stage, double fraction, GError **error);

/* Takes the failure of one part. If the job goes on, it is listed and TRUE is returned. Not for workers. */
gboolean pp_job_tolerate (const PpJob *self, GError *failure, GError **error);

typedef gboolean (*PpJobFunc) (gsize item, guint worker, gpointer data, GError **error);

/* pp_parallel_for() with failures, which are tolerated in the order of their items whatever the number of cores. */
gboolean pp_job_run (const PpJob *self, const char *stage, gsize n_items, PpJobFunc func, gpointer data,
                     GError **error);
