/* What a selection means in each of several runs. */
#pragma once

#include "model/table/table.h"

/* How many runs the selection has; at least its own. */
guint pp_selection_get_n_runs (const PpSelection *self);
const PpTrial *pp_selection_get_run (const PpSelection *self, guint index);

/* @self moved to @run, with the same metric, derived or not, and the same thread. It fails where @run lacks them,
 * rather than comparing unlike things. Samples are summed by function, since their lines move. */
PpSelection *pp_selection_dup_for_run (const PpSelection *self, const PpTrial *run, GError **error);

/* The function of the selection's trial with the name that @function has in @run, or PP_NONE. */
guint pp_selection_find_namesake (const PpSelection *self, const PpTrial *run, guint function);

/* The first columns of a table whose functions come from several trials: one for scripts and one for people. */
#define PP_N_NAME_COLUMNS 2
void pp_table_add_name_columns (PpTable *table);
/* Adds a row for @function of @run. It leads to its namesake in @selection. */
PpTableRow *pp_table_add_named_row (PpTable *table, const PpSelection *selection, const PpTrial *run, guint function);
