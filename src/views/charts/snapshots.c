/* The largest functions stacked over time: as shares of each interval, or added up. */
#include "model/threads/history.h"
#include "views/parts/parts.h"

#define USES (PP_USES_METRIC | PP_USES_THREAD | PP_USES_LAYER | PP_USES_SEARCH)
#define N_SLOTS (PP_HISTORY_MAX_FUNCTIONS + 1)

typedef struct
{
  const PpHistory *history;
  PpScene *scene;
  PpLegendItem slots[N_SLOTS]; /* the functions, then the others */
  PpAxis x, y;
  double sums[N_SLOTS + 1]; /* when cumulative: the lower edge of each slot so far */
} Layout;

static gpointer
prepare (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  return pp_history_new (selection, error);
}

static void
add_legend (Layout *self, cairo_rectangle_t *area)
{
  const PpHistory *history = self->history;
  const PpTheme *theme = self->scene->theme;
  g_autofree PpColor *colors
      = pp_palette_dup_distinct (theme, history->trial, history->functions, history->n_functions);
  for (guint slot = 0; slot < history->n_functions; slot++)
    {
      guint function = history->functions[slot];
      self->slots[slot] = (PpLegendItem){ pp_trial_get_function (history->trial, function)->routine->short_name,
                                          colors[slot], pp_palette_get_pattern (history->trial, function), function };
    }
  self->slots[history->n_functions] = (PpLegendItem){ _ ("Other"), pp_palette_get_neutral (theme), 0, PP_NONE };
  pp_chart_add_legend (self->scene, area, self->slots, history->n_functions + 1);
}

/* One band of each slot between the edges @before, at the interval's start, and @after, at its end. */
static void
add_bands (const Layout *self, guint index, cairo_rectangle_t column, const double *before, const double *after)
{
  double left = column.x, right = column.x + column.width;
  for (guint slot = 0; slot <= self->history->n_functions; slot++)
    {
      PpPoint corners[] = { { left, pp_axis_place (&self->y, before[slot]) },
                            { left, pp_axis_place (&self->y, before[slot + 1]) },
                            { right, pp_axis_place (&self->y, after[slot + 1]) },
                            { right, pp_axis_place (&self->y, after[slot]) } };
      if (!(after[slot + 1] > after[slot]))
        continue;
      PpMark *mark = pp_scene_add_line (self->scene, corners, G_N_ELEMENTS (corners), 0, 0);
      mark->fill = self->slots[slot].color;
      mark->flags = self->slots[slot].flags;
      mark->function = self->slots[slot].function;
      mark->item = index;
    }
}

static void
add_interval (Layout *self, guint index, cairo_rectangle_t column, gboolean cumulative)
{
  const PpInterval *interval = &g_array_index (self->history->intervals, PpInterval, index);
  double edges[N_SLOTS + 1] = { 0 }, below = 0;
  for (guint slot = 0; slot <= self->history->n_functions; slot++)
    {
      below += MAX (interval->values[slot], 0);
      edges[slot + 1] = cumulative ? self->sums[slot + 1] + below : fmin (100 * below / interval->total, 100);
    }
  if (cumulative || interval->total > 0)
    add_bands (self, index, column, cumulative ? self->sums : edges, edges);
  memcpy (self->sums, edges, sizeof edges);
}

static void
add_name (const Layout *self, guint index, cairo_rectangle_t column, gboolean selected)
{
  const PpTheme *theme = self->scene->theme;
  const char *name = g_array_index (self->history->intervals, PpInterval, index).name;
  cairo_rectangle_t box = { column.x, column.y - theme->line_height - 2, column.width, theme->line_height };
  pp_scene_add_box (self->scene, box, selected ? pp_chart_get_highlight (theme) : 0)->item = index;
  if (column.width >= MIN (pp_scene_measure (self->scene, name, 0), 5 * theme->line_height))
    pp_scene_add_text (self->scene, box, name, theme->text, PP_MARK_CENTER);
  if (!selected)
    return;
  PpMark *frame = pp_scene_add_box (self->scene, column, 0);
  frame->stroke = theme->text;
  frame->line_width = 2;
}

static cairo_rectangle_t
begin (const PpHistory *history, const PpSelection *selection, PpScene *scene)
{
  PpSelection whole = *selection;
  whole.trial = history->trial;
  whole.thread = history->thread;
  whole.scope = NULL;
  g_autofree char *measure = pp_trial_dup_measure_label (history->trial, history->measure);
  g_autofree char *title = g_strdup_printf (_ ("Snapshots: %s"), measure);
  return pp_chart_begin (scene, &whole, USES, title);
}

static void
layout (gconstpointer data, const PpSelection *selection, const PpViewport *viewport, PpScene *scene)
{
  const PpHistory *history = data;
  const PpInterval *intervals = (const PpInterval *)history->intervals->data;
  guint n = history->intervals->len;
  guint selected = selection->scope != NULL ? pp_selection_get_snapshot (selection) : PP_NONE;
  gboolean cumulative = pp_selection_is_cumulative (selection);
  Layout self = { history, scene };
  cairo_rectangle_t area = begin (history, selection, scene);
  add_legend (&self, &area);
  pp_box_cut_top (&area, round (0.7 * scene->theme->line_height));

  self.x = (PpAxis){
    0, intervals[n - 1].end, pp_unit_time, selection->time_unit, _ ("Time into the run"), .exact = TRUE, .no_grid = TRUE
  };
  self.y = cumulative ? (PpAxis){ 0, 0, history->unit, selection->time_unit, _ ("Total so far") }
                      : (PpAxis){ 0, 100, pp_unit_percent, .title = _ ("Share of the interval") };
  for (guint i = 0; cumulative && i < n; i++)
    self.y.max += intervals[i].total;
  cairo_rectangle_t plot = pp_chart_add_axes (scene, area, &self.x, &self.y);

  g_autofree cairo_rectangle_t *columns = g_new (cairo_rectangle_t, n);
  for (guint i = 0; i < n; i++)
    {
      double left = round (pp_axis_place (&self.x, intervals[i].start));
      double width = round (pp_axis_place (&self.x, intervals[i].end)) - left;
      columns[i] = (cairo_rectangle_t){ left, plot.y, width - (width >= 8 ? 1 : 0), plot.height };
      add_interval (&self, i, columns[i], cumulative);
    }
  for (guint i = 0; i < n; i++)
    add_name (&self, i, columns[i],
              selected <= intervals[i].snapshot && (i == 0 || selected > intervals[i - 1].snapshot));
}

static char *
describe (gconstpointer data, const PpSelection *selection, const PpMark *mark, PpPoint point)
{
  const PpHistory *self = data;
  if (mark->item < 0)
    return NULL;
  const PpInterval *interval = &g_array_index (self->intervals, PpInterval, mark->item);
  g_autofree char *start = pp_unit_format (&pp_unit_time, interval->start, selection->time_unit);
  g_autofree char *end = pp_unit_format (&pp_unit_time, interval->end, selection->time_unit);
  GString *out = pp_tooltip_new (interval->name);
  pp_tooltip_add_line (out, _ ("From %s to %s"), start, end);
  for (guint slot = 0; slot < self->n_functions; slot++)
    if (mark->function == PP_NONE || mark->function == self->functions[slot])
      {
        g_autofree char *name = pp_trial_dup_function_label (self->trial, self->functions[slot]);
        pp_tooltip_add_value (out, name, &self->unit, interval->values[slot], selection->time_unit);
      }
  return g_string_free (out, FALSE);
}

/* A click moves the slider to the interval, and one on the background returns to the whole run. */
static gboolean
click (gconstpointer data, const PpClick *click, PpSelection *selection, const char **view)
{
  const PpHistory *self = data;
  if (click->mark != NULL && click->mark->item < 0)
    return FALSE;
  g_autofree char *number
      = click->mark != NULL
            ? g_strdup_printf ("%u", g_array_index (self->intervals, PpInterval, click->mark->item).snapshot + 1)
            : NULL;
  pp_selection_set_option (selection, "snapshot", number);
  pp_selection_focus_snapshot (selection);
  if (click->mark != NULL && click->mark->function != PP_NONE)
    selection->function = click->mark->function;
  *view = click->drill ? "overview" : NULL;
  return TRUE;
}

static double
count_snapshots (const PpSelection *selection)
{
  return pp_trial_get_n_snapshots (selection->whole);
}

static const PpViewOption options[] = {
  { "snapshot", N_ ("Snapshot (0: whole run)"), PP_OPTION_NUMBER, "0", .step = 1, .get_max = count_snapshots,
    .changed = pp_selection_focus_snapshot },
  { "cumulative", N_ ("Cumulative"), PP_OPTION_TOGGLE, "0", .changed = pp_selection_focus_snapshot },
  { NULL },
};

const PpView pp_view_snapshots = {
  .name = "snapshots",
  .title = N_ ("Snapshots"),
  .uses = USES,
  .options = options,
  .tabulate = pp_history_tabulate,
  .prepare = prepare,
  .free = (GDestroyNotify)pp_history_free,
  .layout = layout,
  .describe = describe,
  .click = click,
};
