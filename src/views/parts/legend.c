#include "views/parts/parts.h"

#define SCALE_STEPS 128

static double
get_item_width (PpScene *scene, const PpLegendItem *item, double room)
{
  double line = scene->theme->line_height;
  return MIN (line + pp_scene_measure (scene, item->label, 0), MIN (room, MAX (room / 2 - line, 16 * line)));
}

static void
add_swatch (PpScene *scene, cairo_rectangle_t box, const PpLegendItem *item)
{
  if (item->flags & PP_MARK_DASHED)
    {
      cairo_rectangle_t dashes = { box.x, box.y + floor (box.height / 2), box.width, 1 };
      for (guint i = 0; i < 5; i += 2)
        pp_scene_add_box (scene, pp_box_get_column (dashes, 5, i), item->color);
      return;
    }
  PpMark *swatch = pp_scene_add_box (scene, box, item->color);
  swatch->flags = item->flags;
  if (item->color == scene->theme->background)
    swatch->stroke = pp_palette_get_neutral (scene->theme);
}

static void
add_item (PpScene *scene, cairo_rectangle_t box, const PpLegendItem *item)
{
  const PpTheme *theme = scene->theme;
  double side = round (0.65 * theme->line_height);
  if (item->function != PP_NONE)
    pp_scene_add_box (scene, box, 0)->function = item->function;
  add_swatch (scene, (cairo_rectangle_t){ box.x, box.y + round ((box.height - side) / 2), side, side }, item);
  pp_box_cut_left (&box, theme->line_height);
  pp_scene_add_text (scene, box, item->label, theme->text, 0);
}

double
pp_chart_fill_legend (PpScene *scene, cairo_rectangle_t room, const PpLegendItem *items, guint n_items)
{
  double line = scene->theme->line_height;
  PpPoint at = { 0, 0 };
  for (guint i = 0; i < n_items; i++)
    {
      double width = get_item_width (scene, &items[i], room.width);
      if (at.x > 0 && at.x + width > room.width)
        at = (PpPoint){ 0, at.y + line };
      if (at.y + line <= room.height)
        add_item (scene, (cairo_rectangle_t){ room.x + at.x, room.y + at.y, width, line }, &items[i]);
      at.x += width + line;
    }
  return at.y + line;
}

void
pp_chart_add_legend (PpScene *scene, cairo_rectangle_t *area, const PpLegendItem *items, guint n_items)
{
  double line = scene->theme->line_height;
  double height = pp_chart_fill_legend (scene, (cairo_rectangle_t){ .width = area->width }, items, n_items);
  pp_chart_fill_legend (scene, pp_box_cut_bottom (area, MIN (height, line * ceil (area->height / 3 / line))), items,
                        n_items);
  pp_box_cut_bottom (area, round (line / 3));
}

double
pp_scale_get_height (const PpScene *scene)
{
  return round (1.3 * scene->theme->line_height) + pp_axis_get_height (scene);
}

void
pp_chart_add_scale (PpScene *scene, cairo_rectangle_t *area, PpAxis *axis, PpScale *scale, const char *missing)
{
  const PpTheme *theme = scene->theme;
  double line = theme->line_height, thickness = round (0.6 * line);
  cairo_rectangle_t room = pp_box_cut_bottom (area, pp_scale_get_height (scene));
  room = pp_box_cut_bottom (&room, thickness + pp_axis_get_height (scene));

  PpLegendItem item = { missing, theme->background, 0, PP_NONE };
  double item_width = missing != NULL ? get_item_width (scene, &item, room.width / 2) : 0;
  double width = MAX (MIN (room.width - item_width - 3 * line, 22 * line), 1);
  cairo_rectangle_t strip = { room.x + round ((room.width - width - item_width - line) / 2), room.y, width, thickness };
  axis->exact = axis->no_grid = TRUE;
  pp_chart_add_x_axis (scene, strip, axis);

  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, SCALE_STEPS, 1);
  guint32 *pixels = (guint32 *)cairo_image_surface_get_data (image);
  for (guint i = 0; i < SCALE_STEPS; i++)
    pixels[i] = scale (theme, i / (SCALE_STEPS - 1.0)) >> 8;
  cairo_surface_mark_dirty (image);
  pp_scene_add_image (scene, strip, image);
  if (missing != NULL)
    add_item (scene,
              (cairo_rectangle_t){ strip.x + width + 1.5 * line, strip.y + (thickness - line) / 2, item_width, line },
              &item);
}

void
pp_chart_add_cell_text (PpScene *scene, cairo_rectangle_t cell, const char *text, PpColor fill)
{
  if (pp_scene_measure (scene, text, 0) < cell.width)
    pp_scene_add_text (scene, cell, text, pp_palette_get_ink (fill), PP_MARK_CENTER | PP_MARK_CLIPPED);
}
