/* Files as earlier releases and Java ParaProf wrote them. */
#include "support/compare.h"

static void
test_version_one (void)
{
  static const char packed[] = "\0P\0P\0K"
                               "\0\0\0\1"
                               "\0\0\0\1"
                               "\0\0\0\2??"
                               "\0\0\0\1\0\4TIME"
                               "\0\0\0\0"
                               "\0\0\0\1\0\1f\0\0\0\0"
                               "\0\0\0\0"
                               "\0\0\0\1"
                               "\0\0\0\0\0\0\0\0\0\0\0\0"
                               "\0\0\0\1\0\0\0\0"
                               "\x40\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x40\0\0\0\0\0\0\0\x40\0\0\0\0\0\0\0"
                               "\0\0\0\0";
  g_autoptr (PpTrial) trial = pp_test_load (pp_test_write ("old", packed, sizeof packed - 1));
  pp_assert_near (pp_test_exclusive (trial, 0, "f"), 2);
}

static void
test_packed_by_java (void)
{
  const char *path = pp_test_shared ("profiles/public/xgc.ppk");
  if (path == NULL)
    return;
  g_autoptr (PpTrial) trial = pp_test_load (path);
  g_assert_cmpuint (pp_trial_get_n_threads (trial), ==, 96);
}

static void
test_first_release (void)
{
  static const char *const pairs[][2]
      = { { "stored/1.0.0/snapshots.ppk", "heat/snapshots" }, { "stored/1.0.0/summary.ppk", "heat/summary" } };
  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++)
    {
      g_autoptr (PpTrial) stored = pp_test_load (pp_test_data (pairs[i][0]));
      g_autoptr (PpTrial) measured = pp_test_load (pp_test_data (pairs[i][1]));
      pp_test_assert_same (stored, measured);
    }
  g_autoptr (PpTrial) derived = pp_test_load (pp_test_data ("stored/1.0.0/derived.ppk"));
  g_assert_cmpstr (pp_trial_get_metric (derived, 2)->name, ==, "rate");
  pp_assert_near (pp_trial_get_value (derived, PP_THREAD_MEAN, pp_test_function (derived, "work"), (PpMeasure){ 2 }),
                  800);
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/stored/ppk-version-one", test_version_one);
  g_test_add_func ("/stored/packed-by-java", test_packed_by_java);
  g_test_add_func ("/stored/ppk-1.0.0", test_first_release);
  return g_test_run ();
}
