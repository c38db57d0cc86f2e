/* The programs that the one executable acts as. Each takes the words after its name, ending with NULL. */
#pragma once

#include "cli/terminal.h"
#include "launch.h"

/* @open_window is NULL in a build without the window. */
PpExit pp_paraprof_main (const char *const *words, PpWindowFunc open_window);
PpExit pp_perfexplorer_main (const char *const *words, PpWindowFunc open_window);
PpExit pp_pprof_main (const char *const *words, PpWindowFunc open_window);
PpExit pp_ktau_merge_main (const char *const *words, PpWindowFunc open_window);
