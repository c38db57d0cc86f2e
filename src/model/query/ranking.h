/* The functions and threads that a selection lists, in its order. */
#pragma once

#include "model/query/selection.h"
#include "model/table/table.h"

typedef struct
{
  guint index; /* a function or a thread */
  /* A rate measured over less than a thousandth of the run's time. Such rows come after all others. */
  gboolean negligible;
  double value;
} PpRanked;

/* A rate says little where hardly any time was spent. Returns whether the selection shows one, and that time. */
gboolean pp_selection_get_weight (const PpSelection *selection, PpMeasure *weight);

/* PpRanked functions: those on the selected thread that are in the layers, pass the filter and match the search. */
GArray *pp_rank_functions (const PpSelection *selection);
/* PpRanked threads: those that have @function. */
GArray *pp_rank_threads (const PpSelection *selection, guint function);
/* The selected function, else the first of pp_rank_functions(), else PP_NONE. */
guint pp_selection_get_function_or_top (const PpSelection *selection);

/* Columns function, calls, exclusive, inclusive, percent and more: a row for each of pp_rank_functions(). */
PpTable *pp_routines_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error);
/* Columns thread, calls, exclusive, inclusive, percent: one function on each thread. */
PpTable *pp_function_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error);
