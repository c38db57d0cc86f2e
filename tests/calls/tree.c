#include "model/calls/tree/tree.h"
#include "model/calls/statistics.h"
#include "support/support.h"

static const char full[] = "thread 0 0 0\n"
                           "main; 1 3 10 100\n"
                           "solve; 2 4 30 60\n"
                           "save; 1 1 10 30\n"
                           "wait; 5 0 50 50\n"
                           "main => solve; 2 4 30 60\n"
                           "main => save; 1 1 10 30\n"
                           "main => solve => wait; 4 0 30 30\n"
                           "main => save => wait; 1 0 20 20\n";

/* main calls a and b, both call c, and c calls d: measured with TAU_CALLPATH_DEPTH=2. */
static const char diamond[] = "thread 0 0 0\n"
                              "main; 1 2 10 100\n"
                              "a; 1 1 5 65\n"
                              "b; 1 3 5 25\n"
                              "c; 4 8 40 80\n"
                              "d; 8 0 40 40\n"
                              "main => a; 1 1 5 65\n"
                              "main => b; 1 3 5 25\n"
                              "a => c; 1 2 30 60\n"
                              "b => c; 3 6 10 20\n"
                              "c => d; 8 0 40 40\n";

static const char sampled[] = "thread 0 0 0\n"
                              "main; 1 1 20 100\n"
                              "work; 1 0 80 80\n"
                              "main => work; 1 0 80 80\n"
                              "[CONTEXT] main; 2 0 0 18\n"
                              "[CONTEXT] work; 8 0 0 75\n"
                              "[UNWIND] outer; 5 0 0 50\n"
                              "[SAMPLE] f; 7 0 68 68\n"
                              "[SAMPLE] g; 3 0 25 25\n"
                              "main => [CONTEXT] main; 2 0 0 18\n"
                              "main => [CONTEXT] main => [SAMPLE] f; 2 0 18 18\n"
                              "main => work => [CONTEXT] work; 8 0 0 75\n"
                              "main => work => [CONTEXT] work => [SAMPLE] g; 3 0 25 25\n"
                              "main => work => [CONTEXT] work => [UNWIND] outer; 5 0 0 50\n"
                              "main => work => [CONTEXT] work => [UNWIND] outer => [SAMPLE] f; 5 0 50 50\n";

/* One line for each node: name, calls, exclusive and inclusive, then "~" for an estimate. */
static char *
print_tree (const PpSelection *selection, const PpCallTree *tree)
{
  guint n, metric = selection->measure.metric;
  const PpCallNode *nodes = pp_call_tree_get_nodes (tree, &n);
  double *by_value[PP_N_VALUES] = { NULL };
  pp_call_tree_dup_several (tree, metric, (PpValue[]){ PP_VALUE_CALLS, PP_VALUE_EXCLUSIVE, PP_VALUE_INCLUSIVE }, 3,
                            by_value);
  g_autofree double *calls = by_value[PP_VALUE_CALLS], *exclusive = by_value[PP_VALUE_EXCLUSIVE],
                    *inclusive = by_value[PP_VALUE_INCLUSIVE];
  GString *out = g_string_new (NULL);
  for (guint i = 0; i < n; i++)
    {
      g_string_append_printf (out, "%*s%s", 2 * (int)nodes[i].depth, "",
                              pp_trial_get_function (selection->trial, nodes[i].function)->routine->name);
      const double numbers[] = { calls[i], exclusive[i], inclusive[i] };
      for (guint k = 0; k < G_N_ELEMENTS (numbers); k++)
        if (isnan (numbers[k]))
          g_string_append (out, " -");
        else
          g_string_append_printf (out, " %g", numbers[k]);
      g_string_append (out, nodes[i].flags & PP_NODE_ESTIMATED ? " ~\n" : "\n");
    }
  return g_string_free (out, FALSE);
}

static void
assert_tree (const PpSelection *selection, gboolean inverted, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PpCallTree) tree = pp_call_tree_new (selection, &error);
  g_assert_no_error (error);
  g_autoptr (PpCallTree) inverse = pp_call_tree_new_inverted (tree);
  g_autofree char *text = print_tree (selection, inverted ? inverse : tree);
  g_assert_cmpstr (text, ==, expected);
}

static void
assert_top_down (const char *paths, const char *expected)
{
  g_autoptr (PpSelection) selection = pp_test_select (paths);
  assert_tree (selection, FALSE, expected);
}

static void
assert_bottom_up (const char *paths, const char *expected)
{
  g_autoptr (PpSelection) selection = pp_test_select (paths);
  assert_tree (selection, TRUE, expected);
}

static void
test_full_paths (void)
{
  assert_top_down (full, "main 1 10 100\n"
                         "  solve 2 30 60\n"
                         "    wait 4 30 30\n"
                         "  save 1 10 30\n"
                         "    wait 1 20 20\n");
  assert_bottom_up (full, "wait 5 50 50\n"
                          "  solve 4 30 30\n"
                          "    main 4 30 30\n"
                          "  save 1 20 20\n"
                          "    main 1 20 20\n"
                          "solve 2 30 60\n"
                          "  main 2 30 60\n"
                          "main 1 10 100\n"
                          "save 1 10 30\n"
                          "  main 1 10 30\n");
}

static void
test_depth_two (void)
{
  assert_top_down (diamond, "main 1 10 100\n"
                            "  a 1 5 65\n"
                            "    c 1 30 60\n"
                            "      d 2 30 30 ~\n"
                            "  b 1 5 25\n"
                            "    c 3 10 20\n"
                            "      d 6 10 10 ~\n");

  g_autoptr (PpSelection) selection = pp_test_select (diamond);
  g_autoptr (PpCallTree) tree = pp_call_tree_new (selection, NULL);
  g_autoptr (PpCallTree) inverse = pp_call_tree_new_inverted (tree);
  g_autofree char *text = print_tree (selection, inverse);
  pp_assert_contains (text, "d 8 40 40\n  c 8 40 40\n    a 2 30 30 ~\n");
}

static void
test_depth_three (void)
{
  assert_top_down ("thread 0 0 0\n"
                   "main; 1 1 1 10\n a; 1 1 2 9\n b; 1 1 3 7\n c; 1 1 1 4\n d; 1 0 3 3\n"
                   "main => a; 1 1 2 9\n"
                   "main => a => b; 1 1 3 7\n"
                   "a => b => c; 1 1 1 4\n"
                   "b => c => d; 1 0 3 3\n",
                   "main 1 1 10\n  a 1 2 9\n    b 1 3 7\n      c 1 1 4\n        d 1 3 3\n");
}

static void
test_recursion (void)
{
  static const char paths[] = "thread 0 0 0\n"
                              "main; 1 1 10 100\n f; 3 2 90 90\n"
                              "main => f; 1 1 20 90\n"
                              "main => f => f; 1 1 30 70\n"
                              "main => f => f => f; 1 0 40 40\n";
  assert_top_down (paths, "main 1 10 100\n  f 1 20 90\n    f 1 30 70\n      f 1 40 40\n");
  assert_bottom_up (paths, "f 3 90 90\n"
                           "  f 2 70 -\n"
                           "    f 1 40 -\n"
                           "      main 1 40 -\n"
                           "    main 1 30 -\n"
                           "  main 1 20 90\n"
                           "main 1 10 100\n");
}

static void
test_folded_recursion (void)
{
  assert_top_down ("thread 0 0 0\n"
                   "main; 1 1 10 100\n f; 3 3 30 90\n g; 1 0 60 60\n"
                   "main => f; 1 1 10 90\n"
                   "f => f; 2 2 20 80\n"
                   "f => g; 1 0 60 60\n",
                   "main 1 10 100\n  f 1 10 90\n    g 1 60 60\n    f 2 20 20\n");

  /* The stack was main, a, b, a, x. */
  assert_top_down ("thread 0 0 0\n"
                   "main; 1 1 10 100\n a; 2 2 30 90\n b; 1 1 10 80\n x; 1 0 50 50\n"
                   "main => a; 1 1 10 90\n"
                   "a => b; 1 1 10 80\n"
                   "b => a; 1 1 20 70\n"
                   "a => x; 1 0 50 50\n",
                   "main 1 10 100\n  a 1 10 90\n    x 1 50 50\n    b 1 10 30 ~\n      a 1 20 20\n");
}

static void
test_root_with_callers (void)
{
  g_autoptr (PpSelection) selection = pp_test_select ("thread 0 0 0\n"
                                                      "main; 1 1 10 100\n task; 1 1 50 90\n leaf; 1 0 40 40\n"
                                                      "main => task; 1 1 50 90\n"
                                                      "main => task => leaf; 1 0 40 40\n"
                                                      "thread 0 0 1\n"
                                                      "task; 1 1 5 20\n leaf; 1 0 15 15\n"
                                                      "task => leaf; 1 0 15 15\n");
  selection->thread = PP_THREAD_TOTAL;
  assert_tree (selection, FALSE, "main 1 10 100\n  task 1 50 90\n    leaf 1 40 40\ntask 1 5 20\n  leaf 1 15 15\n");
  selection->thread = 1;
  assert_tree (selection, FALSE, "task 1 5 20\n  leaf 1 15 15\n");
}

static void
test_paths_without_prefixes (void)
{
  assert_top_down ("thread 0 0 0\nmain => a => b; 1 0 5 5\nmain => c; 1 0 2 2\n",
                   "main - - 7\n  a - - 5\n    b 1 5 5\n  c 1 2 2\n");
}

static void
test_rates (void)
{
  g_autoptr (PpSelection) selection
      = pp_test_select ("metrics TIME PAPI_FP_INS\n"
                        "thread 0 0 0\n"
                        "main; 1 2 10 50 0 7000\n a; 1 1 0 10 0 1000\n f; 2 0 40 40 7000 7000\n"
                        "main => a; 1 1 0 10 0 1000\n"
                        "main => a => f; 1 0 10 10 1000 1000\n"
                        "main => f; 1 0 30 30 6000 6000\n");
  g_assert_true (pp_selection_derive (selection, "PAPI_FP_INS / TIME", NULL));
  assert_tree (selection, FALSE, "main 1 0 140\n  f 1 200 200\n  a 1 - 100\n    f 1 100 100\n");
  assert_tree (selection, TRUE,
               "f 2 175 175\n  main 1 200 200\n  a 1 100 100\n    main 1 100 100\n"
               "main 1 0 140\na 1 - 100\n  main 1 - 100\n");
}

static void
test_maximum_of_sums (void)
{
  g_autoptr (PpSelection) selection
      = pp_test_select ("thread 0 0 0\n"
                        "main; 1 2 0 10\n a; 1 1 0 9\n f; 2 0 10 10\n"
                        "main => a; 1 1 0 9\n main => a => f; 1 0 9 9\n main => f; 1 0 1 1\n"
                        "thread 1 0 0\n"
                        "main; 1 1 0 8\n f; 1 0 8 8\n main => f; 1 0 8 8\n");
  selection->thread = PP_THREAD_MAX;
  g_autoptr (PpCallTree) tree = pp_call_tree_new (selection, NULL);
  g_autoptr (PpCallTree) inverse = pp_call_tree_new_inverted (tree);
  g_autofree char *text = print_tree (selection, inverse);
  pp_assert_contains (text, "f 2 10 10\n  a 1 9 9\n    main 1 9 9\n  main 1 8 8\n");
}

static void
test_samples (void)
{
  g_autoptr (PpSelection) selection = pp_test_select (sampled);
  assert_tree (selection, FALSE, "main 1 20 100\n  work 1 80 80\n");
  selection->layers = PP_LAYER_SAMPLES;
  assert_tree (selection, FALSE,
               "main - - 93\n"
               "  work - - 75\n"
               "    [CONTEXT] work 8 0 75\n"
               "      [UNWIND] outer 5 0 50\n"
               "        [SAMPLE] f 5 50 50\n"
               "      [SAMPLE] g 3 25 25\n"
               "  [CONTEXT] main 2 0 18\n"
               "    [SAMPLE] f 2 18 18\n");
}

static void
test_unwound_frames (void)
{
  g_autoptr (PpSelection) selection
      = pp_test_select ("thread 0 0 0\nt; 1 0 9 9\n[SAMPLE] g; 3 0 9 9\n"
                        "t => [CONTEXT] t; 3 0 0 9\n"
                        "t => [CONTEXT] t => [UNWIND] a.c.1 [@] f; 1 0 0 4\n"
                        "t => [CONTEXT] t => [UNWIND] a.c.1 [@] f => [SAMPLE] g; 1 0 4 4\n"
                        "t => [CONTEXT] t => [UNWIND] a.c.2 [@] f; 2 0 0 5\n"
                        "t => [CONTEXT] t => [UNWIND] a.c.2 [@] f => [SAMPLE] g; 2 0 5 5\n");
  selection->layers = PP_LAYER_SAMPLES;
  assert_tree (selection, FALSE,
               "t - - 9\n  [CONTEXT] t 3 0 9\n    [UNWIND] a.c.1 [@] f 3 0 9\n      [SAMPLE] g 3 9 9\n");
}

static void
test_phase_rows (void)
{
  /* f calls g, and the phase lists both. */
  assert_top_down ("thread 0 0 0\n"
                   "main; 1 1 10 100; TAU_PHASE\n f; 1 1 30 90\n g; 1 0 60 60\n"
                   "main => f; 1 1 30 90\n main => g; 1 0 60 60\n",
                   "main 1 10 100\n  g 1 60 60\n  f 1 30 30\n");
}

static void
test_no_paths (void)
{
  g_autoptr (PpSelection) selection = pp_test_select ("thread 0 0 0\nmain; 1 0 1 1\n");
  g_autoptr (GError) error = NULL;
  g_assert_null (pp_call_tree_new (selection, &error));
  g_assert_error (error, PP_ERROR, PP_ERROR_NO_DATA);
  pp_assert_contains (error->message, "TAU_CALLPATH=1");
}

/* Two functions on each of 40 levels, each calling both below it: 2^40 paths from 160 rows. */
static void
test_size_is_bounded (void)
{
  const guint levels = 40;
  g_autoptr (GString) text = g_string_new ("thread 0 0 0\n");
  g_string_append_printf (text, "main; 1 2 0 %u\n", 4 * levels);
  for (guint level = 0; level < levels; level++)
    for (const char *name = "ab"; *name != '\0'; name++)
      {
        guint left = levels - level, children = left > 1;
        g_string_append_printf (text, "%c%u; 2 %u 2 %u\n", *name, level, 2 * children, 2 * left);
        if (level == 0)
          g_string_append_printf (text, "main => %c0; 2 2 2 %u\n", *name, 2 * left);
        for (const char *caller = "ab"; *caller != '\0' && level > 0; caller++)
          g_string_append_printf (text, "%c%u => %c%u; 1 %u 1 %u\n", *caller, level - 1, *name, level, children, left);
      }

  g_autoptr (PpSelection) selection = pp_test_select (text->str);
  g_autoptr (PpCallTree) tree = pp_call_tree_new (selection, NULL);
  guint n;
  pp_call_tree_get_nodes (tree, &n);
  g_assert_cmpuint (n, >, 1000);
  g_assert_cmpuint (n, <, 110000);
  g_assert_true (pp_call_tree_get_flags (tree) & PP_NODE_CUT);
  g_autofree double *weights = pp_call_tree_dup_weights (tree);
  pp_assert_near (weights[0], 4 * levels);

  g_autoptr (PpCallTree) inverse = pp_call_tree_new_inverted (tree);
  pp_call_tree_get_nodes (inverse, &n);
  g_assert_cmpuint (n, <, 420000);
}

static void
test_long_chain (void)
{
  const guint length = 3000;
  g_autoptr (GString) text = g_string_new ("thread 0 0 0\n");
  for (guint i = 0; i < length; i++)
    {
      g_string_append_printf (text, "f%u; 1 %d 1 %u\n", i, i + 1 < length, length - i);
      if (i > 0)
        g_string_append_printf (text, "f%u => f%u; 1 %d 1 %u\n", i - 1, i, i + 1 < length, length - i);
    }
  g_autoptr (PpSelection) selection = pp_test_select (text->str);
  g_autoptr (PpCallTree) tree = pp_call_tree_new (selection, NULL);
  guint n;
  const PpCallNode *nodes = pp_call_tree_get_nodes (tree, &n);
  g_assert_cmpuint (n, ==, length);
  g_assert_cmpuint (nodes[n - 1].depth, ==, length - 1);
  g_assert_cmpuint (pp_call_tree_get_flags (tree), ==, 0);
}

static char *
dup_open_rows (const PpTable *table)
{
  GString *names = g_string_new (NULL);
  for (guint i = 0; i < pp_table_get_n_rows (table); i++)
    if (pp_table_get_row (table, i)->flags & PP_ROW_OPEN)
      {
        g_autofree char *name = pp_table_dup_exact (table, i, 0);
        g_string_append_printf (names, "%s ", name);
      }
  return g_string_free (names, FALSE);
}

static void
test_table (void)
{
  g_autoptr (PpSelection) selection = pp_test_select (full);
  g_autoptr (PpTable) table = pp_statistics_tabulate_top_down (selection, NULL, NULL);
  g_autofree char *open = dup_open_rows (table);
  g_assert_cmpstr (open, ==, "main solve ");
  pp_assert_near (pp_table_get_number (table, 1, pp_table_find_column (table, "percent")), 60);

  selection->search = g_strdup ("SAVE");
  pp_test_assert_table (pp_statistics_tabulate_top_down, selection, "function calls",
                        "main; 1\n  save; 1\n    wait; 1\n");
}

static void
test_table_columns (void)
{
  g_autoptr (PpSelection) selection = pp_test_select ("metrics TIME PAPI_TOT_INS\n"
                                                      "thread 0 0 0\n f; 1 0 10 10 7 7\n g; 1 1 1 50 1 8\n"
                                                      "thread 1 0 0\n f; 1 0 30 30 9 9\n g; 1 1 1 50 1 10\n");
  pp_selection_set_option (selection, "columns", "all");
  g_autoptr (PpTable) table = pp_statistics_tabulate_flat (selection, NULL, NULL);
  g_autofree char *text = pp_test_print_table (table, "function imbalance slowest");
  g_assert_cmpstr (text, ==, "g; 1.00; node 0\nf; 1.50; node 1\n");
  pp_assert_near (pp_table_get_number (table, 1, pp_table_find_column (table, "min")), 10);
  pp_assert_near (pp_table_get_number (table, 1, pp_table_find_column (table, "exclusive:PAPI_TOT_INS")), 8);
  g_assert_cmpint (pp_table_get_row (table, 1)->thread, ==, PP_THREAD_NONE);
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/tree/full-paths", test_full_paths);
  g_test_add_func ("/tree/depth-two", test_depth_two);
  g_test_add_func ("/tree/depth-three", test_depth_three);
  g_test_add_func ("/tree/recursion", test_recursion);
  g_test_add_func ("/tree/folded-recursion", test_folded_recursion);
  g_test_add_func ("/tree/root-with-callers", test_root_with_callers);
  g_test_add_func ("/tree/paths-without-prefixes", test_paths_without_prefixes);
  g_test_add_func ("/tree/rates", test_rates);
  g_test_add_func ("/tree/maximum-of-sums", test_maximum_of_sums);
  g_test_add_func ("/tree/samples", test_samples);
  g_test_add_func ("/tree/unwound-frames", test_unwound_frames);
  g_test_add_func ("/tree/phase-rows", test_phase_rows);
  g_test_add_func ("/tree/no-paths", test_no_paths);
  g_test_add_func ("/tree/size-is-bounded", test_size_is_bounded);
  g_test_add_func ("/tree/long-chain", test_long_chain);
  g_test_add_func ("/tree/table", test_table);
  g_test_add_func ("/tree/table-columns", test_table_columns);
  return g_test_run ();
}
