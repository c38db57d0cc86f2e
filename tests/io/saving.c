/* Outputs appear whole or not at all, and harm nothing. */
#include "model/derive/derive.h"
#include "model/parallel.h"
#include "support/compare.h"

#include <glib/gstdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

static guint
count_entries (const char *folder)
{
  g_autoptr (GDir) listing = g_dir_open (pp_test_scratch (folder), 0, NULL);
  guint n = 0;
  while (g_dir_read_name (listing) != NULL)
    n++;
  return n;
}

static void
assert_is_old (const char *path)
{
  g_autofree char *text = pp_test_read_text (path);
  g_assert_cmpstr (text, ==, "old");
}

static void
test_existing_output (void)
{
  g_autoptr (PpTrial) trial = pp_test_load (pp_test_data ("tiny"));
  const char *path = pp_test_write ("out/a.ppk", "old", -1);
  g_autoptr (GError) error = NULL;
  pp_save_ppk (trial, path, PP_TEST_SAVE_DEFAULTS, &error);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS);
  g_clear_error (&error);

  g_autoptr (GPtrArray) inputs = g_ptr_array_new ();
  g_ptr_array_add (inputs, (gpointer)pp_test_scratch ("out/../out/a.ppk"));
  g_assert_false (pp_save_ppk (trial, path, &(PpSaveOptions){ TRUE, inputs }, &error));
  pp_assert_contains (error->message, "is also an input");
  assert_is_old (path);

  GStatBuf status;
  g_chmod (path, 0600);
  g_assert_true (pp_save_ppk (trial, path, &(PpSaveOptions){ .overwrite = TRUE }, NULL));
  g_assert_true (g_stat (path, &status) == 0 && (status.st_mode & 0777) == 0600);
  g_assert_cmpuint (count_entries ("out"), ==, 1);
}

static void
send_signal (const char *stage, double fraction, gpointer data)
{
  if (fraction > 0.5 || g_str_equal (stage, "Packing"))
    raise (GPOINTER_TO_INT (data));
}

/* Saves over old files in a child that meets @signal_number in mid-write or, for 0, a disk that takes 300 bytes. */
static void
check_failed_save (gboolean packed, int signal_number)
{
  pp_parallel_set_jobs (1);
  g_autoptr (PpTrial) trial = pp_test_load (pp_test_data ("tiny"));
  const char *old = pp_test_write (packed ? "out/a.ppk" : "out/MULTI__TIME/profile.0.0.0", "old", -1);
  guint n_before = count_entries ("out");
  pid_t child = fork ();
  if (child == 0)
    {
      PpSaveOptions options
          = { .overwrite = TRUE, .progress = send_signal, .progress_data = GINT_TO_POINTER (signal_number) };
      signal (SIGINT, SIG_DFL);
      signal (SIGXFSZ, SIG_IGN);
      if (signal_number == 0)
        setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 300, 300 });
      _exit (packed ? pp_save_ppk (trial, old, &options, NULL)
                    : pp_save_profiles (trial, pp_test_scratch ("out"), NULL, 0, &options, NULL));
    }

  int status;
  waitpid (child, &status, 0);
  g_assert_cmpint (status, ==, signal_number);
  assert_is_old (old);
  /* A kill can leave a hidden temporary behind, and nothing else. */
  g_assert_cmpuint (count_entries ("out"), <=, n_before + (signal_number == SIGKILL || (packed && signal_number != 0)));
  g_assert_true (packed || count_entries ("out/MULTI__TIME") == 1);
}

static void
test_failed_saves (void)
{
  const int signals[] = { 0, SIGINT, SIGKILL };
  for (gsize i = 0; i < 2 * G_N_ELEMENTS (signals); i++)
    check_failed_save (i % 2, signals[i / 2]);
}

static void
test_failed_move_is_undone (void)
{
  g_autoptr (PpTrial) trial = pp_test_load (pp_test_data ("tiny"));
  const char *old = pp_test_write ("out/MULTI__TIME/profile.0.0.0", "old", -1);
  pp_test_write ("out/MULTI__TIME/profile.3.0.0/in-the-way", "", 0);
  g_assert_false (
      pp_save_profiles (trial, pp_test_scratch ("out"), NULL, 0, &(PpSaveOptions){ .overwrite = TRUE }, NULL));
  assert_is_old (old);
  g_assert_cmpuint (count_entries ("out/MULTI__TIME"), ==, 2);
}

static void
test_dump (void)
{
  g_autoptr (PpTrial) trial = pp_test_trial ("metrics TIME ../../x ..?..?x\nthread 0 0 0\nf; 3e9 0 1 1 2 2 3 3\n"
                                             "thread 1 0 0\ng; 1 0 1 1 2 2 3 3\n");
  const char *out = pp_test_scratch ("a/out");
  g_assert_true (pp_save_profiles (trial, out, (const int[]){ 0 }, 1, PP_TEST_SAVE_DEFAULTS, NULL));
  g_assert_false (pp_save_profiles (trial, out, (const int[]){ 1 }, 1, PP_TEST_SAVE_DEFAULTS, NULL));
  g_assert_true (pp_save_profiles (trial, out, NULL, 0, &(PpSaveOptions){ .overwrite = TRUE }, NULL));
  g_assert_true (pp_save_summary_profiles (trial, out, PP_TEST_SAVE_DEFAULTS, NULL));
  g_assert_cmpuint (count_entries ("a"), ==, 1);
  g_assert_cmpuint (count_entries ("a/out"), ==, 3);

  g_autoptr (PpTrial) again = pp_test_load (out);
  pp_test_assert_same (trial, again);
  g_autofree char *mean = pp_test_read_text (pp_test_scratch ("a/out/MULTI__TIME/profile.Mean,AllThreads"));
  pp_assert_contains (mean, "\"g\" 0.5 0 0.5 0.5 0 GROUP");
}

static void
test_formula_is_packed (void)
{
  g_autoptr (PpTrial) trial = pp_test_load (pp_test_data ("tiny"));
  guint rate;
  g_autoptr (PpTrial) derived = pp_trial_new_derived (trial, "R = PAPI_FP_INS / TIME", &rate, NULL, NULL);
  g_autoptr (PpTrial) again = pp_test_repack (derived);
  g_assert_cmpstr (pp_trial_get_metric (again, rate)->unit.label, ==, "MFLOP/s");
  pp_assert_near (pp_trial_get_value (again, PP_THREAD_MEAN, pp_test_function (again, "work"), (PpMeasure){ rate }),
                  800);
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  /* First, so that it forks before there are other threads. */
  g_test_add_func ("/saving/failed-saves", test_failed_saves);
  g_test_add_func ("/saving/existing-output", test_existing_output);
  g_test_add_func ("/saving/failed-move-is-undone", test_failed_move_is_undone);
  g_test_add_func ("/saving/dump", test_dump);
  g_test_add_func ("/saving/formula-is-packed", test_formula_is_packed);
  return g_test_run ();
}
