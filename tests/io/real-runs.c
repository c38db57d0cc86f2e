/* Runs that TAU really wrote. */
#include "support/compare.h"

static void
test_tiny (void)
{
  g_autoptr (PpTrial) trial = pp_test_load (pp_test_data ("tiny"));
  g_assert_cmpstr (pp_trial_get_metric (trial, 0)->name, ==, "TIME");
  pp_assert_near (pp_test_exclusive (trial, 3, "work"), 4e6);
  pp_assert_near (pp_test_value (trial, 0, "work", PP_VALUE_CALLS), 10);
  g_assert_true (isnan (pp_test_exclusive (trial, 1, "io")));
}

static void
test_all_survive_packing (void)
{
  const char *const runs[] = { "heat/callpath",        "heat/depth2",       "heat/sampled",   "heat/merged",
                               "heat/snapshots",       "heat/summary",      "odd/nan-values", "odd/newline-in-name",
                               "odd/quotes-and-bytes", "odd/negative-node", "odd/ktau-user",  "seeds/xml/merged.xml" };
  for (gsize i = 0; i < G_N_ELEMENTS (runs); i++)
    {
      g_autoptr (PpTrial) trial = pp_test_load (pp_test_data (runs[i]));
      pp_trial_unref (pp_test_repack (trial));
    }
}

static void
test_odd_names (void)
{
  g_autoptr (PpTrial) trial = pp_test_load (pp_test_data ("odd/newline-in-name"));
  pp_assert_near (pp_test_exclusive (trial, 0, "line1\nline2"), 272);
  pp_assert_near (pp_test_exclusive (trial, 0, "say \"hi\" now"), 278);
  pp_assert_near (pp_test_exclusive (trial, 0, "two spaces"), 269 + 267);
}

static void
test_merged (void)
{
  g_autoptr (PpTrial) trial = pp_test_load (pp_test_data ("seeds/xml/merged.xml"));
  pp_assert_near (pp_test_exclusive (trial, 0, "main"), 2.5);
  pp_assert_near (pp_test_exclusive (trial, 0, "main => f<int> [{a.c} {1,1}-{2,2}]"), 1.5);
  g_assert_cmpstr (pp_trial_lookup_metadata (trial, 0, "Host"), ==, "a</profile_xml>b");
  g_assert_cmpstr (pp_trial_lookup_metadata (trial, 0, "List"), ==, "1, 2");
  pp_assert_near (pp_trial_get_cells (trial, 0)->samples[0].count, 3e9);

  g_autoptr (PpTrial) summary = pp_test_load (pp_test_data ("heat/summary"));
  g_assert_cmpuint (pp_trial_get_n_threads (summary), ==, 0);
  g_assert_cmpuint (pp_trial_get_population (summary), ==, 4);
  g_assert_cmpstr (pp_trial_lookup_metadata (summary, PP_THREAD_MEAN, "Hostname"), ==, "vm");
}

static void
test_snapshots (void)
{
  g_autoptr (PpTrial) trial = pp_test_load (pp_test_data ("heat/snapshots"));
  guint n;
  const PpSnapshot *snapshots = pp_trial_get_snapshots (trial, 1, &n);
  g_assert_cmpuint (n, >, 1);
  g_assert_cmpstr (snapshots[n - 1].name, ==, "final");

  const char *const inputs[] = { pp_test_data ("heat/snapshots"), NULL }, *const text[]
                                                                          = { pp_test_data ("tiny"), NULL };
  g_assert_true (pp_save_merged_snapshots (inputs, pp_test_scratch ("all.gz"), PP_TEST_SAVE_DEFAULTS, NULL));
  g_autoptr (PpTrial) merged = pp_test_load (pp_test_scratch ("all.gz"));
  pp_test_assert_same (trial, merged);
  g_assert_false (pp_save_merged_snapshots (text, pp_test_scratch ("bad.gz"), PP_TEST_SAVE_DEFAULTS, NULL));
}

static void
test_profiles_come_first (void)
{
  static const char *const cases[][2]
      = { { "odd/dumps-beside-profiles", "Reading profile.*. It also holds dump.*, dump__Sat" },
          { "odd/snapshots-beside-profiles", "Reading profile.*. It also holds snapshot.*" } };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const char *folder = pp_test_data (cases[i][0]);
      g_autofree char *stem = g_build_filename (folder, "profile", NULL);
      g_autoptr (PpTrial) profiles = pp_test_load (stem);
      g_autoptr (PpLoaded) loaded = pp_load ((const char *const[]){ folder, NULL }, NULL, NULL);
      g_assert_cmpuint (pp_trial_get_n_threads (profiles), ==, 4);
      pp_test_assert_same (loaded->trials->pdata[0], profiles);
      g_autofree char *notes = pp_test_dup_notes (loaded);
      pp_assert_contains (notes, cases[i][1]);
    }
}

/* Two ids with one name are both counted: the plain event is the sum of its two contexts, 15,872 + 2. */
static void
test_equal_event_names (void)
{
  const char *path = pp_test_shared ("profiles/public/sunburst-tauprofile.xml");
  if (path == NULL)
    return;
  g_autoptr (PpTrial) trial = pp_test_load (path);
  g_autofree PpSamples *samples = pp_trial_dup_samples (trial, PP_THREAD_TOTAL);
  guint event = 0;
  while (!g_str_equal (pp_trial_get_event_name (trial, event), "MPI-IO Bytes Read"))
    event++;
  pp_assert_near (samples[event].count, 15874);
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/real/tiny", test_tiny);
  g_test_add_func ("/real/all-survive-packing", test_all_survive_packing);
  g_test_add_func ("/real/odd-names", test_odd_names);
  g_test_add_func ("/real/merged", test_merged);
  g_test_add_func ("/real/snapshots", test_snapshots);
  g_test_add_func ("/real/profiles-come-first", test_profiles_come_first);
  g_test_add_func ("/real/equal-event-names", test_equal_event_names);
  return g_test_run ();
}
