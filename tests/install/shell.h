/* Running commands as a user types them. */
#pragma once

#include "support/support.h"

/* What @script prints, run by bash in the scratch folder. It must succeed. $BUILD, $SOURCE and $DATA name the build
 * folder, the project and tests/data. */
static inline char *
dup_shell_output (const char *script)
{
  g_auto (GStrv) env = g_environ_unsetenv (g_get_environ (), "DISPLAY");
  env = g_environ_unsetenv (env, "WAYLAND_DISPLAY");
  env = g_environ_unsetenv (env, "LANGUAGE");
  env = g_environ_setenv (env, "XDG_DATA_HOME", g_get_user_data_dir (), TRUE);
  env = g_environ_setenv (env, "BUILD", g_test_get_dir (G_TEST_BUILT), TRUE);
  env = g_environ_setenv (env, "SOURCE", g_test_get_filename (G_TEST_DIST, "..", NULL), TRUE);
  env = g_environ_setenv (env, "DATA", pp_test_data (""), TRUE);

  const char *argv[] = { "bash", "-c", script, NULL };
  char *out = NULL;
  g_autofree char *err = NULL;
  int status = -1;
  g_spawn_sync (pp_test_scratch (""), (char **)argv, env, G_SPAWN_SEARCH_PATH | G_SPAWN_STDIN_FROM_DEV_NULL, NULL, NULL,
                &out, &err, &status, NULL);
  if (status != 0)
    g_error ("%s\nfailed:\n%s%s", script, out, err);
  return out;
}

#define assert_shell_runs(script) g_free (dup_shell_output (script))

static inline void
assert_shell_prints (const char *script, const char *part)
{
  g_autofree char *out = dup_shell_output (script);
  pp_assert_contains (out, part);
}
