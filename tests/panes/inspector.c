#include "app/panes/inspector/report.h"
#include "stage.h"

static char *
print_report (const PpTrial *trial, const char *function)
{
  g_autoptr (PpSelection) selection = pp_selection_new (trial);
  selection->function = function != NULL ? pp_test_function (trial, function) : PP_NONE;
  g_autoptr (PpReport) report = pp_report_new (selection);
  GString *text = g_string_new (NULL);
  g_string_printf (text, "%s; %s\n", report->figure, report->share);
  for (guint i = 0; i < report->sections->len; i++)
    {
      const PpReportSection *section = &g_array_index (report->sections, PpReportSection, i);
      g_string_append_printf (text, "[%s]%s\n", section->heading != NULL ? section->heading : "",
                              section->hint != NULL ? section->hint : "");
      for (guint j = 0; j < section->lines->len; j++)
        {
          const PpReportLine *line = &g_array_index (section->lines, PpReportLine, j);
          g_autofree char *cells = g_strjoin ("; ", line->label, line->value, line->detail, NULL);
          g_string_append_printf (text, "%s\n", cells);
        }
    }
  return g_string_free (text, FALSE);
}

static void
test_function (void)
{
  g_autoptr (PpTrial) trial = stage_trial_new ();
  g_autofree char *barrier = print_report (trial, "MPI_Barrier()"), *io = print_report (trial, "io");
  pp_assert_contains (barrier, "3 s; 30.0 %\n");
  pp_assert_contains (barrier, "Max/Mean; 1.33\nMost On; node 0\n");
  pp_assert_contains (barrier, "[Called By]\nsolve; 75.0 %; 8 calls · 2.25 s\nmain; 25.0 %; 2 calls · 750 ms\n");
  g_autofree char *even = print_report (trial, "main");
  g_assert_null (strstr (even, "Most On"));
  pp_assert_contains (io, "Threads; 1 of 2\n");
}

static void
test_run (void)
{
  g_autoptr (PpTrial) trial = stage_trial_new ();
  g_autofree char *text = print_report (trial, NULL);
  pp_assert_contains (text, "10 s; \n[Least Balanced (Max/Mean)]\nsolve; 1.40; most on node 1\n");
}

static void
test_teaches_call_paths (void)
{
  g_autoptr (PpTrial) trial = pp_test_trial ("thread 0 0 0\nmain; 1 0 5 5\n");
  g_autofree char *text = print_report (trial, "main");
  pp_assert_contains (text, "TAU_CALLPATH=1");
}

static void
test_spread_keeps_an_outlier (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint node = 0; node < 10 * PP_MAX_BANDS; node++)
    g_string_append_printf (text, "thread %u 0 0\nmain; 1 0 %d 8\n", node, node == 503 ? 8 : 2);
  g_autoptr (PpTrial) trial = pp_test_trial (text->str);
  g_autoptr (PpSelection) selection = pp_selection_new (trial);
  selection->function = 0;
  g_autoptr (PpReport) report = pp_report_new (selection);
  g_assert_cmpuint (report->spread.top_band, ==, 50);
  pp_assert_near (report->spread.high[50], 1);
  pp_assert_near (report->spread.low[50], 0.25);
  pp_assert_near (report->spread.high[51], 0.25);
}

static void
test_links (void)
{
  g_autoptr (Stage) stage = stage_new (pp_inspector_new);
  stage_select_function (stage, "MPI_Barrier()");
  stage_click_cell (stage->pane, "solve", GDK_BUTTON_PRIMARY, 1);
  pp_wait_until (g_str_equal (stage_get_function (stage), "solve"));
  pp_test_click_text (stage->pane, "app.c:4");
  pp_wait_until (g_strcmp0 (pp_session_get_view (stage->session), "source") == 0);

  pp_session_swap_trial (stage->session, stage_get_selection (stage)->whole, NULL);
  g_assert_null (pp_test_find_text (stage->pane, "app.c:4"));
}

int
main (int argc, char **argv)
{
  pp_test_init_desktop (&argc, &argv);
  pp_panes_init ();
  g_test_add_func ("/inspector/function", test_function);
  g_test_add_func ("/inspector/run", test_run);
  g_test_add_func ("/inspector/teaches-call-paths", test_teaches_call_paths);
  g_test_add_func ("/inspector/spread-keeps-an-outlier", test_spread_keeps_an_outlier);
  g_test_add_func ("/inspector/links", test_links);
  return g_test_run ();
}
