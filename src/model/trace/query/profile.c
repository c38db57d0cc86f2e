#include "model/trace/query/profile.h"

#include "model/parallel.h"
#include "model/trace/index.h"

typedef struct
{
  const PpTrace *trace;
  const PpTrial *only;
  PpBuilder *builder;
  guint *functions, *paths, *events; /* the builder's numbers for the trace's */
  gsize width;                       /* of a row */
  double **rows;                     /* by worker, then by path: PP_COLUMN_ values, all 0 between threads */
} Profiler;

/* Adds what the counters gained in the cursor's step and inside the range. */
static void
add_growth (const PpTrace *trace, const PpCursor *cursor, const PpMeter *meters, double *row)
{
  for (guint c = 0; c < cursor->track->n_counters; c++)
    row[PP_COLUMN_EXCLUSIVE (1 + cursor->track->counters[c].counter)]
        += pp_meter_get_growth_after (&meters[c], cursor, trace->from)
           - pp_meter_get_growth_after (&meters[c], cursor, trace->until);
}

static void
sum_steps (const Profiler *self, const PpTrack *track, double *rows)
{
  const PpTrace *trace = self->trace;
  const gint64 from = trace->from, until = trace->until;
  PpCursor cursor = pp_cursor_at_time (track, from);
  PpMeter meters[PP_MAX_COUNTERS];
  for (guint c = 0; c < track->n_counters; c++)
    meters[c] = pp_meter_at_cursor (&track->counters[c], &cursor);
  for (guint path = cursor.path; path != PP_PATH_OUTSIDE; path = trace->paths[path].parent)
    rows[path * self->width + PP_COLUMN_CALLS] = 1;

  for (;;)
    {
      double *row = rows + cursor.path * self->width;
      row[PP_COLUMN_EXCLUSIVE (0)] += MIN (cursor.end, until) - MAX (cursor.start, from);
      if (track->n_counters > 0)
        add_growth (trace, &cursor, meters, row);
      if (cursor.end >= until || !pp_cursor_next (&cursor))
        return;
      rows[cursor.path * self->width + PP_COLUMN_CALLS] += cursor.path > cursor.previous;
      for (guint c = 0; c < track->n_counters; c++)
        pp_meter_next (&meters[c]);
    }
}

static void
sum_callees (const Profiler *self, const PpTrack *track, double *rows)
{
  for (guint p = track->n_paths - 1; p > 0; p--)
    {
      double *row = rows + track->paths[p] * self->width;
      double *parent = rows + self->trace->paths[track->paths[p]].parent * self->width;
      parent[PP_COLUMN_CHILDREN] += row[PP_COLUMN_CALLS];
      for (guint m = 0; m <= self->trace->n_counters; m++)
        {
          row[PP_COLUMN_INCLUSIVE (m)] += row[PP_COLUMN_EXCLUSIVE (m)];
          parent[PP_COLUMN_INCLUSIVE (m)] += row[PP_COLUMN_INCLUSIVE (m)];
        }
    }
}

static void
feed_metric (double *cells, const double *row, guint metric, double divisor, gboolean counted_by_caller)
{
  pp_accumulate (&cells[PP_COLUMN_EXCLUSIVE (metric)], row[PP_COLUMN_EXCLUSIVE (metric)] / divisor);
  if (!counted_by_caller)
    pp_accumulate (&cells[PP_COLUMN_INCLUSIVE (metric)], row[PP_COLUMN_INCLUSIVE (metric)] / divisor);
}

static void
feed_row (const Profiler *self, const PpTrack *track, const double *row, gboolean counted_by_caller, double *cells)
{
  pp_accumulate (&cells[PP_COLUMN_CALLS], row[PP_COLUMN_CALLS]);
  pp_accumulate (&cells[PP_COLUMN_CHILDREN], row[PP_COLUMN_CHILDREN]);
  feed_metric (cells, row, 0, self->trace->ticks_per_microsecond, counted_by_caller);
  for (guint c = 0; c < track->n_counters; c++)
    feed_metric (cells, row, 1 + track->counters[c].counter, 1, counted_by_caller);
}

static void
feed_calls (const Profiler *self, const PpTrack *track, double *rows, PpFeed *feed)
{
  sum_steps (self, track, rows);
  sum_callees (self, track, rows);
  for (guint p = 0; p < track->n_paths; p++)
    {
      const PpTracePath *path = &self->trace->paths[track->paths[p]];
      double *row = rows + track->paths[p] * self->width;
      if (row[PP_COLUMN_CALLS] > 0)
        feed_row (self, track, row, path->recursive, pp_feed_get_row (feed, self->functions[path->function]));
      if (row[PP_COLUMN_CALLS] > 0 && path->depth > 1)
        feed_row (self, track, row, FALSE, pp_feed_get_row (feed, self->paths[track->paths[p]]));
      memset (row, 0, self->width * sizeof (double));
    }
}

/* Until they are fed, samples hold their sum in place of their mean. */
static const PpSamples no_samples = { .max = -INFINITY, .min = INFINITY };

static inline void
add_sample (PpSamples *samples, double value)
{
  *samples = (PpSamples){ samples->count + 1, MAX (samples->max, value), MIN (samples->min, value),
                          samples->mean + value, samples->sum_squares + value * value };
}

static void
feed_samples (PpFeed *feed, guint event, PpSamples samples)
{
  samples.mean /= samples.count;
  pp_feed_add_samples (feed, event, &samples);
}

static void
feed_series (const Profiler *self, const PpEventSeries *series, PpFeed *feed)
{
  PpSamples samples = no_samples;
  gsize end = pp_event_series_seek (series, self->trace->until);
  for (gsize i = pp_event_series_seek (series, self->trace->from); i < end; i++)
    add_sample (&samples, series->samples[i].value);
  if (samples.count > 0)
    feed_samples (feed, self->events[series->event], samples);
}

static void
feed_named (PpFeed *feed, const GString *name, PpSamples samples)
{
  feed_samples (feed, pp_feed_find_event (feed, (PpSpan){ name->str, name->len }), samples);
}

/* As in TAU, a sender counts its messages by receiver, and by its innermost two functions. */
static void
feed_link (const PpTrace *trace, PpDirection direction, gint32 peer, const PpTracePath *path, PpSamples samples,
           PpFeed *feed)
{
  g_autoptr (GString) name
      = g_string_new (direction == PP_SENDS ? PP_EVENT_SENT PP_EVENT_ALL_NODES : PP_EVENT_RECEIVED PP_EVENT_ALL_NODES);
  feed_named (feed, name, samples);
  if (direction != PP_SENDS)
    return;
  g_string_printf (name, PP_EVENT_SENT "node %d", peer);
  feed_named (feed, name, samples);
  if (path->depth == 0)
    return;
  g_string_append (name, " : ");
  if (path->depth > 1)
    g_string_append_printf (name, "%s => ", trace->functions[trace->paths[path->parent].function].name);
  feed_named (feed, g_string_append (name, trace->functions[path->function].name), samples);
}

static void
feed_messages (const PpTrace *trace, const PpTrack *track, PpDirection direction, PpFeed *feed)
{
  const PpMessageList *list = &track->messages[direction];
  g_auto (PpIndex) links = { 0 };
  g_autoptr (GArray) sizes = g_array_new (FALSE, FALSE, sizeof (PpSamples));
  gsize last = pp_message_list_seek (list, trace->until);
  for (gsize i = pp_message_list_seek (list, trace->from); i < last; i++)
    {
      const PpMessageEnd *end = &list->ends[i];
      guint link = pp_index_intern (&links, pp_index_key (track->channels[end->channel].peer, end->path));
      if (link == sizes->len)
        g_array_append_val (sizes, no_samples);
      add_sample (&g_array_index (sizes, PpSamples, link), end->size);
    }
  for (guint link = 0; link < links.n; link++)
    feed_link (trace, direction, (gint32)(links.keys[link] >> 32), &trace->paths[(guint32)links.keys[link]],
               g_array_index (sizes, PpSamples, link), feed);
}

static void
feed_thread (gsize t, guint worker, gpointer data)
{
  const Profiler *self = data;
  const PpTrack *track = self->trace->tracks[t];
  if (self->only != NULL && pp_trial_find_thread (self->only, track->id) == PP_THREAD_NONE)
    return;
  if (self->rows[worker] == NULL)
    self->rows[worker] = g_new0 (double, self->trace->n_paths * self->width);

  PpFeed *feed = pp_builder_get_feed (self->builder, worker);
  feed_calls (self, track, self->rows[worker], feed);
  feed_messages (self->trace, track, PP_SENDS, feed);
  feed_messages (self->trace, track, PP_RECEIVES, feed);
  for (guint e = 0; e < track->n_events; e++)
    feed_series (self, &track->events[e], feed);
  for (guint i = 0; i < track->metadata->len; i += 2)
    pp_feed_add_metadata (feed, pp_span (track->metadata->pdata[i]), pp_span (track->metadata->pdata[i + 1]));
  pp_feed_end_thread (feed, track->id);
}

static void
add_names (const Profiler *self)
{
  const PpTrace *trace = self->trace;
  pp_builder_add_metric (self->builder, "TIME", &pp_unit_time);
  for (guint c = 0; c < trace->n_counters; c++)
    pp_builder_add_metric (self->builder, trace->counters[c].name, NULL);
  for (guint f = 0; f < trace->n_functions; f++)
    self->functions[f] = pp_builder_add_function (self->builder, pp_span (trace->functions[f].name),
                                                  pp_span (trace->functions[f].group));
  for (guint e = 0; e < trace->n_events; e++)
    self->events[e] = pp_builder_add_event (self->builder, pp_span (trace->events[e].name));

  for (guint p = 1; p < trace->n_paths; p++)
    {
      const PpTracePath *path = &trace->paths[p];
      g_autofree char *groups = g_strconcat ("TAU_CALLPATH|", trace->functions[path->function].group, NULL);
      self->paths[p] = self->functions[path->function];
      if (path->depth > 1)
        self->paths[p]
            = pp_builder_add_path (self->builder, self->paths[path->parent], self->paths[p], pp_span (groups));
    }
}

void
pp_trace_feed (const PpTrace *self, const PpTrial *only, PpBuilder *builder)
{
  g_autofree guint *functions = g_new (guint, self->n_functions), *paths = g_new (guint, self->n_paths),
                   *events = g_new (guint, self->n_events);
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_set_size (rows, pp_parallel_get_jobs ());
  Profiler profiler = {
    self, only, builder, functions, paths, events, PP_COLUMN_EXCLUSIVE (1 + self->n_counters), (double **)rows->pdata
  };
  add_names (&profiler);
  pp_parallel_for (self->n_tracks, feed_thread, &profiler);
  pp_builder_set_trace (builder, pp_trace_ref (self), (GDestroyNotify)pp_trace_unref);
}
