/* Writes text profiles that TAU's own tools read. */
#include "io/files/folder.h"
#include "io/files/stage.h"
#include "io/save.h"
#include "io/tau/profile-file.h"
#include "io/tau/xml/markup.h"
#include "model/query/values.h"

#define MAX_FOLDER_NAME 200

static const struct
{
  PpSummary summary;
  const char *name;
} summaries[] = {
  { PP_THREAD_MEAN_PRESENT, "Mean" },
  { PP_THREAD_TOTAL, "Total" },
  { PP_THREAD_MIN_PRESENT, "Min" },
  { PP_THREAD_MAX, "Max" },
  { PP_THREAD_STDDEV_PRESENT, "StandardDeviation" },
  { PP_THREAD_MEAN, "Mean,AllThreads" },
  { PP_THREAD_STDDEV, "StandardDeviation,AllThreads" },
  { PP_THREAD_MIN, "Min,AllThreads" }, /* not among ParaProf's */
};

typedef struct
{
  const PpTrial *trial;
  const int *threads;
  guint n_metrics;
  GPtrArray *names; /* of the files, by thread and then metric */
  PpStage *stage;
} Dump;

/* The rows of one thread in one metric, in the order of the file's columns. */
static const PpValue columns[] = { PP_VALUE_CALLS, PP_VALUE_CHILDREN, PP_VALUE_EXCLUSIVE, PP_VALUE_INCLUSIVE };
typedef struct
{
  guint n;
  const guint *functions; /* NULL if there is a row for each function */
  const double *values[G_N_ELEMENTS (columns)];
  double *owned[G_N_ELEMENTS (columns)];
} Rows;

static void
rows_init (Rows *self, const PpTrial *trial, int thread, guint metric)
{
  const PpCells *cells = thread >= 0 ? pp_trial_get_cells (trial, thread) : NULL;
  self->n = cells != NULL ? cells->n : pp_trial_get_n_measured (trial);
  self->functions = cells != NULL ? cells->functions : NULL;
  for (gsize c = 0; c < G_N_ELEMENTS (columns); c++)
    {
      PpMeasure measure = { metric, columns[c] };
      self->owned[c] = cells != NULL ? g_new (double, cells->n + 1) : pp_trial_dup_by_function (trial, thread, measure);
      self->values[c]
          = cells != NULL ? pp_trial_get_cell_values (trial, cells, measure, self->owned[c]) : self->owned[c];
    }
}

static void
rows_clear (Rows *self)
{
  for (gsize c = 0; c < G_N_ELEMENTS (columns); c++)
    g_free (self->owned[c]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Rows, rows_clear)

static gboolean
has_values (const Rows *self, guint row)
{
  return !isnan (self->values[2][row]) || !isnan (self->values[3][row]);
}

/* In the spellings that Java reads. */
static void
append_number (GString *out, double value)
{
  g_string_append_c (out, ' ');
  if (isfinite (value))
    pp_append_exact (out, value);
  else
    g_string_append (out, isnan (value) ? "NaN" : value > 0 ? "Infinity" : "-Infinity");
}

/* TAU's tools cannot read a name of several lines. */
static void
join_lines (GString *out, gsize from)
{
  g_strdelimit (out->str + from, "\r\n", ' ');
}

static void
append_timer (GString *out, const PpTrial *trial, const Rows *rows, guint row)
{
  guint function = rows->functions != NULL ? rows->functions[row] : row;
  gsize start = out->len;
  pp_trial_append_function_name (trial, function, g_string_append_c (out, '"'));
  g_string_append_c (out, '"');
  for (gsize c = 0; c < G_N_ELEMENTS (columns); c++)
    append_number (out, rows->values[c][row]);

  g_autofree char *groups = pp_trial_dup_function_groups (trial, function, "|");
  g_string_append (g_string_append (out, " 0 GROUP=\""), g_strdelimit (groups, "\"", '\''));
  join_lines (out, start);
  g_string_append (out, "\"\n");
}

static void
append_event (GString *out, const PpTrial *trial, guint event, const PpSamples *samples)
{
  gsize start = out->len;
  g_string_append_c (g_string_append (g_string_append_c (out, '"'), pp_trial_get_event_name (trial, event)), '"');
  join_lines (out, start);
  const double numbers[] = { samples->count, samples->max, samples->min, samples->mean, samples->sum_squares };
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    append_number (out, numbers[i]);
  g_string_append_c (out, '\n');
}

static void
append_events (GString *out, const PpTrial *trial, int thread)
{
  g_autoptr (GString) records = g_string_new (NULL);
  guint n = 0;
  if (thread >= 0)
    for (const PpCells *cells = pp_trial_get_cells (trial, thread); n < cells->n_events; n++)
      append_event (records, trial, cells->events[n], &cells->samples[n]);
  else
    {
      g_autofree PpSamples *samples = pp_trial_dup_samples (trial, thread);
      for (guint event = 0; event < pp_trial_get_n_events (trial); event++)
        if (samples[event].count > 0)
          {
            append_event (records, trial, event, &samples[event]);
            n++;
          }
    }
  if (n > 0)
    g_string_append_printf (out, "%u userevents\n# eventname numevents max min mean sumsqr\n%s", n, records->str);
}

static void
append_attributes (GString *out, const PpAttribute *const *attributes, guint n)
{
  for (guint i = 0; i < n; i++)
    if (!g_str_equal (attributes[i]->key, PP_METRIC_NAME_KEY))
      pp_markup_append_attribute (out, attributes[i]->key, attributes[i]->value);
}

static void
append_header (GString *out, const PpTrial *trial, int thread, guint metric, guint n_timers)
{
  const char *name = pp_trial_get_metric (trial, metric)->name;
  g_string_append_printf (out, "%u templated_functions_MULTI_%s", n_timers, name);
  join_lines (out, 0);
  g_string_append (out, "\n# Name Calls Subrs Excl Incl ProfileCalls # <metadata>");
  pp_markup_append_attribute (out, PP_METRIC_NAME_KEY, name);

  guint n;
  const PpAttribute *const *attributes = pp_trial_get_metadata (trial, &n);
  append_attributes (out, attributes, n);
  if (thread >= 0)
    {
      attributes = pp_trial_get_thread_metadata (trial, thread, &n);
      append_attributes (out, attributes, n);
    }
  g_string_append (out, "</metadata>\n");
}

/* A row is left out of the file of a metric that it lacks. One that lacks them all still has its calls. */
static gboolean
is_written (const Dump *self, const Rows *rows, guint row, int thread, guint metric)
{
  if (has_values (rows, row))
    return TRUE;
  if (thread < 0 || metric > 0)
    return FALSE;
  for (guint other = 1; other < self->n_metrics; other++)
    if (!isnan (
            pp_trial_get_value (self->trial, thread, rows->functions[row], (PpMeasure){ other, PP_VALUE_EXCLUSIVE })))
      return FALSE;
  return TRUE;
}

static gboolean
write_file (gsize item, guint worker, gpointer data, GError **error)
{
  const Dump *self = data;
  int thread = self->threads[item / self->n_metrics];
  guint metric = item % self->n_metrics, n_timers = 0;
  g_auto (Rows) rows = { 0 };
  rows_init (&rows, self->trial, thread, metric);
  for (guint row = 0; row < rows.n; row++)
    n_timers += is_written (self, &rows, row, thread, metric);

  g_autoptr (GString) out = g_string_new (NULL);
  append_header (out, self->trial, thread, metric, n_timers);
  for (guint row = 0; row < rows.n; row++)
    if (is_written (self, &rows, row, thread, metric))
      append_timer (out, self->trial, &rows, row);
  g_string_append (out, "0 aggregates\n");
  append_events (out, self->trial, thread);
  return pp_stage_write (self->stage, self->names->pdata[item], pp_span_of_string (out), error);
}

/* Names */

/* One folder each, ending in a slash, which no metric's name can lead out of. */
static GStrv
dup_metric_folders (const PpTrial *trial)
{
  guint n = pp_trial_get_n_metrics (trial);
  GStrv folders = g_new0 (char *, n + 1);
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint metric = 0; metric < n; metric++)
    {
      g_autofree char *printable = pp_text_dup_printable (pp_trial_get_metric (trial, metric)->name);
      g_autofree char *cut = g_utf8_make_valid (printable, MIN (strlen (printable), MAX_FOLDER_NAME));
      g_autoptr (GString) name = g_string_new (g_strdelimit (cut, "/\\?%*:|\"<>= ", '_'));
      /* Some file systems ignore case. */
      while (!g_hash_table_add (taken, g_ascii_strdown (name->str, -1)))
        g_string_append_printf (name, "_%u", metric + 1);
      folders[metric] = n > 1 ? g_strdup_printf (PP_METRIC_FOLDER_PREFIX "_%s/", name->str) : g_strdup ("");
    }
  return folders;
}

static char *
dup_file_name (const PpTrial *trial, int thread, const char *folder)
{
  for (gsize i = 0; thread < 0 && i < G_N_ELEMENTS (summaries); i++)
    if (summaries[i].summary == thread)
      return g_strconcat (folder, "profile.", summaries[i].name, NULL);
  PpThreadId id = pp_trial_get_thread_id (trial, thread);
  return g_strdup_printf ("%sprofile.%d.%d.%d", folder, id.node, id.context, id.thread);
}

/* Profiles that are in @folder already would be taken for a part of the same run. */
static gboolean
check_other_profiles (const char *folder, const GPtrArray *paths, const PpSaveOptions *options, GError **error)
{
  g_autoptr (GPtrArray) sets = pp_folder_list_sets (folder, &pp_format_profiles, NULL, NULL);
  g_autoptr (GHashTable) written = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < paths->len; i++)
    g_hash_table_add (written, paths->pdata[i]);

  for (guint s = 0; sets != NULL && s < sets->len; s++)
    {
      const PpFileSet *set = sets->pdata[s];
      for (guint i = 0; i < set->paths->len; i++)
        {
          const char *path = set->paths->pdata[i];
          g_autofree char *name = g_path_get_basename (path);
          if (!g_str_has_prefix (name, "profile.") || g_hash_table_contains (written, path))
            continue;
          if (!options->overwrite)
            return pp_output_fail_exists (path, error);
          pp_save_note (options,
                        _ ("The folder also holds older profiles, such as %s. They were kept, "
                           "and will be read with the new ones or instead of them."),
                        path);
          return TRUE;
        }
    }
  return TRUE;
}

static gboolean
check_destination (const Dump *self, const char *folder, const PpSaveOptions *options, GError **error)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < self->names->len; i++)
    g_ptr_array_add (paths, pp_folder_dup_child (folder, self->names->pdata[i]));
  if (!pp_output_check_not_inputs ((const char *const *)paths->pdata, paths->len, options->inputs, error))
    return FALSE;
  for (guint i = 0; i < paths->len && !options->overwrite; i++)
    if (g_file_test (paths->pdata[i], G_FILE_TEST_EXISTS))
      return pp_output_fail_exists (paths->pdata[i], error);
  return self->threads[0] < 0 || check_other_profiles (folder, paths, options, error);
}

gboolean
pp_save_profiles (const PpTrial *trial, const char *folder, const int *threads, guint n_threads,
                  const PpSaveOptions *options, GError **error)
{
  n_threads = threads != NULL ? n_threads : pp_trial_get_n_threads (trial);
  if (n_threads == 0)
    return pp_fail (error, PP_ERROR_NO_DATA,
                    _ ("This run has only statistics and no threads. --dumpsummary writes those."));

  g_autofree int *chosen = g_new (int, n_threads);
  g_auto (GStrv) metric_folders = dup_metric_folders (trial);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < n_threads; i++)
    {
      chosen[i] = threads != NULL ? threads[i] : (int)i;
      for (GStrv metric_folder = metric_folders; *metric_folder != NULL; metric_folder++)
        g_ptr_array_add (names, dup_file_name (trial, chosen[i], *metric_folder));
    }

  Dump self = { trial, chosen, pp_trial_get_n_metrics (trial), names };
  if (!check_destination (&self, folder, options, error))
    return FALSE;
  if (pp_trial_get_n_snapshots (trial) > 1)
    pp_save_note (options, _ ("Text profiles hold only the last snapshot. --pack keeps them all."));

  g_autoptr (PpStage) stage = pp_stage_new (folder, error);
  self.stage = stage;
  PpWork work = pp_save_get_work (options);
  return stage != NULL && pp_work_run (&work, _ ("Writing profiles"), names->len, write_file, &self, error)
         && pp_stage_commit (stage, error);
}

gboolean
pp_save_summary_profiles (const PpTrial *trial, const char *folder, const PpSaveOptions *options, GError **error)
{
  int threads[G_N_ELEMENTS (summaries) - 1];
  for (gsize i = 0; i < G_N_ELEMENTS (threads); i++)
    threads[i] = summaries[i].summary;
  return pp_save_profiles (trial, folder, threads, G_N_ELEMENTS (threads), options, error);
}
