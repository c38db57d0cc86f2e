/* The calls. All lanes are pixels of one image; only stretches wide enough to point at also become marks. */
#include "model/parallel.h"
#include "model/table/sort.h"
#include "views/timeline/sheet.h"

/* Up to this many lanes are drawn without blur. */
#define SHARP_LANES 48
#define MAX_LABELS 240
#define MAX_LEGEND_ITEMS 16
#define MAX_LISTED_CALLERS 6
/* In pixels */
#define LEAST_STRETCH 8
#define LEAST_BEFORE_BREAK 4
#define LABEL_PADDING 3

typedef struct
{
  guint thread, depth;
  double y, height;
} Lane;

typedef struct
{
  PpRaster *raster;
  guint *room;
  guint32 *line;
} Worker;

typedef struct
{
  const PpSheet *sheet;
  GArray *lanes;
  guint *dominant; /* by lane, then by pixel */
  PpColor *colors; /* by key - 1 */
  Worker *workers;
} Lanes;

static void
list_lanes (Lanes *self)
{
  const PpSheet *sheet = self->sheet;
  for (guint r = sheet->first_row; r < sheet->end_row; r++)
    {
      const PpRow *row = pp_sheet_get_row (sheet, r);
      for (guint depth = 0; depth <= row->n_lanes; depth++)
        {
          Lane lane = { row->thread, depth, sheet->top + row->y + pp_row_get_lane_top (row, depth),
                        depth == 0 ? row->bar_height : row->lane_height - (row->lane_height > 3) };
          if (lane.y + lane.height > sheet->plot.y && lane.y < sheet->plot.y + sheet->plot.height)
            g_array_append_val (self->lanes, lane);
        }
    }
}

/* While there is a search or a selected function, the others recede. */
static PpColor *
dup_colors (const PpSheet *sheet)
{
  const PpTimeline *timeline = sheet->timeline;
  const PpSelection *selection = sheet->selection;
  const PpTheme *theme = sheet->scene->theme;
  PpColor *colors = pp_palette_dup_distinct (theme, selection->whole, timeline->whole_functions, timeline->n_keys - 1);
  gboolean searching = pp_selection_is_searching (selection);
  guint selected
      = selection->function != PP_NONE ? pp_trial_get_function (selection->trial, selection->function)->leaf : PP_NONE;
  for (guint key = 1; key < timeline->n_keys; key++)
    if (searching ? !timeline->found[key] : selected != PP_NONE && timeline->functions[key - 1] != selected)
      colors[key - 1] = pp_color_mix (colors[key - 1], theme->background, searching ? 0.75 : 0.55);
  return colors;
}

/* Where the stretch that starts at @x ends. In a stack, it also ends where one call gives way to the next. */
static guint
find_stretch_end (const guint *dominant, guint x, guint n, gboolean by_call)
{
  guint end = x + 1, key = dominant[x] & ~PP_KEY_MIXED, n_plain = 0;
  for (; end < n && (dominant[end] & ~PP_KEY_MIXED) == key; end++)
    {
      if (by_call && dominant[end] != key && n_plain >= LEAST_BEFORE_BREAK)
        break;
      n_plain = dominant[end] == key ? n_plain + 1 : 0;
    }
  return end;
}

static void
draw_lane (gsize item, guint worker_number, gpointer data)
{
  const Lanes *self = data;
  const PpSheet *sheet = self->sheet;
  const Lane *lane = &g_array_index (self->lanes, Lane, item);
  guint n = sheet->pixels.n, *dominant = self->dominant + item * n;
  Worker *worker = &self->workers[worker_number];
  if (worker->raster == NULL)
    *worker = (Worker){ pp_raster_new (sheet->timeline->n_keys), g_new (guint, sheet->timeline->trace->n_paths),
                        g_new (guint32, n) };
  pp_timeline_find_dominant (sheet->timeline, lane->thread, lane->depth, sheet->pixels,
                             fmax (1, (double)self->lanes->len / SHARP_LANES), worker->raster, worker->room, dominant);

  for (guint x = 0; x < n; x++)
    {
      guint key = dominant[x] & ~PP_KEY_MIXED;
      worker->line[x] = key != PP_KEY_NOTHING ? pp_color_to_pixel (self->colors[key - 1]) : 0;
    }
  for (guint x = 0; lane->depth > 0 && (x = find_stretch_end (dominant, x, n, TRUE)) < n;)
    if (((dominant[x] ^ dominant[x - 1]) & ~PP_KEY_MIXED) == 0)
      worker->line[x] = 0;
  for (guint dy = 0; dy < lane->height; dy++)
    {
      guint32 *scanline = pp_sheet_get_scanline (sheet, lane->y + dy);
      if (scanline != NULL)
        memcpy (scanline, worker->line, n * sizeof (guint32));
    }
}

static const char *
get_name (const PpSheet *sheet, guint key)
{
  return pp_trial_get_function (sheet->selection->whole, sheet->timeline->whole_functions[key - 1])
      ->routine->short_name;
}

static void
add_stretch (const Lanes *self, const Lane *lane, guint key, guint x, guint end)
{
  const PpSheet *sheet = self->sheet;
  double line = sheet->scene->theme->line_height;
  cairo_rectangle_t box = { sheet->plot.x + x, lane->y, end - x, lane->height };
  PpMark *mark = pp_scene_add_box (sheet->scene, box, 0);
  mark->flags = PP_MARK_CLIPPED;
  mark->function = sheet->timeline->functions[key - 1];
  mark->thread = lane->thread;
  mark->item = PP_ITEM (PP_ITEM_LANE, x * (PP_MAX_LANES + 1) + lane->depth);

  if (lane->height < 0.85 * line
      || box.width < fmax (1.5 * line, sheet->plot.width * self->lanes->len / MAX_LABELS / 2))
    return;
  cairo_rectangle_t label = pp_box_inset (box, LABEL_PADDING, 0);
  if (label.width >= 6 * line || label.width >= pp_scene_measure (sheet->scene, get_name (sheet, key), 0))
    pp_scene_add_text (sheet->scene, label, get_name (sheet, key), pp_palette_get_ink (self->colors[key - 1]),
                       PP_MARK_CLIPPED | PP_MARK_CENTER);
}

static void
add_marks (const Lanes *self, guint l)
{
  const PpSheet *sheet = self->sheet;
  const Lane *lane = &g_array_index (self->lanes, Lane, l);
  const guint *dominant = self->dominant + (gsize)l * sheet->pixels.n;
  pp_sheet_add_target (sheet, lane->y, lane->height, lane->thread, PP_ITEM (PP_ITEM_LANE, lane->depth));
  for (guint x = 0, end; lane->height >= LEAST_STRETCH && x < sheet->pixels.n; x = end)
    {
      end = find_stretch_end (dominant, x, sheet->pixels.n, lane->depth > 0);
      if (end - x >= LEAST_STRETCH && (dominant[x] & ~PP_KEY_MIXED) != PP_KEY_NOTHING)
        add_stretch (self, lane, dominant[x] & ~PP_KEY_MIXED, x, end);
    }
}

/* The functions that cover most of the picture. */
static void
add_legend (const Lanes *self, cairo_rectangle_t area)
{
  const PpSheet *sheet = self->sheet;
  guint n_keys = sheet->timeline->n_keys, n = 0;
  g_autofree guint *counts = g_new0 (guint, n_keys), *keys = g_new (guint, n_keys);
  g_autofree double *areas = g_new (double, n_keys);
  for (gsize i = 0; i < (gsize)self->lanes->len * sheet->pixels.n; i++)
    counts[self->dominant[i] & ~PP_KEY_MIXED]++;
  for (guint key = 1; key < n_keys; key++)
    if ((areas[key] = counts[key]) > 0)
      keys[n++] = key;
  pp_sort_indices (keys, n, areas, TRUE);

  PpLegendItem items[MAX_LEGEND_ITEMS];
  n = MIN (n, MAX_LEGEND_ITEMS);
  for (guint i = 0; i < n; i++)
    items[i] = (PpLegendItem){ get_name (sheet, keys[i]), self->colors[keys[i] - 1], 0,
                               sheet->timeline->functions[keys[i] - 1] };
  pp_chart_fill_legend (sheet->scene, area, items, n);
}

void
pp_sheet_add_lanes (const PpSheet *sheet, cairo_rectangle_t legend)
{
  g_autoptr (GArray) lanes = g_array_new (FALSE, FALSE, sizeof (Lane));
  g_autofree PpColor *colors = dup_colors (sheet);
  g_autofree Worker *workers = g_new0 (Worker, pp_parallel_get_jobs ());
  Lanes self = { sheet, lanes, .colors = colors, .workers = workers };
  list_lanes (&self);
  g_autofree guint *dominant = self.dominant = g_new (guint, (gsize)lanes->len * sheet->pixels.n);

  pp_parallel_for (lanes->len, draw_lane, &self);
  for (guint w = 0; w < pp_parallel_get_jobs (); w++)
    {
      g_clear_pointer (&workers[w].raster, pp_raster_free);
      g_free (workers[w].room);
      g_free (workers[w].line);
    }
  for (guint l = 0; l < lanes->len; l++)
    add_marks (&self, l);
  add_legend (&self, legend);
}

char *
pp_timeline_describe_call (const PpTimeline *timeline, const PpSelection *selection, guint thread,
                           const PpTracedCall *call)
{
  const PpTrace *trace = timeline->trace;
  const PpTracePath *path = &trace->paths[call->path];
  g_autofree char *label = pp_trial_dup_thread_label (timeline->trial, thread),
                  *start = pp_trace_format_time (trace, call->start), *end = pp_trace_format_time (trace, call->end),
                  *duration = pp_unit_format (&pp_unit_time, pp_trace_to_microseconds (trace, call->end - call->start),
                                              selection->time_unit);
  GString *text = pp_tooltip_new (trace->functions[path->function].name);
  pp_tooltip_add_line (text, "%s", label);
  pp_tooltip_add_line (text, _ ("%s, from %s to %s"), duration, start, end);
  for (guint n = 0; path->depth > 1 && n < MAX_LISTED_CALLERS; n++)
    {
      path = &trace->paths[path->parent];
      guint function = pp_trial_find_function (selection->whole, trace->functions[path->function].name);
      g_autofree char *caller = function != PP_NONE ? pp_trial_dup_function_label (selection->whole, function) : NULL;
      pp_tooltip_add_line (text, _ ("called by %s"), caller != NULL ? caller : "?");
    }
  return g_string_free (text, FALSE);
}
