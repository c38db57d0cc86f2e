/* What charts are made of. A layout starts with pp_chart_begin(), and each part that is given a pointer to the
 * remaining area cuts its room from it. */
#pragma once

#include "views/palette.h"
#include "views/tooltip.h"
#include "views/view.h"

/* Headings and notes */

/* Adds @title, and under it the run, its scope and, as far as @uses has them, the thread and the search.
 * Returns the area that is left inside the margins. */
cairo_rectangle_t pp_chart_begin (PpScene *scene, const PpSelection *selection, PpUses uses, const char *title);
/* The same with any @subtitle. */
cairo_rectangle_t pp_chart_begin_with (PpScene *scene, const char *title, const char *subtitle);
/* A line of dim text at the bottom. */
void pp_chart_add_note (PpScene *scene, cairo_rectangle_t *area, const char *format, ...) G_GNUC_PRINTF (3, 4);
/* Leaves @area only @height, and moves up the notes and legends that were cut from its bottom. */
void pp_chart_shrink (PpScene *scene, cairo_rectangle_t *area, double height);
/* The fill behind a selected row. */
PpColor pp_chart_get_highlight (const PpTheme *theme);

/* Axes */

/* Fill in the first group. Adding the axis to a scene sets the rest. */
typedef struct
{
  double min, max; /* in stored units */
  PpUnit unit;
  PpTimeUnit time_unit;
  const char *title; /* without the unit; or NULL */
  gboolean log;      /* needs a positive @min */
  gboolean whole;    /* ticks only at whole numbers */
  gboolean exact;    /* the ends stay as they are, instead of moving out to round numbers */
  gboolean no_grid;
  gboolean flip;       /* an upright axis runs downwards */
  double label_width;  /* the room for the ticks of an upright axis; 0 to measure it */
  const double *ticks; /* ascending, instead of round ones; the ends are then exact */
  guint n_ticks;

  double from, to; /* the pixels of @min and @max */
} PpAxis;

/* The pixel of a value. */
double pp_axis_place (const PpAxis *self, double value);
/* The room that an axis takes under its plot. */
double pp_axis_get_height (const PpScene *scene);
/* Ticks and title under @plot, and grid lines across it. */
void pp_chart_add_x_axis (PpScene *scene, cairo_rectangle_t plot, PpAxis *axis);
/* Both axes inside @area; without @x, no room is kept for it. Returns the plot between them. */
cairo_rectangle_t pp_chart_add_axes (PpScene *scene, cairo_rectangle_t area, PpAxis *x, PpAxis *y);
/* The plot that this gives, where the upright axis has a @label_width. */
cairo_rectangle_t pp_chart_get_plot (const PpScene *scene, cairo_rectangle_t area, double label_width);

/* Legends */

typedef struct
{
  const char *label;
  PpColor color;
  PpMarkFlags flags; /* of the swatch; with PP_MARK_DASHED it is a line */
  guint function;    /* or PP_NONE */
} PpLegendItem;

/* Swatches with labels at the bottom, on as many lines as they need, up to a third of @area. */
void pp_chart_add_legend (PpScene *scene, cairo_rectangle_t *area, const PpLegendItem *items, guint n_items);
/* The same for as many as fit in @room. Returns the height that all would need. */
double pp_chart_fill_legend (PpScene *scene, cairo_rectangle_t room, const PpLegendItem *items, guint n_items);

/* A colour scale at the bottom, from position 0 at the axis's minimum to 1 at its maximum. With @missing, a swatch of
 * the background with that label stands beside it. */
void pp_chart_add_scale (PpScene *scene, cairo_rectangle_t *area, PpAxis *axis, PpScale *scale, const char *missing);
/* The room that it takes. */
double pp_scale_get_height (const PpScene *scene);
/* A number in a coloured cell of the plot, if it fits whole. */
void pp_chart_add_cell_text (PpScene *scene, cairo_rectangle_t cell, const char *text, PpColor fill);
/* Where @value lies between the ends of an axis, from 0 to 1. */
double pp_axis_get_position (const PpAxis *self, double value);

/* Rows of bars: a label, a bar and columns of numbers */

#define PP_BAR_COLUMNS 4

/* The texts are freed by the caller of PpBars.get_row. */
typedef struct
{
  char *label;
  char *columns[PP_BAR_COLUMNS];
  double value; /* NAN for no bar */
  PpColor color;
  PpMarkFlags flags;  /* of the bar */
  double other_value; /* a second bar under the first, if @other_color is set */
  PpColor other_color;
  gboolean selected, dim;
  gboolean heading; /* only a label, across the row */
  guint function;   /* as in PpMark, and none at first */
  int thread;
  gint64 item;
} PpBarRow;

typedef struct
{
  guint n_rows;
  /* Called for the rows in sight, and for a few more to find the widths of the columns. */
  void (*get_row) (gconstpointer data, const PpSelection *selection, const PpTheme *theme, guint index, PpBarRow *row);
  gconstpointer data;
  const PpSelection *selection;
  const char *label_title;
  const char *column_titles[PP_BAR_COLUMNS]; /* as many as there are columns */
  PpAxis axis;                               /* it is made to include 0 */
} PpBars;

double pp_bars_get_row_height (const PpScene *scene);
/* The height in which @n_rows fit, with their titles and axis. */
double pp_bars_get_height (const PpScene *scene, guint n_rows);
/* The rows become the scene's plot, for PP_NAVIGATE_SCROLL. With @viewport NULL they stand still, and those that do not
 * fit are left out. */
void pp_chart_add_bars (PpScene *scene, cairo_rectangle_t area, const PpViewport *viewport, const PpBars *bars);
