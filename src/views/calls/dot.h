/* Lays out a layered graph with Graphviz. Lengths are in lines of text, with y growing downwards. */
#pragma once

#include "views/scene.h"

typedef struct
{
  guint from, to;
  double pull;        /* from 0 to 1: how much it matters that it is short and straight */
  double label_width; /* of one line beside it; or 0 */
} PpDotEdge;

typedef struct
{
  guint n_nodes, n_edges;
  const PpPoint *sizes; /* by node */
  const PpDotEdge *edges;
} PpDotGraph;

typedef struct
{
  gboolean sideways; /* from left to right, instead of downwards */
  guint stagger;     /* over how many layers the leaves of one node are spread; 1 keeps them in one */
  double gap;        /* between layers */
} PpDotStyle;

typedef struct
{
  GArray *points; /* PpPoint, as for PP_MARK_CURVE; empty if Graphviz found no way */
  PpPoint tip;    /* where the arrow touches its node, a little past the last point */
  PpPoint label;  /* the centre */
} PpDotRoute;

typedef struct
{
  PpPoint size;
  PpPoint *centres; /* by node */
  GArray *routes;   /* PpDotRoute, by edge */
} PpDotLayout;

/* May be called from any worker; calls take turns. In a build without Graphviz it fails, saying so. */
PpDotLayout *pp_dot_lay_out (const PpDotGraph *graph, PpDotStyle style, GError **error);
void pp_dot_layout_free (PpDotLayout *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpDotLayout, pp_dot_layout_free)
