/* What the drawing, the pointer and the keyboard of a chart share. */
#pragma once

#include "app/page/canvas.h"

#define PP_ZOOM_STEP 1.25

typedef enum
{
  PP_DRAG_NONE,
  PP_DRAG_PAN,
  PP_DRAG_ENCLOSE,
} PpDrag;

struct _PpCanvas
{
  GtkWidget parent_instance;
  PpSession *session;
  PpPrepared *prepared;
  PpSelection *selection; /* what the scene is laid out with */
  PpViewport viewport;
  GtkWidget *scrollbars[2]; /* by GtkOrientation */
  gboolean setting_scrollbars;

  /* Each is made from the one before when it is needed. */
  PpTheme *theme;
  PpScene *scene;
  GskRenderNode *picture;

  guint rest_timer; /* runs while the pointer is going from mark to mark */
  gboolean has_pointer;
  PpPoint pointer;
  const PpMark *hovered; /* as last drawn; only compared */
  PpDrag drag;           /* kept until the next press, so that a drag's release is no click */
  PpPoint drag_scroll;
  GArray *path; /* PpPoint: the lasso so far */

  /* The first click of a double click may change the chart, so the second goes to what the first was on. */
  PpPrepared *pressed;
  PpMark pressed_mark;

  gboolean has_cursor;
  PpMark cursor;               /* the mark that the keyboard is on */
  GtkWidget *readout;          /* a label that says what a tooltip would */
  gboolean readout_is_current; /* neither the chart nor the pointer has changed since */
};

/* A copy that outlives its scene, and so has no text, points or image. */
PpMark pp_mark_detach (const PpMark *mark);
/* The part of the mark's box that can be seen. FALSE if there is none. */
gboolean pp_mark_get_visible_box (const PpMark *mark, const PpScene *scene, graphene_rect_t *box);

const PpMark *pp_canvas_hit_test (PpCanvas *self, PpPoint point);
/* Returns whether the chart moved. */
gboolean pp_canvas_scroll_to (PpCanvas *self, PpPoint scroll);
gboolean pp_canvas_scroll_by (PpCanvas *self, double dx, double dy);
void pp_canvas_zoom_at (PpCanvas *self, double factor, PpPoint anchor);
void pp_canvas_click (PpCanvas *self, const PpPrepared *prepared, const PpClick *click);
char *pp_canvas_describe (PpCanvas *self, const PpMark *mark, PpPoint point);
void pp_canvas_ask_for_menu (PpCanvas *self, const PpMark *mark, PpPoint point);

void pp_canvas_draw (PpCanvas *self, GtkSnapshot *snapshot);
void pp_canvas_follow_pointer (PpCanvas *self);
void pp_canvas_follow_keys (PpCanvas *self);
/* The keyboard's mark in the current scene, or NULL. */
const PpMark *pp_canvas_find_cursor (PpCanvas *self);
/* For the allocation of the canvas. */
void pp_canvas_place_readout (PpCanvas *self);
void pp_canvas_hide_readout (PpCanvas *self);
