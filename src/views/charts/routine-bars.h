/* Functions as rows of bars, with value, share and imbalance: the Routines chart, and the top of the Overview. */
#pragma once

#include "views/parts/selected.h"

typedef struct
{
  const PpRanked *rows;
  guint n_rows;
  const PpColor *colors; /* for each row; NULL for the usual ones */
  /* From pp_routine_bars_measure(). */
  guint n_weighty; /* the rows before the first negligible one */
  double min, max;
} PpRoutineBars;

/* Fills in the rest from the rows. The first call for a measure belongs on a worker. */
void pp_routine_bars_measure (PpRoutineBars *self, const PpSelection *selection);
/* @viewport is as for pp_chart_add_bars(). */
void pp_routine_bars_add (const PpRoutineBars *self, const PpSelection *selection, const PpViewport *viewport,
                          PpScene *scene, cairo_rectangle_t area);
/* Where the kernel's routines are listed: a legend with the totals of user and kernel. */
void pp_routine_bars_add_legend (const PpSelection *selection, PpScene *scene, cairo_rectangle_t *area);
