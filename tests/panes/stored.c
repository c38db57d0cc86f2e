/* Settings as an earlier release wrote them. They are read once in a process, so this is a program of its own. */
#include "app/panes/derived/formulas.h"
#include "app/panes/settings/colors.h"
#include "app/panes/settings/preferences.h"
#include "stage.h"

static void
test_first_release (void)
{
  g_autofree char *folder = g_build_filename (g_get_user_config_dir (), "paraprof", NULL);
  g_autofree char *own = g_build_filename (folder, "settings.ini", NULL);
  g_autofree char *text = pp_test_read_text (pp_test_data ("stored/1.0.0/settings.ini"));
  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  g_assert_true (g_file_set_contents (own, text, -1, NULL));

  PpPreferences preferences = pp_preferences_load ();
  g_assert_cmpint (preferences.look, ==, PP_LOOK_DARK);
  g_assert_cmpint (preferences.font_size, ==, 14);
  g_assert_cmpint (preferences.time_unit, ==, PP_TIME_CLOCK);
  g_assert_true (preferences.percent);

  g_autoptr (PpTrial) trial = stage_trial_new ();
  g_autoptr (PpTheme) theme = pp_theme_new (FALSE, NULL);
  pp_colors_restore ();
  g_assert_cmphex (pp_palette_get_function (theme, trial, pp_test_function (trial, "io")), ==, 0x0abcdeff);
  g_auto (GStrv) formulas = pp_formulas_dup_for_trial (trial);
  g_assert_cmpstrv (formulas, ((const char *[]){ "work = PAPI_FP_INS / calls", NULL }));
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/stored/settings-1.0.0", test_first_release);
  return g_test_run ();
}
