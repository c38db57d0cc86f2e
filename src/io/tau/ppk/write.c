/* Writes packed profiles that Java ParaProf reads. What they have no field for goes into the reserved block. */
#include "io/tau/ppk/writer.h"
#include "model/parallel.h"

#define BATCH_SIZE ((gsize)2 << 20)

/* Metadata and names */

/* With @own, those that the whole run shares are left out. */
static void
append_attributes (PpPpkWriter *self, GString *out, const PpAttribute *const *attributes, guint n, gboolean own)
{
  gsize count_at = out->len;
  guint count = 0;
  pp_ppk_grow (out, 4);
  for (guint i = 0; i < n; i++)
    {
      const char *shared = own && self->team->catalog != self->trial
                               ? pp_trial_lookup_metadata (self->team->catalog, PP_THREAD_MEAN, attributes[i]->key)
                               : NULL;
      if (g_strcmp0 (shared, attributes[i]->value) == 0)
        continue;
      pp_ppk_append_text (self, out, attributes[i]->key);
      pp_ppk_append_text (self, out, attributes[i]->value);
      count++;
    }
  pp_ppk_put_u32 (out->str + count_at, count);
}

static GString *
encode_metadata (PpPpkWriter *self, guint n_threads_in_all)
{
  GString *out = g_string_new (NULL);
  guint n;
  const PpAttribute *const *attributes = pp_trial_get_metadata (self->team->catalog, &n);
  if (self->team->leads)
    {
      append_attributes (self, out, attributes, n, FALSE);
      pp_ppk_append_u32 (out, n_threads_in_all);
    }
  for (guint thread = 0; thread < self->n_threads; thread++)
    {
      pp_ppk_put_id (pp_ppk_grow (out, PP_PPK_ID_SIZE), pp_trial_get_thread_id (self->trial, thread));
      attributes = pp_trial_get_thread_metadata (self->trial, thread, &n);
      append_attributes (self, out, attributes, n, TRUE);
    }
  return out;
}

static void
append_function (PpPpkWriter *self, GString *out, guint function, GString *name)
{
  pp_trial_append_function_name (self->team->catalog, function, g_string_truncate (name, 0));
  pp_ppk_append_text (self, out, name->str);

  const guint *groups = pp_trial_get_function (self->team->catalog, function)->groups;
  guint n = 0;
  while (groups[n] != PP_NONE)
    n++;
  pp_ppk_append_u32 (out, n);
  for (guint i = 0; i < n; i++)
    pp_ppk_append_u32 (out, groups[i]);
}

static GString *
encode_names (PpPpkWriter *self)
{
  const PpTrial *trial = self->team->catalog;
  g_autoptr (GString) name = g_string_new (NULL);
  GString *out = g_string_new (NULL);
  pp_ppk_append_u32 (out, self->n_metrics);
  for (guint i = 0; i < self->n_metrics; i++)
    pp_ppk_append_text (self, out, pp_trial_get_metric (self->trial, i)->name);
  pp_ppk_append_u32 (out, pp_trial_get_n_groups (trial));
  for (guint i = 0; i < pp_trial_get_n_groups (trial); i++)
    pp_ppk_append_text (self, out, pp_trial_get_group_name (trial, i));
  pp_ppk_append_u32 (out, pp_trial_get_n_measured (trial));
  for (guint i = 0; i < pp_trial_get_n_measured (trial); i++)
    append_function (self, out, i, name);
  pp_ppk_append_u32 (out, pp_trial_get_n_events (trial));
  for (guint i = 0; i < pp_trial_get_n_events (trial); i++)
    pp_ppk_append_text (self, out, pp_trial_get_event_name (trial, i));
  return out;
}

static void
number_names (PpPpkWriter *self)
{
  const PpTrial *trial = self->trial, *catalog = self->team->catalog;
  self->functions = g_new (guint, pp_trial_get_n_measured (trial));
  for (guint f = 0; f < pp_trial_get_n_measured (trial); f++)
    {
      g_autofree char *name = catalog != trial ? pp_trial_dup_function_name (trial, f) : NULL;
      self->functions[f] = name != NULL ? pp_trial_find_function (catalog, name) : f;
    }
  self->events = g_new (guint, pp_trial_get_n_events (trial));
  for (guint e = 0; e < pp_trial_get_n_events (trial); e++)
    self->events[e] = pp_trial_find_event (catalog, pp_trial_get_event_name (trial, e));
}

/* The file has three parts that every process adds to: the extras, the metadata and the threads. */

static void
end_part (PpPpkWriter *self)
{
  pp_deflater_finish (self->deflater);
  self->team->collect (self->output, self->team->data);
}

static void
write_preamble (PpPpkWriter *self, guint64 extras_length, guint64 block_length)
{
  g_autoptr (GString) out = g_string_new_len (PP_PPK_MAGIC, PP_PPK_MAGIC_SIZE);
  const guint32 fields[] = { PP_PPK_VERSION, 1 /* the oldest reader that copes */, block_length, extras_length };
  for (gsize i = 0; i < G_N_ELEMENTS (fields); i++)
    pp_ppk_append_u32 (out, fields[i]);
  if (extras_length > 0)
    pp_ppk_append_u32 (g_string_append (out, PP_PPK_EXTRAS_MAGIC), PP_PPK_EXTRAS_VERSION);
  pp_deflater_write (self->deflater, pp_span_of_string (out));
}

static gboolean
write_head (PpPpkWriter *self, GError **error)
{
  const PpTeam *team = self->team;
  guint n_threads = team->add_up (self->n_threads, team->data);
  g_autoptr (GString) metadata = encode_metadata (self, n_threads);
  g_autoptr (GString) names = team->leads ? encode_names (self) : NULL;
  pp_ppk_add_extras (self);

  guint64 extras_length = team->add_up (self->extras->len, team->data);
  extras_length += extras_length > 0 ? strlen (PP_PPK_EXTRAS_MAGIC) + 4 : 0;
  guint64 block_length = 4 + extras_length + team->add_up (metadata->len, team->data);
  if (block_length > G_MAXINT32)
    return pp_fail (error, PP_ERROR_FAILED,
                    _ ("The snapshots and metadata take more than the 2 GiB that a .ppk has for them"));

  if (team->leads)
    write_preamble (self, extras_length, block_length);
  pp_deflater_write (self->deflater, pp_span_of_string (self->extras));
  end_part (self);
  pp_deflater_write (self->deflater, pp_span_of_string (metadata));
  end_part (self);
  if (names != NULL)
    {
      pp_ppk_append_u32 (names, MAX (n_threads, 1));
      pp_deflater_write_text (self->deflater, pp_span_of_string (names));
    }
  return TRUE;
}

/* Java ParaProf has no missing values: one NaN would spoil its statistics. */
static void
put_thread (const PpPpkWriter *self, char *at, PpThreadId id, const PpCells *cells)
{
  pp_ppk_put_cells (self, pp_ppk_put_id (at, id), cells, 0);
}

static void
encode_thread (gsize item, guint worker, gpointer data)
{
  const PpPpkWriter *self = data;
  guint thread = self->first_thread + item;
  put_thread (self, self->out + g_array_index (self->offsets, gsize, item),
              pp_trial_get_thread_id (self->trial, thread), pp_trial_get_cells (self->trial, thread));
}

static gboolean
write_threads (PpPpkWriter *self, const PpWork *work, GError **error)
{
  PpDeflater *deflater = self->deflater;
  if (self->n_threads == 0)
    {
      /* Java ParaProf needs a thread to show, so it gets the mean. */
      const PpCells *mean = pp_trial_get_cells (self->trial, PP_THREAD_MEAN);
      put_thread (self, pp_deflater_reserve (deflater, PP_PPK_ID_SIZE + pp_ppk_measure_cells (self, mean)),
                  (PpThreadId){ 0 }, mean);
    }

  for (guint thread = 0; thread < self->n_threads;)
    {
      if (!pp_work_report (work, _ ("Packing"), (double)thread / self->n_threads, error))
        return FALSE;
      self->first_thread = thread;
      g_array_set_size (self->offsets, 0);
      gsize size = 0;
      for (; thread < self->n_threads && size < BATCH_SIZE; thread++)
        {
          g_array_append_val (self->offsets, size);
          size += PP_PPK_ID_SIZE + pp_ppk_measure_cells (self, pp_trial_get_cells (self->trial, thread));
        }
      self->out = pp_deflater_reserve (deflater, size);
      pp_parallel_for (self->offsets->len, encode_thread, self);
    }
  end_part (self);
  return TRUE;
}

static void
note_what_java_misses (const PpPpkWriter *self, const PpSaveOptions *options)
{
  if (g_hash_table_size (self->long_texts) > 0)
    pp_save_note (
        options,
        _ ("Java ParaProf will show names and metadata of over 65,535 bytes shortened. The file holds them whole."));
  if (self->has_big_counts)
    pp_save_note (options, _ ("Java ParaProf will show event counts as whole numbers of at most "
                              "2,147,483,647. The file holds them exactly."));
  if (self->n_threads == 0)
    pp_save_note (options, _ ("Java ParaProf will show the mean of this summary-only run as its one thread. "
                              "The file holds all its statistics."));
}

static void
writer_clear (PpPpkWriter *self)
{
  pp_deflater_free (self->deflater);
  g_free (self->functions);
  g_free (self->events);
  g_string_free (self->extras, TRUE);
  g_hash_table_unref (self->long_texts);
  g_free (self->has_missing);
  g_array_unref (self->offsets);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PpPpkWriter, writer_clear)

gboolean
pp_ppk_write_share (const PpTrial *share, const PpTeam *team, PpOutput *output, const PpSaveOptions *options,
                    GError **error)
{
  g_auto (PpPpkWriter) self = { .trial = share,
                                .team = team,
                                .output = output,
                                .deflater = pp_deflater_new (output),
                                .n_metrics = pp_trial_get_n_metrics (share),
                                .n_threads = pp_trial_get_n_threads (share),
                                .extras = g_string_new (NULL),
                                .long_texts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                                .has_missing = g_malloc (pp_trial_get_n_threads (share)),
                                .offsets = g_array_new (FALSE, FALSE, sizeof (gsize)) };
  number_names (&self);
  PpWork work = pp_save_get_work (options);
  if (!write_head (&self, error) || !write_threads (&self, &work, error))
    return FALSE;
  note_what_java_misses (&self, options);
  return TRUE;
}

static guint64
add_up_alone (guint64 own, gpointer data)
{
  return own;
}

static void
collect_alone (PpOutput *output, gpointer data)
{
}

gboolean
pp_save_ppk (const PpTrial *trial, const char *path, const PpSaveOptions *options, GError **error)
{
  g_autoptr (PpOutput) output = pp_save_open (path, options, error);
  PpTeam alone = { trial, TRUE, add_up_alone, collect_alone };
  return output != NULL && pp_ppk_write_share (trial, &alone, output, options, error)
         && pp_output_commit (output, error);
}
