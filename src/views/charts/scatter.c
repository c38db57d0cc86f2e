/* A point for each thread, placed by two of its values. A lasso narrows the selection to the threads inside it. */
#include "model/threads/covariates.h"
#include "model/threads/threads.h"
#include "views/parts/parts.h"

#define USES (PP_USES_METRIC | PP_USES_VALUE | PP_USES_FUNCTION)
#define MAX_SINGLE_DOTS 4096
#define MAX_LABELLED_DOTS 16
#define GRID_SIZE 150

/* With many threads, one dot stands for all in its cell of a grid. */
typedef struct
{
  guint thread, count;
} Dot;

typedef struct
{
  PpCovariates *variables;
  PpAxis x, y;
  GArray *dots;
} Scatter;

static PpAxis
get_axis (const PpVariable *variable)
{
  double margin = (variable->max - variable->min) / 20;
  if (!(margin > 1e-9 * fabs (variable->max)))
    margin = variable->max != 0 ? fabs (variable->max) / 20 : 1;
  return (PpAxis){ variable->min - margin, variable->max + margin, variable->unit, .title = variable->label,
                   .exact = TRUE };
}

static guint
find_cell (const PpAxis *axis, double value)
{
  double position = pp_axis_get_position (axis, value) * GRID_SIZE;
  return position > 0 ? MIN (position, GRID_SIZE - 1) : 0;
}

static void
collect_dots (Scatter *self, guint n_threads)
{
  const PpCovariates *variables = self->variables;
  g_autofree guint *cells = g_new0 (guint, GRID_SIZE * GRID_SIZE); /* a dot's index + 1 */
  self->dots = g_array_new (FALSE, FALSE, sizeof (Dot));
  for (guint thread = 0; thread < n_threads; thread++)
    {
      if (isnan (variables->x.values[thread]))
        continue;
      guint *cell = &cells[find_cell (&self->x, variables->x.values[thread]) * GRID_SIZE
                           + find_cell (&self->y, variables->y.values[thread])];
      if (*cell == 0 || variables->n_present <= MAX_SINGLE_DOTS)
        *cell = g_array_append_vals (self->dots, &(Dot){ thread }, 1)->len;
      g_array_index (self->dots, Dot, *cell - 1).count++;
    }
}

static gpointer
prepare (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  PpCovariates *variables = pp_covariates_new (selection, error);
  if (variables == NULL)
    return NULL;
  Scatter *self = g_new (Scatter, 1);
  *self = (Scatter){ variables, get_axis (&variables->x), get_axis (&variables->y) };
  collect_dots (self, pp_trial_get_n_threads (selection->trial));
  return self;
}

static void
scatter_free (gpointer data)
{
  Scatter *self = data;
  pp_covariates_free (self->variables);
  g_array_unref (self->dots);
  g_free (self);
}

static PpPoint
place (const Scatter *self, cairo_rectangle_t plot, guint thread)
{
  return (PpPoint){ plot.x + plot.width * pp_axis_get_position (&self->x, self->variables->x.values[thread]),
                    plot.y + plot.height * (1 - pp_axis_get_position (&self->y, self->variables->y.values[thread])) };
}

static PpMark *
add_dot (const Scatter *self, PpScene *scene, guint thread, double size, PpColor color)
{
  PpPoint at = place (self, scene->plot, thread);
  PpMark *mark = pp_scene_add_box (scene, (cairo_rectangle_t){ at.x - size / 2, at.y - size / 2, size, size }, color);
  mark->shape = self->dots->len > MAX_SINGLE_DOTS ? PP_MARK_BOX : PP_MARK_DOT;
  mark->thread = thread;
  return mark;
}

/* On the side of the dot that faces the middle of the plot, unless the label would meet another dot or its label. */
static void
add_label (const Scatter *self, const PpTrial *trial, PpScene *scene, guint thread)
{
  g_autofree char *label = pp_trial_dup_thread_label (trial, thread);
  double line = scene->theme->line_height, width = pp_scene_measure (scene, label, 0);
  PpPoint at = place (self, scene->plot, thread);
  gboolean leftwards = at.x > scene->plot.x + scene->plot.width / 2;
  cairo_rectangle_t box = { leftwards ? at.x - line / 2 - width : at.x + line / 2, at.y - line / 2, width, line };
  cairo_rectangle_t around = pp_box_inset (box, -width - line / 2, -line / 4);
  for (guint i = 0; i < self->dots->len; i++)
    {
      guint other = g_array_index (self->dots, Dot, i).thread;
      if (other != thread && pp_box_contains (around, place (self, scene->plot, other)))
        return;
    }
  pp_scene_add_text (scene, box, label, scene->theme->dim_text, 0);
}

static void
layout (gconstpointer data, const PpSelection *selection, const PpViewport *viewport, PpScene *scene)
{
  const Scatter *self = data;
  const PpTheme *theme = scene->theme;
  g_autofree char *x_name = pp_trial_dup_function_label (selection->trial, self->variables->x.function);
  g_autofree char *y_name = pp_trial_dup_function_label (selection->trial, self->variables->y.function);
  g_autofree char *title = self->variables->x.function == self->variables->y.function
                               ? g_strdup (x_name)
                               : g_strdup_printf (_ ("%s against %s"), y_name, x_name);
  cairo_rectangle_t area = pp_chart_begin (scene, selection, USES, title);

  g_autofree char *count = pp_format_number (self->variables->n_present);
  g_autofree char *correlation = pp_format_ratio (round (100 * self->variables->correlation) / 100);
  pp_chart_add_note (
      scene, &area,
      viewport->export
          ? _ ("Threads with both values: %s. Correlation: %s.")
          : _ ("Threads with both values: %s. Correlation: %s. Draw around points to choose their threads."),
      count, correlation);
  PpAxis x = self->x, y = self->y;
  x.time_unit = y.time_unit = selection->time_unit;
  pp_scene_set_plot (scene, pp_chart_add_axes (scene, area, &x, &y), 0, 0);

  double size = theme->line_height * (self->dots->len <= 32 ? 0.6 : self->dots->len <= 1000 ? 0.45 : 0.28);
  for (guint i = 0; i < self->dots->len; i++)
    {
      const Dot *dot = &g_array_index (self->dots, Dot, i);
      guint opacity = MIN (0xa0 + 0x10 * log2 (dot->count), 0xff);
      add_dot (self, scene, dot->thread, size, (theme->accent & 0xffffff00) | opacity)->item = i;
      if (self->dots->len <= MAX_LABELLED_DOTS)
        add_label (self, selection->trial, scene, dot->thread);
    }
  if (selection->thread >= 0 && !isnan (self->variables->x.values[selection->thread]))
    add_dot (self, scene, selection->thread, size + 3, pp_palette_get_series (theme, 1))->stroke = theme->text;
}

static char *
describe (gconstpointer data, const PpSelection *selection, const PpMark *mark, PpPoint point)
{
  const Scatter *self = data;
  const PpVariable *x = &self->variables->x, *y = &self->variables->y;
  guint count = mark->item >= 0 ? g_array_index (self->dots, Dot, mark->item).count : 1;
  g_autofree char *label = pp_trial_dup_thread_label (selection->trial, mark->thread);
  g_autofree char *heading = count > 1 ? g_strdup_printf (_ ("%s and %u more"), label, count - 1) : g_strdup (label);
  GString *text = pp_tooltip_new (heading);
  pp_tooltip_add_value (text, x->label, &x->unit, x->values[mark->thread], selection->time_unit);
  pp_tooltip_add_value (text, y->label, &y->unit, y->values[mark->thread], selection->time_unit);
  return g_string_free (text, FALSE);
}

/* The lasso is filled into a mask, so that a thread costs one look-up however long the path is. */
static cairo_surface_t *
create_mask (const PpScene *scene, const PpPoint *path, guint n_points)
{
  cairo_surface_t *mask = cairo_image_surface_create (CAIRO_FORMAT_A8, scene->width + 1, scene->height + 1);
  cairo_t *cr = cairo_create (mask);
  cairo_set_antialias (cr, CAIRO_ANTIALIAS_NONE);
  for (guint i = 0; i < n_points; i++)
    cairo_line_to (cr, path[i].x, path[i].y);
  cairo_fill (cr);
  cairo_destroy (cr);
  cairo_surface_flush (mask);
  return mask;
}

static gboolean
enclose (gconstpointer data, const PpScene *scene, const PpViewport *viewport, const PpPoint *path, guint n_points,
         PpSelection *selection)
{
  const Scatter *self = data;
  cairo_surface_t *mask = create_mask (scene, path, n_points);
  const guchar *pixels = cairo_image_surface_get_data (mask);
  gsize stride = cairo_image_surface_get_stride (mask);
  g_autoptr (GArray) threads = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint thread = 0; pixels != NULL && thread < pp_trial_get_n_threads (selection->trial); thread++)
    {
      PpPoint at = place (self, scene->plot, thread);
      if (pp_box_contains ((cairo_rectangle_t){ 0, 0, scene->width, scene->height }, at)
          && pixels[(gsize)at.y * stride + (gsize)at.x] != 0)
        g_array_append_val (threads, thread);
    }
  cairo_surface_destroy (mask);

  if (threads->len == 0)
    return FALSE;
  /* Among these threads another function may be the largest, and take over the axis. */
  if (selection->function == PP_NONE)
    selection->function = self->variables->x.function;
  pp_selection_focus_threads (selection, threads);
  return TRUE;
}

static const PpViewOption options[] = {
  { "x-function", N_ ("X Function"), PP_OPTION_FUNCTION, "" },
  { "x-metric", N_ ("X Metric"), PP_OPTION_METRIC, "" },
  { "y-function", N_ ("Y Function"), PP_OPTION_FUNCTION, "" },
  { "y-metric", N_ ("Y Metric"), PP_OPTION_METRIC, "" },
  { NULL },
};

const PpView pp_view_scatter = {
  .name = "scatter",
  .title = N_ ("Scatter Plot"),
  .uses = USES,
  .options = options,
  .tabulate = pp_covariates_tabulate,
  .prepare = prepare,
  .free = scatter_free,
  .layout = layout,
  .describe = describe,
  .enclose = enclose,
};
