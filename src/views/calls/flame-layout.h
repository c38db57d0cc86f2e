/* Frames in rows, each as wide as its value and under its caller. What they mean is up to the view. */
#pragma once

#include "model/calls/tree/tree.h"
#include "views/parts/parts.h"

#define PP_FLAME_MAX_ZOOM 1e6

typedef struct
{
  const PpCallNode *nodes; /* borrowed */
  guint n;
  double *starts, *widths; /* by node, in the values' unit; a child never reaches past its parent */
  double total;
} PpFlame;

/* @nodes are depth first, with siblings in descending order of @values. */
PpFlame *pp_flame_new (const PpCallNode *nodes, guint n, const double *values);
void pp_flame_free (PpFlame *self);

/* The look of a frame. The texts are freed by the layout. */
typedef struct
{
  char *label, *value;
  PpColor color;
  PpMarkFlags flags;
  gboolean selected;
} PpFrame;

typedef void (*PpFrameFunc) (gconstpointer data, guint node, PpFrame *frame);

/* Fills @area with the frames in sight and an axis, for PP_NAVIGATE_ZOOM_X. The node @focus, unless it is PP_NONE,
 * takes the whole width. Each frame's mark has the node's function, and its index as the item. Of @axis only the
 * unit and title are needed. */
void pp_flame_add (const PpFlame *self, PpScene *scene, cairo_rectangle_t area, const PpViewport *viewport, guint focus,
                   PpAxis axis, PpFrameFunc get_frame, gconstpointer data);

/* Zooms to the next of @candidates, ascending nodes of which none is below another. FALSE if none can be shown. */
gboolean pp_flame_show_next (const PpFlame *self, const PpScene *scene, guint focus, const GArray *candidates,
                             PpViewport *viewport);

/* A PpView.click: a double click makes a frame the selection's focus, and a click on the background ends that. */
gboolean pp_flame_click (const PpFlame *self, const PpClick *click, PpSelection *selection);
/* That frame, or PP_NONE. */
guint pp_flame_find_focus (const PpFlame *self, const PpSelection *selection);
void pp_flame_forget_focus (PpSelection *selection);
