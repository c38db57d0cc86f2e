#include "views/view.h"

#include "views/tooltip.h"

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

char *
pp_view_describe (const PpView *self, gconstpointer data, const PpSelection *selection, const PpMark *mark,
                  PpPoint point)
{
  char *text = self->describe != NULL ? self->describe (data, selection, mark, point) : NULL;
  if (text != NULL)
    return text;
  int thread = mark->thread != PP_THREAD_NONE ? mark->thread : selection->thread;
  if (mark->function != PP_NONE)
    return pp_tooltip_describe_function (selection, thread, mark->function);
  return mark->thread != PP_THREAD_NONE ? pp_tooltip_describe_thread (selection, thread) : NULL;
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
