#include "model/query/ranking.h"

#include "model/table/sort.h"

#define NEGLIGIBLE_SHARE 0.001

gboolean
pp_selection_get_weight (const PpSelection *selection, PpMeasure *weight)
{
  *weight = (PpMeasure){ pp_trial_get_time_metric (selection->trial), selection->measure.value };
  return weight->metric != PP_NONE && weight->value <= PP_VALUE_INCLUSIVE
         && !pp_selection_get_unit (selection).additive;
}

/* Sorts @indices by @keys and returns them as PpRanked, the @negligible ones last, if that is given. */
static GArray *
rank (GArray *indices, const double *keys, gboolean descending, const double *values, const guint8 *negligible)
{
  pp_sort_indices ((guint *)indices->data, indices->len, keys, descending);
  GArray *ranked = g_array_sized_new (FALSE, FALSE, sizeof (PpRanked), indices->len);
  PpRanked *out = (PpRanked *)g_array_set_size (ranked, indices->len)->data;
  for (gboolean last = FALSE; last <= TRUE; last++)
    for (guint i = 0; i < indices->len; i++)
      {
        guint index = g_array_index (indices, guint, i);
        if ((negligible != NULL && negligible[index]) == last)
          *out++ = (PpRanked){ index, last, values[index] };
      }
  return ranked;
}

/* A function that was entered is listed even where its value is undefined. */
static gboolean
was_entered (const PpTrial *trial, int thread, guint function)
{
  if (thread >= 0)
    return pp_cells_find (pp_trial_get_cells (trial, thread), function) != PP_NONE;
  return pp_trial_get_stats (trial, (PpMeasure){ 0, PP_VALUE_CALLS })[function].n > 0
         || pp_trial_get_stats (trial, (PpMeasure){ 0, PP_VALUE_EXCLUSIVE })[function].n > 0;
}

static GArray *
list_functions (const PpSelection *selection, const double *values)
{
  const PpTrial *trial = selection->trial;
  g_autofree guint8 *shown = pp_filter_dup_mask (selection->filter, trial);
  g_autofree guint8 *found = pp_search_dup_mask (selection->search, trial);
  GArray *functions = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint f = 0; f < pp_trial_get_n_measured (trial); f++)
    if (shown[f] && found[f] && (pp_trial_get_function (trial, f)->layer & selection->layers)
        && (!isnan (values[f]) || was_entered (trial, selection->thread, f)))
      g_array_append_val (functions, f);
  return functions;
}

static double *
dup_imbalances (const PpSelection *selection, const GArray *functions)
{
  double *imbalances = pp_missing_new (pp_trial_get_n_functions (selection->trial));
  for (guint i = 0; i < functions->len; i++)
    {
      guint f = g_array_index (functions, guint, i);
      imbalances[f] = pp_trial_get_imbalance (selection->trial, f, selection->measure);
    }
  return imbalances;
}

GArray *
pp_rank_functions (const PpSelection *selection)
{
  const PpTrial *trial = selection->trial;
  g_autofree double *values = pp_trial_dup_by_function (trial, selection->thread, selection->measure);
  g_autoptr (GArray) functions = list_functions (selection, values);

  g_autofree guint8 *negligible = g_malloc0 (pp_trial_get_n_functions (trial) + 1);
  PpMeasure weight;
  if (pp_selection_get_weight (selection, &weight) && selection->sort != PP_SORT_NAME)
    {
      int thread = selection->thread >= 0 ? selection->thread : PP_THREAD_MEAN;
      g_autofree double *times = pp_trial_dup_by_function (trial, thread, weight);
      double least = NEGLIGIBLE_SHARE * pp_trial_get_whole (trial, thread, weight.metric);
      for (guint f = 0; f < pp_trial_get_n_functions (trial); f++)
        negligible[f] = !(times[f] >= least);
    }

  g_autofree double *keys = selection->sort == PP_SORT_NAME        ? pp_sort_rank_functions (trial)
                            : selection->sort == PP_SORT_IMBALANCE ? dup_imbalances (selection, functions)
                                                                   : NULL;
  gboolean descending = (selection->sort != PP_SORT_NAME) != selection->reverse;
  return rank (functions, keys != NULL ? keys : values, descending, values, negligible);
}

GArray *
pp_rank_threads (const PpSelection *selection, guint function)
{
  const PpTrial *trial = selection->trial;
  guint n_threads = pp_trial_get_n_threads (trial);
  g_autofree double *values = pp_trial_dup_by_thread (trial, function, selection->measure);
  g_autofree double *positions = g_new (double, n_threads + 1);
  g_autoptr (GArray) threads = g_array_sized_new (FALSE, FALSE, sizeof (guint), n_threads);
  for (guint t = 0; t < n_threads; t++)
    {
      positions[t] = t;
      if (!isnan (values[t]) || was_entered (trial, t, function))
        g_array_append_val (threads, t);
    }

  gboolean by_id = selection->sort == PP_SORT_NAME;
  return rank (threads, by_id ? positions : values, by_id == selection->reverse, values, NULL);
}

guint
pp_selection_get_function_or_top (const PpSelection *selection)
{
  if (selection->function != PP_NONE)
    return selection->function;
  g_autoptr (GArray) ranked = pp_rank_functions (selection);
  return ranked->len > 0 ? g_array_index (ranked, PpRanked, 0).index : PP_NONE;
}
