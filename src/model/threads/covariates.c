#include "model/threads/covariates.h"

/* Leaves the function PP_NONE if no option names it. */
static gboolean
choose (PpVariable *self, const PpSelection *selection, const char *function_key, const char *metric_key,
        GError **error)
{
  const char *function = pp_selection_get_option (selection, function_key, "");
  const char *metric = pp_selection_get_option (selection, metric_key, "");
  self->function = *function != '\0' ? pp_trial_find_function (selection->trial, function) : PP_NONE;
  self->measure = selection->measure;
  if (*metric != '\0')
    self->measure.metric = pp_trial_find_metric (selection->trial, metric);
  if (self->measure.metric == PP_NONE)
    return pp_fail (error, PP_ERROR_NO_DATA, _ ("This run has no metric “%s”."), metric);
  if (*function != '\0' && self->function == PP_NONE)
    return pp_fail (error, PP_ERROR_NO_DATA, _ ("This run has no function “%s”."), function);
  return TRUE;
}

static guint
find_partner (const PpSelection *selection, const PpVariable *x)
{
  guint holder = pp_trial_get_stats (selection->trial, x->measure)[x->function].max_thread;
  g_autoptr (GArray) ranked = pp_rank_largest (selection, holder != PP_NONE ? (int)holder : PP_THREAD_MEAN);
  for (guint i = 0; i < ranked->len; i++)
    if (g_array_index (ranked, PpRanked, i).index != x->function)
      return g_array_index (ranked, PpRanked, i).index;
  return x->function;
}

static void
fetch (PpVariable *self, const PpTrial *trial)
{
  g_autofree char *function = pp_trial_dup_function_label (trial, self->function);
  g_autofree char *measure = pp_trial_dup_measure_label (trial, self->measure);
  self->label = g_strdup_printf ("%s: %s", function, measure);
  self->unit = pp_trial_get_unit (trial, self->measure);
  self->values = pp_trial_dup_by_thread (trial, self->function, self->measure);
}

/* Welford's update, which does not cancel when the values are large and close. */
static double
correlate (const double *x, const double *y, guint n_threads)
{
  double n = 0, mean_x = 0, mean_y = 0, xx = 0, yy = 0, xy = 0;
  for (guint i = 0; i < n_threads; i++)
    if (!isnan (x[i]))
      {
        double dx = x[i] - mean_x, dy = y[i] - mean_y;
        n++;
        mean_x += dx / n;
        mean_y += dy / n;
        xx += dx * (x[i] - mean_x);
        yy += dy * (y[i] - mean_y);
        xy += dx * (y[i] - mean_y);
      }
  return xx > 0 && yy > 0 ? xy / sqrt (xx) / sqrt (yy) : NAN;
}

PpCovariates *
pp_covariates_new (const PpSelection *selection, GError **error)
{
  g_autoptr (PpCovariates) self = g_new0 (PpCovariates, 1);
  PpVariable *x = &self->x, *y = &self->y;
  if (!pp_trial_require_threads (selection->trial, error) || !choose (x, selection, "x-function", "x-metric", error)
      || !choose (y, selection, "y-function", "y-metric", error))
    return NULL;
  if (x->function == PP_NONE)
    x->function = pp_selection_require_function (selection, error);
  if (x->function == PP_NONE)
    return NULL;
  if (y->function == PP_NONE)
    y->function = x->measure.metric != y->measure.metric ? x->function : find_partner (selection, x);

  guint n_threads = pp_trial_get_n_threads (selection->trial);
  fetch (x, selection->trial);
  fetch (y, selection->trial);
  for (guint thread = 0; thread < n_threads; thread++)
    if (!isfinite (x->values[thread]) || !isfinite (y->values[thread]))
      x->values[thread] = y->values[thread] = NAN;
  self->n_present = pp_values_get_range (x->values, n_threads, &x->min, &x->max);
  if (pp_values_get_range (y->values, n_threads, &y->min, &y->max) == 0)
    {
      pp_fail (error, PP_ERROR_NO_DATA, _ ("No thread has both “%s” and “%s”."), x->label, y->label);
      return NULL;
    }
  self->correlation = correlate (x->values, y->values, n_threads);
  return g_steal_pointer (&self);
}

void
pp_covariates_free (PpCovariates *self)
{
  if (self == NULL)
    return;
  g_free (self->x.label);
  g_free (self->x.values);
  g_free (self->y.label);
  g_free (self->y.values);
  g_free (self);
}

PpTable *
pp_covariates_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  g_autoptr (PpCovariates) self = pp_covariates_new (selection, error);
  if (self == NULL)
    return NULL;

  PpTable *table = pp_table_new (selection->trial, _ ("Scatter Plot"));
  pp_table_add_column (table, "thread", _ ("Thread"), PP_CELL_THREAD, NULL, 0);
  pp_table_add_column (table, "x", self->x.label, PP_CELL_NUMBER, &self->x.unit, PP_TABLE_BAR);
  pp_table_add_column (table, "y", self->y.label, PP_CELL_NUMBER, &self->y.unit, PP_TABLE_BAR);
  for (guint i = 0; i < pp_trial_get_n_threads (selection->trial); i++)
    if (!isnan (self->x.values[i]))
      pp_table_add_numbers (table, (double[]){ i, self->x.values[i], self->y.values[i] });
  return table;
}
