/* TAU's traces: tautrace.N.C.T.trc with events.N.edf, or a merged NAME.trc with NAME.edf. */
#include "io/trace/tau/read.h"

#include "io/trace/finish.h"
#include "model/parallel.h"

/* Few enough to stay in the cache. */
#define RECORDS_AT_ONCE 8192

/* The wide layout comes first: in the other, a wide record of node 3 would seem to start a file too. */
static gboolean
find_layout (PpSpan head, PpTauLayout *layout)
{
  static const PpTauLayout layouts[] = { { sizeof (PpTauWideRecord), FALSE },
                                         { sizeof (PpTauWideRecord), TRUE },
                                         { sizeof (PpTauRecord), FALSE },
                                         { sizeof (PpTauRecord), TRUE } };
  for (gsize i = 0; i < G_N_ELEMENTS (layouts); i++)
    if (head.length >= layouts[i].size && pp_tau_record_read (head.data, layouts[i]).parameter == PP_TAU_INIT_PARAMETER)
      {
        *layout = layouts[i];
        return TRUE;
      }
  return FALSE;
}

gboolean
pp_tau_open_records (PpInput *input, const char *path, PpTauLayout *layout, GError **error)
{
  *layout = (PpTauLayout){ sizeof (PpTauRecord) };
  if (!pp_input_open (input, path, error))
    return FALSE;
  if (pp_input_peek (input).length == 0)
    return pp_fail (error, PP_ERROR_DAMAGED, _ ("The file is empty: the program ended before TAU wrote this thread"));
  return find_layout (pp_input_peek (input), layout)
         || pp_fail (error, PP_ERROR_DAMAGED, _ ("The file does not start like a TAU trace"));
}

gboolean
pp_tau_peek_records (PpTauReading *self, PpInput *input, PpTauLayout layout, gsize wanted, gsize *n, GError **error)
{
  if (g_cancellable_set_error_if_cancelled (self->reading->work.cancellable, error)
      || !pp_input_fill (input, wanted * layout.size, error))
    return FALSE;
  *n = MIN (wanted, pp_input_peek (input).length / layout.size);
  if (*n == 0 && pp_input_peek (input).length > 0)
    self->n_cut++;
  return TRUE;
}

PpEdf *
pp_tau_read_edf (PpTauReading *self, const char *trace_path, GError **error)
{
  g_autofree char *path = pp_edf_dup_path (trace_path);
  g_autoptr (GError) failure = NULL;
  PpEdf *edf = pp_edf_read (path, self->recording, &failure);
  if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    pp_fail (error, PP_ERROR_DAMAGED,
             _ ("%s: The names of its events are in %s, which is missing. TAU writes that file beside the trace."),
             trace_path, path);
  else if (failure != NULL)
    g_propagate_error (error, g_steal_pointer (&failure));
  return edf;
}

/* A file for each thread */

typedef struct
{
  PpInput *input;
  PpEdf *edf; /* kept for the node's next thread */
  gint32 node;
} Worker;

typedef struct
{
  PpTauReading *tau;
  Worker *workers;
} Threads;

static gboolean
decode_file (PpTauReading *self, const Worker *worker, const char *path, PpThreadId id, GError **error)
{
  PpTauLayout layout;
  if (!pp_tau_open_records (worker->input, path, &layout, error))
    return FALSE;
  g_autoptr (PpTauDecoder) decoder = pp_tau_decoder_new (self->recording, worker->edf, id);
  for (gsize n = 1; n > 0; pp_input_skip (worker->input, n * layout.size))
    {
      if (!pp_tau_peek_records (self, worker->input, layout, RECORDS_AT_ONCE, &n, error))
        return FALSE;
      pp_tau_decoder_feed (decoder, pp_input_peek (worker->input).data, n, layout);
    }
  self->n_unknown += pp_tau_decoder_get_n_unknown (decoder);
  return pp_tau_decoder_finish (decoder, error);
}

static gboolean
read_thread (gsize item, guint worker_number, gpointer data, GError **error)
{
  const Threads *self = data;
  Worker *worker = &self->workers[worker_number];
  const char *path = self->tau->reading->paths->pdata[item];
  PpThreadId id;
  if (!pp_trace_path_get_thread_id (path, &id))
    return pp_fail (error, PP_ERROR_DAMAGED, _ ("%s: The name does not end in a node, context and thread"), path);
  if (!pp_reading_wants (self->tau->reading, id))
    return TRUE;

  if (worker->edf == NULL || worker->node != id.node)
    {
      g_clear_pointer (&worker->edf, pp_edf_free);
      worker->edf = pp_tau_read_edf (self->tau, path, error);
      worker->node = id.node;
    }
  if (worker->input == NULL)
    worker->input = pp_input_new ();
  return worker->edf != NULL
         && (decode_file (self->tau, worker, path, id, error) || pp_input_prefix_error (worker->input, error));
}

static gboolean
read_threads (PpTauReading *self, GError **error)
{
  g_autofree Worker *workers = g_new0 (Worker, pp_parallel_get_jobs ());
  gboolean done = pp_work_run (&self->reading->work, _ ("Reading the trace"), self->reading->paths->len, read_thread,
                               &(Threads){ self, workers }, error);
  for (guint w = 0; w < pp_parallel_get_jobs (); w++)
    {
      g_clear_pointer (&workers[w].input, pp_input_free);
      g_clear_pointer (&workers[w].edf, pp_edf_free);
    }
  return done;
}

/* The format */

static gboolean
read_trace (PpReading *reading, GError **error)
{
  for (guint i = 0; i < reading->paths->len; i++)
    g_ptr_array_add (reading->loaded->files, pp_edf_dup_path (reading->paths->pdata[i]));

  g_autoptr (PpRecording) recording = pp_recording_new (1);
  PpTauReading self = { reading, recording };
  PpThreadId id;
  gboolean is_merged = reading->paths->len == 1 && !pp_trace_path_get_thread_id (reading->paths->pdata[0], &id);
  guint n_problems = reading->loaded->problems->len;
  if (!(is_merged ? pp_tau_read_merged (&self, reading->paths->pdata[0], error) : read_threads (&self, error)))
    return FALSE;
  if (reading->loaded->problems->len - n_problems == reading->paths->len)
    return pp_fail (error, PP_ERROR_DAMAGED, "%s", (const char *)reading->loaded->problems->pdata[n_problems]);

  pp_reading_note_count (reading, _ ("Trace files that end in the middle of a record"), self.n_cut);
  pp_reading_note_count (reading, _ ("Records with an id that the .edf file does not define, which were ignored"),
                         self.n_unknown);
  return pp_reading_finish_trace (reading, recording, error);
}

static gboolean
sniff (PpSpan head)
{
  PpTauLayout layout;
  return find_layout (head, &layout);
}

static gboolean
has_definitions (const char *path)
{
  g_autofree char *edf = pp_edf_dup_path (path);
  return g_file_test (edf, G_FILE_TEST_EXISTS);
}

const PpFormat pp_format_trace = {
  .names = PP_NAMES ("trace"),
  .patterns = PP_PATTERNS ({ "tautrace.#.#.#.trc", 15 }, { "*.trc", 14 }),
  .join = PP_JOIN_SHAPE,
  .sniff = sniff,
  .read = read_trace,
  .is_whole_trace = has_definitions,
};
