#include "views/charts/thread-bars.h"

#define MIN_BAND_HEIGHT 2
#define MIN_SEGMENT_WIDTH 1.5
#define ITEM_REST 0

typedef struct
{
  const PpStack *stack;
  const PpColor *colors;
  const PpSelection *selection;
  PpScene *scene;
  guint n_columns; /* of functions side by side; 0 when they are stacked */
  PpAxis axis;     /* of the stack, or of the first column */
  double column_pitch;
  double label_width;
  double row_pitch; /* before rounding, so that all rows get the same gaps */
  PpMarkFlags clip;
} Layout;

static PpMark *
add_segment (const Layout *self, cairo_rectangle_t box, int thread, guint slot)
{
  guint function = self->stack->functions[slot];
  PpMark *mark = pp_scene_add_box (self->scene, box, self->colors[slot]);
  mark->flags = self->clip | pp_palette_get_pattern (self->selection->trial, function);
  if (function == self->selection->function && self->row_pitch >= 7)
    mark->stroke = self->scene->theme->text;
  mark->function = function;
  mark->thread = thread;
  return mark;
}

static void
add_stacked (const Layout *self, cairo_rectangle_t row, int thread)
{
  double sum = 0, left = self->axis.from, scale = (self->axis.to - self->axis.from) / self->axis.max;
  double gap = self->row_pitch >= 9 ? 1 : 0;
  for (guint slot = 0; slot < self->stack->n_functions; slot++)
    {
      double value = pp_stack_get_value (self->stack, self->selection, thread, slot);
      if (!(value * scale >= MIN_SEGMENT_WIDTH))
        continue;
      sum += value;
      double right = round (MIN (pp_axis_place (&self->axis, sum), self->axis.to));
      add_segment (self, (cairo_rectangle_t){ left, row.y, MAX (right - left - gap, 1), row.height }, thread, slot);
      left = right;
    }

  double end = round (pp_axis_place (&self->axis, pp_stack_get_total (self->stack, thread)));
  if (!(end > left))
    return;
  PpMark *rest = pp_scene_add_box (self->scene, (cairo_rectangle_t){ left, row.y, end - left, row.height },
                                   pp_palette_get_neutral (self->scene->theme));
  rest->flags = self->clip;
  rest->thread = thread;
  rest->item = ITEM_REST;
}

static void
add_side_by_side (const Layout *self, cairo_rectangle_t row, int thread)
{
  double zero = round (pp_axis_place (&self->axis, 0));
  for (guint slot = 0; slot < self->n_columns; slot++)
    {
      double end = pp_axis_place (&self->axis, pp_stack_get_value (self->stack, self->selection, thread, slot));
      if (isfinite (end))
        add_segment (self,
                     (cairo_rectangle_t){ slot * self->column_pitch + MIN (zero, end), row.y,
                                          MAX (fabs (end - zero), 1), row.height },
                     thread, slot);
    }
}

/* @row spans the label and the bar. */
static void
add_row (const Layout *self, cairo_rectangle_t row, int thread)
{
  const PpTheme *theme = self->scene->theme;
  gboolean selected = thread >= 0 && thread == self->selection->thread;
  PpMark *mark = pp_scene_add_box (self->scene, row, selected ? pp_chart_get_highlight (theme) : 0);
  mark->flags = self->clip;
  mark->thread = thread;

  pp_box_cut_top (&row, self->row_pitch >= 14 ? 2 : 0);
  pp_box_cut_bottom (&row, self->row_pitch >= 12 ? 2 : self->row_pitch >= 5 ? 1 : 0);
  if (self->n_columns > 0)
    add_side_by_side (self, row, thread);
  else
    add_stacked (self, row, thread);
}

static void
add_label (const Layout *self, cairo_rectangle_t row, int thread)
{
  const PpTheme *theme = self->scene->theme;
  g_autofree char *label = pp_trial_dup_thread_label (self->selection->trial, thread);
  double height = MAX (row.height, floor (0.85 * theme->line_height));
  cairo_rectangle_t box = { row.x, row.y + (row.height - height) / 2, self->label_width, height };
  pp_scene_add_text (self->scene, box, label, theme->text, self->clip | PP_MARK_RIGHT | (thread < 0 ? PP_MARK_BOLD : 0))
      ->thread
      = thread;
}

/* Threads that share a band are drawn as the most unusual of them. */
static void
add_fitted (Layout *self, cairo_rectangle_t area, guint n_threads, guint n_bands)
{
  const guint *order = self->stack->order;
  self->row_pitch = area.height / n_bands;
  for (guint band = 0; band < n_bands; band++)
    {
      guint first = pp_part_start (n_threads, n_bands, band), end = pp_part_start (n_threads, n_bands, band + 1);
      double top = round (area.height * band / n_bands), bottom = round (area.height * (band + 1) / n_bands);
      add_row (self, (cairo_rectangle_t){ area.x, area.y + top, area.width, bottom - top },
               pp_threads_find_outlier (order + first, end - first, self->stack->oddness, 0));
    }

  double pitch = area.height / n_threads, line = self->scene->theme->line_height;
  guint stride = pitch >= 0.85 * line ? 1 : pp_chart_get_thread_stride (self->selection->trial, 1.2 * line / pitch);
  for (guint64 i = 0; i < n_threads; i += stride)
    {
      double middle = floor (area.y + (i + 0.5) * pitch);
      add_label (self, (cairo_rectangle_t){ area.x, area.y + i * pitch, area.width, pitch }, order[i]);
      if (stride > 1)
        pp_scene_add_box (self->scene, (cairo_rectangle_t){ self->axis.from - 5, middle, 4, 1 },
                          self->scene->theme->dim_text);
    }
}

static void
add_scrolled (Layout *self, cairo_rectangle_t area, guint n_threads, const PpViewport *viewport)
{
  double pitch = pp_bars_get_row_height (self->scene);
  double scroll = round (CLAMP (viewport->scroll.y, 0, MAX (n_threads * pitch - area.height, 0)));
  self->clip = PP_MARK_CLIPPED;
  pp_scene_set_plot (self->scene, area, area.width, n_threads * pitch);
  for (guint i = scroll / pitch; i < n_threads && i * pitch - scroll < area.height; i++)
    {
      cairo_rectangle_t row = { area.x, area.y + i * pitch - scroll, area.width, pitch };
      add_row (self, row, self->stack->order[i]);
      add_label (self, row, self->stack->order[i]);
    }
}

static double
measure_labels (const Layout *self, guint n_threads)
{
  const PpTrial *trial = self->selection->trial;
  g_autofree char *mean = pp_trial_dup_thread_label (trial, PP_THREAD_MEAN);
  double width = pp_scene_measure (self->scene, mean, PP_MARK_BOLD);
  for (guint i = 0; i < MIN (n_threads, 64); i++)
    {
      g_autofree char *label = pp_trial_dup_thread_label (trial, n_threads - 1 - i);
      width = MAX (width, pp_scene_measure (self->scene, label, 0));
    }
  return MIN (width, round (self->scene->width / 3));
}

/* Each function gets a column with its name and its own copy of one axis. */
static void
add_column_axes (Layout *self, cairo_rectangle_t plot)
{
  const PpTheme *theme = self->scene->theme;
  double line = theme->line_height, min, max;
  pp_stack_get_range (self->stack, self->n_columns, &min, &max);
  self->column_pitch = floor ((plot.width + line) / self->n_columns);
  for (guint slot = self->n_columns; slot-- > 0;)
    {
      cairo_rectangle_t column = { plot.x + slot * self->column_pitch, plot.y, self->column_pitch - line, plot.height };
      g_autofree char *name = pp_trial_dup_function_label (self->selection->trial, self->stack->functions[slot]);
      pp_scene_add_text (self->scene, (cairo_rectangle_t){ column.x, plot.y - line, column.width, line }, name,
                         theme->text, 0)
          ->function
          = self->stack->functions[slot];
      self->axis = pp_chart_get_measure_axis (self->selection, min, max);
      self->axis.title = NULL;
      self->axis.exact = TRUE;
      pp_chart_add_x_axis (self->scene, column, &self->axis);
    }
}

static void
add_stack_axis (Layout *self, cairo_rectangle_t plot)
{
  self->axis = pp_chart_get_measure_axis (self->selection, 0, self->stack->largest_total);
  self->axis.exact = TRUE;
  pp_chart_add_x_axis (self->scene, plot, &self->axis);
}

static void
add_note (const Layout *self, cairo_rectangle_t *area, guint n_threads, gboolean banded)
{
  g_autoptr (GString) note = g_string_new (NULL);
  if (n_threads == 0)
    g_string_append (note, _ ("This run has only statistics over its threads."));
  else if (!self->stack->additive)
    g_string_append (note, _ ("These values do not add up, so they stand side by side."));
  else if (self->n_columns == 0)
    g_string_append (note, _ ("Routines that are not listed above are faint or gray."));
  if (banded)
    g_string_append_printf (note, "%s%s", note->len > 0 ? " " : "", _ ("Each band shows its most unusual thread."));
  if (note->len > 0)
    pp_chart_add_note (self->scene, area, "%s", note->str);
}

double
pp_thread_bars_get_height (const PpSelection *selection, const PpScene *scene)
{
  return pp_bars_get_height (scene, pp_trial_get_n_threads (selection->trial) + 3);
}

void
pp_thread_bars_add (const PpStack *stack, const PpColor *colors, guint n_named, const PpSelection *selection,
                    const PpViewport *viewport, PpScene *scene, cairo_rectangle_t area)
{
  double line = scene->theme->line_height, pitch = pp_bars_get_row_height (scene);
  guint n_threads = pp_trial_get_n_threads (selection->trial);
  gboolean fit = viewport->export || pp_selection_get_number (selection, "fit-threads", 1) != 0;
  PpColor shades[PP_STACK_MAX_FUNCTIONS];
  Layout self = { stack, shades, selection, scene, .row_pitch = pitch };
  self.label_width = measure_labels (&self, n_threads);
  if (!stack->additive || pp_selection_get_number (selection, "stack", 1) == 0)
    self.n_columns = CLAMP ((area.width - self.label_width) / (7 * line), 1, stack->n_functions);
  for (guint slot = 0; slot < stack->n_functions; slot++)
    shades[slot]
        = pp_color_mix (colors[slot], scene->theme->background, slot < MAX (n_named, self.n_columns) ? 0 : 0.62);

  pp_box_cut_top (&area, self.n_columns > 0 ? line : 0);
  double most_bands = (area.height - pp_axis_get_height (scene) - 3 * pitch) / MIN_BAND_HEIGHT;
  add_note (&self, &area, n_threads, fit && n_threads > most_bands);
  pp_box_cut_bottom (&area, pp_axis_get_height (scene));
  pp_chart_shrink (scene, &area, round (1.5 * pitch) + n_threads * round ((fit ? 1.4 : 1) * pitch));

  cairo_rectangle_t plot = area;
  pp_box_cut_left (&plot, self.label_width + round (line / 2));
  if (self.n_columns > 0)
    add_column_axes (&self, plot);
  else
    add_stack_axis (&self, plot);

  cairo_rectangle_t mean = pp_box_cut_top (&area, pitch);
  add_row (&self, mean, PP_THREAD_MEAN);
  add_label (&self, mean, PP_THREAD_MEAN);
  pp_box_cut_top (&area, round (0.5 * pitch));
  if (n_threads == 0 || area.height < MIN_BAND_HEIGHT)
    return;
  if (fit)
    add_fitted (&self, area, n_threads, MIN (n_threads, area.height / MIN_BAND_HEIGHT));
  else
    add_scrolled (&self, area, n_threads, viewport);
}

char *
pp_thread_bars_describe (const PpStack *stack, const PpSelection *selection, const PpMark *mark)
{
  if (mark->item != ITEM_REST)
    return NULL;
  PpUnit unit = pp_selection_get_shown_unit (selection);
  g_autofree char *label = pp_trial_dup_thread_label (selection->trial, mark->thread);
  g_autofree char *total = pp_unit_format (&unit, pp_stack_get_total (stack, mark->thread), selection->time_unit);
  return g_strdup_printf (_ ("Other routines\n%s\nThe whole bar: %s"), label, total);
}
