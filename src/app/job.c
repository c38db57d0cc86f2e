#include "app/job.h"

#include "app/focus.h"

#define HOLD_INTERVAL_MS 50

typedef struct
{
  const PpJobClass *class;
  PpJob *job; /* NULL once that is freed */
  GCancellable *cancellable;
  gpointer input, result;
  GError *error;
} Run;

struct PpJob
{
  const PpJobClass *class;
  gpointer owner;
  Run *running, *waiting;
};

static guint n_running;

static void launch_waiting (PpJob *self);

static void
run_free (Run *run)
{
  if (run->result != NULL)
    run->class->free_result (run->result);
  run->class->free_input (run->input);
  g_clear_error (&run->error);
  g_object_unref (run->cancellable);
  g_free (run);
}

static void
work (GTask *task, gpointer source, gpointer data, GCancellable *unused)
{
  Run *run = data;
  run->result = run->class->run (run->input, run->cancellable, &run->error);
  g_task_return_boolean (task, TRUE);
}

static gboolean
deliver (gpointer data)
{
  Run *run = data;
  PpJob *job = run->job;
  if (run->class->changes_run && !g_cancellable_is_cancelled (run->cancellable) && pp_user_is_choosing ())
    return G_SOURCE_CONTINUE;
  if (job != NULL)
    {
      job->running = NULL;
      launch_waiting (job);
      if (!g_cancellable_is_cancelled (run->cancellable))
        run->class->done (job->owner, run->input, g_steal_pointer (&run->result), run->error);
    }
  run_free (run);
  return G_SOURCE_REMOVE;
}

static void
on_worked (GObject *source, GAsyncResult *task, gpointer run)
{
  n_running--;
  if (deliver (run) == G_SOURCE_CONTINUE)
    g_timeout_add (HOLD_INTERVAL_MS, deliver, run);
}

static void
launch_waiting (PpJob *self)
{
  if (self->running != NULL || self->waiting == NULL)
    return;
  self->running = g_steal_pointer (&self->waiting);
  n_running++;
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_worked, self->running);
  g_task_set_task_data (task, self->running, NULL);
  g_task_run_in_thread (task, work);
}

PpJob *
pp_job_new (const PpJobClass *class, gpointer owner)
{
  PpJob *self = g_new0 (PpJob, 1);
  self->class = class;
  self->owner = owner;
  return self;
}

void
pp_job_free (PpJob *self)
{
  pp_job_cancel (self);
  if (self->running != NULL)
    self->running->job = NULL;
  g_free (self);
}

void
pp_job_start (PpJob *self, gpointer input)
{
  pp_job_cancel (self);
  self->waiting = g_new (Run, 1);
  *self->waiting = (Run){ .class = self->class, .job = self, .cancellable = g_cancellable_new (), .input = input };
  launch_waiting (self);
}

void
pp_job_cancel (PpJob *self)
{
  g_clear_pointer (&self->waiting, run_free);
  if (self->running != NULL)
    g_cancellable_cancel (self->running->cancellable);
}

gboolean
pp_job_is_busy (const PpJob *self)
{
  return self->waiting != NULL || (self->running != NULL && !g_cancellable_is_cancelled (self->running->cancellable));
}

gboolean
pp_jobs_are_running (void)
{
  return n_running > 0;
}
