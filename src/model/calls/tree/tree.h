/* The call tree of one thread or summary, top-down or bottom-up. docs/calls.md explains the arithmetic.
 *
 * Nodes are stored depth first with the heaviest sibling first, so a subtree is one range of indices. Their numbers
 * live outside the tree, in one array for each measure. It is immutable, and holds its trial. */
#pragma once

#include "model/query/selection.h"

typedef struct PpCallTree PpCallTree;

typedef enum
{
  PP_NODE_ESTIMATED = 1 << 0, /* its numbers are shares of those of a depth-limited path */
  PP_NODE_RECURSIVE = 1 << 1, /* its function is running already, further up */
  PP_NODE_FOLDED = 1 << 2,    /* what it calls is counted further up, so its inclusive value is its exclusive one */
  PP_NODE_CUT = 1 << 3,       /* light children were left out, to bound the size of the tree */
} PpNodeFlags;

typedef struct
{
  guint function; /* flat; for unwound frames, one of those that share a name */
  guint row;      /* the function or call path that its numbers come from; PP_NONE if they are a sum of several */
  guint parent;   /* or PP_NONE */
  guint end;      /* just past its subtree: its next sibling, if it has one */
  guint depth;    /* 0 for a root */
  PpNodeFlags flags;
  double share, call_share; /* of @row's values and of its calls: 1 unless it is estimated */
} PpCallNode;

/* Follows the selection's thread, metric and layer. Without call paths it fails as pp_calls_require() does. */
PpCallTree *pp_call_tree_new (const PpSelection *selection, GError **error);
/* Each function as a root, with its callers as children. A node has the root's numbers along that chain of callers,
 * and siblings are in order of their exclusive values. */
PpCallTree *pp_call_tree_new_inverted (const PpCallTree *top_down);
void pp_call_tree_free (PpCallTree *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpCallTree, pp_call_tree_free)

const PpCallNode *pp_call_tree_get_nodes (const PpCallTree *self, guint *n_nodes);
/* The hot path goes from the first root through each heaviest child that has a good part of its parent's weight. These
 * are the first nodes; it returns how many of them have children. */
guint pp_call_tree_measure_hot_path (const PpCallTree *self);
/* All the flags that any node has. */
PpNodeFlags pp_call_tree_get_flags (const PpCallTree *self);
/* Computes @n @values of one metric, on several cores. Each goes to its place in @by_value, indexed by node. Rates and
 * values per call are computed from the node's sums, never added up. */
void pp_call_tree_dup_several (const PpCallTree *self, guint metric, const PpValue *values, guint n,
                               double *by_value[PP_N_VALUES]);

/* What ordered the siblings, and may be stacked. It is the selected metric and thread, except that time stands in
 * for a rate and the mean for a minimum, maximum or deviation. */
PpMeasure pp_call_tree_get_weight (const PpCallTree *self, int *thread);
/* Indexed by node: the values of that measure on that thread. */
double *pp_call_tree_dup_weights (const PpCallTree *self);
