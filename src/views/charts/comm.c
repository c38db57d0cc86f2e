/* The communication matrix: senders down, receivers across. */
#include "model/events/comm.h"
#include "model/events/events.h"
#include "views/parts/parts.h"

#define MAX_CELLS_ACROSS 256
#define MIN_CELL_SIZE 1.5

typedef struct
{
  GArray *links;
  double *values; /* of each link */
  char *title;
  PpAxis scale;
  double first_rank, n_ranks;
} Matrix;

/* The cells in sight. Each is @span ranks wide and high, and shows the largest of its links. */
typedef struct
{
  PpAxis x, y;
  gint64 span, first_column, first_row, n_across;
} Window;

static const char *const statistic_choices[] = {
  "total", N_ ("Total Volume"),    "samples", N_ ("Number of Messages"), "min",    N_ ("Smallest Message"),
  "max",   N_ ("Largest Message"), "mean",    N_ ("Mean Message Size"),  "stddev", N_ ("Deviation of Message Sizes"),
  NULL,
};

static void
measure (Matrix *self, const PpSelection *selection, PpStatistic statistic)
{
  const PpTrial *trial = selection->trial;
  double low = pp_trial_get_thread_id (trial, 0).node, least_positive = INFINITY;
  double high = pp_trial_get_thread_id (trial, pp_trial_get_n_threads (trial) - 1).node;
  self->values = g_new (double, self->links->len);
  for (guint i = 0; i < self->links->len; i++)
    {
      const PpLink *link = &g_array_index (self->links, PpLink, i);
      double value = self->values[i] = pp_samples_get_statistic (&link->sizes, statistic);
      low = MIN (low, MIN (link->sender, link->receiver));
      high = MAX (high, MAX (link->sender, link->receiver));
      self->scale.max = fmax (self->scale.max, value);
      least_positive = value > 0 ? MIN (least_positive, value) : least_positive;
    }
  self->first_rank = low;
  self->n_ranks = high - low + 1;
  self->scale.log = pp_selection_get_number (selection, "comm-log", 0) != 0 && self->scale.max > 0;
  self->scale.min = self->scale.log ? least_positive : 0;
}

static gpointer
prepare (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  g_autofree char *path = NULL;
  GArray *links = pp_comm_dup_selected_links (selection, &path, error);
  if (links == NULL)
    return NULL;

  PpStatistic statistic = pp_selection_get_statistic (selection, "comm-value", PP_STATISTIC_TOTAL);
  Matrix *self = g_new0 (Matrix, 1);
  self->links = links;
  self->title = path != NULL ? g_strdup_printf (_ ("Messages under %s"), path) : g_strdup (_ ("Communication Matrix"));
  self->scale.title = _ (statistic_choices[2 * statistic + 1]);
  self->scale.whole = statistic == PP_STATISTIC_COUNT;
  self->scale.unit = self->scale.whole ? pp_unit_plain : pp_unit_bytes;
  measure (self, selection, statistic);
  return self;
}

static void
matrix_free (gpointer data)
{
  Matrix *self = data;
  g_array_unref (self->links);
  g_free (self->values);
  g_free (self->title);
  g_free (self);
}

/* Without the faintest part of the scale, in which a lone small cell would be lost. */
static PpColor
get_color (const PpTheme *theme, double position)
{
  return pp_palette_get_sequential (theme, 0.18 + 0.82 * position);
}

/* A rank's cell reaches half a rank to each side of its tick. */
static PpAxis
get_rank_axis (const Matrix *self, const char *title, double scroll, double side, double zoom)
{
  double first = self->first_rank - 0.5 + self->n_ranks * CLAMP (scroll, 0, side * (zoom - 1)) / (side * zoom);
  return (PpAxis){ first, first + self->n_ranks / zoom, .title = title, .whole = TRUE, .exact = TRUE, .no_grid = TRUE };
}

static double
get_most_cells (double side)
{
  return MIN (MAX_CELLS_ACROSS, side / MIN_CELL_SIZE);
}

static Window
add_axes (const Matrix *self, const PpViewport *viewport, PpScene *scene, cairo_rectangle_t area)
{
  g_autofree char *last = pp_format_number (self->first_rank + self->n_ranks);
  double label_width = pp_scene_measure (scene, last, 0), zoom = MAX (viewport->zoom, 1);
  cairo_rectangle_t room = pp_chart_get_plot (scene, area, label_width);
  double side = MAX (MIN (room.width, room.height), 1);
  area.x += round ((room.width - side) / 2);
  area.width -= room.width - side;
  area.height -= room.height - side;

  Window window = { get_rank_axis (self, _ ("Receiver (rank)"), viewport->scroll.x, side, zoom),
                    get_rank_axis (self, _ ("Sender (rank)"), viewport->scroll.y, side, zoom) };
  window.y.flip = TRUE;
  window.y.label_width = label_width;
  cairo_rectangle_t plot = pp_chart_add_axes (scene, area, &window.x, &window.y);
  pp_scene_set_plot (scene, plot, side * zoom, side * zoom);
  pp_scene_add_box (scene, (cairo_rectangle_t){ plot.x, plot.y - 1, side + 1, 1 }, scene->theme->grid);
  pp_scene_add_box (scene, (cairo_rectangle_t){ plot.x + side, plot.y, 1, side }, scene->theme->grid);

  window.span = ceil (self->n_ranks / zoom / get_most_cells (side));
  window.first_column = floor ((window.x.min + 0.5 - self->first_rank) / window.span);
  window.first_row = floor ((window.y.min + 0.5 - self->first_rank) / window.span);
  window.n_across = ceil (self->n_ranks / zoom / window.span) + 1;
  return window;
}

/* For each cell, a row at a time: the index + 1 of its largest link, or 0. */
static guint *
dup_cells (const Matrix *self, const Window *window)
{
  guint *cells = g_new0 (guint, window->n_across * window->n_across);
  gint64 top = self->first_rank + window->first_row * window->span;
  gint64 left = self->first_rank + window->first_column * window->span, extent = window->n_across * window->span;
  for (guint i = 0; i < self->links->len; i++)
    {
      const PpLink *link = &g_array_index (self->links, PpLink, i);
      gint64 down = link->sender - top, across = link->receiver - left;
      if (down < 0 || down >= extent || across < 0 || across >= extent)
        continue;
      guint *cell = &cells[down / window->span * window->n_across + across / window->span];
      if (*cell == 0 || self->values[i] > self->values[*cell - 1])
        *cell = i + 1;
    }
  return cells;
}

static void
add_cell (const Matrix *self, const Window *window, gint64 cell, guint link, PpScene *scene)
{
  gint64 row = window->first_row + cell / window->n_across, column = window->first_column + cell % window->n_across;
  double x = self->first_rank - 0.5 + column * window->span, y = self->first_rank - 0.5 + row * window->span;
  double left = round (pp_axis_place (&window->x, x)), right = round (pp_axis_place (&window->x, x + window->span));
  double top = round (pp_axis_place (&window->y, y)), bottom = round (pp_axis_place (&window->y, y + window->span));
  double gap = scene->plot.width / window->n_across >= 10 ? 1 : 0;
  PpColor color = get_color (scene->theme, pp_axis_get_position (&self->scale, self->values[link]));
  cairo_rectangle_t box = { left, top, right - left - gap, bottom - top - gap };
  PpMark *mark = pp_scene_add_box (scene, box, color);
  mark->flags = PP_MARK_CLIPPED;
  mark->item = link;

  if (box.width < 3.5 * scene->theme->line_height)
    return;
  g_autofree char *value = pp_unit_format (&self->scale.unit, self->values[link], PP_TIME_AUTO);
  pp_chart_add_cell_text (scene, box, value, color);
}

static void
layout (gconstpointer data, const PpSelection *selection, const PpViewport *viewport, PpScene *scene)
{
  Matrix self = *(const Matrix *)data;
  cairo_rectangle_t area = pp_chart_begin (scene, selection, 0, self.title);
  cairo_rectangle_t room = pp_chart_get_plot (scene, area, 2 * scene->theme->line_height);
  if (self.n_ranks > get_most_cells (MIN (room.width, room.height - pp_scale_get_height (scene))))
    pp_chart_add_note (scene, &area, "%s", _ ("Where pairs of ranks share a cell, it shows the largest value."));
  pp_chart_add_scale (scene, &area, &self.scale, get_color, _ ("No messages"));

  Window window = add_axes (&self, viewport, scene, area);
  g_autofree guint *cells = dup_cells (&self, &window);
  for (gint64 cell = 0; cell < window.n_across * window.n_across; cell++)
    if (cells[cell] != 0)
      add_cell (&self, &window, cell, cells[cell] - 1, scene);
}

static char *
describe (gconstpointer data, const PpSelection *selection, const PpMark *mark, PpPoint point)
{
  const Matrix *self = data;
  const PpLink *link = &g_array_index (self->links, PpLink, mark->item);
  GString *out = g_string_new (NULL);
  g_string_printf (out, _ ("From rank %d to rank %d"), link->sender, link->receiver);
  for (PpStatistic statistic = 0; statistic < PP_N_STATISTICS; statistic++)
    pp_tooltip_add_value (out, _ (statistic_choices[2 * statistic + 1]),
                          statistic == PP_STATISTIC_COUNT ? &pp_unit_plain : &pp_unit_bytes,
                          pp_samples_get_statistic (&link->sizes, statistic), PP_TIME_AUTO);
  return g_string_free (out, FALSE);
}

/* A click selects the sender, and a double click lists its events. */
static gboolean
click (gconstpointer data, const PpClick *click, PpSelection *selection, const char **view)
{
  const Matrix *self = data;
  if (click->mark == NULL)
    return FALSE;
  PpThreadId sender = { g_array_index (self->links, PpLink, click->mark->item).sender };
  int thread = pp_trial_find_thread (selection->trial, sender);
  if (thread == PP_THREAD_NONE)
    return FALSE;
  selection->thread = thread;
  *view = click->drill ? "events" : NULL;
  return TRUE;
}

static char **
list_paths (const PpSelection *selection)
{
  g_autoptr (PpComm) comm = pp_comm_new (selection->trial, NULL);
  g_autoptr (GStrvBuilder) choices = g_strv_builder_new ();
  g_strv_builder_add_many (choices, "", _ ("All Paths"), NULL);
  for (guint layer = 1; comm != NULL && layer < pp_comm_get_n_layers (comm); layer++)
    {
      g_autofree char *label = pp_event_dup_caller_label (selection->trial, pp_comm_get_layer_name (comm, layer));
      g_strv_builder_add_many (choices, pp_comm_get_layer_name (comm, layer), label, NULL);
    }
  return g_strv_builder_end (choices);
}

static const PpViewOption options[] = {
  { "comm-value", N_ ("Dataset"), PP_OPTION_CHOICE, "total", statistic_choices },
  { "comm-path", N_ ("Callpath"), PP_OPTION_CHOICE, "", .list_choices = list_paths },
  { "comm-log", N_ ("Log Scale"), PP_OPTION_TOGGLE, "0" },
  { NULL },
};

const PpView pp_view_comm = {
  .name = "comm",
  .title = N_ ("Communication Matrix"),
  .options = options,
  .tabulate = pp_comm_tabulate,
  .prepare = prepare,
  .free = matrix_free,
  .navigation = PP_NAVIGATE_ZOOM,
  .max_zoom = 4096,
  .layout = layout,
  .describe = describe,
  .click = click,
};
