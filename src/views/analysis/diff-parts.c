#include "views/analysis/diff-parts.h"

#include "model/analysis/compare/runs.h"
#include "model/text.h"

/* The run at @usual is chosen by the empty value, which follows the first or last as runs are opened. */
static char **
list_runs (const PpSelection *selection, guint usual)
{
  g_autoptr (GStrvBuilder) choices = g_strv_builder_new ();
  guint n = pp_selection_get_n_runs (selection);
  for (guint r = 0; r < n && n > 1; r++)
    {
      g_autofree char *position = r == usual ? g_strdup ("") : g_strdup_printf ("%u", r + 1);
      g_autofree char *name = pp_text_dup_printable (pp_trial_get_name (pp_selection_get_run (selection, r)));
      g_strv_builder_add_many (choices, position, name, NULL);
    }
  return g_strv_builder_end (choices);
}

char **
pp_sides_list_before (const PpSelection *selection)
{
  return list_runs (selection, 0);
}

char **
pp_sides_list_after (const PpSelection *selection)
{
  return list_runs (selection, pp_selection_get_n_runs (selection) - 1);
}

char *
pp_sides_describe_change (const PpSides *sides, guint side, guint function, const double *values, double change,
                          const PpUnit *unit, PpTimeUnit time_unit)
{
  g_autofree char *name = pp_trial_dup_function_name (sides->selections[side]->trial, function);
  GString *text = pp_tooltip_new (name);
  for (guint i = PP_BEFORE; i <= PP_AFTER; i++)
    pp_tooltip_add_value (text, sides->labels[i], unit, values[i], time_unit);

  g_autofree char *amount = pp_unit_format_change (unit, change, time_unit);
  double growth = pp_get_ratio (values[PP_BEFORE], values[PP_AFTER]) - 1;
  g_autofree char *percent = pp_unit_format_change (&pp_unit_percent, 100 * growth, time_unit);
  pp_tooltip_add_line (text, "%s: %s", _ ("Change"), amount);
  if (!isnan (growth))
    g_string_append_printf (text, " (%s)", percent);
  return g_string_free (text, FALSE);
}
