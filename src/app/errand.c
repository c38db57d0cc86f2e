#include "app/errand.h"

#include "app/job.h"

typedef struct
{
  PpJob *job;
  PpSession *session;
  PpErrandFunc func;
  gpointer data;
  GDestroyNotify free_data;
} Errand;

static void
errand_free (gpointer input)
{
  Errand *self = input;
  self->free_data (self->data);
  pp_job_free (self->job);
  g_object_unref (self->session);
  g_free (self);
}

static gpointer
run (gpointer input, GCancellable *cancellable, GError **error)
{
  const Errand *self = input;
  return self->func (self->data, error);
}

static void
tell (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  g_autofree char *news = result;
  pp_session_notify (((Errand *)input)->session, error != NULL ? error->message : news);
}

void
pp_errand_start (PpSession *session, const char *doing, PpErrandFunc func, gpointer data, GDestroyNotify free_data)
{
  static const PpJobClass class = { run, tell, errand_free, g_free };
  Errand *self = g_new (Errand, 1);
  *self = (Errand){ pp_job_new (&class, NULL), g_object_ref (session), func, data, free_data };
  pp_session_notify (session, doing);
  pp_job_start (self->job, self);
}
