/* One run: thread x function x metric. Immutable, so workers share it without locks.
 *
 * This header gives what was stored. model/query/values.h gives the numbers computed from it. */
#pragma once

#include "model/unit.h"

typedef struct PpTrial PpTrial;
typedef struct PpTrace PpTrace;
typedef struct PpFormula PpFormula;

PpTrial *pp_trial_ref (const PpTrial *self);
void pp_trial_unref (PpTrial *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpTrial, pp_trial_unref)

/* What to call it: "app.ppk". */
const char *pp_trial_get_name (const PpTrial *self);
/* The trace that it was computed from, or NULL. */
PpTrace *pp_trial_get_trace (const PpTrial *self);

/* Metrics */

typedef struct
{
  const char *name;
  PpUnit unit;
  guint column;             /* where its values are stored; PP_NONE if they are only computed */
  const char *expression;   /* of a derived metric, else NULL */
  const PpFormula *formula; /* what model/query/values.h evaluates */
} PpMetric;

/* The unit of a measured metric, going by its name. */
PpUnit pp_metric_guess_unit (const char *name);

guint pp_trial_get_n_metrics (const PpTrial *self);
const PpMetric *pp_trial_get_metric (const PpTrial *self, guint metric);
/* By exact name, else ignoring case; TIME and GET_TIME_OF_DAY find the wall clock. PP_NONE if there is none. */
guint pp_trial_find_metric (const PpTrial *self, const char *name);
/* The same, with an error that suggests the nearest name. */
guint pp_trial_require_metric (const PpTrial *self, const char *name, GError **error);
/* The wall clock, else the first measured time, else PP_NONE. */
guint pp_trial_get_time_metric (const PpTrial *self);
/* That, else the first. */
guint pp_trial_get_main_metric (const PpTrial *self);

/* Functions: routines and call paths share one index space, in order of first appearance. */

typedef enum
{
  PP_KIND_TIMER,
  PP_KIND_LOOP,
  PP_KIND_PHASE,
  PP_KIND_KERNEL,  /* a routine of the operating system's kernel */
  PP_KIND_SAMPLE,  /* [SAMPLE] */
  PP_KIND_CONTEXT, /* [CONTEXT], [INTERMEDIATE] */
  PP_KIND_UNWIND,  /* [UNWIND] */
  PP_KIND_SUMMARY, /* a sum of other rows: [SUMMARY], and KTAU's kernel totals */
  PP_KIND_SUBSET,  /* some of the calls of another timer: by parameter or by call site */
} PpKind;

/* The group of kernel routines whose time is not within the exclusive time of the user's routines, as in perf. */
#define PP_GROUP_LINUX_KERNEL "LINUX_KERNEL"

/* Rows within TIMERS, SAMPLES or KERNEL are disjoint and may be stacked; the layers overlap each other. */
typedef enum
{
  PP_LAYER_TIMERS = 1 << 0,
  PP_LAYER_SAMPLES = 1 << 1,
  PP_LAYER_KERNEL = 1 << 2,
  PP_LAYER_PATHS = 1 << 3,
  PP_LAYER_OTHER = 1 << 4, /* flat rows whose time is counted in another layer */
} PpLayer;

typedef struct
{
  const char *name;       /* "void step(void) C [{heat.c} {73,1}-{85,1}]" */
  const char *plain_name; /* without the source position: "void step(void) C" */
  const char *short_name; /* for labels: "step", "MPI_Barrier()", "Loop: relax:26" */
  const char *file;       /* or NULL */
  guint line, end_line;   /* or 0 */
  PpKind kind;
} PpRoutine;

typedef struct
{
  const PpRoutine *routine; /* for a call path, that of its leaf */
  const guint *groups;      /* ends with PP_NONE */
  guint parent;             /* the call path without its leaf; PP_NONE for a flat row */
  guint leaf;               /* the flat row of the last element; itself for a flat row */
  guint depth;              /* the number of elements: 1 for a flat row */
  PpLayer layer;
  gboolean padded; /* its name ended in a space in the file, which pprof prints */
} PpFunction;

guint pp_trial_get_n_functions (const PpTrial *self);
/* Functions from this index on have no cells: they only occur as parts of call paths. */
guint pp_trial_get_n_measured (const PpTrial *self);
const PpFunction *pp_trial_get_function (const PpTrial *self, guint function);
/* The whole name, with " => " between the elements of a path. */
void pp_trial_append_function_name (const PpTrial *self, guint function, GString *out);
char *pp_trial_dup_function_name (const PpTrial *self, guint function);
/* For people: short names, leaf first, on one line and free of control characters. */
char *pp_trial_dup_function_label (const PpTrial *self, guint function);
/* "heat.c:26", without folders; NULL if the position is unknown. */
char *pp_routine_dup_position (const PpRoutine *routine);
/* By whole name; PP_NONE if there is none. */
guint pp_trial_find_function (const PpTrial *self, const char *name);
/* The layers that have measured functions. */
PpLayer pp_trial_get_layers (const PpTrial *self);
/* @layer and what may be stacked with it: the kernel with the timers, where it has PP_GROUP_LINUX_KERNEL. */
PpLayer pp_trial_widen_layer (const PpTrial *self, PpLayer layer);

guint pp_trial_get_n_groups (const PpTrial *self);
const char *pp_trial_get_group_name (const PpTrial *self, guint group);
guint pp_trial_find_group (const PpTrial *self, const char *name);
gboolean pp_function_is_in_group (const PpFunction *function, guint group);
/* The same by the group's name. */
gboolean pp_trial_is_in_group (const PpTrial *self, guint function, const char *name);
char *pp_trial_dup_function_groups (const PpTrial *self, guint function, const char *separator);

/* User events */

typedef struct
{
  double count, max, min, mean, sum_squares;
} PpSamples;

/* Makes @self describe its own samples and those of @other. */
void pp_samples_pool (PpSamples *self, const PpSamples *other);
/* The population standard deviation. */
double pp_samples_get_deviation (const PpSamples *self);

guint pp_trial_get_n_events (const PpTrial *self);
const char *pp_trial_get_event_name (const PpTrial *self, guint event);
/* By name; PP_NONE if there is none. */
guint pp_trial_find_event (const PpTrial *self, const char *name);
/* As PpFunction.padded. */
gboolean pp_trial_is_event_padded (const PpTrial *self, guint event);

/* Cells: the rows of one thread, as columns. A function without a cell was never entered, which is not
 * a zero. A NAN in a cell is a value that the format or the run did not give. */

enum
{
  PP_COLUMN_CALLS,
  PP_COLUMN_CHILDREN,
};
#define PP_COLUMN_EXCLUSIVE(metric_column) (2 + 2 * (gsize)(metric_column))
#define PP_COLUMN_INCLUSIVE(metric_column) (3 + 2 * (gsize)(metric_column))

typedef struct
{
  guint n, n_events;
  guint *functions;   /* n, ascending */
  double *columns;    /* n values for each PP_COLUMN_ */
  guint *events;      /* n_events, ascending */
  PpSamples *samples; /* n_events */
} PpCells;

static inline const double *
pp_cells_get_column (const PpCells *self, gsize column)
{
  return self->columns + column * self->n;
}

/* The position of @function among the cells, or PP_NONE. */
guint pp_cells_find (const PpCells *self, guint function);
/* The position of the first cell that is not before @function; n if there is none. */
guint pp_cells_seek (const PpCells *self, guint function);

/* Threads, sorted by id. An int names one: an index from 0, or one of these summaries. */

typedef enum
{
  PP_THREAD_MEAN = -1, /* these five count a thread that lacks the function as 0 */
  PP_THREAD_TOTAL = -2,
  PP_THREAD_MIN = -3,
  PP_THREAD_MAX = -4,
  PP_THREAD_STDDEV = -5,
  PP_THREAD_MEAN_PRESENT = -6, /* these three are over the threads that have the function */
  PP_THREAD_STDDEV_PRESENT = -7,
  PP_THREAD_MIN_PRESENT = -8,
  PP_THREAD_NONE = G_MININT,
} PpSummary;
#define PP_N_SUMMARIES 8

typedef struct
{
  gint32 node, context, thread;
} PpThreadId;

int pp_thread_id_compare (const PpThreadId *a, const PpThreadId *b);

/* 0 for a summary-only run. */
guint pp_trial_get_n_threads (const PpTrial *self);
/* How many threads the summaries are over: n_threads, or the size of a summary-only run. */
guint pp_trial_get_population (const PpTrial *self);
PpThreadId pp_trial_get_thread_id (const PpTrial *self, guint thread);
/* The index, or PP_THREAD_NONE. */
int pp_trial_find_thread (const PpTrial *self, PpThreadId id);
/* "Mean", "node 3", "node 3, thread 1" or "n,c,t 3,1,0". */
char *pp_trial_dup_thread_label (const PpTrial *self, int thread);
/* "mean" or "3,0,0": for scripts, and what pp_trial_parse_thread() reads, along with "3". */
char *pp_trial_dup_thread_key (const PpTrial *self, int thread);
gboolean pp_trial_parse_thread (const PpTrial *self, const char *key, int *thread, GError **error);
/* For a summary: the rows that a summary-only file gave, and NULL in any other trial. */
const PpCells *pp_trial_get_cells (const PpTrial *self, int thread);

/* Snapshots: the totals of a thread at moments of its run, oldest first. */

typedef struct
{
  const char *name;
  gint64 timestamp; /* microseconds since 1970 */
  PpCells cells;
} PpSnapshot;

/* The largest number that any thread has. */
guint pp_trial_get_n_snapshots (const PpTrial *self);
const PpSnapshot *pp_trial_get_snapshots (const PpTrial *self, guint thread, guint *n_snapshots);

/* Metadata, sorted by key */

typedef struct
{
  const char *key, *value;
} PpAttribute;

/* What no two threads disagree on. */
const PpAttribute *const *pp_trial_get_metadata (const PpTrial *self, guint *n_attributes);
/* What a thread has besides. */
const PpAttribute *const *pp_trial_get_thread_metadata (const PpTrial *self, guint thread, guint *n_attributes);
/* The value on @thread, else the shared one, else NULL. A summary has only the shared ones. */
const char *pp_trial_lookup_metadata (const PpTrial *self, int thread, const char *key);

/* Trials made from a trial. They share its memory and keep its function, event and metric indices. */

PpTrial *pp_trial_new_renamed (const PpTrial *self, const char *name);
/* Only @threads, which ascend. */
PpTrial *pp_trial_new_subset (const PpTrial *self, const guint *threads, guint n_threads);
/* What happened after snapshot @from (PP_NONE: from the start) up to snapshot @to. */
PpTrial *pp_trial_new_interval (const PpTrial *self, guint from, guint to);
