#include "views/view.h"

#include "model/text.h"
#include "model/threads/threads.h"

extern const PpView pp_view_overview;
extern const PpView pp_view_routines;
extern const PpView pp_view_function;
extern const PpView pp_view_statistics;
extern const PpView pp_view_relations;
extern const PpView pp_view_callgraph;
extern const PpView pp_view_flame;
extern const PpView pp_view_histogram;
extern const PpView pp_view_heatmap;
extern const PpView pp_view_scatter;
extern const PpView pp_view_threads;
extern const PpView pp_view_comm;
extern const PpView pp_view_events;
extern const PpView pp_view_event_chart;
extern const PpView pp_view_context_events;
extern const PpView pp_view_phases;
extern const PpView pp_view_snapshots;
extern const PpView pp_view_timeline;
extern const PpView pp_view_metadata;
extern const PpView pp_view_findings;
extern const PpView pp_view_diff;
extern const PpView pp_view_diff_flame;
extern const PpView pp_view_scaling;

static const PpView *const views[] = {
  &pp_view_overview,  &pp_view_routines,    &pp_view_function,       &pp_view_statistics,
  &pp_view_relations, &pp_view_callgraph,   &pp_view_flame,          &pp_view_histogram,
  &pp_view_heatmap,   &pp_view_scatter,     &pp_view_threads,        &pp_view_comm,
  &pp_view_events,    &pp_view_event_chart, &pp_view_context_events, &pp_view_phases,
  &pp_view_snapshots, &pp_view_timeline,    &pp_view_metadata,       &pp_view_findings,
  &pp_view_diff,      &pp_view_diff_flame,  &pp_view_scaling,        NULL,
};

const PpView *const *
pp_view_list (void)
{
  return views;
}

const PpView *
pp_view_find (const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);
  for (const PpView *const *view = pp_view_list (); *view != NULL; view++)
    {
      if (g_str_equal ((*view)->name, name))
        return *view;
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", (*view)->name);
    }
  pp_fail (error, PP_ERROR_USAGE, _ ("There is no view “%s”. The views are: %s"), name, names->str);
  return NULL;
}

static void
append_value (GString *out, const PpSelection *selection, int thread, guint function, PpValue value)
{
  const PpTrial *trial = selection->trial;
  PpMeasure measure = { selection->measure.metric, value };
  PpUnit unit = pp_trial_get_unit (trial, measure);
  g_autofree char *label = pp_trial_dup_measure_label (trial, measure);
  g_autofree char *number
      = pp_unit_format (&unit, pp_trial_get_value (trial, thread, function, measure), selection->time_unit);
  g_string_append_printf (out, "\n%s: %s", label, number);

  double percent = pp_trial_get_percent (trial, thread, function, measure);
  if (!isnan (percent))
    {
      g_autofree char *share = pp_unit_format (&pp_unit_percent, percent, PP_TIME_AUTO);
      g_string_append_printf (out, " (%s)", share);
    }
}

char *
pp_view_describe_function (const PpSelection *selection, int thread, guint function)
{
  g_autofree char *name = pp_trial_dup_function_name (selection->trial, function);
  g_autofree char *heading = pp_text_dup_printable (name);
  g_autofree char *label = pp_trial_dup_thread_label (selection->trial, thread);
  GString *out = g_string_new (heading);
  g_string_append_printf (out, "\n%s", label);
  for (PpValue value = 0; value < PP_N_VALUES; value++)
    if (value <= PP_VALUE_INCLUSIVE || value == PP_VALUE_CALLS || value == selection->measure.value)
      append_value (out, selection, thread, function, value);
  return g_string_free (out, FALSE);
}

char *
pp_view_describe_thread (const PpSelection *selection, int thread)
{
  const PpTrial *trial = selection->trial;
  const PpMetric *metric = pp_trial_get_metric (trial, selection->measure.metric);
  const char *host = pp_trial_get_host (trial, thread);
  g_autofree char *label = pp_trial_dup_thread_label (trial, thread);
  GString *out = g_string_new (label);
  if (metric->unit.additive)
    {
      g_autofree char *whole = pp_unit_format (
          &metric->unit, pp_trial_get_whole (trial, thread, selection->measure.metric), selection->time_unit);
      g_string_append_printf (out, "\n%s: %s", metric->name, whole);
    }
  if (host != NULL)
    g_string_append_printf (out, "\n%s: %s", _ ("Host"), host);
  return g_string_free (out, FALSE);
}

char *
pp_view_describe (const PpView *self, gconstpointer data, const PpSelection *selection, const PpMark *mark,
                  PpPoint point)
{
  char *text = self->describe != NULL ? self->describe (data, selection, mark, point) : NULL;
  if (text != NULL)
    return text;
  int thread = mark->thread != PP_THREAD_NONE ? mark->thread : selection->thread;
  if (mark->function != PP_NONE)
    return pp_view_describe_function (selection, thread, mark->function);
  return mark->thread != PP_THREAD_NONE ? pp_view_describe_thread (selection, thread) : NULL;
}

const char *
pp_view_click (const PpView *self, gconstpointer data, const PpClick *click, PpSelection *selection)
{
  const char *view = NULL;
  if (self->click != NULL && self->click (data, click, selection, &view))
    return view;
  if (click->mark == NULL)
    return NULL;

  if (click->mark->function != PP_NONE)
    {
      selection->function = click->mark->function;
      return click->drill ? "function" : NULL;
    }
  if (click->mark->thread == PP_THREAD_NONE)
    return NULL;
  selection->thread = click->mark->thread;
  return "routines";
}
