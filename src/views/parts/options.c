#include "views/parts/options.h"

#include "model/calls/samples.h"

const char *const pp_thread_order_choices[] = { "rank", N_ ("Rank"), "value", N_ ("Value"), "host", N_ ("Host"), NULL };

char **
pp_roll_up_list_choices (const PpSelection *selection)
{
  const char *choices[] = { "line", _ ("By Line"), "function", _ ("By Function"), "file", _ ("By File"), NULL };
  if (!(pp_trial_get_layers (selection->whole) & PP_LAYER_SAMPLES))
    choices[0] = NULL;
  return g_strdupv ((char **)choices);
}

void
pp_roll_up_apply (PpSelection *selection)
{
  const char *level = pp_selection_get_option (selection, "samples", "line");
  gboolean by_file = g_str_equal (level, "file");
  g_autoptr (PpTrial) rolled = NULL;
  if (by_file || g_str_equal (level, "function"))
    rolled = pp_samples_roll_up (selection->whole, by_file ? PP_ROLL_UP_FILE : PP_ROLL_UP_FUNCTION, NULL);
  pp_selection_set_scope (selection, rolled,
                          rolled == NULL ? NULL
                          : by_file      ? _ ("Samples by file")
                                         : _ ("Samples by function"));
  if (rolled != NULL)
    selection->layers = PP_LAYER_SAMPLES;
}
