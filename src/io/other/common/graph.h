/* One thread of a profiler that knows callers and callees, but no whole stacks. Its arcs become call paths of two
 * elements, as TAU writes by default.
 *
 * A reader fills in what its format has, in rows that are indexed by PP_COLUMN_ and all NAN at first. */
#pragma once

#include "io/other/common/routines.h"

typedef struct
{
  guint caller, callee; /* vertices */
} PpArc;

typedef struct
{
  guint routine;
  gboolean nested; /* it stands for the inner levels of a recursion, which another vertex includes */
} PpVertex;

typedef struct
{
  guint n_metrics;
  GArray *vertices, *vertex_rows, *arcs, *arc_rows;
  PpSpellings known;
} PpGraph;

PpGraph *pp_graph_new (guint n_metrics);
void pp_graph_free (PpGraph *self);

/* These add what is new. */
guint pp_graph_intern_vertex (PpGraph *self, guint routine, gboolean nested);
guint pp_graph_intern_arc (PpGraph *self, guint caller, guint callee);
/* A row holds until the next of its kind is added. */
double *pp_graph_get_vertex_row (const PpGraph *self, guint vertex);
double *pp_graph_get_arc_row (const PpGraph *self, guint arc);

/* Gives each arc, where it has no value, a share of its callee's: by the arcs' calls or by their inclusive values. */
void pp_graph_share_by_calls (PpGraph *self);
void pp_graph_share_by_inclusive (PpGraph *self);

/* @routines are published, and @columns has the builder's column for each metric. */
void pp_graph_feed (const PpGraph *self, const PpRoutines *routines, const guint *columns, PpBuilder *builder,
                    PpFeed *feed);
