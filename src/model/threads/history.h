/* The largest functions from snapshot to snapshot, over the whole run whatever the selection's scope. */
#pragma once

#include "model/threads/threads.h"

#define PP_HISTORY_MAX_FUNCTIONS 10

typedef struct
{
  guint snapshot; /* the one that ends it. With very many, an interval spans several */
  const char *name;
  double start, end; /* microseconds into the run */
  /* Exclusive values within the interval, in one layer: of the functions, then of all others together. */
  double values[PP_HISTORY_MAX_FUNCTIONS + 1];
  double total;
} PpInterval;

typedef struct
{
  PpTrial *trial;
  int thread; /* the selected one in @trial; for a summary that cannot be stacked, the mean */
  PpMeasure measure;
  PpUnit unit;
  guint functions[PP_HISTORY_MAX_FUNCTIONS];
  guint n_functions;
  GArray *intervals; /* PpInterval */
} PpHistory;

PpHistory *pp_history_new (const PpSelection *selection, GError **error);
void pp_history_free (PpHistory *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpHistory, pp_history_free)

/* The option "cumulative": whether a snapshot stands for all up to it, or only for the time since the one before. */
gboolean pp_selection_is_cumulative (const PpSelection *self);
/* The snapshot of the option "snapshot", which counts from 1; PP_NONE for the whole run. */
guint pp_selection_get_snapshot (const PpSelection *self);
/* Sets the scope to what these two options say. */
void pp_selection_focus_snapshot (PpSelection *self);

/* Columns snapshot, start, end, one for each function, keyed by its name, then other and total. */
PpTable *pp_history_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error);
