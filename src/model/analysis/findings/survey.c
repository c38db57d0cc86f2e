#include "model/analysis/findings/survey.h"

#include "model/parallel.h"

typedef struct
{
  const PpSurvey *survey;
  double *actives;
} Pass;

static void
sum_thread (gsize thread, guint worker, gpointer data)
{
  const Pass *pass = data;
  const PpSurvey *self = pass->survey;
  const PpCells *cells = pp_trial_get_cells (self->trial, thread);
  const double *times
      = pp_cells_get_column (cells, PP_COLUMN_EXCLUSIVE (pp_trial_get_metric (self->trial, self->time.metric)->column));
  double sums[PP_ACTIVITY_NONE + 1] = { 0 };
  for (guint i = 0; i < cells->n; i++)
    sums[self->activities[cells->functions[i]]] += times[i] > 0 ? times[i] : 0;

  gboolean is_worker = pp_trial_get_thread_id (self->trial, thread).thread != 0;
  self->useful[thread] = 0;
  for (PpActivity activity = 0; activity < PP_ACTIVITY_NONE; activity++)
    self->useful[thread] += pp_activity_is_useful (activity, is_worker) ? sums[activity] : 0;
  self->mpi[thread] = sums[PP_ACTIVITY_MPI];
  pass->actives[thread] -= sums[PP_ACTIVITY_MPI_STARTUP];
}

static void
measure_threads (PpSurvey *self, const GArray *mains)
{
  guint n = pp_trial_get_n_threads (self->trial);
  g_autofree double *actives = g_new (double, n + 1);
  for (guint t = 0; t < n; t++)
    {
      actives[t] = pp_trial_get_whole (self->trial, t, self->time.metric);
      self->runtime = fmax (self->runtime, actives[t]);
    }

  self->useful = g_new (double, n + 1);
  self->mpi = g_new (double, n + 1);
  pp_parallel_for_small (n, sum_thread, &(Pass){ self, actives });

  /* A worker lives through the start-up without being in it, so only main threads tell how long the rest took. */
  for (guint i = 0; i < mains->len; i++)
    self->active = fmax (self->active, actives[g_array_index (mains, guint, i)]);
  if (mains->len == 0)
    self->active = self->runtime;
}

static GArray *
list_mains (const PpTrial *trial)
{
  GArray *mains = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint t = 0; t < pp_trial_get_n_threads (trial); t++)
    if (pp_trial_get_thread_id (trial, t).thread == 0)
      g_array_append_val (mains, t);
  return mains;
}

guint
pp_survey_find_metric (const PpTrial *trial)
{
  guint metric = pp_trial_get_time_metric (trial);
  for (guint m = 0; metric == PP_NONE && m < pp_trial_get_n_metrics (trial); m++)
    if (pp_trial_get_metric (trial, m)->unit.additive && pp_trial_get_metric (trial, m)->expression == NULL)
      metric = m;
  return metric;
}

PpSurvey *
pp_survey_new (const PpTrial *trial)
{
  PpSurvey *self = g_new0 (PpSurvey, 1);
  self->trial = trial;
  self->time = (PpMeasure){ pp_survey_find_metric (trial), PP_VALUE_EXCLUSIVE };
  self->unit = pp_trial_get_metric (trial, self->time.metric)->unit;
  self->activities = pp_activity_dup_by_function (trial);
  self->findings = g_array_new (FALSE, FALSE, sizeof (PpFinding));
  self->memory = g_ptr_array_new_with_free_func (g_free);

  g_autoptr (GArray) mains = list_mains (trial);
  self->mains = mains->len == 0 || mains->len == pp_trial_get_n_threads (trial)
                    ? pp_trial_ref (trial)
                    : pp_trial_new_subset (trial, (const guint *)mains->data, mains->len);
  self->main_means = pp_trial_dup_by_function (self->mains, PP_THREAD_MEAN, self->time);

  measure_threads (self, mains);
  if (pp_trial_get_n_threads (trial) == 0)
    {
      self->runtime = pp_trial_get_whole (trial, PP_THREAD_MEAN, self->time.metric);
      self->active = self->runtime - pp_survey_sum (self, PP_ACTIVITY_BIT (PP_ACTIVITY_MPI_STARTUP));
    }
  self->peers = pp_peers_list (self);
  self->efficiency = pp_efficiency_compute (self);
  return self;
}

void
pp_survey_free (PpSurvey *self)
{
  pp_trial_unref (self->mains);
  g_free (self->activities);
  g_free (self->main_means);
  g_free (self->useful);
  g_free (self->mpi);
  g_array_unref (self->peers);
  g_array_unref (self->findings);
  g_ptr_array_unref (self->memory);
  g_free (self);
}

double
pp_survey_sum (const PpSurvey *self, guint activities)
{
  double sum = 0;
  for (guint f = 0; f < pp_trial_get_n_measured (self->trial); f++)
    if (activities & PP_ACTIVITY_BIT (self->activities[f]))
      pp_accumulate (&sum, self->main_means[f]);
  return sum;
}

double
pp_survey_get_explained (const PpSurvey *self)
{
  double sum = 0;
  for (guint i = 0; i < self->findings->len; i++)
    pp_accumulate (&sum, g_array_index (self->findings, PpFinding, i).saving);
  return sum;
}

guint
pp_survey_find_heaviest (const PpSurvey *self, const double *times)
{
  guint heaviest = PP_NONE;
  for (guint f = 0; f < pp_trial_get_n_measured (self->trial); f++)
    if (times[f] > (heaviest != PP_NONE ? times[heaviest] : 0))
      heaviest = f;
  return heaviest;
}

double
pp_survey_keep_useful (const PpSurvey *self, double *times, gboolean on_worker)
{
  double sum = 0;
  for (guint f = 0; f < pp_trial_get_n_measured (self->trial); f++)
    {
      times[f] = times[f] > 0 && pp_activity_is_useful (self->activities[f], on_worker) ? times[f] : 0;
      sum += times[f];
    }
  return sum;
}

void
pp_survey_keep_layer (const PpSurvey *self, double *times, PpLayer layer)
{
  for (guint f = 0; f < pp_trial_get_n_measured (self->trial); f++)
    times[f] = pp_trial_get_function (self->trial, f)->layer == layer ? times[f] : 0;
}
