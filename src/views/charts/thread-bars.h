/* The mean and every thread as stacked bars: the bottom of the Overview. */
#pragma once

#include "model/threads/stack.h"
#include "views/parts/selected.h"

/* @colors has one for each of the stack's functions. Of those, the first @n_named are named elsewhere in the chart. */
void pp_thread_bars_add (const PpStack *stack, const PpColor *colors, guint n_named, const PpSelection *selection,
                         const PpViewport *viewport, PpScene *scene, cairo_rectangle_t area);
/* The height that they need with a labelled row for each thread. */
double pp_thread_bars_get_height (const PpSelection *selection, const PpScene *scene);
/* The tooltip for the unnamed rest of a bar, and NULL for any other mark. */
char *pp_thread_bars_describe (const PpStack *stack, const PpSelection *selection, const PpMark *mark);
