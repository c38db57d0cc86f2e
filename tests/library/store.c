#include "io/library/library.h"
#include "model/cube/builder.h"
#include "support/compare.h"

#include <glib/gstdio.h>
#include <sqlite3.h>

#define NAMES(...) ((const char *const[PP_N_LEVELS]){ __VA_ARGS__ })
#define SMALL "thread 0 0 0\nmain; 1 0 10 10\n"

static gint64
upload (const PpTrial *trial, const char *const *names)
{
  g_autoptr (GError) error = NULL;
  gint64 id = pp_library_upload (trial, names, PP_TEST_SAVE_DEFAULTS, &error);
  g_assert_no_error (error);
  return id;
}

static void
upload_text (const char *text, const char *const *names)
{
  g_autoptr (PpTrial) trial = pp_test_trial (text);
  upload (trial, names);
}

static void
assert_comes_back (const PpTrial *trial, gint64 id)
{
  g_autofree char *address = pp_library_dup_address (id);
  g_autoptr (PpTrial) back = pp_test_load (address);
  pp_test_assert_same (trial, back);
}

/* @expected is the names of the trials, each followed by a space. */
static void
assert_finds (const char *address, const char *search, const char *expected)
{
  g_autoptr (GPtrArray) trials = pp_library_find (address, search, NULL);
  g_autoptr (GString) names = g_string_new (NULL);
  for (guint i = 0; trials != NULL && i < trials->len; i++)
    g_string_append_printf (names, "%s ", ((PpStored *)trials->pdata[i])->names[PP_LEVEL_TRIAL]);
  g_assert_cmpstr (names->str, ==, expected);
}

/* Runs @sql behind the library's back, and returns the number in its first row. */
static int
execute (const char *sql)
{
  g_autofree char *file = pp_library_dup_file ();
  sqlite3 *connection;
  sqlite3_stmt *statement;
  g_assert_cmpint (sqlite3_open (file, &connection), ==, SQLITE_OK);
  g_assert_cmpint (sqlite3_prepare_v2 (connection, sql, -1, &statement, NULL), ==, SQLITE_OK);
  int result = sqlite3_step (statement) == SQLITE_ROW ? sqlite3_column_int (statement, 0) : 0;
  g_assert_cmpint (sqlite3_finalize (statement), ==, SQLITE_OK);
  sqlite3_close (connection);
  return result;
}

/* Some megabytes that do not compress: more than SQLite holds back before it writes to the file. */
static PpTrial *
new_large_trial (void)
{
  g_autoptr (PpBuilder) builder = pp_builder_new ();
  pp_builder_add_metric (builder, "TIME", NULL);
  PpFeed *feed = pp_builder_get_feed (builder, 0);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  for (int node = 0; node < 2000; node++)
    {
      for (int i = 0; i < 100; i++)
        {
          char name[] = { 'f', (char)('0' + i / 10), (char)('0' + i % 10), '\0' };
          double *row = pp_feed_get_row (feed, pp_feed_find_function (feed, pp_span (name), pp_span ("")));
          for (int column = 0; column < 4; column++)
            row[column] = g_rand_double (random);
        }
      pp_feed_end_thread (feed, (PpThreadId){ node });
    }
  return pp_builder_finish (builder, "large", NULL);
}

static void
test_comes_back_whole (void)
{
  static const char *const runs[]
      = { "tiny", "heat/callpath", "heat/snapshots", "heat/summary", "odd/quotes-and-bytes", "odd/nan-values" };
  for (guint i = 0; i < G_N_ELEMENTS (runs); i++)
    {
      g_autoptr (PpTrial) trial = pp_test_load (pp_test_data (runs[i]));
      assert_comes_back (trial, upload (trial, NAMES ("app", "exp", runs[i])));
    }
}

static void
test_pieces (void)
{
  g_autoptr (PpTrial) trial = new_large_trial ();
  gint64 id = upload (trial, NAMES ("a", "e", "large"));
  g_assert_cmpint (execute ("SELECT count(*) FROM pieces"), >, 3);
  g_assert_true (pp_library_export (id, pp_test_scratch ("out.ppk"), PP_TEST_SAVE_DEFAULTS, NULL));
  g_assert_true (pp_save_ppk (trial, pp_test_scratch ("direct.ppk"), PP_TEST_SAVE_DEFAULTS, NULL));
  g_autoptr (GBytes) out = pp_test_read (pp_test_scratch ("out.ppk"));
  g_autoptr (GBytes) direct = pp_test_read (pp_test_scratch ("direct.ppk"));
  g_assert_true (g_bytes_equal (out, direct));

  execute ("DELETE FROM pieces WHERE start = 0");
  g_autofree char *message = pp_test_dup_load_error ("db:1");
  pp_assert_contains (message, "is gone, or part of it is");
}

static void
test_lists_without_loading (void)
{
  upload_text ("thread 0 0 0\nmain; 1 0 10 10\nthread 1 0 0\nmain; 1 0 30 30\n", NAMES ("a", "e", "two"));
  upload_text ("metrics PAPI_FP_INS\n" SMALL, NAMES ("a", "e", "one"));
  execute ("DROP TABLE pieces");
  g_autoptr (GPtrArray) trials = pp_library_list (NULL, NULL);
  const PpStored *one = trials->pdata[0], *two = trials->pdata[1];
  g_assert_true (isnan (one->time));
  g_assert_cmpuint (two->threads, ==, 2);
  g_assert_cmpfloat (two->time, ==, 20);
}

static void
test_addresses_and_search (void)
{
  upload_text (SMALL "meta Hostname; n1\nmeta CPU Cores; 8\nthread 1 0 0\nmain; 1 0 1 1\nmeta Hostname; n2\n",
               NAMES ("heat", "strong", "a"));
  upload_text (SMALL "meta CPU Cores; 80\nmeta Flags; -O3 -DN=5 100%\n", NAMES ("heat", "weak", "b"));
  upload_text (SMALL, NAMES ("x'); DROP TABLE trials; --", "I/O", "c"));
  assert_finds ("db:", NULL, "a b c ");
  assert_finds ("db:2", NULL, "b ");
  assert_finds ("db:heat", NULL, "a b ");
  assert_finds ("db:heat/weak", NULL, "b ");
  assert_finds ("db:x'); DROP TABLE trials; --/I/O/c", NULL, "c ");
  assert_finds ("db:hea", NULL, "");
  assert_finds ("db:", "N2", "a ");
  assert_finds ("db:", "cores=8", "a ");
  assert_finds ("db:", "\"cpu cores=80\" HEAT", "b ");
  assert_finds ("db:", "-DN=5", "b ");
  assert_finds ("db:", "%", "b ");
  assert_finds ("db:", "weak n1", "");
  assert_finds ("db:", "'", "c ");
}

static void
test_rename_and_delete (void)
{
  upload_text (SMALL "meta Key; v\n", NAMES ("heat", "old", "a"));
  upload_text (SMALL "meta Key; v\n", NAMES ("heat", "old", "a"));
  g_autoptr (GPtrArray) trials = pp_library_list (NULL, NULL);
  g_assert_false (pp_library_rename (trials, NAMES (NULL, " ", NULL), NULL));
  g_assert_true (pp_library_rename (trials, NAMES (NULL, "new", NULL), NULL));
  assert_finds ("db:heat/new", NULL, "a a ");

  g_assert_true (pp_library_delete (trials, NULL));
  g_assert_cmpint (execute ("SELECT (SELECT count(*) FROM pieces) + (SELECT count(*) FROM metadata)"), ==, 0);
  g_assert_cmpint (execute ("PRAGMA auto_vacuum"), ==, 1);
  upload_text (SMALL, NAMES ("heat", "new", "b"));
  assert_finds ("db:3", NULL, "b ");
}

static void
test_made_by_upload_and_private (void)
{
  g_autofree char *file = pp_library_dup_file ();
  assert_finds ("db:", NULL, "");
  g_assert_false (g_file_test (file, G_FILE_TEST_EXISTS));
  upload_text (SMALL, NAMES ("a", "e", "t"));
  GStatBuf status;
  g_assert_cmpint (g_stat (file, &status), ==, 0);
  g_assert_cmpint (status.st_mode & 0777, ==, 0600);
}

static void
assert_refused_untouched (const char *why)
{
  g_autofree char *file = pp_library_dup_file ();
  g_autoptr (GBytes) before = pp_test_read (file);
  g_autoptr (PpTrial) trial = pp_test_trial (SMALL);
  g_autoptr (GError) reading = NULL, writing = NULL;
  g_assert_null (pp_library_list (NULL, &reading));
  g_assert_cmpint (pp_library_upload (trial, NAMES ("a", "e", "t"), PP_TEST_SAVE_DEFAULTS, &writing), ==, 0);
  pp_assert_contains (reading->message, why);
  pp_assert_contains (writing->message, why);
  g_autoptr (GBytes) after = pp_test_read (file);
  g_assert_true (g_bytes_equal (before, after));
}

static void
test_refuses_other_files (void)
{
  upload_text (SMALL, NAMES ("a", "e", "t"));
  execute ("PRAGMA user_version = 2");
  assert_refused_untouched ("made by a later paraprof");

  pp_library_choose_file (pp_test_scratch ("addresses.db"));
  execute ("CREATE TABLE people (name)");
  assert_refused_untouched ("not a trial library");

  pp_library_choose_file (pp_test_write ("notes.txt", "Some notes of mine.\n", -1));
  assert_refused_untouched ("not a trial library");
  pp_library_choose_file (NULL);
}

static void
die_while_storing (const char *stage, double fraction, gpointer data)
{
  if (g_str_equal (stage, "Storing") && fraction > 0.7)
    raise (SIGKILL);
}

static void
test_killed (void)
{
  if (g_test_subprocess ())
    {
      g_autoptr (PpTrial) large = new_large_trial ();
      pp_library_choose_file (g_getenv ("KILLED_LIBRARY"));
      pp_library_upload (large, NAMES ("a", "e", "half"), &(PpSaveOptions){ .progress = die_while_storing }, NULL);
      return;
    }

  g_autoptr (PpTrial) trial = pp_test_load (pp_test_data ("tiny"));
  gint64 id = upload (trial, NAMES ("a", "e", "first"));
  g_autofree char *file = pp_library_dup_file ();
  g_setenv ("KILLED_LIBRARY", file, TRUE);
  g_test_trap_subprocess (NULL, 0, 0);
  g_test_trap_assert_failed ();
  g_autoptr (GBytes) torn = pp_test_read (file);
  g_assert_cmpuint (g_bytes_get_size (torn), >, 1000000);

  assert_finds ("db:", NULL, "first ");
  assert_comes_back (trial, id);
  g_assert_cmpint (execute ("SELECT integrity_check = 'ok' FROM pragma_integrity_check"), ==, 1);
  assert_comes_back (trial, upload (trial, NAMES ("a", "e", "second")));
}

static void
test_first_release (void)
{
  g_autoptr (GBytes) stored = pp_test_read (pp_test_data ("stored/1.0.0/library.db"));
  g_autoptr (PpTrial) tiny = pp_test_load (pp_test_data ("tiny"));
  pp_library_choose_file (pp_test_write_bytes ("library.db", stored));
  assert_comes_back (tiny, 1);
  assert_comes_back (tiny, upload (tiny, NAMES ("app", "exp", "second")));
  assert_finds ("db:app/exp", NULL, "first second ");
  pp_library_choose_file (NULL);
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/library/comes-back-whole", test_comes_back_whole);
  g_test_add_func ("/library/pieces", test_pieces);
  g_test_add_func ("/library/lists-without-loading", test_lists_without_loading);
  g_test_add_func ("/library/addresses-and-search", test_addresses_and_search);
  g_test_add_func ("/library/rename-and-delete", test_rename_and_delete);
  g_test_add_func ("/library/made-by-upload-and-private", test_made_by_upload_and_private);
  g_test_add_func ("/library/refuses-other-files", test_refuses_other_files);
  g_test_add_func ("/library/killed", test_killed);
  g_test_add_func ("/library/stored-by-1.0.0", test_first_release);
  return g_test_run ();
}
