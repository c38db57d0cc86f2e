/* One function across all threads: a profile of them side by side, above a list with the statistics first. */
#include "views/parts/options.h"
#include "views/parts/selected.h"

#define USES (PP_USES_METRIC | PP_USES_VALUE | PP_USES_FUNCTION | PP_USES_SORT | PP_USES_PERCENT | PP_USES_SEARCH)
#define MIN_THREADS_FOR_PROFILE 17

static const int summaries[] = { PP_THREAD_MEAN, PP_THREAD_MIN, PP_THREAD_MAX, PP_THREAD_STDDEV };
static const PpMeasure calls = { 0, PP_VALUE_CALLS };

typedef struct
{
  guint function;
  GArray *ranked; /* threads */
  gboolean searched;
  double *values; /* by thread, as shown */
  guint *order;   /* the threads of the profile */
  double mean, min, max;
} Function;

static double
get_summary (const Function *self, const PpSelection *selection, int summary)
{
  return pp_trial_get_value (selection->trial, summary, self->function, selection->measure)
         * pp_selection_get_shown_factor (selection, summary);
}

/* The search is for threads, by label or host. One that finds none is taken to be left from
 * finding the function. */
static GArray *
rank_threads (const PpSelection *selection, guint function, gboolean *searched)
{
  g_autoptr (GArray) all = pp_rank_threads (selection, function);
  g_autoptr (GArray) found = pp_threads_search (selection, all);
  *searched = found->len > 0;
  return *searched ? g_steal_pointer (&found) : g_steal_pointer (&all);
}

static gpointer
prepare (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  guint function = pp_selection_require_function (selection, error);
  if (function == PP_NONE)
    return NULL;

  Function *self = g_new0 (Function, 1);
  self->function = function;
  self->ranked = rank_threads (selection, function, &self->searched);
  self->values = pp_selection_dup_shown_by_thread (selection, function);
  self->order = pp_trial_dup_thread_order (selection->trial, pp_selection_get_thread_order (selection), self->values);
  self->mean = get_summary (self, selection, PP_THREAD_MEAN);
  self->min = fmin (get_summary (self, selection, PP_THREAD_MIN), 0);
  self->max = fmax (get_summary (self, selection, PP_THREAD_MAX), 0);
  for (guint thread = 0; thread < pp_trial_get_n_threads (selection->trial); thread++)
    {
      self->min = fmin (self->min, self->values[thread]);
      self->max = fmax (self->max, self->values[thread]);
    }
  /* The trial computes what the columns need on first use, which must not fall to a layout. */
  pp_trial_get_percent (selection->trial, PP_THREAD_MEAN, function, selection->measure);
  pp_trial_get_stats (selection->trial, calls);
  return self;
}

static void
function_free (gpointer data)
{
  Function *self = data;
  g_array_unref (self->ranked);
  g_free (self->values);
  g_free (self->order);
  g_free (self);
}

static void
get_row (gconstpointer data, const PpSelection *selection, const PpTheme *theme, guint index, PpBarRow *row)
{
  const Function *self = data;
  const PpTrial *trial = selection->trial;
  if (index < G_N_ELEMENTS (summaries))
    {
      row->thread = summaries[index];
      row->value = get_summary (self, selection, row->thread);
      row->color = pp_palette_get_neutral (theme);
    }
  else
    {
      const PpRanked *ranked = &g_array_index (self->ranked, PpRanked, index - G_N_ELEMENTS (summaries));
      row->thread = ranked->index;
      row->value = self->values[ranked->index];
      row->color = pp_palette_get_function (theme, trial, self->function);
      row->flags = pp_palette_get_pattern (trial, self->function);
      row->dim = ranked->negligible;
      row->selected = row->thread == selection->thread;
    }
  row->label = pp_trial_dup_thread_label (trial, row->thread);
  row->columns[0]
      = pp_chart_format_value (selection, pp_trial_get_value (trial, row->thread, self->function, selection->measure));
  /* The other statistics belong to no one thread's run, and their percentages would not match those below. */
  if (row->thread < 0 && row->thread != PP_THREAD_MEAN)
    return;
  row->columns[1] = pp_chart_format_percent (selection, row->thread, self->function);
  row->columns[2] = pp_format_number (pp_trial_get_value (trial, row->thread, self->function, calls));
}

static void
add_mean_line (const Function *self, PpScene *scene, cairo_rectangle_t plot, const PpAxis *axis)
{
  const PpTheme *theme = scene->theme;
  double y = round (pp_axis_place (axis, self->mean)) + 0.5, right = plot.x + plot.width, line = theme->line_height;
  if (!isfinite (y))
    return;
  pp_scene_add_line (scene, (PpPoint[]){ { plot.x, y }, { right + 3, y } }, 2, theme->text, 1)->flags = PP_MARK_DASHED;
  pp_scene_add_text (scene, (cairo_rectangle_t){ right + 5, y - line / 2, scene->width - right - 5, line }, _ ("Mean"),
                     theme->text, 0);
}

static guint
count_columns (const PpSelection *selection, const PpScene *scene)
{
  return MIN (MAX (scene->width / 3, 1), pp_trial_get_n_threads (selection->trial));
}

/* Solid as far as all the threads from @first up to @end reach, and faint as far as any does. */
static void
add_column (const Function *self, guint first, guint end, PpColor color, const PpAxis *axis, cairo_rectangle_t column,
            PpScene *scene)
{
  double low = INFINITY, high = -INFINITY;
  for (guint i = first; i < end; i++)
    {
      double value = isfinite (self->values[self->order[i]]) ? self->values[self->order[i]] : 0;
      low = MIN (low, value);
      high = MAX (high, value);
    }
  double zero = round (pp_axis_place (axis, 0)), shared = pp_axis_place (axis, CLAMP (0, low, high));
  double top = pp_axis_place (axis, high), bottom = pp_axis_place (axis, low);
  if (high > low)
    pp_scene_add_box (scene, (cairo_rectangle_t){ column.x, top, column.width, bottom - top },
                      pp_color_mix (color, scene->theme->background, 0.45));
  pp_scene_add_box (scene, (cairo_rectangle_t){ column.x, MIN (shared, zero), column.width, fabs (shared - zero) },
                    color);
}

static void
add_profile (const Function *self, const PpSelection *selection, PpScene *scene, cairo_rectangle_t area)
{
  const PpTrial *trial = selection->trial;
  PpAxis axis = pp_chart_get_measure_axis (selection, self->min, self->max);
  axis.max *= 1.05;
  axis.exact = TRUE;
  pp_box_cut_right (&area, pp_scene_measure (scene, _ ("Mean"), 0));
  pp_box_cut_bottom (&area, round (1.6 * scene->theme->line_height));
  cairo_rectangle_t plot = pp_chart_add_axes (scene, area, NULL, &axis);
  pp_chart_add_thread_axis (scene, plot, trial, self->order, pp_selection_get_thread_order (selection));

  PpColor color = pp_palette_get_function (scene->theme, trial, self->function);
  guint n_threads = pp_trial_get_n_threads (trial), n_columns = count_columns (selection, scene);
  for (guint i = 0; i < n_columns; i++)
    {
      guint first = pp_part_start (n_threads, n_columns, i), end = pp_part_start (n_threads, n_columns, i + 1);
      guint thread = pp_threads_find_outlier (self->order + first, end - first, self->values, self->mean);
      cairo_rectangle_t column = pp_box_get_column (plot, n_columns, i);
      pp_scene_add_box (scene, column, 0)->thread = thread;
      pp_box_cut_right (&column, plot.width / n_columns >= 4 ? 1 : 0);
      add_column (self, first, end, (int)thread == selection->thread ? scene->theme->text : color, &axis, column,
                  scene);
    }
  add_mean_line (self, scene, plot, &axis);
}

static void
add_population_note (const Function *self, const PpSelection *selection, PpScene *scene, cairo_rectangle_t *area)
{
  guint population = pp_trial_get_population (selection->trial);
  guint present = pp_trial_get_stats (selection->trial, selection->measure)[self->function].n;
  if (present >= population)
    return;
  g_autofree char *some = pp_format_number (present), *all = pp_format_number (population);
  if (pp_selection_get_unit (selection).additive)
    pp_chart_add_note (scene, area, _ ("On %s of %s threads. The statistics count the others as 0."), some, all);
  else
    pp_chart_add_note (scene, area, _ ("On %s of %s threads. The statistics leave out the others."), some, all);
}

static void
layout (gconstpointer data, const PpSelection *selection, const PpViewport *viewport, PpScene *scene)
{
  const Function *self = data;
  g_autofree char *name = pp_trial_dup_function_label (selection->trial, self->function);
  cairo_rectangle_t area = pp_chart_begin_measure (scene, selection, self->searched ? PP_USES_SEARCH : 0, name);
  add_population_note (self, selection, scene, &area);
  if (pp_trial_get_n_threads (selection->trial) > count_columns (selection, scene))
    pp_chart_add_note (scene, &area, "%s", _ ("Where threads share a column, the faint part is their range."));
  if (pp_trial_get_n_threads (selection->trial) >= MIN_THREADS_FOR_PROFILE)
    add_profile (self, selection, scene, pp_box_cut_top (&area, round (0.36 * area.height)));

  PpBars bars = {
    .n_rows = G_N_ELEMENTS (summaries) + self->ranked->len,
    .get_row = get_row,
    .data = self,
    .selection = selection,
    .label_title = _ ("Thread"),
    .column_titles = { _ ("Value"), pp_selection_has_percent (selection) ? _ ("Share") : NULL,
                       selection->measure.value != PP_VALUE_CALLS ? _ ("Calls") : NULL },
    .axis = pp_chart_get_measure_axis (selection, self->min, self->max),
  };
  pp_chart_add_bars (scene, area, viewport, &bars);
}

static char *
describe (gconstpointer data, const PpSelection *selection, const PpMark *mark, PpPoint point)
{
  const Function *self = data;
  return pp_tooltip_describe_function (selection, mark->thread, self->function);
}

/* The order is that of the profile, which a few threads do without. */
static char **
list_orders (const PpSelection *selection)
{
  g_autoptr (GStrvBuilder) choices = g_strv_builder_new ();
  if (pp_trial_get_n_threads (selection->trial) >= MIN_THREADS_FOR_PROFILE)
    for (guint i = 0; pp_thread_order_choices[i] != NULL; i++)
      g_strv_builder_add (choices, i % 2 == 0 ? pp_thread_order_choices[i] : _ (pp_thread_order_choices[i]));
  return g_strv_builder_end (choices);
}

static const PpViewOption options[] = {
  { "thread-order", N_ ("Order Threads by"), PP_OPTION_CHOICE, "rank", pp_thread_order_choices, list_orders },
  { NULL },
};

const PpView pp_view_function = {
  .name = "function",
  .title = N_ ("Function"),
  .uses = USES,
  .options = options,
  .tabulate = pp_function_tabulate,
  .prepare = prepare,
  .free = function_free,
  .navigation = PP_NAVIGATE_SCROLL,
  .layout = layout,
  .describe = describe,
};
