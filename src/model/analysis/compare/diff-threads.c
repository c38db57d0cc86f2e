/* The thread comparison: a diff within one run, which chooses its threads if the selection names only one. */
#include "model/analysis/compare/diff.h"
#include "model/threads/threads.h"

static int
find_busiest (const PpSelection *selection)
{
  g_autoptr (GArray) ranked = pp_rank_largest (selection, PP_THREAD_MEAN);
  const PpStats *stats = pp_trial_get_stats (selection->trial, selection->measure);
  guint holder = ranked->len > 0 ? stats[g_array_index (ranked, PpRanked, 0).index].max_thread : PP_NONE;
  if (holder != PP_NONE)
    return holder;
  return selection->thread != PP_THREAD_MAX ? PP_THREAD_MAX : PP_THREAD_MEAN;
}

static PpSides *
choose_sides (const PpSelection *selection)
{
  if (selection->other_thread != PP_THREAD_NONE && selection->other_thread != selection->thread)
    return pp_sides_new_of_threads (selection, selection->thread, selection->other_thread);
  if (selection->thread >= 0)
    return pp_sides_new_of_threads (selection, PP_THREAD_MEAN, selection->thread);
  return pp_sides_new_of_threads (selection, selection->thread, find_busiest (selection));
}

PpDiff *
pp_diff_new_of_threads (const PpSelection *selection, GError **error)
{
  gboolean by_value = g_str_equal (pp_selection_get_option (selection, "compare-by", "difference"), "value");
  PpDiffOrder order = selection->sort == PP_SORT_NAME ? PP_DIFF_BY_NAME
                      : by_value                      ? PP_DIFF_BY_VALUE
                                                      : PP_DIFF_BY_CHANGE;
  return pp_diff_new_of_sides (choose_sides (selection), order, selection->reverse, error);
}

PpTable *
pp_diff_tabulate_threads (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  g_autoptr (PpDiff) self = pp_diff_new_of_threads (selection, error);
  if (self == NULL)
    return NULL;

  PpUnit unit = pp_selection_get_unit (selection);
  g_autofree char *title = pp_trial_dup_measure_label (selection->trial, selection->measure);
  PpTable *table = pp_table_new (selection->trial, title);
  pp_table_add_column (table, "function", _ ("Function"), PP_CELL_FUNCTION, NULL, 0);
  pp_table_add_column (table, "first", self->sides->labels[PP_BEFORE], PP_CELL_NUMBER, &unit, PP_TABLE_BAR);
  pp_table_add_column (table, "second", self->sides->labels[PP_AFTER], PP_CELL_NUMBER, &unit, PP_TABLE_BAR);
  pp_table_add_column (table, "difference", _ ("Difference"), PP_CELL_NUMBER, &unit, 0);
  pp_table_add_column (table, "ratio", _ ("Ratio"), PP_CELL_NUMBER, &pp_unit_ratio, 0);
  for (guint i = 0; i < self->changes->len; i++)
    {
      const PpChange *change = &g_array_index (self->changes, PpChange, i);
      const double *values = change->values;
      const double cells[] = { change->functions[pp_change_get_side (change)], values[PP_BEFORE], values[PP_AFTER],
                               change->change, pp_get_ratio (values[PP_BEFORE], values[PP_AFTER]) };
      pp_table_add_numbers (table, cells)->flags = change->negligible ? PP_ROW_DIM : 0;
    }
  return table;
}
