/* Packs one thread's events into a track as they come. */
#include "model/cube/builder.h"
#include "model/trace/record/private.h"

#define MAX_STEP_WORDS 4
#define MAX_GROWTH_BYTES 10
/* Past this depth, whether a function is on the stack is counted instead of looked for. */
#define SHALLOW 32

/* An array that grows by a quarter: all threads of a merged trace grow at once, and GArray doubles. */
typedef struct
{
  gpointer items;
  gsize n, room;
} Pile;

typedef struct
{
  guint counter;
  guint64 reading;
  gsize n_steps; /* that have their growth */
  Pile growth, marks;
} Counter;

struct PpRecorder
{
  /* The step under way */
  gint64 start;
  guint path, depth;
  gboolean stepping;
  gsize n_steps;
  Pile words, blocks;

  PpDraft draft;
  gint64 first, last; /* of all events */
  Pile depths;        /* by path */
  PpIndex deep_functions;
  Pile deep_calls;    /* by deep function: how often it is on the stack past SHALLOW */
  guint shallow_path; /* the first SHALLOW calls of a deeper stack */

  Pile counters, messages[2];
  PpIndex events;
  Pile samples; /* a Pile for each of the events */
  PpRepairs repairs;
  const char *limit; /* the message for one that was passed */
  PpRecording *recording;
};

static inline gpointer
make_room (Pile *pile, gsize n, gsize item_size)
{
  if (G_UNLIKELY (pile->n + n > pile->room))
    {
      pile->room = pile->n + pile->n / 4 + n + 3;
      pile->items = g_realloc_n (pile->items, pile->room, item_size);
    }
  return (char *)pile->items + pile->n * item_size;
}

#define item(pile, Type, i) (((Type *)(pile)->items)[i])
#define push(pile, Type, value)                                                                                        \
  G_STMT_START                                                                                                         \
  {                                                                                                                    \
    Type pushed = (value);                                                                                             \
    *(Type *)make_room ((pile), 1, sizeof (Type)) = pushed;                                                            \
    (pile)->n++;                                                                                                       \
  }                                                                                                                    \
  G_STMT_END

static gpointer
take_items (Pile *pile, gsize item_size)
{
  return g_realloc_n (g_steal_pointer (&pile->items), pile->n, item_size);
}

PpRecorder *
pp_recorder_new (PpRecording *recording, PpThreadId id)
{
  PpRecorder *self = g_new0 (PpRecorder, 1);
  self->recording = recording;
  self->first = G_MAXINT64;
  self->draft.track = g_new0 (PpTrack, 1);
  self->draft.track->id = id;
  self->draft.track->metadata = g_ptr_array_new_with_free_func (g_free);
  pp_index_add (&self->draft.paths, pp_index_key (PP_PATH_OUTSIDE, PP_NONE));
  push (&self->depths, guint, 0);
  return self;
}

void
pp_recorder_free (PpRecorder *self)
{
  for (gsize c = 0; c < self->counters.n; c++)
    {
      g_free (item (&self->counters, Counter, c).growth.items);
      g_free (item (&self->counters, Counter, c).marks.items);
    }
  for (gsize e = 0; e < self->samples.n; e++)
    g_free (item (&self->samples, Pile, e).items);
  Pile *piles[] = { &self->words,    &self->blocks,  &self->depths,      &self->deep_calls,
                    &self->counters, &self->samples, &self->messages[0], &self->messages[1] };
  for (gsize i = 0; i < G_N_ELEMENTS (piles); i++)
    g_free (piles[i]->items);
  pp_index_clear (&self->deep_functions);
  pp_index_clear (&self->events);
  pp_draft_clear (&self->draft);
  g_free (self);
}

static inline void
note_time (PpRecorder *self, gint64 time)
{
  self->first = MIN (self->first, time);
  self->last = MAX (self->last, time);
}

/* Steps */

static inline void
end_step (PpRecorder *self, gint64 time)
{
  if (G_UNLIKELY (self->n_steps++ % PP_BLOCK_STEPS == 0))
    push (&self->blocks, PpBlock, ((PpBlock){ self->start, self->words.n }));

  guint64 duration = time - self->start;
  guint32 *word = make_room (&self->words, MAX_STEP_WORDS, sizeof (guint32));
  *word++ = MIN (self->path, PP_STEP_ESCAPE) << 16 | (guint32)MIN (duration, PP_STEP_ESCAPE);
  if (G_UNLIKELY (self->path >= PP_STEP_ESCAPE))
    *word++ = self->path;
  if (G_UNLIKELY (duration >= PP_STEP_ESCAPE))
    {
      *word++ = duration >> 32;
      *word++ = (guint32)duration;
    }
  self->words.n = word - (guint32 *)self->words.items;
}

static inline void
step_to (PpRecorder *self, gint64 time, guint path)
{
  if (G_UNLIKELY (time < self->start))
    {
      self->repairs.early_events++;
      time = self->start;
    }
  if (G_LIKELY (self->stepping))
    end_step (self, time);
  self->stepping = TRUE;
  self->start = time;
  self->path = path;
}

static inline guint
get_function (const PpRecorder *self, guint path)
{
  return (guint32)self->draft.paths.keys[path];
}

static inline guint
get_parent (const PpRecorder *self, guint path)
{
  return self->draft.paths.keys[path] >> 32;
}

static guint *
get_deep_calls (PpRecorder *self, guint function)
{
  guint number = pp_index_intern (&self->deep_functions, function);
  if (number == self->deep_calls.n)
    push (&self->deep_calls, guint, 0);
  return &item (&self->deep_calls, guint, number);
}

static guint
add_path (PpRecorder *self, guint64 key)
{
  if (self->depth >= PP_MAX_PATH_DEPTH)
    self->limit = _ ("Calls are nested more than 100,000 deep, as if exits were missing");
  else if (self->draft.paths.n >= PP_MAX_TRACE_PATHS)
    self->limit = _ ("A thread has more than 16 million call paths");
  if (self->limit != NULL)
    return PP_NONE;
  push (&self->depths, guint, self->depth + 1);
  return pp_index_add (&self->draft.paths, key);
}

void
pp_recorder_enter (PpRecorder *self, gint64 time, guint function)
{
  guint64 key = pp_index_key (self->path, function);
  guint path = pp_index_find (&self->draft.paths, key);
  if (G_UNLIKELY (path == PP_NONE) && (path = add_path (self, key)) == PP_NONE)
    return;
  if (G_UNLIKELY (self->depth == SHALLOW))
    self->shallow_path = self->path;
  if (G_UNLIKELY (self->depth++ >= SHALLOW))
    ++*get_deep_calls (self, function);
  step_to (self, time, path);
}

static inline void
leave_innermost (PpRecorder *self, gint64 time)
{
  if (G_UNLIKELY (--self->depth >= SHALLOW))
    --*get_deep_calls (self, get_function (self, self->path));
  step_to (self, time, get_parent (self, self->path));
}

static gboolean
is_on_stack (PpRecorder *self, guint function)
{
  if (self->depth > SHALLOW && *get_deep_calls (self, function) > 0)
    return TRUE;
  guint path = self->depth > SHALLOW ? self->shallow_path : self->path;
  while (path != PP_PATH_OUTSIDE && get_function (self, path) != function)
    path = get_parent (self, path);
  return path != PP_PATH_OUTSIDE;
}

void
pp_recorder_leave (PpRecorder *self, gint64 time, guint function)
{
  if (G_UNLIKELY (get_function (self, self->path) != function) && !is_on_stack (self, function))
    {
      self->repairs.stray_exits++;
      return;
    }
  for (; G_UNLIKELY (get_function (self, self->path) != function); self->repairs.missing_exits++)
    leave_innermost (self, time);
  leave_innermost (self, time);
}

/* Counters */

static void
add_growth (Counter *counter, guint64 growth)
{
  if (counter->n_steps++ % PP_BLOCK_STEPS == 0)
    push (&counter->marks, PpCounterMark, ((PpCounterMark){ counter->reading, counter->growth.n }));
  counter->reading += growth;

  guint8 *byte = make_room (&counter->growth, MAX_GROWTH_BYTES, 1);
  guint64 folded = growth << 1 ^ -(growth >> 63);
  for (; folded >= 0x80; folded >>= 7)
    *byte++ = folded | 0x80;
  *byte++ = folded;
  counter->growth.n = byte - (guint8 *)counter->growth.items;
}

void
pp_recorder_read_counter (PpRecorder *self, guint number, guint64 reading)
{
  gsize c = 0;
  while (c < self->counters.n && item (&self->counters, Counter, c).counter != number)
    c++;
  if (c == PP_MAX_COUNTERS)
    {
      self->limit = _ ("A thread has more than 64 counters");
      return;
    }
  if (c == self->counters.n)
    push (&self->counters, Counter, ((Counter){ number, reading }));

  Counter *counter = &item (&self->counters, Counter, c);
  while (counter->n_steps < self->n_steps)
    add_growth (counter, counter->n_steps + 1 == self->n_steps ? reading - counter->reading : 0);
}

/* The rest */

void
pp_recorder_add_sample (PpRecorder *self, gint64 time, guint event, double value)
{
  guint number = pp_index_intern (&self->events, event);
  if (number == self->samples.n)
    push (&self->samples, Pile, (Pile){ 0 });
  Pile *samples = &item (&self->samples, Pile, number);
  if (samples->n > 0)
    time = MAX (time, item (samples, PpSample, samples->n - 1).time);
  note_time (self, time);
  push (samples, PpSample, ((PpSample){ time, value }));
}

PpMessageEnd
pp_draft_make_end (PpDraft *self, const PpMessage *message)
{
  return (PpMessageEnd){
    .time = message->time,
    .size = MIN (message->size, PP_MAX_MESSAGE_SIZE),
    .channel = pp_index_intern (&self->channels, pp_index_key (message->channel.peer, message->channel.tag)),
    .partner = PP_NONE,
  };
}

void
pp_recorder_add_message (PpRecorder *self, const PpMessage *message)
{
  Pile *ends = &self->messages[message->direction];
  PpMessageEnd end = pp_draft_make_end (&self->draft, message);
  end.path = self->path;
  if (ends->n > 0)
    end.time = MAX (end.time, item (ends, PpMessageEnd, ends->n - 1).time);
  note_time (self, end.time);
  push (ends, PpMessageEnd, end);
}

void
pp_recorder_add_metadata (PpRecorder *self, PpSpan key, PpSpan value)
{
  g_ptr_array_add (self->draft.track->metadata, g_utf8_make_valid (key.data, key.length));
  g_ptr_array_add (self->draft.track->metadata, g_utf8_make_valid (value.data, value.length));
}

static void
reserve (Pile *pile, double factor, gsize item_size)
{
  if (pile->n * factor <= pile->room)
    return;
  pile->room = pile->n * factor;
  pile->items = g_realloc_n (pile->items, pile->room, item_size);
}

void
pp_recorder_reserve (PpRecorder *self, double factor)
{
  reserve (&self->words, factor, sizeof (guint32));
  reserve (&self->blocks, factor, sizeof (PpBlock));
  for (PpDirection d = PP_SENDS; d <= PP_RECEIVES; d++)
    reserve (&self->messages[d], factor, sizeof (PpMessageEnd));
  for (gsize c = 0; c < self->counters.n; c++)
    reserve (&item (&self->counters, Counter, c).growth, factor, 1);
  for (gsize e = 0; e < self->samples.n; e++)
    reserve (&item (&self->samples, Pile, e), factor, sizeof (PpSample));
}

/* Finishing */

static void
close_steps (PpRecorder *self, PpTrack *track)
{
  self->repairs.open_calls = self->depth;
  while (self->depth > 0)
    leave_innermost (self, self->last);
  if (!self->stepping)
    self->start = self->first;
  end_step (self, self->last);

  track->start = self->first;
  track->end = self->last;
  track->n_steps = self->n_steps;
  track->n_blocks = self->blocks.n;
  push (&self->blocks, PpBlock, ((PpBlock){ self->last, self->words.n }));
  track->blocks = take_items (&self->blocks, sizeof (PpBlock));
  track->words = take_items (&self->words, sizeof (guint32));
}

static void
close_series (PpRecorder *self, PpTrack *track)
{
  track->n_counters = self->counters.n;
  track->counters = g_new (PpCounterSeries, track->n_counters);
  for (guint c = 0; c < track->n_counters; c++)
    {
      Counter *counter = &item (&self->counters, Counter, c);
      while (counter->n_steps < self->n_steps)
        add_growth (counter, 0);
      track->counters[c] = (PpCounterSeries){ counter->counter, take_items (&counter->growth, 1),
                                              take_items (&counter->marks, sizeof (PpCounterMark)) };
    }

  track->n_events = self->samples.n;
  track->events = g_new (PpEventSeries, track->n_events);
  for (guint e = 0; e < track->n_events; e++)
    {
      Pile *samples = &item (&self->samples, Pile, e);
      track->events[e] = (PpEventSeries){ self->events.keys[e], samples->n, take_items (samples, sizeof (PpSample)) };
    }

  for (PpDirection d = PP_SENDS; d <= PP_RECEIVES; d++)
    track->messages[d] = (PpMessageList){ self->messages[d].n, take_items (&self->messages[d], sizeof (PpMessageEnd)) };
}

gboolean
pp_recorder_finish (PpRecorder *self, GError **error)
{
  if (self->stepping)
    {
      note_time (self, self->blocks.n > 0 ? item (&self->blocks, PpBlock, 0).start : self->start);
      note_time (self, self->start);
    }
  if (self->words.n > G_MAXUINT32 - (PP_MAX_PATH_DEPTH + 1) * MAX_STEP_WORDS)
    self->limit = _ ("A thread has more than 4 billion events");
  if (self->limit != NULL)
    return pp_fail (error, PP_ERROR_DAMAGED, "%s", self->limit);
  if (self->first > self->last)
    return TRUE;

  close_steps (self, self->draft.track);
  close_series (self, self->draft.track);
  pp_draft_summarize (&self->draft, self->depths.items);
  pp_recording_add_draft (self->recording, &self->draft, &self->repairs);
  return TRUE;
}
