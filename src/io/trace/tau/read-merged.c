/* A merged trace has all threads interleaved. It is read in batches: while one worker sorts the next batch by thread,
 * the others decode the one before. */
#include "io/trace/tau/read.h"
#include "model/parallel.h"

#define BATCH_RECORDS ((gsize)1 << 18)
/* After this share of the file, the threads get room for what the whole will bring, and a little more. */
#define SAMPLED_SHARE 0.03
#define SPARE 1.1

typedef struct
{
  PpTauDecoder *decoder;
  gsize first, n;
} Run;

typedef struct
{
  PpTauRecord *records; /* by thread */
  GArray *runs;
} Batch;

typedef struct
{
  PpTauReading *tau;
  PpInput *input;
  PpTauLayout layout;
  const PpEdf *edf;
  PpIndex threads;     /* the node above the thread */
  GPtrArray *decoders; /* by thread; NULL for one that is not wanted */
  GArray *places;      /* by thread: where its next record goes; 0 between batches */
  guint *owners;       /* by record of the batch */
  Batch next, current;
  gboolean at_end;
  GError *error;
} Merged;

static void
free_decoder (gpointer decoder)
{
  if (decoder != NULL)
    pp_tau_decoder_free (decoder);
}

static guint
add_thread (Merged *self, guint64 key)
{
  PpThreadId id = { (gint32)(key >> 32), 0, (gint32)(guint32)key };
  gboolean wanted = pp_reading_wants (self->tau->reading, id);
  g_ptr_array_add (self->decoders, wanted ? pp_tau_decoder_new (self->tau->recording, self->edf, id) : NULL);
  g_array_set_size (self->places, self->decoders->len);
  return pp_index_add (&self->threads, key);
}

static void
count_records (Merged *self, const char *bytes, gsize n)
{
  for (gsize i = 0; i < n; i++)
    {
      PpTauRecord record = pp_tau_record_read (bytes + i * self->layout.size, self->layout);
      guint64 key = pp_index_key (record.node, record.thread);
      guint thread = pp_index_find (&self->threads, key);
      self->owners[i] = thread = G_LIKELY (thread != PP_NONE) ? thread : add_thread (self, key);
      g_array_index (self->places, guint, thread)++;
    }
}

static void
sort_batch (Merged *self, const char *bytes, gsize n)
{
  count_records (self, bytes, n);
  guint *places = (guint *)self->places->data;
  for (guint t = 0, first = 0; t < self->places->len; t++)
    {
      Run run = { self->decoders->pdata[t], first, places[t] };
      if (run.decoder != NULL && run.n > 0)
        g_array_append_val (self->next.runs, run);
      places[t] = first;
      first += run.n;
    }
  for (gsize i = 0; i < n; i++)
    self->next.records[places[self->owners[i]]++] = pp_tau_record_read (bytes + i * self->layout.size, self->layout);
  memset (places, 0, self->places->len * sizeof (guint));
}

static void
read_batch (Merged *self)
{
  gsize n = 0;
  g_array_set_size (self->next.runs, 0);
  self->at_end = !pp_tau_peek_records (self->tau, self->input, self->layout, BATCH_RECORDS, &n, &self->error) || n == 0;
  if (self->at_end)
    return;
  sort_batch (self, pp_input_peek (self->input).data, n);
  pp_input_skip (self->input, n * self->layout.size);
}

static void
advance (gsize item, guint worker, gpointer data)
{
  Merged *self = data;
  if (item == 0)
    {
      read_batch (self);
      return;
    }
  const Run *run = &g_array_index (self->current.runs, Run, item - 1);
  pp_tau_decoder_feed (run->decoder, (const char *)(self->current.records + run->first), run->n,
                       (PpTauLayout){ sizeof (PpTauRecord) });
}

static void
reserve (const Merged *self, double factor)
{
  for (guint t = 0; t < self->decoders->len; t++)
    if (self->decoders->pdata[t] != NULL)
      pp_recorder_reserve (pp_tau_decoder_get_recorder (self->decoders->pdata[t]), factor);
}

static gboolean
decode_batches (Merged *self, GError **error)
{
  for (gboolean has_reserved = FALSE; !self->at_end;)
    {
      double sorted_share = pp_input_get_fraction (self->input);
      if (!pp_work_report (&self->tau->reading->work, _ ("Reading the trace"), sorted_share, error))
        return FALSE;
      Batch sorted = self->next;
      self->next = self->current;
      self->current = sorted;
      pp_parallel_for (1 + sorted.runs->len, advance, self);
      if (has_reserved || sorted.runs->len == 0 || sorted_share < SAMPLED_SHARE || self->at_end)
        continue;
      reserve (self, SPARE / sorted_share);
      has_reserved = TRUE;
    }
  if (self->error == NULL)
    return TRUE;
  pp_input_prefix_error (self->input, &self->error);
  return pp_work_tolerate (&self->tau->reading->work, g_steal_pointer (&self->error), error);
}

static gboolean
finish_thread (gsize thread, guint worker, gpointer data, GError **error)
{
  Merged *self = data;
  g_autoptr (PpTauDecoder) decoder = g_steal_pointer (&self->decoders->pdata[thread]);
  if (decoder == NULL)
    return TRUE;
  self->tau->n_unknown += pp_tau_decoder_get_n_unknown (decoder);
  return pp_tau_decoder_finish (decoder, error) || pp_input_prefix_error (self->input, error);
}

gboolean
pp_tau_read_merged (PpTauReading *tau, const char *path, GError **error)
{
  g_autoptr (PpInput) input = pp_input_new ();
  PpTauLayout layout;
  if (!pp_tau_open_records (input, path, &layout, error))
    return pp_input_prefix_error (input, error);
  g_autoptr (PpEdf) edf = pp_tau_read_edf (tau, path, error);
  if (edf == NULL)
    return FALSE;

  g_autoptr (GPtrArray) decoders = g_ptr_array_new_with_free_func (free_decoder);
  g_autoptr (GArray) places = g_array_new (FALSE, TRUE, sizeof (guint)),
                     runs = g_array_new (FALSE, FALSE, sizeof (Run)),
                     other_runs = g_array_new (FALSE, FALSE, sizeof (Run));
  g_autofree guint *owners = g_new (guint, BATCH_RECORDS);
  g_autofree PpTauRecord *records = g_new (PpTauRecord, 2 * BATCH_RECORDS);
  Merged self = { tau,
                  input,
                  layout,
                  edf,
                  .decoders = decoders,
                  .places = places,
                  .owners = owners,
                  .next = { records, runs },
                  .current = { records + BATCH_RECORDS, other_runs } };
  gboolean done
      = decode_batches (&self, error)
        && pp_work_run (&tau->reading->work, _ ("Indexing the trace"), decoders->len, finish_thread, &self, error);
  pp_index_clear (&self.threads);
  return done;
}
