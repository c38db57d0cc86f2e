#include "app/panes/widgets/names.h"

#include "model/text.h"

/* A tooltip larger than the screen cannot be shown at all. */
#define MAX_CALLERS 12
#define MAX_CHARACTERS 1200

char *
pp_name_dup_tooltip (const char *name)
{
  g_autofree char *printable = pp_text_dup_printable (name);
  return pp_text_dup_ends (printable, MAX_CHARACTERS / 2);
}

char *
pp_trial_dup_function_tooltip (const PpTrial *trial, guint function)
{
  const PpFunction *info = pp_trial_get_function (trial, function);
  g_autofree char *name = pp_name_dup_tooltip (info->routine->name);
  GString *text = g_string_new (name);
  for (guint n = 0; info->parent != PP_NONE && n <= MAX_CALLERS; n++)
    {
      info = pp_trial_get_function (trial, info->parent);
      g_autofree char *caller = pp_text_dup_printable (info->routine->short_name);
      g_string_append_printf (text, "\n← %s", n < MAX_CALLERS ? caller : "…");
    }
  return g_string_free (text, FALSE);
}
