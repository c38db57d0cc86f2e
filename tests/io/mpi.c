/* paraprof-mpi on local processes. */
#include "support/compare.h"

#include <sys/wait.h>

#define PROGRAM g_test_get_filename (G_TEST_BUILT, "paraprof-mpi", NULL)

static const char good[] = "1 templated_functions_MULTI_TIME\n# Name Calls Subrs Excl Incl ProfileCalls #\n"
                           "\"main\" 1 0 5 5 0 GROUP=\"TAU_USER\"\n0 aggregates\n";

/* Returns the exit status. */
static int
run_mpi (const char *const *argv, char **errors)
{
  static const char *const settings[][2] = {
    { "OMPI_ALLOW_RUN_AS_ROOT", "1" },
    { "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1" },
    { "OMPI_MCA_rmaps_base_oversubscribe", "1" },
    { "OMPI_MCA_plm", "isolated" },
    { "OMPI_MCA_oob_tcp_if_include", "lo" },
    { "OMPI_MCA_pml", "ob1" },
    { "OMPI_MCA_btl", "self,vader" },
    { "OMPI_MCA_mpi_yield_when_idle", "1" },
    { "ASAN_OPTIONS", "detect_leaks=0" }, /* Open MPI does not free what it sets up */
  };
  g_auto (GStrv) env = g_environ_setenv (g_get_environ (), "HOME", pp_test_scratch (""), TRUE);
  for (guint i = 0; i < G_N_ELEMENTS (settings); i++)
    env = g_environ_setenv (env, settings[i][0], settings[i][1], TRUE);

  int status = 0;
  g_autoptr (GError) error = NULL;
  g_spawn_sync (NULL, (char **)argv, env, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, errors, &status, &error);
  g_assert_no_error (error);
  g_assert_true (WIFEXITED (status));
  return WEXITSTATUS (status);
}

static int
pack_on (guint n_processes, const char *input, const char *output, char **errors)
{
  g_autofree char *count = g_strdup_printf ("%u", n_processes);
  return run_mpi ((const char *const[]){ "mpirun", "-np", count, PROGRAM, "--pack", output, input, NULL }, errors);
}

static void
test_same_as_one_process (void)
{
  static const struct
  {
    const char *input;
    guint n_processes;
  } cases[] = {
    { "tiny", 1 },          { "tiny", 2 },         { "tiny", 3 },
    { "heat/callpath", 4 }, { "heat/sampled", 3 }, { "heat/snapshots", 2 },
    { "heat/merged", 3 },   { "heat/summary", 2 }, { "odd/nan-values", 4 },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *name = g_strdup_printf ("%u.ppk", i), *errors = NULL;
      g_test_message ("%s on %u", cases[i].input, cases[i].n_processes);
      g_assert_cmpint (pack_on (cases[i].n_processes, pp_test_data (cases[i].input), pp_test_scratch (name), &errors),
                       ==, 0);
      g_autoptr (PpTrial) packed = pp_test_load (pp_test_scratch (name));
      g_autoptr (PpTrial) original = pp_test_load (pp_test_data (cases[i].input));
      pp_test_assert_same (packed, original);
    }
}

static void
test_damage_fails_the_job (void)
{
  pp_test_write ("run/profile.0.0.0", good, -1);
  pp_test_write ("run/profile.1.0.0", good, -1);
  pp_test_write ("run/profile.2.0.0", good, strstr (good, "5 5") - good);

  g_autofree char *errors = NULL;
  g_assert_cmpint (pack_on (3, pp_test_scratch ("run"), pp_test_scratch ("out.ppk"), &errors), ==, 1);
  pp_assert_contains (errors, "profile.2.0.0:3");
  g_assert_false (g_file_test (pp_test_scratch ("out.ppk"), G_FILE_TEST_EXISTS));
}

static void
test_an_existing_file_stays (void)
{
  g_autofree char *errors = NULL;
  const char *path = pp_test_write ("out.ppk", "precious", -1);
  g_assert_cmpint (pack_on (2, pp_test_data ("tiny"), path, &errors), ==, 1);
  pp_assert_contains (errors, "already exists");
  g_autofree char *contents = pp_test_read_text (path);
  g_assert_cmpstr (contents, ==, "precious");
}

/* As when each node has the profiles of its own ranks on its own disk. The second finds none of its share. */
static void
test_disks_of_their_own (void)
{
  pp_test_write ("a/profile.0.0.0", good, -1);
  pp_test_write ("b/profile.2.0.0", good, -1);
  const char *out = pp_test_scratch ("out.ppk");
  const char *argv[] = { "mpirun", "-np", "1", "-wdir", pp_test_scratch ("a"), PROGRAM, "--pack", out,
                         ":",      "-np", "1", "-wdir", pp_test_scratch ("b"), PROGRAM, "--pack", out,
                         NULL };
  g_autofree char *errors = NULL;
  g_assert_cmpint (run_mpi (argv, &errors), ==, 1);
  pp_assert_contains (errors, "do not all see the same profiles");
  g_assert_false (g_file_test (out, G_FILE_TEST_EXISTS));
}

static void
test_further_runs_are_mentioned (void)
{
  pp_test_write ("run/profile.1.0.0", good, -1);
  pp_test_write ("run/spawn-1/profile.0.0.0", good, -1);
  g_autofree char *errors = NULL;
  g_assert_cmpint (pack_on (2, pp_test_scratch ("run"), pp_test_scratch ("out.ppk"), &errors), ==, 0);
  pp_assert_contains (errors, "spawn-1 is a run of its own");
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/mpi/same-as-one-process", test_same_as_one_process);
  g_test_add_func ("/mpi/damage-fails-the-job", test_damage_fails_the_job);
  g_test_add_func ("/mpi/an-existing-file-stays", test_an_existing_file_stays);
  g_test_add_func ("/mpi/disks-of-their-own", test_disks_of_their_own);
  g_test_add_func ("/mpi/further-runs-are-mentioned", test_further_runs_are_mentioned);
  return g_test_run ();
}
