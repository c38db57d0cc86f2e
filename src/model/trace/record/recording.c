/* Gathers the threads, then gives them one clock and one numbering of names and call paths. */
#include "model/parallel.h"
#include "model/trace/record/private.h"

typedef struct
{
  GArray *list; /* PpTraceName */
  GHashTable *numbers;
  PpIndex used; /* the final numbers: by first use, in the order of the threads */
} Names;

typedef struct
{
  PpThreadId id;
  PpMessage message;
} Remote;

struct PpRecording
{
  GMutex lock;
  PpTrace *trace;
  Names functions, events, counters;
  GArray *drafts, *remotes;
  PpRepairs repairs;
};

static Names
names_new (void)
{
  return (Names){ g_array_new (FALSE, FALSE, sizeof (PpTraceName)), g_hash_table_new (g_str_hash, g_str_equal) };
}

static void
names_clear (Names *names)
{
  g_array_unref (names->list);
  g_hash_table_unref (names->numbers);
  pp_index_clear (&names->used);
}

void
pp_draft_clear (PpDraft *self)
{
  g_clear_pointer (&self->track, pp_track_free);
  pp_index_clear (&self->paths);
  pp_index_clear (&self->channels);
}

PpRecording *
pp_recording_new (guint ticks_per_microsecond)
{
  PpRecording *self = g_new (PpRecording, 1);
  *self = (PpRecording){ .trace = g_atomic_rc_box_new0 (PpTrace),
                         .functions = names_new (),
                         .events = names_new (),
                         .counters = names_new (),
                         .drafts = g_array_new (FALSE, FALSE, sizeof (PpDraft)),
                         .remotes = g_array_new (FALSE, FALSE, sizeof (Remote)) };
  g_mutex_init (&self->lock);
  g_array_set_clear_func (self->drafts, (GDestroyNotify)pp_draft_clear);
  self->trace->ticks_per_microsecond = ticks_per_microsecond;
  self->trace->texts = g_string_chunk_new (4096);
  return self;
}

void
pp_recording_free (PpRecording *self)
{
  names_clear (&self->functions);
  names_clear (&self->events);
  names_clear (&self->counters);
  g_array_unref (self->drafts);
  g_array_unref (self->remotes);
  pp_trace_unref (self->trace);
  g_mutex_clear (&self->lock);
  g_free (self);
}

static guint
add_name (PpRecording *self, Names *names, PpSpan name, PpSpan group)
{
  g_autoptr (GString) text = g_string_new (NULL);
  pp_text_append_normalized (text, name);
  /* In a profile, the arrow would make a call path of the function. */
  if (names == &self->functions && g_string_replace (text, "=>", "->", 0) > 0)
    g_string_replace (text, "operator<->", "operator<=>", 0);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  gpointer number;
  if (g_hash_table_lookup_extended (names->numbers, text->str, NULL, &number))
    return GPOINTER_TO_UINT (number);

  char *kept = g_string_chunk_insert (self->trace->texts, text->str);
  pp_text_append_normalized (g_string_truncate (text, 0), group);
  PpTraceName added = { kept, g_string_chunk_insert_const (self->trace->texts, text->str) };
  g_hash_table_insert (names->numbers, kept, GUINT_TO_POINTER (names->list->len));
  return g_array_append_val (names->list, added)->len - 1;
}

guint
pp_recording_add_function (PpRecording *self, PpSpan name, PpSpan group)
{
  return add_name (self, &self->functions, name, group);
}

guint
pp_recording_add_event (PpRecording *self, PpSpan name)
{
  return add_name (self, &self->events, name, pp_span (NULL));
}

guint
pp_recording_add_counter (PpRecording *self, PpSpan name)
{
  return add_name (self, &self->counters, name, pp_span (NULL));
}

void
pp_recording_add_remote_message (PpRecording *self, PpThreadId id, const PpMessage *message)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_array_append_vals (self->remotes, &(Remote){ id, *message }, 1);
}

void
pp_recording_add_draft (PpRecording *self, PpDraft *draft, const PpRepairs *repairs)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_array_append_vals (self->drafts, draft, 1);
  *draft = (PpDraft){ 0 };
  self->repairs.stray_exits += repairs->stray_exits;
  self->repairs.missing_exits += repairs->missing_exits;
  self->repairs.open_calls += repairs->open_calls;
  self->repairs.early_events += repairs->early_events;
}

/* Finishing */

static PpDraft *
get_draft (const PpRecording *self, guint t)
{
  return &g_array_index (self->drafts, PpDraft, t);
}

static int
compare_drafts (gconstpointer a, gconstpointer b)
{
  return pp_thread_id_compare (&((const PpDraft *)a)->track->id, &((const PpDraft *)b)->track->id);
}

static int
compare_remotes (gconstpointer a, gconstpointer b)
{
  const Remote *first = a, *second = b;
  int order = pp_thread_id_compare (&first->id, &second->id);
  if (order == 0)
    order = (int)first->message.direction - (int)second->message.direction;
  if (order == 0)
    order = (first->message.time > second->message.time) - (first->message.time < second->message.time);
  return order != 0 ? order : memcmp (&first->message.channel, &second->message.channel, sizeof (PpChannel));
}

/* Merges @n remote messages of one direction, in order of time, into those of @draft. */
static void
merge_remotes (PpDraft *draft, const Remote *remotes, gsize n)
{
  PpTrack *track = draft->track;
  PpMessageList *list = &track->messages[remotes->message.direction];
  track->start = MIN (track->start, remotes[0].message.time);
  track->end = MAX (track->end, remotes[n - 1].message.time);
  gsize n_own = list->n;
  list->n += n;
  list->ends = g_renew (PpMessageEnd, list->ends, list->n);
  for (gsize at = list->n; n > 0;)
    list->ends[--at] = n_own > 0 && list->ends[n_own - 1].time > remotes[n - 1].message.time
                           ? list->ends[--n_own]
                           : pp_draft_make_end (draft, &remotes[--n].message);
}

static void
deliver_remotes (PpRecording *self)
{
  g_array_sort (self->remotes, compare_remotes);
  const Remote *remotes = (Remote *)self->remotes->data;
  for (guint first = 0, end = 0, t = 0; first < self->remotes->len; first = end)
    {
      while (end < self->remotes->len && pp_thread_id_compare (&remotes[end].id, &remotes[first].id) == 0
             && remotes[end].message.direction == remotes[first].message.direction)
        end++;
      while (t + 1 < self->drafts->len
             && pp_thread_id_compare (&get_draft (self, t)->track->id, &remotes[first].id) < 0)
        t++;
      if (pp_thread_id_compare (&get_draft (self, t)->track->id, &remotes[first].id) == 0)
        merge_remotes (get_draft (self, t), remotes + first, end - first);
    }
}

static gboolean
measure (PpRecording *self, GError **error)
{
  gint64 first = G_MAXINT64, last = 0;
  guint64 n_ends[2] = { 0 };
  for (guint t = 0; t < self->drafts->len; t++)
    {
      PpTrack *track = get_draft (self, t)->track;
      if (t > 0 && compare_drafts (get_draft (self, t - 1), get_draft (self, t)) == 0)
        return pp_fail (error, PP_ERROR_DAMAGED, _ ("Thread %d,%d,%d is given twice"), track->id.node,
                        track->id.context, track->id.thread);
      first = MIN (first, track->start);
      last = MAX (last, track->end);
      for (PpDirection d = PP_SENDS; d <= PP_RECEIVES; d++)
        {
          track->messages[d].first = n_ends[d];
          n_ends[d] += track->messages[d].n;
        }
    }
  if (MAX (n_ends[PP_SENDS], n_ends[PP_RECEIVES]) >= PP_NONE)
    return pp_fail (error, PP_ERROR_DAMAGED, _ ("The trace has more than 4 billion messages"));
  if (last - first >= PP_MAX_TRACE_TICKS)
    return pp_fail (error, PP_ERROR_DAMAGED, _ ("The times of the events lie too far apart to be those of one run"));
  self->trace->origin = first;
  self->trace->duration = last - first;
  self->trace->until = last - first + 1;
  return TRUE;
}

static PpTraceName *
dup_used_names (const Names *names, guint *n)
{
  *n = names->used.n;
  PpTraceName *used = g_new (PpTraceName, *n);
  for (guint i = 0; i < *n; i++)
    used[i] = g_array_index (names->list, PpTraceName, names->used.keys[i]);
  return used;
}

static void
number_names (PpRecording *self, PpDraft *draft, PpIndex *paths)
{
  PpTrack *track = draft->track;
  track->n_paths = draft->paths.n;
  track->paths = g_new0 (guint, track->n_paths);
  for (guint p = 1; p < track->n_paths; p++)
    {
      guint64 key = draft->paths.keys[p];
      guint function = pp_index_intern (&self->functions.used, (guint32)key);
      track->paths[p] = pp_index_intern (paths, pp_index_key (track->paths[key >> 32], function));
    }
  for (guint e = 0; e < track->n_events; e++)
    track->events[e].event = pp_index_intern (&self->events.used, track->events[e].event);
  for (guint c = 0; c < track->n_counters; c++)
    track->counters[c].counter = pp_index_intern (&self->counters.used, track->counters[c].counter);
}

/* Paths are visited in order of first entry, so moving the counts from one stack to the next costs no more than the
 * run's own entries and exits. */
static void
list_paths (PpTrace *trace, const PpIndex *index)
{
  g_autofree int *on_stack = g_new0 (int, trace->n_functions);
  PpTracePath *paths = g_new (PpTracePath, index->n);
  paths[PP_PATH_OUTSIDE] = (PpTracePath){ .function = PP_NONE };
  for (guint p = 1; p < index->n; p++)
    {
      guint parent = index->keys[p] >> 32, function = (guint32)index->keys[p];
      for (guint old = p - 1, next = parent; old != next;)
        {
          guint *deeper = old > next ? &old : &next;
          on_stack[paths[*deeper].function] += deeper == &old ? -1 : 1;
          *deeper = paths[*deeper].parent;
        }
      paths[p] = (PpTracePath){ parent, function, paths[parent].depth + 1, on_stack[function]++ > 0 };
    }
  trace->paths = paths;
  trace->n_paths = index->n;
}

static gboolean
number_all (PpRecording *self, GError **error)
{
  PpTrace *trace = self->trace;
  g_auto (PpIndex) paths = { 0 };
  pp_index_add (&paths, pp_index_key (PP_PATH_OUTSIDE, PP_NONE));
  for (guint t = 0; t < self->drafts->len; t++)
    {
      number_names (self, get_draft (self, t), &paths);
      if (paths.n > PP_MAX_TRACE_PATHS)
        return pp_fail (error, PP_ERROR_DAMAGED, _ ("The trace has more than 16 million call paths"));
    }
  trace->functions = dup_used_names (&self->functions, &trace->n_functions);
  trace->events = dup_used_names (&self->events, &trace->n_events);
  trace->counters = dup_used_names (&self->counters, &trace->n_counters);
  if (trace->n_counters > PP_MAX_COUNTERS)
    return pp_fail (error, PP_ERROR_DAMAGED, _ ("The trace has more than 64 counters"));
  list_paths (trace, &paths);
  return TRUE;
}

static void
adopt_clock (PpTrack *track, gint64 origin)
{
  track->start -= origin;
  track->end -= origin;
  for (gsize b = 0; b <= track->n_blocks; b++)
    track->blocks[b].start -= origin;
  for (guint e = 0; e < track->n_events; e++)
    for (gsize i = 0; i < track->events[e].n; i++)
      track->events[e].samples[i].time -= origin;
}

static void
adopt_track (gsize t, guint worker, gpointer data)
{
  PpRecording *self = data;
  PpDraft *draft = get_draft (self, t);
  PpTrack *track = self->trace->tracks[t] = g_steal_pointer (&draft->track);
  adopt_clock (track, self->trace->origin);

  for (guint level = 0; level < track->n_levels; level++)
    for (gsize i = 0; i < track->n_blocks >> (level * PP_LEVEL_SHIFT); i++)
      for (guint p = 0; p < PP_DIGEST_PARTS; p++)
        track->levels[level][i].parts[p].path = track->paths[track->levels[level][i].parts[p].path];

  for (PpDirection d = PP_SENDS; d <= PP_RECEIVES; d++)
    for (gsize i = 0; i < track->messages[d].n; i++)
      {
        PpMessageEnd *end = &track->messages[d].ends[i];
        end->time -= self->trace->origin;
        end->path = track->paths[end->path];
      }
  track->n_channels = draft->channels.n;
  track->channels = g_new (PpChannel, track->n_channels);
  for (guint c = 0; c < track->n_channels; c++)
    track->channels[c] = (PpChannel){ (gint32)(draft->channels.keys[c] >> 32), (guint32)draft->channels.keys[c] };
  pp_draft_clear (draft);
}

PpTrace *
pp_recording_finish (PpRecording *self, PpRepairs *repairs, GError **error)
{
  if (self->drafts->len == 0)
    {
      pp_fail (error, PP_ERROR_NO_DATA, _ ("The trace has no events"));
      return NULL;
    }
  g_array_sort (self->drafts, compare_drafts);
  deliver_remotes (self);
  if (!measure (self, error) || !number_all (self, error))
    return NULL;

  self->trace->n_tracks = self->drafts->len;
  self->trace->tracks = g_new (PpTrack *, self->drafts->len);
  pp_parallel_for (self->drafts->len, adopt_track, self);
  pp_trace_pair_messages (self->trace);
  *repairs = self->repairs;
  return pp_trace_ref (self->trace);
}
