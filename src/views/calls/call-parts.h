/* What the views of calls share. */
#pragma once

#include "views/view.h"

/* Lists line samples as they are, by function or by file, in every view. For a view's table of options. */
#define PP_OPTION_ROLL_UP                                                                                              \
  {                                                                                                                    \
    .key = "samples", .label = N_ ("Samples"), .type = PP_OPTION_CHOICE, .fallback = "line",                           \
    .list_choices = pp_roll_up_list_choices, .changed = pp_roll_up_apply                                               \
  }

char **pp_roll_up_list_choices (const PpSelection *selection);
void pp_roll_up_apply (PpSelection *selection);

/* A function's short name, without the tag of a sample or an unwound frame. */
const char *pp_calls_get_label (const PpTrial *trial, guint function);
/* @name without as many of its modules and namespaces, from the left, as it takes to fit in @width. */
const char *pp_calls_drop_qualifiers (PpScene *scene, const char *name, double width);
/* Whether @function matches the search. */
gboolean pp_calls_matches (const PpSelection *selection, guint function);
/* Appends a line such as "Inclusive TIME: 2 s (25 %)" to a tooltip. @percent may be NAN. */
void pp_calls_append_value (GString *tooltip, const PpSelection *selection, PpMeasure measure, double value,
                            double percent);
/* Says so at the bottom of @area if sizes are of another measure or thread than the selected ones. */
void pp_calls_note_stand_in (PpScene *scene, cairo_rectangle_t *area, const PpSelection *selection, PpMeasure measure,
                             int thread);
/* Whether @function, a flat one, is the selected function or its leaf. */
gboolean pp_calls_is_selected (const PpSelection *selection, guint function);
/* A PpScaleFunc for boxes with text in them: from nearly the background at 0 to a strong orange at 1. */
PpColor pp_calls_get_heat (const PpTheme *theme, double position);
