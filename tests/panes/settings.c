#include "app/panes/settings/settings.h"
#include "app/panes/derived/formulas.h"
#include "app/panes/settings/colors.h"
#include "app/panes/settings/preferences.h"
#include "stage.h"

static void
test_round_trip (void)
{
  const char *path = pp_test_scratch ("settings.ini");
  g_autoptr (PpSettings) first = pp_settings_new (path);
  pp_settings_set_int (first, "window", "width", 900);
  pp_settings_push_item (first, "window", "recent", "a;b\nc", 2);
  pp_settings_push_item (first, "window", "recent", "dropped", 2);
  pp_settings_push_item (first, "window", "recent", "a;b\nc", 2);
  pp_settings_push_item (first, "window", "recent", " [x] = \\", 2);
  pp_settings_push_item (first, "window", "recent", "\xff", 2);

  g_autoptr (PpSettings) second = pp_settings_new (path);
  g_auto (GStrv) recent = pp_settings_dup_list (second, "window", "recent");
  g_assert_cmpstrv (recent, ((const char *[]){ " [x] = \\", "a;b\nc", NULL }));
  g_assert_cmpint (pp_settings_get_int (second, "window", "width", 0), ==, 900);
  g_assert_cmpint (pp_settings_get_int (second, "window", "recent", 7), ==, 7);
  g_assert_cmpint (pp_settings_get_int (second, "file", "version", 0), ==, 1);
}

static void
test_keeps_what_others_wrote (void)
{
  const char *path = pp_test_write ("settings.ini", "[file]\nversion=7\n# mine\n[future]\nkey=value\n", -1);
  g_autoptr (PpSettings) one = pp_settings_new (path), other = pp_settings_new (path);
  pp_settings_set_boolean (one, "a", "first", TRUE);
  pp_settings_set_string (other, "a", "second", "text");

  g_autofree char *text = pp_test_read_text (path);
  const char *const parts[] = { "version=7", "# mine", "key=value", "first=true", "second=text" };
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    pp_assert_contains (text, parts[i]);
}

static void
test_damaged_file_is_kept (void)
{
  const char *path = pp_test_write ("config/settings.ini", "[a]\nb=1\nnot a key", -1);
  g_autoptr (PpSettings) settings = pp_settings_new (path);
  pp_settings_set_int (settings, "a", "c", 2);
  g_autofree char *text = pp_test_read_text (path);
  pp_assert_contains (text, "c=2");

  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GDir) files = g_dir_open (folder, 0, NULL);
  const char *name = g_dir_read_name (files);
  g_autofree char *aside
      = g_build_filename (folder, g_str_equal (name, "settings.ini") ? g_dir_read_name (files) : name, NULL);
  g_autofree char *kept = pp_test_read_text (aside);
  g_assert_cmpstr (kept, ==, "[a]\nb=1\nnot a key");
}

static void
test_unwritable_folder (void)
{
  g_autofree char *path = g_build_filename (pp_test_write ("plain-file", "", -1), "settings.ini", NULL);
  g_autoptr (PpSettings) settings = pp_settings_new (path);
  pp_settings_set_int (settings, "a", "b", 1);
  pp_settings_set_int (settings, "a", "c", 2);
  g_assert_cmpint (pp_settings_get_int (settings, "a", "b", 0), ==, 1);
}

static void
test_link_stays (void)
{
  const char *target = pp_test_write ("repository/paraprof.ini", "", -1), *path = pp_test_scratch ("settings.ini");
  g_assert_cmpint (symlink (target, path), ==, 0);
  g_autoptr (PpSettings) settings = pp_settings_new (path);
  pp_settings_set_int (settings, "a", "b", 1);
  g_autofree char *text = pp_test_read_text (target);
  pp_assert_contains (text, "b=1");
}

static void
test_preferences (void)
{
  pp_preferences_store (&(PpPreferences){ PP_LOOK_DARK, 14, PP_TIME_CLOCK, TRUE });
  g_autoptr (PpTrial) trial = stage_trial_new ();
  g_autoptr (PpSelection) selection = pp_selection_new (trial);
  pp_preferences_fill_selection (selection);
  g_assert_cmpint (selection->time_unit, ==, PP_TIME_CLOCK);
  g_assert_true (selection->percent);
  g_assert_cmpint (pp_preferences_load ().look, ==, PP_LOOK_DARK);

  pp_settings_set_int (pp_settings_get_default (), "preferences", "font-size", 100000);
  pp_settings_set_string (pp_settings_get_default (), "preferences", "theme", "sepia");
  g_assert_cmpint (pp_preferences_load ().font_size, ==, PP_MAX_FONT_SIZE);
  g_assert_cmpint (pp_preferences_load ().look, ==, PP_LOOK_SYSTEM);
}

static void
test_colors (void)
{
  g_autoptr (PpTrial) trial = stage_trial_new ();
  g_autoptr (PpTheme) theme = pp_theme_new (FALSE, NULL);
  guint io = pp_test_function (trial, "io");
  PpColor usual = pp_palette_get_function (theme, trial, io);

  pp_colors_assign ("io", 0x112233ff);
  pp_colors_assign ("io", 0x0abcdeff);
  pp_palette_assign ("io", 0);
  pp_colors_restore ();
  g_assert_cmphex (pp_palette_get_function (theme, trial, io), ==, 0x0abcdeff);
  pp_colors_assign ("io", 0);
  pp_colors_restore ();
  g_assert_cmphex (pp_palette_get_function (theme, trial, io), ==, usual);
}

static void
test_formulas (void)
{
  g_autoptr (PpTrial) trial = stage_trial_new ();
  pp_formulas_remember ("work = PAPI_FP_INS / 2");
  pp_formulas_remember ("PAPI_L1_DCM / TIME");
  pp_formulas_remember ("PAPI_FP_INS / TIME");
  pp_formulas_remember ("work = PAPI_FP_INS / calls");
  pp_formulas_remember ("TIME * 2");
  pp_formulas_forget ("TIME * 2");
  g_auto (GStrv) offered = pp_formulas_dup_for_trial (trial);
  g_assert_cmpstrv (offered, ((const char *[]){ "work = PAPI_FP_INS / calls", NULL }));
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/settings/round-trip", test_round_trip);
  g_test_add_func ("/settings/keeps-what-others-wrote", test_keeps_what_others_wrote);
  g_test_add_func ("/settings/damaged-file-is-kept", test_damaged_file_is_kept);
  g_test_add_func ("/settings/unwritable-folder", test_unwritable_folder);
  g_test_add_func ("/settings/link-stays", test_link_stays);
  g_test_add_func ("/settings/preferences", test_preferences);
  g_test_add_func ("/settings/colors", test_colors);
  g_test_add_func ("/settings/formulas", test_formulas);
  return g_test_run ();
}
