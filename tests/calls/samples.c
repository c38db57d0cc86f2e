#include "model/calls/samples.h"
#include "model/query/ranking.h"
#include "support/support.h"

#define CONTEXT "main => [CONTEXT] main"

static const char run[]
    = "thread 0 0 0\n"
      "main; 1 0 100 100\n"
      "[CONTEXT] main; 10 0 0 100\n" CONTEXT "; 10 0 0 100\n"
      "[SUMMARY] f [{/src/a.c}]; 5 0 50 50\n"
      "[SAMPLE] f [{/src/a.c} {12}]; 2 0 20 20\n"
      "[SAMPLE] f [{/src/a.c} {7}]; 3 0 30 30\n"
      "[SAMPLE] g [{/src/a.c} {12}]; 1 0 10 10\n"
      "[SAMPLE] h [{/src/data.c} {3}]; 4 0 40 40\n"
      "[UNWIND] a.c.1 [@] r [{/src/a.c} {2}]; 4 0 0 40\n"
      "[UNWIND] data.c.3 [@] r [{/src/a.c} {1}]; 4 0 0 40\n" CONTEXT " => [SUMMARY] f [{/src/a.c}]; 5 0 50 50\n" CONTEXT
      " => [SUMMARY] f [{/src/a.c}] => [SAMPLE] f [{/src/a.c} {12}]; 2 0 20 20\n" CONTEXT
      " => [SUMMARY] f [{/src/a.c}] => [SAMPLE] f [{/src/a.c} {7}]; 3 0 30 30\n" CONTEXT
      " => [SAMPLE] g [{/src/a.c} {12}]; 1 0 10 10\n" CONTEXT
      " => [UNWIND] a.c.1 [@] r [{/src/a.c} {2}]; 4 0 0 40\n" CONTEXT
      " => [UNWIND] a.c.1 [@] r [{/src/a.c} {2}] => [UNWIND] data.c.3 [@] r [{/src/a.c} {1}]; 4 0 0 40\n"
      "event Heap; 2 30 10 20 1000\n";

static void
assert_samples (const PpTrial *trial, const char *expected)
{
  g_autoptr (PpSelection) selection = pp_selection_new (trial);
  selection->layers = PP_LAYER_SAMPLES;
  pp_test_assert_table (pp_routines_tabulate, selection, "function calls", expected);
}

static void
test_by_function (void)
{
  g_autoptr (PpTrial) trial = pp_test_trial (run);
  g_autoptr (PpTrial) rolled = pp_samples_roll_up (trial, PP_ROLL_UP_FUNCTION, NULL);
  assert_samples (rolled, "[SAMPLE] f; 5\n[SAMPLE] h; 4\n[SAMPLE] g; 1\n");
  pp_assert_near (pp_test_value (rolled, 0, CONTEXT " => [SAMPLE] f [{/src/a.c}]", PP_VALUE_INCLUSIVE), 50);
  pp_assert_near (pp_test_value (rolled, 0, "[UNWIND] r [{/src/a.c}]", PP_VALUE_INCLUSIVE), 40);
  pp_assert_near (pp_test_value (rolled, 0, "main", PP_VALUE_INCLUSIVE), 100);
  g_assert_cmpuint (pp_trial_find_function (rolled, "[SUMMARY] f [{/src/a.c}]"), ==, PP_NONE);
  g_assert_cmpuint (pp_trial_get_n_events (rolled), ==, 1);
}

static void
test_by_file (void)
{
  g_autoptr (PpTrial) trial = pp_test_trial (run);
  g_autoptr (PpTrial) rolled = pp_samples_roll_up (trial, PP_ROLL_UP_FILE, NULL);
  assert_samples (rolled, "[SAMPLE] a.c; 6\n[SAMPLE] data.c; 4\n");
  pp_assert_near (pp_trial_get_layer_total (rolled, 0, PP_LAYER_SAMPLES, 0), 100);
}

static void
test_without_samples (void)
{
  g_autoptr (PpTrial) trial = pp_test_trial ("thread 0 0 0\nmain; 1 0 1 1\n");
  g_autoptr (GError) error = NULL;
  g_assert_null (pp_samples_roll_up (trial, PP_ROLL_UP_FILE, &error));
  g_assert_error (error, PP_ERROR, PP_ERROR_NO_DATA);
}

static void
test_lines (void)
{
  g_autoptr (PpTrial) trial = pp_test_trial (run);
  g_autoptr (PpSelection) selection = pp_selection_new (trial);
  g_autoptr (GArray) lines = pp_samples_list_lines (selection, "a.c");
  const PpSampledLine *at = (const PpSampledLine *)lines->data;
  g_assert_cmpuint (lines->len, ==, 2);
  g_assert_cmpuint (at[0].line, ==, 7);
  g_assert_cmpuint (at[1].line, ==, 12);
  pp_assert_near (at[1].value, 30);
  pp_assert_near (at[1].samples, 3);

  g_autoptr (GArray) elsewhere = pp_samples_list_lines (selection, "/lib/a.c");
  g_assert_cmpuint (elsewhere->len, ==, 0);

  g_autoptr (PpSelection) nested = pp_test_select ("[SAMPLE] f [{x/a.c} {7}]; 1 0 10 10");
  g_autoptr (GArray) relative = pp_samples_list_lines (nested, "./a.c");
  g_assert_cmpuint (relative->len, ==, 1);
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/samples/by-function", test_by_function);
  g_test_add_func ("/samples/by-file", test_by_file);
  g_test_add_func ("/samples/without-samples", test_without_samples);
  g_test_add_func ("/samples/lines", test_lines);
  return g_test_run ();
}
