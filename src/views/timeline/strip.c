/* The summary above the rows: at each moment, the share of the threads that is in each group. */
#include "views/timeline/sheet.h"

static const char *
get_group_name (const PpTimeline *timeline, guint group)
{
  return timeline->groups[group] != NULL ? timeline->groups[group] : _ ("Other");
}

/* Paler than the functions, whose colours mean something else. */
static void
choose_colors (const PpTimeline *timeline, const PpTheme *theme, PpColor *colors)
{
  for (guint g = 0; g < timeline->n_groups; g++)
    {
      PpColor color = timeline->groups[g] != NULL ? pp_palette_get_named (theme, timeline->groups[g])
                                                  : pp_palette_get_neutral (theme);
      colors[g] = pp_color_find_free_shade (pp_color_mix (color, theme->background, 0.2), colors, g);
    }
}

static cairo_surface_t *
draw_shares (const PpSheet *self, const PpColor *colors, int height)
{
  guint n = self->pixels.n;
  g_autofree double *shares = pp_timeline_dup_shares (self->timeline, self->pixels);
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, n, height);
  guint32 *pixels = (guint32 *)cairo_image_surface_get_data (image);
  for (guint x = 0; x < n; x++)
    {
      double sum = 0;
      for (guint g = 0, y = 0; g < self->timeline->n_groups; g++)
        for (sum += shares[g * n + x]; y < fmin (round (sum * height), height); y++)
          pixels[(height - 1 - y) * n + x] = pp_color_to_pixel (colors[g]);
    }
  cairo_surface_mark_dirty (image);
  return image;
}

void
pp_sheet_add_strip (const PpSheet *self, cairo_rectangle_t area)
{
  const PpTimeline *timeline = self->timeline;
  const PpTheme *theme = self->scene->theme;
  double line = theme->line_height;
  PpColor colors[PP_TIMELINE_GROUPS + 1];
  choose_colors (timeline, theme, colors);

  cairo_rectangle_t labels = pp_box_cut_left (&area, self->plot.x - area.x), heading = pp_box_cut_top (&area, line);
  g_autofree char *most = pp_format_number (PP_TIMELINE_SHARED);
  g_autofree char *title = timeline->n_threads > PP_TIMELINE_SHARED
                               ? g_strdup_printf (_ ("Time by group, of %s of the threads"), most)
                               : g_strdup (_ ("Time by group"));
  pp_scene_add_text (self->scene, pp_box_cut_left (&heading, pp_scene_measure (self->scene, title, 0) + line), title,
                     theme->dim_text, 0);
  PpLegendItem items[PP_TIMELINE_GROUPS + 1];
  for (guint g = 0; g < timeline->n_groups; g++)
    items[g] = (PpLegendItem){ get_group_name (timeline, g), colors[g], 0, PP_NONE };
  if (heading.width > 4 * line)
    pp_chart_fill_legend (self->scene, heading, items, timeline->n_groups);

  pp_box_cut_top (&area, round (line / 6));
  area.width = self->plot.width;
  if (area.height < 2 * line)
    return;
  pp_scene_add_box (self->scene, area, pp_color_mix (theme->grid, theme->background, 0.5));
  pp_scene_add_image (self->scene, area, draw_shares (self, colors, area.height))->item = PP_ITEM (PP_ITEM_STRIP, 0);
  labels = (cairo_rectangle_t){ labels.x, area.y, labels.width - round (line / 3), area.height };
  pp_scene_add_text (self->scene, pp_box_cut_top (&labels, line), "100 %", theme->dim_text, PP_MARK_RIGHT);
  pp_scene_add_text (self->scene, pp_box_cut_bottom (&labels, line), "0 %", theme->dim_text, PP_MARK_RIGHT);
}

char *
pp_timeline_describe_strip (const PpTimeline *timeline, PpPixels pixel)
{
  g_autofree double *shares = pp_timeline_dup_shares (timeline, pixel);
  g_autofree char *time = pp_trace_format_time (timeline->trace, (gint64)pixel.from);
  GString *text = g_string_new (NULL);
  g_string_printf (text, _ ("Time by group at %s"), time);
  for (guint g = 0; g < timeline->n_groups; g++)
    pp_tooltip_add_value (text, get_group_name (timeline, g), &pp_unit_percent, 100 * shares[g], PP_TIME_AUTO);
  return g_string_free (text, FALSE);
}
