/* What the two views of a comparison share. */
#pragma once

#include "model/analysis/compare/diff.h"
#include "views/parts/parts.h"

/* The options that choose the sides among the runs. */
#define PP_OPTIONS_SIDES                                                                                               \
  { .key = "before",                                                                                                   \
    .label = N_ ("Before"),                                                                                            \
    .type = PP_OPTION_CHOICE,                                                                                          \
    .fallback = "",                                                                                                    \
    .list_choices = pp_sides_list_before },                                                                            \
  {                                                                                                                    \
    .key = "after", .label = N_ ("After"), .type = PP_OPTION_CHOICE, .fallback = "",                                   \
    .list_choices = pp_sides_list_after                                                                                \
  }

char **pp_sides_list_before (const PpSelection *selection);
char **pp_sides_list_after (const PpSelection *selection);

/* The tooltip of @function of one @side, which has @values on the two. */
char *pp_sides_describe_change (const PpSides *sides, guint side, guint function, const double *values, double change,
                                const PpUnit *unit, PpTimeUnit time_unit);
