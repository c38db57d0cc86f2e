#include "model/calls/relations.h"
#include "model/calls/graph.h"
#include "support/load.h"

static const char recursive[] = "thread 0 0 0\n"
                                "main; 1 2 5 100\n f; 3 3 30 90\n g; 2 0 65 65\n"
                                "main => g; 1 0 5 5\n"
                                "main => f; 1 1 10 90\n"
                                "main => f => f; 1 1 10 80\n"
                                "main => f => f => f; 1 1 10 70\n"
                                "main => f => f => f => g; 1 0 60 60\n";

static void
assert_callers (const PpSelection *selection, const char *name, const char *keys, const char *expected)
{
  g_autoptr (GError) error = NULL;
  PpTable *table = pp_callers_tabulate (selection, name, &error);
  g_assert_no_error (error);
  pp_test_assert_new_table (table, keys, expected);
}

static void
test_heat (gconstpointer path)
{
  g_autoptr (PpSelection) selection = pp_test_select_data (path);
  assert_callers (selection, "MPI_Barrier", "caller calls total_calls", "step; 20; 80\ncheckpoint; 4; 16\n");
  selection->thread = PP_THREAD_TOTAL;
  assert_callers (selection, "MPI_Barrier()", "caller function calls",
                  "step; MPI_Barrier(); 80\ncheckpoint; MPI_Barrier(); 16\n");

  /* refine calls itself three times on each rank. */
  g_autoptr (PpRelations) relations = pp_relations_new (selection, pp_test_function (selection->trial, "refine"));
  const PpCall *callers = (const PpCall *)relations->callers->data;
  g_assert_cmpuint (relations->callers->len, ==, 2);
  pp_assert_near (callers[0].outermost,
                  pp_trial_get_value (selection->trial, PP_THREAD_TOTAL, callers[0].callee,
                                      (PpMeasure){ selection->measure.metric, PP_VALUE_INCLUSIVE }));
  pp_assert_near (callers[1].calls, 12);
  g_assert_true (callers[1].recursive && isnan (callers[1].outermost));
}

static void
test_failures (void)
{
  g_autoptr (PpSelection) selection = pp_test_select_data ("heat/flat");
  g_autoptr (GError) error = NULL;
  g_assert_null (pp_callers_tabulate (selection, "MPI_Recv", &error));
  g_assert_error (error, PP_ERROR, PP_ERROR_NO_DATA);
  pp_assert_contains (error->message, "TAU_CALLPATH=1");
  g_clear_error (&error);
  g_assert_null (pp_callers_tabulate (selection, "no such", &error));
  g_assert_error (error, PP_ERROR, PP_ERROR_USAGE);
}

static void
test_blocks (void)
{
  g_autoptr (PpSelection) selection = pp_test_select (recursive);
  selection->search = g_strdup ("f");
  pp_test_assert_table (pp_relations_tabulate, selection, "function calls percent",
                        "f; 3; 100.0 %\n  main; 1; 100.0 %\n  f; 2; –\n  g; 1; 66.7 %\n  f; 2; –\n");
}

static void
test_summaries_of_a_call (void)
{
  g_autoptr (PpSelection) selection
      = pp_test_select ("thread 0 0 0\n a => c => d; 1 0 10 10\n b => c => d; 3 0 1 1\n"
                        "thread 1 0 0\n a => c => d; 2 0 2 2\n b => c => d; 1 0 7 7\nthread 2 0 0\n a; 1 0 1 1\n");
  const struct
  {
    int thread;
    double inclusive;
  } cases[] = { { PP_THREAD_MAX, 11 },   { PP_THREAD_MIN, 0 },           { PP_THREAD_MIN_PRESENT, 9 },   { 1, 9 },
                { PP_THREAD_TOTAL, 20 }, { PP_THREAD_MEAN_PRESENT, 10 }, { PP_THREAD_STDDEV_PRESENT, 1 } };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      selection->thread = cases[i].thread;
      g_autoptr (GArray) calls = pp_calls_list (selection);
      g_assert_cmpuint (calls->len, ==, 1);
      pp_assert_near (g_array_index (calls, PpCall, 0).inclusive, cases[i].inclusive);
    }
}

static char *
print_edges (const PpSelection *selection, const char *focus, guint n_nodes)
{
  const PpTrial *trial = selection->trial;
  g_autoptr (PpCallGraph) graph
      = pp_call_graph_new (selection, focus != NULL ? pp_test_function (trial, focus) : PP_NONE, NULL);
  g_autoptr (GArray) edges = pp_call_graph_list_edges (graph, MIN (n_nodes, graph->nodes->len));
  const PpGraphNode *nodes = (const PpGraphNode *)graph->nodes->data;
  GString *out = g_string_new (NULL);
  for (guint i = 0; i < edges->len; i++)
    {
      const PpGraphEdge *edge = &g_array_index (edges, PpGraphEdge, i);
      g_string_append_printf (out, "%s%s%s ", pp_trial_get_function (trial, nodes[edge->from].function)->routine->name,
                              edge->indirect ? ".." : ">",
                              pp_trial_get_function (trial, nodes[edge->to].function)->routine->name);
    }
  return g_string_free (out, FALSE);
}

static void
test_graph (void)
{
  g_autoptr (PpSelection) selection
      = pp_test_select ("thread 0 0 0\n"
                        "main; 1 3 10 100\n a; 1 1 1 31\n b; 1 1 1 21\n big; 1 0 38 38\n"
                        "wait; 2 0 50 50\n"
                        "main => a; 1 1 1 31\n main => b; 1 1 1 21\n main => big; 1 0 38 38\n"
                        "a => wait; 1 0 30 30\n b => wait; 1 0 20 20\n");
  g_autofree char *all = print_edges (selection, NULL, 10);
  g_assert_cmpstr (all, ==, "main>big main>a a>wait main>b b>wait ");
  g_autofree char *pruned = print_edges (selection, NULL, 3);
  g_assert_cmpstr (pruned, ==, "main>big main..wait ");
  g_autofree char *focused = print_edges (selection, "b", 10);
  g_assert_cmpstr (focused, ==, "main>b b>wait ");

  g_autoptr (PpSelection) cyclic = pp_test_select (recursive);
  g_autofree char *cycle = print_edges (cyclic, "f", 10);
  g_assert_cmpstr (cycle, ==, "main>f f>g main>g f>f ");
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_data_func ("/relations/heat/full", "heat/callpath", test_heat);
  g_test_add_data_func ("/relations/heat/depth2", "heat/depth2", test_heat);
  g_test_add_func ("/relations/failures", test_failures);
  g_test_add_func ("/relations/blocks", test_blocks);
  g_test_add_func ("/relations/summaries-of-a-call", test_summaries_of_a_call);
  g_test_add_func ("/relations/graph", test_graph);
  return g_test_run ();
}
