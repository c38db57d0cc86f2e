#include "cli/console.h"

#include "io/files/folder.h"
#include "io/library/library.h"
#include "io/output.h"
#include "model/parallel.h"
#include "model/table/sort.h"

#include <locale.h>

#define MAX_JOBS 1024
/* Title, headings, notes and the shell's prompt. */
#define LINES_AROUND_ROWS 8
#define MIN_SCREEN_ROWS 10

static PpChoices
read_choices (const PpArguments *arguments)
{
  return (PpChoices){
    .derive = (char **)pp_arguments_get_all (arguments, "derive"),
    .metric = (char *)pp_arguments_get (arguments, "metric"),
    .value = (char *)pp_arguments_get (arguments, "value"),
    .thread = (char *)pp_arguments_get (arguments, "thread"),
    .function = (char *)pp_arguments_get (arguments, "function"),
    .layer = (char *)pp_arguments_get (arguments, "layer"),
    .filter = (char *)pp_arguments_get (arguments, "filter"),
    .group = (char *)pp_arguments_get (arguments, "group"),
    .from = (char *)pp_arguments_get (arguments, "from"),
    .to = (char *)pp_arguments_get (arguments, "to"),
    .options = (char **)pp_arguments_get_all (arguments, "set"),
  };
}

static gboolean
read_style (const PpArguments *arguments, PpTableStyle *style, GError **error)
{
  /* In the order of PpTableFormat and of PpTimeUnit. */
  static const char *const formats[] = { "text", "csv", "json", NULL };
  static const char *const units[] = { "auto", "s", "ms", "us", "clock", NULL };
  guint format = PP_TABLE_FORMAT_TEXT, unit = PP_TIME_AUTO;
  if (!pp_arguments_get_choice (arguments, "format", formats, &format, error)
      || !pp_arguments_get_choice (arguments, "units", units, &unit, error))
    return FALSE;

  /* Cells may hold words, such as the message of a finding, and scripts must find the same ones in any language. */
  if (format != PP_TABLE_FORMAT_TEXT)
    setlocale (LC_MESSAGES, "C");

  *style = (PpTableStyle){ .format = format, .time_unit = unit };
  guint height = pp_terminal_get_height ();
  if (format == PP_TABLE_FORMAT_TEXT && height > 0)
    style->limit = MAX (height, MIN_SCREEN_ROWS + LINES_AROUND_ROWS) - LINES_AROUND_ROWS;
  return pp_arguments_get_count (arguments, "top", 0, G_MAXINT, &style->limit, error);
}

/* Job scripts expect the profiles of a folder, even if it also has a trace. */
static gboolean
asks_for_trace (const PpArguments *arguments)
{
  static const char *const names[]
      = { "from", "to", "as-profile", "findings", "write-trace", "write-otf2", "write-json", NULL };
  return pp_arguments_find_last (arguments, names) != PP_NONE
         || g_strcmp0 (pp_arguments_get (arguments, "view"), "timeline") == 0;
}

/* Such as callgrind.out.100 and callgrind.out.200, which would otherwise be two ranks of one run. */
static gboolean
compares_two_paths (const PpArguments *arguments)
{
  const char *view = pp_arguments_get (arguments, "view");
  return (pp_arguments_has (arguments, "diff") || (view != NULL && g_str_has_prefix (view, "diff")))
         && g_strv_length ((char **)pp_arguments_get_paths (arguments)) == 2 && !pp_arguments_has (arguments, "with");
}

PpConsole *
pp_console_new (const PpArguments *arguments, GError **error)
{
  g_autoptr (PpConsole) self = g_new0 (PpConsole, 1);
  self->arguments = arguments;
  self->paths = pp_arguments_get_paths (arguments);
  self->choices = read_choices (arguments);
  self->load = (PpLoadOptions){
    .format = pp_arguments_get (arguments, "filetype"),
    .ranks = pp_arguments_get (arguments, "range"),
    .keep_going = pp_arguments_has (arguments, "keep-going"),
    .for_packing = pp_arguments_has (arguments, "pack"),
    .prefer_traces = asks_for_trace (arguments),
    .keep_apart = compares_two_paths (arguments),
  };

  guint jobs = 0;
  if (!read_style (arguments, &self->style, error)
      || !pp_arguments_get_count (arguments, "jobs", 1, MAX_JOBS, &jobs, error))
    return NULL;
  pp_parallel_set_jobs (jobs);
  pp_library_choose_file (pp_arguments_get (arguments, "db"));
  return g_steal_pointer (&self);
}

void
pp_console_forget_input (PpConsole *self)
{
  g_clear_pointer (&self->selection, pp_selection_free);
  g_clear_pointer (&self->loaded, pp_loaded_free);
}

void
pp_console_free (PpConsole *self)
{
  pp_console_forget_input (self);
  g_free (self);
}

/* Input */

void
pp_console_tell_of_input (const PpLoaded *loaded)
{
  pp_terminal_say_all (loaded->notes);
  for (guint i = 0; i < loaded->problems->len; i++)
    pp_terminal_say (_ ("Left out: %s"), (const char *)g_ptr_array_index (loaded->problems, i));
  for (guint i = 0; i < loaded->further->len; i++)
    pp_terminal_say (_ ("%s is a run of its own, and was not read."),
                     (const char *)g_ptr_array_index (loaded->further, i));
}

const PpLoaded *
pp_console_get_loaded (PpConsole *self, GError **error)
{
  if (self->loaded != NULL)
    return self->loaded;

  PpLoadOptions with_progress = self->load;
  with_progress.progress = pp_terminal_show_progress;
  self->loaded = pp_load (self->paths, &with_progress, error);
  pp_terminal_end_progress ();
  if (self->loaded != NULL)
    pp_console_tell_of_input (self->loaded);
  return self->loaded;
}

/* What goes with --scaling and --diff holds for their images too. */
static gboolean
choose_comparison (PpSelection *selection, const PpArguments *arguments, GError **error)
{
  const char *other = pp_arguments_get (arguments, "with");
  if (pp_arguments_has (arguments, "weak"))
    pp_selection_set_option (selection, "scaling", "weak");
  if (pp_arguments_has (arguments, "against"))
    pp_selection_set_option (selection, "against", pp_arguments_get (arguments, "against"));
  return other == NULL || pp_trial_parse_thread (selection->trial, other, &selection->other_thread, error);
}

const PpSelection *
pp_console_get_runs (PpConsole *self, GError **error)
{
  const PpLoaded *loaded = pp_console_get_loaded (self, error);
  if (loaded == NULL || self->selection != NULL)
    return self->selection;

  if (loaded->trials->len > 1 && (self->choices.from != NULL || self->choices.to != NULL))
    {
      pp_fail (error, PP_ERROR_USAGE,
               _ ("--from and --to take one trace. To compare ranges, --pack each --as-profile."));
      return NULL;
    }

  g_autoptr (PpSelection) selection = pp_selection_new (g_ptr_array_index (loaded->trials, loaded->trials->len - 1));
  selection->runs = g_ptr_array_ref (loaded->trials);
  selection->time_unit = self->style.time_unit;
  if (pp_selection_choose (selection, &self->choices, error) && choose_comparison (selection, self->arguments, error))
    self->selection = g_steal_pointer (&selection);
  return self->selection;
}

const PpSelection *
pp_console_get_selection (PpConsole *self, GError **error)
{
  const PpLoaded *loaded = pp_console_get_loaded (self, error);
  if (loaded == NULL)
    return NULL;
  if (loaded->trials->len == 1)
    return pp_console_get_runs (self, error);

  pp_fail (error, PP_ERROR_USAGE, _ ("This takes one run, but “%s” and “%s” are separate runs."),
           pp_trial_get_name (g_ptr_array_index (loaded->trials, 0)),
           pp_trial_get_name (g_ptr_array_index (loaded->trials, 1)));
  return NULL;
}

guint *
pp_console_dup_metric_order (const PpConsole *self)
{
  const PpTrial *trial = self->selection->trial;
  guint n_metrics = pp_trial_get_n_metrics (trial);
  guint *order = g_new (guint, n_metrics);
  g_autofree const char **names = g_new (const char *, n_metrics);
  for (guint m = 0; m < n_metrics; m++)
    {
      /* Derived metrics have no name here, and so stay at the end. */
      const PpMetric *metric = pp_trial_get_metric (trial, m);
      names[m] = metric->expression == NULL ? metric->name : NULL;
      order[m] = m;
    }

  g_autofree double *ranks = pp_sort_rank_texts (names, n_metrics);
  if (g_str_equal (self->loaded->format, "profiles"))
    pp_sort_indices (order, n_metrics, ranks, FALSE);
  return order;
}

/* Tables */

static guint *
dup_sorted_rows (const PpTable *table, const PpArguments *arguments, GError **error)
{
  guint n_columns = pp_table_get_n_columns (table), column = 0;
  g_autofree const char **keys = g_new0 (const char *, n_columns + 1);
  for (guint c = 0; c < n_columns; c++)
    keys[c] = pp_table_get_column (table, c)->key;
  if (!pp_arguments_get_choice (arguments, "sort", keys, &column, error))
    return NULL;

  gboolean descending = pp_table_get_column (table, column)->type == PP_CELL_NUMBER;
  return pp_table_dup_order (table, column, descending != pp_arguments_has (arguments, "reverse"));
}

static guint *
dup_reversed_rows (const PpTable *table, GError **error)
{
  if (pp_table_is_tree (table))
    {
      pp_fail (error, PP_ERROR_USAGE, _ ("For a tree, --reverse needs --sort COLUMN."));
      return NULL;
    }

  guint n_rows = pp_table_get_n_rows (table);
  guint *rows = g_new (guint, n_rows);
  for (guint i = 0; i < n_rows; i++)
    rows[i] = n_rows - 1 - i;
  return rows;
}

gboolean
pp_console_print_table (PpConsole *self, const PpTable *table, GError **error)
{
  g_autoptr (GError) mistake = NULL;
  g_autofree guint *rows = NULL;
  if (pp_arguments_has (self->arguments, "sort"))
    rows = dup_sorted_rows (table, self->arguments, &mistake);
  else if (pp_arguments_has (self->arguments, "reverse"))
    rows = dup_reversed_rows (table, &mistake);
  if (mistake != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&mistake));
      return FALSE;
    }

  PpTableStyle style = self->style;
  style.rows = rows;
  style.n_rows = pp_table_get_n_rows (table);
  pp_terminal_end_progress ();
  pp_table_print (table, &style, stdout);

  fflush (stdout);
  if (style.limit > 0 && style.limit < style.n_rows && !pp_arguments_has (self->arguments, "top"))
    pp_terminal_say ("%s", _ ("--top 0 shows all rows."));
  return TRUE;
}

gboolean
pp_console_tabulate (PpConsole *self, PpTabulateFunc tabulate, GError **error)
{
  const PpSelection *selection = pp_console_get_selection (self, error);
  g_autoptr (PpTable) table = selection != NULL ? tabulate (selection, NULL, error) : NULL;
  return table != NULL && pp_console_print_table (self, table, error);
}

/* Files */

static gboolean
confirm_overwriting (const char *path, GError **error)
{
  gboolean folder = g_file_test (path, G_FILE_TEST_IS_DIR);
  g_autofree char *question = folder ? g_strdup_printf (_ ("Replace the profiles in “%s”?"), path)
                                     : g_strdup_printf (_ ("Replace “%s”?"), path);
  if (pp_terminal_confirm (question))
    return TRUE;
  if (folder)
    return pp_fail (error, PP_ERROR_FAILED, _ ("“%s” already holds profiles. --overwrite replaces them."), path);
  return pp_fail (error, PP_ERROR_FAILED, _ ("“%s” already exists. --overwrite replaces it."), path);
}

/* With its file name forgotten, "--pack profile.*" takes the first of the profiles for it. */
static gboolean
check_not_part_of_input (const char *path, const GPtrArray *inputs, GError **error)
{
  PpThreadId id;
  if (inputs->len == 0 || !pp_path_get_thread_id (path, &id) || !pp_path_get_thread_id (inputs->pdata[0], &id))
    return TRUE;
  g_autofree char *shape = pp_path_dup_shape (path), *input_shape = pp_path_dup_shape (inputs->pdata[0]);
  return !g_str_equal (shape, input_shape)
         || pp_fail (error, PP_ERROR_USAGE, _ ("“%s” is named like a part of the input. Name the output before it."),
                     path);
}

static gboolean
write_guarded (PpConsole *self, const PpSelection *selection, const GPtrArray *inputs, const char *path,
               PpConsoleWriteFunc write, GError **error)
{
  if (!pp_output_check_not_input (path, inputs, error) || !check_not_part_of_input (path, inputs, error))
    return FALSE;

  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  PpSaveOptions options = {
    .overwrite = pp_arguments_has (self->arguments, "overwrite"),
    .inputs = inputs,
    .notes = notes,
    .progress = pp_terminal_show_progress,
  };
  GError *failure = NULL;
  gboolean written = write (self, selection, path, &options, &failure);
  if (!written && !options.overwrite && g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_EXISTS))
    {
      g_clear_error (&failure);
      g_ptr_array_set_size (notes, 0);
      options.overwrite = TRUE;
      written = confirm_overwriting (path, &failure) && write (self, selection, path, &options, &failure);
    }

  pp_terminal_end_progress ();
  if (written)
    pp_terminal_say_all (notes);
  else
    g_propagate_error (error, failure);
  return written;
}

gboolean
pp_console_write (PpConsole *self, const char *path, PpConsoleWriteFunc write, GError **error)
{
  return pp_console_get_selection (self, error) != NULL && pp_console_write_runs (self, path, write, error);
}

gboolean
pp_console_write_runs (PpConsole *self, const char *path, PpConsoleWriteFunc write, GError **error)
{
  const PpSelection *selection = pp_console_get_runs (self, error);
  return selection != NULL && write_guarded (self, selection, self->loaded->files, path, write, error);
}

gboolean
pp_console_convert (PpConsole *self, const char *path, PpConsoleWriteFunc write, GError **error)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new ();
  for (const char *const *input = self->paths; *input != NULL; input++)
    g_ptr_array_add (files, (gpointer)*input);
  return write_guarded (self, NULL, files, path, write, error);
}
