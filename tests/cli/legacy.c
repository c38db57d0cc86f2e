/* ParaProf's console options: their layouts are kept, and their wrong numbers are not. */
#include "support/console.h"

#define MAIN_ROW "\"main\" 1 0 1 1 0 GROUP=\"A\"\n"

static char *
dup_reference (const char *name)
{
  g_autofree char *relative = g_strconcat ("reference-output/", name, NULL);
  const char *path = pp_test_shared (relative);
  return path != NULL ? pp_test_read_text (path) : NULL;
}

static void
test_text_matches_tau (void)
{
  g_autofree char *expected = dup_reference ("tiny.text.tsv");
  if (expected == NULL)
    return;
  assert_runs ("paraprof", "--text", "out.tsv", TINY);
  g_autofree char *text = pp_test_read_text (pp_test_scratch ("out.tsv"));
  g_assert_cmpstr (text, ==, expected);
}

static void
test_metadump_matches_tau (void)
{
  g_autofree char *expected = dup_reference ("heat-flat.metadump.txt");
  if (expected == NULL)
    return;
  g_autofree char *out = dup_output ("paraprof", "-d", FLAT);
  g_assert_cmpstr (out, ==, expected);
}

static void
test_text_numbers (void)
{
  write_profile ("profile.0.0.0", "\"=f\" 3e9 0.25 0.00075 12345678.5 0 GROUP=\"A|B\"\n\"g\" 1 0 -2 1e300 0\n", "");
  assert_runs ("paraprof", "-t", "out.tsv");
  assert_file_has ("out.tsv",
                   "0\t0\t0\t'=f\t3.0E9\t0.25\t1.23456785E7\t7.5E-4\tA | B\n0\t0\t0\tg\t1.0\t0.0\t1.0E300\t-2.0\t");
}

static void
test_matrix_deviation (void)
{
  assert_runs ("paraprof", "--writecomm", "comm.csv", TINY);
  assert_file_has ("comm.csv", "x cord,y coord,z coord, All Paths CALLS, All Paths MAX, All Paths MIN, All Paths MEAN, "
                               "All Paths STDDEV, All Paths VOLUME, MPI_Send() CALLS,");
  assert_file_has ("comm.csv", "\n1,0,0,10.0,200.0,100.0,150.0,50.0,1500.0,10.0,");
}

static void
test_matrix_ranks_and_names (void)
{
  write_profile ("profile.0.0.0", MAIN_ROW, "\"Message size received from node 2\" 10 8 8 8 640\n");
  write_profile ("profile.2.0.0", MAIN_ROW,
                 "\"Message size sent to node 0\" 10 8 8 8 640\n"
                 "\"Message size sent to node 0 : ns::f(int, int) => send\" 10 8 8 8 640\n");
  assert_runs ("paraprof", "-a", "comm.csv");
  assert_file_has ("comm.csv", ",\" ns::f(int, int) CALLS\",");
  assert_file_has ("comm.csv", ", send VOLUME\n0,2,0,10.0,8.0,8.0,8.0,0.0,80.0,10.0,");
}

static void
test_oss_percentages (void)
{
  g_autofree char *all = dup_output ("paraprof", "--oss", TINY);
  g_autofree char *summaries = dup_output ("paraprof", "--oss", "-s", TINY);
  g_assert_true (g_str_has_suffix (all, summaries));
  g_assert_null (strstr (summaries, "n,c,t"));
  pp_assert_contains (summaries, "       2.5   38.5%   38.5%      2000000000        10  work ");
  pp_assert_contains (summaries, "       0.5    7.7%  100.0%             250      0.25  io\n");
}

static void
test_oss_order_and_digits (void)
{
  assert_prints ("Thread: n,c,t 0,0,0\n"
                 "-------------------------------------------------------------------------------\n"
                 " excl.secs  excl.%   cum.%     PAPI_FP_INS     calls  function\n"
                 "         4   50.0%   50.0%               0         2  MPI_Barrier()\n",
                 "paraprof", "-o", TINY);
  assert_prints ("     1.118   44.7%       -      1732050808         0  work ", "paraprof", "-os", TINY);
}

static void
test_range (void)
{
  assert_runs ("paraprof", "--pack", "tiny.ppk", TINY);
  const char *inputs[] = { TINY, "tiny.ppk" };
  for (guint i = 0; i < G_N_ELEMENTS (inputs); i++)
    {
      g_autofree char *out = dup_output ("paraprof", "--range", "0-1:3", "--oss", inputs[i]);
      pp_assert_contains (out, "n,c,t 3,0,0");
      g_assert_null (strstr (out, "n,c,t 2,0,0"));
    }
}

static void
test_dump_reuses_folders (void)
{
  assert_runs ("paraprof", "--dumprank", "0,2-3", TINY);
  g_assert_true (exists ("MULTI__TIME/profile.3.0.0") && exists ("MULTI__PAPI_FP_INS/profile.2.0.0"));
  g_assert_false (exists ("MULTI__TIME/profile.1.0.0"));
  assert_fails (1, "--overwrite", "paraprof", "--dump", TINY);
  assert_runs ("paraprof", "--dump", "--overwrite", TINY);
  g_assert_true (exists ("MULTI__TIME/profile.1.0.0"));

  assert_fails (1, "No profile for rank 9", "paraprof", "-r", "9", "-w", TINY);
}

static void
test_large_and_fractional_counts (void)
{
  write_profile ("in/profile.0.0.0", "\"main\" 3000000000 0 1 1 0 GROUP=\"A\"\n",
                 "\"e\" 3000000000 2 2 2 12000000000\n");
  assert_runs ("paraprof", "--pack", "big.ppk", "in");
  assert_runs ("paraprof", "--dump", "big.ppk");
  assert_file_has ("profile.0.0.0", "\"main\" 3000000000 0 ");
  assert_prints ("e,6000000000,3000000000,2,2,2,0\n", "paraprof", "--events", "--format", "csv", "big.ppk");

  assert_runs ("paraprof", "--dumpsummary", "-w", TINY);
  assert_file_has ("MULTI__TIME/profile.Mean,AllThreads", "\"io\" 0.25 0 ");
}

static void
test_summary_columns (void)
{
  assert_prints ("   Calls                               Inclusive TIME (Microseconds)                   "
                 "Bytes Transferred                               Name \n"
                 "   Min         Max         Mean        Min             Max             Mean            "
                 "Min             Max             Mean         \n"
                 "       2.000       2.000       2.000   1000000.00000   4000000.00000   2500000.00000"
                 "         0.00000         0.00000         0.00000   MPI_Barrier()\n",
                 "paraprof", "-q", "-x", TINY);
  assert_prints (" 500.00000 1000000500.00000 5000000500.00000 2000000750.00000"
                 "         0.00000         0.00000         0.00000   main [",
                 "paraprof", "-q", TINY);
}

static void
test_summary_bytes (void)
{
  write_profile ("profile.0.0.0", MAIN_ROW "\"MPI_Send()  \" 2 0 1 1 0 GROUP=\"MPI\"\n",
                 "\"Message size sent to node 1 : main => MPI_Send()  \" 2 200 100 150 50000\n");
  assert_prints ("       100.00000       200.00000       150.00000   MPI_Send()\n", "paraprof", "-q");
}

static void
test_ktau_merge (void)
{
  write_profile ("Tprofile.host/profile.0.4242.0", "\"main\" 1 0 900 900 0 GROUP=\"TAU_USER\"\n", "");
  write_profile ("Kprofile.4242/profile.4242.0.0", "\"schedule()\" 3 0 100 100 0 GROUP=\"KTAU_SCHEDULE\"\n", "");
  assert_runs ("ktau_profile_merge", "Kprofile.4242", "Tprofile.host", "out");
  assert_prints ("schedule()", "paraprof", "--table", "--layer", "kernel", "out");

  assert_says (1, "--overwrite", "ktau_profile_merge", "Kprofile.4242", "Tprofile.host", "out");
}

static void
test_merge (void)
{
  assert_runs ("paraprof", "--merge", "all.gz", pp_test_data ("heat/snapshots/snapshot.0.0.0"),
               pp_test_data ("heat/snapshots/snapshot.2.0.0"));
  assert_prints ("n,c,t 0,0,0", "paraprof", "--oss", "all.gz");
  assert_prints ("n,c,t 2,0,0", "paraprof", "--oss", "all.gz");
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/legacy/text-matches-tau", test_text_matches_tau);
  g_test_add_func ("/legacy/metadump-matches-tau", test_metadump_matches_tau);
  g_test_add_func ("/legacy/text-numbers", test_text_numbers);
  g_test_add_func ("/legacy/matrix-deviation", test_matrix_deviation);
  g_test_add_func ("/legacy/matrix-ranks-and-names", test_matrix_ranks_and_names);
  g_test_add_func ("/legacy/oss-percentages", test_oss_percentages);
  g_test_add_func ("/legacy/oss-order-and-digits", test_oss_order_and_digits);
  g_test_add_func ("/legacy/range", test_range);
  g_test_add_func ("/legacy/dump-reuses-folders", test_dump_reuses_folders);
  g_test_add_func ("/legacy/large-and-fractional-counts", test_large_and_fractional_counts);
  g_test_add_func ("/legacy/summary-columns", test_summary_columns);
  g_test_add_func ("/legacy/summary-bytes", test_summary_bytes);
  g_test_add_func ("/legacy/ktau-merge", test_ktau_merge);
  g_test_add_func ("/legacy/merge", test_merge);
  return g_test_run ();
}
