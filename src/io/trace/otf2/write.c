/* Writes an OTF2 archive: a process for each node, a location for each thread, and all nodes in MPI_COMM_WORLD. */
#include "io/trace/writing.h"

#if HAVE_OTF2

#include "io/trace/otf2/errors.h"
#include "model/trace/index.h"

#define EVENT_CHUNK ((uint64_t)1 << 20)
#define DEFINITION_CHUNK ((uint64_t)4 << 20)
/* Microseconds since 1970 are at least this many; a clock that counts from booting stays below. */
#define YEAR_1990 G_GINT64_CONSTANT (631152000000000)

enum
{
  WORLD = 0,
  MACHINE = 0,
  GROUP_OF_LOCATIONS = 0,
  GROUP_OF_RANKS = 1,
};

typedef struct
{
  const PpTrial *trial;
  const PpTrace *trace;
  OTF2_Archive *archive;
  OTF2_GlobalDefWriter *definitions;
  PpIndex ranks;      /* by node */
  GArray *mains;      /* guint64: the first location of each rank */
  uint64_t *n_events; /* by thread */
  guint n_strings;
} Writer;

static OTF2_FlushType
allow_flush (void *data, OTF2_FileType type, OTF2_LocationRef location, void *caller, bool final)
{
  return OTF2_FLUSH;
}

/* Events. Each counter, and after them each user event, is a metric with one member. */

static void
write_event (const Writer *self, OTF2_EvtWriter *events, const PpTrack *track, const PpTraced *event)
{
  if (event->kind == PP_TRACED_SAMPLE)
    OTF2_EvtWriter_Metric (events, NULL, event->time, self->trace->n_counters + event->event, 1,
                           &(OTF2_Type){ OTF2_TYPE_DOUBLE }, &(OTF2_MetricValue){ .floating_point = event->value });
  else if (event->kind == PP_TRACED_MESSAGE)
    {
      PpChannel channel = track->channels[event->end->channel];
      guint peer = pp_index_find (&self->ranks, (guint32)channel.peer);
      if (peer != PP_NONE)
        (event->direction == PP_SENDS ? OTF2_EvtWriter_MpiSend : OTF2_EvtWriter_MpiRecv) (
            events, NULL, event->time, peer, WORLD, channel.tag, event->end->size);
    }
  else
    {
      for (guint c = 0; c < track->n_counters; c++)
        OTF2_EvtWriter_Metric (events, NULL, event->time, track->counters[c].counter, 1,
                               &(OTF2_Type){ OTF2_TYPE_UINT64 },
                               &(OTF2_MetricValue){ .unsigned_int = event->readings[c] });
      (event->kind == PP_TRACED_ENTER ? OTF2_EvtWriter_Enter : OTF2_EvtWriter_Leave) (events, NULL, event->time,
                                                                                      event->function);
    }
}

static void
write_thread (Writer *self, guint thread)
{
  OTF2_EvtWriter *events = OTF2_Archive_GetEvtWriter (self->archive, thread);
  const PpTrack *track = pp_trial_get_track (self->trial, thread);
  g_autoptr (PpReplay) replay = pp_replay_new (self->trial, thread);
  for (const PpTraced *event; events != NULL && (event = pp_replay_next (replay)) != NULL;)
    write_event (self, events, track, event);
  OTF2_EvtWriter_GetNumberOfEvents (events, &self->n_events[thread]);
  OTF2_Archive_CloseEvtWriter (self->archive, events);
  OTF2_Archive_CloseDefWriter (self->archive, OTF2_Archive_GetDefWriter (self->archive, thread));
}

/* Definitions */

static OTF2_StringRef
write_string (Writer *self, const char *text)
{
  OTF2_GlobalDefWriter_WriteString (self->definitions, self->n_strings, text);
  return self->n_strings++;
}

static void
write_threads (Writer *self, OTF2_StringRef empty)
{
  OTF2_StringRef machine = write_string (self, "machine");
  OTF2_GlobalDefWriter_WriteSystemTreeNode (self->definitions, MACHINE, machine, machine,
                                            OTF2_UNDEFINED_SYSTEM_TREE_NODE);
  g_autofree uint64_t *ranks = g_new (uint64_t, self->ranks.n);
  for (guint rank = 0; rank < self->ranks.n; rank++)
    {
      g_autofree char *name = g_strdup_printf ("node %d", (gint32)self->ranks.keys[rank]);
      OTF2_GlobalDefWriter_WriteLocationGroup (self->definitions, rank, write_string (self, name),
                                               OTF2_LOCATION_GROUP_TYPE_PROCESS, MACHINE,
                                               OTF2_UNDEFINED_LOCATION_GROUP);
      ranks[rank] = rank;
    }
  for (guint t = 0; t < pp_trial_get_n_threads (self->trial); t++)
    {
      PpThreadId id = pp_trial_get_thread_id (self->trial, t);
      g_autofree char *name = g_strdup_printf ("thread %d", id.thread);
      OTF2_GlobalDefWriter_WriteLocation (self->definitions, t, write_string (self, name),
                                          OTF2_LOCATION_TYPE_CPU_THREAD, self->n_events[t],
                                          pp_index_find (&self->ranks, (guint32)id.node));
    }
  OTF2_GlobalDefWriter_WriteGroup (self->definitions, GROUP_OF_LOCATIONS, empty, OTF2_GROUP_TYPE_COMM_LOCATIONS,
                                   OTF2_PARADIGM_MPI, OTF2_GROUP_FLAG_NONE, self->ranks.n,
                                   (uint64_t *)self->mains->data);
  OTF2_GlobalDefWriter_WriteGroup (self->definitions, GROUP_OF_RANKS, empty, OTF2_GROUP_TYPE_COMM_GROUP,
                                   OTF2_PARADIGM_MPI, OTF2_GROUP_FLAG_NONE, self->ranks.n, ranks);
  OTF2_GlobalDefWriter_WriteComm (self->definitions, WORLD, write_string (self, "MPI_COMM_WORLD"), GROUP_OF_RANKS,
                                  OTF2_UNDEFINED_COMM, OTF2_COMM_FLAG_NONE);
}

static void
write_regions (Writer *self, OTF2_StringRef empty)
{
  g_autofree guint *functions = pp_trial_dup_traced_functions (self->trial);
  for (guint f = 0; f < self->trace->n_functions; f++)
    {
      const PpTraceName *function = &self->trace->functions[f];
      const PpRoutine *routine = functions[f] != PP_NONE ? pp_trial_get_function (self->trial, functions[f])->routine
                                                         : &(PpRoutine){ .plain_name = function->name };
      OTF2_StringRef name = write_string (self, routine->line > 0 ? routine->plain_name : function->name);
      OTF2_StringRef file = routine->file != NULL ? write_string (self, routine->file) : empty;
      OTF2_GlobalDefWriter_WriteRegion (self->definitions, f, name, name, empty,
                                        routine->kind == PP_KIND_LOOP ? OTF2_REGION_ROLE_LOOP
                                                                      : OTF2_REGION_ROLE_FUNCTION,
                                        g_str_equal (function->group, "MPI") ? OTF2_PARADIGM_MPI : OTF2_PARADIGM_USER,
                                        OTF2_REGION_FLAG_NONE, file, routine->line, routine->end_line);
    }
}

static void
write_metrics (Writer *self, OTF2_StringRef empty)
{
  const PpTrace *trace = self->trace;
  for (OTF2_MetricMemberRef m = 0; m < trace->n_counters + trace->n_events; m++)
    {
      gboolean is_counter = m < trace->n_counters;
      const char *name = (is_counter ? &trace->counters[m] : &trace->events[m - trace->n_counters])->name;
      OTF2_GlobalDefWriter_WriteMetricMember (self->definitions, m, write_string (self, name), empty,
                                              is_counter ? OTF2_METRIC_TYPE_OTHER : OTF2_METRIC_TYPE_USER,
                                              is_counter ? OTF2_METRIC_ACCUMULATED_START : OTF2_METRIC_ABSOLUTE_POINT,
                                              is_counter ? OTF2_TYPE_UINT64 : OTF2_TYPE_DOUBLE, OTF2_BASE_DECIMAL, 0,
                                              empty);
      OTF2_GlobalDefWriter_WriteMetricClass (self->definitions, m, 1, &m,
                                             is_counter ? OTF2_METRIC_SYNCHRONOUS_STRICT : OTF2_METRIC_ASYNCHRONOUS,
                                             OTF2_RECORDER_KIND_CPU);
    }
}

static void
write_definitions (Writer *self)
{
  const PpTrace *trace = self->trace;
  gint64 start = (trace->origin + trace->from) / trace->ticks_per_microsecond;
  self->definitions = OTF2_Archive_GetGlobalDefWriter (self->archive);
  OTF2_GlobalDefWriter_WriteClockProperties (self->definitions, (uint64_t)trace->ticks_per_microsecond * G_USEC_PER_SEC,
                                             trace->from, trace->until - trace->from,
                                             start > YEAR_1990 ? (uint64_t)start * 1000 : OTF2_UNDEFINED_TIMESTAMP);
  OTF2_StringRef empty = write_string (self, "");
  write_threads (self, empty);
  write_regions (self, empty);
  write_metrics (self, empty);
}

static gboolean
write_archive (Writer *self, const char *path, const PpSaveOptions *options, GError **error)
{
  static const OTF2_FlushCallbacks flushing = { allow_flush };
  OTF2_Archive_SetFlushCallbacks (self->archive, &flushing, NULL);
  OTF2_Archive_SetSerialCollectiveCallbacks (self->archive);
  OTF2_Archive_SetCreator (self->archive, "paraprof " PP_VERSION);
  OTF2_Archive_OpenEvtFiles (self->archive);
  OTF2_Archive_OpenDefFiles (self->archive);

  guint n = pp_trial_get_n_threads (self->trial);
  for (guint64 t = 0; t < n; t++)
    if (pp_index_intern (&self->ranks, (guint32)pp_trial_get_thread_id (self->trial, t).node) == self->mains->len)
      g_array_append_val (self->mains, t);
  for (guint t = 0; t < n; t++)
    {
      if (!pp_otf2_check (path, error) || !pp_trace_report_writing (options, (double)t / n, error))
        return FALSE;
      write_thread (self, t);
    }
  OTF2_Archive_CloseEvtFiles (self->archive);
  OTF2_Archive_CloseDefFiles (self->archive);
  write_definitions (self);
  return TRUE;
}

/* The anchor comes last, so that a viewer never finds it without the rest. */
static gboolean
adopt_files (PpStage *stage, const char *name, guint n_threads, GError **error)
{
  for (guint i = 0; i < 2 * n_threads + 2; i++)
    {
      g_autofree char *file = i < 2 * n_threads ? g_strdup_printf ("%s/%u.%s", name, i / 2, i % 2 ? "def" : "evt")
                                                : g_strconcat (name, i % 2 ? ".otf2" : ".def", NULL);
      if (!pp_stage_adopt (stage, file, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
pp_save_otf2 (const PpTrial *trial, const char *path, const PpSaveOptions *options, GError **error)
{
  if (pp_trial_require_trace (trial, error) == NULL)
    return FALSE;
  g_autofree char *name = NULL;
  g_autoptr (PpStage) stage
      = pp_trace_stage_new (path, (const char *const[]){ ".otf2", ".def", "", NULL }, options, &name, error);
  if (stage == NULL)
    return FALSE;

  pp_otf2_begin ();
  g_autoptr (GArray) mains = g_array_new (FALSE, FALSE, sizeof (guint64));
  g_autofree uint64_t *n_events = g_new0 (uint64_t, pp_trial_get_n_threads (trial));
  Writer self = { trial, pp_trial_get_trace (trial),
                  OTF2_Archive_Open (pp_stage_get_folder (stage), name, OTF2_FILEMODE_WRITE, EVENT_CHUNK,
                                     DEFINITION_CHUNK, OTF2_SUBSTRATE_POSIX, OTF2_COMPRESSION_NONE),
                  .mains = mains, .n_events = n_events };
  gboolean written = pp_otf2_check (path, error) && write_archive (&self, path, options, error);
  OTF2_Archive_Close (self.archive);
  pp_index_clear (&self.ranks);
  return written && pp_otf2_check (path, error) && adopt_files (stage, name, pp_trial_get_n_threads (trial), error)
         && pp_stage_commit (stage, error);
}

#else

gboolean
pp_save_otf2 (const PpTrial *trial, const char *path, const PpSaveOptions *options, GError **error)
{
  return pp_fail (error, PP_ERROR_FAILED, _ ("This build of paraprof cannot write OTF2: it was made without libotf2."));
}

#endif
