#include "support/console.h"

#define PARAPROF "paraprof", "--db", "my.db"
#define N_UPLOADERS 6

static void
test_round_trip (void)
{
  assert_prints ("The library is empty", PARAPROF, "--db-list");
  assert_prints ("db:1\ndb:2\n", PARAPROF, "--upload", "--experiment", "modes", FLAT, CALLPATH);
  assert_prints ("db:2,heat,modes,callpath,4,", PARAPROF, "--db-list", "--format", "csv");
  assert_prints ("No trial matches", PARAPROF, "--db-list", "--filter", "hostname=nowhere");

  assert_runs (PARAPROF, "--pack", "out.ppk", "db:1");
  g_autofree char *stored = dup_output ("paraprof", "--table", "--format", "csv", "out.ppk");
  g_autofree char *original = dup_output ("paraprof", "--table", "--format", "csv", FLAT);
  g_assert_cmpstr (stored, ==, original);
  assert_prints ("flat → callpath", PARAPROF, "--diff", "db:heat/modes");
  assert_fails (1, "is also an input", PARAPROF, "--pack", "my.db", "--overwrite", "db:1");
}

static void
test_rename_and_delete (void)
{
  assert_runs (PARAPROF, "--upload", FLAT, CALLPATH);
  assert_fails (2, "renames one trial", PARAPROF, "--db-rename", "--name", "x", "db:heat");
  assert_runs (PARAPROF, "--db-rename", "--experiment", "kept", "db:2");
  assert_fails (2, "Say which trials", PARAPROF, "--db-delete", "--yes");
  assert_fails (2, "not an address", PARAPROF, "--db-delete", "--yes", "1");
  assert_fails (1, "Nothing was deleted", PARAPROF, "--db-delete", "db:1");
  assert_fails (1, "no such trial as “db:9”", PARAPROF, "--db-delete", "--yes", "db:1", "db:9");
  assert_runs (PARAPROF, "--table", "db:1");
  assert_runs (PARAPROF, "--db-delete", "--yes", "db:heat/Default");
  assert_fails (1, "no such trial", PARAPROF, "--table", "db:1");
  assert_runs (PARAPROF, "--table", "db:heat/kept/callpath");
}

static void
test_trace_needs_consent (void)
{
  assert_fails (2, "--as-profile", PARAPROF, "--upload", FLAT, pp_test_data ("heat/trace-merged"));
  g_assert_false (exists ("my.db"));
  assert_prints ("db:1", PARAPROF, "--upload", "--as-profile", pp_test_data ("heat/trace-merged"));
}

/* They also race to create the file. */
static void
test_uploads_at_once (void)
{
  g_autofree char *program = g_test_build_filename (G_TEST_BUILT, "paraprof", NULL);
  g_autoptr (GPtrArray) uploaders = g_ptr_array_new_with_free_func (g_object_unref);
  for (int i = 0; i < N_UPLOADERS; i++)
    g_ptr_array_add (uploaders,
                     g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL,
                                       program, "--db", pp_test_scratch ("my.db"), "--upload", FLAT, CALLPATH, NULL));
  for (int i = 0; i < N_UPLOADERS; i++)
    g_assert_true (g_subprocess_wait_check (uploaders->pdata[i], NULL, NULL));

  g_autofree char *csv = dup_output (PARAPROF, "--db-list", "--format", "csv");
  g_auto (GStrv) lines = g_strsplit (g_strchomp (csv), "\n", -1);
  g_assert_cmpuint (g_strv_length (lines), ==, 1 + 2 * N_UPLOADERS);
  assert_runs (PARAPROF, "--upload", "--experiment", "copies", "db:");
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/library/console/round-trip", test_round_trip);
  g_test_add_func ("/library/console/rename-and-delete", test_rename_and_delete);
  g_test_add_func ("/library/console/trace-needs-consent", test_trace_needs_consent);
  g_test_add_func ("/library/console/uploads-at-once", test_uploads_at_once);
  return g_test_run ();
}
