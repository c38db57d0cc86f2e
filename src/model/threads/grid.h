/* Functions by threads, reduced to no more than a screen can show. Values are as shown: see threads.h. */
#pragma once

#include "model/threads/threads.h"

#define PP_GRID_MAX_ROWS 500
#define PP_GRID_MAX_COLUMNS 1024

/* Of the threads that share a column, the one furthest from the function's mean. */
typedef struct
{
  double value; /* NAN if none has the function */
  guint thread;
} PpGridCell;

typedef struct
{
  guint n_rows, n_columns;
  guint n_left_out; /* functions beyond the most rows, and negligible ones */
  guint functions[PP_GRID_MAX_ROWS];
  double means[PP_GRID_MAX_ROWS]; /* over the threads that have the function */
  guint *order;                   /* the threads; by value, that of the selected function */
  PpGridCell *cells;              /* a column at a time */
  double min, max;
  double max_distance; /* of any value from its mean */
} PpGrid;

PpGrid *pp_grid_new (const PpSelection *selection, GError **error);
void pp_grid_free (PpGrid *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpGrid, pp_grid_free)

/* The cell for the columns from @first up to @end together. */
PpGridCell pp_grid_get_cell (const PpGrid *self, guint row, guint first, guint end);

/* Columns thread and host, then one for each of the first functions, keyed by its name. */
PpTable *pp_grid_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error);
