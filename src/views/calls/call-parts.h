/* What the views of calls share. */
#pragma once

#include "views/view.h"

/* A function's short name, without the tag of a sample or an unwound frame. */
const char *pp_calls_get_label (const PpTrial *trial, guint function);
/* @name without as many of its modules and namespaces, from the left, as it takes to fit in @width. */
const char *pp_calls_drop_qualifiers (PpScene *scene, const char *name, double width);
/* Whether @function matches the search. */
gboolean pp_calls_matches (const PpSelection *selection, guint function);
/* Says so at the bottom of @area if sizes are of another measure or thread than the selected ones. */
void pp_calls_note_stand_in (PpScene *scene, cairo_rectangle_t *area, const PpSelection *selection, PpMeasure measure,
                             int thread);
/* Whether @function, a flat one, is the selected function or its leaf. */
gboolean pp_calls_is_selected (const PpSelection *selection, guint function);
