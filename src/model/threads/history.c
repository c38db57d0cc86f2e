#include "model/threads/history.h"

#include "model/cube/profiler.h"

#define MAX_INTERVALS 400

gboolean
pp_selection_is_cumulative (const PpSelection *self)
{
  return pp_selection_get_number (self, "cumulative", 0) != 0;
}

guint
pp_selection_get_snapshot (const PpSelection *self)
{
  double number = pp_selection_get_number (self, "snapshot", 0);
  return number >= 1 && number <= pp_trial_get_n_snapshots (self->whole) ? (guint)number - 1 : PP_NONE;
}

static const char *
get_snapshot_name (const PpTrial *trial, guint snapshot)
{
  for (guint thread = 0; thread < pp_trial_get_n_threads (trial); thread++)
    {
      guint n;
      const PpSnapshot *snapshots = pp_trial_get_snapshots (trial, thread, &n);
      if (snapshot < n)
        return snapshots[snapshot].name;
    }
  g_return_val_if_reached ("");
}

void
pp_selection_focus_snapshot (PpSelection *self)
{
  guint snapshot = pp_selection_get_snapshot (self);
  if (snapshot == PP_NONE)
    {
      pp_selection_set_scope (self, NULL, NULL);
      return;
    }
  const char *name = get_snapshot_name (self->whole, snapshot);
  gboolean from_start = snapshot == 0 || pp_selection_is_cumulative (self);
  g_autoptr (PpTrial) part = pp_trial_new_interval (self->whole, from_start ? PP_NONE : snapshot - 1, snapshot);
  g_autofree char *scope
      = from_start ? g_strdup_printf (_ ("Up to “%s”"), name)
                   : g_strdup_printf (_ ("From “%s” to “%s”"), get_snapshot_name (self->whole, snapshot - 1), name);
  pp_selection_set_scope (self, part, scope);
}

/* When a thread began: as it recorded, else its first snapshot less the time that this covers. */
static double
get_origin (const PpTrial *trial, guint thread, const PpSnapshot *first)
{
  const char *recorded = pp_trial_lookup_metadata (trial, thread, "Starting Timestamp");
  double origin = recorded != NULL ? g_ascii_strtod (recorded, NULL) : 0;
  if (origin > 0 && origin <= first->timestamp)
    return origin;

  guint time = pp_trial_get_time_metric (trial);
  double min, covered = 0;
  if (time != PP_NONE)
    pp_values_get_range (
        pp_cells_get_column (&first->cells, PP_COLUMN_INCLUSIVE (pp_trial_get_metric (trial, time)->column)),
        first->cells.n, &min, &covered);
  return first->timestamp - MAX (covered, 0);
}

/* Indexed by snapshot: the mean time into the run of the threads that took it. */
static double *
dup_times (const PpTrial *trial)
{
  guint n_snapshots = pp_trial_get_n_snapshots (trial);
  double *times = g_new0 (double, n_snapshots);
  g_autofree guint *counts = g_new0 (guint, n_snapshots);
  for (guint thread = 0; thread < pp_trial_get_n_threads (trial); thread++)
    {
      guint n;
      const PpSnapshot *snapshots = pp_trial_get_snapshots (trial, thread, &n);
      double origin = n > 0 ? get_origin (trial, thread, snapshots) : 0;
      for (guint i = 0; i < n; i++)
        times[i] += (snapshots[i].timestamp - origin - times[i]) / ++counts[i];
    }
  return times;
}

static void
measure_interval (const PpHistory *self, const PpSelection *stacked, guint from, PpInterval *interval)
{
  g_autoptr (PpTrial) part = pp_trial_new_interval (stacked->trial, from, interval->snapshot);
  PpSelection within = *stacked;
  within.trial = part;
  within.search = NULL;
  g_autoptr (GArray) ranked = pp_rank_largest (&within, stacked->thread);
  for (guint i = 0; i < ranked->len; i++)
    {
      const PpRanked *row = &g_array_index (ranked, PpRanked, i);
      guint slot = 0;
      while (slot < self->n_functions && self->functions[slot] != row->index)
        slot++;
      pp_accumulate (&interval->values[slot], row->value);
      pp_accumulate (&interval->total, row->value);
    }
}

static void
measure_intervals (PpHistory *self, const PpSelection *stacked)
{
  guint n_snapshots = pp_trial_get_n_snapshots (stacked->trial), n = MIN (n_snapshots, MAX_INTERVALS);
  g_autofree double *times = dup_times (stacked->trial);
  PpInterval previous = { .snapshot = PP_NONE };
  for (guint i = 0; i < n; i++)
    {
      guint snapshot = pp_part_start (n_snapshots, n, i + 1) - 1;
      PpInterval interval = { .snapshot = snapshot,
                              .name = get_snapshot_name (stacked->trial, snapshot),
                              .start = previous.end,
                              .end = MAX (times[snapshot], previous.end) };
      measure_interval (self, stacked, previous.snapshot, &interval);
      g_array_append_val (self->intervals, interval);
      previous = interval;
    }
}

static gboolean
check (const PpTrial *trial, PpUnit unit, GError **error)
{
  if (pp_trial_get_n_snapshots (trial) == 0)
    return pp_fail_unmeasured (
        trial, error,
        _ ("There are no snapshots here. A program takes them with TAU_PROFILE_SNAPSHOT(), and keeps them "
           "when run with TAU_PROFILE_FORMAT=snapshot."));
  return unit.additive
         || pp_fail (error, PP_ERROR_NO_DATA,
                     _ ("Rates do not add up, so they cannot be stacked over time. Choose a measured metric."));
}

PpHistory *
pp_history_new (const PpSelection *selection, GError **error)
{
  g_autoptr (PpSelection) whole = pp_selection_dup_whole (selection);
  g_autoptr (PpHistory) self = g_new0 (PpHistory, 1);
  self->trial = pp_trial_ref (whole->trial);
  self->thread = pp_selection_get_additive_thread (whole);
  self->measure = (PpMeasure){ whole->measure.metric, PP_VALUE_EXCLUSIVE };
  self->unit = pp_trial_get_unit (self->trial, self->measure);
  self->intervals = g_array_new (FALSE, FALSE, sizeof (PpInterval));

  g_autoptr (PpTrial) threads
      = self->thread >= 0 ? pp_trial_new_subset (self->trial, &(guint){ self->thread }, 1) : pp_trial_ref (self->trial);
  if (!check (threads, self->unit, error))
    return NULL;
  PpSelection stacked = *whole;
  stacked.trial = threads;
  stacked.thread = MIN (self->thread, 0);
  stacked.measure = self->measure;
  stacked.layers = pp_selection_get_stacked_layer (whole);

  g_autoptr (GArray) ranked = pp_rank_largest (&stacked, stacked.thread);
  if (ranked->len == 0)
    {
      pp_selection_fail_empty (selection, error);
      return NULL;
    }
  self->n_functions = MIN (ranked->len, PP_HISTORY_MAX_FUNCTIONS);
  for (guint slot = 0; slot < self->n_functions; slot++)
    self->functions[slot] = g_array_index (ranked, PpRanked, slot).index;
  measure_intervals (self, &stacked);
  return g_steal_pointer (&self);
}

void
pp_history_free (PpHistory *self)
{
  if (self == NULL)
    return;
  pp_trial_unref (self->trial);
  g_array_unref (self->intervals);
  g_free (self);
}

PpTable *
pp_history_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  g_autoptr (PpHistory) self = pp_history_new (selection, error);
  if (self == NULL)
    return NULL;

  PpTable *table = pp_table_new (self->trial, _ ("Snapshots"));
  guint snapshot = pp_table_add_column (table, "snapshot", _ ("Snapshot"), PP_CELL_TEXT, NULL, 0);
  guint start = pp_table_add_column (table, "start", _ ("Start"), PP_CELL_NUMBER, &pp_unit_time, 0);
  guint end = pp_table_add_column (table, "end", _ ("End"), PP_CELL_NUMBER, &pp_unit_time, 0);
  for (guint slot = 0; slot < self->n_functions; slot++)
    {
      g_autofree char *name = pp_trial_dup_function_name (self->trial, self->functions[slot]);
      g_autofree char *label = pp_trial_dup_function_label (self->trial, self->functions[slot]);
      pp_table_add_column (table, name, label, PP_CELL_NUMBER, &self->unit, PP_TABLE_BAR);
    }
  pp_table_add_column (table, "other", _ ("Other"), PP_CELL_NUMBER, &self->unit, 0);
  guint total = pp_table_add_column (table, "total", _ ("Total"), PP_CELL_NUMBER, &self->unit, 0);

  for (guint i = 0; i < self->intervals->len; i++)
    {
      const PpInterval *interval = &g_array_index (self->intervals, PpInterval, i);
      pp_table_add_row (table);
      pp_table_set_text (table, snapshot, interval->name);
      pp_table_set_number (table, start, interval->start);
      pp_table_set_number (table, end, interval->end);
      for (guint slot = 0; slot <= self->n_functions; slot++)
        pp_table_set_number (table, end + 1 + slot, interval->values[slot]);
      pp_table_set_number (table, total, interval->total);
    }
  return table;
}
