/* TAU's real user profiles, merged with kernel profiles written here in the form of KTAU's earlier tools. */
#include "support/compare.h"

#define USER "odd/ktau-user/Tprofile.vm"

static void
write_kernel (const char *name, double time)
{
  g_autofree char *text = g_strdup_printf ("2 templated_functions\n# Name Calls Subrs Excl Incl ProfileCalls\n"
                                           "\"schedule()\" 3 0 %g %g 0 GROUP=\"TAU_KERNEL_MERGE | KTAU_SCHEDULE\"\n"
                                           "\"outer\" 1 0 2 2 0\n"
                                           "0 aggregates\n1 userevents\n# eventname numevents max min mean sumsqr\n"
                                           "\"Event_schedule()\" 3 1 1 1 1\n",
                                           time, time);
  pp_test_write (name, text, -1);
}

static PpLoaded *
merge (const char *first, const char *second, char **notes)
{
  const char *const paths[]
      = { pp_test_data (USER), pp_test_scratch (first), second != NULL ? pp_test_scratch (second) : NULL, NULL };
  PpLoaded *loaded = pp_load (paths, NULL, NULL);
  g_assert_cmpuint (loaded->trials->len, ==, 1);
  *notes = pp_test_dup_notes (loaded);
  return loaded;
}

static void
test_merge (void)
{
  write_kernel ("Kprofile.28000/profile.28482.0.0", 100);
  write_kernel ("Kprofile.28000/profile.28490.0.0", 7);
  write_kernel ("Kprofile.28000/profile.28000.0.0", 1000);
  write_kernel ("Kprofile.aggregate/profile.0.0.0", 1000);
  g_autofree char *notes = NULL;
  g_autoptr (PpLoaded) loaded = merge ("Kprofile.28000", "Kprofile.aggregate", &notes);
  g_autoptr (PpTrial) user = pp_test_load (pp_test_data (USER));
  const PpTrial *trial = loaded->trials->pdata[0];

  g_assert_cmpint (pp_trial_get_thread_id (user, 0).context, ==, 28482);
  g_assert_cmpint (pp_trial_find_thread (trial, (PpThreadId){ 0, 0, 1 }), ==, 1);
  pp_assert_near (pp_test_exclusive (trial, 1, "schedule()"), 7);
  pp_assert_near (pp_trial_get_layer_total (trial, 0, PP_LAYER_KERNEL, 0), 102);
  pp_assert_near (pp_trial_get_layer_total (trial, 0, PP_LAYER_TIMERS, 0),
                  pp_trial_get_layer_total (user, 0, PP_LAYER_TIMERS, 0));
  pp_assert_contains (notes, "kernel data (2)");
  g_assert_null (strstr (notes, "may be cycles"));
  pp_assert_contains (notes, "Kprofile.28000/profile.28000.0.0");

  const char *const inputs[] = { pp_test_scratch ("Kprofile.28000"), pp_test_data (USER), NULL };
  g_assert_true (pp_save_merged_ktau (inputs, pp_test_scratch ("out"), PP_TEST_SAVE_DEFAULTS, NULL));
  g_autoptr (PpTrial) written = pp_test_load (pp_test_scratch ("out"));
  pp_test_assert_same (trial, written);
  g_assert_false (pp_save_merged_ktau (inputs + 1, pp_test_scratch ("other"), PP_TEST_SAVE_DEFAULTS, NULL));
}

static void
test_ambiguous (void)
{
  write_kernel ("Kprofile.1/profile.28482.0.0", 100);
  write_kernel ("Kprofile.2/profile.28482.0.0", 200);
  write_kernel ("Kprofile.1/profile.28490.0.0", 1);
  write_kernel ("Kprofile.2/profile.28490.0.1", 2);
  g_autofree char *notes = NULL;
  g_autoptr (PpLoaded) loaded = merge ("Kprofile.1", "Kprofile.2", &notes);
  g_assert_true (isnan (pp_test_exclusive (loaded->trials->pdata[0], 0, "schedule()")));
  pp_assert_near (pp_test_exclusive (loaded->trials->pdata[0], 1, "schedule()"), 2);
  pp_assert_contains (notes, "ambiguous thread id, kept without kernel data");
}

static void
test_hosts_and_cycles (void)
{
  write_kernel ("Kprofile.vm/profile.28482.0.0", 1.5e9);
  write_kernel ("Kprofile.other/profile.28482.0.0", 1);
  g_autofree char *notes = NULL;
  g_autoptr (PpLoaded) loaded = merge ("Kprofile.vm", "Kprofile.other", &notes);
  pp_assert_near (pp_test_exclusive (loaded->trials->pdata[0], 0, "schedule()"), 1.5e9);
  pp_assert_contains (notes, "may be cycles, not microseconds");
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/ktau/merge", test_merge);
  g_test_add_func ("/ktau/ambiguous", test_ambiguous);
  g_test_add_func ("/ktau/hosts-and-cycles", test_hosts_and_cycles);
  return g_test_run ();
}
