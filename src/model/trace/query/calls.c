#include "model/trace/query/calls.h"

#define MAX_LISTED_CALLS 100000

static gint64
find_start (const PpCursor *cursor, const PpTrace *trace, guint depth)
{
  const PpTrack *track = cursor->track;
  for (gsize b = (cursor->n_read - 1) / PP_BLOCK_STEPS + 1; b-- > 0;)
    {
      gint64 start = -1;
      gsize last = MIN ((b + 1) * PP_BLOCK_STEPS, cursor->n_read);
      for (PpCursor scan = pp_cursor_at_block (track, b);
           track->blocks[b].min_depth < depth && scan.n_read < last && pp_cursor_next (&scan);)
        if (trace->paths[scan.path].depth < depth)
          start = scan.end;
      if (start >= 0)
        return start;
    }
  return track->blocks[0].start;
}

/* A track's last step is outside all calls, so every call has an end. */
static gint64
find_end (PpCursor scan, const PpTrace *trace, guint depth)
{
  do
    {
      gsize next = scan.n_read / PP_BLOCK_STEPS;
      if (scan.n_read % PP_BLOCK_STEPS != 0)
        continue;
      while (scan.track->blocks[next].min_depth >= depth)
        next++;
      scan = pp_cursor_at_block (scan.track, next);
    }
  while (pp_cursor_next (&scan) && trace->paths[scan.path].depth >= depth);
  return scan.start;
}

PpTracedCall
pp_cursor_get_call (const PpCursor *cursor, const PpTrace *trace, guint depth)
{
  guint path = cursor->path;
  g_assert (depth >= 1 && depth <= trace->paths[path].depth);
  while (trace->paths[path].depth > depth)
    path = trace->paths[path].parent;
  return (PpTracedCall){ path, find_start (cursor, trace, depth), find_end (*cursor, trace, depth) };
}

static gboolean
find_entry (PpCursor *cursor, const guint8 *wanted, gint64 until)
{
  PpCursor scan = *cursor;
  while (scan.end < until && pp_cursor_next (&scan))
    if (wanted[scan.path] && scan.path > scan.previous)
      {
        *cursor = scan;
        return TRUE;
      }
  return FALSE;
}

static gboolean
has_wanted_path (const PpTrack *track, const guint8 *wanted)
{
  for (guint p = 0; p < track->n_paths; p++)
    if (wanted[track->paths[p]])
      return TRUE;
  return FALSE;
}

gboolean
pp_occurrence_advance (PpOccurrence *self, const PpTrial *trial, const guint8 *wanted)
{
  PpOccurrence next = { PP_NONE, { .start = pp_trial_get_trace (trial)->until } };
  for (guint t = 0; t < pp_trial_get_n_threads (trial); t++)
    {
      const PpTrack *track = pp_trial_get_track (trial, t);
      if (!has_wanted_path (track, wanted))
        continue;
      gboolean is_past = self->thread != PP_NONE && t < self->thread;
      PpCursor cursor = t == self->thread ? self->cursor : pp_cursor_at_time (track, self->cursor.start + is_past);
      if (find_entry (&cursor, wanted, next.cursor.start))
        next = (PpOccurrence){ t, cursor };
    }
  if (next.thread != PP_NONE)
    *self = next;
  return next.thread != PP_NONE;
}

guint8 *
pp_selection_dup_traced_matches (const PpSelection *selection)
{
  const PpTrace *trace = pp_trial_get_trace (selection->trial);
  g_autofree guint *functions = pp_trial_dup_traced_functions (selection->trial);
  g_autofree guint8 *shown = pp_filter_dup_mask (selection->filter, selection->trial),
                    *found = pp_search_dup_mask (selection->search, selection->trial);
  guint8 *matches = g_new0 (guint8, trace->n_paths);
  for (guint p = 1; p < trace->n_paths; p++)
    {
      guint function = functions[trace->paths[p].function];
      matches[p] = function != PP_NONE && shown[function] && found[function];
    }
  return matches;
}

/* The table */

typedef struct
{
  const PpTrace *trace;
  PpTable *table;
  const guint *functions;
  const guint8 *matches;
} Listing;

static gboolean
list_call (const Listing *self, guint thread, PpTracedCall call)
{
  if (pp_table_get_n_rows (self->table) == MAX_LISTED_CALLS)
    return FALSE;
  const PpTracePath *path = &self->trace->paths[call.path];
  double cells[]
      = { thread, self->functions[path->function], path->depth, pp_trace_to_microseconds (self->trace, call.start),
          pp_trace_to_microseconds (self->trace, call.end - call.start) };
  pp_table_add_numbers (self->table, cells);
  return TRUE;
}

static gboolean
list_thread (const Listing *self, guint thread, const PpTrack *track)
{
  const PpTrace *trace = self->trace;
  PpCursor cursor = pp_cursor_at_time (track, trace->from);
  for (guint depth = 1; depth <= trace->paths[cursor.path].depth; depth++)
    {
      PpTracedCall call = pp_cursor_get_call (&cursor, trace, depth);
      if (self->matches[call.path] && !list_call (self, thread, call))
        return FALSE;
    }
  while (find_entry (&cursor, self->matches, trace->until))
    if (!list_call (
            self, thread,
            (PpTracedCall){ cursor.path, cursor.start, find_end (cursor, trace, trace->paths[cursor.path].depth) }))
      return FALSE;
  return TRUE;
}

PpTable *
pp_trace_tabulate_calls (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  const PpTrial *trial = selection->trial;
  const PpTrace *trace = pp_trial_require_trace (trial, error);
  if (trace == NULL)
    return NULL;

  g_autoptr (PpTable) table = pp_table_new (trial, _ ("Calls"));
  pp_table_add_column (table, "thread", _ ("Thread"), PP_CELL_THREAD, NULL, 0);
  pp_table_add_column (table, "function", _ ("Function"), PP_CELL_FUNCTION, NULL, 0);
  pp_table_add_column (table, "depth", _ ("Depth"), PP_CELL_NUMBER, &pp_unit_plain, 0);
  pp_table_add_column (table, "start", _ ("Start"), PP_CELL_NUMBER, &pp_unit_time, 0);
  pp_table_add_column (table, "duration", _ ("Duration"), PP_CELL_NUMBER, &pp_unit_time, PP_TABLE_BAR);

  g_autofree guint *functions = pp_trial_dup_traced_functions (trial);
  g_autofree guint8 *matches = pp_selection_dup_traced_matches (selection);
  Listing listing = { trace, table, functions, matches };
  for (guint t = 0; t < pp_trial_get_n_threads (trial); t++)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
      if (!list_thread (&listing, t, pp_trial_get_track (trial, t)))
        {
          pp_table_add_note (table, "%s",
                             _ ("Only the first 100,000 calls are listed. Choose a shorter time range or search for a "
                                "function."));
          break;
        }
    }
  return g_steal_pointer (&table);
}
