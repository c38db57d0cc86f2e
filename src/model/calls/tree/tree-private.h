/* What the makers of top-down and bottom-up trees share. */
#pragma once

#include "model/calls/paths/sums.h"
#include "model/calls/tree/tree.h"

struct PpCallTree
{
  PpTrial *trial;
  int thread;
  gboolean inverted;
  PpMeasure weight;
  int weight_thread;
  guint exact_depth; /* how many frames the call paths have at most */
  PpSums *sums;
  guint n;
  PpCallNode *nodes;
  guint *targets;  /* by node: its index in @sums */
  double *weights; /* by node: what ordered it among its siblings */
};

/* Stores @drafts, which have their parents before them, depth first. Draft i has weights[i], and i as its target.
 * Their @end is not needed. */
void pp_call_tree_arrange (PpCallTree *self, const PpCallNode *drafts, const double *weights, guint n);

/* Indexed by node. */
double *pp_call_tree_dup_values_on (const PpCallTree *self, int thread, PpMeasure measure);
