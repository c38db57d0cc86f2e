/* --findings, --diff, --scaling and perfexplorer, as scripts use them. */
#include "planted.h"

static void
assert_run (PpTestRun *run, int status, const char *text)
{
  g_assert_cmpint (run->status, ==, status);
  pp_assert_contains (status == 0 ? run->out : run->err, text);
  pp_test_run_free (run);
}

static void
test_findings (void)
{
  const char *heat = pp_test_data ("heat/flat");
  assert_run (pp_test_run ("paraprof", "--findings", heat, NULL), 0, "1.  Loop: relax:26 takes longer on node 1");
  assert_run (pp_test_run ("paraprof", "--findings", "--format=csv", heat, NULL), 0,
              "kind,function,thread,saving,message,percent,nodes\n"
              "imbalance,\"Loop: double relax(void) C [{heat.c} {26,3}-{33,3}]\",\"1,0,0\",");
  const char *fine = pack_run (plant_series_run (2, 1), "fine.ppk");
  assert_run (pp_test_run ("paraprof", "--findings", fine, NULL), 0, "Nothing stands out in this run.");
}

static void
test_diff (void)
{
  const char *old = pack_run (plant_series_run (2, 1), "old.ppk"),
             *new = pack_run (plant_series_run (2, 1.1), "new.ppk");
  assert_run (pp_test_run ("paraprof", "--diff", old, new, "--format=csv", NULL), 0,
              "function,before,after,change,ratio\nsolve,4000000,4400000,400000,1.1\n");
  assert_run (pp_test_run ("paraprof", "--diff", old, old, NULL), 0, "5.5 s before, 5.5 s after");
  assert_run (pp_test_run ("paraprof", "--diff", old, NULL), 2, "two runs");
  assert_run (pp_test_run ("paraprof", "--diff", old, "--thread=0", "--with=1", NULL), 0, "node 0 → node 1");
}

static void
test_fail_over (void)
{
  const char *one = pack_run (plant_series_run (1, 1), "1.ppk"), *two = pack_run (plant_series_run (2, 1), "2.ppk");
  const char *slow = pack_run (plant_series_run (2, 1.1), "slow.ppk");
  assert_run (pp_test_run ("paraprof", "--diff", two, slow, "--fail-over", "5%", NULL), 3, "(+10.0 %)");
  assert_run (pp_test_run ("paraprof", "--diff", two, slow, "--fail-over", "10%", NULL), 0, "solve");
  assert_run (pp_test_run ("paraprof", "--diff", slow, two, "--fail-over", "0", NULL), 0, "solve");
  assert_run (pp_test_run ("paraprof", "--diff", two, slow, "--fail-over", "2,5%", NULL), 2, "2.5%");
  assert_run (pp_test_run ("paraprof", "--diff", one, two, "--fail-over", "5%", "--group=MPI", NULL), 3,
              "These functions");
  assert_run (pp_test_run ("paraprof", "--diff", one, two, "--fail-over", "5%", "--filter=slove", NULL), 1, "slove");
}

static void
test_scaling (void)
{
  const char *one = pack_run (plant_series_run (1, 1), "1.ppk"), *four = pack_run (plant_series_run (4, 1), "4.ppk");
  assert_run (
      pp_test_run ("paraprof", "--scaling", four, one, "--format=csv", NULL), 0,
      "threads,time,speedup,efficiency,runs,min,max,stddev\n1,9000000,1,1,1,9000000,9000000,\n4,4500000,2,0.5,");
  assert_run (pp_test_run ("paraprof", "--scaling", one, four, "--weak", "--against=Cores", "--format=csv", NULL), 0,
              "\n4,8,4500000,8,2,");
  assert_run (pp_test_run ("paraprof", "--scaling", one, four, NULL), 0, "MPI_Allreduce()");
  assert_run (pp_test_run ("paraprof", "--scaling", one, four, "--by=group", NULL), 0, "TAU_USER");
  if (HAVE_CAIRO)
    {
      g_autofree char *svg = NULL;
      assert_run (
          pp_test_run ("paraprof", "--scaling", "--weak", one, four, "--image", pp_test_scratch ("s.svg"), NULL), 0,
          "Weak");
      g_assert_true (g_file_get_contents (pp_test_scratch ("s.svg"), &svg, NULL, NULL));
      pp_assert_contains (svg, "<svg");
    }
  assert_run (pp_test_run ("perfexplorer", one, four, NULL), 0, "Strong scaling of TIME");
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/commands/findings", test_findings);
  g_test_add_func ("/commands/diff", test_diff);
  g_test_add_func ("/commands/fail-over", test_fail_over);
  g_test_add_func ("/commands/scaling", test_scaling);
  return g_test_run ();
}
