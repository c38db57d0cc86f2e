/* The console's own tables, images and files. */
#include "support/console.h"

#include <stdlib.h>

/* The number in @column of the first CSV row that starts with @start. No cell before it may be quoted. */
static double
find_number (const char *csv, const char *start, guint column)
{
  g_autofree char *needle = g_strconcat ("\n", start, NULL);
  pp_assert_contains (csv, needle);
  g_auto (GStrv) cells = g_strsplit (strstr (csv, needle) + 1, ",", -1);
  return strtod (cells[column], NULL);
}

static void
test_promised_columns (void)
{
  g_autofree char *csv = dup_output ("paraprof", "--table", "--format", "csv", TINY);
  g_assert_true (g_str_has_prefix (csv, "function,calls,exclusive,inclusive,percent"));
  pp_assert_near (find_number (csv, "io,", 4), 100 * 0.5 / 6.5);
  assert_prints ("[\n  {\"function\": \"MPI_Barrier()\", \"calls\": 2, \"exclusive\": 4000000, ", "paraprof",
                 "--thread", "0", "--format", "json", TINY);
}

static void
test_choosing_rows (void)
{
  g_autofree char *group = dup_output ("paraprof", "--group", "TAU_IO", "--format", "csv", TINY);
  g_autofree char *filter = dup_output ("paraprof", "--filter", "IO", "--format", "csv", TINY);
  g_autofree char *last = dup_output ("paraprof", "--reverse", "--top", "1", "--format", "csv", TINY);
  g_autofree char *fewest = dup_output ("paraprof", "--sort=calls", "--reverse", "--top=1", "--format=csv", TINY);
  pp_assert_contains (group, "\nio,");
  g_assert_cmpstr (filter, ==, group);
  g_assert_cmpstr (last, ==, group);
  g_assert_cmpstr (fewest, ==, group);
  assert_fails (2, "exclusive", "paraprof", "--sort", "size", TINY);
}

static void
test_deviation_is_stable (void)
{
  write_profile ("profile.0.0.0", "\"f\" 1 0 1000000000000001 1000000000000001 0 GROUP=\"A\"\n", "");
  write_profile ("profile.1.0.0", "\"f\" 1 0 1000000000000003 1000000000000003 0 GROUP=\"A\"\n", "");
  assert_prints ("\nf,0,1,1,", "paraprof", "--thread", "stddev", "--format", "csv");
}

static void
test_derive (void)
{
  assert_prints ("800 MFLOP/s", "paraprof", "--table", "--derive", "F=PAPI_FP_INS/TIME", "--filter", "work", TINY);
  assert_runs ("paraprof", "--derive", "F=PAPI_FP_INS/TIME", "--pack", "f.ppk", TINY);
  assert_prints ("800 MFLOP/s", "paraprof", "--table", "--metric", "F", "--filter", "work", "f.ppk");
}

static void
test_calls (void)
{
  g_autofree char *csv = dup_output ("paraprof", "--callers", "Barrier", "--thread=total", "--format=csv", CALLPATH);
  g_assert_true (g_str_has_prefix (csv, "caller,function,calls,inclusive"));
  pp_assert_contains (csv, "{85,1}]\",MPI_Barrier(),80,");
  pp_assert_contains (csv, "{71,1}]\",MPI_Barrier(),16,");
  assert_prints ("      step ", "paraprof", "--tree", CALLPATH);
  assert_fails (1, "TAU_CALLPATH", "paraprof", "--callers", "Barrier", FLAT);
}

static void
test_other_tables (void)
{
  assert_prints ("\n\"3,0,0\",10,4000000,", "paraprof", "--across", "work", "--format", "csv", TINY);
  assert_prints ("\nHeap,2360,106,", "paraprof", "--events", "--thread", "total", "--format", "csv", TINY);
  assert_prints ("3,0,40,6000,", "paraprof", "--comm", "--format", "csv", TINY);
  assert_prints ("/scratch/heat/heat", "paraprof", "--metadata", "--filter", "Command", FLAT);
}

static void
test_names_stay_text (void)
{
  write_profile ("profile.0.0.0", "\"=a\033]0;x\007b\" 1 0 1 1 0 GROUP=\"\033[1mG\"\n", "\"e\033[2J\" 1 1 1 1 1\n");
  static const char *const commands[][3] = {
    { "paraprof", "--table" }, { "paraprof", "--events" }, { "paraprof", "--format=csv" },
    { "paraprof", "--oss" },   { "paraprof", "-q" },       { "paraprof", "--format=json" },
    { "pprof", "-d" },         { "pprof", "-l" },          { "paraprof", "--group=none", "--table" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autoptr (PpTestRun) run = pp_test_run (commands[i][0], commands[i][1], commands[i][2], NULL);
      g_assert_cmpint (run->status, ==, commands[i][2] != NULL ? 2 : 0);
      g_assert_null (strpbrk (run->out, "\033\007"));
      g_assert_null (strpbrk (run->err, "\033\007"));
    }
}

static void
test_selective (void)
{
  assert_runs ("paraprof", "--selective", "select.tau", "--min-calls", "1e3", FLAT);
  assert_file_has ("select.tau", "BEGIN_EXCLUDE_LIST\ndouble conductivity(int) C\nEND_EXCLUDE_LIST\n");
  assert_fails (1, "already exists", "paraprof", "--selective", "select.tau", FLAT);
  assert_runs ("paraprof", "--selective", "select.tau", "--append", "--min-calls=10", "--max-usec=1e6", TINY);
  assert_file_has ("select.tau", "C\nEND_EXCLUDE_LIST\n\nBEGIN_EXCLUDE_LIST\nwork\nEND_EXCLUDE_LIST\n");
}

static void
test_images (void)
{
  if (!HAVE_CAIRO)
    {
      assert_fails (1, "without cairo", "paraprof", "--image", "a.png", TINY);
      return;
    }

  assert_runs ("paraprof", "--image", "a.png", "--size", "768x512", "--dark", TINY);
  g_autofree char *png = pp_test_read_text (pp_test_scratch ("a.png"));
  g_assert_cmpmem (png + 12, 12, "IHDR\0\0\3\0\0\0\2\0", 12);
  assert_runs ("paraprof", "--image", "a.svg", "--view", "routines", TINY);
  assert_file_has ("a.svg", "<svg");
  assert_runs ("paraprof", "--image", "a.pdf", "--function", "work", TINY);
  assert_file_has ("a.pdf", "%PDF");
  assert_prints ("node 3", "paraprof", "--table", "--view", "function", TINY);

  assert_fails (2, "routines", "paraprof", "--image", "b.png", "--view", "nothing", TINY);
  assert_fails (2, "1200x800", "paraprof", "--image", "b.png", "--size", "99999x9", TINY);
  g_assert_false (exists ("b.png"));
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/tables/promised-columns", test_promised_columns);
  g_test_add_func ("/tables/choosing-rows", test_choosing_rows);
  g_test_add_func ("/tables/deviation-is-stable", test_deviation_is_stable);
  g_test_add_func ("/tables/derive", test_derive);
  g_test_add_func ("/tables/calls", test_calls);
  g_test_add_func ("/tables/other-tables", test_other_tables);
  g_test_add_func ("/tables/names-stay-text", test_names_stay_text);
  g_test_add_func ("/tables/selective", test_selective);
  g_test_add_func ("/tables/images", test_images);
  return g_test_run ();
}
