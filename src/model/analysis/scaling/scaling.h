/* How a series of runs scales. docs/comparing.md gives the formulas. Values are in the metric's stored unit.
 *
 * The selection's options: "scaling" is "strong" or "weak"; "against" is a numeric metadata key that stands for the
 * size of a run in place of its number of threads. */
#pragma once

#include "model/table/table.h"

/* The runs of one size. */
typedef struct
{
  double size;
  double threads; /* their mean number */
  guint n_runs;
  double time, min, max, deviation; /* the mean, and the spread over the runs */
} PpScalingPoint;

/* A routine or a group through the series. */
typedef struct
{
  char *label;
  const PpTrial *trial; /* for a routine, the largest run that has it; NULL for a group */
  guint function;
  double *values; /* by point: the mean exclusive value; NAN where no run has it */
} PpScalingPart;

typedef struct
{
  gboolean weak;
  char *against; /* NULL for threads */
  char *metric;
  PpUnit unit;
  PpScalingPoint *points; /* smallest first */
  guint n_points;
  GArray *routines; /* PpScalingPart: those that pass the filter and the search, by their largest share of a run */
  GArray *groups;   /* the same, of all routines */
  GPtrArray *runs;  /* PpSelection, which hold the trials */
} PpScaling;

/* Fails with a PP_ERROR_NO_DATA unless the runs have at least two sizes. */
PpScaling *pp_scaling_new (const PpSelection *selection, GError **error);
void pp_scaling_free (PpScaling *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpScaling, pp_scaling_free)

/* Of something that took @first at the first point and @value at @point. Efficiency is 1 at best. */
double pp_scaling_get_speedup (const PpScaling *self, guint point, double first, double value);
double pp_scaling_get_efficiency (const PpScaling *self, guint point, double first, double value);
/* What @first would be at @point with perfect scaling. */
double pp_scaling_get_ideal (const PpScaling *self, guint point, double first);
/* The efficiency that @part loses the last point. Over all routines it adds up to 1 - efficiency. */
double pp_scaling_get_loss (const PpScaling *self, const PpScalingPart *part);
/* The indices of the routines, largest loss first. */
guint *pp_scaling_dup_loss_order (const PpScaling *self);

/* "Threads", or the key. */
const char *pp_scaling_get_size_label (const PpScaling *self);
/* "Strong scaling of TIME · 8 runs" */
char *pp_scaling_describe (const PpScaling *self);
/* The metadata keys that are numbers in every run, and not the same in all. */
GStrv pp_scaling_list_keys (const PpSelection *selection);

/* Columns threads, time, speedup, efficiency and more: a row for each point. */
PpTable *pp_scaling_tabulate_points (const PpScaling *self, const PpSelection *selection);
/* Columns function, loss, first, last, speedup and efficiency: a row for each routine, largest loss first. */
PpTable *pp_scaling_tabulate_losses (const PpScaling *self, const PpSelection *selection);
/* Columns function or group, threads, time, speedup, efficiency and percent: a row for each part at each point. */
PpTable *pp_scaling_tabulate_parts (const PpScaling *self, const PpSelection *selection, const GArray *parts);
