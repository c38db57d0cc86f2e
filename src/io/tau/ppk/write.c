/* Writes packed profiles that Java ParaProf reads. What they have no field for goes into the reserved block. */
#include "io/gzip.h"

#include "io/tau/ppk/java-text.h"
#include "io/tau/ppk/layout.h"
#include "io/tau/ppk/team.h"
#include "io/work.h"
#include "model/parallel.h"
#include "model/query/values.h"

#define BATCH_SIZE ((gsize)2 << 20)
/* Even if every character grows by half, as a pair of surrogates, this and a hash fit a string. */
#define SHORTENED_LENGTH 40000

typedef struct
{
  const PpTrial *trial;
  const PpTeam *team;
  PpOutput *output;
  PpDeflater *deflater;
  guint *functions, *events; /* their numbers in the file */
  guint n_metrics, n_threads;
  GString *extras;
  GHashTable *long_texts; /* the shortened forms that are in the extras */
  gboolean has_big_counts;
  guint8 *has_missing; /* by thread */
  /* The threads being encoded. */
  guint first_thread;
  GArray *offsets;
  char *out;
} Writer;

/* Fields */

static char *
grow (GString *out, gsize length)
{
  g_string_set_size (out, out->len + length);
  return out->str + out->len - length;
}

static void
append_u32 (GString *out, guint32 value)
{
  pp_ppk_put_u32 (grow (out, 4), value);
}

static gboolean
try_append_string (GString *out, PpSpan text)
{
  gsize start = out->len;
  grow (out, 2);
  pp_java_text_append (out, text);
  gsize length = out->len - start - 2;
  out->str[start] = (char)(length >> 8);
  out->str[start + 1] = (char)length;
  if (length > PP_PPK_MAX_STRING)
    g_string_truncate (out, start);
  return length <= PP_PPK_MAX_STRING;
}

static void
append_extra (Writer *self, PpPpkTag tag, const GString *body)
{

  append_u32 (self->extras, tag);
  append_u32 (self->extras, body->len);
  g_string_append_len (self->extras, body->str, body->len);
}

/* A text that is too long is cut, with a hash to keep it unique, and kept whole in the extras. */
static void
append_text (Writer *self, GString *out, const char *text)
{
  if (try_append_string (out, pp_span (text)))
    return;

  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, text, -1);
  int kept = g_utf8_prev_char (text + SHORTENED_LENGTH) - text;
  char *shortened = g_strdup_printf ("%.*s... [%.16s]", kept, text, hash);
  try_append_string (out, pp_span (shortened));

  g_autoptr (GString) body = g_string_new (NULL);
  try_append_string (body, pp_span (shortened));
  if (g_hash_table_add (self->long_texts, shortened))
    append_extra (self, PP_PPK_LONG_TEXT, g_string_append (body, text));
}

/* Cells */

/* The values of @cells in the file's @column. Those of a derived metric are computed into @scratch. */
static const double *
get_column (const Writer *self, const PpCells *cells, gsize column, double **scratch)
{
  if (column < PP_COLUMN_EXCLUSIVE (0))
    return pp_cells_get_column (cells, column);

  PpMeasure measure
      = { (column - PP_COLUMN_EXCLUSIVE (0)) / 2, column % 2 == 0 ? PP_VALUE_EXCLUSIVE : PP_VALUE_INCLUSIVE };
  if (*scratch == NULL)
    *scratch = g_new (double, cells->n + 1);
  return pp_trial_get_cell_values (self->trial, cells, measure, *scratch);
}

static gsize
measure_cells (const Writer *self, const PpCells *cells)
{
  return 4 + cells->n * PP_PPK_ROW_SIZE (self->n_metrics) + 4 + (gsize)cells->n_events * PP_PPK_EVENT_SIZE;
}

static gint32
saturate (double count)
{
  return isnan (count) ? 0 : (gint32)CLAMP (count, G_MININT32, G_MAXINT32);
}

/* A missing value is written as @missing. */
static void
put_cells (const Writer *self, char *at, const PpCells *cells, double missing)
{
  gsize row_size = PP_PPK_ROW_SIZE (self->n_metrics);
  at = pp_ppk_put_u32 (at, cells->n);
  for (gsize i = 0; i < cells->n; i++)
    pp_ppk_put_u32 (at + i * row_size, self->functions[cells->functions[i]]);

  g_autofree double *scratch = NULL;
  for (gsize column = 0; column < PP_COLUMN_EXCLUSIVE (self->n_metrics) && cells->n > 0; column++)
    {
      const double *values = get_column (self, cells, column, &scratch);
      for (gsize i = 0; i < cells->n; i++)
        pp_ppk_put_f64 (at + i * row_size + 4 + 8 * column, isnan (values[i]) ? missing : values[i]);
    }

  at = pp_ppk_put_u32 (at + cells->n * row_size, cells->n_events);
  for (guint i = 0; i < cells->n_events; i++)
    {
      const PpSamples *samples = &cells->samples[i];
      at = pp_ppk_put_u32 (pp_ppk_put_u32 (at, self->events[cells->events[i]]), saturate (samples->count));
      at = pp_ppk_put_f64 (pp_ppk_put_f64 (at, samples->min), samples->max);
      at = pp_ppk_put_f64 (pp_ppk_put_f64 (at, samples->mean), samples->sum_squares);
    }
}

static gboolean
has_inexact_counts (const PpCells *cells)
{
  for (guint i = 0; i < cells->n_events; i++)
    if (saturate (cells->samples[i].count) != cells->samples[i].count)
      return TRUE;
  return FALSE;
}

static void
append_counts (GString *out, const PpCells *cells)
{
  for (guint i = 0; i < cells->n_events; i++)
    pp_ppk_put_f64 (grow (out, 8), cells->samples[i].count);
}

static void
append_exact_cells (const Writer *self, GString *out, const PpCells *cells)
{
  put_cells (self, grow (out, measure_cells (self, cells)), cells, NAN);
  append_counts (out, cells);
}

/* Whether any value is missing. Sets the bits of those that are, unless @bits is NULL. */
static gboolean
find_missing (const Writer *self, const PpCells *cells, char *bits)
{
  gsize n_columns = PP_COLUMN_EXCLUSIVE (self->n_metrics);
  g_autofree double *scratch = NULL;
  gboolean found = FALSE;
  for (gsize column = 0; column < n_columns && cells->n > 0; column++)
    {
      const double *values = get_column (self, cells, column, &scratch);
      for (gsize i = 0, bit = column; i < cells->n; i++, bit += n_columns)
        if (isnan (values[i]))
          {
            if (bits == NULL)
              return TRUE;
            bits[bit / 8] |= (char)(1 << bit % 8);
            found = TRUE;
          }
    }
  return found;
}

/* Extras */

static void
check_thread (gsize thread, guint worker, gpointer data)
{
  Writer *self = data;
  self->has_missing[thread] = find_missing (self, pp_trial_get_cells (self->trial, thread), NULL);
}

static GString *
start_thread_extra (const Writer *self, GString *body, guint thread)
{
  pp_ppk_put_id (grow (g_string_truncate (body, 0), PP_PPK_ID_SIZE), pp_trial_get_thread_id (self->trial, thread));
  return body;
}

static void
add_thread_extras (Writer *self, guint thread, GString *body)
{
  guint n_snapshots;
  const PpSnapshot *snapshots = pp_trial_get_snapshots (self->trial, thread, &n_snapshots);
  for (guint i = 0; i < n_snapshots; i++)
    {
      append_text (self, start_thread_extra (self, body, thread), snapshots[i].name);
      pp_ppk_put_u64 (grow (body, 8), snapshots[i].timestamp);
      append_exact_cells (self, body, &snapshots[i].cells);
      append_extra (self, PP_PPK_SNAPSHOT, body);
    }

  const PpCells *cells = pp_trial_get_cells (self->trial, thread);
  if (has_inexact_counts (cells))
    {
      append_counts (start_thread_extra (self, body, thread), cells);
      append_extra (self, PP_PPK_COUNTS, body);
      self->has_big_counts = TRUE;
    }
  if (self->has_missing[thread])
    {
      gsize size = (cells->n * PP_COLUMN_EXCLUSIVE (self->n_metrics) + 7) / 8;
      find_missing (self, cells, memset (grow (start_thread_extra (self, body, thread), size), 0, size));
      append_extra (self, PP_PPK_MISSING, body);
    }
}

static void
add_metric_extra (Writer *self, guint index, GString *body)
{
  const PpMetric *metric = pp_trial_get_metric (self->trial, index);
  PpUnit unit = metric->unit, guess = pp_metric_guess_unit (metric->name);
  if (metric->expression == NULL && g_str_equal (unit.label, guess.label) && !unit.is_time == !guess.is_time
      && !unit.additive == !guess.additive)
    return;

  append_u32 (g_string_truncate (body, 0), index);
  append_u32 (body, unit.is_time);
  append_u32 (body, unit.additive);
  append_text (self, body, unit.label);
  append_extra (self, PP_PPK_METRIC, g_string_append (body, metric->expression != NULL ? metric->expression : ""));
}

static void
add_extras (Writer *self)
{
  g_autoptr (GString) body = g_string_new (NULL);
  for (guint metric = 0; metric < self->n_metrics && self->team->leads; metric++)
    add_metric_extra (self, metric, body);

  pp_parallel_for (self->n_threads, check_thread, self);
  for (guint thread = 0; thread < self->n_threads; thread++)
    add_thread_extras (self, thread, body);

  for (int which = 1; which <= PP_N_SUMMARIES && self->n_threads == 0; which++)
    if (pp_trial_get_cells (self->trial, -which) != NULL)
      {
        append_u32 (g_string_truncate (body, 0), which);
        append_exact_cells (self, body, pp_trial_get_cells (self->trial, -which));
        append_extra (self, PP_PPK_SUMMARY, body);
      }
}

/* Metadata and names */

/* With @own, those that the whole run shares are left out. */
static void
append_attributes (Writer *self, GString *out, const PpAttribute *const *attributes, guint n, gboolean own)
{
  gsize count_at = out->len;
  guint count = 0;
  grow (out, 4);
  for (guint i = 0; i < n; i++)
    {
      const char *shared = own && self->team->catalog != self->trial
                               ? pp_trial_lookup_metadata (self->team->catalog, PP_THREAD_MEAN, attributes[i]->key)
                               : NULL;
      if (g_strcmp0 (shared, attributes[i]->value) == 0)
        continue;
      append_text (self, out, attributes[i]->key);
      append_text (self, out, attributes[i]->value);
      count++;
    }
  pp_ppk_put_u32 (out->str + count_at, count);
}

static GString *
encode_metadata (Writer *self, guint n_threads_in_all)
{
  GString *out = g_string_new (NULL);
  guint n;
  const PpAttribute *const *attributes = pp_trial_get_metadata (self->team->catalog, &n);
  if (self->team->leads)
    {
      append_attributes (self, out, attributes, n, FALSE);
      append_u32 (out, n_threads_in_all);
    }
  for (guint thread = 0; thread < self->n_threads; thread++)
    {
      pp_ppk_put_id (grow (out, PP_PPK_ID_SIZE), pp_trial_get_thread_id (self->trial, thread));
      attributes = pp_trial_get_thread_metadata (self->trial, thread, &n);
      append_attributes (self, out, attributes, n, TRUE);
    }
  return out;
}

static void
append_function (Writer *self, GString *out, guint function, GString *name)
{
  pp_trial_append_function_name (self->team->catalog, function, g_string_truncate (name, 0));
  append_text (self, out, name->str);

  const guint *groups = pp_trial_get_function (self->team->catalog, function)->groups;
  guint n = 0;
  while (groups[n] != PP_NONE)
    n++;
  append_u32 (out, n);
  for (guint i = 0; i < n; i++)
    append_u32 (out, groups[i]);
}

static GString *
encode_names (Writer *self)
{
  const PpTrial *trial = self->team->catalog;
  g_autoptr (GString) name = g_string_new (NULL);
  GString *out = g_string_new (NULL);
  append_u32 (out, self->n_metrics);
  for (guint i = 0; i < self->n_metrics; i++)
    append_text (self, out, pp_trial_get_metric (self->trial, i)->name);
  append_u32 (out, pp_trial_get_n_groups (trial));
  for (guint i = 0; i < pp_trial_get_n_groups (trial); i++)
    append_text (self, out, pp_trial_get_group_name (trial, i));
  append_u32 (out, pp_trial_get_n_measured (trial));
  for (guint i = 0; i < pp_trial_get_n_measured (trial); i++)
    append_function (self, out, i, name);
  append_u32 (out, pp_trial_get_n_events (trial));
  for (guint i = 0; i < pp_trial_get_n_events (trial); i++)
    append_text (self, out, pp_trial_get_event_name (trial, i));
  return out;
}

static void
number_names (Writer *self)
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
end_part (Writer *self)
{
  pp_deflater_finish (self->deflater);
  self->team->collect (self->output, self->team->data);
}

static void
write_preamble (Writer *self, guint64 extras_length, guint64 block_length)
{
  g_autoptr (GString) out = g_string_new_len (PP_PPK_MAGIC, PP_PPK_MAGIC_SIZE);
  const guint32 fields[] = { PP_PPK_VERSION, 1 /* the oldest reader that copes */, block_length, extras_length };
  for (gsize i = 0; i < G_N_ELEMENTS (fields); i++)
    append_u32 (out, fields[i]);
  if (extras_length > 0)
    append_u32 (g_string_append (out, PP_PPK_EXTRAS_MAGIC), PP_PPK_EXTRAS_VERSION);
  pp_deflater_write (self->deflater, pp_span_of_string (out));
}

static gboolean
write_head (Writer *self, GError **error)
{
  const PpTeam *team = self->team;
  guint n_threads = team->add_up (self->n_threads, team->data);
  g_autoptr (GString) metadata = encode_metadata (self, n_threads);
  g_autoptr (GString) names = team->leads ? encode_names (self) : NULL;
  add_extras (self);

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
      append_u32 (names, MAX (n_threads, 1));
      pp_deflater_write_text (self->deflater, pp_span_of_string (names));
    }
  return TRUE;
}

/* Java ParaProf has no missing values: one NaN would spoil its statistics. */
static void
put_thread (const Writer *self, char *at, PpThreadId id, const PpCells *cells)
{
  put_cells (self, pp_ppk_put_id (at, id), cells, 0);
}

static void
encode_thread (gsize item, guint worker, gpointer data)
{
  const Writer *self = data;
  guint thread = self->first_thread + item;
  put_thread (self, self->out + g_array_index (self->offsets, gsize, item),
              pp_trial_get_thread_id (self->trial, thread), pp_trial_get_cells (self->trial, thread));
}

static gboolean
write_threads (Writer *self, const PpWork *work, GError **error)
{
  PpDeflater *deflater = self->deflater;
  if (self->n_threads == 0)
    {
      /* Java ParaProf needs a thread to show, so it gets the mean. */
      const PpCells *mean = pp_trial_get_cells (self->trial, PP_THREAD_MEAN);
      put_thread (self, pp_deflater_reserve (deflater, PP_PPK_ID_SIZE + measure_cells (self, mean)), (PpThreadId){ 0 },
                  mean);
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
          size += PP_PPK_ID_SIZE + measure_cells (self, pp_trial_get_cells (self->trial, thread));
        }
      self->out = pp_deflater_reserve (deflater, size);
      pp_parallel_for (self->offsets->len, encode_thread, self);
    }
  end_part (self);
  return TRUE;
}

static void
note_what_java_misses (const Writer *self, GPtrArray *notes)
{
  if (g_hash_table_size (self->long_texts) > 0)
    g_ptr_array_add (
        notes,
        g_strdup (_ (
            "Java ParaProf will show names and metadata of over 65,535 bytes shortened. The file holds them whole.")));
  if (self->has_big_counts)
    g_ptr_array_add (notes, g_strdup (_ ("Java ParaProf will show event counts as whole numbers of at most "
                                         "2,147,483,647. The file holds them exactly.")));
  if (self->n_threads == 0)
    g_ptr_array_add (notes, g_strdup (_ ("Java ParaProf will show the mean of this summary-only run as its one thread. "
                                         "The file holds all its statistics.")));
}

static void
writer_clear (Writer *self)
{
  pp_deflater_free (self->deflater);
  g_free (self->functions);
  g_free (self->events);
  g_string_free (self->extras, TRUE);
  g_hash_table_unref (self->long_texts);
  g_free (self->has_missing);
  g_array_unref (self->offsets);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Writer, writer_clear)

gboolean
pp_ppk_write_share (const PpTrial *share, const PpTeam *team, PpOutput *output, const PpSaveOptions *options,
                    GError **error)
{
  g_auto (Writer) self = { .trial = share,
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
  PpWork work = { options->cancellable, options->progress, options->progress_data };
  if (!write_head (&self, error) || !write_threads (&self, &work, error))
    return FALSE;
  if (options->notes != NULL)
    note_what_java_misses (&self, options->notes);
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
pp_ppk_write (const PpTrial *trial, PpOutput *output, const PpSaveOptions *options, GError **error)
{
  return pp_ppk_write_share (trial, &(PpTeam){ trial, TRUE, add_up_alone, collect_alone }, output, options, error);
}

gboolean
pp_save_ppk (const PpTrial *trial, const char *path, const PpSaveOptions *options, GError **error)
{
  g_autoptr (PpOutput) output = pp_save_open (path, options, error);
  return output != NULL && pp_ppk_write (trial, output, options, error) && pp_output_commit (output, error);
}
