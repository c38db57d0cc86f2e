/* The charts of a series of runs. */
#pragma once

#include "model/analysis/scaling/scaling.h"
#include "views/parts/parts.h"

/* More than this cannot be told apart by colour. */
#define PP_SCALING_MAX_PARTS 8

typedef enum
{
  PP_SHOW_TIME,
  PP_SHOW_SPEEDUP,
  PP_SHOW_EFFICIENCY,
  PP_SHOW_SHARE, /* of the run's time */
} PpScalingQuantity;

typedef struct
{
  PpScaling *scaling;
  const GArray *parts; /* its routines or groups; NULL for the whole runs */
  PpScalingQuantity quantity;
  guint *order; /* of the routines, by loss */
} PpScalingChart;

/* A mark's item says which part at which point it stands for. Part PP_NONE is the whole run. */
static inline gint64
pp_scaling_item (guint part, guint point)
{
  return (gint64)(guint)(part + 1) << 31 | point;
}

/* The legend's entry for @part, one of the first PP_SCALING_MAX_PARTS. It has its usual colour if that is free. */
PpLegendItem pp_scaling_get_key (const PpScalingChart *self, const PpSelection *selection, const PpTheme *theme,
                                 guint part);

typedef void PpScalingLayout (const PpScalingChart *self, const PpSelection *selection, const PpViewport *viewport,
                              PpScene *scene, cairo_rectangle_t area);

/* The quantity against the size: a line for the whole run or for each of the main parts. */
PpScalingLayout pp_scaling_add_lines;
/* A column for each size, stacked by routine. */
PpScalingLayout pp_scaling_add_breakdown;
/* A bar for the efficiency that each routine loses. */
PpScalingLayout pp_scaling_add_losses;
