/* What the window does around its views: tabs, the keyboard, edits and help. */
#include "app/drive.h"

#include "io/save.h"
#include "support/load.h"

static void
test_pinned_tab (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("tiny"));
  pp_test_activate (window, "view::routines");
  pp_test_choose (window, "Pin Tab to Its Own Selection", "Overview", NULL);
  pp_test_click_mark (window, "node 2", GDK_BUTTON_PRIMARY, 1);
  pp_wait_until (pp_test_get_selection (window)->thread == 2);
  g_assert_cmpint (gtk_notebook_get_n_pages (pp_test_find_type (window, GTK_TYPE_NOTEBOOK)), ==, 3);

  pp_test_choose (window, "This tab has a selection of its own", NULL);
  pp_wait_until (pp_test_get_selection (window)->thread == PP_THREAD_MEAN);
  pp_wait_until (pp_test_find_mark (window, "2.5 s") != NULL);
  pp_test_activate (window, "close-tab");
  g_assert_cmpint (pp_test_get_selection (window)->thread, ==, 2);
  pp_test_close_window (window);
}

static void
test_own_window (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("tiny"));
  pp_test_activate (window, "view::routines");
  pp_test_activate (window, "detach");
  pp_wait_until (pp_test_find_other_window (window) != NULL);
  GtkWidget *other = GTK_WIDGET (pp_test_find_other_window (window));
  pp_test_activate (window, "next-thread");
  g_assert_cmpstr (pp_session_get_view (pp_test_get_session (window)), ==, "overview");
  pp_test_close_window (window);

  g_assert_cmpstr (pp_session_get_view (pp_test_get_session (other)), ==, "routines");
  g_assert_nonnull (pp_test_find_mark (other, "2.5 s"));
  pp_test_close_window (other);
}

static void
test_close_trial (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("tiny"));
  PpSession *session = pp_test_get_session (window);
  g_autoptr (PpTrial) second = pp_test_trial ("thread 0 0 0\nmain; 1 0 5 5\n");
  pp_session_add_trial (session, second);
  pp_test_activate (window, "view::routines");
  pp_test_activate (window, "pin");
  pp_test_activate (window, "close-trial");
  g_assert_nonnull (pp_test_find_mark (window, "work"));
  pp_test_choose (window, "Overview", NULL);
  g_assert_nonnull (pp_test_find_mark (window, "work"));
  while (pp_session_can_go (session, -1))
    {
      pp_session_go (session, -1);
      g_assert_true (pp_test_get_selection (window)->whole != second);
    }
  pp_test_close_window (window);
}

static void
test_closing_frees_the_tab (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("tiny"));
  gpointer canvas = pp_test_get_canvas (window), label = pp_test_find_text (window, "Overview");
  gtk_widget_grab_focus (canvas);
  g_object_add_weak_pointer (canvas, &canvas);
  g_object_add_weak_pointer (label, &label);
  pp_test_activate (window, "close-trial");
  pp_wait_until (canvas == NULL && label == NULL);
  pp_test_close_window (window);
}

static void
test_keyboard (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("heat/flat"));
  pp_test_press (window, "ctrl+2");
  pp_wait_until (gtk_widget_is_focus (GTK_WIDGET (pp_test_get_canvas (window))));
  pp_test_press (window, "Down space");
  pp_wait_until (pp_test_get_function (window) != NULL);
  guint first = pp_test_get_selection (window)->function;
  GtkLabel *readout = pp_test_find_type (GTK_WIDGET (pp_test_get_canvas (window)), GTK_TYPE_LABEL);
  pp_assert_contains (gtk_label_get_text (readout), "Exclusive TIME: 545.2 ms");
  pp_test_press (window, "Down Return");
  pp_wait_until (g_str_equal (pp_session_get_view (pp_test_get_session (window)), "function"));
  g_assert_cmpuint (pp_test_get_selection (window)->function, !=, first);
  pp_test_press (window, "alt+Left");
  pp_wait_until (pp_test_get_selection (window)->function == first);
  pp_test_close_window (window);
}

static void
test_cursor_survives_zoom (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("heat/trace-merged"));
  GtkWidget *canvas = GTK_WIDGET (pp_test_get_canvas (window));
  pp_test_press (window, "plus plus plus Down Down Right Right Right plus plus Right plus");
  GtkLabel *readout = pp_test_find_type (canvas, GTK_TYPE_LABEL);
  g_assert_nonnull (readout);
  pp_assert_contains (gtk_label_get_text (readout), "\nnode 0\n");
  pp_test_close_window (window);
}

static void
test_lasso (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("tiny"));
  pp_test_activate (window, "view::scatter");
  GtkWidget *canvas = GTK_WIDGET (pp_test_get_canvas (window));
  cairo_rectangle_t plot = pp_canvas_get_scene (PP_CANVAS (canvas))->plot;
  pp_test_point_at (canvas, plot.x, plot.y);
  pp_test_hold_button (window, GDK_BUTTON_PRIMARY, TRUE);
  pp_test_point_at (canvas, plot.x + plot.width / 2, plot.y);
  pp_test_point_at (canvas, plot.x + plot.width / 2, plot.y + plot.height);
  pp_test_point_at (canvas, plot.x, plot.y + plot.height);
  pp_test_hold_button (window, GDK_BUTTON_PRIMARY, FALSE);
  pp_wait_until (pp_trial_get_n_threads (pp_test_get_selection (window)->trial) == 2);

  pp_test_choose (window, "Show the Whole Run", NULL);
  pp_wait_until (pp_trial_get_n_threads (pp_test_get_selection (window)->trial) == 4);
  pp_test_close_window (window);
}

static void
fill_in (GtkWidget *window, const char *text, const char *key)
{
  pp_test_type (window, text);
  pp_test_press (window, key);
}

static void
test_edits (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("tiny"));
  pp_test_click_mark (window, "work", GDK_BUTTON_SECONDARY, 1);
  pp_test_choose (window, "Rename…", NULL);
  fill_in (pp_test_wait_for_dialog (window), "solver", "Return");
  pp_wait_until (pp_test_find_mark (window, "solver") != NULL);
  g_assert_null (pp_test_find_mark (window, "work"));

  pp_test_activate (window, "add-metadata");
  fill_in (pp_test_wait_for_dialog (window), "Compiler", "Tab");
  fill_in (pp_test_wait_for_dialog (window), "gcc -O3", "Return");
  pp_wait_until (g_strcmp0 (pp_trial_lookup_metadata (pp_test_get_selection (window)->whole, 0, "Compiler"), "gcc -O3")
                 == 0);
  g_assert_true (
      pp_save_ppk (pp_test_get_selection (window)->whole, pp_test_scratch ("run.ppk"), &(PpSaveOptions){ 0 }, NULL));
  g_autoptr (PpTrial) trial = pp_test_load (pp_test_scratch ("run.ppk"));
  g_assert_cmpstr (pp_trial_lookup_metadata (trial, 0, "Compiler"), ==, "gcc -O3");
  g_assert_cmpuint (pp_test_function (trial, "work"), !=, PP_NONE);
  pp_test_close_window (window);
}

static void
test_search_selects (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("heat/callpath"));
  pp_test_press (window, "ctrl+f");
  fill_in (window, "barrier", "Return");
  pp_wait_until (g_strcmp0 (pp_test_get_function (window), "MPI_Barrier()") == 0);
  pp_test_close_window (window);
}

/* On a busy machine, a tooltip comes up between two clicks. Its label must not be taken for the button. */
static void
test_click_under_tooltip (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("tiny"));
  pp_test_activate (window, "view::routines");
  GtkWidget *back = pp_test_find_text (window, "Back");
  pp_test_point_at (back, 5, 5);
  pp_wait_until (pp_test_shows_tooltip (window));
  g_assert_true (pp_test_find_text (window, "Back") == back);
  pp_test_close_window (window);
}

static void
test_table_fits (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("heat/callpath"));
  pp_test_activate (window, "view::statistics");
  pp_wait_until (pp_test_find_text (window, "Max/Mean") != NULL);
  GtkAdjustment *across = gtk_scrollable_get_hadjustment (pp_test_find_type (window, GTK_TYPE_COLUMN_VIEW));
  pp_wait_until (gtk_adjustment_get_upper (across) <= gtk_adjustment_get_page_size (across));
  pp_test_close_window (window);
}

static void
test_help (void)
{
  static const char *const actions[] = { "shortcuts", "about" };
  GtkWidget *window = pp_test_open_window (NULL);
  g_assert_null (pp_test_find_text (window, "Close Message"));
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    {
      pp_test_activate (window, actions[i]);
      pp_wait_until (pp_test_find_other_window (window) != NULL);
      gtk_window_destroy (pp_test_find_other_window (window));
    }
  pp_test_close_window (window);
}

int
main (int argc, char **argv)
{
  pp_test_init_window (&argc, &argv);
  g_test_add_func ("/window/pinned-tab", test_pinned_tab);
  g_test_add_func ("/window/own-window", test_own_window);
  g_test_add_func ("/window/close-trial", test_close_trial);
  g_test_add_func ("/window/closing-frees-the-tab", test_closing_frees_the_tab);
  g_test_add_func ("/window/keyboard", test_keyboard);
  g_test_add_func ("/window/cursor-survives-zoom", test_cursor_survives_zoom);
  g_test_add_func ("/window/lasso", test_lasso);
  g_test_add_func ("/window/edits", test_edits);
  g_test_add_func ("/window/search-selects", test_search_selects);
  g_test_add_func ("/window/tooltip", test_click_under_tooltip);
  g_test_add_func ("/window/table-fits", test_table_fits);
  g_test_add_func ("/window/help", test_help);
  return g_test_run ();
}
