/* The views across threads, over snapshots, and of metadata. */
#include "model/threads/history.h"
#include "shown.h"

#define HOSTS                                                                                                          \
  "thread 0 0 0\nf; 1 0 1e6 1e6\nmeta Hostname; n10\nmeta OS; Linux\n"                                                 \
  "thread 1 0 0\nf; 1 0 3e6 3e6\nmeta Hostname; n9\nmeta OS; Linux\n"                                                  \
  "thread 2 0 0\nf; 1 0 2e6 2e6\nmeta Hostname; n10\nmeta OS; Linux\n"

static void
test_histogram (void)
{
  g_autoptr (PpSelection) selection = pp_test_select_data ("tiny");
  selection->function = pp_test_function (selection->trial, "work");
  pp_selection_set_option (selection, "bins", "3");
  assert_view_reads ("histogram", selection, "from to threads members",
                     "1 s; 2 s; 1; node 0\n2 s; 3 s; 1; node 1\n3 s; 4 s; 2; node 2; node 3\n");

  g_autoptr (Shown) shown = shown_new ("histogram", selection);
  PpClick click = { .mark = pp_scene_hit_test (shown->scene, (PpPoint){ 700, 300 }) };
  g_assert_cmpstr (pp_view_click (shown->view, shown->data, &click, selection), ==, "function");
  g_assert_cmpstr (selection->scope, ==, "2 chosen threads");
  g_assert_cmpint (pp_trial_get_thread_id (selection->trial, 0).node, ==, 2);
}

static void
test_heatmap_orders (void)
{
  static const struct
  {
    const char *order;
    int threads[3];
  } cases[] = { { "rank", { 0, 1, 2 } }, { "value", { 1, 2, 0 } }, { "host", { 1, 0, 2 } } };
  g_autoptr (PpSelection) selection = pp_test_select (HOSTS);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      pp_selection_set_option (selection, "thread-order", cases[i].order);
      g_autoptr (Shown) shown = shown_new ("heatmap", selection);
      for (guint at = 0; at < 2; at++)
        g_assert_cmpfloat (shown_find_mark (shown, 0, cases[i].threads[at], -1)->box.x, <,
                           shown_find_mark (shown, 0, cases[i].threads[at + 1], -1)->box.x);
      g_autofree char *tooltip = shown_describe (shown, shown_find_mark (shown, 0, 1, -1));
      pp_assert_contains (tooltip, "node 1\nExclusive TIME: 3 s");
      shown_click (shown, shown_find_mark (shown, 0, 2, -1), FALSE, selection);
      g_assert_true (selection->thread == 2 && selection->function == 0);
    }
  assert_view_reads ("heatmap", selection, "thread host f", "node 1; n9; 3 s\nnode 0; n10; 1 s\nnode 2; n10; 2 s\n");
}

static void
test_scatter_lasso (void)
{
  g_autoptr (PpSelection) selection = pp_test_select_data ("tiny");
  selection->function = pp_test_function (selection->trial, "work");
  pp_selection_set_option (selection, "y-function", "MPI_Barrier()");
  assert_view_reads ("scatter", selection, "x y", "1 s; 4 s\n2 s; 3 s\n3 s; 2 s\n4 s; 1 s\n");

  g_autoptr (Shown) shown = shown_new ("scatter", selection);
  g_autofree char *tooltip = shown_describe (shown, shown_find_mark (shown, PP_NONE, 2, 2));
  pp_assert_contains (tooltip, "node 2\nwork: Exclusive TIME: 3 s");
  g_assert_nonnull (shown_find_text (shown, "node 2"));

  double left = shown_find_mark (shown, PP_NONE, 2, 2)->box.x - 10;
  PpPoint lasso[] = { { left, 0 }, { 900, 0 }, { 900, 700 }, { left, 700 } };
  g_assert_false (shown->view->enclose (shown->data, shown->scene, &shown->viewport, lasso, 2, selection));
  g_assert_true (shown->view->enclose (shown->data, shown->scene, &shown->viewport, lasso, 4, selection));
  pp_assert_near (pp_trial_get_value (selection->trial, PP_THREAD_MEAN, selection->function, selection->measure),
                  3.5e6);
}

static void
test_comparison (void)
{
  g_autoptr (PpSelection) selection = pp_test_select_data ("tiny");
  selection->thread = 0;
  selection->other_thread = 1;
  assert_view_reads ("threads", selection, "function first second difference ratio",
                     "io; 2 s; –; -2 s; –\nwork; 1 s; 2 s; 1 s; 2.00\nMPI_Barrier(); 4 s; 3 s; -1 s; 0.75\n"
                     "main; 1 s; 1 s; 0 s; 1.00\n");
  g_autoptr (Shown) shown = shown_new ("threads", selection);
  g_assert_cmpstr (shown_click (shown, shown_find_text (shown, "+1 s"), TRUE, selection), ==, "function");
  g_assert_cmpuint (selection->function, ==, pp_test_function (selection->trial, "work"));

  /* Alone, a thread is measured against the mean, so what it has more of is positive. */
  selection->thread = 3;
  selection->other_thread = PP_THREAD_NONE;
  g_autoptr (Shown) alone = shown_new ("threads", selection);
  g_assert_nonnull (shown_find_text (alone, "node 3 against Mean: Exclusive TIME"));
}

static void
test_snapshots (void)
{
  g_autoptr (PpSelection) selection = pp_test_select ("thread 0 0 0\nmeta Starting Timestamp; 1000000\n"
                                                      "f; 1 0 2e6 2e6\nsnapshot early; 3000000\n"
                                                      "f; 2 0 3e6 3e6\ng; 1 0 3e6 3e6\nsnapshot late; 7000000\n");
  assert_view_reads ("snapshots", selection, "snapshot start end f total",
                     "early; 0 s; 2 s; 2 s; 2 s\nlate; 2 s; 6 s; 1 s; 4 s\n");

  g_autoptr (Shown) shown = shown_new ("snapshots", selection);
  const PpMark *early = shown_find_mark (shown, 0, PP_THREAD_NONE, 0),
               *late = shown_find_mark (shown, 0, PP_THREAD_NONE, 1);
  g_assert_cmpfloat_with_epsilon (late->box.width, 2 * early->box.width, 4);
  g_assert_cmpfloat_with_epsilon (early->box.height, 4 * late->box.height, 1);

  shown_click (shown, late, FALSE, selection);
  g_assert_cmpstr (selection->scope, ==, "From “early” to “late”");
  pp_assert_near (pp_trial_get_value (selection->trial, 0, 0, selection->measure), 1e6);
  pp_selection_set_option (selection, "cumulative", "1");
  pp_selection_focus_snapshot (selection);
  pp_assert_near (pp_trial_get_value (selection->trial, 0, 0, selection->measure), 3e6);
  pp_view_click (shown->view, shown->data, &(PpClick){ NULL }, selection);
  g_assert_null (selection->scope);
}

static void
test_metadata (void)
{
  g_autoptr (PpSelection) selection = pp_test_select (HOSTS);
  assert_view_reads ("metadata", selection, "key value threads",
                     "Hostname; 2 values; –\n  node 0 and others; n10; 2\n  node 1; n9; 1\nOS; Linux; 3\n");
  selection->search = g_strdup ("N9");
  assert_view_reads ("metadata", selection, "key value", "Hostname; n9\n  node 1; n9\n");
}

static void
test_legend_follows_chart (void)
{
  g_autoptr (PpSelection) selection = pp_test_select (HOSTS);
  g_autoptr (Shown) shown = shown_new ("heatmap", selection);
  g_assert_cmpfloat (shown_find_text (shown, "Not called")->box.y - shown_find_text (shown, "node 0")->box.y, <,
                     2 * shown->theme->line_height);
}

static void
test_heatmap_image_says_what_is_cut (void)
{
  g_autoptr (PpSelection) selection = pp_test_select_data ("heat/flat");
  g_autoptr (Shown) shown = shown_new ("heatmap", selection);
  shown->viewport.export = TRUE;
  gboolean seen[2] = { FALSE, FALSE };
  for (guint height = 400; height < 650; height++)
    {
      shown_lay_out (shown, 800, height);
      gboolean is_cut = shown_find_text (shown, "MPI_Comm_size()") == NULL;
      g_assert_cmpint (is_cut, ==, shown_find_text (shown, "Further routines do not fit.") != NULL);
      seen[is_cut] = TRUE;
    }
  g_assert_true (seen[FALSE] && seen[TRUE]);
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/threads/histogram", test_histogram);
  g_test_add_func ("/threads/heatmap-orders", test_heatmap_orders);
  g_test_add_func ("/threads/scatter-lasso", test_scatter_lasso);
  g_test_add_func ("/threads/comparison", test_comparison);
  g_test_add_func ("/threads/snapshots", test_snapshots);
  g_test_add_func ("/threads/metadata", test_metadata);
  g_test_add_func ("/threads/legend-follows-chart", test_legend_follows_chart);
  g_test_add_func ("/threads/heatmap-image-says-what-is-cut", test_heatmap_image_says_what_is_cut);
  return g_test_run ();
}
