/* What the questions about many threads have in common. */
#pragma once

#include "model/query/ranking.h"

/* Fails with PP_ERROR_NO_DATA for a summary-only run. */
gboolean pp_trial_require_threads (const PpTrial *self, GError **error);
/* pp_rank_functions() on @thread, largest first whatever the selection's order. */
GArray *pp_rank_largest (const PpSelection *selection, int thread);
/* Fails with a PP_ERROR_NO_DATA that says why the selection lists no function. */
gboolean pp_selection_fail_empty (const PpSelection *self, GError **error);
/* The same for a function that has no value on any thread. */
gboolean pp_selection_fail_absent (const PpSelection *self, guint function, GError **error);
/* pp_selection_get_function_or_top(), where PP_NONE is such a failure. */
guint pp_selection_require_function (const PpSelection *self, GError **error);

/* Whether the measure has percentages; and whether it has and they are asked for. */
gboolean pp_selection_has_percent (const PpSelection *self);
gboolean pp_selection_shows_percent (const PpSelection *self);
/* The unit of the values as shown, and what to multiply a value on @thread by to get there. */
PpUnit pp_selection_get_shown_unit (const PpSelection *self);
double pp_selection_get_shown_factor (const PpSelection *self, int thread);
/* Indexed by thread: the values of @function as shown. */
double *pp_selection_dup_shown_by_thread (const PpSelection *self, guint function);

/* Returns how many of @values are finite, and the least and largest of those. */
guint pp_values_get_range (const double *values, guint n, double *min, double *max);

/* For each worker of pp_parallel_for(), the scratch space that pp_trial_get_cell_values() needs. */
GPtrArray *pp_trial_dup_scratches (const PpTrial *self);

/* Those of the PpRanked @threads whose label or host has the search in it; none without a search. */
GArray *pp_threads_search (const PpSelection *selection, const GArray *threads);

typedef enum
{
  PP_ORDER_RANK,
  PP_ORDER_VALUE, /* largest first */
  PP_ORDER_HOST,
} PpThreadOrder;

/* By the option "thread-order": "rank", "value" or "host". */
PpThreadOrder pp_selection_get_thread_order (const PpSelection *self);
/* All threads in @order. @values is indexed by thread, and only read for PP_ORDER_VALUE. */
guint *pp_trial_dup_thread_order (const PpTrial *self, PpThreadOrder order, const double *values);
/* NULL if it was not recorded. */
const char *pp_trial_get_host (const PpTrial *self, int thread);

/* Where part @part starts when @n items are cut into @n_parts even parts. */
static inline guint
pp_part_start (guint n, guint n_parts, guint part)
{
  return (guint64)n * part / n_parts;
}

/* Of @n @threads, the one whose value is furthest from @usual: drawn in place of them all, it keeps an outlier in
 * sight. It is the first if none has a value. */
guint pp_threads_find_outlier (const guint *threads, guint n, const double *values, double usual);
