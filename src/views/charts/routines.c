/* The functions of one thread or summary as a flat bar chart. */
#include "views/charts/routine-bars.h"
#include "views/parts/options.h"

#define USES                                                                                                           \
  (PP_USES_METRIC | PP_USES_VALUE | PP_USES_THREAD | PP_USES_LAYER | PP_USES_SORT | PP_USES_PERCENT | PP_USES_SEARCH)

typedef struct
{
  GArray *ranked;
  PpRoutineBars bars;
} Routines;

static gpointer
prepare (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) ranked = pp_rank_functions (selection);
  if (ranked->len == 0)
    {
      pp_selection_fail_empty (selection, error);
      return NULL;
    }
  Routines *self = g_new (Routines, 1);
  self->bars = (PpRoutineBars){ (const PpRanked *)ranked->data, ranked->len };
  self->ranked = g_steal_pointer (&ranked);
  pp_routine_bars_measure (&self->bars, selection);
  return self;
}

static void
routines_free (gpointer data)
{
  Routines *self = data;
  g_array_unref (self->ranked);
  g_free (self);
}

static void
layout (gconstpointer data, const PpSelection *selection, const PpViewport *viewport, PpScene *scene)
{
  const Routines *self = data;
  cairo_rectangle_t area = pp_chart_begin_measure (scene, selection, USES, NULL);
  pp_routine_bars_add_legend (selection, scene, &area);
  pp_routine_bars_add (&self->bars, selection, viewport, scene, area);
}

static const PpViewOption options[] = { PP_OPTION_ROLL_UP, { NULL } };

const PpView pp_view_routines = {
  .name = "routines",
  .title = N_ ("Routines"),
  .uses = USES,
  .options = options,
  .tabulate = pp_routines_tabulate,
  .prepare = prepare,
  .free = routines_free,
  .navigation = PP_NAVIGATE_SCROLL,
  .layout = layout,
};
