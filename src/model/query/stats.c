/* Statistics over the threads. Each worker takes a range of functions through all threads in order, so nothing
 * has to be merged and the result is the same on any number of cores. */

#include "model/query/recipe.h"

#include "model/parallel.h"

/* Below this, starting a worker takes longer than the pass. */
#define MIN_CELLS_PER_PART 50000
#define BATCH 1024

typedef struct
{
  const PpTrial *trial;
  const PpRecipe *recipe;
  PpStats *stats;
  guint n_parts;
  /* For a ratio: the columns that it reads, and for each function their sums followed by the number of terms. */
  GArray *operands;
  double *operand_sums;
} Pass;

/* A thread counts only if it has every operand, so that both sides of a ratio cover the same threads. */
static void
add_operands (const Pass *pass, const PpCells *cells, guint at)
{
  const guint *columns = (const guint *)pass->operands->data;
  guint n = pass->operands->len;
  for (guint k = 0; k < n; k++)
    if (isnan (pp_cells_get_column (cells, columns[k])[at]))
      return;
  double *sums = pass->operand_sums + (gsize)cells->functions[at] * (n + 1);
  for (guint k = 0; k < n; k++)
    sums[k] += pp_cells_get_column (cells, columns[k])[at];
  sums[n]++;
}

static void
add_thread (const Pass *pass, guint thread, guint first_function, guint end_function)
{
  const PpCells *cells = &pass->trial->threads[thread]->cells;
  guint end = end_function < pass->trial->n_measured ? pp_cells_seek (cells, end_function) : cells->n;
  for (guint first = pp_cells_seek (cells, first_function); first < end; first += BATCH)
    {
      double scratch[BATCH];
      guint n = MIN (BATCH, end - first);
      const double *values = pp_recipe_apply (pass->recipe, cells, first, n, scratch);
      for (guint i = 0; i < n; i++)
        pp_stats_add (&pass->stats[cells->functions[first + i]], values[i], thread);
      for (guint i = 0; i < n && !pass->recipe->additive; i++)
        add_operands (pass, cells, first + i);
    }
}

/* The parts divide the cells of a typical thread evenly. */
static guint
get_first_function (const Pass *pass, guint part)
{
  const PpCells *typical = &pass->trial->threads[pass->trial->n_threads / 2]->cells;
  if (part == 0)
    return 0;
  if (part == pass->n_parts || typical->n == 0)
    return pass->trial->n_measured;
  return typical->functions[(gsize)typical->n * part / pass->n_parts];
}

static void
run_part (gsize part, guint worker, gpointer data)
{
  const Pass *pass = data;
  guint first = get_first_function (pass, part), end = get_first_function (pass, part + 1);
  for (guint t = 0; t < pass->trial->n_threads && first < end; t++)
    {
      pp_recipe_prefetch (pass->recipe, pp_trial_peek_ahead (pass->trial, NULL, t), part, pass->n_parts);
      add_thread (pass, t, first, end);
    }
}

/* The recipe on one row of @columns. */
static double
apply_to_row (const PpRecipe *recipe, double *columns)
{
  double scratch;
  return *pp_recipe_apply (recipe, &(PpCells){ .n = 1, .columns = columns }, 0, 1, &scratch);
}

static void
set_means (const Pass *pass)
{
  g_autofree double *row = pp_missing_new (pass->trial->n_columns);
  guint n_operands = pass->operands->len;
  for (guint f = 0; f < pass->trial->n_measured; f++)
    {
      PpStats *stats = &pass->stats[f];
      if (stats->n == 0 || pass->recipe->additive)
        {
          stats->mean = stats->sum / stats->n;
          continue;
        }
      const double *sums = pass->operand_sums + (gsize)f * (n_operands + 1);
      for (guint k = 0; k < n_operands; k++)
        row[g_array_index (pass->operands, guint, k)] = sums[k] / sums[n_operands];
      stats->mean = apply_to_row (pass->recipe, row);
    }
}

static void
compute_from_threads (const PpTrial *trial, const PpRecipe *recipe, PpStats *stats)
{
  g_autoptr (GArray) operands = pp_recipe_list_columns (recipe, trial->n_columns);
  g_autofree double *operand_sums
      = g_new0 (double, recipe->additive ? 0 : (gsize)trial->n_measured *(operands->len + 1));
  guint n_parts = MIN (trial->n_cells / MIN_CELLS_PER_PART + 1, pp_parallel_get_jobs ());
  Pass pass = { trial, recipe, stats, n_parts, operands, operand_sums };
  pp_parallel_for (n_parts, run_part, &pass);
  set_means (&pass);
}

static double
get_given (const PpTrial *trial, PpSummary summary, guint function, guint column)
{
  const PpCells *cells = pp_trial_get_cells (trial, summary);
  guint at = cells != NULL && column != PP_NONE ? pp_cells_find (cells, function) : PP_NONE;
  return at != PP_NONE ? pp_cells_get_column (cells, column)[at] : NAN;
}

/* A summary-only file has the statistics of what was measured. Of a formula, only the sums follow from them. */
static PpStats
read_given (const PpTrial *trial, const PpRecipe *recipe, guint function, double *row)
{
  double present = get_given (trial, PP_THREAD_TOTAL, function, PP_COLUMN_CALLS)
                   / get_given (trial, PP_THREAD_MEAN_PRESENT, function, PP_COLUMN_CALLS);
  guint n = present >= 1 && present < trial->population ? lround (present) : trial->population;
  for (guint column = 0; column < trial->n_columns; column++)
    row[column] = get_given (trial, PP_THREAD_TOTAL, function, column) / (recipe->additive ? 1 : n);
  double value = apply_to_row (recipe, row);
  if (isnan (value))
    return PP_NO_STATS;

  guint column = pp_recipe_get_column (recipe);
  double deviation = get_given (trial, PP_THREAD_STDDEV_PRESENT, function, column);
  return (PpStats){ .sum = recipe->additive ? value : value * n,
                    .mean = recipe->additive ? value / n : value,
                    .squares = deviation * deviation * n,
                    .min = get_given (trial, PP_THREAD_MIN_PRESENT, function, column),
                    .max = get_given (trial, PP_THREAD_MAX, function, column),
                    .n = n,
                    .max_thread = PP_NONE };
}

static gpointer
compute_stats (const PpTrial *trial, const PpRecipe *recipe)
{
  PpStats *stats = g_new (PpStats, trial->n_functions + 1);
  g_autofree double *row = pp_missing_new (trial->n_columns);
  for (guint f = 0; f < trial->n_functions; f++)
    stats[f] = trial->n_threads > 0 ? PP_NO_STATS : read_given (trial, recipe, f, row);
  if (trial->n_threads > 0)
    compute_from_threads (trial, recipe, stats);
  return stats;
}

const PpStats *
pp_trial_get_stats (const PpTrial *self, PpMeasure measure)
{
  PpRecipe recipe = pp_recipe_for (self, measure);
  return pp_recipe_remember (&recipe, self, compute_stats);
}
