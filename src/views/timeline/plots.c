/* Counters as their rate, and user events as a stem for each value. Each is scaled to what is in sight. */
#include "model/text.h"
#include "views/timeline/sheet.h"

#define CAP_HEIGHT 2
/* A stem reaches this many pixels to either side. */
#define STEM_REACH 1

GArray *
pp_plots_list (const PpTrace *trace)
{
  GArray *plots = g_array_new (FALSE, FALSE, sizeof (PpPlot));
  for (guint c = 0; c < trace->n_counters; c++)
    g_array_append_vals (plots, &(PpPlot){ TRUE, c }, 1);
  for (guint e = 0; e < trace->n_events; e++)
    if (strstr (trace->events[e].name, " : ") == NULL || strstr (trace->events[e].name, "=>") == NULL)
      g_array_append_vals (plots, &(PpPlot){ FALSE, e }, 1);
  return plots;
}

const char *
pp_plot_get_name (const PpPlot *self, const PpTrace *trace)
{
  return (self->is_counter ? trace->counters : trace->events)[self->index].name;
}

guint
pp_plots_choose (const PpTimelineView *view, guint thread, guint chosen[PP_MAX_PLOTS])
{
  const PpTrack *track = view->timeline->threads[thread].track;
  guint n = 0;
  for (guint p = 0; p < view->plots->len && n < PP_MAX_PLOTS && (view->plots_everywhere || view->is_open[thread]); p++)
    {
      const PpPlot *plot = &g_array_index (view->plots, PpPlot, p);
      if (plot->is_counter ? pp_track_find_counter (track, plot->index) != NULL
                           : pp_track_find_event (track, plot->index) != NULL)
        chosen[n++] = p;
    }
  return n;
}

/* Returns the extremes over all the @pixels. */
static PpExtremes
find_values (const PpTimeline *timeline, const PpPlot *plot, guint thread, PpPixels pixels, PpExtremes *values)
{
  const PpTrack *track = timeline->threads[thread].track;
  if (plot->is_counter)
    pp_raster_find_rates (track, pp_track_find_counter (track, plot->index), pixels, values);
  else
    pp_raster_find_extremes (pp_track_find_event (track, plot->index), pixels, values);
  PpExtremes all = { NAN, NAN };
  for (guint x = 0; x < pixels.n; x++)
    all = (PpExtremes){ fmin (all.min, values[x].min), fmax (all.max, values[x].max) };
  return all;
}

static char *
dup_value (const PpTimeline *timeline, const PpPlot *plot, double value)
{
  if (!plot->is_counter)
    return pp_format_number (value);
  return pp_unit_format (&pp_trial_get_metric (timeline->trial, 1 + plot->index)->unit,
                         value * timeline->trace->ticks_per_microsecond * G_USEC_PER_SEC, PP_TIME_AUTO);
}

static char *
dup_caption (const PpTimeline *timeline, const PpPlot *plot, PpExtremes extremes)
{
  g_autofree char *name = pp_text_dup_printable (pp_plot_get_name (plot, timeline->trace)),
                  *min = dup_value (timeline, plot, extremes.min), *max = dup_value (timeline, plot, extremes.max);
  if (isnan (extremes.max))
    return g_strdup_printf (_ ("%s: no value here"), name);
  if (g_str_equal (min, max))
    return g_strdup_printf (plot->is_counter ? _ ("%s: %s per second") : _ ("%s: %s"), name, max);
  return g_strdup_printf (plot->is_counter ? _ ("%s: %s to %s per second") : _ ("%s: %s to %s"), name, min, max);
}

static void
fill_column (const PpSheet *sheet, guint x, guint reach, double from, double to, PpColor color)
{
  for (int y = (int)fmin (from, to); y <= (int)fmax (from, to); y++)
    {
      guint32 *scanline = pp_sheet_get_scanline (sheet, y);
      for (guint at = x - MIN (x, reach); scanline != NULL && at <= MIN (x + reach, sheet->pixels.n - 1); at++)
        scanline[at] = pp_color_to_pixel (color);
    }
}

static void
draw_values (const PpSheet *sheet, const PpExtremes *values, PpExtremes all, guint reach, double top, double height)
{
  const PpTheme *theme = sheet->scene->theme;
  PpAxis axis = { fmin (all.min, 0), fmax (all.max, 0), .from = top + height - 1, .to = top + CAP_HEIGHT - 1 };
  if (!(axis.max > axis.min && isfinite (axis.max - axis.min)))
    axis = (PpAxis){ 0, 1, .from = axis.from, .to = axis.to };
  double zero = round (pp_axis_place (&axis, 0));
  PpColor light = pp_color_mix (theme->accent, theme->background, 0.65);
  for (guint x = 0; x < sheet->pixels.n; x++)
    {
      fill_column (sheet, x, 0, zero, zero, pp_palette_get_neutral (theme));
      if (!(values[x].min >= axis.min && values[x].max <= axis.max))
        continue;
      double low = round (pp_axis_place (&axis, values[x].min)), high = round (pp_axis_place (&axis, values[x].max));
      fill_column (sheet, x, reach, zero, values[x].max < 0 ? high : low, light);
      fill_column (sheet, x, reach, low, high - (CAP_HEIGHT - 1), theme->accent);
    }
}

void
pp_sheet_add_plots (const PpSheet *self, const PpRow *row)
{
  const PpTheme *theme = self->scene->theme;
  guint chosen[PP_MAX_PLOTS], n = pp_plots_choose (self->view, row->thread, chosen);
  for (guint i = 0; i < n; i++)
    {
      const PpPlot *plot = &g_array_index (self->view->plots, PpPlot, chosen[i]);
      cairo_rectangle_t box
          = { self->plot.x, self->top + row->y + pp_row_get_lane_top (row, row->n_lanes + 1) + i * row->plot_height,
              self->plot.width, row->plot_height };
      if (box.y + box.height <= self->plot.y || box.y >= self->plot.y + self->plot.height)
        continue;
      g_autofree PpExtremes *values = g_new (PpExtremes, self->pixels.n);
      PpExtremes all = find_values (self->timeline, plot, row->thread, self->pixels, values);
      pp_sheet_add_target (self, box.y, box.height, row->thread, PP_ITEM (PP_ITEM_PLOT, chosen[i]));
      g_autofree char *caption = dup_caption (self->timeline, plot, all);
      if (box.height >= 1.4 * theme->line_height)
        pp_scene_add_text (self->scene, pp_box_cut_top (&box, theme->line_height), caption, theme->dim_text,
                           PP_MARK_CLIPPED);
      draw_values (self, values, all, plot->is_counter ? 0 : STEM_REACH, box.y, box.height);
    }
}

char *
pp_timeline_describe_plot (const PpTimeline *timeline, const PpPlot *plot, guint thread, PpPixels pixel)
{
  const guint reach = plot->is_counter ? 0 : STEM_REACH + 1;
  PpPixels around = { pixel.from - reach * pixel.tick_width, (2 * reach + 1) * pixel.tick_width, 1 };
  PpExtremes value;
  g_autofree char *caption = dup_caption (timeline, plot, find_values (timeline, plot, thread, around, &value)),
                  *label = pp_trial_dup_thread_label (timeline->trial, thread),
                  *time = pp_trace_format_time (timeline->trace, (gint64)pixel.from);
  return g_strdup_printf (_ ("%s\n%s, at %s"), caption, label, time);
}
