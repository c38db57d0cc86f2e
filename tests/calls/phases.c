#include "model/calls/phases.h"
#include "model/calls/relations.h"
#include "model/query/ranking.h"
#include "support/support.h"

static const char phased[] = "thread 0 0 0\n"
                             "main; 1 2 10 100; TAU_PHASE\n"
                             "step 10; 1 1 5 55; TAU_PHASE\n"
                             "step 9; 1 2 5 35; TAU_PHASE\n"
                             "io; 1 1 2 10; TAU_PHASE\n"
                             "work; 3 0 78 78\n"
                             "main => step 10; 1 1 5 55\n main => step 9; 1 2 5 35\n"
                             "step 10 => work; 1 0 50 50\n"
                             "step 9 => work; 1 0 20 20\n step 9 => io; 1 1 2 10\n"
                             "io => work; 1 0 8 8\n";

static void
enter (PpSelection *selection, const char *phase)
{
  g_assert_true (pp_phase_enter (selection, pp_test_function (selection->trial, phase), NULL));
}

static void
test_enter (void)
{
  g_autoptr (PpTrial) trial = pp_test_trial (phased);
  g_autoptr (PpSelection) selection = pp_selection_new (trial);
  pp_test_assert_table (pp_phases_tabulate, selection, "phase percent", "step 9; 35.0 %\nstep 10; 55.0 %\n");

  enter (selection, "step 9");
  g_assert_cmpstr (selection->scope, ==, "Phase: step 9");
  pp_test_assert_table (pp_routines_tabulate, selection, "function percent",
                        "work; 57.1 %\nio; 28.6 %\nstep 9; 14.3 %\n");
  pp_test_assert_table (pp_phases_tabulate, selection, "phase percent", "io; 28.6 %\n");

  enter (selection, "io");
  pp_test_assert_table (pp_routines_tabulate, selection, "function percent", "work; 80.0 %\nio; 20.0 %\n");

  g_autoptr (GError) error = NULL;
  g_assert_false (pp_phase_enter (selection, pp_test_function (selection->trial, "work"), &error));
  g_assert_error (error, PP_ERROR, PP_ERROR_USAGE);
  g_clear_error (&error);
  g_assert_false (pp_calls_require (selection, &error));
  pp_assert_contains (error->message, "whole run");
}

static void
test_function_over_phases (void)
{
  g_autoptr (PpTrial) trial = pp_test_trial (phased);
  g_autoptr (PpSelection) selection = pp_selection_new (trial);
  selection->function = pp_test_function (trial, "work");
  pp_test_assert_table (pp_phases_tabulate, selection, "phase percent",
                        "io; 80.0 %\nstep 9; 57.1 %\nstep 10; 90.9 %\n");
}

static void
test_convert (void)
{
  g_autoptr (PpTrial) trial = pp_test_trial ("thread 0 0 0\n"
                                             "main; 1 2 10 100\n solve; 1 1 5 70\n f; 3 3 15 85\n g; 2 0 70 70\n"
                                             "main => solve; 1 1 5 70\n"
                                             "main => solve => f; 1 1 5 65\n"
                                             "main => solve => f => f; 1 1 5 60\n"
                                             "main => solve => f => f => g; 1 0 55 55\n"
                                             "main => f; 1 1 5 20\n main => f => g; 1 0 15 15\n");
  g_autoptr (PpSelection) plain = pp_selection_new (trial);
  g_autoptr (GError) error = NULL;
  g_assert_null (pp_phases_tabulate (plain, NULL, &error));
  g_assert_error (error, PP_ERROR, PP_ERROR_NO_DATA);

  g_assert_true (pp_selection_derive (plain, "twice = 2 * TIME", NULL));
  guint solve = pp_test_function (trial, "solve");
  g_autoptr (PpTrial) converted = pp_phases_convert (plain->trial, &solve, 1, NULL);
  g_assert_cmpuint (pp_trial_find_metric (converted, "twice"), !=, PP_NONE);

  g_autoptr (PpSelection) selection = pp_selection_new (converted);
  selection->function = pp_test_function (converted, "f");
  pp_test_assert_table (pp_phases_tabulate, selection, "phase calls percent", "main; 1; 20.0 %\nsolve; 2; 92.9 %\n");
  enter (selection, "main");
  pp_test_assert_table (pp_routines_tabulate, selection, "function percent",
                        "solve; 70.0 %\ng; 15.0 %\nmain; 10.0 %\nf; 5.0 %\n");
}

/* Inside a phase, the numbers of the phases within it come from the whole run, where threads have other indices. */
static void
test_chosen_threads (void)
{
  g_autoptr (PpSelection) selection = pp_test_select (
      "thread 0 0 0\nmain; 1 1 90 100; TAU_PHASE\nstep; 1 1 4 10; TAU_PHASE\nio; 1 0 6 6; TAU_PHASE\n"
      "main => step; 1 1 4 10\nstep => io; 1 0 6 6\n"
      "thread 1 0 0\nmain; 1 1 20 100; TAU_PHASE\nstep; 1 1 60 80; TAU_PHASE\nio; 1 0 20 20; TAU_PHASE\n"
      "main => step; 1 1 60 80\nstep => io; 1 0 20 20");
  g_autoptr (GArray) second = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (guint)), &(guint){ 1 }, 1);
  g_autoptr (PpSelection) other_way = pp_selection_copy (selection);
  pp_selection_focus_threads (selection, second);
  enter (selection, "step");
  enter (other_way, "step");
  pp_selection_focus_threads (other_way, second);

  pp_test_assert_table (pp_phases_tabulate, selection, "phase inclusive percent", "io; 20 µs; 25.0 %\n");
  other_way->thread = 0;
  pp_test_assert_table (pp_phases_tabulate, other_way, "phase inclusive percent", "io; 20 µs; 25.0 %\n");
  g_assert_cmpstr (selection->scope, ==, "Phase: step, 1 chosen thread");
  g_assert_cmpstr (other_way->scope, ==, selection->scope);

  enter (selection, "io");
  pp_test_assert_table (pp_routines_tabulate, selection, "function inclusive", "io; 20 µs\n");
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/phases/enter", test_enter);
  g_test_add_func ("/phases/function-over-phases", test_function_over_phases);
  g_test_add_func ("/phases/convert", test_convert);
  g_test_add_func ("/phases/chosen-threads", test_chosen_threads);
  return g_test_run ();
}
