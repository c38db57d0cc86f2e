#include "io/export/table-write.h"
#include "support/support.h"

static char *
dup_written (const PpTable *table, PpTableStyle style)
{
  GString *out = g_string_new (NULL);
  pp_table_append (table, &style, out);
  return g_string_free (out, FALSE);
}

#define assert_written(table, expected, ...)                                                                           \
  G_STMT_START                                                                                                         \
  {                                                                                                                    \
    g_autofree char *written = dup_written (table, (PpTableStyle){ __VA_ARGS__ });                                     \
    g_assert_cmpstr (written, ==, expected);                                                                           \
  }                                                                                                                    \
  G_STMT_END

static PpTable *
new_table (void)
{
  PpTable *table = pp_table_new (NULL, "Title");
  pp_table_add_column (table, "name", "Name", PP_CELL_TEXT, NULL, 0);
  pp_table_add_column (table, "inclusive", "Time", PP_CELL_NUMBER, &pp_unit_time, 0);
  return table;
}

static PpTableRow *
add (PpTable *table, guint depth, const char *name, double time)
{
  PpTableRow *row = pp_table_add_row (table);
  row->depth = depth;
  pp_table_set_text (table, 0, name);
  pp_table_set_number (table, 1, time);
  return row;
}

static void
test_text (void)
{
  g_autoptr (PpTable) table = new_table ();
  add (table, 0, "solve", 12.5e6);
  add (table, 0, "a\033[2Jb", 2e6);
  add (table, 0, "never", NAN);
  pp_table_add_note (table, "A note.");
  assert_written (table, "Title\n\n  Time  Name\n12.5 s  solve\n   2 s  a [2Jb\n… and 1 more row\n\nA note.\n",
                  .limit = 2);
  assert_written (table, "Title\n\nTime  Name\n 2 s  a [2Jb\n\nA note.\n", .rows = (const guint[]){ 1 }, .n_rows = 1);
}

static void
test_csv_has_no_formulas (void)
{
  g_autoptr (PpTable) table = new_table ();
  add (table, 0, "=1+1", -2.5);
  add (table, 0, "\t@SUM(A1)", NAN);
  add (table, 0, "f(a, \"b\")", 0.1);
  add (table, 0, "x;=2\ny", 1e9);
  assert_written (table, "name,inclusive\n'=1+1,-2.5\n' @SUM(A1),\n\"f(a, \"\"b\"\")\",0.1\n\"x;=2 y\",1000000000\n",
                  PP_TABLE_FORMAT_CSV);
}

static void
test_json (void)
{
  g_autoptr (PpTable) table = new_table ();
  assert_written (table, "[\n]\n", PP_TABLE_FORMAT_JSON);
  add (table, 0, "\"a\\\n\033\xc2\x9b é", NAN);
  add (table, 0, "b", INFINITY);
  assert_written (table,
                  "[\n  {\"name\": \"\\\"a\\\\\\u000a\\u001b\\u009b é\", \"inclusive\": null},\n"
                  "  {\"name\": \"b\", \"inclusive\": null}\n]\n",
                  PP_TABLE_FORMAT_JSON);
}

static void
test_tree_keeps_heaviest (void)
{
  g_autoptr (PpTable) table = new_table ();
  add (table, 0, "main", 10e6);
  add (table, 1, "a", 6e6);
  add (table, 2, "slight", 1e6);
  add (table, 1, "b", 4e6)->flags = PP_ROW_ESTIMATED;
  assert_written (table, "Title\n\nTime  Name\n10 s  main\n 6 s    a\n~4 s    b\n… and 1 more row\n", .limit = 3);
  assert_written (table, "name,inclusive,depth,estimated\nmain,10000000,0,0\na,6000000,1,0\nb,4000000,1,1\n",
                  PP_TABLE_FORMAT_CSV, .limit = 3);
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/table-write/text", test_text);
  g_test_add_func ("/table-write/csv-has-no-formulas", test_csv_has_no_formulas);
  g_test_add_func ("/table-write/json", test_json);
  g_test_add_func ("/table-write/tree-keeps-heaviest", test_tree_keeps_heaviest);
  return g_test_run ();
}
