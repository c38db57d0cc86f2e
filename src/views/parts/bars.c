#include "views/parts/parts.h"

/* Widths come from the first rows and a spread of the others, so that they stay put while the rows scroll. */
#define N_MEASURED 48

typedef struct
{
  PpScene *scene;
  const PpBars *bars;
  PpAxis axis;
  PpMarkFlags clip;
  double label_width, column_widths[PP_BAR_COLUMNS];
} Layout;

static void
row_clear (PpBarRow *self)
{
  g_free (self->label);
  for (guint i = 0; i < PP_BAR_COLUMNS; i++)
    g_free (self->columns[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PpBarRow, row_clear)

static PpBarRow
fetch_row (const Layout *self, guint index)
{
  PpBarRow row = { .value = NAN, .other_value = NAN, .function = PP_NONE, .thread = PP_THREAD_NONE, .item = -1 };
  self->bars->get_row (self->bars->data, self->bars->selection, self->scene->theme, index, &row);
  return row;
}

double
pp_bars_get_row_height (const PpScene *scene)
{
  return round (1.12 * scene->theme->line_height);
}

double
pp_bars_get_height (const PpScene *scene, guint n_rows)
{
  return (n_rows + 1.0) * pp_bars_get_row_height (scene) + pp_axis_get_height (scene);
}

static void
widen (Layout *self, const char *label, const char *const *columns)
{
  double gap = self->scene->theme->line_height;
  if (label != NULL)
    self->label_width = MAX (self->label_width, pp_scene_measure (self->scene, label, 0));
  for (guint i = 0; i < PP_BAR_COLUMNS; i++)
    if (self->bars->column_titles[i] != NULL && columns[i] != NULL)
      self->column_widths[i] = MAX (self->column_widths[i], gap + pp_scene_measure (self->scene, columns[i], 0));
}

static void
widen_for_row (Layout *self, guint index)
{
  g_auto (PpBarRow) row = fetch_row (self, index);
  if (!row.heading)
    widen (self, row.label, (const char *const *)row.columns);
}

/* Returns the part of @area that is left for the bars. */
static cairo_rectangle_t
share_width (Layout *self, cairo_rectangle_t area, guint n_rows, gboolean scrolls)
{
  double line = self->scene->theme->line_height;
  widen (self, self->bars->label_title, self->bars->column_titles);
  for (guint i = 0; i < MIN (n_rows, N_MEASURED); i++)
    widen_for_row (self, i);
  for (guint i = 1; n_rows > N_MEASURED && i <= N_MEASURED; i++)
    widen_for_row (self, (guint64)(n_rows - 1) * i / N_MEASURED);

  for (guint i = 0; i < PP_BAR_COLUMNS; i++)
    {
      if (i > 0 && area.width - self->column_widths[i] < 14 * line)
        self->column_widths[i] = 0;
      pp_box_cut_right (&area, self->column_widths[i]);
    }
  self->label_width = round (MIN (self->label_width + (scrolls ? line : 0), 0.5 * area.width));
  pp_box_cut_left (&area, self->label_width + round (line / 2));
  return area;
}

static void
add_texts (const Layout *self, cairo_rectangle_t box, const char *label, const char *const *columns, PpColor color,
           PpMarkFlags flags)
{
  if (label != NULL)
    pp_scene_add_text (self->scene, pp_box_cut_left (&box, self->label_width), label, color, flags);
  for (guint i = PP_BAR_COLUMNS; i-- > 0;)
    {
      cairo_rectangle_t cell = pp_box_cut_right (&box, self->column_widths[i]);
      if (columns[i] != NULL && cell.width > 0)
        pp_scene_add_text (self->scene, cell, columns[i], color, flags | PP_MARK_RIGHT);
    }
}

static void
add_bar (const Layout *self, double y, double height, double value, PpColor color, PpMarkFlags flags)
{
  if (isnan (value) || value == 0)
    return;
  double zero = round (pp_axis_place (&self->axis, 0));
  double end = pp_axis_place (&self->axis, CLAMP (value, self->axis.min, self->axis.max));
  cairo_rectangle_t box = { MIN (zero, end), y, MAX (fabs (end - zero), 1), height };
  pp_scene_add_box (self->scene, box, color)->flags = flags | self->clip;
}

/* A highlight or outline keeps clear of the text. */
static cairo_rectangle_t
pad_row (const PpScene *scene, cairo_rectangle_t box)
{
  return pp_box_inset (box, -round (scene->theme->line_height / 4), 0);
}

static void
add_row (const Layout *self, cairo_rectangle_t box, guint index)
{
  const PpTheme *theme = self->scene->theme;
  g_auto (PpBarRow) row = fetch_row (self, index);
  if (row.heading)
    {
      pp_scene_add_box (self->scene, box, theme->background)->flags = self->clip;
      pp_scene_add_text (self->scene, box, row.label, theme->dim_text, PP_MARK_BOLD | self->clip);
      return;
    }

  PpMark *mark
      = pp_scene_add_box (self->scene, pad_row (self->scene, box), row.selected ? pp_chart_get_highlight (theme) : 0);
  mark->flags = self->clip;
  mark->function = row.function;
  mark->thread = row.thread;
  mark->item = row.item;

  double inset = round (box.height / 7), height = box.height - 2 * inset;
  if (row.other_color != 0)
    {
      height = floor (height / 2);
      add_bar (self, box.y + inset + height, height, row.other_value, row.other_color, row.flags);
    }
  add_bar (self, box.y + inset, height, row.value, pp_color_mix (row.color, theme->background, row.dim ? 0.65 : 0),
           row.flags);
  add_texts (self, box, row.label, (const char *const *)row.columns, row.dim ? theme->dim_text : theme->text,
             self->clip);
}

void
pp_chart_add_bars (PpScene *scene, cairo_rectangle_t area, const PpViewport *viewport, const PpBars *bars)
{
  gboolean scrolls = viewport != NULL && !viewport->export;
  Layout self = { scene, bars, bars->axis, scrolls ? PP_MARK_CLIPPED : 0 };
  double pitch = pp_bars_get_row_height (scene);
  guint n_rows = bars->n_rows;
  if (!scrolls && pp_bars_get_height (scene, n_rows) > area.height)
    {
      double note = viewport != NULL ? 1.5 * pitch : 0;
      n_rows = MAX (area.height - note - pp_bars_get_height (scene, 0), 0) / pitch;
      g_autofree char *total = pp_format_number (bars->n_rows);
      if (viewport != NULL)
        pp_chart_add_note (scene, &area, _ ("The first %u of %s rows."), n_rows, total);
    }

  cairo_rectangle_t titles = pp_box_cut_top (&area, pitch);
  pp_box_cut_bottom (&area, pp_axis_get_height (scene));
  double height = MIN (floor (area.height / pitch), n_rows) * pitch;
  if (viewport != NULL)
    pp_chart_shrink (scene, &area, height);
  area.height = height;
  cairo_rectangle_t plot = share_width (&self, area, n_rows, n_rows * pitch > area.height);
  add_texts (&self, titles, bars->label_title, bars->column_titles, scene->theme->dim_text, 0);
  self.axis.min = fmin (self.axis.min, 0);
  self.axis.max = fmax (self.axis.max, 0);
  self.axis.exact = TRUE;
  pp_chart_add_x_axis (scene, plot, &self.axis);

  double scroll = scrolls ? round (CLAMP (viewport->scroll.y, 0, n_rows * pitch - area.height)) : 0;
  if (viewport != NULL)
    pp_scene_set_plot (scene, pad_row (scene, area), 0, n_rows * pitch);
  for (guint i = scroll / pitch; i < n_rows && i * pitch - scroll < area.height; i++)
    add_row (&self, (cairo_rectangle_t){ area.x, area.y + i * pitch - scroll, area.width, pitch }, i);
}
