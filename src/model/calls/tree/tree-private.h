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
  guint *targets; /* by node: its index in @sums */
};

/* Stores @drafts, which have their parents before them, depth first. Draft i is target i of the tree's sums and
 * has weights[i]. Their @end is not needed. */
void pp_call_tree_arrange (PpCallTree *self, const PpCallNode *drafts, const double *weights, guint n);
