#include "model/analysis/compare/diff.h"

#include "model/table/sort.h"
#include "model/threads/threads.h"

static gboolean
is_narrowed (const PpSelection *selection)
{
  return selection->filter != NULL || (selection->search != NULL && *selection->search != '\0');
}

static double
get_total (const PpSelection *selection, const GArray *ranked)
{
  PpMeasure exclusive = { selection->measure.metric, PP_VALUE_EXCLUSIVE };
  if (!is_narrowed (selection) || !pp_trial_get_unit (selection->trial, exclusive).additive)
    return pp_trial_get_whole (selection->trial, selection->thread, exclusive.metric);

  PpLayer layer = pp_selection_get_stacked_layer (selection);
  double sum = 0;
  for (guint i = 0; i < ranked->len; i++)
    {
      guint function = g_array_index (ranked, PpRanked, i).index;
      if (pp_trial_get_function (selection->trial, function)->layer & layer)
        pp_accumulate (&sum, pp_trial_get_value (selection->trial, selection->thread, function, exclusive));
    }
  return sum;
}

/* Adds a side's functions to the changes, which are by entry so far. @weighty marks the entries that matter. */
static void
add_side (PpDiff *self, guint side, PpChange *by_entry, guint8 *weighty)
{
  const PpSelection *selection = self->sides->selections[side];
  g_autoptr (GArray) ranked = pp_rank_largest (selection, selection->thread);
  for (guint i = 0; i < ranked->len; i++)
    {
      const PpRanked *row = &g_array_index (ranked, PpRanked, i);
      guint entry = self->sides->entries[side][row->index];
      by_entry[entry].functions[side] = row->index;
      by_entry[entry].values[side] = row->value;
      if (row->negligible)
        continue;
      weighty[entry] = TRUE;
      self->min = fmin (self->min, row->value);
      self->max = fmax (self->max, row->value);
    }
  self->totals[side] = get_total (selection, ranked);
}

static double
get_change (const PpChange *change, gboolean additive)
{
  double values[2];
  for (guint side = PP_BEFORE; side <= PP_AFTER; side++)
    values[side] = additive && change->functions[side] == PP_NONE ? 0 : change->values[side];
  return values[PP_AFTER] - values[PP_BEFORE];
}

static void
list_changes (PpDiff *self)
{
  guint n = self->sides->n_entries, n_listed = 0;
  g_autofree PpChange *by_entry = g_new (PpChange, n + 1);
  g_autofree guint8 *weighty = g_malloc0 (n + 1);
  for (guint entry = 0; entry < n; entry++)
    by_entry[entry] = (PpChange){ { PP_NONE, PP_NONE }, { NAN, NAN } };
  add_side (self, PP_BEFORE, by_entry, weighty);
  add_side (self, PP_AFTER, by_entry, weighty);

  gboolean additive = pp_selection_get_unit (self->sides->selections[PP_AFTER]).additive;
  g_autofree guint *order = g_new (guint, n + 1);
  g_autofree double *sizes = g_new (double, n + 1);
  for (guint entry = 0; entry < n; entry++)
    {
      PpChange *change = &by_entry[entry];
      if (change->functions[pp_change_get_side (change)] == PP_NONE)
        continue;
      change->change = get_change (change, additive);
      sizes[entry] = weighty[entry] ? fabs (change->change) : NAN;
      order[n_listed++] = entry;
    }
  pp_sort_indices (order, n_listed, sizes, TRUE);
  for (guint i = 0; i < n_listed; i++)
    g_array_append_val (self->changes, by_entry[order[i]]);
}

PpDiff *
pp_diff_new (const PpSelection *selection, GError **error)
{
  PpSides *sides = pp_sides_new (selection, error);
  if (sides == NULL)
    return NULL;

  g_autoptr (PpDiff) self = g_new (PpDiff, 1);
  *self = (PpDiff){ sides, g_array_new (FALSE, FALSE, sizeof (PpChange)) };
  list_changes (self);
  return self->changes->len > 0 || pp_selection_fail_empty (selection, error) ? g_steal_pointer (&self) : NULL;
}

void
pp_diff_free (PpDiff *self)
{
  pp_sides_free (self->sides);
  g_array_unref (self->changes);
  g_free (self);
}

double
pp_get_growth (double before, double after)
{
  return before > 0 ? (after - before) / before : NAN;
}

char *
pp_unit_format_change (const PpUnit *unit, double change, PpTimeUnit time_unit)
{
  g_autofree char *size = pp_unit_format (unit, fabs (change), time_unit);
  return g_strconcat (change > 0 ? "+" : change < 0 ? "−" : "", size, NULL);
}

char *
pp_diff_describe_totals (const PpDiff *self, PpTimeUnit time_unit)
{
  const PpSelection *selection = self->sides->selections[PP_AFTER];
  const PpUnit *unit = &pp_trial_get_metric (selection->trial, selection->measure.metric)->unit;
  if (!unit->additive)
    return NULL;

  g_autofree char *before = pp_unit_format (unit, self->totals[PP_BEFORE], time_unit);
  g_autofree char *after = pp_unit_format (unit, self->totals[PP_AFTER], time_unit);
  g_autofree char *growth = pp_unit_format_change (
      &pp_unit_percent, 100 * pp_get_growth (self->totals[PP_BEFORE], self->totals[PP_AFTER]), time_unit);
  return g_strdup_printf (is_narrowed (selection) ? _ ("These functions: %s before, %s after (%s).")
                                                  : _ ("Whole run: %s before, %s after (%s)."),
                          before, after, growth);
}
