/* The timeline in the real window. */
#include "app/drive.h"
#include "model/trace/trace.h"

static void
test_range_by_dragging (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("heat/trace"));
  pp_wait_until (g_strcmp0 (pp_session_get_view (pp_test_get_session (window)), "timeline") == 0);
  pp_wait_until (pp_test_find_mark (window, "MPI_Init()") != NULL);

  GtkWidget *canvas = GTK_WIDGET (pp_test_get_canvas (window));
  double width = gtk_widget_get_width (canvas), y = pp_test_find_mark (window, "node 2")->box.y;
  pp_test_point_at (canvas, 0.5 * width, y);
  pp_test_hold_button (canvas, GDK_BUTTON_PRIMARY, TRUE);
  pp_test_point_at (canvas, 0.6 * width, y);
  pp_test_point_at (canvas, 0.7 * width, y);
  pp_test_hold_button (canvas, GDK_BUTTON_PRIMARY, FALSE);
  pp_wait_until (pp_test_get_selection (window)->scope != NULL);
  g_assert_cmpint (pp_trial_get_trace (pp_test_get_selection (window)->trial)->from, >, 400000);

  pp_test_activate (window, "view::routines");
  pp_wait_until (pp_test_find_mark (window, "Timeline") == NULL && pp_test_find_mark (window, "MPI_Barrier()") != NULL);
  g_assert_null (pp_test_find_mark (window, "MPI_Init()"));
  pp_test_close_window (window);
}

int
main (int argc, char **argv)
{
  pp_test_init_window (&argc, &argv);
  g_test_add_func ("/trace/window/range-by-dragging", test_range_by_dragging);
  return g_test_run ();
}
