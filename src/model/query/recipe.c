#include "model/query/recipe.h"

#include "model/cube/cache.h"
#include "model/prefetch.h"

/* Further on in a column, the processor sees for itself what comes next. */
#define CELLS_AHEAD 64
#define CACHE_LINE 64

typedef gpointer (*ComputeFunc) (const PpTrial *trial, const PpRecipe *recipe);

PpRecipe
pp_recipe_for (const PpTrial *trial, PpMeasure measure)
{
  static const PpStep counts[] = { { PP_OP_COUNT, PP_COLUMN_CALLS }, { PP_OP_COUNT, PP_COLUMN_CHILDREN } };
  static const PpFormula calls = { &counts[0], 1 }, children = { &counts[1], 1 };
  if (measure.value == PP_VALUE_CALLS || measure.value == PP_VALUE_CHILDREN)
    return (PpRecipe){ .formula = measure.value == PP_VALUE_CALLS ? &calls : &children, .additive = TRUE };

  const PpMetric *metric = pp_trial_get_metric (trial, measure.metric);
  gboolean per_call = measure.value == PP_VALUE_EXCLUSIVE_PER_CALL || measure.value == PP_VALUE_INCLUSIVE_PER_CALL;
  return (PpRecipe){ .formula = metric->formula,
                     .inclusive = measure.value == PP_VALUE_INCLUSIVE || measure.value == PP_VALUE_INCLUSIVE_PER_CALL,
                     .per_call = per_call,
                     .additive = metric->unit.additive && !per_call };
}

guint
pp_recipe_get_column (const PpRecipe *self)
{
  if (self->formula->n_steps > 1 || self->per_call)
    return PP_NONE;
  return pp_step_get_column (self->formula->steps, self->inclusive);
}

GArray *
pp_recipe_list_columns (const PpRecipe *self, guint n_columns)
{
  GArray *columns = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint column = 0; column < n_columns; column++)
    {
      gboolean read = self->per_call && column == PP_COLUMN_CALLS;
      for (guint s = 0; s < self->formula->n_steps && !read; s++)
        read = pp_step_get_column (&self->formula->steps[s], self->inclusive) == column;
      if (read)
        g_array_append_val (columns, column);
    }
  return columns;
}

const double *
pp_recipe_apply (const PpRecipe *self, const PpCells *cells, guint first, guint n, double *scratch)
{
  guint column = pp_recipe_get_column (self);
  if (column != PP_NONE)
    return pp_cells_get_column (cells, column) + first;

  pp_formula_evaluate (self->formula, self->inclusive, cells->columns + first, cells->n, n, scratch);
  const double *calls = pp_cells_get_column (cells, PP_COLUMN_CALLS) + first;
  for (guint i = 0; self->per_call && i < n; i++)
    scratch[i] = calls[i] > 0 ? scratch[i] / calls[i] : NAN;
  return scratch;
}

const PpCells *
pp_trial_peek_ahead (const PpTrial *self, const guint *order, guint place)
{
  guint last = self->n_threads - 1, soon = MIN (place + PP_AHEAD / 2, last), later = MIN (place + PP_AHEAD, last);
  if (order != NULL)
    pp_prefetch (&self->threads[order[MIN (place + 2 * PP_AHEAD, last)]]);
  pp_prefetch (&self->threads[order != NULL ? order[later] : later]->cells);
  return &self->threads[order != NULL ? order[soon] : soon]->cells;
}

static void
prefetch_items (const void *items, gsize size, gsize first, gsize n)
{
  for (gsize at = first * size; at < (first + n) * size; at += CACHE_LINE)
    pp_prefetch ((const char *)items + at);
}

void
pp_recipe_prefetch (const PpRecipe *self, const PpCells *cells, guint part, guint n_parts)
{
  guint size = cells->n / n_parts, first = size * part, n = MIN (size, CELLS_AHEAD);
  prefetch_items (cells->functions, sizeof (guint), first, n);
  if (self->per_call)
    prefetch_items (pp_cells_get_column (cells, PP_COLUMN_CALLS), sizeof (double), first, n);
  for (guint s = 0; s < self->formula->n_steps; s++)
    {
      guint column = pp_step_get_column (&self->formula->steps[s], self->inclusive);
      if (column != PP_NONE)
        prefetch_items (pp_cells_get_column (cells, column), sizeof (double), first, n);
    }
}

typedef struct
{
  const PpTrial *trial;
  const PpRecipe *recipe;
  ComputeFunc compute;
} Request;

static gpointer
serve (gpointer data)
{
  Request *request = data;
  return request->compute (request->trial, request->recipe);
}

gconstpointer
pp_recipe_remember (const PpRecipe *self, const PpTrial *trial, ComputeFunc compute)
{
  guintptr question[] = { (guintptr)compute, self->inclusive, self->per_call, self->additive };
  PpSpan steps = { (const char *)self->formula->steps, self->formula->n_steps * sizeof (PpStep) };
  return pp_cache_get (trial->cache, (PpSpan){ (const char *)question, sizeof question }, steps, serve,
                       &(Request){ trial, self, compute });
}
