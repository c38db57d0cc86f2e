/* The README's walks through the window, with a real pointer. */
#include "app/drive.h"

#include "model/prefix.h"

#define assert_view(window, name)                                                                                      \
  pp_wait_until (g_strcmp0 (pp_session_get_view (pp_test_get_session (window)), name) == 0)
#define assert_shown(window, text) pp_wait_until (pp_test_find_text (window, text) != NULL)
#define assert_drawn(window, text) pp_wait_until (pp_test_find_mark (window, text) != NULL)

/* The example is sought beside the running program, and tests are built one folder below the real one. */
static void
link_examples (void)
{
  g_autofree char *path = pp_prefix_dup_path ("paraprof/examples", "examples");
  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    g_assert_no_errno (symlink ("../examples", path));
}

static void
test_open (void)
{
  link_examples ();
  GtkWidget *window = pp_test_open_window (pp_test_data ("tiny"));
  pp_assert_contains (gtk_window_get_title (GTK_WINDOW (window)), "tiny");
  assert_shown (window, "PAPI_FP_INS");
  assert_view (window, "overview");
  assert_drawn (window, "work");
  assert_drawn (window, "node 3");

  pp_test_choose (window, "File", "Close Trial", NULL);
  pp_wait_until (pp_test_get_selection (window) == NULL);
  pp_test_choose (window, "Open the Example", NULL);
  assert_drawn (window, "MPI_Barrier()");

  g_autofree char *recent = g_strdup_printf ("tiny — %s", pp_test_data (""));
  pp_test_choose (window, "File", "Open Recent", recent, NULL);
  pp_wait_until (pp_session_get_trials (pp_test_get_session (window))->len == 2);
  assert_drawn (window, "work");
  pp_test_choose (window, "CPU_TIME", NULL);
  pp_wait_until (strstr (gtk_window_get_title (GTK_WINDOW (window)), "heat") != NULL);
  pp_test_close_window (window);
}

static void
test_drill_down (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("tiny"));
  pp_test_click (pp_test_find_text (pp_test_find_type (window, GTK_TYPE_LIST_BOX), "TIME"), GDK_BUTTON_PRIMARY, 2);
  assert_view (window, "routines");
  assert_drawn (window, "2.5 s");

  pp_test_choose (window, "Back", NULL);
  assert_view (window, "overview");
  pp_test_click_mark (window, "node 3", GDK_BUTTON_PRIMARY, 1);
  assert_view (window, "routines");
  g_assert_cmpint (pp_test_get_selection (window)->thread, ==, 3);
  assert_drawn (window, "4 s");

  pp_test_click_mark (window, "work", GDK_BUTTON_PRIMARY, 2);
  assert_view (window, "function");
  g_assert_cmpstr (pp_test_get_function (window), ==, "work");
  assert_drawn (window, "node 2");
  pp_test_choose (window, "Value", "Exclusive per Call", "Units", "Milliseconds", NULL);
  assert_drawn (window, "300 ms/call");

  pp_test_choose (window, "Back", "Back", "Back", NULL);
  assert_view (window, "routines");
  pp_test_choose (window, "Forward", NULL);
  assert_view (window, "function");
  pp_test_choose (window, "Routines", "Thread", NULL);
  pp_test_type (window, "1");
  pp_test_press (window, "Return");
  pp_wait_until (pp_test_get_selection (window)->thread == 1);

  pp_test_choose (window, "Show Values as Percent", "Sort Order", "By Name or N,C,T", NULL);
  assert_drawn (window, "50.0 %");
  g_assert_cmpint (pp_test_get_selection (window)->sort, ==, PP_SORT_NAME);
  pp_test_press (window, "ctrl+f");
  pp_test_type (window, "barr");
  pp_wait_until (pp_test_find_mark (window, "work") == NULL);
  assert_drawn (window, "MPI_Barrier()");
  pp_test_close_window (window);
}

static gboolean
is_shown (GtkWidget *window, const char *name)
{
  const PpSelection *selection = pp_test_get_selection (window);
  g_autofree guint8 *mask = pp_filter_dup_mask (selection->filter, selection->trial);
  return mask[pp_test_function (selection->trial, name)];
}

static void
test_legend (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("tiny"));
  pp_test_choose (window, "Windows", "Function Legend", NULL);
  assert_view (window, "function-legend");
  GtkWidget *list = pp_test_find_type (pp_test_find_type (window, GTK_TYPE_NOTEBOOK), GTK_TYPE_LIST_VIEW);
  assert_shown (list, "io");
  GtkWidget *row = gtk_widget_get_parent (pp_test_find_text (list, "io"));
  pp_test_click (pp_test_find_type (row, GTK_TYPE_CHECK_BUTTON), GDK_BUTTON_PRIMARY, 1);
  pp_wait_until (!is_shown (window, "io"));

  pp_test_choose (window, "Windows", "Group Legend", "Overview", NULL);
  assert_drawn (window, "work");
  g_assert_null (pp_test_find_mark (window, "io"));
  pp_test_click_mark (window, "work", GDK_BUTTON_SECONDARY, 1);
  pp_test_choose (window, "Hide This Function", NULL);
  pp_wait_until (!is_shown (window, "work"));
  pp_test_choose (window, "Show All Functions", NULL);
  assert_drawn (window, "io");
  pp_test_close_window (window);
}

static void
choose_beside (GtkWidget *window, const char *label, const char *item)
{
  pp_test_click (gtk_label_get_mnemonic_widget (GTK_LABEL (pp_test_find_text (window, label))), GDK_BUTTON_PRIMARY, 1);
  pp_test_choose (window, item, NULL);
}

static void
test_derive (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("tiny"));
  pp_test_choose (window, "Options", "Show Derived Panel", NULL);
  assert_shown (window, "Arg 1");
  choose_beside (window, "Arg 1", "PAPI_FP_INS");
  choose_beside (window, "Operation", "Divide");
  choose_beside (window, "Arg 2", "TIME");
  pp_test_choose (window, "Apply", NULL);
  assert_shown (pp_test_find_type (window, GTK_TYPE_LIST_BOX), "MFLOP/s");
  assert_drawn (window, "800 MFLOP/s");
  pp_test_close_window (window);
}

static void
test_call_graph (void)
{
  if (!HAVE_GRAPHVIZ)
    {
      g_test_skip ("built without Graphviz");
      return;
    }
  GtkWidget *window = pp_test_open_window (pp_test_data ("heat/callpath"));
  pp_test_choose (window, "Windows", "Thread", "Call Graph", NULL);
  assert_view (window, "callgraph");
  pp_test_click_mark (window, "step", GDK_BUTTON_PRIMARY, 1);
  pp_wait_until (g_strcmp0 (pp_test_get_function (window), "step") == 0);

  PpCanvas *canvas = pp_test_get_canvas (window);
  const PpViewport *viewport = pp_canvas_get_viewport (canvas);
  pp_test_click_at (GTK_WIDGET (canvas), 300, 300, 4, 8);
  pp_wait_until (viewport->zoom > 3);
  double before = viewport->scroll.y;
  pp_test_hold_button (window, GDK_BUTTON_PRIMARY, TRUE);
  pp_test_point_at (GTK_WIDGET (canvas), 300, 260);
  pp_test_hold_button (window, GDK_BUTTON_PRIMARY, FALSE);
  pp_wait_until (fabs (viewport->scroll.y - before - 40) < 1);
  g_assert_cmpstr (pp_test_get_function (window), ==, "step");
  pp_test_choose (window, "Zoom to Fit", NULL);
  pp_wait_until (viewport->zoom == 1);
  pp_test_close_window (window);
}

static void
test_callers (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("heat/callpath"));
  pp_test_click_mark (window, "MPI_Barrier()", GDK_BUTTON_PRIMARY, 1);
  pp_wait_until (g_strcmp0 (pp_test_get_function (window), "MPI_Barrier()") == 0);
  assert_shown (window, "Called By");
  assert_shown (window, "step");
  pp_test_choose (window, "checkpoint", NULL);
  pp_wait_until (g_strcmp0 (pp_test_get_function (window), "checkpoint") == 0);
  assert_shown (window, "MPI_Barrier()");
  pp_test_close_window (window);
}

int
main (int argc, char **argv)
{
  pp_test_init_window (&argc, &argv);
  g_test_add_func ("/walks/open", test_open);
  g_test_add_func ("/walks/drill-down", test_drill_down);
  g_test_add_func ("/walks/legend", test_legend);
  g_test_add_func ("/walks/derive", test_derive);
  g_test_add_func ("/walks/call-graph", test_call_graph);
  g_test_add_func ("/walks/callers", test_callers);
  return g_test_run ();
}
