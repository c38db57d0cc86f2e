/* Comparisons as tables. Their functions come from two trials, so they are named by text. */

#include "model/analysis/compare/diff.h"

#include "model/analysis/compare/runs.h"

enum
{
  COLUMN_BEFORE = PP_N_NAME_COLUMNS,
  COLUMN_AFTER,
  COLUMN_CHANGE,
  COLUMN_RATIO,
};

static PpTable *
table_new (const PpSelection *selection, const PpSides *sides, guint side, PpMeasure measure)
{
  const PpTrial *trial = sides->selections[side]->trial;
  PpUnit unit = pp_trial_get_unit (trial, measure);
  g_autofree char *label = pp_trial_dup_measure_label (trial, measure);
  g_autofree char *subject = pp_sides_describe (sides);
  g_autofree char *title = g_strdup_printf ("%s · %s", label, subject);
  PpTable *table = pp_table_new (selection->trial, title);
  pp_table_add_name_columns (table);
  pp_table_add_column (table, "before", _ ("Before"), PP_CELL_NUMBER, &unit, 0);
  pp_table_add_column (table, "after", _ ("After"), PP_CELL_NUMBER, &unit, 0);
  pp_table_add_column (table, "change", _ ("Change"), PP_CELL_NUMBER, &unit, 0);
  pp_table_add_column (table, "ratio", _ ("Ratio"), PP_CELL_NUMBER, &pp_unit_ratio, 0);
  return table;
}

static void
set_numbers (PpTable *table, double before, double after, double change)
{
  pp_table_set_number (table, COLUMN_BEFORE, before);
  pp_table_set_number (table, COLUMN_AFTER, after);
  pp_table_set_number (table, COLUMN_CHANGE, change);
  pp_table_set_number (table, COLUMN_RATIO, pp_get_ratio (before, after));
}

PpTable *
pp_diff_to_table (const PpDiff *self, const PpSelection *selection)
{
  PpTable *table = table_new (selection, self->sides, PP_AFTER, self->sides->selections[PP_AFTER]->measure);
  for (guint i = 0; i < self->changes->len; i++)
    {
      const PpChange *change = &g_array_index (self->changes, PpChange, i);
      guint side = pp_change_get_side (change);
      pp_table_add_named_row (table, selection, self->sides->selections[side]->trial, change->functions[side])->flags
          = change->negligible ? PP_ROW_DIM : 0;
      set_numbers (table, change->values[PP_BEFORE], change->values[PP_AFTER], change->change);
    }

  g_autofree char *totals = pp_diff_describe_totals (self, selection->time_unit);
  if (totals != NULL)
    pp_table_add_note (table, "%s", totals);
  return table;
}

PpTable *
pp_diff_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  g_autoptr (PpDiff) diff = pp_diff_new (selection, error);
  return diff != NULL ? pp_diff_to_table (diff, selection) : NULL;
}

PpTable *
pp_diff_tree_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  g_autoptr (PpDiffTree) self = pp_diff_tree_new (selection, error);
  if (self == NULL)
    return NULL;

  guint n;
  int thread;
  const PpCallNode *nodes = pp_call_tree_get_nodes (self->tree, &n);
  PpTable *table = table_new (selection, self->sides, self->side, pp_call_tree_get_weight (self->tree, &thread));
  for (guint i = 0; i < n; i++)
    {
      PpTableRow *row
          = pp_table_add_named_row (table, selection, self->sides->selections[self->side]->trial, nodes[i].function);
      row->depth = nodes[i].depth;
      row->flags
          = (nodes[i].flags & PP_NODE_ESTIMATED ? PP_ROW_ESTIMATED : 0) | (nodes[i].depth == i ? PP_ROW_OPEN : 0);
      set_numbers (table, self->values[PP_BEFORE][i], self->values[PP_AFTER][i], pp_diff_tree_get_change (self, i));
    }
  return table;
}
