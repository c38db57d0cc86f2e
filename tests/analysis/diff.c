/* Comparing two runs. */
#include "planted.h"

#include "model/analysis/compare/diff.h"

#define CHANGES "name before after change"

static PpSelection *
select_two (const char *before, const char *after)
{
  return select_runs (pp_test_trial (before), pp_test_trial (after), NULL);
}

static void
assert_changes (const PpSelection *selection, const char *expected)
{
  pp_test_assert_table (pp_diff_tabulate, selection, CHANGES, expected);
}

static void
assert_refused (const PpSelection *selection, const char *reason)
{
  g_autoptr (GError) error = NULL;
  g_assert_null (pp_diff_tabulate (selection, NULL, &error));
  g_assert_error (error, PP_ERROR, PP_ERROR_NO_DATA);
  pp_assert_contains (error->message, reason);
}

static void
test_one_sided (void)
{
  g_autoptr (PpSelection) selection = select_two ("kept; 1 0 10 10\ngone; 1 0 7 7", "new; 1 0 2 2\nkept; 1 0 15 15");
  pp_test_assert_table (pp_diff_tabulate, selection, CHANGES " ratio",
                        "gone; 7 µs; –; -7 µs; –\nkept; 10 µs; 15 µs; 5 µs; 1.50\nnew; –; 2 µs; 2 µs; –\n");
}

/* The first loop moves onto the very lines that the second had. */
static void
test_moved_lines (void)
{
  g_autoptr (PpSelection) selection = select_two ("Loop: f [{old/a.c} {10,1}-{15,1}]; 1 0 10 10\n"
                                                  "Loop: f [{old/a.c} {20,1}-{25,1}]; 1 0 20 20\n"
                                                  "g [{a.c} {30,1}-{40,1}]; 1 0 30 30\n"
                                                  "h [{a.c} {50,1}-{60,1}]; 1 0 40 40",
                                                  "Loop: f [{new/a.c} {20,1}-{25,1}]; 1 0 14 14\n"
                                                  "Loop: f [{new/a.c} {30,1}-{35,1}]; 1 0 23 23\n"
                                                  "g [{b.c} {1,1}-{19,1}]; 1 0 32 32\n"
                                                  "h [{a.c} {70,1}-{85,1}] [THROTTLED]; 1 0 41 41");
  pp_test_assert_table (pp_diff_tabulate, selection, "before after",
                        "10 µs; 14 µs\n20 µs; 23 µs\n30 µs; 32 µs\n40 µs; 41 µs\n");
}

static void
test_namesakes (void)
{
  g_autoptr (PpSelection) selection
      = select_two ("init [{a.c} {9,1}-{12,1}]; 1 0 10 10\ninit [{b.c} {1,1}-{4,1}]; 1 0 20 20",
                    "init [{a.c} {2,1}-{5,1}]; 1 0 12 12\ninit [{b.c} {7,1}-{10,1}]; 1 0 21 21");
  assert_changes (selection, "init; 10 µs; 12 µs; 2 µs\ninit; 20 µs; 21 µs; 1 µs\n");
}

static void
test_samples (void)
{
  g_autoptr (PpSelection) selection = select_two ("[SAMPLE] f [{a.c} {3}]; 1 0 10 10\n[SAMPLE] f [{a.c} {4}]; 1 0 5 5",
                                                  "[SAMPLE] f [{a.c} {9}]; 1 0 18 18");
  pp_test_assert_table (pp_diff_tabulate, selection, "before after", "15 µs; 18 µs\n");
}

static void
test_thread_counts (void)
{
  g_autoptr (PpSelection) selection = select_runs (plant_series_run (2, 1), plant_series_run (4, 1), NULL);
  assert_changes (selection, "solve; 4 s; 2 s; -2 s\nMPI_Allreduce(); 500 ms; 1.5 s; 1 s\nsetup; 1 s; 1 s; 0 s\n");
  selection->thread = 3;
  assert_refused (selection, "has no node 3");
}

static void
test_metrics (void)
{
  g_autoptr (PpSelection) selection = select_two ("metrics PAPI_FP_INS TIME\nf; 1 0 100 100 10 10\ng; 1 0 1 1 1 1",
                                                  "metrics TIME CPU_TIME PAPI_FP_INS\nf; 1 0 5 5 5 5 100 100");
  g_assert_true (pp_selection_derive (selection, "PAPI_FP_INS / TIME", NULL));
  assert_changes (selection, "f; 10 MFLOP/s; 20 MFLOP/s; 10 MFLOP/s\ng; 1 MFLOP/s; –; –\n");
  selection->measure.metric = 1;
  assert_refused (selection, "no metric “CPU_TIME”");
}

static void
test_two_threads (void)
{
  g_autoptr (PpSelection) selection = select_runs (pp_test_trial ("f; 1 0 1 1\nthread 1 0 0\nf; 1 0 4 4"), NULL);
  assert_refused (selection, "two runs");
  selection->thread = 0;
  selection->other_thread = 1;
  assert_changes (selection, "f; 1 µs; 4 µs; 3 µs\n");
}

static void
test_adding_runs (void)
{
  g_autoptr (PpSelection) selection
      = select_runs (pp_test_trial ("f; 1 0 1 1"), pp_test_trial ("f; 1 0 2 2"), pp_test_trial ("f; 1 0 4 4"), NULL);
  assert_changes (selection, "f; 1 µs; 4 µs; 3 µs\n");
  pp_sides_add_run (selection, 1, 3);
  pp_sides_add_run (selection, 0, 3);
  assert_changes (selection, "f; 2 µs; 1 µs; -1 µs\n");
}

static void
test_paths (void)
{
  g_autoptr (PpSelection) selection = select_two (
      "m [{a.c} {1}]; 1 2 1 9\nf; 1 0 5 5\ng; 1 0 3 3\nm [{a.c} {1}] => f; 1 0 5 5\nm [{a.c} {1}] => g; 1 0 3 3",
      "m [{a.c} {7}]; 1 1 1 13\nf; 1 1 8 12\ng; 1 0 4 4\nm [{a.c} {7}] => f; 1 1 8 12\n"
      "m [{a.c} {7}] => f => g; 1 0 4 4");
  pp_test_assert_table (pp_diff_tree_tabulate, selection, CHANGES,
                        "m; 9 µs; 13 µs; 4 µs\n  f; 5 µs; 12 µs; 7 µs\n    g; –; 4 µs; 4 µs\n");
  g_autoptr (PpDiffTree) tree = pp_diff_tree_new (selection, NULL);
  pp_assert_near (tree->unseen, 3);

  selection->layers = PP_LAYER_PATHS;
  pp_test_assert_table (pp_diff_tabulate, selection, "before after", "–; 4 µs\n5 µs; 8 µs\n3 µs; –\n");
}

/* A rate over next to no time is noise, and so is its difference from any other. */
static void
test_negligible_rates (void)
{
  g_autoptr (PpSelection) selection
      = pp_test_select ("metrics TIME PAPI_FP_INS\n"
                        "thread 0 0 0\nbrief; 1 0 1 1 900 900\nown; 1 0 1e4 1e4 3e4 3e4\nwork; 1 0 1e4 1e4 1e4 1e4\n"
                        "thread 1 0 0\nbrief; 1 0 1e4 1e4 5e4 5e4\nwork; 1 0 1e4 1e4 2e4 2e4");
  g_assert_true (pp_selection_derive (selection, "PAPI_FP_INS / TIME", NULL));
  selection->thread = 0;
  selection->other_thread = 1;
  const char *expected = "work; 1 MFLOP/s\nown; –\nbrief; -895 MFLOP/s\n";
  pp_test_assert_table (pp_diff_tabulate, selection, "name change", expected);
  pp_test_assert_table (pp_diff_tabulate_threads, selection, "function difference", expected);

  g_autoptr (PpDiff) diff = pp_diff_new (selection, NULL);
  g_assert_true (g_array_index (diff->changes, PpChange, 2).negligible);
  g_assert_cmpfloat (diff->max, ==, 3);

  selection->sort = PP_SORT_NAME;
  pp_test_assert_table (pp_diff_tabulate_threads, selection, "function", "brief\nown\nwork\n");
}

static void
test_whole_of_the_slowest (void)
{
  g_autoptr (PpSelection) selection = select_two ("thread 0 0 0\nf; 1 0 10 10\nthread 1 0 0\nf; 1 0 10 10",
                                                  "thread 0 0 0\nf; 1 0 5 5\nthread 1 0 0\nf; 1 0 15 15");
  selection->thread = PP_THREAD_MAX;
  g_autoptr (PpDiff) diff = pp_diff_new (selection, NULL);
  g_autofree char *totals = pp_diff_describe_totals (diff, PP_TIME_AUTO);
  g_assert_cmpstr (totals, ==, "Whole run: 10 µs before, 15 µs after (+50.0 %).");
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/diff/one-sided", test_one_sided);
  g_test_add_func ("/diff/moved-lines", test_moved_lines);
  g_test_add_func ("/diff/namesakes", test_namesakes);
  g_test_add_func ("/diff/samples", test_samples);
  g_test_add_func ("/diff/thread-counts", test_thread_counts);
  g_test_add_func ("/diff/metrics", test_metrics);
  g_test_add_func ("/diff/two-threads", test_two_threads);
  g_test_add_func ("/diff/adding-runs", test_adding_runs);
  g_test_add_func ("/diff/paths", test_paths);
  g_test_add_func ("/diff/negligible-rates", test_negligible_rates);
  g_test_add_func ("/diff/whole-of-the-slowest", test_whole_of_the_slowest);
  return g_test_run ();
}
