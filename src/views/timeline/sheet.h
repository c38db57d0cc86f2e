/* What the parts of the timeline view share. */
#pragma once

#include "model/trace/query/timeline.h"
#include "views/parts/parts.h"

/* Keys of PpSelection.options. */
#define PP_TIMELINE_OPEN "open-threads" /* the threads that show their stacks, as keys between spaces */
#define PP_TIMELINE_STACKS "timeline-stacks"
#define PP_TIMELINE_FIT "timeline-fit"
#define PP_TIMELINE_MESSAGES "timeline-messages"
#define PP_TIMELINE_PLOT "timeline-plot"

/* What the last layout on the screen and the last search left for the pointer and the next search. */
typedef struct
{
  PpPixels pixels;
  double left; /* where the first pixel is */
  PpOccurrence found;
} PpTimelineMemory;

typedef struct
{
  PpTimeline *timeline;
  guint8 *is_open; /* by thread */
  GArray *plots;   /* PpPlot: those of an open thread, or with @plots_everywhere of every thread */
  gboolean plots_everywhere;
  PpTimelineMemory *memory;
} PpTimelineView;

/* PpMark.item says what a mark is, and which of its kind. */
typedef enum
{
  PP_ITEM_LANE, /* its depth, and above that where a stretch of it starts */
  PP_ITEM_LABEL,
  PP_ITEM_MESSAGE, /* the position of its send in its thread */
  PP_ITEM_PLOT,
  PP_ITEM_STRIP,
  PP_N_ITEMS,
} PpItemKind;

#define PP_MAX_LANES 40
#define PP_ITEM(kind, index) ((gint64)(index)*PP_N_ITEMS + (kind))

/* rows.c */

/* A thread, or a band of threads that are too many for a row each. */
typedef struct
{
  guint first, n_threads;
  guint thread; /* that is shown: the least typical of a band */
  guint n_lanes, n_plots;
  guint label_stride; /* it is labelled if one of its threads is a multiple of this */
  double y, height;   /* from the top of the content; whole pixels, as are the next */
  double bar_height, lane_height, plot_height;
} PpRow;

GArray *pp_rows_arrange (const PpTimelineView *view, const PpSelection *selection, double line, double height,
                         gboolean must_fit);
const PpRow *pp_rows_find (const GArray *rows, guint thread);
/* Where the lane of a @depth starts in its row. Depth 0 is the bar of innermost calls; after the last come plots. */
double pp_row_get_lane_top (const PpRow *self, guint depth);

/* One layout under way. */
typedef struct
{
  const PpTimelineView *view;
  const PpTimeline *timeline;
  const PpSelection *selection;
  PpScene *scene;
  cairo_rectangle_t plot;
  PpPixels pixels;
  const GArray *rows;
  guint first_row, end_row; /* those in sight */
  double top;               /* where the content starts */
  cairo_surface_t *image;   /* over the plot */
} PpSheet;

static inline const PpRow *
pp_sheet_get_row (const PpSheet *self, guint row)
{
  return &g_array_index (self->rows, PpRow, row);
}

static inline double
pp_sheet_place (const PpSheet *self, double time)
{
  return self->plot.x + (time - self->pixels.from) / self->pixels.tick_width;
}

/* A pixel of an image. */
static inline guint32
pp_color_to_pixel (PpColor opaque)
{
  return opaque >> 8 | 0xff000000;
}

/* The pixels of the image at the scene's @y; NULL outside the plot. */
guint32 *pp_sheet_get_scanline (const PpSheet *self, double y);
/* Adds an invisible mark across the plot, for the pointer to find. */
void pp_sheet_add_target (const PpSheet *self, double y, double height, guint thread, gint64 item);

/* lanes.c: draws the calls, and their legend in @legend. */
void pp_sheet_add_lanes (const PpSheet *sheet, cairo_rectangle_t legend);
char *pp_timeline_describe_call (const PpTimeline *timeline, const PpSelection *selection, guint thread,
                                 const PpTracedCall *call);

/* arrows.c: returns how many messages start in sight, and how many of them have an arrow. */
guint64 pp_sheet_add_arrows (const PpSheet *sheet, guint64 *n_drawn);
char *pp_timeline_describe_message (const PpTimeline *timeline, guint thread, gsize position);

/* plots.c */

typedef struct
{
  gboolean is_counter;
  guint index; /* in the trace's counters or events */
} PpPlot;

/* Every counter and user event of @trace, but for the copies that TAU keeps by calling context. */
GArray *pp_plots_list (const PpTrace *trace);
const char *pp_plot_get_name (const PpPlot *self, const PpTrace *trace);
/* Puts the positions of the thread's plots among the view's in @chosen, and returns how many there are. */
#define PP_MAX_PLOTS 8
guint pp_plots_choose (const PpTimelineView *view, guint thread, guint chosen[PP_MAX_PLOTS]);
void pp_sheet_add_plots (const PpSheet *self, const PpRow *row);
char *pp_timeline_describe_plot (const PpTimeline *timeline, const PpPlot *plot, guint thread, PpPixels pixel);

/* strip.c: the time of each group, over the width of the plot. @area also has the room for its legend and label. */
void pp_sheet_add_strip (const PpSheet *self, cairo_rectangle_t area);
char *pp_timeline_describe_strip (const PpTimeline *timeline, PpPixels pixel);

/* layout.c */
void pp_timeline_lay_out (gconstpointer data, const PpSelection *selection, const PpViewport *viewport, PpScene *scene);
/* The length of the trace's range, at least one tick, and how far it can be magnified. */
double pp_timeline_get_span (const PpTimeline *timeline);
double pp_timeline_get_max_zoom (const PpTimeline *timeline);
