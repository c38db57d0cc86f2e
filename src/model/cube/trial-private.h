/* What a trial is made of, for the model's own files. */
#pragma once

#include "model/cube/arena.h"
#include "model/cube/trial.h"

typedef struct PpNames PpNames;
typedef struct PpCache PpCache;

typedef struct
{
  PpThreadId id;
  guint n_snapshots, n_attributes;
  PpCells cells;
  PpSnapshot *snapshots;
  union
  {
    const guint *given;             /* in a builder: indices into its PpMetadata */
    const PpAttribute **attributes; /* in a trial */
  };
} PpThread;

struct PpTrial
{
  gatomicrefcount references;
  /* A trial made from another starts as a copy of this struct, keeps the other alive as its @base, and puts
   * what it changes in an arena of its own. Only the first of the line owns @names and @trace. */
  PpTrial *base;
  PpArena arena;
  PpNames *names;
  PpTrace *trace;
  GDestroyNotify release_trace;

  const char *name;
  PpMetric *metrics;
  guint n_metrics;
  guint n_columns; /* of every PpCells */

  PpFunction *functions;
  guint n_functions, n_measured;
  PpLayer layers;
  const char **groups, **events;
  guint8 *padded_events;
  guint n_groups, n_events;

  PpThread **threads;
  guint n_threads, population, n_snapshots;
  guint64 n_cells;
  gboolean has_contexts, has_workers;
  PpCells *summaries[PP_N_SUMMARIES];

  const PpAttribute **attributes;
  guint n_attributes;

  PpCache *cache; /* statistics, shared by the trials that have the same threads and cells */
  guint edition;  /* tells those apart whose labels, groups or metadata differ, for results that depend on these */
};

#define PP_SUMMARY_INDEX(summary) (-1 - (summary))

PpTrial *pp_trial_alloc (void);
/* The start of a trial made from @self. */
PpTrial *pp_trial_fork (const PpTrial *self);
/* The same for one with other labels, groups or metadata. */
PpTrial *pp_trial_fork_edited (const PpTrial *self);
/* Sets the threads and all that follows from them. */
void pp_trial_set_threads (PpTrial *self, PpThread **threads, guint n_threads);

/* Fills in all of @routine from its name and from the names of its groups, which end with NULL. */
void pp_routine_parse (PpRoutine *routine, const char *name, const char *const *groups, PpArena *arena);
PpLayer pp_kind_get_layer (PpKind kind);
