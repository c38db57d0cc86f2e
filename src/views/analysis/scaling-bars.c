#include "views/analysis/scaling-charts.h"

#include "model/analysis/compare/runs.h"

static void
add_segment (PpScene *scene, const PpAxis *axis, cairo_rectangle_t column, double from, double to,
             const PpLegendItem *key, gint64 item)
{
  column.y = round (pp_axis_place (axis, MIN (to, axis->max)));
  column.height = round (pp_axis_place (axis, MIN (from, axis->max))) - column.y;
  if (column.height < 1)
    return;
  PpMark *mark = pp_scene_add_box (scene, column, key->color);
  mark->function = key->function;
  mark->item = item;

  g_autofree char *share = g_strdup_printf ("%.0f %%", to - from);
  if (column.height >= scene->theme->line_height && column.width > pp_scene_measure (scene, share, 0))
    pp_scene_add_text (scene, column, share, pp_palette_get_ink (key->color), PP_MARK_CENTER);
}

static void
add_column (const PpScalingChart *self, PpScene *scene, const PpAxis *axis, cairo_rectangle_t column, guint point,
            const PpLegendItem *keys, guint n_parts)
{
  double sum = 0;
  for (guint i = 0; i < n_parts; i++)
    {
      double share
          = 100 * g_array_index (self->parts, PpScalingPart, i).values[point] / self->scaling->points[point].time;
      if (!(share > 0))
        continue;
      add_segment (scene, axis, column, sum, sum + share, &keys[i], pp_scaling_item (i, point));
      sum += share;
    }
  add_segment (scene, axis, column, sum, 100, &keys[n_parts], pp_scaling_item (PP_NONE, point));
}

void
pp_scaling_add_breakdown (const PpScalingChart *self, const PpSelection *selection, const PpViewport *viewport,
                          PpScene *scene, cairo_rectangle_t area)
{
  const PpTheme *theme = scene->theme;
  guint n_parts = MIN (self->parts->len, PP_SCALING_MAX_PARTS), n_points = self->scaling->n_points;
  PpLegendItem keys[PP_SCALING_MAX_PARTS + 1];
  for (guint i = 0; i < n_parts; i++)
    keys[i] = pp_scaling_get_key (self, selection, theme, i);
  keys[n_parts] = (PpLegendItem){ _ ("Other"), pp_color_mix (pp_palette_get_neutral (theme), theme->background, 0.5), 0,
                                  PP_NONE };
  pp_chart_add_legend (scene, &area, keys, n_parts + 1);

  cairo_rectangle_t labels = pp_box_cut_bottom (&area, pp_axis_get_height (scene));
  PpAxis axis = { 0, 100, pp_unit_percent, .title = _ ("Share of the run") };
  cairo_rectangle_t plot = pp_chart_add_axes (scene, area, NULL, &axis);
  labels = (cairo_rectangle_t){ plot.x, labels.y, plot.width, labels.height };
  pp_scene_add_text (scene, pp_box_cut_bottom (&labels, theme->line_height), pp_scaling_get_size_label (self->scaling),
                     theme->text, PP_MARK_CENTER);

  for (guint p = 0; p < n_points; p++)
    {
      g_autofree char *size = pp_format_number (self->scaling->points[p].size);
      cairo_rectangle_t column = pp_box_get_column (plot, n_points, p);
      pp_scene_add_text (scene, pp_box_get_column (labels, n_points, p), size, theme->dim_text, PP_MARK_CENTER);
      add_column (self, scene, &axis, pp_box_inset (column, round (column.width / 8), 0), p, keys, n_parts);
    }
}

static double
get_loss (const PpScalingChart *self, guint index)
{
  return 100 * pp_scaling_get_loss (self->scaling, &g_array_index (self->parts, PpScalingPart, self->order[index]));
}

static void
get_loss_row (gconstpointer data, const PpSelection *selection, const PpTheme *theme, guint index, PpBarRow *row)
{
  const PpScalingChart *self = data;
  const PpScaling *scaling = self->scaling;
  const PpScalingPart *part = &g_array_index (scaling->routines, PpScalingPart, self->order[index]);
  guint last = scaling->n_points - 1;
  row->label = g_strdup (part->label);
  row->value = get_loss (self, index);
  row->color = pp_palette_get_function (theme, part->trial, part->function);
  row->function = pp_selection_find_namesake (selection, part->trial, part->function);
  row->selected = row->function != PP_NONE && row->function == selection->function;
  row->item = pp_scaling_item (self->order[index], last);
  row->columns[0] = pp_unit_format (&pp_unit_percent, row->value, PP_TIME_AUTO);
  row->columns[1] = pp_unit_format (&scaling->unit, part->values[0], selection->time_unit);
  row->columns[2] = pp_unit_format (&scaling->unit, part->values[last], selection->time_unit);
}

void
pp_scaling_add_losses (const PpScalingChart *self, const PpSelection *selection, const PpViewport *viewport,
                       PpScene *scene, cairo_rectangle_t area)
{
  const PpScaling *scaling = self->scaling;
  guint last = scaling->n_points - 1;
  g_autofree char *from = pp_format_number (scaling->points[0].size),
                  *to = pp_format_number (scaling->points[last].size);
  g_autofree char *at_first = g_strdup_printf (_ ("At %s"), from), *at_last = g_strdup_printf (_ ("At %s"), to);
  double efficiency = pp_scaling_get_efficiency (scaling, last, scaling->points[0].time, scaling->points[last].time);
  g_autofree char *percent = pp_unit_format (&pp_unit_percent, 100 * efficiency, PP_TIME_AUTO);
  pp_chart_add_note (scene, &area,
                     _ ("From %s to %s the efficiency goes from 100 %% to %s. The bars share out the difference."),
                     from, to, percent);

  PpBars bars = {
    .n_rows = self->parts->len,
    .get_row = get_loss_row,
    .data = self,
    .selection = selection,
    .label_title = _ ("Routine"),
    .column_titles = { _ ("Lost"), at_first, at_last },
    .axis
    = { get_loss (self, self->parts->len - 1), get_loss (self, 0), pp_unit_percent, .title = _ ("Efficiency lost") },
  };
  pp_chart_add_bars (scene, area, viewport, &bars);
}
