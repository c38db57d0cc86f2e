/* What changed between two runs, or between two threads of one. Values are in the selected measure's stored unit. */
#pragma once

#include "model/calls/tree/tree.h"
#include "model/table/table.h"

enum
{
  PP_BEFORE,
  PP_AFTER,
};

/* The two sides: of several runs the first and the last, unless the options "before" and "after" give other
 * positions; of one run, the selection's thread and other thread. */
typedef struct
{
  PpSelection *selections[2];
  char *labels[2];
  guint *entries[2]; /* by function: equal on both sides for the same function */
  guint n_entries;
} PpSides;

PpSides *pp_sides_new (const PpSelection *selection, GError **error);
PpSides *pp_sides_new_of_threads (const PpSelection *selection, int before, int after);
void pp_sides_free (PpSides *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpSides, pp_sides_free)

/* Makes run @index of @n_runs the later side in the selection's options, and the one that was that the earlier. */
void pp_sides_add_run (PpSelection *selection, guint index, guint n_runs);
/* "a.ppk → b.ppk · Mean" */
char *pp_sides_describe (const PpSides *self);

typedef struct
{
  guint functions[2]; /* in each side's trial; PP_NONE where it is not listed */
  double values[2];   /* NAN there */
  double change;      /* after - before, where a missing amount counts as 0 */
  /* It is a rate over negligible time on either side, so that its change is noise. */
  gboolean negligible;
} PpChange;

typedef enum
{
  PP_DIFF_BY_CHANGE, /* largest first, whichever way it goes */
  PP_DIFF_BY_VALUE,  /* by the larger of the two */
  PP_DIFF_BY_NAME,   /* for threads of one run */
} PpDiffOrder;

typedef struct
{
  PpSides *sides;
  GArray *changes; /* PpChange; unless they are by name, the negligible ones come last */
  /* The whole of the metric; or, with a search or a filter, the sum over the functions that are left. NAN for a rate.
   */
  double totals[2];
  double min, max; /* of 0 and the values that are not negligible */
} PpDiff;

/* Between the selection's sides, by change. */
PpDiff *pp_diff_new (const PpSelection *selection, GError **error);
/* Between the selected thread and the other. Without another: the mean and the selected thread, or the selected
 * summary and the thread that has the most of the largest function. The order is the selection's, and by value if
 * the option "compare-by" is "value". */
PpDiff *pp_diff_new_of_threads (const PpSelection *selection, GError **error);
/* Takes over @sides. */
PpDiff *pp_diff_new_of_sides (PpSides *sides, PpDiffOrder order, gboolean reverse, GError **error);
void pp_diff_free (PpDiff *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpDiff, pp_diff_free)

/* The side that names a change: the later, if it has the function. */
static inline guint
pp_change_get_side (const PpChange *self)
{
  return self->functions[PP_AFTER] != PP_NONE ? PP_AFTER : PP_BEFORE;
}

/* @after over @before; NAN if there was nothing. */
double pp_get_ratio (double before, double after);
/* pp_unit_format() with a sign. */
char *pp_unit_format_change (const PpUnit *unit, double change, PpTimeUnit time_unit);
/* "Whole run: 8 s before, 10 s after (+25 %)."; NULL for a rate. */
char *pp_diff_describe_totals (const PpDiff *self, PpTimeUnit time_unit);

/* Columns function, before, after, change and ratio. */
PpTable *pp_diff_to_table (const PpDiff *self, const PpSelection *selection);
PpTable *pp_diff_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error);
/* Columns function, first, second, difference and ratio, for pp_diff_new_of_threads(). */
PpTable *pp_diff_tabulate_threads (const PpSelection *selection, GCancellable *cancellable, GError **error);

/* The call tree of one side, with what each of its nodes has on the other. The option "frames" is "before" or "after".
 */
typedef struct
{
  PpSides *sides;
  guint side;
  PpCallTree *tree;
  double *values[2]; /* by node: the inclusive weight on each side; NAN where that lacks the node */
  double unseen;     /* the weight of the nodes that only the other side has */
} PpDiffTree;

PpDiffTree *pp_diff_tree_new (const PpSelection *selection, GError **error);
void pp_diff_tree_free (PpDiffTree *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpDiffTree, pp_diff_tree_free)

/* After - before, where a missing side counts as 0. */
double pp_diff_tree_get_change (const PpDiffTree *self, guint node);
/* A tree with the columns of pp_diff_tabulate(). */
PpTable *pp_diff_tree_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error);
