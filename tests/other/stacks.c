/* The formats that have whole stacks as text: folded stacks and perf. */
#include "rows.h"

#include <glib/gstdio.h>

static void
test_folded (void)
{
  g_autoptr (PpTrial) trial = pp_test_load (pp_test_data ("other/folded/app.folded"));
  assert_row (trial, 0, "main", "nan 1 50");
  assert_row (trial, 0, "solve", "nan 35 39");
  assert_row (trial, 0, "main => solve => solve", "nan 20 24");
  assert_row (trial, 0, "read", "nan 2 10");
  assert_row (trial, 0, "read [kernel]", "nan 8 8");
}

static void
test_folded_arrow (void)
{
  g_autoptr (PpTrial) trial = load_text ("main;x => y;operator<=> 3\n");
  assert_row (trial, 0, "main => x ⇒ y => operator<=>", "nan 3 3");
}

static void
test_folded_out (void)
{
  g_autoptr (PpTestRun) run = pp_test_run ("paraprof", "--folded", "out", pp_test_data ("other/folded"), NULL);
  g_assert_cmpstr (run->err, ==, "");
  g_autoptr (PpTrial) before = pp_test_load (pp_test_data ("other/folded")),
                      after = pp_test_load (pp_test_scratch ("out"));
  pp_test_assert_same (before, after);
}

static void
test_folded_out_of_tau (void)
{
  static const char *const runs[] = { "heat/callpath", "heat/depth2", "heat/sampled" };
  for (guint i = 0; i < G_N_ELEMENTS (runs); i++)
    {
      g_autoptr (PpTestRun) run
          = pp_test_run ("paraprof", "-w", "--folded", "out.folded", pp_test_data (runs[i]), NULL);
      g_assert_cmpint (run->status, ==, 0);
      g_autoptr (PpTrial) before = pp_test_load (pp_test_data (runs[i])),
                          after = pp_test_load (pp_test_scratch ("out.folded"));
      g_assert_cmpfloat_with_epsilon (pp_trial_get_whole (after, 0, 0), pp_trial_get_whole (before, PP_THREAD_TOTAL, 0),
                                      50);
    }
}

/* The values are those of "perf report --children --show-total-period" for the same recording of pay.c. */
static void
test_perf (void)
{
  g_autoptr (PpTrial) trial = pp_test_load (pp_test_data ("other/perf/perf.txt"));
  g_assert_cmpuint (pp_trial_get_n_threads (trial), ==, 2);
  assert_row (trial, 1, "fib", "nan 20000 20000");
  assert_row (trial, 0, "main", "nan 0 40000");
  assert_row (trial, 0, "read_zero", "nan 16000 16000");
  assert_row (trial, 0, "do_syscall_64", "nan 0 24000");
  assert_row (trial, 0, "__libc_start_call_main => main => touch_pages => asm_exc_page_fault", "nan 0 16000");
  g_assert_cmpfloat (get_metric_value (trial, 0, "touch_pages", "page-faults/period=2000/", PP_VALUE_EXCLUSIVE), ==,
                     16000);
  g_assert_cmpfloat (
      get_metric_value (trial, 0, "touch_pages", "cpu-clock/period=4000000/ in kernel", PP_VALUE_EXCLUSIVE), ==, 16000);

  g_autoptr (PpTestRun) run
      = pp_test_run ("paraprof", "--findings", "--format", "csv", pp_test_data ("other/perf"), NULL);
  pp_assert_contains (run->out, "touch_pages (16 ms in asm_exc_page_fault)");
}

static void
test_perf_without_stacks (void)
{
  g_autoptr (PpTrial) trial = load_text (
      "  my app 2 70/70 [001] 1.5: 3000 cpu-clock:u:  55ca23dc91e9 f(int (*)(int)) const+0x50 (/a (old)/app "
      "(deleted))\n"
      "  my app 2 70/70 [001] 1.6: 1000 cpu-clock:u:  ffffffff81799156 nfs_read+0xd6 (/lib/modules/nfs.ko)\n"
      "  my app 2 90/91 [001] 1.7: 2000 cpu-clock:u:  7f714201b465 [unknown] (/usr/lib/libm.so.6)\n");
  assert_row (trial, 0, "f(int (*)(int)) const", "nan 3 nan");
  assert_row (trial, 1, "[libm.so.6]", "nan 2 nan");
  g_assert_cmpint (pp_trial_get_thread_id (trial, 1).node, ==, 1);
  g_assert_cmpstr (pp_trial_lookup_metadata (trial, 0, "Thread Name"), ==, "my app 2");
  g_assert_cmpint (pp_trial_get_function (trial, pp_test_function (trial, "nfs_read"))->layer, ==, PP_LAYER_KERNEL);
  g_assert_cmpfloat (pp_trial_get_whole (trial, 0, 0), ==, 4);
}

static void
test_perf_ranks (void)
{
  pp_test_write ("run/perf.0.txt", "app 7 1.5: 10 cycles: \n\t12 f (app)\n\n", -1);
  pp_test_write ("run/perf.3.txt", "app 7 1.5: sched:sched_switch: 1a prev_pid=7\n\t12 f (app)\n\n", -1);
  g_autoptr (PpTrial) trial = pp_test_load (pp_test_scratch ("run"));
  g_assert_cmpint (pp_trial_get_thread_id (trial, 1).node, ==, 3);
  assert_row (trial, 0, "f", "nan 10 10");
  assert_row (trial, 1, "f", "nan nan nan");
  g_assert_cmpfloat (get_metric_value (trial, 1, "f", "sched:sched_switch", PP_VALUE_EXCLUSIVE), ==, 1);
}

static void
test_perf_data (void)
{
  const char *perf = pp_test_write ("bin/perf",
                                    "#!/bin/sh\n[ -s \"${4#--input=}\" ] || exit 9\n"
                                    "case $4 in *bad) echo 'wrong magic' >&2; exit 1;; esac\n"
                                    "echo 'app 7/7 1.5: 5000 cpu-clock: 12 f (/app)'\n",
                                    -1);
  g_assert_cmpint (g_chmod (perf, 0700), ==, 0);
  g_autofree char *path = g_strdup (g_getenv ("PATH"));
  const char *good = pp_test_write ("-x; $(a) b", "PERFILE2", -1), *bad = pp_test_write ("bad", "PERFILE2", -1);

  g_setenv ("PATH", pp_test_scratch ("bin"), TRUE);
  g_autoptr (PpTrial) trial = pp_test_load (good);
  assert_row (trial, 0, "f", "nan 5 nan");
  g_autofree char *failed = pp_test_dup_load_error (bad);
  pp_assert_contains (failed, "wrong magic");

  g_setenv ("PATH", pp_test_scratch ("nothing"), TRUE);
  g_autofree char *missing = pp_test_dup_load_error (good);
  pp_assert_contains (missing, "not installed");
  g_setenv ("PATH", path, TRUE);
}

static void
test_damage (void)
{
  assert_refused ("app 7 1.5: 10 cycles: \n\t12 f (app)\n\t13 ma", "input:3: The file ends within a sample");
  assert_refused ("app 7 1.5: 10 cycles: \n\t12 f (app)\n\nwhat\n", "input:4: ");
  assert_refused ("Dear reader;\nthis is a letter.\n", "callgrind");
  assert_refused ("a;b 1\ra;c 2\r", "CR alone");
  g_autofree char *message = pp_test_dup_load_error (pp_test_write ("a.folded", "a;b 1\na;c\n", -1));
  pp_assert_contains (message, "a.folded:2: ");
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/folded/values", test_folded);
  g_test_add_func ("/folded/arrow", test_folded_arrow);
  g_test_add_func ("/folded/out", test_folded_out);
  g_test_add_func ("/folded/out-of-tau", test_folded_out_of_tau);
  g_test_add_func ("/perf/values", test_perf);
  g_test_add_func ("/perf/without-stacks", test_perf_without_stacks);
  g_test_add_func ("/perf/ranks", test_perf_ranks);
  g_test_add_func ("/perf/data", test_perf_data);
  g_test_add_func ("/stacks/damage", test_damage);
  return g_test_run ();
}
