#include "views/box.h"

#include <math.h>

cairo_rectangle_t
pp_box_cut_top (cairo_rectangle_t *area, double size)
{
  cairo_rectangle_t strip = { area->x, area->y, area->width, CLAMP (size, 0, area->height) };
  area->y += strip.height;
  area->height -= strip.height;
  return strip;
}

cairo_rectangle_t
pp_box_cut_bottom (cairo_rectangle_t *area, double size)
{
  size = CLAMP (size, 0, area->height);
  area->height -= size;
  return (cairo_rectangle_t){ area->x, area->y + area->height, area->width, size };
}

cairo_rectangle_t
pp_box_cut_left (cairo_rectangle_t *area, double size)
{
  cairo_rectangle_t strip = { area->x, area->y, CLAMP (size, 0, area->width), area->height };
  area->x += strip.width;
  area->width -= strip.width;
  return strip;
}

cairo_rectangle_t
pp_box_cut_right (cairo_rectangle_t *area, double size)
{
  size = CLAMP (size, 0, area->width);
  area->width -= size;
  return (cairo_rectangle_t){ area->x + area->width, area->y, size, area->height };
}

cairo_rectangle_t
pp_box_get_column (cairo_rectangle_t plot, guint n_columns, guint column)
{
  double left = round (plot.width * column / n_columns), right = round (plot.width * (column + 1) / n_columns);
  return (cairo_rectangle_t){ plot.x + left, plot.y, right - left, plot.height };
}

gboolean
pp_box_contains (cairo_rectangle_t box, PpPoint point)
{
  return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y && point.y < box.y + box.height;
}

cairo_rectangle_t
pp_box_inset (cairo_rectangle_t box, double x, double y)
{
  return (cairo_rectangle_t){ box.x + x, box.y + y, MAX (box.width - 2 * x, 0), MAX (box.height - 2 * y, 0) };
}
