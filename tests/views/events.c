/* User events and the communication matrix. */
#include "model/events/events.h"
#include "model/events/comm.h"
#include "shown.h"

/* Ranks 0 and 2 both record ten messages of 8 bytes, and a second thread of rank 2 sends one back. */
#define BOTH_ENDS                                                                                                      \
  "thread 0 0 0\nmain; 1 0 1 1\n"                                                                                      \
  "event Message size sent to node 2; 10 8 8 8 640\n"                                                                  \
  "event Message size sent to node 2 : main => ns::f(int, int) => MPI_Send(); 10 8 8 8 640\n"                          \
  "event Message size sent to all nodes; 10 8 8 8 640\n"                                                               \
  "thread 2 0 0\nmain; 1 0 1 1\n"                                                                                      \
  "event Message size received from node 0; 10 8 8 8 640\n"                                                            \
  "event Message size received from node 0 : main => MPI_Recv(); 10 8 8 8 640\n"                                       \
  "thread 2 0 1\nmain; 1 0 1 1\n"                                                                                      \
  "event Message size sent to node 0; 1 4 4 4 16\n"

static void
test_summaries_pool_the_samples (void)
{
  g_autoptr (PpSelection) selection = pp_test_select_data ("tiny");
  selection->search = g_strdup ("heap");
  assert_view_reads ("events", selection, "label total samples", "Heap; 590; 26.5\n");
  selection->thread = PP_THREAD_TOTAL;
  assert_view_reads ("events", selection, "label total samples min", "Heap; 2,360; 106; 10\n");
}

static void
test_rates_have_no_total (void)
{
  g_autoptr (PpSelection) selection = pp_test_select ("thread 0 0 0\nf; 1 0 1 1\nevent Read (MB/s); 2 5 5 5 50\n");
  assert_view_reads ("events", selection, "total mean", "–; 5\n");
}

static void
test_event_leads_to_its_threads (void)
{
  g_autoptr (PpSelection) selection = pp_test_select_data ("tiny");
  pp_selection_set_option (selection, "statistic", "mean");
  g_autoptr (Shown) shown = shown_new ("event_chart", selection);
  shown_click (shown, shown_find_text (shown, "Heap"), TRUE, selection);
  assert_view_reads ("event_chart", selection, "thread mean", "node 3; 80\nnode 2; 60\nnode 1; 40\nnode 0; 20\n");
}

static void
test_context_tree (void)
{
  g_autoptr (PpSelection) selection = pp_test_select (BOTH_ENDS);
  selection->thread = PP_THREAD_TOTAL;
  assert_view_reads ("context_events", selection, "name total",
                     "main; –\n  MPI_Recv(); –\n    Message size received from node 0; 80\n"
                     "  ns::f(int, int); –\n    MPI_Send(); –\n      Message size sent to node 2; 80\n");
}

static void
test_deviation_of_sizes (void)
{
  g_autoptr (PpSelection) selection = pp_test_select_data ("tiny");
  assert_view_reads ("comm", selection, "sender receiver messages stddev",
                     "0; 1; 10; 50 B\n1; 2; 20; 50 B\n2; 3; 30; 50 B\n3; 0; 40; 50 B\n");
}

static void
test_real_ranks_counted_once (void)
{
  g_autoptr (PpSelection) selection = pp_test_select (BOTH_ENDS);
  assert_view_reads ("comm", selection, "sender receiver messages volume stddev",
                     "0; 2; 10; 80 B; 0 B\n2; 0; 1; 4 B; 0 B\n");

  static const char *const layers[] = { "All Paths", "MPI_Recv()", "MPI_Send()", "main", "ns::f(int, int)" };
  g_autoptr (PpComm) comm = pp_comm_new (selection->trial, NULL);
  g_assert_cmpuint (pp_comm_get_n_layers (comm), ==, G_N_ELEMENTS (layers));
  for (guint layer = 0; layer < G_N_ELEMENTS (layers); layer++)
    {
      g_autoptr (GArray) links = pp_comm_dup_links (comm, layer);
      g_assert_cmpstr (pp_comm_get_layer_name (comm, layer), ==, layers[layer]);
      pp_assert_near (pp_links_find (links, 0, 2)->sizes.count, 10);
      g_assert_null (pp_links_find (links, 0, 1));
    }
}

static void
test_large_matrix_zooms (void)
{
  const guint n_ranks = 2048;
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < n_ranks; i++)
    g_string_append_printf (text, "thread %u 0 0\nf; 1 0 1 1\nevent Message size sent to node %u; %u 8 8 8 64\n", i,
                            (i + 1) % n_ranks, i == 1000 ? 99 : 1);
  g_autoptr (PpSelection) selection = pp_test_select (text->str);
  g_autoptr (Shown) shown = shown_new ("comm", selection);
  g_assert_cmpuint (shown->scene->marks->len, <, 1000);
  g_assert_nonnull (shown_find_mark (shown, PP_NONE, PP_THREAD_NONE, 1000));
  g_assert_null (shown_find_mark (shown, PP_NONE, PP_THREAD_NONE, 1001));

  shown->viewport.zoom = 128;
  shown->viewport.scroll.x = shown->viewport.scroll.y = shown->scene->plot.width * 128 * 995 / n_ranks;
  shown_lay_out (shown, 800, 620);
  g_autofree char *tooltip = shown_describe (shown, shown_find_mark (shown, PP_NONE, PP_THREAD_NONE, 1001));
  pp_assert_contains (tooltip, "From rank 1001 to rank 1002\nTotal Volume: 8 B");
}

static void
test_labels (void)
{
  g_autoptr (PpSelection) selection
      = pp_test_select ("main; 1 0 1 1\nevent [GROUP=MAX_MARKER] Heap : main; 1 5 5 5 25\n");
  assert_view_reads ("events", selection, "label", "Heap [MAX_MARKER] ← main\n");
  assert_view_reads ("context_events", selection, "name", "main\n  Heap [MAX_MARKER]\n");
  g_autoptr (PpTable) table = pp_events_tabulate (selection, NULL, NULL);
  g_assert_cmpstr (pp_table_get_title (table), ==, "User Events: Mean");
}

static void
test_tooltip_has_units (void)
{
  g_autoptr (PpSelection) selection = pp_test_select_data ("heat/callpath");
  g_autoptr (Shown) shown = shown_new ("event_chart", selection);
  g_autofree char *tooltip = shown_describe (shown, shown_find_text (shown, "Message size sent to all nodes"));
  pp_assert_contains (tooltip, "Max: 3.2 kB");
}

static void
test_small_matrix_says_it_merges (void)
{
  const char *note = "Where pairs of ranks share a cell, it shows the largest value.";
  g_autoptr (PpSelection) selection
      = pp_test_select ("thread 0 0 0\nf; 1 0 1 1\nevent Message size sent to node 199; 1 8 8 8 64\n");
  g_autoptr (Shown) shown = shown_new ("comm", selection);
  g_assert_null (shown_find_text (shown, note));
  shown_lay_out (shown, 800, 400);
  g_assert_nonnull (shown_find_text (shown, note));
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/events/summaries-pool-the-samples", test_summaries_pool_the_samples);
  g_test_add_func ("/events/rates-have-no-total", test_rates_have_no_total);
  g_test_add_func ("/events/event-leads-to-its-threads", test_event_leads_to_its_threads);
  g_test_add_func ("/events/context-tree", test_context_tree);
  g_test_add_func ("/comm/deviation-of-sizes", test_deviation_of_sizes);
  g_test_add_func ("/comm/real-ranks-counted-once", test_real_ranks_counted_once);
  g_test_add_func ("/comm/large-matrix-zooms", test_large_matrix_zooms);
  g_test_add_func ("/events/labels", test_labels);
  g_test_add_func ("/events/tooltip-has-units", test_tooltip_has_units);
  g_test_add_func ("/comm/small-matrix-says-it-merges", test_small_matrix_says_it_merges);
  return g_test_run ();
}
