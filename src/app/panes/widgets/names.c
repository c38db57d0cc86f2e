#include "app/panes/widgets/names.h"

#include "model/text.h"
#include "views/tooltip.h"

/* A tooltip larger than the screen cannot be shown at all. */
#define MAX_CALLERS 12
#define CALLER_ENDS 40

char *
pp_trial_dup_function_tooltip (const PpTrial *trial, guint function)
{
  const PpFunction *info = pp_trial_get_function (trial, function);
  GString *text = pp_tooltip_new (info->routine->name);
  for (guint n = 0; info->parent != PP_NONE && n <= MAX_CALLERS; n++)
    {
      info = pp_trial_get_function (trial, info->parent);
      g_autofree char *caller = pp_text_dup_ends (info->routine->short_name, CALLER_ENDS);
      pp_tooltip_add_line (text, "← %s", n < MAX_CALLERS ? caller : "…");
    }
  return g_string_free (text, FALSE);
}
