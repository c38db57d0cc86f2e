/* Runs that TAU really wrote. */
#include "io/save.h"
#include "model/query/values.h"
#include "support/support.h"

static void
test_tiny (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PpTrial) raw = pp_load_trial (pp_test_data ("tiny"), &error);
  g_assert_no_error (error);
  g_assert_true (pp_save_ppk (raw, pp_test_scratch ("tiny.ppk"), &(PpSaveOptions){ 0 }, NULL));
  g_autoptr (PpTrial) trial = pp_load_trial (pp_test_scratch ("tiny.ppk"), &error);
  g_assert_no_error (error);
  pp_assert_near (pp_trial_get_value (trial, 3, pp_test_function (trial, "work"), (PpMeasure){ 0 }), 4e6);
}

static void
test_xgc (void)
{
  const char *path = pp_test_shared ("profiles/public/xgc.ppk");
  if (path == NULL)
    return;
  g_autoptr (PpTrial) trial = pp_load_trial (path, NULL);
  g_assert_cmpuint (pp_trial_get_n_threads (trial), ==, 96);
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/real/tiny", test_tiny);
  g_test_add_func ("/real/xgc", test_xgc);
  return g_test_run ();
}
