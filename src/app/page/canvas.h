/* Shows the chart of any view, and turns pointer and keys into scrolling, zooming and changes of the selection.
 *
 * Signals:
 *   "context-menu" (guint function, int thread, double x, double y)   as the table's, also on the background */
#pragma once

#include "app/page/prepared.h"
#include "app/session.h"

#define PP_TYPE_CANVAS (pp_canvas_get_type ())
G_DECLARE_FINAL_TYPE (PpCanvas, pp_canvas, PP, CANVAS, GtkWidget)

GtkWidget *pp_canvas_new (PpSession *session);

/* Draws @prepared with the highlights of the session's selection. NULL empties it. */
void pp_canvas_show (PpCanvas *self, PpPrepared *prepared);
/* What is shown, or NULL. These hold until the main loop runs. */
PpPrepared *pp_canvas_get_prepared (PpCanvas *self);
const PpSelection *pp_canvas_get_selection (PpCanvas *self);
const PpScene *pp_canvas_get_scene (PpCanvas *self);
const PpViewport *pp_canvas_get_viewport (PpCanvas *self);

/* By @factor about the middle; 0 shows the whole. */
void pp_canvas_zoom (PpCanvas *self, double factor);
void pp_canvas_find_next (PpCanvas *self);
