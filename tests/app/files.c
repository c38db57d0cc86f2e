/* The window and its files: damaged, dropped or changing runs, and saving. */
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

static void
open_further (GtkWidget *window, const char *path)
{
  pp_opener_open (PP_WINDOW (window)->opener, (const char *[]){ path, NULL });
  pp_test_settle (window);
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
test_own_window_knows_its_files (void)
{
  g_autoptr (PpTrial) trial = pp_test_trial ("thread 0 0 0\nmain; 1 0 5 5\n");
  g_assert_true (pp_save_ppk (trial, pp_test_scratch ("run.ppk"), &(PpSaveOptions){ 0 }, NULL));
  GtkWidget *window = pp_test_open_window (pp_test_scratch ("run.ppk"));
  pp_test_activate (window, "detach");
  GtkWidget *other = GTK_WIDGET (pp_test_find_other_window (window));
  pp_test_close_window (window);

  g_autoptr (GPtrArray) files = pp_opener_dup_files (PP_WINDOW (other)->opener);
  g_assert_cmpuint (files->len, ==, 1);
  g_assert_cmpstr (files->pdata[0], ==, pp_test_scratch ("run.ppk"));
  g_autoptr (PpTrial) before = pp_trial_ref (pp_test_get_selection (other)->whole);
  pp_test_activate (other, "reload");
  g_assert_true (pp_test_get_selection (other)->whole != before);
  pp_test_close_window (other);
}

static void
choose_file (GtkWidget *window, const char *path)
{
  GtkWidget *dialog = pp_test_wait_for_dialog (window);
  pp_test_press (dialog, "ctrl+a");
  pp_test_type (dialog, path);
  pp_test_click_text (dialog, "Save");
  pp_wait_until (g_file_test (path, G_FILE_TEST_EXISTS));
}

/* One test has all the file dialogs, since GTK keeps its list of recent files in the folder of the first. */
static void
test_save (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("tiny"));
  pp_test_activate (window, "save-image::svg");
  choose_file (window, pp_test_scratch ("chart.svg"));
  g_autofree char *svg = pp_test_read_text (pp_test_scratch ("chart.svg"));
  pp_assert_contains (svg, "</svg>");

  /* A run that is read meanwhile must not take the place of the one that is being saved. */
  const GPtrArray *trials = pp_session_get_trials (pp_test_get_session (window));
  pp_test_activate (window, "export-packed");
  open_further (window, write_profile ("run/profile.0.0.0", 7));
  g_assert_cmpuint (trials->len, ==, 1);
  choose_file (window, pp_test_scratch ("run.ppk"));
  pp_wait_until (trials->len == 2);
  g_autoptr (PpTrial) trial = pp_test_load (pp_test_scratch ("run.ppk"));
  g_assert_cmpuint (pp_trial_get_n_threads (trial), ==, 4);

  pp_test_settle (window);
  pp_test_activate (window, "copy");
  GdkContentFormats *formats = gdk_clipboard_get_formats (gtk_widget_get_clipboard (window));
  g_assert_true (gdk_content_formats_contain_mime_type (formats, "image/png"));
  pp_test_close_window (window);
}

int
main (int argc, char **argv)
{
  pp_test_init_window (&argc, &argv);
  g_test_add_func ("/files/damaged", test_damaged);
  g_test_add_func ("/files/drop-and-rename", test_drop);
  g_test_add_func ("/files/series", test_series);
  g_test_add_func ("/files/monitor", test_monitor);
  g_test_add_func ("/files/run-waits-for-menu", test_run_waits_for_menu);
  g_test_add_func ("/files/own-window-knows-its-files", test_own_window_knows_its_files);
  g_test_add_func ("/files/save", test_save);
  return g_test_run ();
}
