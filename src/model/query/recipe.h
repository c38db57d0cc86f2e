/* How a measure is computed from the stored columns. For values.c and stats.c. */
#pragma once

#include "model/derive/formula.h"
#include "model/query/values.h"

typedef struct
{
  const PpFormula *formula;
  gboolean inclusive, per_call, additive;
} PpRecipe;

PpRecipe pp_recipe_for (const PpTrial *trial, PpMeasure measure);

/* The column that holds the values as they are, or PP_NONE. */
guint pp_recipe_get_column (const PpRecipe *self);
/* The columns that it reads, each once. */
GArray *pp_recipe_list_columns (const PpRecipe *self, guint n_columns);
/* The values of @n cells from @first on: part of a stored column, or else @scratch, filled. */
const double *pp_recipe_apply (const PpRecipe *self, const PpCells *cells, guint first, guint n, double *scratch);

/* The cells that a pass, now at @place in @order or with NULL in the threads' own, will soon come to. */
const PpCells *pp_trial_peek_ahead (const PpTrial *self, const guint *order, guint place);
/* Asks memory for what it will read of @cells, or of one of @n_parts equal parts of them. */
void pp_recipe_prefetch (const PpRecipe *self, const PpCells *cells, guint part, guint n_parts);

/* What @compute gives for this recipe and the trial's threads, computed once. */
gconstpointer pp_recipe_remember (const PpRecipe *self, const PpTrial *trial,
                                  gpointer (*compute) (const PpTrial *trial, const PpRecipe *recipe));
