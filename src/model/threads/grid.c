#include "model/threads/grid.h"

#include "model/parallel.h"

#define MAX_TABLE_FUNCTIONS 20

typedef struct
{
  PpGrid *grid;
  const PpSelection *selection;
  guint *rows;          /* by function, or PP_NONE */
  GPtrArray *scratches; /* by worker */
  double **listed;      /* for the table: by row, the values in the order of the threads */
} Pass;

static void
keep_outlier (PpGridCell *kept, PpGridCell cell, double mean)
{
  if (isfinite (cell.value) && !(fabs (cell.value - mean) <= fabs (kept->value - mean)))
    *kept = cell;
}

static void
fill_column (gsize column, guint worker, gpointer data)
{
  const Pass *pass = data;
  const PpGrid *grid = pass->grid;
  const PpTrial *trial = pass->selection->trial;
  PpGridCell *kept = grid->cells + column * grid->n_rows;
  guint n_threads = pp_trial_get_n_threads (trial);
  guint first = pp_part_start (n_threads, grid->n_columns, column);
  guint end = pp_part_start (n_threads, grid->n_columns, column + 1);
  for (guint row = 0; row < grid->n_rows; row++)
    kept[row] = (PpGridCell){ NAN, grid->order[first] };

  for (guint at = first; at < end; at++)
    {
      guint thread = grid->order[at];
      pp_trial_look_ahead (trial, grid->order, at, pass->selection->measure);
      const PpCells *cells = pp_trial_get_cells (trial, thread);
      const double *values
          = pp_trial_get_cell_values (trial, cells, pass->selection->measure, pass->scratches->pdata[worker]);
      double factor = pp_selection_get_shown_factor (pass->selection, thread);
      for (guint i = 0; i < cells->n; i++)
        {
          guint row = pass->rows[cells->functions[i]];
          if (row != PP_NONE && pass->listed != NULL)
            pass->listed[row][at] = values[i] * factor;
          else if (row != PP_NONE)
            keep_outlier (&kept[row], (PpGridCell){ values[i] * factor, thread }, grid->means[row]);
        }
    }
}

static void
fill (PpGrid *self, const PpSelection *selection, double **listed)
{
  guint n_functions = pp_trial_get_n_functions (selection->trial);
  g_autoptr (GPtrArray) scratches = pp_trial_dup_scratches (selection->trial);
  g_autofree guint *rows = pp_none_new (n_functions);
  for (guint row = 0; row < self->n_rows; row++)
    rows[self->functions[row]] = row;

  self->n_columns = MIN (pp_trial_get_n_threads (selection->trial), PP_GRID_MAX_COLUMNS);
  self->cells = g_new (PpGridCell, (gsize)self->n_rows * self->n_columns);
  pp_parallel_for (self->n_columns, fill_column, &(Pass){ self, selection, rows, scratches, listed });

  for (gsize i = 0; i < (gsize)self->n_rows * self->n_columns; i++)
    {
      self->min = fmin (self->min, self->cells[i].value);
      self->max = fmax (self->max, self->cells[i].value);
      self->max_distance = fmax (self->max_distance, fabs (self->cells[i].value - self->means[i % self->n_rows]));
    }
}

/* The rows and the order of the threads, but no cells. */
static PpGrid *
frame_new (const PpSelection *selection, guint max_rows, GError **error)
{
  if (!pp_trial_require_threads (selection->trial, error))
    return NULL;
  PpSelection on_mean = *selection;
  on_mean.thread = PP_THREAD_MEAN;
  g_autoptr (GArray) ranked = pp_rank_functions (&on_mean);
  if (ranked->len == 0)
    {
      pp_selection_fail_empty (selection, error);
      return NULL;
    }

  PpGrid *self = g_new0 (PpGrid, 1);
  for (guint i = 0; i < MIN (ranked->len, max_rows); i++)
    {
      const PpRanked *row = &g_array_index (ranked, PpRanked, i);
      if (row->negligible && !g_array_index (ranked, PpRanked, 0).negligible)
        break;
      self->functions[self->n_rows] = row->index;
      self->means[self->n_rows++]
          = pp_trial_get_value (selection->trial, PP_THREAD_MEAN_PRESENT, row->index, selection->measure)
            * pp_selection_get_shown_factor (selection, PP_THREAD_MEAN);
    }
  self->n_left_out = ranked->len - self->n_rows;

  PpThreadOrder order = pp_selection_get_thread_order (selection);
  guint key = selection->function != PP_NONE ? selection->function : self->functions[0];
  g_autofree double *values = order == PP_ORDER_VALUE ? pp_selection_dup_shown_by_thread (selection, key) : NULL;
  self->order = pp_trial_dup_thread_order (selection->trial, order, values);
  return self;
}

PpGrid *
pp_grid_new (const PpSelection *selection, GError **error)
{
  PpGrid *self = frame_new (selection, PP_GRID_MAX_ROWS, error);
  if (self != NULL)
    fill (self, selection, NULL);
  return self;
}

void
pp_grid_free (PpGrid *self)
{
  if (self == NULL)
    return;
  g_free (self->order);
  g_free (self->cells);
  g_free (self);
}

PpGridCell
pp_grid_get_cell (const PpGrid *self, guint row, guint first, guint end)
{
  PpGridCell kept = self->cells[(gsize)first * self->n_rows + row];
  for (gsize column = first + 1; column < end; column++)
    keep_outlier (&kept, self->cells[column * self->n_rows + row], self->means[row]);
  return kept;
}

PpTable *
pp_grid_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  const PpTrial *trial = selection->trial;
  g_autoptr (PpGrid) self = frame_new (selection, MAX_TABLE_FUNCTIONS, error);
  if (self == NULL)
    return NULL;

  PpUnit unit = pp_selection_get_shown_unit (selection);
  g_autofree char *title = pp_trial_dup_measure_label (trial, selection->measure);
  g_autoptr (PpTable) table = pp_table_new (trial, title);
  guint n_threads = pp_trial_get_n_threads (trial);
  double *threads = g_new (double, n_threads), *listed[MAX_TABLE_FUNCTIONS];
  const char **hosts = g_new (const char *, n_threads);
  for (guint i = 0; i < n_threads; i++)
    {
      threads[i] = self->order[i];
      hosts[i] = pp_trial_get_host (trial, self->order[i]);
    }
  pp_table_give_column (table, pp_table_add_column (table, "thread", _ ("Thread"), PP_CELL_THREAD, NULL, 0), threads);
  pp_table_give_column (table, pp_table_add_column (table, "host", _ ("Host"), PP_CELL_TEXT, NULL, 0), hosts);
  for (guint row = 0; row < self->n_rows; row++)
    {
      g_autofree char *name = pp_trial_dup_function_name (trial, self->functions[row]);
      g_autofree char *label = pp_trial_dup_function_label (trial, self->functions[row]);
      listed[row] = pp_missing_new (n_threads);
      pp_table_give_column (table, pp_table_add_column (table, name, label, PP_CELL_NUMBER, &unit, PP_TABLE_BAR),
                            listed[row]);
    }
  fill (self, selection, listed);
  pp_table_add_given_rows (table, n_threads);
  if (self->n_left_out > 0)
    pp_table_add_note (table, _ ("The first %u functions. Search to see others."), self->n_rows);
  return g_steal_pointer (&table);
}
