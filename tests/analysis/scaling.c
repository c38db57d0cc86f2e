/* A series of runs. The planted one takes 9 s, 5.5 s and 4.5 s on 1, 2 and 4 ranks. */
#include "planted.h"

#include "model/analysis/scaling/scaling.h"
#include "support/load.h"

static PpSelection *
select_series (void)
{
  return select_runs (plant_series_run (4, 1), plant_series_run (1, 1), plant_series_run (2, 1), NULL);
}

static void
assert_points (const PpSelection *selection, const char *keys, const char *expected)
{
  g_autoptr (PpScaling) scaling = pp_scaling_new (selection, NULL);
  pp_test_assert_new_table (pp_scaling_tabulate_points (scaling, selection), keys, expected);
}

static void
assert_no_series (const PpSelection *selection, const char *reason)
{
  g_autoptr (GError) error = NULL;
  g_assert_null (pp_scaling_new (selection, &error));
  g_assert_error (error, PP_ERROR, PP_ERROR_NO_DATA);
  pp_assert_contains (error->message, reason);
}

static void
test_strong_and_weak (void)
{
  g_autoptr (PpSelection) selection = select_series ();
  assert_points (selection, "threads time speedup efficiency",
                 "1; 9 s; 1; 1\n2; 5.5 s; 1.636; 0.8182\n4; 4.5 s; 2; 0.5\n");
  pp_selection_set_option (selection, "scaling", "weak");
  assert_points (selection, "speedup efficiency", "1; 1\n3.273; 1.636\n8; 2\n");
}

static void
test_repeats (void)
{
  g_autoptr (PpSelection) selection
      = select_runs (plant_series_run (4, 0.8), plant_series_run (1, 1), plant_series_run (4, 1.2), NULL);
  assert_points (selection, "time runs min max stddev", "9 s; 1; 9 s; 9 s; –\n4.5 s; 2; 3.6 s; 5.4 s; 1.273 s\n");
  g_autoptr (PpScaling) scaling = pp_scaling_new (selection, NULL);
  pp_assert_near (g_array_index (scaling->routines, PpScalingPart, 0).values[1], 2 * SECOND);
}

static void
test_metadata (void)
{
  g_autoptr (PpSelection) selection = select_series ();
  g_auto (GStrv) keys = pp_scaling_list_keys (selection);
  g_assert_cmpstrv (keys, ((const char *[]){ "Cores", NULL }));
  pp_selection_set_option (selection, "against", "Cores");
  assert_points (selection, "threads size", "1; 2\n2; 4\n4; 8\n");
  pp_selection_set_option (selection, "against", "Nodes");
  assert_no_series (selection, "“Nodes”");
}

/* The losses add up to 1 - efficiency, although the smallest run lacks a routine. */
static void
test_parts (void)
{
  g_autoptr (PpSelection) selection = select_series ();
  g_autoptr (PpScaling) scaling = pp_scaling_new (selection, NULL);
  pp_test_assert_new_table (pp_scaling_tabulate_losses (scaling, selection), "name loss speedup",
                            "MPI_Allreduce(); 0.3333; –\nsetup; 0.1667; 1\nsolve; 0; 4\n");
  pp_test_assert_new_table (pp_scaling_tabulate_parts (scaling, selection, scaling->groups), "group threads percent",
                            "TAU_USER; 1; 100.0 %\nTAU_USER; 2; 90.9 %\nTAU_USER; 4; 66.7 %\n"
                            "MPI; 1; –\nMPI; 2; 9.1 %\nMPI; 4; 33.3 %\n");
}

/* The time of a run is that of main, and not a mean with workers that live shorter. */
static void
test_workers (void)
{
  g_autoptr (PpSelection) selection = select_runs (
      pp_test_trial ("main; 1 0 8 8"), pp_test_trial ("main; 1 0 5 5\nthread 0 0 1\nworker; 1 0 3 3"), NULL);
  assert_points (selection, "threads time", "1; 8 µs\n2; 5 µs\n");
}

static void
test_no_series (void)
{
  g_autoptr (PpSelection) one = select_runs (plant_series_run (2, 1), NULL);
  assert_no_series (one, "several runs");
  g_autoptr (PpSelection) alike = select_runs (plant_series_run (2, 1), plant_series_run (2, 2), NULL);
  assert_no_series (alike, "same size");
  g_autoptr (PpSelection) rate = select_series ();
  g_assert_true (pp_selection_derive (rate, "calls / TIME", NULL));
  assert_no_series (rate, "is a rate");
}

static void
test_gromacs (void)
{
  const char *folder = pp_test_shared ("profiles/public/gromacs");
  if (folder == NULL)
    return;
  static const char *const names[] = { "2.ppk", "128.ppk", "256.ppk" };
  PpTrial *runs[G_N_ELEMENTS (names)];
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = g_build_filename (folder, names[i], NULL);
      runs[i] = pp_test_load (path);
    }
  g_autoptr (PpSelection) selection = select_runs (runs[0], runs[1], runs[2], NULL);
  assert_points (selection, "threads speedup", "2; 1\n128; 17.82\n256; 17.59\n");
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/scaling/strong-and-weak", test_strong_and_weak);
  g_test_add_func ("/scaling/repeats", test_repeats);
  g_test_add_func ("/scaling/metadata", test_metadata);
  g_test_add_func ("/scaling/parts", test_parts);
  g_test_add_func ("/scaling/workers", test_workers);
  g_test_add_func ("/scaling/no-series", test_no_series);
  g_test_add_func ("/scaling/gromacs", test_gromacs);
  return g_test_run ();
}
