/* The window in German. */
#include "app/drive.h"

#include "app/panes/table/table-pane.h"
#include "support/console.h"

#include <locale.h>

static void
test_fits (void)
{
  GtkWidget *window = pp_test_open_window (CALLPATH);
  g_assert_nonnull (pp_test_find_text (window, "Datei"));
  pp_test_activate (window, "derived-panel");
  for (const PpView *const *view = pp_view_list (); *view != NULL; view++)
    {
      pp_test_show_view (window, (*view)->name);
      pp_test_assert_fits (window);
    }
  pp_test_close_window (window);
}

static void
test_csv_is_unchanged (void)
{
  GtkWidget *window = pp_test_open_window (FLAT);
  pp_session_show_view (pp_test_get_session (window), "metadata");
  pp_wait_until (pp_test_find_text (window, "Schlüssel") != NULL);
  pp_table_pane_save (pp_test_find_type (window, PP_TYPE_TABLE_PANE), pp_test_scratch ("metadata.csv"));
  pp_test_settle (window);
  assert_file_has ("metadata.csv", "\nEnding Timestamp,4 values,");
  assert_file_has ("metadata.csv", "\nnode 1,");
  pp_test_close_window (window);
}

int
main (int argc, char **argv)
{
  pp_test_init_window (&argc, &argv);
  setlocale (LC_NUMERIC, "C");
  /* paraprof finds its translations from its own place, and this program is elsewhere. */
  g_autofree char *catalogues = g_test_build_filename (G_TEST_BUILT, "po", NULL);
  bindtextdomain (GETTEXT_PACKAGE, catalogues);
  textdomain (GETTEXT_PACKAGE);
  g_test_add_func ("/window/fits", test_fits);
  g_test_add_func ("/window/csv-is-unchanged", test_csv_is_unchanged);
  return g_test_run ();
}
