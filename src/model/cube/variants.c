/* Trials that differ from another in one thing, and share the rest. */

#include "model/cube/trial-private.h"

PpTrial *
pp_trial_new_renamed (const PpTrial *self, const char *name)
{
  PpTrial *renamed = pp_trial_fork (self);
  renamed->name = pp_arena_copy_text (&renamed->arena, name);
  return renamed;
}

PpTrial *
pp_trial_new_subset (const PpTrial *self, const guint *threads, guint n_threads)
{
  g_assert (n_threads > 0);
  PpTrial *subset = pp_trial_fork (self);
  PpThread **chosen = pp_arena_new (&subset->arena, PpThread *, n_threads);
  for (guint i = 0; i < n_threads; i++)
    {
      g_assert (threads[i] < self->n_threads && (i == 0 || threads[i - 1] < threads[i]));
      chosen[i] = self->threads[threads[i]];
    }
  pp_trial_set_threads (subset, chosen, n_threads);
  return subset;
}

static double
get_growth (const PpCells *later, guint at, const PpCells *earlier, guint earlier_at, gsize column)
{
  double before = earlier_at != PP_NONE ? pp_cells_get_column (earlier, column)[earlier_at] : 0;
  return pp_cells_get_column (later, column)[at] - before;
}

/* Keeps the functions that were active in between. */
static void
subtract_functions (PpCells *out, const PpCells *later, const PpCells *earlier, guint n_columns, PpArena *arena)
{
  out->functions = pp_arena_new (arena, guint, later->n);
  for (guint i = 0; i < later->n; i++)
    {
      guint earlier_at = pp_cells_find (earlier, later->functions[i]);
      gboolean active = FALSE;
      for (guint column = 0; column < n_columns && !active; column++)
        active = fabs (get_growth (later, i, earlier, earlier_at, column)) > 0;
      if (active)
        out->functions[out->n++] = later->functions[i];
    }

  out->columns = pp_arena_new (arena, double, (gsize)out->n *n_columns);
  for (guint i = 0; i < out->n; i++)
    {
      guint at = pp_cells_find (later, out->functions[i]), earlier_at = pp_cells_find (earlier, out->functions[i]);
      for (gsize column = 0; column < n_columns; column++)
        out->columns[column * out->n + i] = get_growth (later, at, earlier, earlier_at, column);
    }
}

/* An extreme of the interval is known only if it passed the one before. */
static PpSamples
subtract_samples (PpSamples later, PpSamples earlier)
{
  double count = later.count - earlier.count;
  return (PpSamples){ .count = count,
                      .max = later.max > earlier.max ? later.max : NAN,
                      .min = later.min < earlier.min ? later.min : NAN,
                      .mean = (later.mean * later.count - earlier.mean * earlier.count) / count,
                      .sum_squares = later.sum_squares - earlier.sum_squares };
}

static void
subtract_events (PpCells *out, const PpCells *later, const PpCells *earlier, PpArena *arena)
{
  out->events = pp_arena_new (arena, guint, later->n_events);
  out->samples = pp_arena_new (arena, PpSamples, later->n_events);
  for (guint i = 0, at = 0; i < later->n_events; i++)
    {
      while (at < earlier->n_events && earlier->events[at] < later->events[i])
        at++;
      gboolean had
          = at < earlier->n_events && earlier->events[at] == later->events[i] && earlier->samples[at].count > 0;
      PpSamples samples = had ? subtract_samples (later->samples[i], earlier->samples[at]) : later->samples[i];
      if (samples.count > 0)
        {
          out->events[out->n_events] = later->events[i];
          out->samples[out->n_events++] = samples;
        }
    }
}

/* A thread with fewer snapshots than the others stays at its last. */
static const PpCells *
get_cells_at (const PpThread *thread, guint snapshot)
{
  static const PpCells start = { 0 };
  if (snapshot == PP_NONE || thread->n_snapshots == 0)
    return &start;
  return &thread->snapshots[MIN (snapshot, thread->n_snapshots - 1)].cells;
}

PpTrial *
pp_trial_new_interval (const PpTrial *self, guint from, guint to)
{
  g_assert (self->n_snapshots > 0);
  PpTrial *interval = pp_trial_fork (self);
  PpThread **threads = pp_arena_new (&interval->arena, PpThread *, self->n_threads);
  guint n_threads = 0;
  for (guint t = 0; t < self->n_threads; t++)
    {
      if (self->threads[t]->n_snapshots == 0)
        continue;
      PpThread *thread = threads[n_threads++] = pp_arena_copy (&interval->arena, self->threads[t], sizeof *thread);
      const PpCells *later = get_cells_at (thread, to), *earlier = get_cells_at (thread, from);
      thread->cells = (PpCells){ 0 };
      subtract_functions (&thread->cells, later, earlier, self->n_columns, &interval->arena);
      subtract_events (&thread->cells, later, earlier, &interval->arena);
    }
  pp_trial_set_threads (interval, threads, n_threads);
  return interval;
}
