/* How one thread's call paths fit together.
 *
 * TAU keeps only the last frames of a deep stack. What "a => b" calls is then found under its tail, "b => ...": its
 * junction. Several paths may meet at one junction, and each gets a share of the callees there. A path that leads
 * back to a junction above it closes a cycle, and is folded. */
#pragma once

#include "model/calls/paths/paths.h"
#include "model/query/selection.h"

typedef struct
{
  guint junction;     /* whose timed children are its callees; itself where the path is complete */
  guint present : 1;  /* the thread has the row */
  guint live : 1;     /* it is a node: present, or a prefix that is the only way to one that is */
  guint root : 1;     /* a flat function that ran without a caller, at least some of the time */
  guint hollow : 1;   /* a node whose inclusive value is only the sum of its children's */
  guint folded : 1;   /* its callees are counted further up */
  guint resummed : 1; /* recursion below it spoils its inclusive value: that is its exclusive one plus its children's */
  guint recursive : 1; /* its leaf was running already */
  double share;        /* of the time of the junction's callees */
  double call_share;   /* of their calls */
  double weight;       /* the inclusive value in the tree; in the samples' layer NAN if there are none below */
} PpJoint;

typedef struct
{
  PpPaths *paths;
  PpJoint *at; /* indexed by function */
  /* What the shares and weights were computed from: numbers that add up. */
  int thread;
  guint metric;
  gboolean sampled;
} PpJoins;

/* It borrows the selection's trial. */
PpJoins *pp_joins_new (const PpSelection *selection);
void pp_joins_free (PpJoins *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpJoins, pp_joins_free)
