#include "support/console.h"
#include "support/load.h"

static char *
dup_pprof (const char *folder, const char *first, const char *second)
{
  g_setenv ("PROFILEDIR", folder, TRUE);
  g_autofree char *out = dup_output ("pprof", first, second);
  g_unsetenv ("PROFILEDIR");
  g_autofree char *source = g_strconcat (folder, "/", NULL);
  GString *text = g_string_new (out);
  g_string_replace (text, source, "", 1);
  return g_string_free (text, FALSE);
}

static void
test_matches_tau (void)
{
  static const char *const cases[][4] = {
    { "heat/flat", "heat-flat.pprof" },
    { "heat/flat", "heat-flat.pprof-a", "-a" },
    { "heat/flat", "heat-flat.pprof-b", "-b" },
    { "heat/flat", "heat-flat.pprof-c", "-m", "-c" },
    { "heat/flat", "heat-flat.pprof-d", "-d" },
    { "heat/flat", "heat-flat.pprof-e", "-e" },
    { "heat/flat", "heat-flat.pprof-i", "-i" },
    { "heat/flat", "heat-flat.pprof-l", "-l" },
    { "heat/flat", "heat-flat.pprof-m", "-c", "-m" },
    { "heat/flat", "heat-flat.pprof-p", "-p" },
    { "heat/flat", "heat-flat.pprof-r", "-r" },
    { "heat/flat", "heat-flat.pprof-s", "-s" },
    { "heat/flat", "heat-flat.pprof-nodes-1-2", "1", "2" },
    { "public/workflow", "workflow.pprof" },
    { "tiny/MULTI__PAPI_FP_INS", "tiny-PAPI_FP_INS.pprof" },
  };
  const char *profiles = pp_test_shared ("profiles"), *references = pp_test_shared ("reference-output");
  if (profiles == NULL || references == NULL)
    return;
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *folder = g_build_filename (profiles, cases[i][0], NULL);
      g_autofree char *path = g_strdup_printf ("%s/%s.txt", references, cases[i][1]);
      g_autofree char *expected = pp_test_read_text (path);
      g_autofree char *out = dup_pprof (folder, cases[i][2], cases[i][3]);
      g_assert_cmpstr (out, ==, expected);
    }
}

static void
test_times (void)
{
  write_profile ("profile.0.0.0",
                 "\"main [{a.c} {1,1}-{9,1}]\" 1 3e9 103706900 3723456000 0 GROUP=\"A\"\n"
                 "\"MPI_Wait()  \" 3e9 0 123 27791900 0 GROUP=\"MPI\"\n"
                 "\"never\" 0 0 0 0 0 GROUP=\"A\"\n",
                 "");
  g_autofree char *out = dup_output ("pprof");
  g_assert_true (g_str_has_prefix (out, "Reading Profile files in profile.*\n\nNODE 0;CONTEXT 0;THREAD 0:\n"));
  g_assert_true (g_str_has_suffix (out,
                                   "100.0     1:43.706  1:02:03.456           1       3E+09 3723456000 main \n"
                                   "  0.7        0.123       27,791       3E+09           0          0 MPI_Wait() \n"));
  assert_prints ("  0.7        0.123        27792 ", "pprof", "-p");
}

static void
test_joins_names (void)
{
  static const char form[]
      = "\"f [{a.c} {1}]\" 1 0 %d000 %d000 0 GROUP=\"A\"\n\"f [{a.c} {2}]\" 1 0 %d000 %d000 0 GROUP=\"A\"\n";
  g_autofree char *first = g_strdup_printf (form, 1, 1, 5, 5), *second = g_strdup_printf (form, 5, 5, 2, 2);
  write_profile ("profile.0.0.0", first, "");
  write_profile ("profile.1.0.0", second, "");
  assert_prints ("           13           13           4", "pprof", "-s");
  assert_prints ("            7            7           2", "pprof", "-sx");
}

static void
test_gap_in_ranks (void)
{
  write_profile ("run.0.0.0", "\"main\" 1 0 1000 1000 0 GROUP=\"A\"\n", "");
  write_profile ("run.2.0.0", "\"main\" 1 0 3000 3000 0 GROUP=\"A\"\n", "");
  assert_prints ("NODE 2;CONTEXT 0;THREAD 0:", "pprof", "-f", "run");
  assert_prints ("Reading Profile files in run.*\n", "pprof", "-f", "run");
}

static void
test_others_count_time_once (void)
{
  /* Beside main's own 4 s of 26 s there are 22 s, whatever the call paths repeat. */
  assert_prints (" 84.6       22,000       22,000          49           0     448980 -others-\n", "pprof", "-s", "-n",
                 "1", TINY);
}

static void
test_dumped_extremes_have_groups (void)
{
  assert_prints ("\n< 0 \"MPI_Barrier()\" excl 1000000 16.67 GROUP=\"MPI\"\n", "pprof", "-d", "-x", TINY);
  assert_prints ("\n> 1 \"io\" excl 2000000 25.00 GROUP=\"TAU_IO\"\n", "pprof", "-d", "-x", TINY);
}

static void
test_other_inputs (void)
{
  assert_runs ("paraprof", "--pack", "tiny.ppk", TINY);
  assert_prints ("38.5       10,000       10,000          40", "pprof", "-s", "tiny.ppk");
  assert_prints ("8E+09       8E+09          40", "pprof", "-s", "--metric", "PAPI_FP_INS", "tiny.ppk");
}

static void
test_dump_is_read_back (void)
{
  g_autofree char *dump = dup_output ("pprof", "-d", "-x", "-a", TINY);
  pp_test_write ("dump", dump, -1);
  static const char *const tables[] = { "--table", "--events" };
  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    {
      g_autofree char *original = dup_output ("paraprof", tables[i], "--thread", "0", TINY);
      g_autofree char *read_back = dup_output ("paraprof", tables[i], "--thread", "0", "-f", "pprof", "dump");
      g_assert_cmpstr (read_back, ==, original);
    }
}

static void
test_cut_dump_is_refused (void)
{
  g_autofree char *dump = dup_output ("pprof", "-d", TINY, "0");
  /* The last line's time per call and name repeat what came before. */
  gsize needed = strrchr (g_strchomp (dump), '\n') - dump + strlen ("\n100.0 ") + 2 * (size_t)13 + 2 * (size_t)12;
  for (gsize length = 0; length < needed; length++)
    {
      const char *path = pp_test_write ("dump", dump, (gssize)length);
      g_autofree char *message = pp_test_dup_load_error (path);
      pp_assert_contains (message, path);
    }
  pp_test_write ("dump", dump, (gssize)needed);
  assert_prints ("work", "paraprof", "--table", "dump");
  pp_test_write ("dump", g_strdelimit (dump, "\n", '\r'), -1);
  assert_fails (1, "CR alone", "paraprof", "--table", "dump");
}

static void
test_missing_calls (void)
{
  pp_test_write ("a.folded", "main;solve 12\n", -1);
  assert_prints ("100.0          12          12           -           -          - solve\n", "pprof", "a.folded");
  g_autofree char *dump = dup_output ("pprof", "-d", "a.folded");
  pp_test_write ("dump", dump, -1);
  assert_prints ("\nsolve,,", "paraprof", "--format", "csv", "dump");
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_unsetenv ("PROFILEDIR");
  g_test_add_func ("/pprof/matches-tau", test_matches_tau);
  g_test_add_func ("/pprof/times", test_times);
  g_test_add_func ("/pprof/joins-names", test_joins_names);
  g_test_add_func ("/pprof/gap-in-ranks", test_gap_in_ranks);
  g_test_add_func ("/pprof/others-count-time-once", test_others_count_time_once);
  g_test_add_func ("/pprof/dumped-extremes-have-groups", test_dumped_extremes_have_groups);
  g_test_add_func ("/pprof/other-inputs", test_other_inputs);
  g_test_add_func ("/pprof/dump-is-read-back", test_dump_is_read_back);
  g_test_add_func ("/pprof/cut-dump-is-refused", test_cut_dump_is_refused);
  g_test_add_func ("/pprof/missing-calls", test_missing_calls);
  return g_test_run ();
}
