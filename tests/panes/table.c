/* The table pane, with a real pointer and keyboard. */
#include "app/panes/table/table-pane.h"
#include "model/calls/statistics.h"
#include "model/query/ranking.h"
#include "stage.h"

static Stage *
stage_table (PpTabulateFunc tabulate)
{
  Stage *stage = stage_new (pp_table_pane_new);
  g_autoptr (PpTable) table = tabulate (stage_get_selection (stage), NULL, NULL);
  pp_table_pane_set_table (PP_TABLE_PANE (stage->pane), table);
  pp_test_settle (stage->window);
  return stage;
}

static double
get_top (Stage *stage, const char *text)
{
  GtkWidget *cell = pp_test_find_text (stage->pane, text);
  double x, y;
  return cell != NULL && gtk_widget_translate_coordinates (cell, stage->pane, 0, 0, &x, &y) ? y : NAN;
}

static void
keep_function (GtkWidget *pane, guint function, int thread, double x, double y, guint *kept)
{
  *kept = function;
}

static void
test_clicks (void)
{
  g_autoptr (Stage) stage = stage_table (pp_statistics_tabulate_flat);
  g_assert_nonnull (pp_test_find_text (stage->pane, "app.c:4"));
  stage_click_cell (stage->pane, "solve", GDK_BUTTON_PRIMARY, 1);
  pp_wait_until (g_str_equal (stage_get_function (stage), "solve"));
  g_assert_cmpint (stage_get_selection (stage)->thread, ==, PP_THREAD_MEAN);

  guint asked = PP_NONE;
  g_signal_connect (stage->pane, "context-menu", G_CALLBACK (keep_function), &asked);
  stage_click_cell (stage->pane, "io", GDK_BUTTON_SECONDARY, 1);
  pp_wait_until (asked == pp_test_function (stage_get_selection (stage)->trial, "io"));

  stage_click_cell (stage->pane, "main", GDK_BUTTON_PRIMARY, 2);
  pp_wait_until (g_strcmp0 (pp_session_get_view (stage->session), "function") == 0);
  stage_click_cell (stage->pane, "node 1", GDK_BUTTON_PRIMARY, 2);
  pp_wait_until (stage_get_selection (stage)->thread == 1);
}

static void
test_sort_and_export (void)
{
  g_autoptr (Stage) stage = stage_table (pp_routines_tabulate);
  pp_test_click_text (stage->pane, "Calls");
  pp_wait_until (get_top (stage, "MPI_Barrier()") < get_top (stage, "solve"));
  pp_test_click_text (stage->pane, "Calls");
  pp_wait_until (get_top (stage, "io") < get_top (stage, "solve"));

  const char *path = pp_test_scratch ("table.CSV");
  pp_table_pane_save (PP_TABLE_PANE (stage->pane), path);
  pp_test_settle (stage->window);
  g_autofree char *text = pp_test_read_text (path);
  g_assert_true (g_str_has_prefix (text, "function,") && g_str_has_prefix (strchr (text, '\n'), "\nio,"));
}

static void
test_tree_keys (void)
{
  g_autoptr (Stage) stage = stage_table (pp_statistics_tabulate_top_down);
  stage_click_cell (stage->pane, "io", GDK_BUTTON_PRIMARY, 1);
  pp_wait_until (g_str_equal (stage_get_function (stage), "io"));
  pp_test_press (stage->pane, "Left");
  pp_wait_until (g_str_equal (stage_get_function (stage), "main"));
  pp_test_press (stage->pane, "Left");
  pp_wait_until (pp_test_find_text (stage->pane, "io") == NULL);
  pp_test_press (stage->pane, "Right");
  pp_wait_until (pp_test_find_text (stage->pane, "io") != NULL);

  pp_test_click_at (pp_test_find_text (stage->pane, "main"), 8, 8, GDK_BUTTON_PRIMARY, 1);
  pp_wait_until (pp_test_find_text (stage->pane, "io") == NULL);
  stage_select_function (stage, "io");
  pp_wait_until (pp_test_find_text (stage->pane, "io") != NULL);
}

static PpTable *
tabulate_many (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  PpTable *table = pp_table_new (NULL, "Many");
  pp_table_add_column (table, "name", "Name", PP_CELL_TEXT, NULL, 0);
  for (guint i = 0; i < 100000; i++)
    {
      pp_table_add_row (table);
      pp_table_set_text (table, 0, i == 60000 ? "needle <b>" : i == 90000 ? "second needle" : "hay");
    }
  return table;
}

static gboolean
is_in_sight (Stage *stage, const char *text)
{
  return get_top (stage, text) > 0 && get_top (stage, text) < gtk_widget_get_height (stage->pane);
}

static void
test_search_scrolls (void)
{
  g_autoptr (Stage) stage = stage_table (tabulate_many);
  g_autoptr (PpSelection) selection = pp_selection_copy (stage_get_selection (stage));
  selection->search = g_strdup ("NEEDLE");
  pp_session_amend (stage->session, selection);
  pp_wait_until (is_in_sight (stage, "needle <b>"));
  g_assert_nonnull (pp_test_find_text (stage->pane, "2 matches"));
  pp_table_pane_find_next (PP_TABLE_PANE (stage->pane));
  pp_wait_until (is_in_sight (stage, "second needle"));
}

static void
test_fewer_rows_keep_the_columns (void)
{
  g_autoptr (Stage) stage = stage_table (tabulate_many);
  g_autoptr (PpSelection) selection = pp_selection_copy (stage_get_selection (stage));
  selection->search = g_strdup ("second");
  pp_session_amend (stage->session, selection);
  pp_wait_until (is_in_sight (stage, "second needle"));
  g_autoptr (GtkWidget) header = g_object_ref (pp_test_find_text (stage->pane, "Name"));

  g_autoptr (PpTable) few = pp_table_new (NULL, "Few");
  const char *names[] = { "first", "last" };
  pp_table_give_column (few, pp_table_add_column (few, "name", "Place", PP_CELL_TEXT, NULL, 0),
                        g_memdup2 (names, sizeof names));
  pp_table_add_given_rows (few, G_N_ELEMENTS (names));
  pp_table_pane_set_table (PP_TABLE_PANE (stage->pane), few);
  pp_wait_until (is_in_sight (stage, "first") && is_in_sight (stage, "last"));
  g_assert_null (pp_test_find_text (stage->pane, "hay"));
  g_assert_true (pp_test_find_text (stage->pane, "Place") == header);
}

static void
test_keys_sort (void)
{
  g_autoptr (Stage) stage = stage_table (pp_routines_tabulate);
  stage_click_cell (stage->pane, "solve", GDK_BUTTON_PRIMARY, 1);
  pp_test_press (stage->pane, "s");
  pp_wait_until (get_top (stage, "io") < get_top (stage, "solve"));
  pp_test_press (stage->pane, "r");
  pp_wait_until (get_top (stage, "solve") < get_top (stage, "io"));
}

static void
test_columns_follow_the_width (void)
{
  g_autoptr (Stage) stage = stage_table (pp_statistics_tabulate_flat);
  gtk_widget_set_margin_end (stage->pane, 600);
  pp_wait_until (pp_test_find_text (stage->pane, "Child Calls") == NULL);
  for (guint frame = 0; frame < 4; frame++)
    {
      pp_test_settle (stage->window);
      g_assert_null (pp_test_find_text (stage->pane, "app.c:4"));
    }
  gtk_widget_set_margin_end (stage->pane, 0);
  pp_wait_until (pp_test_find_text (stage->pane, "app.c:4") != NULL);
  g_assert_nonnull (pp_test_find_text (stage->pane, "Child Calls"));
}

static void
test_wide_table_gets_all_rows (void)
{
  g_autoptr (Stage) stage = stage_new (pp_table_pane_new);
  g_autoptr (PpTable) table = pp_table_new (NULL, "Wide");
  for (guint i = 0; i < 20; i++)
    pp_table_add_column (table, "name", "Name", PP_CELL_TEXT, NULL, 0);
  for (guint i = 0; i < 1000; i++)
    pp_table_add_row (table);
  pp_table_pane_set_table (PP_TABLE_PANE (stage->pane), table);
  GListModel *rows = G_LIST_MODEL (gtk_column_view_get_model (pp_test_find_type (stage->pane, GTK_TYPE_COLUMN_VIEW)));
  g_assert_cmpuint (g_list_model_get_n_items (rows), <, 100);
  pp_wait_until (g_list_model_get_n_items (rows) == 1000);
}

static void
test_follows_by_name (void)
{
  g_autoptr (Stage) stage = stage_table (pp_routines_tabulate);
  g_autoptr (PpTrial) renumbered = pp_test_trial ("thread 0 0 0\nio; 1 0 5 5\n");
  pp_session_add_trial (stage->session, renumbered);
  stage_select_function (stage, "io");
  GtkWidget *row = gtk_widget_get_parent (gtk_widget_get_parent (pp_test_find_text (stage->pane, "io")));
  g_assert_true (gtk_widget_get_state_flags (row) & GTK_STATE_FLAG_SELECTED);
}

static void
test_export_outlives_the_pane (void)
{
  g_autoptr (Stage) stage = stage_table (tabulate_many);
  pp_table_pane_save (PP_TABLE_PANE (stage->pane), pp_test_scratch ("first.csv"));
  pp_table_pane_save (PP_TABLE_PANE (stage->pane), pp_test_scratch ("second.csv"));
  gtk_window_set_child (GTK_WINDOW (stage->window), NULL);
  pp_test_settle (stage->window);
  g_autofree char *first = pp_test_read_text (pp_test_scratch ("first.csv"));
  g_autofree char *second = pp_test_read_text (pp_test_scratch ("second.csv"));
  g_assert_nonnull (strstr (first, "second needle"));
  g_assert_true (g_str_equal (first, second));
}

int
main (int argc, char **argv)
{
  pp_test_init_desktop (&argc, &argv);
  pp_panes_init ();
  g_test_add_func ("/table/clicks", test_clicks);
  g_test_add_func ("/table/sort-and-export", test_sort_and_export);
  g_test_add_func ("/table/tree-keys", test_tree_keys);
  g_test_add_func ("/table/search-scrolls", test_search_scrolls);
  g_test_add_func ("/table/fewer-rows-keep-the-columns", test_fewer_rows_keep_the_columns);
  g_test_add_func ("/table/keys-sort", test_keys_sort);
  g_test_add_func ("/table/columns-follow-the-width", test_columns_follow_the_width);
  g_test_add_func ("/table/wide-table-gets-all-rows", test_wide_table_gets_all_rows);
  g_test_add_func ("/table/follows-by-name", test_follows_by_name);
  g_test_add_func ("/table/export-outlives-the-pane", test_export_outlives_the_pane);
  return g_test_run ();
}
