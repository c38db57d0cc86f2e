/* perfexplorer is paraprof, opening on the scaling charts. */
#include "cli/programs.h"

PpExit
pp_perfexplorer_main (const char *const *words, PpWindowFunc open_window)
{
  /* The user's own --view comes later, and wins. A build without charts has no views. */
  g_autoptr (GPtrArray) all = g_ptr_array_new ();
  g_ptr_array_add (all, (gpointer)(HAVE_CAIRO ? "--view=scaling" : "--scaling"));
  for (; *words != NULL; words++)
    g_ptr_array_add (all, (gpointer)*words);
  g_ptr_array_add (all, NULL);
  return pp_paraprof_main ((const char *const *)all->pdata, open_window);
}
