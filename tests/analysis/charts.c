/* The layout and the links of the findings, comparison and scaling views. */
#include "planted.h"
#include "views/shown.h"

#include "views/analysis/scaling-charts.h"

static void
test_finding_links (void)
{
  static const char *const views[] = { "overview", "findings" };
  for (guint i = 0; i < G_N_ELEMENTS (views); i++)
    {
      g_autoptr (PpSelection) selection = pp_test_select_data ("heat/flat");
      g_autoptr (Shown) shown = shown_new (views[i], selection);
      g_assert_nonnull (shown_find_text (shown, "Findings"));
      const PpMark *headline = shown_find_text (shown, "Loop: relax:26 takes longer on node 1 than elsewhere.");
      g_autofree char *tooltip = shown_describe (shown, headline);
      pp_assert_contains (tooltip, "called 61 times");
      g_assert_cmpstr (shown_click (shown, headline, FALSE, selection), ==, "function");
      g_assert_cmpuint (selection->function, ==, pp_test_function (selection->trial, "Loop: relax:26"));
      g_assert_cmpint (selection->thread, ==, 1);
    }
}

static void
test_quiet_overview (void)
{
  g_autoptr (PpSelection) selection = select_runs (plant_series_run (2, 1), NULL);
  g_autoptr (Shown) shown = shown_new ("overview", selection);
  g_assert_null (shown_find_text (shown, "Findings"));
}

static void
test_diff (void)
{
  g_autoptr (PpSelection) selection = select_runs (plant_series_run (2, 1), plant_series_run (1, 1), NULL);
  g_autoptr (Shown) shown = shown_new ("diff", selection);
  shown_check (shown);
  g_assert_cmpfloat (shown_find_text (shown, "+4 s")->box.y, <, shown_find_text (shown, "gone")->box.y);
  g_autofree char *tooltip = shown_describe (shown, shown_find_text (shown, "gone"));
  pp_assert_contains (tooltip, "Change: −500 ms");
  shown_click (shown, shown_find_text (shown, "solve"), FALSE, selection);
  g_assert_cmpuint (selection->function, ==, pp_test_function (selection->trial, "solve"));
}

static void
test_diff_flame (void)
{
  g_autoptr (PpSelection) selection
      = select_runs (pp_test_trial ("f; 1 0 6 6\ng; 1 0 2 2\nm; 1 2 0 8\nm => f; 1 0 6 6\nm => g; 1 0 2 2"),
                     pp_test_trial ("m; 1 2 0 8\ng; 1 0 5 5\nf; 1 0 3 3\nm => f; 1 0 3 3\nm => g; 1 0 5 5"), NULL);
  guint f = pp_test_function (selection->trial, "f"), g = pp_test_function (selection->trial, "g");
  g_autoptr (Shown) after = shown_new ("diff_flame", selection);
  shown_check (after);
  g_assert_cmphex (shown_find_mark (after, g, PP_THREAD_NONE, 1)->fill, ==, pp_palette_get_diverging (after->theme, 1));
  g_assert_cmphex (shown_find_mark (after, f, PP_THREAD_NONE, 2)->fill, ==, pp_palette_get_diverging (after->theme, 0));

  pp_selection_set_option (selection, "frames", "before");
  g_autoptr (Shown) before = shown_new ("diff_flame", selection);
  g_assert_nonnull (shown_find_mark (before, f, PP_THREAD_NONE, 1));
}

static void
test_scaling (void)
{
  g_autoptr (PpSelection) selection = select_runs (plant_series_run (1, 1), plant_series_run (2, 1),
                                                   plant_series_run (4, 0.9), plant_series_run (4, 1.1), NULL);
  g_autoptr (Shown) shown = shown_new ("scaling", selection);
  const PpMark *dots[3];
  for (guint p = 0; p < G_N_ELEMENTS (dots); p++)
    dots[p] = shown_find_mark (shown, PP_NONE, PP_THREAD_NONE, pp_scaling_item (PP_NONE, p));
  pp_assert_near (dots[2]->box.x - dots[1]->box.x, dots[1]->box.x - dots[0]->box.x);
  g_assert_cmpfloat (dots[2]->box.y, <, dots[1]->box.y);
  g_autofree char *tooltip = shown_describe (shown, dots[2]);
  pp_assert_contains (tooltip, "Speedup: 2\nEfficiency: 50.0 %\nRuns: 2");

  for (const char *const *chart = shown->view->options[0].choices; *chart != NULL; chart += 2)
    for (guint log = 0; log <= 1; log++)
      {
        pp_selection_set_option (selection, "chart", chart[0]);
        pp_selection_set_option (selection, "log", log ? "1" : "0");
        g_autoptr (Shown) each = shown_new ("scaling", selection);
        g_assert_nonnull (shown_find_text (each, chart[1]));
        shown_check (each);
      }
}

static void
test_scaling_colors (void)
{
  g_autoptr (PpSelection) selection = select_runs (plant_series_run (1, 1), plant_series_run (2, 1), NULL);
  pp_selection_set_option (selection, "chart", "breakdown");
  pp_palette_assign ("solve", 0x123456ff);
  g_autoptr (Shown) shown = shown_new ("scaling", selection);
  pp_palette_assign ("solve", 0);
  const PpMark *segment
      = shown_find_mark (shown, pp_test_function (selection->trial, "solve"), PP_THREAD_NONE, pp_scaling_item (0, 0));
  g_assert_cmphex (segment->fill, ==, 0x123456ff);
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/charts/finding-links", test_finding_links);
  g_test_add_func ("/charts/quiet-overview", test_quiet_overview);
  g_test_add_func ("/charts/diff", test_diff);
  g_test_add_func ("/charts/diff-flame", test_diff_flame);
  g_test_add_func ("/charts/scaling", test_scaling);
  g_test_add_func ("/charts/scaling-colors", test_scaling_colors);
  return g_test_run ();
}
