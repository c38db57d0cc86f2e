#include "views/parts/parts.h"

#define MAX_TICKS 64
#define TICK_LENGTH 4

typedef struct
{
  guint n;
  double values[MAX_TICKS];
  char *labels[MAX_TICKS];
  double widest;
  char *title;
} Ticks;

static void
ticks_clear (Ticks *self)
{
  for (guint i = 0; i < self->n; i++)
    g_free (self->labels[i]);
  g_free (self->title);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Ticks, ticks_clear)

double
pp_axis_get_position (const PpAxis *self, double value)
{
  if (!(self->max > self->min))
    return 1;
  if (self->log)
    return value > 0 ? log (value / self->min) / log (self->max / self->min) : 0;
  return (value - self->min) / (self->max - self->min);
}

double
pp_axis_place (const PpAxis *self, double value)
{
  return self->from + (self->to - self->from) * pp_axis_get_position (self, value);
}

double
pp_axis_get_height (const PpScene *scene)
{
  return 2 * scene->theme->line_height + TICK_LENGTH;
}

/* The smallest of 1, 2, 5, 10, 20 ... times a power of ten that is at least @least. */
static double
round_step (double least)
{
  double power = pow (10, floor (log10 (least))), leading = least / power;
  return power * (leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10);
}

static void
make_range_usable (PpAxis *axis)
{
  if (!isfinite (axis->min) || !isfinite (axis->max) || !isfinite (axis->max - axis->min))
    axis->min = axis->max = 0;
  axis->log = axis->log && axis->min > 0;
  if (axis->max - axis->min > 1e-12 * fabs (axis->max) && axis->max - axis->min > 1e-200)
    return;
  if (axis->log)
    axis->min /= 10;
  else if (axis->max > 1e-200)
    axis->min = 0;
  else
    axis->max = axis->min < -1e-200 ? 0 : 1;
}

/* @shown is the value in the axis's unit. Where four digits cannot tell ticks a @step apart, it gets more. */
static void
add_tick (Ticks *self, double value, double shown, double step)
{
  if (self->n == MAX_TICKS)
    return;
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *size = step < 1 && fabs (shown) > 1000 * step
                              ? g_strdup (g_ascii_formatd (digits, sizeof digits, "%.12g", fabs (shown)))
                              : pp_format_number (fabs (shown));
  self->labels[self->n] = g_strconcat (shown < 0 ? "−" : "", size, NULL);
  self->values[self->n++] = value;
}

static void
find_linear_ticks (Ticks *self, PpAxis *axis, double divisor, double wanted)
{
  const double slack = 1e-9;
  double step = round_step ((axis->max - axis->min) / divisor / wanted);
  if (axis->whole)
    step = MAX (step, 1 / divisor);
  double stride = step * divisor;
  if (!axis->exact)
    {
      axis->min = floor (axis->min / stride + slack) * stride;
      axis->max = ceil (axis->max / stride - slack) * stride;
    }
  double first = ceil (axis->min / stride - slack);
  for (guint i = 0; i < MAX_TICKS && first + i <= axis->max / stride + slack; i++)
    add_tick (self, (first + i) * stride, (first + i) * step, step);
}

static void
find_log_ticks (Ticks *self, PpAxis *axis, double divisor, double wanted)
{
  static const double leading[] = { 1, 2, 5 };
  int low = floor (log10 (axis->min / divisor)), high = ceil (log10 (axis->max / divisor));
  if (!axis->exact)
    {
      axis->min = pow (10, low) * divisor;
      axis->max = pow (10, high) * divisor;
    }
  double decades = log10 (axis->max / axis->min);
  guint per_decade = 3 * decades <= wanted + 1 || decades < 2 ? G_N_ELEMENTS (leading) : 1;
  for (int power = low; power <= high; power += (int)ceil (decades / wanted))
    for (guint i = 0; i < per_decade; i++)
      {
        double shown = leading[i] * pow (10, power);
        if (shown * divisor >= axis->min * (1 - 1e-9) && shown * divisor <= axis->max * (1 + 1e-9))
          add_tick (self, shown * divisor, shown, shown);
      }
}

static void
find_ticks (Ticks *self, PpScene *scene, PpAxis *axis, double wanted)
{
  make_range_usable (axis);
  g_autofree char *unit = NULL;
  /* A logarithmic axis takes the unit of its middle, so that neither end needs many zeros. */
  double typical = axis->log ? sqrt (axis->min) * sqrt (axis->max) : MAX (fabs (axis->min), fabs (axis->max));
  double divisor = 1;
  if (axis->unit.is_time || (axis->unit.label != NULL && *axis->unit.label != '\0') || (!axis->whole && typical > 1e6))
    {
      PpUnit known = { axis->unit.label != NULL ? axis->unit.label : "", axis->unit.is_time, axis->unit.additive };
      divisor = pp_unit_get_scale (&known, typical, axis->time_unit, &unit);
    }

  wanted = CLAMP (wanted, 2, 12);
  if (axis->n_ticks > 0)
    for (guint i = 0; i < axis->n_ticks; i++)
      add_tick (self, axis->ticks[i], axis->ticks[i] / divisor, 1);
  else if (axis->log && axis->max / axis->min >= 5)
    find_log_ticks (self, axis, divisor, wanted);
  else
    {
      axis->exact |= axis->log;
      find_linear_ticks (self, axis, divisor, wanted);
    }
  for (guint i = 0; i < self->n; i++)
    self->widest = MAX (self->widest, pp_scene_measure (scene, self->labels[i], 0));

  if (unit == NULL || *unit == '\0' || (axis->title != NULL && g_ascii_strcasecmp (unit, axis->title) == 0))
    self->title = g_strdup (axis->title != NULL ? axis->title : "");
  else
    self->title = axis->title != NULL ? g_strdup_printf ("%s (%s)", axis->title, unit) : g_strdup (unit);
}

void
pp_chart_add_x_axis (PpScene *scene, cairo_rectangle_t plot, PpAxis *axis)
{
  const PpTheme *theme = scene->theme;
  double line = theme->line_height, bottom = plot.y + plot.height, free_from = -INFINITY;
  g_auto (Ticks) ticks = { 0 };
  find_ticks (&ticks, scene, axis, fmax (plot.width / (3 * line), fmin (plot.width / (2 * line), 5)));
  axis->from = plot.x;
  axis->to = plot.x + plot.width;
  /* Evenly spaced labels that do not all fit are thinned evenly. */
  gboolean even = ticks.n > 1 && !axis->log && axis->n_ticks == 0;
  double spacing = even ? pp_axis_place (axis, ticks.values[1]) - pp_axis_place (axis, ticks.values[0]) : INFINITY;
  guint stride = CLAMP (ceil ((ticks.widest + line / 3) / MAX (spacing, 1)), 1, MAX_TICKS);

  for (guint i = 0; i < ticks.n; i++)
    {
      double x = MIN (round (pp_axis_place (axis, ticks.values[i])), axis->to - 1);
      double width = pp_scene_measure (scene, ticks.labels[i], 0);
      double left = MAX (MIN (x - width / 2, scene->width - width), 0);
      if (!axis->no_grid)
        pp_scene_add_box (scene, (cairo_rectangle_t){ x, plot.y, 1, plot.height }, theme->grid);
      pp_scene_add_box (scene, (cairo_rectangle_t){ x, bottom, 1, TICK_LENGTH }, theme->dim_text);
      if (i % stride != 0 || left < free_from)
        continue;
      pp_scene_add_text (scene, (cairo_rectangle_t){ left, bottom + TICK_LENGTH, width, line }, ticks.labels[i],
                         theme->dim_text, PP_MARK_CENTER);
      free_from = left + width + line / 3;
    }
  pp_scene_add_box (scene, (cairo_rectangle_t){ plot.x, bottom, plot.width, 1 }, theme->dim_text);

  double width = MIN (pp_scene_measure (scene, ticks.title, 0), scene->width);
  double left = CLAMP (plot.x + (plot.width - width) / 2, 0, scene->width - width);
  pp_scene_add_text (scene, (cairo_rectangle_t){ left, bottom + TICK_LENGTH + line, width, line }, ticks.title,
                     theme->text, PP_MARK_CENTER);
}

cairo_rectangle_t
pp_chart_get_plot (const PpScene *scene, cairo_rectangle_t area, double label_width)
{
  double line = scene->theme->line_height;
  pp_box_cut_top (&area, round (line / 2));
  pp_box_cut_right (&area, round (line / 2));
  pp_box_cut_bottom (&area, pp_axis_get_height (scene));
  pp_box_cut_left (&area, round (1.3 * line) + label_width + 2 * TICK_LENGTH);
  return area;
}

/* Beside a low plot, a title takes the free corner above too, and then gets smaller. */
static void
add_upright_title (PpScene *scene, const char *title, cairo_rectangle_t area, cairo_rectangle_t plot)
{
  double line = scene->theme->line_height, length = pp_scene_measure (scene, title, 0);
  cairo_rectangle_t box = { area.x, plot.y, line, plot.height };
  if (length > box.height)
    box = (cairo_rectangle_t){ area.x, area.y, line, plot.y + plot.height - area.y };
  PpMark *mark = pp_scene_add_text (scene, box, title, scene->theme->text, PP_MARK_UPRIGHT | PP_MARK_CENTER);
  if (length > box.height)
    mark->text_scale = fmax (0.95 * box.height / length, 0.7);
}

cairo_rectangle_t
pp_chart_add_axes (PpScene *scene, cairo_rectangle_t area, PpAxis *x, PpAxis *y)
{
  const PpTheme *theme = scene->theme;
  double line = theme->line_height;
  if (x == NULL)
    area.height += pp_axis_get_height (scene);

  g_auto (Ticks) ticks = { 0 };
  find_ticks (&ticks, scene, y, pp_chart_get_plot (scene, area, 0).height / (2 * line));
  double label_width = y->label_width > 0 ? y->label_width : ticks.widest;
  cairo_rectangle_t plot = pp_chart_get_plot (scene, area, label_width);
  y->from = y->flip ? plot.y : plot.y + plot.height;
  y->to = y->flip ? plot.y + plot.height : plot.y;
  add_upright_title (scene, ticks.title, area, plot);

  for (guint i = 0; i < ticks.n; i++)
    {
      double at = round (pp_axis_place (y, ticks.values[i]));
      cairo_rectangle_t label = { plot.x - 2 * TICK_LENGTH - label_width, at - line / 2, label_width, line };
      if (!y->no_grid)
        pp_scene_add_box (scene, (cairo_rectangle_t){ plot.x, at, plot.width, 1 }, theme->grid);
      pp_scene_add_box (scene, (cairo_rectangle_t){ plot.x - TICK_LENGTH, at, TICK_LENGTH, 1 }, theme->dim_text);
      pp_scene_add_text (scene, label, ticks.labels[i], theme->dim_text, PP_MARK_RIGHT);
    }
  if (x != NULL)
    pp_chart_add_x_axis (scene, plot, x);
  pp_scene_add_box (scene, (cairo_rectangle_t){ plot.x - 1, plot.y, 1, plot.height + 1 }, theme->dim_text);
  return plot;
}
