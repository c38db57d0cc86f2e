/* Functions down, threads across, and each value as a colour. */
#include "model/threads/grid.h"
#include "views/parts/options.h"
#include "views/parts/selected.h"

#define USES                                                                                                           \
  (PP_USES_METRIC | PP_USES_VALUE | PP_USES_FUNCTION | PP_USES_LAYER | PP_USES_SORT | PP_USES_PERCENT | PP_USES_SEARCH)
#define MIN_COLUMN_WIDTH 2
#define LOG_RANGE 1e4
#define RELATIVE_RANGE 50

typedef struct
{
  const PpGrid *grid;
  const PpSelection *selection;
  PpScene *scene;
  gboolean from_mean, relative;
  PpAxis scale;
  double label_width;
} Layout;

static gpointer
prepare (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  return pp_grid_new (selection, error);
}

static PpScale *
get_colors (const Layout *self)
{
  return self->from_mean ? pp_palette_get_diverging : pp_palette_get_sequential;
}

static void
add_scale (Layout *self, cairo_rectangle_t *area)
{
  const PpGrid *grid = self->grid;
  const char *mode = pp_selection_get_option (self->selection, "heat-color", "relative");
  self->scale = pp_chart_get_measure_axis (self->selection, grid->min, grid->max);
  self->relative = g_str_equal (mode, "relative");
  self->from_mean = self->relative || g_str_equal (mode, "distance");
  if (self->relative)
    self->scale = (PpAxis){ -RELATIVE_RANGE, RELATIVE_RANGE, pp_unit_percent,
                            .title = _ ("Difference from the routine’s mean, capped") };
  else if (self->from_mean)
    {
      self->scale.max = grid->max_distance > 0 ? grid->max_distance : 1;
      self->scale.min = -self->scale.max;
      self->scale.title = _ ("Difference from the routine’s mean");
    }
  else if (g_str_equal (mode, "log") && grid->max > 0)
    {
      self->scale.min = grid->max / LOG_RANGE;
      self->scale.log = TRUE;
    }
  pp_chart_add_scale (self->scene, area, &self->scale, get_colors (self), _ ("Not called"));
}

static double
get_colored_value (const Layout *self, guint row, double value)
{
  double mean = self->grid->means[row];
  if (self->relative)
    return mean != 0 ? 100 * (value - mean) / fabs (mean) : 0;
  return self->from_mean ? value - mean : value;
}

static void
add_cell (const Layout *self, cairo_rectangle_t box, guint row, PpGridCell cell)
{
  double position = pp_axis_get_position (&self->scale, get_colored_value (self, row, cell.value));
  PpColor color = get_colors (self) (self->scene->theme, position);
  PpMark *mark = pp_scene_add_box (self->scene, box, color);
  mark->flags = PP_MARK_CLIPPED;
  mark->function = self->grid->functions[row];
  mark->thread = cell.thread;

  if (box.width < 3.5 * self->scene->theme->line_height)
    return;
  PpUnit unit = pp_selection_get_shown_unit (self->selection);
  g_autofree char *value = pp_unit_format (&unit, cell.value, self->selection->time_unit);
  pp_chart_add_cell_text (self->scene, box, value, color);
}

static void
add_row (const Layout *self, cairo_rectangle_t box, guint row)
{
  const PpGrid *grid = self->grid;
  const PpTheme *theme = self->scene->theme;
  guint function = grid->functions[row];
  g_autofree char *name = pp_trial_dup_function_label (self->selection->trial, function);
  cairo_rectangle_t label = pp_box_cut_left (&box, self->label_width);
  PpMark *mark = pp_scene_add_box (self->scene, label,
                                   function == self->selection->function ? pp_chart_get_highlight (theme) : 0);
  mark->flags = PP_MARK_CLIPPED;
  mark->function = function;
  pp_box_cut_right (&label, round (theme->line_height / 2));
  pp_scene_add_text (self->scene, label, name, theme->text, PP_MARK_CLIPPED | PP_MARK_RIGHT);

  guint n_columns = CLAMP (box.width / MIN_COLUMN_WIDTH, 1, grid->n_columns);
  pp_box_cut_bottom (&box, 1);
  for (guint i = 0; i < n_columns; i++)
    {
      PpGridCell cell = pp_grid_get_cell (grid, row, pp_part_start (grid->n_columns, n_columns, i),
                                          pp_part_start (grid->n_columns, n_columns, i + 1));
      if (isnan (cell.value))
        continue;
      cairo_rectangle_t column = pp_box_get_column (box, n_columns, i);
      pp_box_cut_right (&column, box.width / n_columns >= 12 ? 1 : 0);
      add_cell (self, column, row, cell);
    }
}

static double
measure_labels (const Layout *self)
{
  double width = 0;
  for (guint row = 0; row < MIN (self->grid->n_rows, 30); row++)
    {
      g_autofree char *name = pp_trial_dup_function_label (self->selection->trial, self->grid->functions[row]);
      width = MAX (width, pp_scene_measure (self->scene, name, 0));
    }
  return round (MIN (width + self->scene->theme->line_height, 0.28 * self->scene->width));
}

static void
layout (gconstpointer data, const PpSelection *selection, const PpViewport *viewport, PpScene *scene)
{
  const PpGrid *grid = data;
  Layout self = { grid, selection, scene };
  double line = scene->theme->line_height;
  cairo_rectangle_t area = pp_chart_begin_measure (scene, selection, USES, NULL);
  self.label_width = measure_labels (&self);
  if (pp_trial_get_n_threads (selection->trial)
      > MIN (grid->n_columns, (area.width - self.label_width) / MIN_COLUMN_WIDTH))
    pp_chart_add_note (scene, &area, "%s", _ ("Where threads share a cell, it shows the one furthest from the mean."));
  gboolean cut = viewport->export && grid->n_rows * line > area.height - pp_scale_get_height (scene) - line;
  if (cut)
    pp_chart_add_note (scene, &area, "%s", _ ("Further routines do not fit."));
  else if (grid->n_left_out > 0)
    pp_chart_add_note (scene, &area, _ ("The first %u routines. Search to see others."), grid->n_rows);
  add_scale (&self, &area);
  pp_box_cut_bottom (&area, line);

  double pitch = floor (CLAMP (area.height / grid->n_rows, line, 2.5 * line));
  guint n_rows = viewport->export ? MIN (grid->n_rows, area.height / pitch) : grid->n_rows;
  pp_chart_shrink (scene, &area, MIN (floor (area.height / pitch), n_rows) * pitch);
  pp_scene_set_plot (scene, area, area.width, n_rows * pitch);
  double scroll = round (CLAMP (viewport->scroll.y, 0, scene->content_height - area.height));
  for (guint row = scroll / pitch; row < n_rows && row * pitch - scroll < area.height; row++)
    add_row (&self, (cairo_rectangle_t){ area.x, area.y + row * pitch - scroll, area.width, pitch }, row);

  pp_box_cut_left (&area, self.label_width);
  pp_chart_add_thread_axis (scene, area, selection->trial, grid->order, pp_selection_get_thread_order (selection));
}

/* A cell selects its thread as well as its function. */
static gboolean
click (gconstpointer data, const PpClick *click, PpSelection *selection, const char **view)
{
  if (click->mark != NULL && click->mark->thread != PP_THREAD_NONE)
    selection->thread = click->mark->thread;
  return FALSE;
}

static const char *const color_choices[] = { "value",    N_ ("Value"),
                                             "log",      N_ ("Value, Log Scale"),
                                             "distance", N_ ("Difference from Mean"),
                                             "relative", N_ ("Percent from Mean"),
                                             NULL };

static const PpViewOption options[] = {
  PP_OPTION_THREAD_ORDER,
  { "heat-color", N_ ("Color by"), PP_OPTION_CHOICE, "relative", color_choices },
  { NULL },
};

const PpView pp_view_heatmap = {
  .name = "heatmap",
  .title = N_ ("Heat Map"),
  .uses = USES,
  .options = options,
  .tabulate = pp_grid_tabulate,
  .prepare = prepare,
  .free = (GDestroyNotify)pp_grid_free,
  .navigation = PP_NAVIGATE_SCROLL,
  .layout = layout,
  .click = click,
};
