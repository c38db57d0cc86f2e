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
} PpChange;

typedef struct
{
  PpSides *sides;
  GArray *changes; /* PpChange: largest first, whichever way it goes */
  /* The whole of the metric; or, with a search or a filter, the sum over the functions that are left. NAN for a rate.
   */
  double totals[2];
  double min, max; /* of 0 and the values, apart from rates over negligible time */
} PpDiff;

PpDiff *pp_diff_new (const PpSelection *selection, GError **error);
void pp_diff_free (PpDiff *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpDiff, pp_diff_free)

/* The side that names a change: the later, if it has the function. */
static inline guint
pp_change_get_side (const PpChange *self)
{
  return self->functions[PP_AFTER] != PP_NONE ? PP_AFTER : PP_BEFORE;
}

/* By how much of @before it grew: 0.05 for 5 %. NAN if there was nothing. */
double pp_get_growth (double before, double after);
/* pp_unit_format() with a sign. */
char *pp_unit_format_change (const PpUnit *unit, double change, PpTimeUnit time_unit);
/* "Total: 8 s before, 10 s after (+25 %)."; NULL for a rate. */
char *pp_diff_describe_totals (const PpDiff *self, PpTimeUnit time_unit);

/* Columns function, before, after, change and ratio. */
PpTable *pp_diff_to_table (const PpDiff *self, const PpSelection *selection);
PpTable *pp_diff_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error);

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
