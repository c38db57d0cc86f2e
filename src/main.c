/* One executable that acts as the program whose name it is called by. */
#include "cli/job-limits.h"
#include "cli/programs.h"

#if HAVE_GUI
#include "app/app.h"
#define OPEN_WINDOW pp_app_run
#else
#define OPEN_WINDOW NULL
#endif

/* The first is the one for any other name. */
static const struct
{
  const char *name;
  PpExit (*run) (const char *const *words, PpWindowFunc open_window);
} programs[] = {
  { "paraprof", pp_paraprof_main },
  { "perfexplorer", pp_perfexplorer_main },
  { "pprof", pp_pprof_main },
  { "ktau_profile_merge", pp_ktau_merge_main },
  { "ktau_profile_merge.py", pp_ktau_merge_main },
};

int
main (int argc, char **argv)
{
  if (argc < 1)
    return PP_EXIT_USAGE;

  g_autofree char *name = g_path_get_basename (argv[0]);
  guint program = 0;
  for (guint i = 0; i < G_N_ELEMENTS (programs); i++)
    if (g_str_equal (programs[i].name, name))
      program = i;

  g_set_prgname (programs[program].name);
  pp_terminal_set_up_language ();
  pp_job_limits_handle ();
  return programs[program].run ((const char *const *)argv + 1, OPEN_WINDOW);
}
