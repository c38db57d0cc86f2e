/* Each rule on a run that was planted for it, and silence on runs that are fine. */
#include "planted.h"

#include "model/analysis/findings/findings.h"
#include "model/cube/edits.h"
#include "support/load.h"

#define FINDINGS "kind function thread saving"

static void
assert_trial_finds (const PpTrial *trial, const char *expected)
{
  g_autoptr (PpSelection) selection = pp_selection_new (trial);
  pp_test_assert_table (pp_findings_tabulate, selection, FINDINGS, expected);
}

/* The trial of @run, which is taken over, after a check of its findings. */
static PpTrial *
new_checked_trial (GString *run, const char *expected)
{
  PpTrial *trial = pp_test_trial (run->str);
  g_string_free (run, TRUE);
  assert_trial_finds (trial, expected);
  return trial;
}

static void
assert_finds (GString *run, const char *expected)
{
  pp_trial_unref (new_checked_trial (run, expected));
}

static const PpFinding *
get_finding (const PpTrial *trial, guint index)
{
  return &pp_trial_get_findings (trial, NULL)->items[index];
}

static void
test_balanced (void)
{
  GString *run = g_string_new (NULL);
  g_autoptr (GRand) noise = g_rand_new_with_seed (1);
  for (guint rank = 0; rank < 64; rank++)
    {
      double work = 9 * g_rand_double_range (noise, 0.97, 1.03);
      plant_thread (run, rank, 0);
      g_string_append_printf (run, "meta Hostname; n%u\n", rank / 4);
      plant (run, "solve", 100, work);
      plant (run, "MPI_Allreduce()", 100, 10 - work);
      plant (run, "MPI_Init()", 1, 0.4);
      for (guint thread = 1; thread < 3; thread++)
        {
          plant_thread (run, rank, thread);
          plant (run, thread == 1 ? "solve" : "progress_engine", 100, thread == 1 ? work : 10.4);
        }
    }
  assert_finds (run, "");
}

static void
test_imbalance (void)
{
  GString *run = g_string_new (NULL);
  for (guint rank = 0; rank < 4; rank++)
    {
      plant_thread (run, rank, 0);
      plant (run, "work", rank == 2 ? 30 : 10, rank == 2 ? 6 : 2);
      plant (run, "MPI_Barrier()", 1, rank == 2 ? 0 : 4);
      plant (run, "MPI_Init()", 1, 0.5);
    }
  g_autoptr (PpTrial) trial
      = new_checked_trial (run, "imbalance; work; node 2; 3 s\nmpi; MPI_Barrier(); –; –\nefficiency; –; –; –\n");
  pp_assert_contains (get_finding (trial, 0)->evidence, "called 30 times there, against a mean of 15");

  const PpEfficiency *efficiency = &pp_trial_get_findings (trial, NULL)->efficiency;
  pp_assert_near (efficiency->load_balance, 0.5);
  pp_assert_near (efficiency->communication, 1);
  pp_assert_near (efficiency->parallel, 0.5);
}

/* Two routines that are uneven in opposite ways cost time only if the ranks wait between them. */
static void
test_opposite_imbalances (void)
{
  for (guint waiting = 0; waiting <= 1; waiting++)
    {
      GString *run = g_string_new (NULL);
      for (guint rank = 0; rank < 2; rank++)
        {
          plant_thread (run, rank, 0);
          plant (run, "push", 1, 4 + rank);
          plant (run, "field", 1, 5 - rank);
          plant (run, "MPI_Barrier()", 2, waiting);
        }
      assert_finds (run, waiting ? "imbalance; push; node 1; 500 ms\nimbalance; field; node 0; 500 ms\n" : "");
    }
}

static void
test_spread_imbalance (void)
{
  GString *run = g_string_new (NULL);
  for (guint rank = 0; rank < 4; rank++)
    {
      plant_thread (run, rank, 0);
      for (guint i = 0; i < 20; i++)
        plant (run, (char[]){ 'a' + i, '\0' }, 1, rank == 3 ? 1.2 : 1);
    }
  assert_finds (run, "imbalance; a; node 3; 3 s\n");
}

/* Only the main threads call MPI, and a worker's time outside its timers is idleness. */
static void
test_workers_with_workers (void)
{
  GString *run = g_string_new (NULL);
  for (guint thread = 0; thread < 10; thread++)
    {
      double work = thread == 7 ? 10 : 9;
      plant_thread (run, thread / 5, thread % 5);
      plant (run, "OpenMP_PARALLEL_REGION: wait_list", 1, work - 4);
      plant (run, "OpenMP_IMPLICIT_BARRIER: wait_list", 1, 10 - work);
      plant (run, "smooth", 1, 4);
      plant (run, thread % 5 == 0 ? "MPI_Wait()" : ".TAU application", 1, 1);
    }
  assert_finds (run, "imbalance; OpenMP_PARALLEL_REGION: wait_list; node 1, thread 2; 875 ms\n");
}

static void
test_serial_rank (void)
{
  GString *run = g_string_new (NULL);
  for (guint rank = 0; rank < 4; rank++)
    {
      plant_thread (run, rank, 0);
      plant (run, "solve", 1, 18);
      plant (run, rank == 0 ? "read_mesh" : "MPI_Bcast()", 1, 2);
      plant (run, rank == 0 ? "partition" : "MPI_Scatter()", 1, 1);
    }
  assert_finds (run, "serial; read_mesh; node 0; 2.25 s\n");
}

static void
test_serial_thread (void)
{
  GString *run = g_string_new (NULL);
  for (guint thread = 0; thread < 4; thread++)
    {
      plant_thread (run, 0, thread);
      plant (run, "region", 1, 8);
      plant (run, thread == 0 ? "assemble" : ".TAU application", 1, 2);
    }
  assert_finds (run, "serial; assemble; node 0, thread 0; 1.5 s\n");
}

static GString *
plant_hosts (double calls_on_slow_host)
{
  GString *run = g_string_new (NULL);
  for (guint rank = 0; rank < 8; rank++)
    {
      gboolean is_slow = rank / 2 == 2;
      plant_thread (run, rank, 0);
      g_string_append_printf (run, "meta Hostname; n%u\n", rank / 2);
      plant (run, "solve", is_slow ? calls_on_slow_host : 10, is_slow ? 9.6 : 8);
      plant (run, "pack", 10, is_slow ? 2.4 : 2);
      plant (run, "MPI_Barrier()", 1, is_slow ? 0 : 2);
    }
  return run;
}

static void
test_slow_host (void)
{
  g_autoptr (PpTrial) trial = new_checked_trial (plant_hosts (10), "slow-host; –; node 4; 2 s\n");
  g_assert_cmpstr (get_finding (trial, 0)->headline, ==, "Host n2 is 20 % slower than the usual host.");
  assert_finds (plant_hosts (12), "imbalance; solve; node 4; 1.2 s\nimbalance; pack; node 4; 300 ms\n");
}

static void
test_groups (void)
{
  GString *run = g_string_new (NULL);
  for (guint rank = 0; rank < 8; rank++)
    {
      plant_thread (run, rank, 0);
      plant (run, rank % 4 == 3 ? "ice" : "ocean", 1, rank % 4 == 3 ? 10 : 9);
      plant (run, "MPI_Recv()", 1, rank % 4 == 3 ? 0 : 1);
    }
  g_autoptr (PpTrial) trial = new_checked_trial (run, "group; ice; –; 750 ms\ngroup; ocean; –; –\n");
  g_autoptr (PpSelection) selection = pp_selection_new (trial);
  g_assert_cmpstr (pp_finding_follow (get_finding (trial, 0), selection), ==, "overview");
  g_assert_cmpuint (pp_trial_get_n_threads (selection->trial), ==, 2);
  g_assert_cmpint (pp_trial_get_thread_id (selection->trial, 1).node, ==, 7);
  pp_test_assert_table (pp_findings_tabulate, selection, "kind", "");
  pp_selection_set_scope (selection, NULL, NULL);
  pp_test_assert_table (pp_findings_tabulate, selection, "nodes", "3,7\n0-2,4-6\n");
}

static void
test_outside_the_program (void)
{
  GString *run = g_string_new (NULL);
  for (guint rank = 0; rank < 2; rank++)
    {
      plant_thread (run, rank, 0);
      g_string_append (run, "main; 1 4 0 20e6\nhalo; 1 1 8e6 13e6\nMPI_Wait(); 1e5 0 5e6 5e6; MPI\n"
                            "write(); 1 0 2e6 2e6; TAU_IO\nMPI_File_write(); 1 0 1e6 1e6; MPI\n"
                            "MPI_Init(); 1 0 4e6 4e6; MPI\nschedule(); 9 0 3e6 3e6; TAU_KERNEL_MERGE\n"
                            "main => halo; 1 1 8e6 13e6\nmain => halo => MPI_Wait(); 1e5 0 5e6 5e6; MPI\n");
    }
  g_autoptr (PpTrial) trial
      = new_checked_trial (run, "mpi; MPI_Wait(); –; 5 s\nio; write(); –; 3 s\nefficiency; –; –; –\n"
                                "startup; MPI_Init(); –; –\nkernel; schedule(); –; –\n");
  pp_assert_contains (get_finding (trial, 0)->evidence, "MPI_Wait() from halo (5 s)");
  pp_assert_contains (get_finding (trial, 0)->evidence, "100,000 times, for 50 µs each");
  pp_assert_near (pp_trial_get_findings (trial, NULL)->efficiency.communication, 10.0 / 16);
}

static void
test_counters (void)
{
  GString *run = g_string_new ("metrics TIME PAPI_TOT_INS PAPI_TOT_CYC PAPI_L2_TCM\n"
                               "gather; 1 0 5e6 5e6 4e9 4e9 1e10 1e10 2e8 2e8\n"
                               "divide; 1 0 3e6 3e6 3e9 3e9 6e9 6e9 1 1\n"
                               "dgemm; 1 0 6e6 6e6 3e10 3e10 1e10 1e10 1 1\n"
                               "cold; 1 0 10 10 1 1 100 100 1 1\n");
  g_autoptr (PpTrial) trial = new_checked_trial (run, "cache; gather; –; –\nipc; divide; –; –\n");
  pp_assert_contains (get_finding (trial, 0)->evidence, "Instructions per cycle: 0.4");

  g_autoptr (PpSelection) selection = pp_selection_new (trial);
  pp_finding_follow (get_finding (trial, 1), selection);
  g_assert_true (selection->whole == trial);
  pp_assert_near (pp_trial_get_value (selection->trial, selection->thread, selection->function, selection->measure),
                  0.5);
}

static void
test_tiny_routines (void)
{
  GString *run = g_string_new (NULL);
  plant (run, "solve", 1, 8);
  plant (run, "index", 2e6, 2);
  g_autoptr (PpTrial) trial = new_checked_trial (run, "overhead; index; –; 1 s\n");
  pp_assert_contains (get_finding (trial, 0)->evidence, "--selective");

  run = g_string_new (NULL);
  plant (run, "solve", 1, 8);
  plant (run, "index", 2e6, 2);
  assert_finds (g_string_append (run, "meta Source Profiler; gprof\n"), "");
}

static void
test_regrouping (void)
{
  GString *run = g_string_new (NULL);
  plant (run, "solve", 1, 8);
  plant (run, "dump", 1, 2);
  g_autoptr (PpTrial) trial = new_checked_trial (run, "");
  g_autoptr (PpTrial) regrouped = pp_trial_new_regrouped (trial, &(guint){ pp_test_function (trial, "dump") }, 1, "IO");
  assert_trial_finds (regrouped, "io; dump; –; 2 s\n");
}

static void
test_no_time (void)
{
  g_autoptr (PpTrial) counted
      = pp_test_trial ("metrics PAPI_TOT_INS\nthread 0 0 0\nwork; 1 0 900 900\nthread 1 0 0\nwork; 1 0 300 300");
  g_autofree char *saving = pp_findings_describe_saving (pp_trial_get_findings (counted, NULL), 0, PP_TIME_AUTO);
  pp_assert_contains (saving, "300 instructions");
  assert_finds (g_string_new ("thread 0 0 0\nmain; 1 0 0 0\nthread 1 0 0\nmain; 1 0 0 0"), "");
  assert_finds (g_string_new ("thread 0 0 1\nmain; 1 0 5 5\nthread 0 0 2\nmain; 1 0 5 5"), "");
}

static void
assert_first (const char *path, const char *function, int thread)
{
  g_autoptr (PpTrial) trial = pp_test_load (path);
  g_assert_cmpuint (get_finding (trial, 0)->function, ==, pp_test_function (trial, function));
  g_assert_cmpint (get_finding (trial, 0)->thread, ==, thread);
}

static void
test_heat (void)
{
  assert_first (pp_test_data ("heat/flat"), "Loop: relax:26", 1);
  assert_first (pp_test_data ("heat/callpath"), "Loop: relax:26", 1);
  assert_first (pp_test_data ("heat/summary"), "Loop: relax:26", PP_THREAD_NONE);
}

static void
test_real_runs (void)
{
  const char *mpas = pp_test_shared ("profiles/public/mpas.ppk");
  const char *gromacs = pp_test_shared ("profiles/public/gromacs/256.ppk");
  if (mpas == NULL || gromacs == NULL)
    return;
  assert_first (mpas, "adv", 26);
  assert_first (gromacs, "MPI_Sendrecv()", PP_THREAD_NONE);
}

static void
test_relabeling (void)
{
  g_autoptr (PpTrial) trial = pp_test_trial ("thread 0 0 0\nf; 1 0 900 900\nthread 1 0 0\nf; 1 0 300 300");
  pp_assert_contains (get_finding (trial, 0)->headline, "f takes longer");
  g_autoptr (PpTrial) relabeled = pp_trial_new_relabeled (trial, 0, "solver");
  pp_assert_contains (get_finding (relabeled, 0)->headline, "solver takes longer");
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/findings/balanced", test_balanced);
  g_test_add_func ("/findings/imbalance", test_imbalance);
  g_test_add_func ("/findings/opposite-imbalances", test_opposite_imbalances);
  g_test_add_func ("/findings/spread-imbalance", test_spread_imbalance);
  g_test_add_func ("/findings/workers-with-workers", test_workers_with_workers);
  g_test_add_func ("/findings/serial-rank", test_serial_rank);
  g_test_add_func ("/findings/serial-thread", test_serial_thread);
  g_test_add_func ("/findings/slow-host", test_slow_host);
  g_test_add_func ("/findings/groups", test_groups);
  g_test_add_func ("/findings/outside-the-program", test_outside_the_program);
  g_test_add_func ("/findings/counters", test_counters);
  g_test_add_func ("/findings/tiny-routines", test_tiny_routines);
  g_test_add_func ("/findings/regrouping", test_regrouping);
  g_test_add_func ("/findings/no-time", test_no_time);
  g_test_add_func ("/findings/heat", test_heat);
  g_test_add_func ("/findings/real-runs", test_real_runs);
  g_test_add_func ("/findings/relabeling", test_relabeling);
  return g_test_run ();
}
