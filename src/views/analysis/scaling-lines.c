#include "views/analysis/scaling-charts.h"

typedef struct
{
  const PpScalingChart *chart;
  PpScene *scene;
  guint parts[PP_SCALING_MAX_PARTS]; /* one for each line; PP_NONE is the whole run */
  PpLegendItem keys[PP_SCALING_MAX_PARTS + 1];
  guint n_lines;
  gboolean has_ideal;
  PpAxis x, y;
} Lines;

/* What is drawn for something that took @first at the first point and @value at @point. */
static double
get_quantity (const PpScalingChart *chart, guint point, double first, double value)
{
  switch (chart->quantity)
    {
    case PP_SHOW_SPEEDUP:
      return pp_scaling_get_speedup (chart->scaling, point, first, value);
    case PP_SHOW_EFFICIENCY:
      return 100 * pp_scaling_get_efficiency (chart->scaling, point, first, value);
    case PP_SHOW_SHARE:
      return 100 * value / chart->scaling->points[point].time;
    default:
      return value;
    }
}

static double
get_y (const PpScalingChart *chart, guint part, guint point)
{
  const PpScalingPoint *points = chart->scaling->points;
  if (part == PP_NONE)
    return get_quantity (chart, point, points[0].time, points[point].time);
  const double *values = g_array_index (chart->parts, PpScalingPart, part).values;
  return get_quantity (chart, point, values[0], values[point]);
}

static double
get_ideal_y (const PpScalingChart *chart, guint point)
{
  double first = chart->scaling->points[0].time;
  return get_quantity (chart, point, first, pp_scaling_get_ideal (chart->scaling, point, first));
}

static gboolean
is_relative (const PpScalingChart *chart)
{
  return chart->quantity == PP_SHOW_SPEEDUP || chart->quantity == PP_SHOW_EFFICIENCY;
}

/* A routine that the smallest run lacks has no speedup. */
static void
choose_lines (Lines *self, const PpSelection *selection)
{
  const PpScalingChart *chart = self->chart;
  if (chart->parts == NULL)
    {
      self->parts[self->n_lines] = PP_NONE;
      self->keys[self->n_lines++]
          = (PpLegendItem){ _ ("Measured"), pp_palette_get_series (self->scene->theme, 0), 0, PP_NONE };
    }
  for (guint i = 0; chart->parts != NULL && i < MIN (chart->parts->len, PP_SCALING_MAX_PARTS); i++)
    if (!is_relative (chart) || !isnan (get_y (chart, i, 0)))
      {
        self->parts[self->n_lines] = i;
        self->keys[self->n_lines] = pp_scaling_get_key (chart, selection, self->scene->theme, i);
        self->n_lines++;
      }
  self->has_ideal = is_relative (chart) || chart->parts == NULL;
}

static void
include (PpAxis *axis, double value)
{
  if (isfinite (value) && (value > 0 || !axis->log))
    {
      axis->min = fmin (axis->min, value);
      axis->max = fmax (axis->max, value);
    }
}

static PpAxis
get_y_axis (const Lines *self, const PpSelection *selection, gboolean log)
{
  const PpScalingChart *chart = self->chart;
  const PpScaling *scaling = chart->scaling;
  const char *titles[] = { scaling->metric, _ ("Speedup"), _ ("Efficiency"), _ ("Share of the run") };
  const PpUnit *units[] = { &scaling->unit, &pp_unit_plain, &pp_unit_percent, &pp_unit_percent };
  log = log && chart->quantity <= PP_SHOW_SPEEDUP;
  PpAxis axis = { log ? NAN : 0, NAN, *units[chart->quantity], selection->time_unit, titles[chart->quantity], log };
  for (guint p = 0; p < scaling->n_points; p++)
    {
      for (guint line = 0; line < self->n_lines; line++)
        include (&axis, get_y (chart, self->parts[line], p));
      include (&axis, self->has_ideal ? get_ideal_y (chart, p) : NAN);
      include (&axis,
               chart->parts == NULL ? get_quantity (chart, p, scaling->points[0].time, scaling->points[p].min) : NAN);
      include (&axis,
               chart->parts == NULL ? get_quantity (chart, p, scaling->points[0].time, scaling->points[p].max) : NAN);
    }

  /* Room for the dots and their labels. */
  axis.exact = TRUE;
  double margin = log ? fmax (pow (axis.max / axis.min, 0.07), 1.02) : 1.08;
  axis.max *= margin;
  axis.min = log ? axis.min / margin : axis.min;
  return axis;
}

static PpAxis
get_x_axis (const PpScaling *scaling, const double *sizes, gboolean log)
{
  double min = sizes[0], max = sizes[scaling->n_points - 1];
  PpAxis axis = { .unit = pp_unit_plain, .title = pp_scaling_get_size_label (scaling), .log = log };
  axis.min = log ? min / pow (max / min, 0.05) : min - 0.05 * (max - min);
  axis.max = log ? max * pow (max / min, 0.05) : max + 0.05 * (max - min);
  axis.ticks = sizes;
  axis.n_ticks = scaling->n_points;
  return axis;
}

/* NAN where there is nothing to draw. */
static PpPoint
place (const Lines *self, guint point, double value)
{
  gboolean is_drawn = isfinite (value) && (value > 0 || !self->y.log);
  return (PpPoint){ pp_axis_place (&self->x, self->chart->scaling->points[point].size),
                    is_drawn ? pp_axis_place (&self->y, value) : NAN };
}

static void
add_ideal (const Lines *self)
{
  guint n = self->chart->scaling->n_points;
  g_autofree PpPoint *points = g_new0 (PpPoint, n);
  for (guint p = 0; p < n; p++)
    points[p] = place (self, p, get_ideal_y (self->chart, p));
  if (!isnan (points[0].y))
    pp_scene_add_line (self->scene, points, n, self->scene->theme->dim_text, 1.2)->flags = PP_MARK_DASHED;
}

static void
add_line (const Lines *self, guint line, gboolean selected)
{
  const PpLegendItem *key = &self->keys[line];
  double radius = round (self->scene->theme->line_height / (selected ? 4 : 5));
  PpPoint segment[2] = { { NAN, NAN }, { NAN, NAN } };
  for (guint p = 0; p < self->chart->scaling->n_points; p++)
    {
      segment[0] = segment[1];
      segment[1] = place (self, p, get_y (self->chart, self->parts[line], p));
      if (isnan (segment[1].y))
        continue;
      if (!isnan (segment[0].y))
        pp_scene_add_line (self->scene, segment, 2, key->color, selected ? 4 : 2);
      PpMark *dot = pp_scene_add_box (
          self->scene, (cairo_rectangle_t){ segment[1].x - radius, segment[1].y - radius, 2 * radius, 2 * radius },
          key->color);
      dot->shape = PP_MARK_DOT;
      dot->function = key->function;
      dot->item = pp_scaling_item (self->parts[line], p);
    }
}

/* A whisker from the fastest run of a size to the slowest. */
static void
add_spread (const Lines *self, guint point)
{
  const PpScalingPoint *points = self->chart->scaling->points;
  PpPoint ends[] = { place (self, point, get_quantity (self->chart, point, points[0].time, points[point].min)),
                     place (self, point, get_quantity (self->chart, point, points[0].time, points[point].max)) };
  double half = round (self->scene->theme->line_height / 3);
  if (points[point].n_runs > 1 && !isnan (ends[0].y) && !isnan (ends[1].y))
    {
      pp_scene_add_line (self->scene, ends, 2, self->keys[0].color, 1.2);
      for (guint i = 0; i < 2; i++)
        pp_scene_add_box (self->scene, (cairo_rectangle_t){ ends[i].x - half, round (ends[i].y), 2 * half, 1 },
                          self->keys[0].color);
    }
}

/* Beside each dot, on the side that the line leaves free: under a rising one and over a falling one. */
static void
add_values (const Lines *self)
{
  double line = self->scene->theme->line_height, free_from = self->x.from;
  double offset = self->chart->quantity == PP_SHOW_SPEEDUP ? 0 : -line;
  for (guint p = 0; p < self->chart->scaling->n_points; p++)
    {
      double value = get_y (self->chart, PP_NONE, p);
      g_autofree char *text = pp_unit_format (&self->y.unit, value, self->y.time_unit);
      PpPoint dot = place (self, p, value);
      cairo_rectangle_t box = { dot.x + line / 3, MIN (dot.y + offset, self->y.from - line),
                                pp_scene_measure (self->scene, text, 0), line };
      add_spread (self, p);
      if (isnan (dot.y) || box.x < free_from)
        continue;
      pp_scene_add_text (self->scene, box, text, self->scene->theme->text, 0);
      free_from = box.x + box.width;
    }
}

void
pp_scaling_add_lines (const PpScalingChart *chart, const PpSelection *selection, const PpViewport *viewport,
                      PpScene *scene, cairo_rectangle_t area)
{
  const PpScaling *scaling = chart->scaling;
  Lines self = { chart, scene };
  choose_lines (&self, selection);
  g_autofree char *smallest = pp_format_number (scaling->points[0].size);
  if (is_relative (chart))
    pp_chart_add_note (scene, &area, _ ("Relative to the smallest size (%s: %s)."), pp_scaling_get_size_label (scaling),
                       smallest);
  if (chart->parts == NULL && scaling->runs->len > scaling->n_points)
    pp_chart_add_note (scene, &area, "%s", _ ("Whiskers reach from the fastest run of a size to the slowest."));
  self.keys[self.n_lines] = (PpLegendItem){ _ ("Ideal"), scene->theme->dim_text, PP_MARK_DASHED, PP_NONE };
  pp_chart_add_legend (scene, &area, self.keys, self.n_lines + self.has_ideal);

  g_autofree double *sizes = g_new0 (double, scaling->n_points);
  for (guint p = 0; p < scaling->n_points; p++)
    sizes[p] = scaling->points[p].size;
  gboolean log = pp_selection_get_number (selection, "log", 1) != 0;
  self.x = get_x_axis (scaling, sizes, log);
  self.y = get_y_axis (&self, selection, log);
  /* The last value stands to the right of its dot. */
  if (chart->parts == NULL)
    pp_box_cut_right (&area, 2 * scene->theme->line_height);
  pp_chart_add_axes (scene, area, &self.x, &self.y);

  for (guint line = self.n_lines; line-- > 0;)
    add_line (&self, line, selection->function != PP_NONE && self.keys[line].function == selection->function);
  if (self.has_ideal)
    add_ideal (&self);
  if (chart->parts == NULL)
    add_values (&self);
}
