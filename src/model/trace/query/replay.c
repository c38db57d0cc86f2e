#include "model/trace/query/replay.h"

#include "model/trace/heap.h"

/* The sources of events other than steps: the two directions of messages, then each user event. */
#define FIRST_SERIES 2

struct PpReplay
{
  const PpTrial *trial;
  const PpTrace *trace;
  const PpTrack *track;
  PpCursor cursor;
  PpMeter *meters;
  guint64 *readings;
  GArray *to_enter; /* the functions under way at the start, innermost first */
  guint path;       /* as the events given so far leave it */
  PpHeap sources;
  gsize *positions; /* by source */
  PpTraced traced;
};

/* G_MAXINT64 after the source's last event. */
static gint64
get_time (const PpReplay *self, guint source)
{
  gsize i = self->positions[source];
  if (source < FIRST_SERIES)
    return i < self->track->messages[source].n ? self->track->messages[source].ends[i].time : G_MAXINT64;
  const PpEventSeries *series = &self->track->events[source - FIRST_SERIES];
  return i < series->n ? series->samples[i].time : G_MAXINT64;
}

PpReplay *
pp_replay_new (const PpTrial *trial, guint thread)
{
  const PpTrace *trace = pp_trial_get_trace (trial);
  const PpTrack *track = pp_trial_get_track (trial, thread);
  guint n_sources = FIRST_SERIES + track->n_events;
  PpReplay *self = g_new (PpReplay, 1);
  *self = (PpReplay){ .trial = trial,
                      .trace = trace,
                      .track = track,
                      .cursor = pp_cursor_at_time (track, trace->from),
                      .meters = g_new (PpMeter, track->n_counters),
                      .readings = g_new (guint64, track->n_counters),
                      .to_enter = g_array_new (FALSE, FALSE, sizeof (guint)),
                      .sources = pp_heap_new (n_sources),
                      .positions = g_new (gsize, n_sources) };
  for (guint c = 0; c < track->n_counters; c++)
    self->meters[c] = pp_meter_at_cursor (&track->counters[c], &self->cursor);
  self->path = self->cursor.path;
  for (guint path = self->path; path != PP_PATH_OUTSIDE; path = trace->paths[path].parent)
    g_array_append_val (self->to_enter, trace->paths[path].function);

  for (guint s = 0; s < n_sources; s++)
    {
      self->positions[s] = s < FIRST_SERIES ? pp_message_list_seek (&track->messages[s], trace->from)
                                            : pp_event_series_seek (&track->events[s - FIRST_SERIES], trace->from);
      pp_heap_add (&self->sources, s, get_time (self, s));
    }
  return self;
}

void
pp_replay_free (PpReplay *self)
{
  g_free (self->meters);
  g_free (self->readings);
  g_array_unref (self->to_enter);
  pp_heap_clear (&self->sources);
  g_free (self->positions);
  g_free (self);
}

static const PpTraced *
give_call (PpReplay *self, PpTracedKind kind, gint64 time, guint function)
{
  for (guint c = 0; c < self->track->n_counters; c++)
    self->readings[c] = self->meters[c].reading
                        - (guint64)(time <= self->cursor.start
                                        ? self->meters[c].growth
                                        : (gint64)pp_meter_get_growth_after (&self->meters[c], &self->cursor, time));
  self->traced = (PpTraced){ kind, time, function, self->readings };
  return &self->traced;
}

static const PpTraced *
give_first_source (PpReplay *self)
{
  PpHeapEntry first = self->sources.entries[0];
  gsize i = self->positions[first.source]++;
  if (first.source < FIRST_SERIES)
    self->traced = (PpTraced){ PP_TRACED_MESSAGE, first.time, .direction = first.source,
                               .end = &self->track->messages[first.source].ends[i] };
  else
    {
      const PpEventSeries *series = &self->track->events[first.source - FIRST_SERIES];
      self->traced
          = (PpTraced){ PP_TRACED_SAMPLE, first.time, .event = series->event, .value = series->samples[i].value };
    }
  pp_heap_advance (&self->sources, get_time (self, first.source));
  return &self->traced;
}

/* A message that has the time of an entry or exit waits for the step of the call that it was recorded in. */
static const PpTraced *
give_message_of_step (PpReplay *self)
{
  for (PpDirection d = PP_SENDS; d <= PP_RECEIVES; d++)
    if (get_time (self, d) == self->cursor.end && self->cursor.end < self->trace->until
        && self->track->messages[d].ends[self->positions[d]].path == self->cursor.path)
      {
        self->traced = (PpTraced){ PP_TRACED_MESSAGE, self->cursor.end, .direction = d,
                                   .end = &self->track->messages[d].ends[self->positions[d]++] };
        return &self->traced;
      }
  return NULL;
}

static const PpTraced *
give_next (PpReplay *self)
{
  const PpTrace *trace = self->trace;
  PpCursor *cursor = &self->cursor;
  if (self->to_enter->len > 0)
    {
      guint function = g_array_index (self->to_enter, guint, self->to_enter->len - 1);
      g_array_set_size (self->to_enter, self->to_enter->len - 1);
      return give_call (self, PP_TRACED_ENTER, trace->from, function);
    }

  /* A message that was given out of turn has left its source's entry behind. */
  while (self->sources.entries[0].time != get_time (self, self->sources.entries[0].source))
    pp_heap_advance (&self->sources, get_time (self, self->sources.entries[0].source));
  gboolean is_last = cursor->n_read == self->track->n_steps || self->track->n_steps == 1;
  if (self->sources.entries[0].time < (is_last ? trace->until : MIN (cursor->end, trace->until)))
    return give_first_source (self);
  if (give_message_of_step (self) != NULL)
    return &self->traced;

  if (!is_last && cursor->end < trace->until && pp_cursor_next (cursor))
    {
      for (guint c = 0; c < self->track->n_counters; c++)
        pp_meter_next (&self->meters[c]);
      self->path = cursor->path;
      return give_call (self, cursor->path > cursor->previous ? PP_TRACED_ENTER : PP_TRACED_LEAVE, cursor->start,
                        trace->paths[MAX (cursor->path, cursor->previous)].function);
    }
  if (self->path == PP_PATH_OUTSIDE)
    return NULL;
  const PpTracePath *open = &trace->paths[self->path];
  self->path = open->parent;
  return give_call (self, PP_TRACED_LEAVE, trace->until, open->function);
}

static gboolean
is_cut_off (const PpReplay *self, const PpTraced *event)
{
  guint track;
  const PpMessageEnd *other = event->kind == PP_TRACED_MESSAGE
                                  ? pp_trace_get_partner (self->trace, event->direction, event->end, &track)
                                  : NULL;
  return other != NULL
         && (other->time < self->trace->from || other->time >= self->trace->until
             || pp_trial_find_thread (self->trial, self->trace->tracks[track]->id) == PP_THREAD_NONE);
}

const PpTraced *
pp_replay_next (PpReplay *self)
{
  const PpTraced *event = give_next (self);
  while (event != NULL && is_cut_off (self, event))
    event = give_next (self);
  return event;
}
