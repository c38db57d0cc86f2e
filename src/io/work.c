#include "io/work.h"

#include "model/parallel.h"

#define N_REPORTS 200

typedef struct
{
  const PpWork *work;
  const char *stage;
  gsize n_items;
  PpWorkFunc func;
  gpointer data;
  GError **failures; /* by item */
  gsize last_needed; /* nothing after a failure that ends the work */
} Run;

gboolean
pp_work_report (const PpWork *self, const char *stage, double fraction, GError **error)
{
  if (self->progress != NULL)
    self->progress (stage, fraction, self->progress_data);
  return !g_cancellable_set_error_if_cancelled (self->cancellable, error);
}

gboolean
pp_work_tolerate (const PpWork *self, GError *failure, GError **error)
{
  if (self->problems == NULL || g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      g_propagate_error (error, failure);
      return FALSE;
    }
  g_ptr_array_add (self->problems, g_strdup (failure->message));
  g_error_free (failure);
  return TRUE;
}

static void
run_item (gsize item, guint worker, gpointer data)
{
  Run *run = data;
  if (item > __atomic_load_n (&run->last_needed, __ATOMIC_RELAXED)
      || g_cancellable_is_cancelled (run->work->cancellable))
    return;
  if (item % (run->n_items / N_REPORTS + 1) == 0)
    pp_work_report (run->work, run->stage, (double)item / run->n_items, NULL);
  if (!run->func (item, worker, run->data, &run->failures[item]) && run->work->problems == NULL)
    __atomic_store_n (&run->last_needed, item, __ATOMIC_RELAXED);
}

gboolean
pp_work_run (const PpWork *self, const char *stage, gsize n_items, PpWorkFunc func, gpointer data, GError **error)
{
  g_autofree GError **failures = g_new0 (GError *, n_items + 1);
  Run run = { self, stage, n_items, func, data, failures, G_MAXSIZE };
  pp_parallel_for (n_items, run_item, &run);

  gboolean done = !g_cancellable_set_error_if_cancelled (self->cancellable, error);
  for (gsize i = 0; i < n_items; i++)
    if (failures[i] != NULL && done)
      done = pp_work_tolerate (self, failures[i], error);
    else
      g_clear_error (&failures[i]);
  return done;
}
