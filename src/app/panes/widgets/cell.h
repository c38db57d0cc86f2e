/* One cell of a list or table: text, with an expander, a colour swatch and a bar where wanted. A table has
 * thousands of them, so it is a single widget that draws itself. */
#pragma once

#include "model/cube/trial.h"

#include <gtk/gtk.h>

#define PP_TYPE_CELL (pp_cell_get_type ())
G_DECLARE_FINAL_TYPE (PpCell, pp_cell, PP, CELL, GtkWidget)

typedef enum
{
  PP_EXPANDER_NONE, /* not in a tree */
  PP_EXPANDER_LEAF,
  PP_EXPANDER_CLOSED,
  PP_EXPANDER_OPEN,
} PpExpander;

typedef struct
{
  const char *text; /* plain, never markup; or NULL */
  /* The swatch has the colour of @function if there is a @trial, else that of @color_name, else there is none. */
  const PpTrial *trial;
  guint function;
  const char *color_name;
  double bar; /* from 0 to 1 */
  PpExpander expander;
  guint depth;
  gboolean right, dim, wrap, marked;
  gboolean minor; /* left out in a cell that gets less than half of its natural width */
} PpCellContent;

/* Its widths, in pixels, do not follow the text, so that columns keep still while rows scroll. */
GtkWidget *pp_cell_new (int min_width, int natural_width);
void pp_cell_set_widths (PpCell *self, int min_width, int natural_width);
void pp_cell_set (PpCell *self, const PpCellContent *content);
const char *pp_cell_get_text (PpCell *self);
/* The width that would show all of @content in the font of @widget. */
int pp_cell_measure (GtkWidget *widget, const PpCellContent *content);
/* The width of one digit, as a measure for columns. */
int pp_cell_measure_digit (GtkWidget *widget);
gboolean pp_cell_is_on_expander (PpCell *self, double x);

/* Calls @func with each cell in @widget. */
void pp_cell_foreach (GtkWidget *widget, void (*func) (PpCell *cell, gpointer data), gpointer data);
/* The cell nearest to @part, a picked or focused widget, in its row of a list. NULL if it is in no row. */
PpCell *pp_cell_find_in_row (GtkWidget *part);
