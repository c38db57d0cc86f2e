#include "model/analysis/compare/runs.h"

#include "model/calls/samples.h"
#include "model/derive/derive.h"

guint
pp_selection_get_n_runs (const PpSelection *self)
{
  return self->runs != NULL && self->runs->len > 0 ? self->runs->len : 1;
}

const PpTrial *
pp_selection_get_run (const PpSelection *self, guint index)
{
  return self->runs != NULL && self->runs->len > 0 ? g_ptr_array_index (self->runs, index) : self->whole;
}

static PpTrial *
dup_comparable (const PpSelection *self, const PpTrial *run, GError **error)
{
  gboolean by_samples = (self->layers & pp_trial_get_layers (run)) == PP_LAYER_SAMPLES;
  PpTrial *trial = by_samples ? pp_samples_roll_up (run, PP_ROLL_UP_FUNCTION, error) : pp_trial_ref (run);
  for (guint m = 0; trial != NULL && m < pp_trial_get_n_metrics (self->trial); m++)
    pp_trial_adopt_metric (&trial, pp_trial_get_metric (self->trial, m));
  return trial;
}

static gboolean
find_thread (const PpSelection *self, const PpTrial *run, int *thread, GError **error)
{
  *thread = self->thread < 0 ? self->thread
                             : pp_trial_find_thread (run, pp_trial_get_thread_id (self->trial, self->thread));
  if (*thread != PP_THREAD_NONE)
    return TRUE;
  g_autofree char *label = pp_trial_dup_thread_label (self->trial, self->thread);
  return pp_fail (error, PP_ERROR_NO_DATA, _ ("“%s” has no %s. Choose another thread, or the mean."),
                  pp_trial_get_name (run), label);
}

PpSelection *
pp_selection_dup_for_run (const PpSelection *self, const PpTrial *run, GError **error)
{
  int thread;
  g_autoptr (PpTrial) trial = dup_comparable (self, run, error);
  if (trial == NULL || !find_thread (self, trial, &thread, error))
    return NULL;

  const char *name = pp_trial_get_metric (self->trial, self->measure.metric)->name;
  guint metric = pp_trial_find_metric (trial, name);
  if (metric == PP_NONE)
    {
      pp_fail (error, PP_ERROR_NO_DATA, _ ("“%s” has no metric “%s”. Choose one that all the runs have."),
               pp_trial_get_name (run), name);
      return NULL;
    }

  if (!(self->layers & pp_trial_get_layers (trial)))
    {
      pp_fail (error, PP_ERROR_NO_DATA, _ ("“%s” has no rows in this layer. Choose one that all the runs have."),
               pp_trial_get_name (run));
      return NULL;
    }

  PpSelection *moved = pp_selection_copy (self);
  pp_selection_set_trial (moved, trial);
  moved->measure.metric = metric;
  moved->thread = thread;
  return moved;
}

guint
pp_selection_find_namesake (const PpSelection *self, const PpTrial *run, guint function)
{
  if (function == PP_NONE || run == self->trial)
    return function;
  g_autofree char *name = pp_trial_dup_function_name (run, function);
  return pp_trial_find_function (self->trial, name);
}

void
pp_table_add_name_columns (PpTable *table)
{
  pp_table_add_column (table, "function", _ ("Function"), PP_CELL_TEXT, NULL, PP_TABLE_SCRIPTS);
  pp_table_add_column (table, "name", _ ("Function"), PP_CELL_TEXT, NULL, PP_TABLE_PEOPLE);
}

PpTableRow *
pp_table_add_named_row (PpTable *table, const PpSelection *selection, const PpTrial *run, guint function)
{
  g_autofree char *name = pp_trial_dup_function_name (run, function);
  g_autofree char *label = pp_trial_dup_function_label (run, function);
  PpTableRow *row = pp_table_add_row (table);
  row->function = pp_selection_find_namesake (selection, run, function);
  pp_table_set_text (table, 0, name);
  pp_table_set_text (table, 1, label);
  return row;
}
