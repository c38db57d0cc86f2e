/* Work that is done again whenever its input changes, on a worker, and of which only the newest result counts.
 * One run goes at a time, so a burst of keystrokes costs two runs. All but PpJobClass.run is for the main thread. */
#pragma once

#include "model/base.h"

typedef struct PpJob PpJob;

typedef struct
{
  /* On a worker. It must not touch the owner. */
  gpointer (*run) (gpointer input, GCancellable *cancellable, GError **error);
  /* Takes over @result, which is NULL if @error is set. Never called for a run that was cancelled or overtaken. */
  void (*done) (gpointer owner, gpointer input, gpointer result, const GError *error);
  GDestroyNotify free_input, free_result;
  /* Whether @done selects another run. It then waits until no menu or dialog is open, as those are about the run that
   * was selected when they opened. */
  gboolean changes_run;
} PpJobClass;

/* @class must be static. */
PpJob *pp_job_new (const PpJobClass *class, gpointer owner);
/* Cancels, without waiting. The owner calls it when it is disposed of. */
void pp_job_free (PpJob *self);

/* Takes over @input, and cancels the run before. */
void pp_job_start (PpJob *self, gpointer input);
void pp_job_cancel (PpJob *self);
/* Whether a result is still to come. */
gboolean pp_job_is_busy (const PpJob *self);

/* Whether any job has a worker running. */
gboolean pp_jobs_are_running (void);
