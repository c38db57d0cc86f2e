/* Points and rectangles, in pixels. */
#pragma once

#include <cairo.h>
#include <glib.h>

typedef struct
{
  double x, y;
} PpPoint;

/* Each returns the strip that it took from a side of @area. */
cairo_rectangle_t pp_box_cut_top (cairo_rectangle_t *area, double size);
cairo_rectangle_t pp_box_cut_bottom (cairo_rectangle_t *area, double size);
cairo_rectangle_t pp_box_cut_left (cairo_rectangle_t *area, double size);
cairo_rectangle_t pp_box_cut_right (cairo_rectangle_t *area, double size);

/* Without @x at its left and right, and @y at its top and bottom. Negative sizes enlarge it. */
cairo_rectangle_t pp_box_inset (cairo_rectangle_t box, double x, double y);
/* Column @column of @n_columns across @plot, on whole pixels. */
cairo_rectangle_t pp_box_get_column (cairo_rectangle_t plot, guint n_columns, guint column);
gboolean pp_box_contains (cairo_rectangle_t box, PpPoint point);
