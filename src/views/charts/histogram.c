/* How many threads have each value of one function. A click on a bin narrows the selection to its threads. */
#include "model/threads/histogram.h"
#include "views/parts/selected.h"

#define USES (PP_USES_METRIC | PP_USES_VALUE | PP_USES_FUNCTION | PP_USES_PERCENT)

static gpointer
prepare (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  return pp_histogram_new (selection, error);
}

static void
add_bin (const PpHistogram *self, guint bin, cairo_rectangle_t column, double top, PpColor color, PpScene *scene)
{
  double line = scene->theme->line_height, bottom = column.y + column.height;
  /* One thread among a million is what the reader is looking for. */
  double height = MAX (round (bottom - top), 2);
  pp_scene_add_box (scene, column, 0)->item = bin;
  pp_scene_add_box (scene, (cairo_rectangle_t){ column.x, bottom - height, MAX (column.width - 1, 1), height }, color);

  g_autofree char *count = pp_format_number (self->counts[bin]);
  if (pp_scene_measure (scene, count, 0) < column.width)
    pp_scene_add_text (scene, (cairo_rectangle_t){ column.x, bottom - height - line, column.width, line }, count,
                       scene->theme->text, PP_MARK_CENTER);
}

static void
add_note (const PpHistogram *self, const PpSelection *selection, PpScene *scene, cairo_rectangle_t *area)
{
  PpUnit unit = pp_selection_get_shown_unit (selection);
  g_autofree char *present = pp_format_number (self->n_present);
  g_autofree char *all = pp_format_number (pp_trial_get_n_threads (selection->trial));
  g_autofree char *min = pp_unit_format (&unit, self->min, selection->time_unit);
  g_autofree char *mean = pp_unit_format (&unit, self->mean, selection->time_unit);
  g_autofree char *max = pp_unit_format (&unit, self->max, selection->time_unit);
  pp_chart_add_note (scene, area, _ ("On %s of %s threads: min %s, mean %s, max %s."), present, all, min, mean, max);
}

static void
layout (gconstpointer data, const PpSelection *selection, const PpViewport *viewport, PpScene *scene)
{
  const PpHistogram *self = data;
  g_autofree char *name = pp_trial_dup_function_label (selection->trial, self->function);
  cairo_rectangle_t area = pp_chart_begin_measure (scene, selection, USES, name);
  add_note (self, selection, scene, &area);

  double spread = self->max > self->min ? 0 : self->max != 0 ? fabs (self->max) / 100 : 0.5;
  double margin = (self->max - self->min) / 50 + 9 * spread;
  PpAxis x = pp_chart_get_measure_axis (selection, self->min - margin, self->max + margin);
  PpAxis y = { .title = _ ("Threads"), .whole = TRUE };
  x.exact = x.no_grid = TRUE;
  for (guint bin = 0; bin < self->n_bins; bin++)
    y.max = MAX (y.max, 1.08 * self->counts[bin]);
  cairo_rectangle_t plot = pp_chart_add_axes (scene, area, &x, &y);

  plot.x = round (pp_axis_place (&x, self->min - spread));
  plot.width = round (pp_axis_place (&x, self->max + spread)) - plot.x;
  PpColor color = pp_palette_get_function (scene->theme, selection->trial, self->function);
  for (guint bin = 0; bin < self->n_bins; bin++)
    if (self->counts[bin] > 0)
      add_bin (self, bin, pp_box_get_column (plot, self->n_bins, bin), pp_axis_place (&y, self->counts[bin]), color,
               scene);
}

static char *
describe (gconstpointer data, const PpSelection *selection, const PpMark *mark, PpPoint point)
{
  const PpHistogram *self = data;
  PpUnit unit = pp_selection_get_shown_unit (selection);
  guint count = self->counts[mark->item];
  g_autofree char *number = pp_format_number (count);
  g_autofree char *from = pp_unit_format (&unit, pp_histogram_get_edge (self, mark->item), selection->time_unit);
  g_autofree char *to = pp_unit_format (&unit, pp_histogram_get_edge (self, mark->item + 1), selection->time_unit);
  g_autofree char *members = pp_histogram_dup_members (self, selection->trial, mark->item);
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%s thread from %s to %s\n%s", "%s threads from %s to %s\n%s", count), number, from,
      to, members);
}

static gboolean
click (gconstpointer data, const PpClick *click, PpSelection *selection, const char **view)
{
  const PpHistogram *self = data;
  if (click->mark == NULL)
    return FALSE;
  g_autoptr (GArray) threads = pp_histogram_dup_threads (self, selection->trial, click->mark->item, G_MAXUINT);
  selection->function = self->function;
  pp_selection_focus_threads (selection, threads);
  *view = "function";
  return TRUE;
}

static const PpViewOption options[] = {
  { "bins", N_ ("Number of Bins"), PP_OPTION_NUMBER, G_STRINGIFY (PP_HISTOGRAM_DEFAULT_BINS), .min = 2,
    .max = PP_HISTOGRAM_MAX_BINS, .step = 1 },
  { NULL },
};

const PpView pp_view_histogram = {
  .name = "histogram",
  .title = N_ ("Histogram"),
  .uses = USES,
  .options = options,
  .tabulate = pp_histogram_tabulate,
  .prepare = prepare,
  .free = (GDestroyNotify)pp_histogram_free,
  .layout = layout,
  .describe = describe,
  .click = click,
};
