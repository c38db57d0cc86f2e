/* What the window does around its views: tabs, the keyboard, files that change or are damaged, and saving. */
#include "app/drive.h"

#include "app/window/window-private.h"
#include "io/save.h"
#include "support/load.h"

static const char *
write_profile (const char *name, int seconds)
{
  g_autofree char *text = g_strdup_printf ("1 templated_functions_MULTI_TIME\n"
                                           "# Name Calls Subrs Excl Incl ProfileCalls #\n"
                                           "\"main\" 1 0 %d000000 %d000000 0 GROUP=\"TAU_DEFAULT\"\n0 aggregates\n",
                                           seconds, seconds);
  return pp_test_write (name, text, -1);
}

static GtkWindow *
find_other_window (GtkWidget *window)
{
  g_autoptr (GList) all = gtk_window_list_toplevels ();
  for (GList *other = all; other != NULL; other = other->next)
    if (other->data != window && gtk_widget_get_mapped (other->data))
      return other->data;
  return NULL;
}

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
  pp_wait_until (find_other_window (window) != NULL);
  GtkWidget *other = GTK_WIDGET (find_other_window (window));
  pp_test_activate (window, "next-thread");
  g_assert_cmpstr (pp_session_get_view (pp_test_get_session (window)), ==, "overview");
  pp_test_close_window (window);

  g_assert_cmpstr (pp_session_get_view (pp_test_get_session (other)), ==, "routines");
  g_assert_nonnull (pp_test_find_mark (other, "2.5 s"));
  pp_test_close_window (other);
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
test_stale_menu (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("tiny"));
  g_autoptr (PpTrial) second = pp_test_trial ("thread 0 0 0\nmain; 1 0 5 5\n");
  pp_test_click_mark (window, "work", GDK_BUTTON_SECONDARY, 1);
  pp_test_activate (window, "next-thread");
  g_assert_nonnull (pp_test_find_text (window, "Rename…"));
  pp_session_add_trial (pp_test_get_session (window), second);
  g_assert_null (pp_test_find_text (window, "Rename…"));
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
test_arrows_in_the_menu_bar (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("tiny"));
  pp_test_click_text (window, "Charts");
  pp_test_press (window, "Left");
  pp_wait_until (pp_test_find_text (window, "Function Legend") != NULL);
  g_assert_null (pp_test_find_text (window, "Speedup"));
  pp_test_press (window, "Escape");
  pp_test_choose (window, "Options", "Show Derived Panel", NULL);
  pp_wait_until (pp_test_find_text (window, "Apply") != NULL);
  pp_test_close_window (window);
}

static void
test_double_click_on_an_item (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("tiny"));
  pp_test_click (pp_test_find_text (window, "Overview"), GDK_BUTTON_SECONDARY, 1);
  pp_test_click (pp_test_find_text (window, "Pin Tab to Its Own Selection"), GDK_BUTTON_PRIMARY, 2);
  pp_test_click_mark (window, "work", GDK_BUTTON_PRIMARY, 1);
  g_assert_cmpstr (pp_test_get_function (window), ==, "work");
  pp_test_close_window (window);
}

static void
test_left_leaves_a_submenu (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("tiny"));
  pp_test_choose (window, "Windows", "Thread", NULL);
  pp_wait_until (pp_test_find_text (window, "Call Graph") != NULL);
  pp_test_point_at (pp_test_find_text (window, "Call Graph"), 5, 5);
  pp_test_press (window, "Left");
  g_assert_null (pp_test_find_text (window, "Call Graph"));
  g_assert_true (
      gtk_widget_is_ancestor (pp_test_find_text (window, "Thread"), gtk_window_get_focus (GTK_WINDOW (window))));
  pp_test_press (window, "Down Down Return");
  pp_wait_until (g_str_equal (pp_session_get_view (pp_test_get_session (window)), "heatmap"));
  pp_test_choose (window, "Windows", "Thread", "Call Graph", NULL);
  g_assert_null (pp_test_find_text (window, "Function Legend"));

  pp_test_choose (window, "Windows", "Thread", NULL);
  GtkWidget *menu = GTK_WIDGET (gtk_widget_get_native (pp_test_find_text (window, "Function Legend")));
  pp_test_click_at (menu, 3, 3, GDK_BUTTON_PRIMARY, 1);
  pp_test_press (window, "Left Escape");
  g_assert_null (pp_test_find_text (window, "Function Legend"));
  pp_test_close_window (window);
}

static void
test_damaged (void)
{
  write_profile ("run/profile.0.0.0", 7);
  pp_test_write ("run/profile.1.0.0", "2 templated_functions_MULTI_TIME\n", -1);
  GtkWidget *window = pp_test_open_window (pp_test_scratch ("run"));
  g_assert_nonnull (pp_test_find_mark (window, "7 s"));
  g_assert_nonnull (
      pp_test_find_text (window, "1 part of the input could not be read. The numbers shown leave it out."));
  pp_test_close_window (window);

  window = pp_test_open_window (pp_test_scratch ("absent.ppk"));
  g_assert_nonnull (pp_test_find_text (window, "Close Message"));
  g_assert_nonnull (pp_test_find_text (window, "Open the Example"));
  pp_test_close_window (window);
}

static void
test_drop (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("heat/flat"));
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (gtk_window_get_child (GTK_WINDOW (window)));
  g_autoptr (GObject) target = g_list_model_get_item (controllers, 0);
  g_autoptr (GFile) file = g_file_new_for_path (pp_test_data ("tiny"));
  g_auto (GValue) files = G_VALUE_INIT;
  gboolean accepted = FALSE;
  g_value_take_boxed (g_value_init (&files, GDK_TYPE_FILE_LIST), gdk_file_list_new_from_array (&file, 1));
  g_signal_emit_by_name (target, "drop", &files, 0.0, 0.0, &accepted);
  g_assert_true (accepted);
  g_assert_nonnull (pp_test_find_mark (window, "work"));

  pp_test_activate (window, "rename-trial");
  pp_test_type (window, "my <run>");
  pp_test_press (window, "Return");
  pp_wait_until (g_str_has_prefix (gtk_window_get_title (GTK_WINDOW (window)), "my <run> "));
  pp_test_close_window (window);
}

static void
test_monitor (void)
{
  write_profile ("run/profile.0.0.0", 7);
  GtkWidget *window = pp_test_open_window (pp_test_scratch ("run"));
  g_autoptr (PpSelection) selection = pp_selection_copy (pp_test_get_selection (window));
  g_assert_true (pp_selection_derive (selection, "twice = 2 * TIME", NULL));
  pp_session_replace_trial (pp_test_get_session (window), selection, NULL);
  pp_test_activate (window, "monitor");

  write_profile ("run/profile.0.0.0", 9);
  pp_wait_until (pp_test_find_mark (window, "18 s") != NULL);
  write_profile ("run/profile.1.0.0", 9);
  pp_wait_until (pp_test_find_mark (window, "node 1") != NULL);
  g_assert_cmpuint (pp_session_get_trials (pp_test_get_session (window))->len, ==, 1);
  pp_test_close_window (window);
}

static void
choose_file (GtkWidget *window, const char *path)
{
  pp_wait_until (find_other_window (window) != NULL);
  GtkWidget *dialog = GTK_WIDGET (find_other_window (window));
  pp_test_press (dialog, "ctrl+a");
  pp_test_type (dialog, path);
  pp_test_click_text (dialog, "Save");
  pp_wait_until (g_file_test (path, G_FILE_TEST_EXISTS));
}

static void
open_further (GtkWidget *window, const char *path)
{
  pp_opener_open (PP_WINDOW (window)->opener, (const char *[]){ path, NULL });
  pp_test_settle (window);
}

/* One test has all the file dialogs, since GTK keeps its list of recent files in the folder of the first. */
static void
test_save (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("tiny"));
  g_autofree char *svg = NULL;
  pp_test_activate (window, "save-image::svg");
  choose_file (window, pp_test_scratch ("chart.svg"));
  g_assert_true (g_file_get_contents (pp_test_scratch ("chart.svg"), &svg, NULL, NULL));
  pp_assert_contains (svg, "</svg>");

  /* A run that is read meanwhile must not take the place of the one that is being saved. */
  const GPtrArray *trials = pp_session_get_trials (pp_test_get_session (window));
  pp_test_activate (window, "export-packed");
  open_further (window, write_profile ("run/profile.0.0.0", 7));
  g_assert_cmpuint (trials->len, ==, 1);
  choose_file (window, pp_test_scratch ("run.ppk"));
  pp_wait_until (trials->len == 2);
  g_autoptr (PpTrial) trial = pp_test_try_load (pp_test_scratch ("run.ppk"), NULL);
  g_assert_cmpuint (pp_trial_get_n_threads (trial), ==, 4);

  pp_test_settle (window);
  pp_test_activate (window, "copy");
  GdkContentFormats *formats = gdk_clipboard_get_formats (gtk_widget_get_clipboard (window));
  g_assert_true (gdk_content_formats_contain_mime_type (formats, "image/png"));
  pp_test_close_window (window);
}

static void
test_run_waits_for_menu (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("tiny"));
  const GPtrArray *trials = pp_session_get_trials (pp_test_get_session (window));
  pp_test_click_mark (window, "work", GDK_BUTTON_SECONDARY, 1);
  open_further (window, pp_test_data ("heat/flat"));
  g_assert_cmpuint (trials->len, ==, 1);
  pp_test_press (window, "Escape");
  pp_wait_until (trials->len == 2);
  pp_test_close_window (window);
}

static void
test_menu_keeps_the_focus (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("tiny"));
  pp_test_click_text (window, "Options");
  GtkWidget *item = gtk_window_get_focus (GTK_WINDOW (window));
  GtkNative *menu = gtk_widget_get_native (item);
  g_assert_true (GTK_IS_POPOVER (menu));
  pp_test_activate (window, "view::routines");
  g_assert_true (gtk_window_get_focus (GTK_WINDOW (window)) == item);

  gtk_widget_set_sensitive (item, FALSE);
  pp_test_settle (window);
  g_assert_true (gtk_widget_get_native (gtk_window_get_focus (GTK_WINDOW (window))) == menu);
  pp_test_press (window, "Down Escape");
  pp_test_close_window (window);
}

static void
test_focus_comes_back (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("tiny"));
  pp_test_press (window, "ctrl+f");
  GtkWidget *search = gtk_window_get_focus (GTK_WINDOW (window));
  pp_test_point_at (pp_test_find_text (window, "Windows"), 5, 5);
  g_assert_true (gtk_widget_is_focus (search));
  pp_test_click_text (window, "Windows");
  pp_test_press (window, "Right Escape");
  g_assert_true (gtk_widget_is_focus (search));
  pp_test_choose (window, "Options", "Show Inspector", NULL);
  g_assert_true (gtk_widget_is_focus (search));
  pp_test_close_window (window);
}

static void
test_series (void)
{
  write_profile ("n128/profile.0.0.0", 1);
  write_profile ("n16/profile.0.0.0", 2);
  write_profile ("n2/profile.0.0.0", 3);
  GtkWidget *window = pp_test_open_window (NULL);
  PpSession *session = pp_test_get_session (window);
  const GPtrArray *trials = pp_session_get_trials (session);
  pp_opener_open (PP_WINDOW (window)->opener,
                  (const char *[]){ pp_test_scratch ("n128"), pp_test_scratch ("n16"), pp_test_scratch ("n2"), NULL });
  pp_wait_until (trials->len == 3);
  g_assert_cmpstr (pp_trial_get_name (trials->pdata[0]), ==, "n2");
  g_assert_cmpstr (pp_trial_get_name (pp_test_get_selection (window)->whole), ==, "n128");
  g_assert_false (pp_session_can_go (session, -1));
  pp_test_close_window (window);
}

static void
test_own_window_knows_its_files (void)
{
  g_autoptr (PpTrial) trial = pp_test_trial ("thread 0 0 0\nmain; 1 0 5 5\n");
  g_assert_true (pp_save_ppk (trial, pp_test_scratch ("run.ppk"), &(PpSaveOptions){ 0 }, NULL));
  GtkWidget *window = pp_test_open_window (pp_test_scratch ("run.ppk"));
  pp_test_activate (window, "detach");
  GtkWidget *other = GTK_WIDGET (find_other_window (window));
  pp_test_close_window (window);

  g_autoptr (GPtrArray) files = pp_opener_dup_files (PP_WINDOW (other)->opener);
  g_assert_cmpuint (files->len, ==, 1);
  g_assert_cmpstr (files->pdata[0], ==, pp_test_scratch ("run.ppk"));
  g_autoptr (PpTrial) before = pp_trial_ref (pp_test_get_selection (other)->whole);
  pp_test_activate (other, "reload");
  g_assert_true (pp_test_get_selection (other)->whole != before);
  pp_test_close_window (other);
}

static GtkWidget *
wait_for_dialog (GtkWidget *window)
{
  pp_wait_until (find_other_window (window) != NULL);
  GtkWidget *dialog = GTK_WIDGET (find_other_window (window));
  pp_wait_until (gtk_widget_get_mapped (dialog) && gtk_widget_get_width (dialog) > 0);
  return dialog;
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
  fill_in (wait_for_dialog (window), "solver", "Return");
  pp_wait_until (pp_test_find_mark (window, "solver") != NULL);
  g_assert_null (pp_test_find_mark (window, "work"));

  pp_test_activate (window, "add-metadata");
  fill_in (wait_for_dialog (window), "Compiler", "Tab");
  fill_in (wait_for_dialog (window), "gcc -O3", "Return");
  pp_wait_until (g_strcmp0 (pp_trial_lookup_metadata (pp_test_get_selection (window)->whole, 0, "Compiler"), "gcc -O3")
                 == 0);
  g_assert_true (
      pp_save_ppk (pp_test_get_selection (window)->whole, pp_test_scratch ("run.ppk"), &(PpSaveOptions){ 0 }, NULL));
  g_autoptr (PpTrial) trial = pp_test_try_load (pp_test_scratch ("run.ppk"), NULL);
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
  pp_wait_until (GTK_IS_NATIVE (gtk_widget_get_last_child (window))
                 && gtk_widget_get_width (gtk_widget_get_last_child (window)) > 0);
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
      pp_wait_until (find_other_window (window) != NULL);
      gtk_window_destroy (find_other_window (window));
    }
  pp_test_close_window (window);
}

int
main (int argc, char **argv)
{
  pp_test_init_window (&argc, &argv);
  g_test_add_func ("/window/pinned-tab", test_pinned_tab);
  g_test_add_func ("/window/own-window", test_own_window);
  g_test_add_func ("/window/keyboard", test_keyboard);
  g_test_add_func ("/window/cursor-survives-zoom", test_cursor_survives_zoom);
  g_test_add_func ("/window/lasso", test_lasso);
  g_test_add_func ("/window/stale-menu", test_stale_menu);
  g_test_add_func ("/window/close-trial", test_close_trial);
  g_test_add_func ("/window/closing-frees-the-tab", test_closing_frees_the_tab);
  g_test_add_func ("/window/arrows-in-the-menu-bar", test_arrows_in_the_menu_bar);
  g_test_add_func ("/window/left-leaves-a-submenu", test_left_leaves_a_submenu);
  g_test_add_func ("/window/double-click-on-an-item", test_double_click_on_an_item);
  g_test_add_func ("/window/damaged", test_damaged);
  g_test_add_func ("/window/drop-and-rename", test_drop);
  g_test_add_func ("/window/monitor", test_monitor);
  g_test_add_func ("/window/save", test_save);

  g_test_add_func ("/window/run-waits-for-menu", test_run_waits_for_menu);
  g_test_add_func ("/window/menu-keeps-the-focus", test_menu_keeps_the_focus);
  g_test_add_func ("/window/own-window-knows-its-files", test_own_window_knows_its_files);
  g_test_add_func ("/window/focus-comes-back", test_focus_comes_back);
  g_test_add_func ("/window/series", test_series);
  g_test_add_func ("/window/edits", test_edits);
  g_test_add_func ("/window/search-selects", test_search_selects);
  g_test_add_func ("/window/table-fits", test_table_fits);
  g_test_add_func ("/window/tooltip", test_click_under_tooltip);
  g_test_add_func ("/window/help", test_help);
  return g_test_run ();
}
