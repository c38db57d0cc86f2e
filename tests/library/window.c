/* The library and the report in the real window. */
#include "app/drive.h"

#include "app/library/panel.h"
#include "io/library/library.h"
#include "support/load.h"

#define assert_shown(root, text) pp_wait_until (pp_test_find_text (root, text) != NULL)
#define assert_gone(root, text) pp_wait_until (pp_test_find_text (root, text) == NULL)

static void
store (const char *text, const char *experiment, const char *name)
{
  g_autoptr (PpTrial) trial = pp_test_trial (text);
  g_assert_cmpint (
      pp_library_upload (trial, (const char *[]){ "solver", experiment, name }, &(PpSaveOptions){ 0 }, NULL), >, 0);
}

static GtkWidget *
open_on_library (GtkWidget **panel)
{
  store ("thread 0 0 0\nmain; 1 0 80 80\nmeta Hostname; small\n", "strong", "one");
  store ("thread 0 0 0\nmain; 1 0 50 50\nthread 1 0 0\nmain; 1 0 50 50\n", "strong", "two");
  GtkWidget *window = pp_test_open_window (NULL);
  pp_wait_until ((*panel = pp_test_find_type (window, PP_TYPE_LIBRARY_PANEL)) != NULL);
  return window;
}

static guint
count_at (const char *address)
{
  g_autoptr (GPtrArray) trials = pp_library_find (address, NULL, NULL);
  return trials != NULL ? trials->len : 0;
}

static void
respond (GtkWidget *window, int response)
{
  gtk_dialog_response (GTK_DIALOG (pp_test_wait_for_dialog (window)), response);
  pp_test_settle (window);
}

static void
choose_from_menu (GtkWidget *window, GtkWidget *panel, const char *row, const char *item)
{
  assert_shown (panel, row);
  pp_test_settle (window);
  pp_test_click (pp_test_find_text (panel, row), GDK_BUTTON_SECONDARY, 1);
  pp_test_choose (window, item, NULL);
}

static void
test_upload (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("heat/flat"));
  g_assert_null (pp_test_find_type (window, PP_TYPE_LIBRARY_PANEL));
  pp_test_click (pp_test_find_text (pp_test_find_type (window, GTK_TYPE_LIST_BOX), "flat"), GDK_BUTTON_SECONDARY, 1);
  pp_test_choose (window, "Upload Trial to DB…", NULL);
  pp_test_type (pp_test_wait_for_dialog (window), "modes");
  respond (window, GTK_RESPONSE_ACCEPT);
  assert_shown (window, "The trial is in the library, as db:1.");
  assert_shown (window, "modes");
  g_assert_cmpuint (count_at ("db:heat/modes/flat"), ==, 1);
  pp_test_close_window (window);
}

static void
test_browse (void)
{
  GtkWidget *panel, *window = open_on_library (&panel);
  PpSession *session = pp_test_get_session (window);
  pp_test_choose (panel, "solver", "strong", NULL);
  pp_wait_until (g_strcmp0 (pp_session_get_view (session), "scaling") == 0);
  pp_wait_until (pp_test_find_mark (window, "1.6") != NULL);

  pp_test_choose (panel, "one", NULL);
  pp_wait_until (pp_session_get_trials (session)->len == 2);
  pp_test_settle (window);
  pp_test_choose (panel, "two", NULL);
  pp_wait_until (pp_trial_get_population (pp_test_get_selection (window)->trial) == 2);
  g_assert_cmpuint (pp_session_get_trials (session)->len, ==, 2);

  gtk_editable_set_text (pp_test_find_type (panel, GTK_TYPE_SEARCH_ENTRY), "hostname=small");
  assert_gone (panel, "two");
  assert_shown (panel, "one");
  pp_test_close_window (window);
}

static void
test_no_match (void)
{
  store ("thread 0 0 0\nmain; 1 0 80 80\n", "strong", "one");
  GtkWidget *panel, *window = pp_test_open_window (pp_test_data ("heat/sampled"));
  pp_wait_until ((panel = pp_test_find_type (window, PP_TYPE_LIBRARY_PANEL)) != NULL);
  gtk_editable_set_text (pp_test_find_type (panel, GTK_TYPE_SEARCH_ENTRY), "absent");
  assert_shown (panel, "No trial matches. Search for parts of names or metadata, or for KEY=VALUE.");
  pp_test_assert_fits (window);
  pp_test_close_window (window);
}

static void
test_rename_and_delete (void)
{
  GtkWidget *panel, *window = open_on_library (&panel);
  choose_from_menu (window, panel, "solver", "Rename…");
  pp_test_type (pp_test_wait_for_dialog (window), "<b>new");
  respond (window, GTK_RESPONSE_ACCEPT);
  g_assert_cmpuint (count_at ("db:<b>new/strong"), ==, 2);

  choose_from_menu (window, panel, "strong", "Delete…");
  respond (window, GTK_RESPONSE_CANCEL);
  g_assert_cmpuint (count_at ("db:"), ==, 2);
  choose_from_menu (window, panel, "strong", "Delete…");
  respond (window, GTK_RESPONSE_ACCEPT);
  g_assert_cmpuint (count_at ("db:"), ==, 0);
  pp_wait_until (!gtk_widget_get_visible (panel));
  pp_test_close_window (window);
}

static void
save_as (GtkWidget *window, const char *path)
{
  pp_wait_until (GTK_IS_FILE_CHOOSER (pp_test_find_other_window (window)));
  GtkWidget *chooser = pp_test_wait_for_dialog (window);
  /* Typing the path would start GTK's completion, which leaks. */
  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (chooser), path);
  pp_test_press (chooser, "Return");
  pp_wait_until (g_file_test (path, G_FILE_TEST_EXISTS));
  pp_test_settle (window);
}

static void
test_export (void)
{
  GtkWidget *panel, *window = open_on_library (&panel);
  pp_test_choose (panel, "solver", "strong", NULL);
  pp_wait_until (pp_test_find_mark (window, "1.6") != NULL);
  choose_from_menu (window, panel, "one", "Export as .ppk…");
  save_as (window, pp_test_scratch ("one.ppk"));
  g_autoptr (PpTrial) trial = pp_test_load (pp_test_scratch ("one.ppk"));
  g_assert_cmpstr (pp_trial_lookup_metadata (trial, 0, "Hostname"), ==, "small");

  pp_test_choose (window, "File", "Export Report (HTML)…", NULL);
  pp_test_press (pp_test_wait_for_dialog (window), "Return");
  save_as (window, pp_test_scratch ("out.html"));
  g_autofree char *html = pp_test_read_text (pp_test_scratch ("out.html"));
  pp_assert_contains (html, "aria-label=\"Scaling\"");
  pp_assert_contains (html, "are left out of this report");
  pp_test_close_window (window);
}

int
main (int argc, char **argv)
{
  pp_test_init_window (&argc, &argv);
  g_test_add_func ("/library/window/upload", test_upload);
  g_test_add_func ("/library/window/browse", test_browse);
  g_test_add_func ("/library/window/no-match", test_no_match);
  g_test_add_func ("/library/window/rename-and-delete", test_rename_and_delete);
  g_test_add_func ("/library/window/export", test_export);
  return g_test_run ();
}
