/* The command line itself: help, mistakes and exit statuses. */
#include "support/console.h"

static void
test_help_fits_a_screen (void)
{
  g_autofree char *help = dup_output ("paraprof", "--help");
  g_auto (GStrv) lines = g_strsplit (help, "\n", -1);
  g_assert_cmpuint (g_strv_length (lines), <=, 24);
  for (char **line = lines; *line != NULL; line++)
    g_assert_cmpint (g_utf8_strlen (*line, -1), <=, 80);

  assert_prints ("-r, --dumprank RANKS", "paraprof", "--help-all");
  assert_prints ("paraprof " PP_VERSION "\n", "paraprof", "--version");
  assert_prints ("Usage: pprof", "pprof", "--help");
  assert_prints ("Kprofile* Tprofile* OUT", "ktau_profile_merge.py", "--help");
}

static void
test_options_stand_anywhere (void)
{
  g_autofree char *before = dup_output ("paraprof", "--table", "--top", "1", "--format", "csv", TINY);
  g_autofree char *after = dup_output ("paraprof", "-fix-xquartz", TINY, "--top=1", "-libgl_indirect", "--format=csv",
                                       "-i", "-j", "/tau", "-f", "profiles", "--jobs", "1");
  g_assert_cmpstr (before, ==, after);
  assert_fails (1, "--odd", "paraprof", "--table", "--", "--odd");
}

static void
test_mistakes (void)
{
  assert_fails (2, "Did you mean --table?", "paraprof", "--tabel", TINY);
  assert_fails (2, "Did you mean --table?", "paraprof", "-table", TINY);
  assert_fails (2, "Did you mean --table?", "paraprof", "-tabel", TINY);
  assert_fails (2, "en dash", "paraprof", "-–pack", "a.ppk", TINY);
  assert_fails (2, "again: --pack", "paraprof", "—pack", "a.ppk", TINY);
  assert_fails (2, "needs a value", "paraprof", TINY, "--pack", "--overwrite");
  assert_fails (2, "takes no value", "paraprof", "--table=1", TINY);
  assert_fails (2, "whole number", "paraprof", "--top", "-3", TINY);
  assert_fails (2, "text, csv, json", "paraprof", "--format", "xml", TINY);
  assert_fails (2, "PAPI_FP_INS", "paraprof", "--table", "--metric", "PAPI_FP_IN", TINY);
  assert_fails (2, "goes with --image", "paraprof", "--table", "--dark", TINY);
  assert_fails (2, "one table at a time", "paraprof", "--table", "--tree", "--format", "json", TINY);
  assert_fails (2, "separate runs", "paraprof", "--table", TINY, FLAT);
  assert_fails (2, "a folder to write", "ktau_profile_merge", "Kprofile.1", "Tprofile.a", "Tprofile.b");
  assert_fails (1, "no option -z", "pprof", "-z");
}

static void
test_incomplete_expression (void)
{
  assert_says (2, "\n  x=TIME/\n         ^\n", "paraprof", "--table", "--derive", "x=TIME/", TINY);
}

static void
test_table_without_display (void)
{
  g_autoptr (PpTestRun) run = pp_test_run ("paraprof", TINY, NULL);
  g_assert_cmpint (run->status, ==, 0);
  pp_assert_contains (run->out, "MPI_Barrier()");
  pp_assert_contains (run->err, "instead of the window");
  g_assert_cmpstr (strchr (run->err, '\n'), ==, "\n");
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/usage/help-fits-a-screen", test_help_fits_a_screen);
  g_test_add_func ("/usage/options-stand-anywhere", test_options_stand_anywhere);
  g_test_add_func ("/usage/mistakes", test_mistakes);
  g_test_add_func ("/usage/incomplete-expression", test_incomplete_expression);
  g_test_add_func ("/usage/table-without-display", test_table_without_display);
  return g_test_run ();
}
