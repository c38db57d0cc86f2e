/* The call graph, pruned and laid out: all that the view draws, in lines of text. */
#pragma once

#include "model/calls/graph.h"
#include "views/calls/dot.h"

/* No threshold shows more, since layout takes seconds from here on. */
#define PP_DIAGRAM_MAX_BOXES 250
/* The size of the text on an edge, and of a box's numbers. */
#define PP_DIAGRAM_SMALL_TEXT 0.9

typedef struct
{
  char *name, *numbers;
  PpPoint size;
} PpDiagramBox;

typedef struct
{
  PpCallGraph *graph;
  GArray *boxes; /* PpDiagramBox: at least one for each node that is shown */
  guint n_shown; /* the first nodes of @graph */
  GArray *edges; /* PpGraphEdge */
  PpDotLayout *layout;
  guint n_hidden_matches; /* of the search, among the other nodes */
} PpDiagram;

/* @threshold is the least relevance of a box, from 0 to 1. With NAN there are as many boxes as can be read in a
 * window of the usual size. */
PpDiagram *pp_diagram_new (const PpSelection *selection, guint focus, double threshold, GCancellable *cancellable,
                           GError **error);
void pp_diagram_free (PpDiagram *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpDiagram, pp_diagram_free)

/* An edge's value, unless that is simply its callee's; for a recursive one, its calls. Else NULL. */
char *pp_diagram_dup_edge_label (const PpCallGraph *graph, const PpGraphEdge *edge, const PpSelection *selection);
