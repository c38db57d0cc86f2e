/* The formats that have callers and callees: gprof, callgrind and GPTL. The first two measured ring.c. */
#include "rows.h"

static void
test_gprof (void)
{
  g_autoptr (PpTrial) trial = pp_test_load (pp_test_data ("other/gprof"));
  assert_row (trial, 0, "spin", "6 270000 270000");
  assert_row (trial, 0, "main", "nan 0 270000");
  assert_row (trial, 0, "even", "3 0 140000");
  assert_row (trial, 0, "main => even", "1 0 230000");
  assert_row (trial, 0, "odd => spin", "2 90000 90000");
  g_assert_cmpfloat (pp_trial_get_whole (trial, 0, 0), ==, 270000);
}

static void
test_gprof_flat (void)
{
  g_autoptr (PpTrial) trial = load_text (" time   seconds   seconds    calls  ms/call  ms/call  name\n"
                                         " 75,00      0,03     0,03        2    15,00    20,00  f(int, char)\n"
                                         " 25,00      0,04     0,01                             nan\n");
  assert_row (trial, 0, "f(int, char)", "2 30000 nan");
  assert_row (trial, 0, "nan", "nan 10000 nan");
}

/* The values are those of callgrind_annotate, with the levels of a recursion added up. */
static void
test_callgrind (void)
{
  g_autoptr (PpTrial) trial = pp_test_load (pp_test_data ("other/callgrind"));
  assert_row (trial, 0, "spin", "6 60084 60084");
  assert_row (trial, 0, "even", "3 41 50137");
  assert_row (trial, 0, "odd", "2 26 40108");
  assert_row (trial, 0, "main", "1 9 60160");
  g_assert_cmpstr (pp_trial_get_function (trial, pp_test_function (trial, "odd"))->routine->file, ==, "././ring.c");
}

static void
test_callgrind_recursion_without_levels (void)
{
  g_autoptr (PpTrial) trial
      = load_text ("positions: instr line\nevents: Ir Dr\nfn=main\n0x10 1 5\ncfn=f\ncalls=1 0 0\n+2 * 30 4\n"
                   "fn=f\n0x20 2 30 4\njump=1 0 0\n* *\ncfn=f\ncalls=2 0 0\n* * 30 2\n");
  assert_row (trial, 0, "f", "3 30 30");
  assert_row (trial, 0, "main => f", "1 30 30");
  g_assert_cmpfloat (get_metric_value (trial, 0, "main", "Dr", PP_VALUE_INCLUSIVE), ==, 4);
}

static void
test_cachegrind (void)
{
  g_autoptr (PpTrial) trial = load_text ("cmd: app\nevents: Ir\nfl=a.c\nfn=f\n1 2\n2 3\nsummary: 5\n");
  assert_row (trial, 0, "f", "nan 5 nan");
}

static void
test_gptl (void)
{
  g_autoptr (PpTrial) trial = pp_test_load (pp_test_data ("other/gptl"));
  assert_row (trial, 0, "total", "1 1000000 10000000");
  assert_row (trial, 0, "stage 2", "4 4500000 6000000");
  assert_row (trial, 0, "halo", "40 1500000 2000000");
  assert_row (trial, 0, "output => halo", "10 375000 500000");
  assert_row (trial, 0, "total => output", "2 2500000 3000000");
  assert_row (trial, 1, "stage 2", "4 5000000 5000000");

  g_autoptr (PpTrial) quoted = pp_test_load (pp_test_data ("other/gptl/quoted.txt"));
  assert_row (quoted, 0, "a:dyn 1", "1200000 6000000 6000000");
  g_assert_cmpfloat (get_metric_value (quoted, 0, "CPL:RUN", "PAPI_FP_OPS", PP_VALUE_EXCLUSIVE), ==, 3e6);
}

static void
test_gptl_without_tree (void)
{
  g_autoptr (PpTrial) trial
      = load_text ("Stats for thread 0:\n    Called Recurse Wall\na   1 - 2.0\nb   1 - 1.0\nTotal calls = 2\n");
  assert_row (trial, 0, "a", "1 nan 2000000");
}

static void
test_damage (void)
{
  assert_refused ("index % time self children called name\n[1] 100.0 0.1 0.0 1 f [1]\n", "ends within an entry");
  assert_refused ("creator: callgrind-3\nevents: Ir\nfn=f\n1 2\n", "ends before");
  assert_refused ("events: Ir\nfn=(3)\n1 2\n", "input:2: ");
  assert_refused ("Stats for thread 0:\n     Called Recurse Wall\n  a   1 - 2.0\n", "ends within the table");
}

static void
test_real_files (void)
{
  static const struct
  {
    const char *path, *function, *row;
    double total;
  } files[] = {
    { "profiles/other/gprof/cycle.prof", "b", "3 1020000 1020000", 1930000 },
    { "profiles/other/gprof/gnu1.prof", "pattern_search", "541 40000 90000", 330000 },
    { "profiles/other/gprof/darwin.prof", "mcount", "nan 310000 nan", 1210000 },
    { "profiles/other/gprof/ibm.prof", ".fft", "1024 590000 720000", 1170000 },
    { "profiles/other/gptl-shallow-water", "finite difference calculation", "1 6265000 6265000", 6265000 },
    { "profiles/other/selinux.callgrind", NULL, NULL, 95507934985 },
  };
  for (guint i = 0; i < G_N_ELEMENTS (files) && pp_test_shared (files[i].path) != NULL; i++)
    {
      g_autoptr (PpTrial) trial = pp_test_load (pp_test_shared (files[i].path));
      g_autoptr (PpTrial) again = pp_test_repack (trial);
      pp_assert_near (pp_trial_get_layer_total (trial, 0, PP_LAYER_TIMERS, 0), files[i].total);
      if (files[i].function != NULL)
        assert_row (trial, 0, files[i].function, files[i].row);
    }
}

static void
test_callgrind_dumps (void)
{
  const char *const paths[]
      = { pp_test_write ("run/callgrind.out.17", "events: Ir\nfn=(1) solve\n1 5\n", -1),
          pp_test_write ("run/callgrind.out.17.1", "events: Ir\nfn=(1) start\n1 20\nfn=(2) solve\n1 100\n", -1),
          pp_test_write ("run/callgrind.out.170", "events: Ir\nfn=(1) solve\n1 7\n", -1), NULL };
  g_autoptr (PpLoaded) named = pp_load (paths, NULL, NULL);
  g_autoptr (PpTrial) trial = pp_test_load (pp_test_scratch ("run"));
  g_assert_cmpuint (named->trials->len, ==, 1);
  pp_test_assert_same (trial, named->trials->pdata[0]);
  g_assert_cmpuint (pp_trial_get_n_threads (trial), ==, 2);
  pp_assert_near (pp_test_exclusive (trial, 0, "solve"), 105);
  pp_assert_near (pp_test_exclusive (trial, 0, "start"), 20);
  pp_assert_near (pp_test_exclusive (trial, 1, "solve"), 7);
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/gprof/values", test_gprof);
  g_test_add_func ("/gprof/flat", test_gprof_flat);
  g_test_add_func ("/callgrind/values", test_callgrind);
  g_test_add_func ("/callgrind/recursion-without-levels", test_callgrind_recursion_without_levels);
  g_test_add_func ("/callgrind/cachegrind", test_cachegrind);
  g_test_add_func ("/gptl/values", test_gptl);
  g_test_add_func ("/gptl/without-tree", test_gptl_without_tree);
  g_test_add_func ("/graphs/damage", test_damage);
  g_test_add_func ("/graphs/real-files", test_real_files);
  g_test_add_func ("/callgrind/dumps", test_callgrind_dumps);
  return g_test_run ();
}
