#include "views/calls/call-parts.h"

#include "model/calls/samples.h"
#include "model/text.h"
#include "views/parts/parts.h"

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

const char *
pp_calls_get_label (const PpTrial *trial, guint function)
{
  const char *name = pp_trial_get_function (trial, function)->routine->short_name;
  const char *const tags[] = { "[SAMPLE] ", "[UNWIND] " };
  for (guint i = 0; i < G_N_ELEMENTS (tags); i++)
    if (g_str_has_prefix (name, tags[i]))
      return name + strlen (tags[i]);
  return name;
}

const char *
pp_calls_drop_qualifiers (PpScene *scene, const char *name, double width)
{
  const char *separator;
  while ((separator = strstr (name, "::")) != NULL && separator < name + strcspn (name, " (") && separator[2] != '\0'
         && pp_scene_measure (scene, name, 0) > width)
    name = separator + 2;
  return name;
}

gboolean
pp_calls_matches (const PpSelection *selection, guint function)
{
  const PpRoutine *routine = pp_trial_get_function (selection->trial, function)->routine;
  return pp_selection_is_searching (selection)
         && (pp_text_contains (routine->name, selection->search)
             || pp_text_contains (routine->short_name, selection->search));
}

void
pp_calls_append_value (GString *tooltip, const PpSelection *selection, PpMeasure measure, double value, double percent)
{
  PpUnit unit = pp_trial_get_unit (selection->trial, measure);
  g_autofree char *label = pp_trial_dup_measure_label (selection->trial, measure);
  g_autofree char *number = pp_unit_format (&unit, value, selection->time_unit);
  g_autofree char *share = pp_unit_format (&pp_unit_percent, percent, PP_TIME_AUTO);
  g_string_append_printf (tooltip, "\n%s: %s", label, number);
  if (isfinite (percent))
    g_string_append_printf (tooltip, " (%s)", share);
}

void
pp_calls_note_stand_in (PpScene *scene, cairo_rectangle_t *area, const PpSelection *selection, PpMeasure measure,
                        int thread)
{
  if (measure.metric == selection->measure.metric && thread == selection->thread)
    return;
  g_autofree char *label = pp_trial_dup_thread_label (selection->trial, thread);
  pp_chart_add_note (scene, area, _ ("The labelled values do not add up, so sizes are those of %s (%s)."),
                     pp_trial_get_metric (selection->trial, measure.metric)->name, label);
}

gboolean
pp_calls_is_selected (const PpSelection *selection, guint function)
{
  return selection->function != PP_NONE
         && pp_trial_get_function (selection->trial, selection->function)->leaf == function;
}

PpColor
pp_calls_get_heat (const PpTheme *theme, double position)
{
  static const PpColor on_light[] = { 0xe6ebf1ff, 0xfcd088ff, 0xe8743bff };
  static const PpColor on_dark[] = { 0x32363dff, 0x8a5522ff, 0xf5a54aff };
  const PpColor *stops = theme->dark ? on_dark : on_light;
  return position > 0.5 ? pp_color_mix (stops[1], stops[2], 2 * position - 1)
                        : pp_color_mix (stops[0], stops[1], 2 * position);
}
