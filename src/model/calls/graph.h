/* The call graph, and its heaviest part as a graph small enough to draw. */
#pragma once

#include "model/calls/relations.h"

typedef struct
{
  guint function;
  double inclusive;
  double exclusive; /* among samples, only theirs is given: a timer's is the same time again */
  /* How much it matters, from 0 to 1: its share of the run or, around a focus, of the focused function. */
  double relevance;
} PpGraphNode;

typedef struct
{
  guint from, to;    /* nodes */
  PpCall call;       /* for an indirect edge, the last call of the chain */
  gboolean indirect; /* it stands for calls through functions that are left out */
  gboolean mutual;   /* there is an edge the other way too */
} PpGraphEdge;

/* All its numbers add up: they are those of @weight on @thread, where time stands in for a rate and the mean for a
 * minimum, maximum or deviation. */
typedef struct
{
  PpMeasure weight;
  int thread;
  double whole;
  guint focus;   /* a flat function, or PP_NONE */
  GArray *nodes; /* PpGraphNode, most relevant first */
  GArray *calls; /* PpCall, largest first */
  guint n_functions;
  /* By function: its heaviest call from another or, around a focus, the call that ties it to that; or PP_NONE. */
  guint *main_call;
} PpCallGraph;

/* With a @focus that has calls on the thread, the nodes are only what leads to it and what it leads to. */
PpCallGraph *pp_call_graph_new (const PpSelection *selection, guint focus, GError **error);
void pp_call_graph_free (PpCallGraph *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpCallGraph, pp_call_graph_free)

/* The PpGraphEdges to draw between the first @n_nodes nodes. Light ones are left out, but no node loses its last. */
GArray *pp_call_graph_list_edges (const PpCallGraph *self, guint n_nodes);
