#include "model/trace/track.h"

void
pp_track_free (PpTrack *self)
{
  g_free (self->paths);
  g_free (self->words);
  g_free (self->blocks);
  for (guint l = 0; l < self->n_levels; l++)
    g_free (self->levels[l]);
  g_free (self->levels);
  for (guint c = 0; c < self->n_counters; c++)
    {
      g_free (self->counters[c].growth);
      g_free (self->counters[c].marks);
    }
  g_free (self->counters);
  for (guint e = 0; e < self->n_events; e++)
    {
      g_free (self->events[e].samples);
      g_free (self->events[e].extremes);
    }
  g_free (self->events);
  g_free (self->channels);
  g_free (self->messages[PP_SENDS].ends);
  g_free (self->messages[PP_RECEIVES].ends);
  g_ptr_array_unref (self->metadata);
  g_free (self);
}

/* How many of the @n @items, each of which starts with its time, are before @time. */
static gsize
count_before (gconstpointer items, gsize n, gsize item_size, gint64 time)
{
  gsize low = 0;
  while (low < n)
    {
      gsize middle = low + (n - low) / 2;
      if (*(const gint64 *)((const char *)items + middle * item_size) < time)
        low = middle + 1;
      else
        n = middle;
    }
  return low;
}

gsize
pp_track_find_block (const PpTrack *self, gint64 time)
{
  gsize n = count_before (self->blocks, self->n_blocks, sizeof (PpBlock), time);
  return n > 0 ? n - 1 : 0;
}

gsize
pp_event_series_seek (const PpEventSeries *self, gint64 time)
{
  return count_before (self->samples, self->n, sizeof (PpSample), time);
}

gsize
pp_message_list_seek (const PpMessageList *self, gint64 time)
{
  return count_before (self->ends, self->n, sizeof (PpMessageEnd), time);
}

PpCursor
pp_cursor_at_time (const PpTrack *track, gint64 time)
{
  PpCursor cursor = pp_cursor_at_block (track, pp_track_find_block (track, time));
  while (cursor.end < time && pp_cursor_next (&cursor))
    ;
  /* Calls that end just then are over. */
  for (PpCursor ahead = cursor; ahead.end == time && pp_cursor_next (&ahead) && ahead.path < ahead.previous;)
    cursor = ahead;
  return cursor;
}

PpMeter
pp_meter_at_cursor (const PpCounterSeries *series, const PpCursor *cursor)
{
  gsize block = cursor->n_read > 0 ? (cursor->n_read - 1) / PP_BLOCK_STEPS : 0;
  PpMeter meter = { series->marks[block].reading, 0, series->growth + series->marks[block].byte };
  for (gsize step = block * PP_BLOCK_STEPS; step < cursor->n_read; step++)
    pp_meter_next (&meter);
  return meter;
}

double
pp_meter_get_growth_after (const PpMeter *self, const PpCursor *cursor, double time)
{
  if (time <= cursor->start)
    return self->growth;
  return time >= cursor->end ? 0 : self->growth * (cursor->end - time) / (cursor->end - cursor->start);
}

const PpCounterSeries *
pp_track_find_counter (const PpTrack *self, guint counter)
{
  for (guint c = 0; c < self->n_counters; c++)
    if (self->counters[c].counter == counter)
      return &self->counters[c];
  return NULL;
}

const PpEventSeries *
pp_track_find_event (const PpTrack *self, guint event)
{
  for (guint e = 0; e < self->n_events; e++)
    if (self->events[e].event == event)
      return &self->events[e];
  return NULL;
}
