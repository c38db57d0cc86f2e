#include "model/analysis/compare/diff.h"

#include "model/table/sort.h"
#include "model/threads/threads.h"

static gboolean
is_narrowed (const PpSelection *selection)
{
  return selection->filter != NULL || pp_selection_is_searching (selection);
}

/* The whole of the maximum or minimum is that of the longest or shortest thread. Their percentages are of the mean. */
static double
get_whole (const PpTrial *trial, int thread, guint metric)
{
  double whole = pp_trial_get_whole (trial, thread, metric);
  gboolean is_min = thread == PP_THREAD_MIN || thread == PP_THREAD_MIN_PRESENT;
  for (guint t = 0; (is_min || thread == PP_THREAD_MAX) && t < pp_trial_get_n_threads (trial); t++)
    whole = (is_min ? fmin : fmax) (whole, pp_trial_get_whole (trial, t, metric));
  return whole;
}

static double
get_total (const PpSelection *selection, const GArray *ranked)
{
  PpMeasure exclusive = { selection->measure.metric, PP_VALUE_EXCLUSIVE };
  if (!is_narrowed (selection) || !pp_trial_get_unit (selection->trial, exclusive).additive)
    return get_whole (selection->trial, selection->thread, exclusive.metric);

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

/* Adds a side's functions to the changes, which are by entry so far. */
static void
add_side (PpDiff *self, guint side, PpChange *by_entry)
{
  const PpSelection *selection = self->sides->selections[side];
  g_autoptr (GArray) ranked = pp_rank_largest (selection, selection->thread);
  for (guint i = 0; i < ranked->len; i++)
    {
      const PpRanked *row = &g_array_index (ranked, PpRanked, i);
      PpChange *change = &by_entry[self->sides->entries[side][row->index]];
      change->functions[side] = row->index;
      change->values[side] = row->value;
      change->negligible |= row->negligible;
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
  PpChange *changes = (PpChange *)g_array_set_size (self->changes, n)->data;
  for (guint entry = 0; entry < n; entry++)
    changes[entry] = (PpChange){ { PP_NONE, PP_NONE }, { NAN, NAN } };
  add_side (self, PP_BEFORE, changes);
  add_side (self, PP_AFTER, changes);

  gboolean additive = pp_selection_get_unit (self->sides->selections[PP_AFTER]).additive;
  for (guint entry = 0; entry < n; entry++)
    {
      PpChange change = changes[entry];
      if (change.functions[pp_change_get_side (&change)] == PP_NONE)
        continue;
      change.change = get_change (&change, additive);
      changes[n_listed++] = change;
      if (change.negligible)
        continue;
      self->min = fmin (self->min, fmin (change.values[PP_BEFORE], change.values[PP_AFTER]));
      self->max = fmax (self->max, fmax (change.values[PP_BEFORE], change.values[PP_AFTER]));
    }
  g_array_set_size (self->changes, n_listed);
}

static void
sort_changes (PpDiff *self, PpDiffOrder order, gboolean reverse)
{
  g_autoptr (GArray) listed = self->changes;
  const PpChange *changes = (const PpChange *)listed->data;
  gboolean by_name = order == PP_DIFF_BY_NAME;
  g_autofree double *names = by_name ? pp_sort_rank_functions (self->sides->selections[PP_AFTER]->trial) : NULL;
  g_autofree double *keys = pp_missing_new (listed->len);
  for (guint i = 0; i < listed->len; i++)
    keys[i] = by_name                     ? names[changes[i].functions[pp_change_get_side (&changes[i])]]
              : order == PP_DIFF_BY_VALUE ? fmax (changes[i].values[PP_BEFORE], changes[i].values[PP_AFTER])
                                          : fabs (changes[i].change);

  g_autofree guint *sorted = pp_sort_dup_order (keys, listed->len, by_name == reverse);
  self->changes = g_array_sized_new (FALSE, FALSE, sizeof (PpChange), listed->len);
  for (gboolean last = FALSE; last <= TRUE; last++)
    for (guint i = 0; i < listed->len; i++)
      if ((changes[sorted[i]].negligible && !by_name) == last)
        g_array_append_vals (self->changes, &changes[sorted[i]], 1);
}

PpDiff *
pp_diff_new_of_sides (PpSides *sides, PpDiffOrder order, gboolean reverse, GError **error)
{
  g_autoptr (PpDiff) self = g_new (PpDiff, 1);
  *self = (PpDiff){ sides, g_array_new (FALSE, FALSE, sizeof (PpChange)) };
  list_changes (self);
  sort_changes (self, order, reverse);
  return self->changes->len > 0 || pp_selection_fail_empty (sides->selections[PP_AFTER], error)
             ? g_steal_pointer (&self)
             : NULL;
}

PpDiff *
pp_diff_new (const PpSelection *selection, GError **error)
{
  PpSides *sides = pp_sides_new (selection, error);
  return sides != NULL ? pp_diff_new_of_sides (sides, PP_DIFF_BY_CHANGE, FALSE, error) : NULL;
}

void
pp_diff_free (PpDiff *self)
{
  pp_sides_free (self->sides);
  g_array_unref (self->changes);
  g_free (self);
}

double
pp_get_ratio (double before, double after)
{
  return before > 0 ? after / before : NAN;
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
      &pp_unit_percent, 100 * (pp_get_ratio (self->totals[PP_BEFORE], self->totals[PP_AFTER]) - 1), time_unit);
  return g_strdup_printf (is_narrowed (selection) ? _ ("These functions: %s before, %s after (%s).")
                                                  : _ ("Whole run: %s before, %s after (%s)."),
                          before, after, growth);
}
