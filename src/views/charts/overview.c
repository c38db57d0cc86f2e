/* The first thing to see: the top routines by name, above every thread as stacked bars in the same colours. */
#include "views/analysis/finding-list.h"
#include "views/charts/routine-bars.h"
#include "views/charts/thread-bars.h"
#include "views/parts/options.h"

#define USES                                                                                                           \
  (PP_USES_METRIC | PP_USES_VALUE | PP_USES_THREAD | PP_USES_LAYER | PP_USES_SORT | PP_USES_PERCENT | PP_USES_SEARCH)
#define MAX_LISTED 24

typedef struct
{
  PpStack *stack;
  const PpFindings *findings; /* the trial's; or NULL */
  /* The largest routines in the selection's order, and the place of each by size. How many are listed depends on the
   * height, and whatever the order, those are the largest. */
  PpRanked top[MAX_LISTED];
  guint places[MAX_LISTED];
  guint n_top;
} Overview;

static void
find_top (Overview *self, const PpSelection *selection)
{
  gboolean by_size = selection->sort == PP_SORT_VALUE && !selection->reverse;
  g_autoptr (GArray) largest = pp_rank_largest (selection, selection->thread);
  g_autoptr (GArray) sorted = by_size ? g_array_ref (largest) : pp_rank_functions (selection);
  guint n = MIN (largest->len, MAX_LISTED);
  for (guint i = 0; i < sorted->len && self->n_top < n; i++)
    for (guint place = 0; place < n; place++)
      if (g_array_index (largest, PpRanked, place).index == g_array_index (sorted, PpRanked, i).index)
        {
          self->top[self->n_top] = g_array_index (sorted, PpRanked, i);
          self->places[self->n_top++] = place;
        }
  pp_routine_bars_measure (&(PpRoutineBars){ self->top, self->n_top }, selection);
}

static gpointer
prepare (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  PpStack *stack = pp_stack_new (selection, cancellable, error);
  if (stack == NULL)
    return NULL;
  Overview *self = g_new0 (Overview, 1);
  self->stack = stack;
  if (pp_selection_get_number (selection, "findings", 1) != 0)
    self->findings = pp_trial_get_findings (selection->trial, NULL);
  find_top (self, selection);
  return self;
}

static void
overview_free (gpointer data)
{
  Overview *self = data;
  pp_stack_free (self->stack);
  g_free (self);
}

/* The threads take what they need, up to a little over half. */
static guint
count_listed (const Overview *self, const PpSelection *selection, const PpScene *scene, double height)
{
  double room = height - MIN (pp_thread_bars_get_height (selection, scene), 0.54 * height);
  double fitting = (room - pp_bars_get_height (scene, 0)) / pp_bars_get_row_height (scene);
  return MIN (MAX (fitting, 1), self->n_top);
}

static void
layout (gconstpointer data, const PpSelection *selection, const PpViewport *viewport, PpScene *scene)
{
  const Overview *self = data;
  const PpStack *stack = self->stack;
  cairo_rectangle_t area = pp_chart_begin_measure (scene, selection, USES, NULL);
  pp_finding_list_add_short (self->findings, selection, viewport, scene, &area);
  pp_routine_bars_add_legend (selection, scene, &area);
  g_autofree PpColor *stack_colors
      = pp_palette_dup_distinct (scene->theme, selection->trial, stack->functions, stack->n_functions);

  PpRanked rows[MAX_LISTED];
  PpColor colors[MAX_LISTED];
  PpRoutineBars bars = { rows, 0, colors };
  guint n_listed = count_listed (self, selection, scene, area.height), n_named = 0;
  for (guint i = 0; i < self->n_top; i++)
    {
      if (self->places[i] >= n_listed)
        continue;
      rows[bars.n_rows] = self->top[i];
      colors[bars.n_rows] = pp_palette_get_function (scene->theme, selection->trial, self->top[i].index);
      for (guint slot = 0; slot < stack->n_functions; slot++)
        if (stack->functions[slot] == self->top[i].index)
          {
            colors[bars.n_rows] = stack_colors[slot];
            n_named++;
          }
      bars.n_rows++;
    }

  pp_routine_bars_measure (&bars, selection);
  guint n_lines = bars.n_rows + (bars.n_weighty < bars.n_rows);
  pp_routine_bars_add (&bars, selection, NULL, scene, pp_box_cut_top (&area, pp_bars_get_height (scene, n_lines)));
  pp_box_cut_top (&area, round (scene->theme->line_height / 3));
  pp_thread_bars_add (stack, stack_colors, n_named, selection, viewport, scene, area);
}

static char *
describe (gconstpointer data, const PpSelection *selection, const PpMark *mark, PpPoint point)
{
  const Overview *self = data;
  char *finding = pp_finding_list_describe (self->findings, selection, mark);
  return finding != NULL ? finding : pp_thread_bars_describe (self->stack, selection, mark);
}

static gboolean
click (gconstpointer data, const PpClick *click, PpSelection *selection, const char **view)
{
  const Overview *self = data;
  return pp_finding_list_click (self->findings, click, selection, view);
}

static const PpViewOption options[] = {
  PP_OPTION_THREAD_ORDER,
  PP_OPTION_ROLL_UP,
  { "fit-threads", N_ ("Fit All Threads"), PP_OPTION_TOGGLE, "1" },
  { "stack", N_ ("Stack Bars Together"), PP_OPTION_TOGGLE, "1" },
  { "findings", N_ ("Findings"), PP_OPTION_TOGGLE, "1" },
  { NULL },
};

const PpView pp_view_overview = {
  .name = "overview",
  .title = N_ ("Overview"),
  .uses = USES,
  .options = options,
  .tabulate = pp_routines_tabulate,
  .prepare = prepare,
  .free = overview_free,
  .navigation = PP_NAVIGATE_SCROLL,
  .layout = layout,
  .describe = describe,
  .click = click,
};
