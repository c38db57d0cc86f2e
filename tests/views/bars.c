/* The overview, the routines of a thread, and a function across the threads. */
#include "model/threads/stack.h"
#include "shown.h"

/* One thread among these spends twice the time in f. */
static PpSelection *
select_many (guint n_threads, guint slow)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < n_threads; i++)
    g_string_append_printf (text, "thread %u 0 0\nf; 1 0 %s\n", i, i == slow ? "20 20" : "10 10");
  return pp_test_select (text->str);
}

static void
test_stack_counts_time_once (void)
{
  g_autoptr (PpSelection) selection = pp_test_select_data ("tiny");
  selection->layers |= PP_LAYER_PATHS;
  g_autoptr (PpStack) stack = pp_stack_new (selection, NULL, NULL);
  g_assert_cmpuint (stack->n_functions, ==, 4);
  pp_assert_near (pp_stack_get_total (stack, 0), 8e6);
  pp_assert_near (pp_stack_get_total (stack, PP_THREAD_MEAN), 6.5e6);
}

static void
test_stack_of_sampled_run (void)
{
  const char *path = pp_test_shared ("profiles/public/xgc.ppk");
  if (path == NULL)
    return;
  g_autoptr (PpTrial) trial = pp_test_load (path);
  g_autoptr (PpSelection) selection = pp_selection_new (trial);
  g_autoptr (PpStack) stack = pp_stack_new (selection, NULL, NULL);
  g_assert_cmpfloat_with_epsilon (pp_stack_get_total (stack, 0), 596.8e6, 0.05e6);
}

static void
test_stack_leaves_out_hidden (void)
{
  g_autoptr (PpSelection) selection = pp_test_select_data ("tiny");
  selection->filter = pp_filter_new (NULL, FALSE, PP_MATCH_TEXT, "MPI_");
  g_autoptr (PpStack) stack = pp_stack_new (selection, NULL, NULL);
  pp_assert_near (pp_stack_get_total (stack, 0), 4e6);
}

static void
test_overview (void)
{
  g_autoptr (PpSelection) selection = pp_test_select_data ("tiny");
  g_autoptr (Shown) shown = shown_new ("overview", selection);
  guint work = pp_test_function (selection->trial, "work");
  const PpMark *one = shown_find_mark (shown, work, 0, -1), *four = shown_find_mark (shown, work, 3, -1);
  g_assert_cmpfloat_with_epsilon (four->box.width, 4 * one->box.width, 8);
  g_assert_nonnull (shown_find_text (shown, "38.5 %"));
  g_assert_nonnull (shown_find_text (shown, "1.60"));
  g_assert_nonnull (shown_find_text (shown, "Exclusive (s)"));
  /* Minima and maxima come from different threads, so they are no stack. */
  g_assert_null (shown_find_text (shown, "Min"));
  g_assert_null (shown_find_text (shown, "Max"));

  g_autofree char *tooltip = shown_describe (shown, four);
  pp_assert_contains (tooltip, "node 3\nExclusive TIME: 4 s (66.7 %)");
  g_assert_null (shown_click (shown, four, FALSE, selection));
  g_assert_cmpuint (selection->function, ==, work);
  g_assert_cmpstr (shown_click (shown, shown_find_text (shown, "work"), TRUE, selection), ==, "function");
  g_assert_cmpstr (shown_click (shown, shown_find_text (shown, "node 2"), FALSE, selection), ==, "routines");
  g_assert_cmpint (selection->thread, ==, 2);
}

static void
test_rates_are_not_stacked (void)
{
  g_autoptr (PpSelection) selection = pp_test_select_data ("tiny");
  g_assert_true (pp_selection_derive (selection, "PAPI_FP_INS / TIME", NULL));
  g_autoptr (Shown) shown = shown_new ("overview", selection);
  g_assert_nonnull (shown_find_text (shown, "800 MFLOP/s"));
  for (guint function = 0; function < pp_trial_get_n_functions (selection->trial); function++)
    {
      const PpMark *first = shown_find_mark (shown, function, 1, -1), *last = shown_find_mark (shown, function, 3, -1);
      g_assert_true (first == NULL || first->box.x == last->box.x);
    }
  g_assert_nonnull (shown_find_mark (shown, pp_test_function (selection->trial, "work"), 3, -1));
}

static void
test_outlier_stays_in_sight (void)
{
  g_autoptr (PpSelection) selection = select_many (3000, 1234);
  g_autoptr (Shown) overview = shown_new ("overview", selection);
  g_autoptr (Shown) heatmap = shown_new ("heatmap", selection);
  g_assert_nonnull (shown_find_mark (overview, 0, 1234, -1));
  g_assert_nonnull (shown_find_mark (heatmap, 0, 1234, -1));
  g_assert_cmpuint (overview->scene->marks->len, <, 1000);
  g_assert_cmpuint (heatmap->scene->marks->len, <, 1000);
}

static void
test_rows_scroll (void)
{
  g_autoptr (PpSelection) selection = select_many (1000, 77);
  pp_selection_set_option (selection, "fit-threads", "0");
  const char *const views[] = { "overview", "function" };
  for (guint i = 0; i < G_N_ELEMENTS (views); i++)
    {
      g_autoptr (Shown) shown = shown_new (views[i], selection);
      g_assert_null (shown_find_text (shown, "node 999"));
      shown->viewport.scroll.y = shown->scene->content_height - shown->scene->plot.height;
      shown_lay_out (shown, 800, 620);
      g_assert_cmpint (pp_scene_hit_test (shown->scene, get_middle (shown_find_text (shown, "node 999")))->thread, ==,
                       999);
      g_assert_cmpuint (shown->scene->marks->len, <, 1500);
    }
}

static void
test_kernel_beside_user (void)
{
  g_autoptr (PpSelection) selection
      = pp_test_select ("thread 0 0 0\nmain; 1 0 5e6 7e6\nschedule; 9 0 2e6 2e6; KTAU_SCHED\n");
  g_autoptr (Shown) shown = shown_new ("routines", selection);
  g_assert_nonnull (shown_find_text (shown, "User (plain bars): 5 s (71.4 %)"));
  g_assert_nonnull (shown_find_text (shown, "Kernel: 2 s (28.6 %)"));
  double row = get_middle (shown_find_text (shown, "schedule")).y;
  guint n_hatched = 0;
  for (guint i = 0; i < shown->scene->marks->len; i++)
    {
      const PpMark *mark = &g_array_index (shown->scene->marks, PpMark, i);
      n_hatched += mark->flags & PP_MARK_HATCHED && get_middle (mark).y == row;
    }
  g_assert_cmpuint (n_hatched, ==, 1);
}

static void
test_negligible_rates_stand_apart (void)
{
  g_autoptr (PpSelection) selection = pp_test_select ("metrics TIME PAPI_FP_INS\nthread 0 0 0\n"
                                                      "blip; 1 0 1 1 9e4 9e4\nwork; 1 0 1e6 1e6 5e8 5e8\n");
  g_assert_true (pp_selection_derive (selection, "PAPI_FP_INS / TIME", NULL));
  g_autoptr (Shown) shown = shown_new ("routines", selection);
  g_assert_cmpfloat (shown_find_text (shown, "work")->box.y, <, shown_find_text (shown, "blip")->box.y);
  g_assert_cmphex (shown_find_text (shown, "blip")->fill, ==, shown->theme->dim_text);
  g_assert_nonnull (shown_find_text (shown, "500"));
  g_assert_cmpfloat (shown_find_text (shown, "1 s")->box.y, ==, shown_find_text (shown, "work")->box.y);
  g_assert_cmpfloat (shown_find_text (shown, "1 µs")->box.y, ==, shown_find_text (shown, "blip")->box.y);
}

static void
test_function_has_one_population (void)
{
  g_autoptr (PpSelection) selection = pp_test_select_data ("tiny");
  selection->function = pp_test_function (selection->trial, "io");
  g_autoptr (Shown) shown = shown_new ("function", selection);
  g_autofree char *min = shown_describe (shown, shown_find_text (shown, "Min"));
  g_autofree char *mean = shown_describe (shown, shown_find_text (shown, "Mean"));
  pp_assert_contains (min, "Exclusive TIME: 0");
  pp_assert_contains (mean, "Exclusive TIME: 500 ms (7.7 %)");
  g_assert_nonnull (shown_find_text (shown, "On 1 of 4 threads. The statistics count the others as 0."));
  g_assert_null (shown_find_text (shown, "node 1"));
}

static void
test_function_searches_threads (void)
{
  g_autoptr (PpSelection) selection = pp_test_select_data ("tiny");
  selection->function = pp_test_function (selection->trial, "work");
  selection->search = g_strdup ("node 2");
  g_autoptr (Shown) shown = shown_new ("function", selection);
  g_assert_nonnull (shown_find_text (shown, "node 2"));
  g_assert_null (shown_find_text (shown, "node 1"));
}

static void
test_labels_start_ranks (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < 96; i++)
    g_string_append_printf (text, "thread %u 0 %u\nf; 1 0 1 1\n", i / 6, i % 6);
  g_autoptr (PpSelection) selection = pp_test_select (text->str);
  g_autoptr (Shown) shown = shown_new ("overview", selection);
  g_assert_nonnull (shown_find_text (shown, "node 8, thread 0"));
  for (guint i = 0; i < shown->scene->marks->len; i++)
    {
      const PpMark *mark = &g_array_index (shown->scene->marks, PpMark, i);
      g_assert_true (mark->text == NULL || mark->thread < 0 || g_str_has_suffix (mark->text, "thread 0"));
    }
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/bars/stack-counts-time-once", test_stack_counts_time_once);
  g_test_add_func ("/bars/stack-of-sampled-run", test_stack_of_sampled_run);
  g_test_add_func ("/bars/stack-leaves-out-hidden", test_stack_leaves_out_hidden);
  g_test_add_func ("/bars/overview", test_overview);
  g_test_add_func ("/bars/rates-are-not-stacked", test_rates_are_not_stacked);
  g_test_add_func ("/bars/outlier-stays-in-sight", test_outlier_stays_in_sight);
  g_test_add_func ("/bars/rows-scroll", test_rows_scroll);
  g_test_add_func ("/bars/kernel-beside-user", test_kernel_beside_user);
  g_test_add_func ("/bars/negligible-rates-stand-apart", test_negligible_rates_stand_apart);
  g_test_add_func ("/bars/function-has-one-population", test_function_has_one_population);
  g_test_add_func ("/bars/function-searches-threads", test_function_searches_threads);
  g_test_add_func ("/bars/labels-start-ranks", test_labels_start_ranks);
  return g_test_run ();
}
