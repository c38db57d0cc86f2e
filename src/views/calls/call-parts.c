#include "views/calls/call-parts.h"

#include "model/text.h"
#include "views/parts/parts.h"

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
