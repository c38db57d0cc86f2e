/* Findings, comparison and scaling in the real window. */
#include "app/drive.h"
#include "planted.h"

static void
test_findings (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("heat/flat"));
  pp_test_click_mark (window, "Show details", GDK_BUTTON_PRIMARY, 1);
  pp_wait_until (
      pp_test_find_mark (window, "Load balance is 62 % and communication efficiency 94 %; 80 % counts as good.")
      != NULL);
  pp_test_click_mark (window, "Loop: relax:26 takes longer on node 1 than elsewhere.", GDK_BUTTON_PRIMARY, 1);
  pp_wait_until (g_str_equal (pp_session_get_view (pp_test_get_session (window)), "function"));
  g_assert_cmpstr (pp_test_get_function (window), ==, "Loop: relax:26");
  pp_test_close_window (window);
}

static void
test_several_runs (void)
{
  GtkWidget *window = pp_test_open_window (pack_run (plant_series_run (1, 1), "one.ppk"));
  g_autoptr (PpTrial) four = plant_series_run (4, 1);
  pp_session_add_trial (pp_test_get_session (window), four);
  pp_test_settle (window);

  pp_test_choose (window, "Charts", "Efficiency", NULL);
  pp_wait_until (pp_test_find_mark (window, "50.0 %") != NULL);
  g_assert_true (gtk_widget_is_sensitive (pp_test_find_text (window, "Log Scale")));
  pp_test_activate (window, "scaling::breakdown");
  g_assert_false (gtk_widget_is_sensitive (pp_test_find_text (window, "Log Scale")));
  pp_test_choose (window, "File", "Add Mean to Comparison Window", NULL);
  pp_wait_until (pp_test_find_mark (window, "Whole run: 9 s before, 4.5 s after (−50.0 %).") != NULL);
  g_assert_nonnull (pp_test_find_text (window, "Before"));
  pp_test_close_window (window);
}

int
main (int argc, char **argv)
{
  pp_test_init_window (&argc, &argv);
  g_test_add_func ("/window/findings", test_findings);
  g_test_add_func ("/window/several-runs", test_several_runs);
  return g_test_run ();
}
