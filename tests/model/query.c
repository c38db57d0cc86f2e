#include "support/support.h"

#include "model/derive/derive.h"
#include "model/query/ranking.h"
#include "model/table/sort.h"
#include "model/threads/history.h"
#include "tiny.h"

static PpSelection *
choose (const char *text, const PpChoices *choices)
{
  g_autoptr (PpTrial) trial = pp_test_trial (text);
  g_autoptr (GError) error = NULL;
  PpSelection *selection = pp_selection_new (trial);
  pp_selection_choose (selection, choices, &error);
  g_assert_no_error (error);
  return selection;
}

static void
test_routines (void)
{
  g_autoptr (PpSelection) selection = choose (TINY, &(PpChoices){ 0 });
  pp_test_assert_table (
      pp_routines_tabulate, selection, "function calls exclusive percent",
      "work; 10; 2.5 s; 38.5 %\nMPI_Barrier(); 2; 2.5 s; 38.5 %\nmain; 1; 1 s; 15.4 %\nio; 0.25; 500 ms; 7.7 %\n");
  selection->sort = PP_SORT_NAME;
  selection->thread = 1;
  pp_test_assert_table (pp_routines_tabulate, selection, "function", "main\nMPI_Barrier()\nwork\n");
}

static void
test_threads_of_a_function (void)
{
  g_autoptr (PpSelection) selection = choose (TINY, &(PpChoices){ .function = (char *)"barr" });
  selection->reverse = TRUE;
  pp_test_assert_table (pp_function_tabulate, selection, "thread exclusive",
                        "node 3; 1 s\nnode 2; 2 s\nnode 1; 3 s\nnode 0; 4 s\n");
}

static void
test_negligible_rates_come_last (void)
{
  g_autoptr (PpSelection) selection
      = choose ("metrics TIME PAPI_FP_INS\nblip; 1 0 1 1 9000 9000\nloop; 1 1 1e6 1e6 5e8 5e8\nidle; 1 0 0 0 0 0\n",
                &(PpChoices){ .metric = (char *)"MFLOP/s" });
  pp_test_assert_table (pp_routines_tabulate, selection, "function exclusive",
                        "loop; 500 MFLOP/s\nblip; 9,000 MFLOP/s\nidle; –\n");
}

static void
test_last_rule_wins (void)
{
  g_autoptr (PpSelection) selection = choose (TINY, &(PpChoices){ .group = (char *)"mpi" });
  pp_test_assert_table (pp_routines_tabulate, selection, "function", "MPI_Barrier()\n");
  g_autoptr (PpFilter) group = selection->filter;
  g_autoptr (PpFilter) cased = pp_filter_new (group, TRUE, PP_MATCH_TEXT_CASED, "MAIN");
  selection->filter = pp_filter_new (cased, TRUE, PP_MATCH_TEXT, "WORK");
  pp_test_assert_table (pp_routines_tabulate, selection, "function", "work\nMPI_Barrier()\n");
}

static void
test_selection_follows_names (void)
{
  g_autoptr (PpSelection) selection = choose (TINY, &(PpChoices){ .function = (char *)"work", .thread = (char *)"2" });
  g_autoptr (PpSelection) before = pp_selection_copy (selection);
  g_assert_true (pp_selection_equal (selection, before));

  g_autoptr (PpTrial) part = pp_trial_new_subset (selection->whole, (guint[]){ 2, 3 }, 2);
  pp_selection_set_scope (selection, part, NULL);
  g_assert_cmpint (selection->thread, ==, 0);
  g_assert_true (pp_selection_derive (selection, "PAPI_FP_INS / TIME", NULL));
  pp_assert_near (pp_trial_get_value (selection->trial, PP_THREAD_MEAN, selection->function, selection->measure),
                  6e3 / 7);
  pp_selection_set_scope (selection, NULL, NULL);
  pp_assert_near (pp_trial_get_value (selection->trial, PP_THREAD_MEAN, selection->function, selection->measure), 800);

  g_autoptr (PpTrial) other = pp_test_trial ("work; 1 0 1 1");
  pp_selection_set_trial (selection, other);
  g_assert_true (selection->function == 0 && selection->measure.metric == 0 && selection->thread == PP_THREAD_MEAN);
}

static void
test_sorting (void)
{
  double keys[5000];
  guint order[G_N_ELEMENTS (keys)];
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      keys[i] = i == 0 ? NAN : g_test_rand_int_range (-50, 50) / 3.0 + g_test_rand_int_range (0, 9) * 1e-12;
      order[i] = i;
    }
  pp_sort_indices (order, G_N_ELEMENTS (keys), keys, TRUE);
  g_assert_cmpuint (order[G_N_ELEMENTS (keys) - 1], ==, 0);
  for (guint i = 2; i < G_N_ELEMENTS (keys); i++)
    {
      guint a = order[i - 2], b = order[i - 1];
      g_assert_true (keys[a] > keys[b] || (keys[a] == keys[b] && a < b));
    }
}

static void
test_a_tree_sorts_siblings (void)
{
  static const guint depths[] = { 0, 1, 2, 1, 0, 1 }, values[] = { 1, 2, 9, 3, 5, 0 },
                     expected[] = { 4, 5, 0, 3, 1, 2 };
  g_autoptr (PpTable) table = pp_table_new (NULL, "");
  pp_table_add_column (table, "n", "", PP_CELL_NUMBER, NULL, 0);
  for (guint i = 0; i < G_N_ELEMENTS (depths); i++)
    {
      pp_table_add_row (table)->depth = depths[i];
      pp_table_set_number (table, 0, values[i]);
    }
  g_autofree guint *order = pp_table_dup_order (table, 0, TRUE);
  g_assert_cmpmem (order, sizeof expected, expected, sizeof expected);
}

/* Following a finding can select a metric that only the scope has. */
static void
test_history_of_a_part (void)
{
  g_autoptr (PpSelection) selection = pp_test_select ("f; 1 0 2 2\nsnapshot one; 10\nf; 2 0 5 5\nsnapshot two; 20");
  guint metric;
  g_autoptr (PpTrial) part = pp_trial_new_derived (selection->whole, "twice = 2 * TIME", &metric, NULL, NULL);
  pp_selection_set_scope (selection, part, "twice");
  selection->measure.metric = metric;
  pp_test_assert_table (pp_history_tabulate, selection, "snapshot total", "one; 4 µs\ntwo; 6 µs\n");
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/query/routines", test_routines);
  g_test_add_func ("/query/threads-of-a-function", test_threads_of_a_function);
  g_test_add_func ("/query/negligible-rates-come-last", test_negligible_rates_come_last);
  g_test_add_func ("/query/last-rule-wins", test_last_rule_wins);
  g_test_add_func ("/query/selection-follows-names", test_selection_follows_names);
  g_test_add_func ("/query/sorting", test_sorting);
  g_test_add_func ("/query/a-tree-sorts-siblings", test_a_tree_sorts_siblings);
  g_test_add_func ("/query/history-of-a-part", test_history_of_a_part);
  return g_test_run ();
}
