#include "support/compare.h"

GBytes *
pp_test_gzip (GBytes *bytes)
{
  g_autoptr (GZlibCompressor) codec = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 6);
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
  g_autoptr (GOutputStream) stream = g_converter_output_stream_new (memory, G_CONVERTER (codec));
  g_output_stream_write_all (stream, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), NULL, NULL, NULL);
  g_assert_true (g_output_stream_close (stream, NULL, NULL));
  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (memory));
}

static int
compare_lines (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *)a, *(const char *const *)b);
}

/* One NAN is as good as another. */
static double
tidy (double value)
{
  return isnan (value) ? NAN : value;
}

static void
describe_cells (GPtrArray *lines, const PpTrial *trial, const char *where, const PpCells *cells)
{
  g_autofree double *scratch = g_new (double, cells->n + 1);
  for (guint i = 0; i < cells->n; i++)
    {
      g_autofree char *name = pp_trial_dup_function_name (trial, cells->functions[i]);
      g_autofree char *groups = pp_trial_dup_function_groups (trial, cells->functions[i], "|");
      g_ptr_array_add (lines, g_strdup_printf ("%s %s [%s] %.17g %.17g", where, name, groups,
                                               tidy (pp_cells_get_column (cells, PP_COLUMN_CALLS)[i]),
                                               tidy (pp_cells_get_column (cells, PP_COLUMN_CHILDREN)[i])));
      for (guint m = 0; m < pp_trial_get_n_metrics (trial); m++)
        for (PpValue value = PP_VALUE_EXCLUSIVE; value <= PP_VALUE_INCLUSIVE; value++)
          g_ptr_array_add (
              lines,
              g_strdup_printf ("%s %s %s %d %.17g", where, name, pp_trial_get_metric (trial, m)->name, value,
                               tidy (pp_trial_get_cell_values (trial, cells, (PpMeasure){ m, value }, scratch)[i])));
    }
  for (guint i = 0; i < cells->n_events; i++)
    {
      PpSamples s = cells->samples[i];
      g_ptr_array_add (lines, g_strdup_printf ("%s event %s %.17g %.17g %.17g %.17g %.17g", where,
                                               pp_trial_get_event_name (trial, cells->events[i]), s.count, s.max, s.min,
                                               tidy (s.mean), tidy (s.sum_squares)));
    }
}

static void
describe_attributes (GPtrArray *lines, const char *where, const PpAttribute *const *attributes, guint n)
{
  for (guint i = 0; i < n; i++)
    g_ptr_array_add (lines, g_strdup_printf ("%s meta %s = %s", where, attributes[i]->key, attributes[i]->value));
}

static void
describe_thread (GPtrArray *lines, const PpTrial *trial, int thread)
{
  g_autofree char *key = pp_trial_dup_thread_key (trial, thread);
  if (pp_trial_get_cells (trial, thread) != NULL)
    describe_cells (lines, trial, key, pp_trial_get_cells (trial, thread));
  if (thread < 0)
    return;

  guint n;
  const PpAttribute *const *attributes = pp_trial_get_thread_metadata (trial, thread, &n);
  describe_attributes (lines, key, attributes, n);
  const PpSnapshot *snapshots = pp_trial_get_snapshots (trial, thread, &n);
  for (guint i = 0; i < n; i++)
    {
      g_autofree char *where
          = g_strdup_printf ("%s %u %s %" G_GINT64_FORMAT, key, i, snapshots[i].name, snapshots[i].timestamp);
      describe_cells (lines, trial, where, &snapshots[i].cells);
    }
}

/* All that a trial stores, as sorted lines. */
static char *
describe_trial (const PpTrial *trial)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);
  guint n;
  const PpAttribute *const *attributes = pp_trial_get_metadata (trial, &n);
  describe_attributes (lines, "all", attributes, n);
  for (int thread = -PP_N_SUMMARIES; thread < (int)pp_trial_get_n_threads (trial); thread++)
    describe_thread (lines, trial, thread);
  g_ptr_array_sort (lines, compare_lines);
  g_ptr_array_add (lines, NULL);
  return g_strjoinv ("\n", (GStrv)lines->pdata);
}

void
pp_test_assert_same (const PpTrial *a, const PpTrial *b)
{
  g_autofree char *first = describe_trial (a), *second = describe_trial (b);
  g_auto (GStrv) first_lines = g_strsplit (first, "\n", -1), second_lines = g_strsplit (second, "\n", -1);
  for (guint i = 0; first_lines[i] != NULL || second_lines[i] != NULL; i++)
    g_assert_cmpstr (first_lines[i], ==, second_lines[i]);
}

PpTrial *
pp_test_repack (const PpTrial *trial)
{
  g_autoptr (GError) error = NULL;
  pp_save_ppk (trial, pp_test_scratch ("again.ppk"), &(PpSaveOptions){ .overwrite = TRUE }, &error);
  g_assert_no_error (error);
  PpTrial *again = pp_test_load (pp_test_scratch ("again.ppk"));
  pp_test_assert_same (trial, again);
  return again;
}
