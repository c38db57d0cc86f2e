/* Writes a merged trace as tau_treemerge.pl does: all threads' records in order of time, under one set of ids. */
#include "io/trace/tau/record.h"
#include "io/trace/writing.h"
#include "model/trace/heap.h"

/* TAU's own events keep the ids that some of its tools expect. Ours count from 1, and skip these. */
enum
{
  ID_INIT = 60000,
  ID_CLOSE = 60003,
  ID_WALL_CLOCK = 60005,
  ID_SEND = 60007,
  ID_RECEIVE = 60008,
  N_RESERVED_IDS = 20000,
};

typedef struct
{
  const PpTrack *track;
  PpReplay *replay;
  const PpTraced *next; /* NULL at the end */
  gboolean has_begun;
} Thread;

typedef struct
{
  const PpTrace *trace;
  GString *records, *definitions;
  guint n_defined;
  guint first_counter, first_event, first_size; /* positions among the definitions, after the functions */
  GHashTable *metadata;                         /* positions by "key | value" */
  gboolean was_rounded;
} Writer;

static gint32
get_id (guint position)
{
  return position + 1 < ID_INIT ? position + 1 : position + 1 + N_RESERVED_IDS;
}

/* TAU's tools end a name at a quote or a line break, and a group at a space. */
static guint
define (Writer *self, const char *group, int tag, const char *name, const char *kind)
{
  g_autofree char *one_line = pp_text_dup_printable (name),
                  *word = pp_text_dup_printable (*group != '\0' ? group : "TAU_DEFAULT");
  g_string_append_printf (self->definitions, "%d %s %d \"%s\" %s\n", get_id (self->n_defined),
                          g_strdelimit (word, " \"", '_'), tag, g_strdelimit (one_line, "\"", '\''), kind);
  return self->n_defined++;
}

static guint
define_event (Writer *self, const char *name)
{
  return define (self, "TAUEVENT", 0, name, "TriggerValue");
}

static void
define_all (Writer *self)
{
  const PpTrace *trace = self->trace;
  for (guint f = 0; f < trace->n_functions; f++)
    define (self, trace->functions[f].group, 0, trace->functions[f].name, "EntryExit");
  self->first_counter = self->n_defined;
  for (guint c = 0; c < trace->n_counters; c++)
    define (self, "TAUEVENT", PP_TAU_TAG_COUNTER, trace->counters[c].name, "TriggerValue");
  self->first_event = self->n_defined;
  for (guint e = 0; e < trace->n_events; e++)
    define_event (self, trace->events[e].name);
  self->first_size = define_event (self, PP_EVENT_SENT PP_EVENT_ALL_NODES);
  define_event (self, PP_EVENT_RECEIVED PP_EVENT_ALL_NODES);
}

static char *
dup_edf (const Writer *self)
{
  return g_strdup_printf (
      "%u dynamic_trace_events\n# FunctionId Group Tag \"Name Type\" Parameters\n%s"
      "%d TRACER 0 \"EV_INIT\" none\n%d TRACER 0 \"FLUSH_CLOSE\" none\n%d TRACER 0 \"WALL_CLOCK\" none\n"
      "%d TAU_MESSAGE %d \"MESSAGE_SEND\" par\n%d TAU_MESSAGE %d \"MESSAGE_RECV\" par\n",
      self->n_defined + 5, self->definitions->str, ID_INIT, ID_CLOSE, ID_WALL_CLOCK, ID_SEND, PP_TAU_TAG_SEND,
      ID_RECEIVE, PP_TAU_TAG_RECEIVE);
}

/* @record has the thread and the time. */
static void
put (Writer *self, PpTauRecord record, gint32 id, gint64 parameter)
{
  record.id = id;
  record.parameter = parameter;
  g_string_append_len (self->records, (const char *)&record, sizeof record);
}

static void
put_value (Writer *self, PpTauRecord record, guint position, double value)
{
  gint64 whole = fabs (value) < 0x1p63 ? (gint64)value : 0;
  self->was_rounded |= (double)whole != value;
  put (self, record, get_id (position), 0);
  put (self, record, get_id (position), whole);
  put (self, record, get_id (position), 0);
}

static void
put_event (Writer *self, PpTauRecord record, const PpTrack *track, const PpTraced *event)
{
  if (event->kind == PP_TRACED_SAMPLE)
    put_value (self, record, self->first_event + event->event, event->value);
  else if (event->kind == PP_TRACED_MESSAGE)
    {
      put_value (self, record, self->first_size + event->direction, event->end->size);
      put (self, record, event->direction == PP_SENDS ? ID_SEND : ID_RECEIVE,
           (gint64)pp_tau_message_pack (track->channels[event->end->channel], event->end->size));
    }
  else
    {
      put (self, record, get_id (event->function), event->kind == PP_TRACED_ENTER ? 1 : -1);
      for (guint c = 0; c < track->n_counters; c++)
        put (self, record, get_id (self->first_counter + track->counters[c].counter), (gint64)event->readings[c]);
    }
}

static void
put_ending (Writer *self, PpTauRecord record, const PpTrack *track)
{
  for (guint i = 0; i < track->metadata->len; i += 2)
    {
      char *name = g_strconcat (track->metadata->pdata[i], " | ", track->metadata->pdata[i + 1], NULL);
      gpointer position;
      if (!g_hash_table_lookup_extended (self->metadata, name, NULL, &position))
        position = GUINT_TO_POINTER (define_event (self, name));
      g_hash_table_insert (self->metadata, name, position);
      put_value (self, record, GPOINTER_TO_UINT (position), 1);
    }
  put (self, record, ID_CLOSE, 0);
  put (self, record, ID_WALL_CLOCK, (gint64)(record.time / G_USEC_PER_SEC));
}

static void
put_next (Writer *self, Thread *thread)
{
  PpTauRecord record = { .node = thread->track->id.node,
                         .thread = thread->track->id.thread,
                         .time = (self->trace->origin + thread->next->time) / self->trace->ticks_per_microsecond };
  if (!thread->has_begun)
    {
      put (self, record, ID_INIT, PP_TAU_INIT_PARAMETER);
      put (self, record, ID_WALL_CLOCK, (gint64)(record.time / G_USEC_PER_SEC));
      thread->has_begun = TRUE;
    }
  put_event (self, record, thread->track, thread->next);
  thread->next = pp_replay_next (thread->replay);
  if (thread->next == NULL)
    put_ending (self, record, thread->track);
}

static gboolean
write_records (Writer *self, const PpTrial *trial, PpOutput *output, const PpSaveOptions *options, GError **error)
{
  guint n = pp_trial_get_n_threads (trial);
  g_autofree Thread *threads = g_new (Thread, n);
  g_autoptr (GPtrArray) replays = g_ptr_array_new_with_free_func ((GDestroyNotify)pp_replay_free);
  g_auto (PpHeap) heap = pp_heap_new (n);
  for (guint t = 0; t < n; t++)
    {
      g_ptr_array_add (replays, pp_replay_new (trial, t));
      threads[t] = (Thread){ pp_trial_get_track (trial, t), replays->pdata[t], pp_replay_next (replays->pdata[t]) };
      if (threads[t].next != NULL)
        pp_heap_add (&heap, t, threads[t].next->time);
    }

  while (heap.n > 0)
    {
      double done = (double)(heap.entries[0].time - self->trace->from) / (self->trace->until - self->trace->from);
      Thread *thread = &threads[heap.entries[0].source];
      put_next (self, thread);
      if (thread->next != NULL)
        pp_heap_advance (&heap, thread->next->time);
      else
        pp_heap_drop (&heap);
      if (pp_output_drain (output, self->records) && !pp_trace_report_writing (options, done, error))
        return FALSE;
    }
  return pp_output_finish (output, self->records->str, self->records->len, error);
}

static gboolean
check_threads (const PpTrial *trial, GError **error)
{
  for (guint t = 0; t < pp_trial_get_n_threads (trial); t++)
    {
      PpThreadId id = pp_trial_get_thread_id (trial, t);
      if (id.node != (guint16)id.node || id.context != 0 || id.thread != (guint16)id.thread)
        return pp_fail (error, PP_ERROR_FAILED,
                        _ ("A merged TAU trace has no room for the id of thread %d,%d,%d. OTF2 has."), id.node,
                        id.context, id.thread);
    }
  return TRUE;
}

gboolean
pp_save_merged_trace (const PpTrial *trial, const char *path, const PpSaveOptions *options, GError **error)
{
  const PpTrace *trace = pp_trial_require_trace (trial, error);
  if (trace == NULL || !check_threads (trial, error))
    return FALSE;
  g_autofree char *name = NULL;
  g_autoptr (PpStage) stage
      = pp_trace_stage_new (path, (const char *const[]){ ".trc", ".edf", NULL }, options, &name, error);
  if (stage == NULL)
    return FALSE;

  g_autofree char *trc_name = g_strconcat (name, ".trc", NULL), *edf_name = g_strconcat (name, ".edf", NULL),
                  *trc_path = g_build_filename (pp_stage_get_folder (stage), trc_name, NULL);
  g_autoptr (GString) records = g_string_new (NULL), definitions = g_string_new (NULL);
  g_autoptr (GHashTable) metadata = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (PpOutput) output = pp_output_open (trc_path, FALSE, error);
  Writer self = { trace, records, definitions, .metadata = metadata };
  define_all (&self);
  if (output == NULL || !write_records (&self, trial, output, options, error))
    return FALSE;

  if (self.was_rounded || trace->ticks_per_microsecond > 1)
    pp_save_note (options, _ ("A TAU trace holds only whole microseconds and whole values; fractions were cut off."));
  g_autofree char *edf = dup_edf (&self);
  return pp_stage_write (stage, edf_name, pp_span (edf), error) && pp_stage_adopt (stage, trc_name, error)
         && pp_stage_commit (stage, error);
}
