/* How a table's rows are sorted, opened and searched. */
#include "app/panes/table/rows.h"
#include "support/support.h"

static PpTable *
tree_new (double scale)
{
  static const struct
  {
    const char *name;
    guint depth;
    float value;
    PpRowFlags flags;
  } lines[] = { { "main", 0, 10, PP_ROW_OPEN },
                { "solve", 1, 6, 0 },
                { "dot", 2, 1, 0 },
                { "[SAMPLE] axpy", 2, 4, 0 },
                { "io", 1, 3, 0 },
                { "write", 2, 2, 0 },
                { "dot", 3, NAN, 0 } };
  PpTable *table = pp_table_new (NULL, "Tree");
  pp_table_add_column (table, "name", "Name", PP_CELL_TEXT, NULL, 0);
  pp_table_add_column (table, "value", "Value", PP_CELL_NUMBER, &pp_unit_plain, PP_TABLE_BAR);
  for (guint i = 0; i < G_N_ELEMENTS (lines); i++)
    {
      PpTableRow *row = pp_table_add_row (table);
      row->depth = lines[i].depth;
      row->flags = lines[i].flags;
      pp_table_set_text (table, 0, lines[i].name);
      pp_table_set_number (table, 1, lines[i].value * scale);
    }
  return table;
}

static void
assert_shown (const PpRows *rows, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint position = 0; position < pp_rows_get_n_positions (rows); position++)
    g_string_append_printf (text, "%s%s%s", position > 0 ? ", " : "",
                            pp_table_get_text (pp_rows_get_table (rows), pp_rows_get_row (rows, position), 0),
                            pp_rows_has_children (rows, position) && !pp_rows_is_open (rows, position) ? "+" : "");
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_open_and_close (void)
{
  g_autoptr (PpTable) table = tree_new (1);
  g_autoptr (PpRows) rows = pp_rows_new (table, &(PpArrangement){ PP_NONE });
  assert_shown (rows, "main, solve+, io+");
  pp_rows_set_open (rows, 2, TRUE, FALSE);
  assert_shown (rows, "main, solve+, io, write+");
  g_assert_cmpuint (pp_rows_get_parent (rows, 3), ==, 2);
  g_assert_cmpuint (pp_rows_get_parent (rows, 0), ==, PP_NONE);
  pp_rows_set_open (rows, 0, FALSE, FALSE);
  assert_shown (rows, "main+");
  pp_rows_set_open (rows, 0, TRUE, TRUE);
  assert_shown (rows, "main, solve, dot, [SAMPLE] axpy, io, write, dot");
}

static void
test_choices_outlive_sort_and_values (void)
{
  g_autoptr (PpTable) table = tree_new (1), other = tree_new (2);
  g_autoptr (PpRows) rows = pp_rows_new (table, &(PpArrangement){ PP_NONE });
  pp_rows_set_open (rows, 1, TRUE, FALSE);
  g_autoptr (PpRows) sorted = pp_rows_new (other, &(PpArrangement){ 1, FALSE });
  pp_rows_inherit (sorted, rows);
  assert_shown (sorted, "main, io+, solve, dot, [SAMPLE] axpy");
}

static void
test_search_opens_branches (void)
{
  g_autoptr (PpTable) table = tree_new (1);
  g_autoptr (PpRows) literal = pp_rows_new (table, &(PpArrangement){ PP_NONE, FALSE, "[sample]" });
  assert_shown (literal, "main, solve, dot, [SAMPLE] axpy, io+");
  g_assert_cmpuint (pp_rows_get_n_matches (literal), ==, 1);

  g_autoptr (PpRows) rows = pp_rows_new (table, &(PpArrangement){ PP_NONE, FALSE, "dot" });
  pp_rows_set_open (rows, 4, FALSE, TRUE);
  g_assert_cmpuint (pp_rows_reveal_next_match (rows, PP_NONE), ==, 2);
  g_assert_cmpuint (pp_rows_reveal_next_match (rows, 2), ==, 6);
  g_assert_cmpuint (pp_rows_reveal_next_match (rows, 6), ==, 2);
}

static void
test_bars (void)
{
  g_autoptr (PpTable) table = tree_new (1);
  g_autoptr (PpRows) rows = pp_rows_new (table, &(PpArrangement){ PP_NONE });
  pp_assert_near (pp_rows_get_bar (rows, 1, 1), 0.6);
  pp_assert_near (pp_rows_get_bar (rows, 6, 1), 0);
}

static void
test_deep_tree (void)
{
  const guint n = 200000;
  g_autoptr (PpTable) table = pp_table_new (NULL, "Chain");
  pp_table_add_column (table, "name", "Name", PP_CELL_TEXT, NULL, 0);
  for (guint i = 0; i < n; i++)
    {
      pp_table_add_row (table)->depth = i;
      pp_table_set_text (table, 0, i == n - 1 ? "last" : "link");
    }
  g_autoptr (PpRows) rows = pp_rows_new (table, &(PpArrangement){ PP_NONE, FALSE, "last" });
  g_assert_cmpuint (pp_rows_get_n_positions (rows), ==, n);
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/rows/open-and-close", test_open_and_close);
  g_test_add_func ("/rows/choices-outlive-sort-and-values", test_choices_outlive_sort_and_values);
  g_test_add_func ("/rows/search-opens-branches", test_search_opens_branches);
  g_test_add_func ("/rows/bars", test_bars);
  g_test_add_func ("/rows/deep-tree", test_deep_tree);
  return g_test_run ();
}
