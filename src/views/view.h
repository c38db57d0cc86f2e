/* A view is one way to look at a selection: a table, or a chart together with its table. The window, --image
 * and the report know views only through this header, so a new one is one file and one row in view.c. */
#pragma once

#include "model/table/table.h"
#include "views/scene.h"

/* The parts of the selection that a view follows, and so the controls that the window offers with it. */
typedef enum
{
  PP_USES_METRIC = 1 << 0,
  PP_USES_VALUE = 1 << 1,
  PP_USES_THREAD = 1 << 2,
  PP_USES_FUNCTION = 1 << 3, /* it shows other data, not only another highlight, when the function changes */
  PP_USES_LAYER = 1 << 4,
  PP_USES_SORT = 1 << 5,
  PP_USES_PERCENT = 1 << 6,
  PP_USES_SEARCH = 1 << 7,
  PP_USES_RUNS = 1 << 8,
} PpUses;

typedef enum
{
  PP_OPTION_TOGGLE, /* "1" or "0" */
  PP_OPTION_CHOICE,
  PP_OPTION_NUMBER,   /* a slider */
  PP_OPTION_FUNCTION, /* a whole name; "" for none */
  PP_OPTION_METRIC,   /* a name; "" for the selected one */
} PpOptionType;

/* A setting of one view, kept as text in PpSelection.options. The window makes a control for it. */
typedef struct
{
  const char *key;
  const char *label; /* marked with N_() */
  PpOptionType type;
  const char *fallback;
  const char *const *choices;                            /* value, N_(label), value, N_(label), ..., NULL */
  char **(*list_choices) (const PpSelection *selection); /* the same, translated, where they depend on the run */
  double min, max, step;                                 /* for a number */
  double (*get_max) (const PpSelection *selection);      /* where it depends on the run */
  void (*changed) (PpSelection *selection);              /* for a setting that also re-values the other views */
  gboolean (*applies) (const PpSelection *selection);    /* where it has no effect with some other settings */
} PpViewOption;

typedef enum
{
  PP_NAVIGATE_FIT,
  PP_NAVIGATE_SCROLL, /* the wheel scrolls down the rows */
  PP_NAVIGATE_ZOOM,   /* the wheel zooms both ways; dragging pans */
  PP_NAVIGATE_ZOOM_X, /* the wheel zooms across; the rows scroll */
} PpNavigation;

typedef struct
{
  double zoom;     /* 1 shows the whole content */
  PpPoint scroll;  /* the pixel of the content that is at the plot's corner */
  gboolean export; /* for a file or paper, where nothing scrolls and nothing is clicked */
} PpViewport;

/* A click, in a scene laid out from the same data. */
typedef struct
{
  const PpMark *mark; /* NULL on the background */
  PpPoint point;
  gboolean drill; /* a double click, or Enter */
} PpClick;

typedef struct
{
  const char *name;  /* for --view */
  const char *title; /* marked with N_() */
  PpUses uses;
  const PpViewOption *options; /* ends with a NULL key; or NULL */

  /* The view as a table; for a chart, the same numbers. A PP_ERROR_NO_DATA is shown as the empty state. */
  PpTabulateFunc tabulate;

  /* The rest is for charts. @prepare runs on a worker and does all work that grows with the data. */
  gpointer (*prepare) (const PpSelection *selection, GCancellable *cancellable, GError **error);
  GDestroyNotify free;
  PpNavigation navigation;
  double max_zoom;
  /* Adds the marks that are in sight, with title, axes, units and legend, at a cost that follows the pixels.
   * @selection is that given to @prepare, but for the function or thread to highlight where the view does not
   * use them, and the time unit. */
  void (*layout) (gconstpointer data, const PpSelection *selection, const PpViewport *viewport, PpScene *scene);

  /* Optional from here on. Plain text for a tooltip, whose first line is its heading; without this, or on NULL,
   * the mark's function and thread are described. */
  char *(*describe) (gconstpointer data, const PpSelection *selection, const PpMark *mark, PpPoint point);
  /* Changes @selection for a click, and may name a view to go to. Without this, or on FALSE, the usual happens. */
  gboolean (*click) (gconstpointer data, const PpClick *click, PpSelection *selection, const char **view);
  /* Changes @selection for the path that the pointer drew: a lasso, or with PP_NAVIGATE_ZOOM_X a range. */
  gboolean (*enclose) (gconstpointer data, const PpScene *scene, const PpViewport *viewport, const PpPoint *path,
                       guint n_points, PpSelection *selection);
  /* Moves @viewport to the next match of the search. */
  gboolean (*find_next) (gconstpointer data, const PpSelection *selection, const PpScene *scene, PpViewport *viewport);
} PpView;

/* Ends with NULL. */
const PpView *const *pp_view_list (void);
/* A wrong name is a PP_ERROR_USAGE that lists the right ones. */
const PpView *pp_view_find (const char *name, GError **error);

/* The tooltip for a mark, by the view or else the usual one. */
char *pp_view_describe (const PpView *self, gconstpointer data, const PpSelection *selection, const PpMark *mark,
                        PpPoint point);
/* Applies a click to @selection and returns the view to go to, or NULL. Usually a click selects the mark's
 * function, a click on a thread opens its routines, and drilling into a function shows it across the threads. */
const char *pp_view_click (const PpView *self, gconstpointer data, const PpClick *click, PpSelection *selection);
