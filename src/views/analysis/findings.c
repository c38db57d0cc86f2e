/* What to look at first. */
#include "views/analysis/finding-list.h"

/* The findings belong to the trial, so the view's data is a reference to that. */
static gpointer
prepare (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  return pp_trial_get_findings (selection->trial, error) != NULL ? pp_trial_ref (selection->trial) : NULL;
}

static void
layout (gconstpointer trial, const PpSelection *selection, const PpViewport *viewport, PpScene *scene)
{
  const PpFindings *findings = pp_trial_get_findings (trial, NULL);
  cairo_rectangle_t area = pp_chart_begin (scene, selection, 0, _ ("Findings"));
  g_autofree char *summary = pp_findings_summarize (findings);
  if (findings->n == 0)
    {
      pp_scene_add_text (scene, area, summary, scene->theme->text, PP_MARK_WRAP);
      return;
    }
  if (summary != NULL)
    pp_chart_add_note (scene, &area, "%s", summary);
  pp_finding_list_add (findings, selection, viewport, scene, area);
}

static char *
describe (gconstpointer trial, const PpSelection *selection, const PpMark *mark, PpPoint point)
{
  return pp_finding_list_describe (pp_trial_get_findings (trial, NULL), selection, mark);
}

static gboolean
click (gconstpointer trial, const PpClick *click, PpSelection *selection, const char **view)
{
  return pp_finding_list_click (pp_trial_get_findings (trial, NULL), click, selection, view);
}

const PpView pp_view_findings = {
  .name = "findings",
  .title = N_ ("Findings"),
  .tabulate = pp_findings_tabulate,
  .prepare = prepare,
  .free = (GDestroyNotify)pp_trial_unref,
  .navigation = PP_NAVIGATE_SCROLL,
  .layout = layout,
  .describe = describe,
  .click = click,
};
