/* The frame of the timeline. Its parts keep their sizes whatever is in sight, so that nothing jumps while zooming. */
#include "views/timeline/sheet.h"

/* The shortest time that the plot can show. */
#define LEAST_TICKS 2
#define LEAST_MICROSECONDS 0.1
/* Past this many times the width of the picture, the axis counts from a round moment nearby. */
#define FAR_FROM_START 200
#define MEASURED_LABELS 64

double
pp_timeline_get_span (const PpTimeline *timeline)
{
  return MAX (pp_trace_get_end (timeline->trace) - timeline->trace->from, 1);
}

double
pp_timeline_get_max_zoom (const PpTimeline *timeline)
{
  return fmax (1, pp_timeline_get_span (timeline)
                      / fmax (LEAST_TICKS, LEAST_MICROSECONDS * timeline->trace->ticks_per_microsecond));
}

guint32 *
pp_sheet_get_scanline (const PpSheet *self, double y)
{
  if (y < self->plot.y || y >= self->plot.y + self->plot.height)
    return NULL;
  return (guint32 *)cairo_image_surface_get_data (self->image) + (gsize)(y - self->plot.y) * self->pixels.n;
}

void
pp_sheet_add_target (const PpSheet *self, double y, double height, guint thread, gint64 item)
{
  PpMark *mark = pp_scene_add_box (self->scene, (cairo_rectangle_t){ self->plot.x, y, self->plot.width, height }, 0);
  mark->flags = PP_MARK_CLIPPED;
  mark->thread = thread;
  mark->item = item;
}

static void
add_time_axis (const PpSheet *self)
{
  const PpTrace *trace = self->timeline->trace;
  double span = self->pixels.n * self->pixels.tick_width, round_span = pow (10, ceil (log10 (span)) + 1);
  double base = self->pixels.from > FAR_FROM_START * span ? floor (self->pixels.from / round_span) * round_span : 0;
  g_autofree char *moment = pp_trace_format_time (trace, (gint64)base),
                  *after = g_strdup_printf (_ ("Time after %s"), moment);
  PpAxis axis = { .min = pp_trace_to_microseconds (trace, self->pixels.from - base),
                  .max = pp_trace_to_microseconds (trace, self->pixels.from - base + span),
                  .unit = pp_unit_time,
                  .time_unit = base > 0 ? PP_TIME_AUTO : self->selection->time_unit,
                  .title = base > 0 ? after : _ ("Time"),
                  .whole = trace->ticks_per_microsecond == 1,
                  .exact = TRUE };
  pp_chart_add_x_axis (self->scene, self->plot, &axis);
}

/* Thread labels */

static double
measure_labels (PpScene *scene, const PpTimeline *timeline)
{
  double width = pp_scene_measure (scene, "100 %", 0);
  for (guint t = timeline->n_threads - MIN (timeline->n_threads, MEASURED_LABELS); t < timeline->n_threads; t++)
    {
      g_autofree char *label = pp_trial_dup_thread_label (timeline->trial, t);
      width = fmax (width, pp_scene_measure (scene, label, 0));
    }
  return ceil (width + 1.4 * scene->theme->line_height);
}

static void
add_expander (PpScene *scene, PpPoint middle, gboolean open)
{
  double size = round (scene->theme->line_height / 5);
  PpPoint corners[3] = { { -0.6, -1 }, { -0.6, 1 }, { 1, 0 } };
  for (guint i = 0; i < G_N_ELEMENTS (corners); i++)
    corners[i] = (PpPoint){ middle.x + size * (open ? corners[i].y : corners[i].x),
                            middle.y + size * (open ? corners[i].x : corners[i].y) };
  pp_scene_add_line (scene, corners, G_N_ELEMENTS (corners), 0, 0)->fill = scene->theme->dim_text;
}

static void
add_label (const PpSheet *self, const PpRow *row, guint thread, cairo_rectangle_t box, gboolean export)
{
  const PpTheme *theme = self->scene->theme;
  cairo_rectangle_t expander = pp_box_cut_left (&box, theme->line_height);
  if (!export && row->bar_height >= theme->line_height / 2)
    add_expander (self->scene, (PpPoint){ expander.x + expander.width / 2, box.y + box.height / 2 },
                  self->view->is_open[row->thread]);
  g_autofree char *label = pp_trial_dup_thread_label (self->timeline->trial, thread);
  pp_box_cut_right (&box, round (theme->line_height / 3));
  pp_scene_add_text (self->scene, box, label, theme->text, PP_MARK_RIGHT);
}

static void
add_labels (const PpSheet *self, double left, gboolean export)
{
  double line = self->scene->theme->line_height, bottom = self->plot.y + self->plot.height;
  double free_from = self->plot.y - line / 2;
  for (guint r = self->first_row; r < self->end_row; r++)
    {
      const PpRow *row = pp_sheet_get_row (self, r);
      double top = fmax (self->top + row->y, self->plot.y), end = fmin (self->top + row->y + row->height, bottom);
      double gap = row->n_lanes + row->n_plots == 0 && row->bar_height >= line ? row->height - row->bar_height : 0;
      gboolean selected = (guint)self->selection->thread - row->first < row->n_threads && !export;
      PpMark *mark = pp_scene_add_box (
          self->scene, (cairo_rectangle_t){ left, top, self->plot.x - left - 1, fmax (end - top - gap, 0) },
          selected ? pp_chart_get_highlight (self->scene->theme) : 0);
      mark->thread = row->thread;
      mark->item = PP_ITEM (PP_ITEM_LABEL, 0);

      /* The label of a tall row stays in sight while the row does. */
      gboolean is_tall = row->height > 2 * row->bar_height;
      double y = round (self->top + row->y + (row->bar_height - line) / 2);
      y = is_tall ? fmin (fmax (y, fmax (top, free_from)), end - line) : y;
      const PpRow *next = r + 1 < self->end_row ? row + 1 : NULL;
      guint last = row->first + row->n_threads - 1, named = last - last % row->label_stride;
      if (named < row->first || y < free_from || y + line > bottom + line / 2
          || (next != NULL && next->n_lanes > 0 && y + line > end))
        continue;
      add_label (self, row, named, (cairo_rectangle_t){ left, y, self->plot.x - left, line }, export);
      free_from = y + line;
    }
}

/* The rest */

static void
outline_found_call (const PpSheet *self)
{
  const PpOccurrence *found = &self->view->memory->found;
  if (found->thread == PP_NONE)
    return;
  const PpTrace *trace = self->timeline->trace;
  const PpRow *row = pp_rows_find (self->rows, found->thread);
  guint depth = trace->paths[found->cursor.path].depth;
  PpTracedCall call = pp_cursor_get_call (&found->cursor, trace, depth);
  depth = depth <= row->n_lanes ? depth : 0;
  double left = round (pp_sheet_place (self, call.start)), right = round (pp_sheet_place (self, call.end));
  PpMark *mark
      = pp_scene_add_box (self->scene,
                          (cairo_rectangle_t){ left - 1, self->top + row->y + pp_row_get_lane_top (row, depth) - 1,
                                               right - left + 2, (depth > 0 ? row->lane_height : row->bar_height) + 2 },
                          0);
  mark->flags = PP_MARK_CLIPPED;
  mark->stroke = self->scene->theme->text;
  mark->line_width = 2;
}

static void
append_sentence (GString *text, const char *sentence)
{
  g_string_append_printf (text, text->len > 0 ? " %s" : "%s", sentence);
}

static void
add_messages_and_note (const PpSheet *self, cairo_rectangle_t box, gboolean export)
{
  g_autoptr (GString) note = g_string_new (NULL);
  guint band = 1;
  for (guint r = self->first_row; r < self->end_row; r++)
    band = MAX (band, pp_sheet_get_row (self, r)->n_threads);
  if (band > 1)
    g_string_printf (note, _ ("Each band shows the least typical of %u threads."), band);

  const PpRow *last = pp_sheet_get_row (self, self->end_row - 1);
  guint n_shown = last->first + last->n_threads - pp_sheet_get_row (self, self->first_row)->first;
  g_autofree char *cut = g_strdup_printf (_ ("Only %u of the threads are shown."), n_shown);
  if (export && n_shown < self->timeline->n_threads)
    append_sentence (note, cut);

  guint64 n_drawn = 0, n = 0;
  if (pp_selection_get_number (self->selection, PP_TIMELINE_MESSAGES, 1) != 0)
    n = pp_sheet_add_arrows (self, &n_drawn);
  g_autofree char *drawn = pp_format_number (n_drawn), *all = pp_format_number (n),
                  *arrows = g_strdup_printf (_ ("Arrows show %s of %s messages."), drawn, all);
  if (n_drawn > 0 && n_drawn < n)
    append_sentence (note, arrows);
  else if (n_drawn < n && !export
           && self->end_row - self->first_row > self->plot.height / self->scene->theme->line_height)
    append_sentence (note, _ ("Turn off Fit Threads to see messages."));
  if (note->len == 0 && !export)
    append_sentence (
        note, _ ("Scroll to zoom, Shift+drag to pan, drag to choose a time range. Click a thread for its stack."));
  pp_scene_add_text (self->scene, box, note->str, self->scene->theme->dim_text, 0);
}

/* Starts a clear image over the marks so far. */
static void
add_layer (PpSheet *self)
{
  self->image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, self->pixels.n, self->plot.height);
  pp_scene_add_image (self->scene, self->plot, self->image);
}

/* Arrows pass behind the plots, which they would hide. */
static void
add_plots (PpSheet *self)
{
  for (guint r = self->first_row; r < self->end_row; r++)
    {
      const PpRow *row = pp_sheet_get_row (self, r);
      double top = pp_row_get_lane_top (row, row->n_lanes + 1);
      cairo_rectangle_t veil
          = { self->plot.x, self->top + row->y + top, self->plot.width, row->n_plots * row->plot_height };
      if (row->n_plots > 0)
        pp_scene_add_box (self->scene, veil, (self->scene->theme->background & ~0xffu) | 0xd8)->flags = PP_MARK_CLIPPED;
    }
  add_layer (self);
  for (guint r = self->first_row; r < self->end_row; r++)
    pp_sheet_add_plots (self, pp_sheet_get_row (self, r));
  cairo_surface_mark_dirty (self->image);
}

static void
choose_window (PpSheet *self, const PpViewport *viewport)
{
  const PpRow *last = pp_sheet_get_row (self, self->rows->len - 1);
  double width = self->plot.width * fmin (viewport->zoom, pp_timeline_get_max_zoom (self->timeline));
  double height = last->y + last->height, tick_width = pp_timeline_get_span (self->timeline) / width;
  self->plot.height = fmin (self->plot.height, height);
  pp_scene_set_plot (self->scene, self->plot, width, height);
  self->pixels
      = (PpPixels){ self->timeline->trace->from + CLAMP (viewport->scroll.x, 0, width - self->plot.width) * tick_width,
                    tick_width, self->plot.width };
  self->top = self->plot.y - round (CLAMP (viewport->scroll.y, 0, height - self->plot.height));

  for (; self->end_row < self->rows->len; self->end_row++)
    {
      const PpRow *row = pp_sheet_get_row (self, self->end_row);
      if (self->top + row->y >= self->plot.y + self->plot.height)
        break;
      self->first_row += self->top + row->y + row->height <= self->plot.y;
    }
  if (viewport->export)
    return;
  self->view->memory->pixels = self->pixels;
  self->view->memory->left = self->plot.x;
}

void
pp_timeline_lay_out (gconstpointer data, const PpSelection *selection, const PpViewport *viewport, PpScene *scene)
{
  const PpTimelineView *view = data;
  double line = scene->theme->line_height;
  cairo_rectangle_t area = pp_chart_begin (scene, selection, PP_USES_SEARCH, _ ("Timeline"));
  cairo_rectangle_t strip = pp_box_cut_top (&area, area.height > 16 * line ? round (3.6 * line) : 0);
  cairo_rectangle_t note = pp_box_cut_bottom (&area, line),
                    legend = pp_box_cut_bottom (&area, 2 * scene->theme->line_height);
  pp_box_cut_top (&area, round (0.6 * line));
  pp_box_cut_bottom (&area, pp_axis_get_height (scene) + round (line / 3));
  cairo_rectangle_t labels = pp_box_cut_left (&area, fmin (measure_labels (scene, view->timeline), area.width / 3));
  PpSheet sheet = { view,
                    view->timeline,
                    selection,
                    scene,
                    { ceil (area.x), ceil (area.y), floor (area.width) - 1, floor (area.height) } };
  if (sheet.plot.width < 1 || sheet.plot.height < 1)
    return;

  /* A picture of a zoomed or scrolled window keeps the window's rows. */
  g_autoptr (GArray) rows
      = pp_rows_arrange (view, selection, line, sheet.plot.height, viewport->export && viewport->scroll.y == 0);
  sheet.rows = rows;
  double full_height = sheet.plot.height;
  choose_window (&sheet, viewport);
  legend.y -= full_height - sheet.plot.height;
  note.y -= full_height - sheet.plot.height;

  if (strip.height > 0)
    pp_sheet_add_strip (&sheet, strip);
  add_time_axis (&sheet);
  add_labels (&sheet, labels.x, viewport->export);
  add_layer (&sheet);
  pp_sheet_add_lanes (&sheet, legend);
  cairo_surface_mark_dirty (sheet.image);
  add_messages_and_note (&sheet, note, viewport->export);
  if (view->plots->len > 0)
    add_plots (&sheet);
  outline_found_call (&sheet);
}
