/* The timeline as a view: its settings, and what the pointer and the search do. */
#include "model/text.h"
#include "model/trace/query/profile.h"
#include "views/timeline/sheet.h"

/* A call that the search finds is zoomed to this share of the plot, unless it can be seen as it is. */
#define FOUND_SHARE 0.25
#define LEAST_FOUND_WIDTH 8
/* The choice of plots that gives each open thread all of its own. */
#define ALL_PLOTS "*"

static void
view_free (PpTimelineView *self)
{
  pp_timeline_free (self->timeline);
  g_free (self->is_open);
  g_array_unref (self->plots);
  g_free (self->memory);
  g_free (self);
}

static guint8 *
dup_open_threads (const PpSelection *selection)
{
  guint n = pp_trial_get_n_threads (selection->trial);
  guint8 *is_open = memset (g_malloc (n), pp_selection_get_number (selection, PP_TIMELINE_STACKS, 0) != 0, n);
  g_auto (GStrv) keys = g_strsplit (pp_selection_get_option (selection, PP_TIMELINE_OPEN, ""), " ", 0);
  int thread;
  for (char **key = keys; *key != NULL; key++)
    if (pp_trial_parse_thread (selection->trial, *key, &thread, NULL) && thread >= 0)
      is_open[thread] = !is_open[thread];
  return is_open;
}

static gpointer
prepare (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  PpTimeline *timeline = pp_timeline_new (selection, error);
  if (timeline == NULL)
    return NULL;
  PpTimelineView *self = g_new (PpTimelineView, 1);
  *self = (PpTimelineView){ timeline, dup_open_threads (selection), pp_plots_list (timeline->trace),
                            .memory = g_new0 (PpTimelineMemory, 1) };
  self->memory->found.thread = PP_NONE;

  const char *chosen = pp_selection_get_option (selection, PP_TIMELINE_PLOT, "");
  self->plots_everywhere = !g_str_equal (chosen, ALL_PLOTS);
  for (guint p = self->plots->len; self->plots_everywhere && p-- > 0;)
    if (!g_str_equal (pp_plot_get_name (&g_array_index (self->plots, PpPlot, p), timeline->trace), chosen))
      g_array_remove_index_fast (self->plots, p);
  return self;
}

/* The pointer */

static PpPixels
get_pixel (const PpTimelineView *self, double x)
{
  PpPixels all = self->memory->pixels;
  return (PpPixels){ all.from + CLAMP (floor (x - self->memory->left), 0, all.n - 1.0) * all.tick_width, all.tick_width,
                     1 };
}

static gboolean
find_call (const PpTimelineView *self, const PpMark *mark, PpPoint point, PpTracedCall *call)
{
  return pp_timeline_find_call (self->timeline, mark->thread, mark->item / PP_N_ITEMS % (PP_MAX_LANES + 1),
                                get_pixel (self, point.x), call);
}

static char *
describe (gconstpointer data, const PpSelection *selection, const PpMark *mark, PpPoint point)
{
  const PpTimelineView *self = data;
  gsize index = mark->item / PP_N_ITEMS;
  PpTracedCall call;
  switch (mark->item < 0 || self->memory->pixels.n == 0 ? PP_N_ITEMS : mark->item % PP_N_ITEMS)
    {
    case PP_ITEM_LANE:
      return find_call (self, mark, point, &call)
                 ? pp_timeline_describe_call (self->timeline, selection, mark->thread, &call)
                 : NULL;
    case PP_ITEM_MESSAGE:
      return pp_timeline_describe_message (self->timeline, mark->thread, index);
    case PP_ITEM_PLOT:
      return pp_timeline_describe_plot (self->timeline, &g_array_index (self->plots, PpPlot, index), mark->thread,
                                        get_pixel (self, point.x));
    case PP_ITEM_STRIP:
      return pp_timeline_describe_strip (self->timeline, get_pixel (self, point.x));
    default:
      return NULL;
    }
}

/* The option lists the threads that differ from what Call Stacks says. */
static void
toggle_stack (const PpTimelineView *self, guint thread, PpSelection *selection)
{
  gboolean usual = pp_selection_get_number (selection, PP_TIMELINE_STACKS, 0) != 0;
  g_autoptr (GString) keys = g_string_new (NULL);
  for (guint t = 0; t < self->timeline->n_threads; t++)
    if ((self->is_open[t] != usual) != (t == thread))
      {
        g_autofree char *key = pp_trial_dup_thread_key (selection->trial, t);
        g_string_append_printf (keys, keys->len > 0 ? " %s" : "%s", key);
      }
  pp_selection_set_option (selection, PP_TIMELINE_OPEN, keys->len > 0 ? keys->str : NULL);
}

static gboolean
click (gconstpointer data, const PpClick *click, PpSelection *selection, const char **view)
{
  const PpTimelineView *self = data;
  const PpMark *mark = click->mark;
  if (mark == NULL)
    selection->function = PP_NONE;
  if (mark == NULL || mark->item < 0)
    return FALSE;

  PpTracedCall call;
  PpItemKind kind = mark->item % PP_N_ITEMS;
  if (mark->thread != PP_THREAD_NONE)
    selection->thread = mark->thread;
  if (kind == PP_ITEM_LABEL && !click->drill)
    toggle_stack (self, mark->thread, selection);
  if (kind == PP_ITEM_LANE)
    selection->function = find_call (self, mark, click->point, &call)
                              ? self->timeline->functions[self->timeline->own_keys[call.path] - 1]
                              : PP_NONE;

  static const char *const drilled[PP_N_ITEMS]
      = { [PP_ITEM_LANE] = "function", [PP_ITEM_LABEL] = "routines", [PP_ITEM_MESSAGE] = "comm" };
  if (click->drill && (kind != PP_ITEM_LANE || selection->function != PP_NONE))
    *view = drilled[kind];
  return TRUE;
}

static gboolean
choose_threads (const PpTimelineView *self, const PpScene *scene, const PpViewport *viewport, double top, double bottom,
                PpSelection *selection)
{
  g_autoptr (GArray) rows = pp_rows_arrange (self, selection, scene->theme->line_height, scene->plot.height, FALSE);
  g_autoptr (GArray) threads = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint r = 0; r < rows->len; r++)
    {
      const PpRow *row = &g_array_index (rows, PpRow, r);
      double y = scene->plot.y - viewport->scroll.y + row->y;
      for (guint t = row->first; y + row->height > top && y <= bottom && t < row->first + row->n_threads; t++)
        g_array_append_val (threads, t);
    }
  if (threads->len > 0)
    pp_selection_focus_threads (selection, threads);
  return threads->len > 0;
}

/* A drag across the plot chooses a time range, and one down the labels chooses threads. */
static gboolean
enclose (gconstpointer data, const PpScene *scene, const PpViewport *viewport, const PpPoint *path, guint n_points,
         PpSelection *selection)
{
  const PpTimelineView *self = data;
  PpPoint first = path[0], last = path[n_points - 1];
  if (first.x < scene->plot.x && fabs (last.y - first.y) > fabs (last.x - first.x))
    return choose_threads (self, scene, viewport, fmin (first.y, last.y), fmax (first.y, last.y), selection);

  PpPixels from = get_pixel (self, fmin (first.x, last.x)), to = get_pixel (self, fmax (first.x, last.x));
  return to.from > from.from
         && pp_selection_set_time_range (selection, (gint64)from.from, (gint64)ceil (to.from + to.tick_width), NULL);
}

/* The search */

static gboolean
find_occurrence (const PpTimelineView *self)
{
  const PpTimeline *timeline = self->timeline;
  PpOccurrence *found = &self->memory->found;
  PpPixels pixels = self->memory->pixels;
  PpOccurrence next = *found;
  if (next.thread == PP_NONE || next.cursor.start < floor (pixels.from)
      || next.cursor.start > pixels.from + (pixels.n + 1) * pixels.tick_width)
    next = (PpOccurrence){ PP_NONE, { .start = (gint64)pixels.from } };
  if (!pp_occurrence_advance (&next, timeline->trial, timeline->matches))
    {
      next = (PpOccurrence){ PP_NONE, { .start = timeline->trace->from } };
      pp_occurrence_advance (&next, timeline->trial, timeline->matches);
    }
  *found = next;
  return found->thread != PP_NONE;
}

static gboolean
find_next (gconstpointer data, const PpSelection *selection, const PpScene *scene, PpViewport *viewport)
{
  const PpTimelineView *self = data;
  if (self->memory->pixels.n == 0 || !find_occurrence (self))
    return FALSE;
  const PpTimeline *timeline = self->timeline;
  const PpOccurrence *found = &self->memory->found;
  PpTracedCall call
      = pp_cursor_get_call (&found->cursor, timeline->trace, timeline->trace->paths[found->cursor.path].depth);
  double span = pp_timeline_get_span (timeline), duration = MAX (call.end - call.start, 1);
  double width = duration / self->memory->pixels.tick_width;
  if (width < LEAST_FOUND_WIDTH || width > scene->plot.width / 2)
    viewport->zoom = FOUND_SHARE * span / duration;
  viewport->zoom = CLAMP (viewport->zoom, 1, pp_timeline_get_max_zoom (timeline));
  double start = (call.start - timeline->trace->from) / span * viewport->zoom;
  viewport->scroll.x = scene->plot.width * CLAMP (start - (1 - FOUND_SHARE) / 2, 0, viewport->zoom - 1);

  g_autoptr (GArray) rows = pp_rows_arrange (self, selection, scene->theme->line_height, scene->plot.height, FALSE);
  const PpRow *row = pp_rows_find (rows, found->thread);
  if (row->y < viewport->scroll.y || row->y + row->height > viewport->scroll.y + scene->plot.height)
    viewport->scroll.y = fmax (0, row->y - fmax (0, scene->plot.height - row->height) / 2);
  return TRUE;
}

/* Settings */

static char **
list_plots (const PpSelection *selection)
{
  const PpTrace *trace = pp_trial_get_trace (selection->trial);
  g_autoptr (GStrvBuilder) choices = g_strv_builder_new ();
  g_autoptr (GArray) plots = trace != NULL ? pp_plots_list (trace) : NULL;
  for (guint p = 0; plots != NULL && p < plots->len; p++)
    {
      if (p == 0)
        g_strv_builder_add_many (choices, "", _ ("None"), ALL_PLOTS, _ ("All, Under Stacks"), NULL);
      const char *name = pp_plot_get_name (&g_array_index (plots, PpPlot, p), trace);
      g_autofree char *label = pp_text_dup_printable (name);
      g_strv_builder_add_many (choices, name, label, NULL);
    }
  return g_strv_builder_end (choices);
}

static void
forget_open_threads (PpSelection *selection)
{
  pp_selection_set_option (selection, PP_TIMELINE_OPEN, NULL);
}

static const PpViewOption options[] = {
  { PP_TIMELINE_STACKS, N_ ("Call Stacks"), PP_OPTION_TOGGLE, "0", .changed = forget_open_threads },
  { PP_TIMELINE_MESSAGES, N_ ("Messages"), PP_OPTION_TOGGLE, "1" },
  { PP_TIMELINE_FIT, N_ ("Fit Threads"), PP_OPTION_TOGGLE, "1" },
  { PP_TIMELINE_PLOT, N_ ("Plots"), PP_OPTION_CHOICE, "", .list_choices = list_plots },
  { NULL },
};

const PpView pp_view_timeline = {
  .name = "timeline",
  .title = N_ ("Timeline"),
  .uses = PP_USES_SEARCH,
  .options = options,
  .tabulate = pp_trace_tabulate_calls,
  .prepare = prepare,
  .free = (GDestroyNotify)view_free,
  .navigation = PP_NAVIGATE_ZOOM_X,
  .max_zoom = 1e12,
  .layout = pp_timeline_lay_out,
  .describe = describe,
  .click = click,
  .enclose = enclose,
  .find_next = find_next,
};
