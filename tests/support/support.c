#include "support/support.h"

#include "model/cube/builder.h"

#include <glib/gstdio.h>
#include <locale.h>
#include <sys/wait.h>

static void
read_numbers (const char *text, double *numbers, guint n)
{
  for (guint i = 0; i < n; i++)
    {
      char *end;
      pp_accumulate (&numbers[i], g_ascii_strtod (text, &end));
      g_assert_true (end > text);
      text = end;
    }
}

static void
feed_line (PpFeed *feed, const char *line, guint n_metrics)
{
  g_auto (GStrv) fields = g_strsplit (line, "; ", 3);
  g_assert_nonnull (fields[1]);
  if (g_str_has_prefix (line, "event "))
    {
      double n[] = { NAN, NAN, NAN, NAN, NAN };
      read_numbers (fields[1], n, G_N_ELEMENTS (n));
      pp_feed_add_samples (feed, pp_feed_find_event (feed, pp_span (strchr (fields[0], ' '))),
                           &(PpSamples){ n[0], n[1], n[2], n[3], n[4] });
    }
  else if (g_str_has_prefix (line, "meta "))
    pp_feed_add_metadata (feed, pp_span (strchr (fields[0], ' ')), pp_span (fields[1]));
  else if (g_str_has_prefix (line, "snapshot "))
    pp_feed_end_snapshot (feed, pp_span (strchr (fields[0], ' ')), g_ascii_strtoll (fields[1], NULL, 10));
  else
    {
      guint function = pp_feed_find_function (feed, pp_span (fields[0]), pp_span (fields[2]));
      read_numbers (fields[1], pp_feed_get_row (feed, function), PP_COLUMN_EXCLUSIVE (n_metrics));
    }
}

PpTrial *
pp_test_trial (const char *text)
{
  g_autoptr (PpBuilder) builder = pp_builder_new ();
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  gboolean named = g_str_has_prefix (text, "metrics ");
  g_auto (GStrv) metrics = g_strsplit (named ? strchr (lines[0], ' ') + 1 : "TIME", " ", -1);
  for (char **metric = metrics; *metric != NULL; metric++)
    pp_builder_add_metric (builder, *metric, NULL);

  PpFeed *feed = pp_builder_get_feed (builder, 0);
  PpThreadId id = { 0 };
  gboolean started = FALSE;
  for (char **line = lines + named; *line != NULL; line++)
    {
      if (**line == '\0')
        continue;
      if (g_str_has_prefix (*line, "thread "))
        {
          double n[] = { NAN, NAN, NAN };
          read_numbers (strchr (*line, ' '), n, G_N_ELEMENTS (n));
          if (started)
            pp_feed_end_thread (feed, id);
          id = (PpThreadId){ n[0], n[1], n[2] };
        }
      else
        feed_line (feed, *line, g_strv_length (metrics));
      started = TRUE;
    }
  pp_feed_end_thread (feed, id);

  g_autoptr (GError) error = NULL;
  PpTrial *trial = pp_builder_finish (builder, "test", &error);
  g_assert_no_error (error);
  return trial;
}

PpSelection *
pp_test_select (const char *text)
{
  g_autoptr (PpTrial) trial = pp_test_trial (text);
  return pp_selection_new (trial);
}

guint
pp_test_function (const PpTrial *trial, const char *name)
{
  guint found = pp_trial_find_function (trial, name);
  for (guint f = 0; found == PP_NONE && f < pp_trial_get_n_functions (trial); f++)
    {
      const PpFunction *function = pp_trial_get_function (trial, f);
      if (function->depth == 1 && g_str_equal (function->routine->short_name, name))
        found = f;
    }
  if (found == PP_NONE)
    g_error ("no function is called %s", name);
  return found;
}

double
pp_test_value (const PpTrial *trial, int thread, const char *function, PpValue value)
{
  return pp_trial_get_value (trial, thread, pp_test_function (trial, function), (PpMeasure){ 0, value });
}

double
pp_test_exclusive (const PpTrial *trial, int thread, const char *function)
{
  return pp_test_value (trial, thread, function, PP_VALUE_EXCLUSIVE);
}

char *
pp_test_print_table (const PpTable *table, const char *keys)
{
  g_auto (GStrv) names = g_strsplit (keys, " ", -1);
  GString *out = g_string_new (NULL);
  for (guint row = 0; row < pp_table_get_n_rows (table); row++)
    {
      g_string_append_printf (out, "%*s", 2 * (int)pp_table_get_row (table, row)->depth, "");
      for (char **name = names; *name != NULL; name++)
        {
          guint column = pp_table_find_column (table, *name);
          g_assert_cmpuint (column, !=, PP_NONE);
          g_autofree char *cell = pp_table_dup_readable (table, row, column, PP_TIME_AUTO);
          g_string_append_printf (out, "%s%s", cell, name[1] != NULL ? "; " : "\n");
        }
    }
  return g_string_free (out, FALSE);
}

void
pp_test_assert_new_table (PpTable *table, const char *keys, const char *expected)
{
  g_assert_nonnull (table);
  g_autofree char *text = pp_test_print_table (table, keys);
  g_assert_cmpstr (text, ==, expected);
  pp_table_unref (table);
}

void
pp_test_assert_table (PpTabulateFunc tabulate, const PpSelection *selection, const char *keys, const char *expected)
{
  g_autoptr (GError) error = NULL;
  PpTable *table = tabulate (selection, NULL, &error);
  g_assert_no_error (error);
  pp_test_assert_new_table (table, keys, expected);
}

const char *
pp_test_data (const char *relative)
{
  return g_test_get_filename (G_TEST_DIST, "data", relative, NULL);
}

const char *
pp_test_shared (const char *relative)
{
  const char *path = g_test_get_filename (G_TEST_DIST, "..", "..", "shared", relative, NULL);
  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return path;
  g_test_skip ("there is no ../shared folder with this input");
  return NULL;
}

const char *
pp_test_scratch (const char *relative)
{
  char *path = g_build_filename (g_get_home_dir (), "scratch", relative, NULL);
  g_autofree char *folder = *relative != '\0' ? g_path_get_dirname (path) : g_strdup (path);
  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_test_queue_free (path);
  return path;
}

const char *
pp_test_write (const char *relative, const void *data, gssize length)
{
  const char *path = pp_test_scratch (relative);
  g_autoptr (GError) error = NULL;
  /* Without the slow, synced replacement, GLib writes over an existing file and leaves its tail. */
  g_unlink (path);
  g_file_set_contents_full (path, data, length, G_FILE_SET_CONTENTS_NONE, 0644, &error);
  g_assert_no_error (error);
  return path;
}

const char *
pp_test_write_bytes (const char *relative, GBytes *bytes)
{
  return pp_test_write (relative, g_bytes_get_data (bytes, NULL), (gssize)g_bytes_get_size (bytes));
}

GBytes *
pp_test_read (const char *path)
{
  char *content = NULL;
  gsize length = 0;
  g_autoptr (GError) error = NULL;
  g_file_get_contents (path, &content, &length, &error);
  g_assert_no_error (error);
  return g_bytes_new_take (content, length);
}

char *
pp_test_read_text (const char *path)
{
  char *text = NULL;
  g_autoptr (GError) error = NULL;
  g_file_get_contents (path, &text, NULL, &error);
  g_assert_no_error (error);
  return text;
}

PpTestRun *
pp_test_run (const char *program, ...)
{
  g_autoptr (GPtrArray) argv = g_ptr_array_new ();
  g_ptr_array_add (argv, (gpointer)g_test_get_filename (G_TEST_BUILT, program, NULL));
  va_list arguments;
  va_start (arguments, program);
  while (argv->pdata[argv->len - 1] != NULL)
    g_ptr_array_add (argv, va_arg (arguments, char *));
  va_end (arguments);

  g_auto (GStrv) env = g_get_environ ();
  env = g_environ_unsetenv (env, "DISPLAY");
  env = g_environ_unsetenv (env, "WAYLAND_DISPLAY");
  env = g_environ_setenv (env, "HOME", g_get_home_dir (), TRUE);
  env = g_environ_setenv (env, "XDG_CACHE_HOME", g_get_user_cache_dir (), TRUE);
  env = g_environ_setenv (env, "XDG_CONFIG_HOME", g_get_user_config_dir (), TRUE);
  env = g_environ_setenv (env, "XDG_DATA_HOME", g_get_user_data_dir (), TRUE);

  PpTestRun *self = g_new0 (PpTestRun, 1);
  g_autoptr (GError) error = NULL;
  int status = 0;
  g_spawn_sync (pp_test_scratch (""), (char **)argv->pdata, env, G_SPAWN_STDIN_FROM_DEV_NULL, NULL, NULL, &self->out,
                &self->err, &status, &error);
  g_assert_no_error (error);
  self->status = WIFSIGNALED (status) ? 128 + WTERMSIG (status) : WEXITSTATUS (status);
  return self;
}

void
pp_test_run_free (PpTestRun *self)
{
  g_free (self->out);
  g_free (self->err);
  g_free (self);
}

void
pp_test_init (int *argc, char ***argv)
{
  setlocale (LC_ALL, "");
  g_test_init (argc, argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
}
