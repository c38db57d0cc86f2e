#include "model/threads/comparison.h"

#include "model/table/sort.h"

static gboolean
has_other (const PpSelection *selection)
{
  return selection->other_thread != PP_THREAD_NONE && selection->other_thread != selection->thread;
}

static int
choose_second (const PpSelection *selection)
{
  if (has_other (selection))
    return selection->other_thread;
  if (selection->thread >= 0)
    return selection->thread;

  g_autoptr (GArray) ranked = pp_rank_largest (selection, PP_THREAD_MEAN);
  const PpStats *stats = pp_trial_get_stats (selection->trial, selection->measure);
  guint holder = ranked->len > 0 ? stats[g_array_index (ranked, PpRanked, 0).index].max_thread : PP_NONE;
  if (holder != PP_NONE)
    return holder;
  return selection->thread != PP_THREAD_MAX ? PP_THREAD_MAX : PP_THREAD_MEAN;
}

/* Indexed by function. One that neither thread lists has two NANs. */
static PpCompared *
dup_compared (const PpComparison *self, const PpSelection *selection)
{
  guint n = pp_trial_get_n_functions (selection->trial);
  PpCompared *all = g_new (PpCompared, n);
  for (guint function = 0; function < n; function++)
    all[function] = (PpCompared){ function, NAN, NAN };
  for (guint side = 0; side < 2; side++)
    {
      g_autoptr (GArray) ranked = pp_rank_largest (selection, side == 0 ? self->first : self->second);
      for (guint i = 0; i < ranked->len; i++)
        {
          const PpRanked *row = &g_array_index (ranked, PpRanked, i);
          *(side == 0 ? &all[row->index].first : &all[row->index].second) = row->value;
          all[row->index].negligible |= row->negligible;
        }
    }

  double missing = pp_selection_get_unit (selection).additive ? 0 : NAN;
  for (PpCompared *row = all; row < all + n; row++)
    {
      row->difference = (isnan (row->second) ? missing : row->second) - (isnan (row->first) ? missing : row->first);
      row->ratio = row->first != 0 ? row->second / row->first : NAN;
    }
  return all;
}

static double *
dup_sizes (const PpSelection *selection, const PpCompared *all)
{
  gboolean by_value = g_str_equal (pp_selection_get_option (selection, "compare-by", "difference"), "value");
  guint n = pp_trial_get_n_functions (selection->trial);
  double *sizes = g_new (double, n);
  for (guint i = 0; i < n; i++)
    sizes[i] = all[i].negligible ? NAN : by_value ? fmax (all[i].first, all[i].second) : fabs (all[i].difference);
  return sizes;
}

PpComparison *
pp_comparison_new (const PpSelection *selection, GError **error)
{
  g_autoptr (PpComparison) self = g_new0 (PpComparison, 1);
  self->first = has_other (selection) || selection->thread < 0 ? selection->thread : PP_THREAD_MEAN;
  self->second = choose_second (selection);
  self->rows = g_array_new (FALSE, FALSE, sizeof (PpCompared));

  g_autofree PpCompared *all = dup_compared (self, selection);
  g_autofree guint *order = g_new (guint, pp_trial_get_n_functions (selection->trial));
  guint n = 0;
  for (guint function = 0; function < pp_trial_get_n_functions (selection->trial); function++)
    if (!isnan (all[function].first) || !isnan (all[function].second))
      order[n++] = function;
  if (n == 0)
    {
      pp_selection_fail_empty (selection, error);
      return NULL;
    }

  gboolean by_name = selection->sort == PP_SORT_NAME;
  g_autofree double *keys = by_name ? pp_sort_rank_functions (selection->trial) : dup_sizes (selection, all);
  pp_sort_indices (order, n, keys, by_name ? selection->reverse : !selection->reverse);
  for (guint i = 0; i < n; i++)
    {
      const PpCompared *row = &all[order[i]];
      g_array_append_vals (self->rows, row, 1);
      if (row->negligible)
        continue;
      self->min = fmin (self->min, fmin (row->first, row->second));
      self->max = fmax (self->max, fmax (row->first, row->second));
    }
  return g_steal_pointer (&self);
}

void
pp_comparison_free (PpComparison *self)
{
  if (self == NULL)
    return;
  g_array_unref (self->rows);
  g_free (self);
}

PpTable *
pp_comparison_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  g_autoptr (PpComparison) self = pp_comparison_new (selection, error);
  if (self == NULL)
    return NULL;

  PpUnit unit = pp_selection_get_unit (selection);
  g_autofree char *title = pp_trial_dup_measure_label (selection->trial, selection->measure);
  g_autofree char *first = pp_trial_dup_thread_label (selection->trial, self->first);
  g_autofree char *second = pp_trial_dup_thread_label (selection->trial, self->second);
  PpTable *table = pp_table_new (selection->trial, title);
  pp_table_add_column (table, "function", _ ("Function"), PP_CELL_FUNCTION, NULL, 0);
  pp_table_add_column (table, "first", first, PP_CELL_NUMBER, &unit, PP_TABLE_BAR);
  pp_table_add_column (table, "second", second, PP_CELL_NUMBER, &unit, PP_TABLE_BAR);
  pp_table_add_column (table, "difference", _ ("Difference"), PP_CELL_NUMBER, &unit, 0);
  pp_table_add_column (table, "ratio", _ ("Ratio"), PP_CELL_NUMBER, &pp_unit_plain, 0);
  for (guint i = 0; i < self->rows->len; i++)
    {
      const PpCompared *row = &g_array_index (self->rows, PpCompared, i);
      const double cells[] = { row->function, row->first, row->second, row->difference, row->ratio };
      pp_table_add_row (table)->flags = row->negligible ? PP_ROW_DIM : 0;
      for (guint column = 0; column < G_N_ELEMENTS (cells); column++)
        pp_table_set_number (table, column, cells[column]);
    }
  return table;
}
