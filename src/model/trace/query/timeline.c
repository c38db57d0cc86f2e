#include "model/trace/query/timeline.h"

#include "model/parallel.h"
#include "model/table/sort.h"

/* The shares of this many threads can be found without blur. */
#define SHARP_THREADS 32

static PpMeasure
get_time (const PpTrial *trial)
{
  return (PpMeasure){ pp_trial_get_time_metric (trial), PP_VALUE_EXCLUSIVE };
}

/* By function of the trace. */
static double *
dup_total_times (const PpTrial *trial, const guint *functions)
{
  guint n = pp_trial_get_trace (trial)->n_functions;
  g_autofree double *totals = pp_trial_dup_by_function (trial, PP_THREAD_TOTAL, get_time (trial));
  double *times = g_new (double, n);
  for (guint f = 0; f < n; f++)
    times[f] = functions[f] < pp_trial_get_n_measured (trial) ? totals[functions[f]] : 0;
  return times;
}

/* Returns the key of each function of the trace. */
static guint *
rank_functions (PpTimeline *self, const PpSelection *selection, const guint *in_whole, const double *times)
{
  guint n = self->trace->n_functions;
  g_autofree guint *order = pp_sort_dup_order (times, n, TRUE), *in_trial = pp_trial_dup_traced_functions (self->trial);
  g_autofree guint8 *shown = pp_filter_dup_mask (selection->filter, selection->whole);
  guint *keys = g_new0 (guint, n);
  self->functions = g_new (guint, n);
  self->whole_functions = g_new (guint, n);
  self->n_keys = 1;
  for (guint i = 0; i < n; i++)
    if (in_whole[order[i]] != PP_NONE)
      {
        self->functions[self->n_keys - 1] = in_trial[order[i]];
        self->whole_functions[self->n_keys - 1] = in_whole[order[i]];
        keys[order[i]] = shown[in_whole[order[i]]] ? self->n_keys : PP_KEY_NOTHING;
        self->n_keys++;
      }
  return keys;
}

/* Returns the group key of each function of the trace. Equal group names are the same pointer. */
static guint *
rank_groups (PpTimeline *self, const double *times)
{
  const PpTrace *trace = self->trace;
  g_autoptr (GHashTable) firsts = g_hash_table_new (NULL, NULL);
  g_autofree guint *first = g_new (guint, trace->n_functions);
  g_autofree double *sums = pp_missing_new (trace->n_functions);
  for (guint f = 0; f < trace->n_functions; f++)
    {
      gpointer group = (gpointer)trace->functions[f].group;
      if (!g_hash_table_contains (firsts, group))
        g_hash_table_insert (firsts, group, GUINT_TO_POINTER (f));
      first[f] = GPOINTER_TO_UINT (g_hash_table_lookup (firsts, group));
      pp_accumulate (&sums[first[f]], times[f]);
    }

  g_autofree guint *order = pp_sort_dup_order (sums, trace->n_functions, TRUE);
  guint *keys = g_new (guint, trace->n_functions);
  self->n_groups = MIN (g_hash_table_size (firsts), PP_TIMELINE_GROUPS + 1);
  for (guint i = 0; i < trace->n_functions; i++)
    keys[order[i]] = MIN (i, PP_TIMELINE_GROUPS) + 1;
  for (guint g = 0; g < MIN (self->n_groups, PP_TIMELINE_GROUPS); g++)
    self->groups[g] = trace->functions[order[g]].group;
  for (guint f = 0; f < trace->n_functions; f++)
    keys[f] = keys[first[f]];
  return keys;
}

static void
assign_keys (PpTimeline *self, const PpSelection *selection)
{
  const PpTrace *trace = self->trace;
  g_autofree guint *in_whole = pp_trial_dup_traced_functions (selection->whole);
  g_autofree double *times = dup_total_times (selection->whole, in_whole);
  g_autofree guint *keys = rank_functions (self, selection, in_whole, times), *group_keys = rank_groups (self, times);
  self->matches = pp_selection_dup_traced_matches (selection);
  self->found = g_new0 (guint8, self->n_keys);
  self->own_keys = g_new0 (guint, trace->n_paths);
  self->keys = g_new0 (guint, trace->n_paths);
  self->group_keys = g_new0 (guint, trace->n_paths);
  for (guint p = 1; p < trace->n_paths; p++)
    {
      const PpTracePath *path = &trace->paths[p];
      guint key = self->own_keys[p] = keys[path->function];
      self->keys[p] = key != PP_KEY_NOTHING ? key : self->keys[path->parent];
      self->group_keys[p] = key != PP_KEY_NOTHING ? group_keys[path->function] : self->group_keys[path->parent];
      self->found[key] |= self->matches[p];
    }
}

static void
list_threads (PpTimeline *self)
{
  g_autofree double *means = pp_trial_dup_by_function (self->trial, PP_THREAD_MEAN, get_time (self->trial));
  self->n_threads = pp_trial_get_n_threads (self->trial);
  self->threads = g_new0 (PpTimelineThread, self->n_threads);
  for (guint t = 0; t < self->n_threads; t++)
    {
      PpTimelineThread *thread = &self->threads[t];
      thread->track = pp_trial_get_track (self->trial, t);
      const PpCells *cells = pp_trial_get_cells (self->trial, t);
      const double *times = pp_cells_get_column (cells, PP_COLUMN_EXCLUSIVE (0));
      for (guint i = 0; i < cells->n; i++)
        {
          guint depth = pp_trial_get_function (self->trial, cells->functions[i])->depth;
          thread->depth = MAX (thread->depth, depth);
          /* Less the distance of a thread with no functions, which is the same for all. */
          if (depth == 1)
            thread->oddness += fabs (times[i] - means[cells->functions[i]]) - means[cells->functions[i]];
        }
    }
}

PpTimeline *
pp_timeline_new (const PpSelection *selection, GError **error)
{
  const PpTrace *trace = pp_trial_require_trace (selection->trial, error);
  if (trace == NULL)
    return NULL;
  PpTimeline *self = g_new (PpTimeline, 1);
  *self = (PpTimeline){ pp_trial_ref (selection->trial), trace };
  assign_keys (self, selection);
  list_threads (self);
  return self;
}

void
pp_timeline_free (PpTimeline *self)
{
  pp_trial_unref (self->trial);
  g_free (self->threads);
  g_free (self->functions);
  g_free (self->whole_functions);
  g_free (self->own_keys);
  g_free (self->keys);
  g_free (self->matches);
  g_free (self->found);
  g_free (self->group_keys);
  g_free (self);
}

static const guint *
get_keys (const PpTimeline *self, const PpTrack *track, guint depth, guint *room)
{
  if (depth == 0)
    return self->keys;
  for (guint i = 0; i < track->n_paths; i++)
    {
      guint p = track->paths[i];
      const PpTracePath *path = &self->trace->paths[p];
      room[p] = path->depth < depth ? PP_KEY_NOTHING : path->depth == depth ? self->own_keys[p] : room[path->parent];
    }
  return room;
}

void
pp_timeline_find_dominant (const PpTimeline *self, guint thread, guint depth, PpPixels pixels, double blur,
                           PpRaster *raster, guint *room, guint *dominant)
{
  const PpTrack *track = self->threads[thread].track;
  pp_raster_find_dominant (raster, track, get_keys (self, track, depth, room), pixels, blur, dominant);
}

gboolean
pp_timeline_find_call (const PpTimeline *self, guint thread, guint depth, PpPixels pixel, PpTracedCall *call)
{
  const PpTrack *track = self->threads[thread].track;
  g_autofree guint *room = g_new (guint, self->trace->n_paths);
  const guint *keys = get_keys (self, track, depth, room);
  g_autoptr (PpRaster) raster = pp_raster_new (self->n_keys);
  guint key;
  pp_raster_find_dominant (raster, track, keys, pixel, 0, &key);
  key &= ~PP_KEY_MIXED;

  double until = pixel.from + pixel.tick_width, most = 0;
  PpCursor cursor = pp_cursor_at_time (track, (gint64)pixel.from), longest = cursor;
  do
    {
      double time = fmin (cursor.end, until) - fmax (cursor.start, pixel.from);
      if (keys[cursor.path] == key && time > most)
        {
          most = time;
          longest = cursor;
        }
    }
  while (cursor.end < until && pp_cursor_next (&cursor));
  if (key == PP_KEY_NOTHING || most == 0)
    return FALSE;

  guint shown = longest.path;
  while (self->own_keys[shown] == PP_KEY_NOTHING)
    shown = self->trace->paths[shown].parent;
  *call = pp_cursor_get_call (&longest, self->trace, depth > 0 ? depth : self->trace->paths[shown].depth);
  return TRUE;
}

/* Shares */

typedef struct
{
  const PpTimeline *timeline;
  PpPixels pixels;
  guint n_taken;
  gsize size;      /* of one worker's changes */
  double *changes; /* by worker */
} Sharing;

static void
add_thread_shares (gsize item, guint worker, gpointer data)
{
  const Sharing *self = data;
  const PpTimeline *timeline = self->timeline;
  /* A fixed stride would always take the same thread of each node. */
  gsize first = item * timeline->n_threads / self->n_taken, end = (item + 1) * timeline->n_threads / self->n_taken;
  pp_raster_add_shares (timeline->threads[first + item % (end - first)].track, timeline->group_keys, self->pixels,
                        fmax (1, (double)self->n_taken / SHARP_THREADS), self->changes + worker * self->size);
}

double *
pp_timeline_dup_shares (const PpTimeline *self, PpPixels pixels)
{
  gsize row = pixels.n + 2, size = (self->n_groups + 1) * row;
  guint n_workers = pp_parallel_get_jobs ();
  g_autofree double *changes = g_new0 (double, n_workers *size);
  Sharing sharing = { self, pixels, MIN (self->n_threads, PP_TIMELINE_SHARED), size, changes };
  pp_parallel_for (sharing.n_taken, add_thread_shares, &sharing);

  double *shares = g_new (double, (gsize)self->n_groups *pixels.n);
  for (guint g = 0; g < self->n_groups; g++)
    {
      double sum = 0;
      for (guint x = 0; x < pixels.n; x++)
        {
          for (guint w = 0; w < n_workers; w++)
            sum += changes[w * size + (g + 1) * row + x];
          shares[g * pixels.n + x] = CLAMP (sum / sharing.n_taken, 0, 1);
        }
    }
  return shares;
}
