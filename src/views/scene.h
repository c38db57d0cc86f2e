/* A laid-out chart: a list of marks in pixels. Views make scenes; painting, export and hit-testing are written
 * once, here, and tests assert on the marks. None of it needs a display. */
#pragma once

#include "model/cube/trial.h"
#include "views/box.h"

/* 0xRRGGBBAA; 0 draws nothing. */
typedef guint32 PpColor;

/* How charts look. Every size in a layout follows from the font. */
typedef struct
{
  gboolean dark;
  char *font; /* a Pango description with an absolute size: "Sans 13px" */
  double line_height;
  PpColor background, text, dim_text, grid, accent;
} PpTheme;

/* @font NULL gives the default. */
PpTheme *pp_theme_new (gboolean dark, const char *font);
void pp_theme_free (PpTheme *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpTheme, pp_theme_free)

typedef enum
{
  PP_MARK_BOX,
  PP_MARK_DOT,   /* an ellipse in its box */
  PP_MARK_TEXT,  /* plain text, never markup: centred vertically in its box, shortened in the middle to fit */
  PP_MARK_LINE,  /* through its points; closed and filled if it has a fill */
  PP_MARK_CURVE, /* a start point, then three points for each cubic segment */
  PP_MARK_IMAGE, /* a surface stretched over its box, without smoothing */
} PpMarkShape;

typedef enum
{
  PP_MARK_BOLD = 1 << 0,
  PP_MARK_CENTER = 1 << 1,
  PP_MARK_RIGHT = 1 << 2,
  PP_MARK_UPRIGHT = 1 << 3, /* text that reads from bottom to top */
  PP_MARK_WRAP = 1 << 4,    /* text on several lines, from the top of its box */
  PP_MARK_ARROW = 1 << 5,   /* a head at the last point */
  PP_MARK_DASHED = 1 << 6,
  PP_MARK_HATCHED = 1 << 7, /* kernel time */
  PP_MARK_ROUNDED = 1 << 8,
  PP_MARK_CUT_END = 1 << 9,  /* text that loses its end instead of its middle */
  PP_MARK_CLIPPED = 1 << 10, /* drawn and hit only inside the scene's plot */
} PpMarkFlags;

typedef struct
{
  PpMarkShape shape;
  PpMarkFlags flags;
  cairo_rectangle_t box;
  PpColor fill; /* also the colour of text */
  PpColor stroke;
  double line_width;
  double text_scale; /* 1 is the theme's size */
  const char *text;
  const PpPoint *points;
  guint n_points;
  cairo_surface_t *image;
  /* What it stands for. A mark with any of these can be hovered, clicked and reached by keyboard. */
  guint function; /* or PP_NONE */
  int thread;     /* or PP_THREAD_NONE */
  gint64 item;    /* the view's own index of a bin, frame or cell; or -1 */
} PpMark;

typedef struct
{
  const PpTheme *theme;
  double width, height;
  GArray *marks; /* PpMark, from back to front */
  /* The part that scrolls and zooms, and the size of all its content at the current zoom. */
  cairo_rectangle_t plot;
  double content_width, content_height;
  gpointer storage;
} PpScene;

/* @theme must outlive the scene. */
PpScene *pp_scene_new (const PpTheme *theme, double width, double height);
void pp_scene_free (PpScene *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpScene, pp_scene_free)

/* The content is made at least as large as the plot. */
void pp_scene_set_plot (PpScene *self, cairo_rectangle_t plot, double content_width, double content_height);

/* Each returns the new mark, to be adjusted until the next is added. Text and points are copied. */
PpMark *pp_scene_add_box (PpScene *self, cairo_rectangle_t box, PpColor fill);
PpMark *pp_scene_add_text (PpScene *self, cairo_rectangle_t box, const char *text, PpColor color, PpMarkFlags flags);
PpMark *pp_scene_add_line (PpScene *self, const PpPoint *points, guint n_points, PpColor stroke, double width);
/* Takes over @image. */
PpMark *pp_scene_add_image (PpScene *self, cairo_rectangle_t box, cairo_surface_t *image);

/* The width of @text on one line; of @flags only PP_MARK_BOLD counts. */
double pp_scene_measure (PpScene *self, const char *text, PpMarkFlags flags);
/* The height of @text when wrapped to @width. */
double pp_scene_measure_wrapped (PpScene *self, const char *text, double width);

void pp_scene_paint (const PpScene *self, cairo_t *cr);
/* The frontmost mark at @point that stands for something, or NULL. */
const PpMark *pp_scene_hit_test (const PpScene *self, PpPoint point);
/* Whether the mark stands for something. */
gboolean pp_mark_is_active (const PpMark *self);
