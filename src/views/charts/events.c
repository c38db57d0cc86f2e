/* User events as a bar chart: those of a thread, or one across the threads. And their two tables. */
#include "model/events/events.h"
#include "views/parts/parts.h"

#define USES (PP_USES_THREAD | PP_USES_SORT | PP_USES_SEARCH)
#define MAX_CHOICES 500

static gpointer
prepare (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  return pp_event_ranking_new (selection, error);
}

static void
get_row (gconstpointer data, const PpSelection *selection, const PpTheme *theme, guint index, PpBarRow *row)
{
  const PpEventRanking *self = data;
  const PpTrial *trial = selection->trial;
  const PpRanked *ranked = &g_array_index (self->rows, PpRanked, index);
  if (self->event != PP_NONE)
    {
      row->thread = ranked->index;
      row->label = pp_trial_dup_thread_label (trial, row->thread);
      row->selected = row->thread == selection->thread;
    }
  else
    row->label = pp_event_dup_label (trial, ranked->index);
  row->item = ranked->index;
  row->value = ranked->value;
  row->color = pp_palette_get_series (theme, 0);
  PpUnit unit = pp_event_get_unit (trial, self->event != PP_NONE ? self->event : ranked->index, self->statistic);
  row->columns[0] = pp_unit_format (&unit, ranked->value, PP_TIME_AUTO);
}

static void
layout (gconstpointer data, const PpSelection *selection, const PpViewport *viewport, PpScene *scene)
{
  const PpEventRanking *self = data;
  gboolean across = self->event != PP_NONE;
  const char *statistic = pp_statistic_get_label (self->statistic);
  g_autofree char *subject = across ? pp_event_dup_label (selection->trial, self->event) : g_strdup (_ ("User Events"));
  g_autofree char *title = g_strdup_printf ("%s: %s", subject, statistic);
  PpBars bars = {
    .n_rows = self->rows->len,
    .get_row = get_row,
    .data = self,
    .selection = selection,
    .label_title = across ? _ ("Thread") : _ ("Event"),
    .column_titles = { statistic },
    .axis = { self->min, self->max, self->unit, .title = statistic },
  };
  pp_chart_add_bars (scene, pp_chart_begin (scene, selection, across ? 0 : USES, title), viewport, &bars);
}

static char *
describe (gconstpointer data, const PpSelection *selection, const PpMark *mark, PpPoint point)
{
  const PpEventRanking *self = data;
  guint event = self->event != PP_NONE ? self->event : mark->item;
  g_autofree char *thread
      = pp_trial_dup_thread_label (selection->trial, self->event != PP_NONE ? mark->thread : selection->thread);
  GString *out = pp_tooltip_new (pp_trial_get_event_name (selection->trial, event));
  pp_tooltip_add_line (out, "%s", thread);
  for (PpStatistic statistic = 0; statistic < PP_N_STATISTICS; statistic++)
    {
      PpUnit unit = pp_event_get_unit (selection->trial, event, statistic);
      double value = pp_event_get_statistic (selection->trial, event, &self->samples[mark->item], statistic);
      pp_tooltip_add_value (out, pp_statistic_get_label (statistic), &unit, value, PP_TIME_AUTO);
    }
  return g_string_free (out, FALSE);
}

/* An event leads to its threads, and a thread to its events. */
static gboolean
click (gconstpointer data, const PpClick *click, PpSelection *selection, const char **view)
{
  const PpEventRanking *self = data;
  if (click->mark == NULL)
    return FALSE;
  if (self->event != PP_NONE)
    selection->thread = click->mark->thread;
  if (click->drill)
    pp_selection_set_option (selection, "event",
                             self->event == PP_NONE ? pp_trial_get_event_name (selection->trial, click->mark->item)
                                                    : NULL);
  return TRUE;
}

/* A run can have a million context events, so the menu has the plain ones and that which is shown. */
static char **
list_events (const PpSelection *selection)
{
  const char *shown = pp_selection_get_option (selection, "event", "");
  g_autoptr (GStrvBuilder) choices = g_strv_builder_new ();
  g_strv_builder_add_many (choices, "", _ ("All Events of the Thread"), NULL);
  for (guint event = 0, n = 0; event < pp_trial_get_n_events (selection->trial); event++)
    {
      const char *name = pp_trial_get_event_name (selection->trial, event);
      if (!g_str_equal (name, shown) && (n >= MAX_CHOICES || name[pp_event_split_name (name, NULL)] != '\0'))
        continue;
      g_autofree char *label = pp_event_dup_label (selection->trial, event);
      g_strv_builder_add_many (choices, name, label, NULL);
      n++;
    }
  return g_strv_builder_end (choices);
}

static const PpViewOption options[] = {
  { "statistic", N_ ("Value Type"), PP_OPTION_CHOICE, "samples", pp_statistic_choices },
  { "event", N_ ("Event"), PP_OPTION_CHOICE, "", .list_choices = list_events },
  { NULL },
};

const PpView pp_view_event_chart = {
  .name = "event_chart",
  .title = N_ ("User Event Bar Chart"),
  .uses = USES,
  .options = options,
  .tabulate = pp_event_ranking_tabulate,
  .prepare = prepare,
  .free = (GDestroyNotify)pp_event_ranking_free,
  .navigation = PP_NAVIGATE_SCROLL,
  .layout = layout,
  .describe = describe,
  .click = click,
};

const PpView pp_view_events = {
  .name = "events",
  .title = N_ ("User Event Statistics"),
  .uses = PP_USES_THREAD | PP_USES_SEARCH,
  .tabulate = pp_events_tabulate,
};

const PpView pp_view_context_events = {
  .name = "context_events",
  .title = N_ ("Context Events"),
  .uses = PP_USES_THREAD | PP_USES_SEARCH,
  .tabulate = pp_context_events_tabulate,
};
