/* --findings, --diff, --scaling and perfexplorer, as scripts use them. */
#include "planted.h"
#include "support/console.h"

static void
test_findings (void)
{
  assert_prints ("1.  Loop: relax:26 takes longer on node 1", "paraprof", "--findings", FLAT);
  assert_prints ("kind,function,thread,saving,message,percent,nodes\n"
                 "imbalance,\"Loop: double relax(void) C [{heat.c} {26,3}-{33,3}]\",\"1,0,0\",",
                 "paraprof", "--findings", "--format=csv", FLAT);
  const char *fine = pack_run (plant_series_run (2, 1), "fine.ppk");
  assert_prints ("Nothing stands out in this run.", "paraprof", "--findings", fine);
}

static void
test_diff (void)
{
  const char *old = pack_run (plant_series_run (2, 1), "old.ppk"),
             *new = pack_run (plant_series_run (2, 1.1), "new.ppk");
  assert_prints ("function,before,after,change,ratio\nsolve,4000000,4400000,400000,1.1\n", "paraprof", "--diff", old,
                 new, "--format=csv");
  assert_prints ("5.5 s before, 5.5 s after", "paraprof", "--diff", old, old);
  assert_says (2, "two runs", "paraprof", "--diff", old);
  assert_prints ("node 0 → node 1", "paraprof", "--diff", old, "--thread=0", "--with=1");
}

static void
test_fail_over (void)
{
  const char *one = pack_run (plant_series_run (1, 1), "1.ppk"), *two = pack_run (plant_series_run (2, 1), "2.ppk");
  const char *slow = pack_run (plant_series_run (2, 1.1), "slow.ppk");
  assert_says (3, "(+10.0 %)", "paraprof", "--diff", two, slow, "--fail-over", "5%");
  assert_prints ("solve", "paraprof", "--diff", two, slow, "--fail-over", "10%");
  assert_prints ("solve", "paraprof", "--diff", slow, two, "--fail-over", "0");
  assert_says (2, "2.5%", "paraprof", "--diff", two, slow, "--fail-over", "2,5%");
  assert_says (3, "These functions", "paraprof", "--diff", one, two, "--fail-over", "5%", "--group=MPI");
  assert_says (1, "slove", "paraprof", "--diff", one, two, "--fail-over", "5%", "--filter=slove");
}

static void
test_scaling (void)
{
  const char *one = pack_run (plant_series_run (1, 1), "1.ppk"), *four = pack_run (plant_series_run (4, 1), "4.ppk");
  assert_prints (
      "threads,time,speedup,efficiency,runs,min,max,stddev\n1,9000000,1,1,1,9000000,9000000,\n4,4500000,2,0.5,",
      "paraprof", "--scaling", four, one, "--format=csv");
  assert_prints ("\n4,8,4500000,8,2,", "paraprof", "--scaling", one, four, "--weak", "--against=Cores", "--format=csv");
  assert_prints ("MPI_Allreduce()", "paraprof", "--scaling", one, four);
  assert_prints ("TAU_USER", "paraprof", "--scaling", one, four, "--by=group");
  if (HAVE_CAIRO)
    {
      assert_prints ("Weak", "paraprof", "--scaling", "--weak", one, four, "--image", "s.svg");
      assert_file_has ("s.svg", "<svg");
    }
  assert_prints ("Strong scaling of TIME", "perfexplorer", one, four);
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
