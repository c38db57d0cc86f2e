/* A made-up run that looks like a real one: long names with source positions, a call tree whose values add up,
 * noise between threads, and 5 KB of metadata for each. The same settings always give the same run. */
#pragma once

#include "model/cube/builder.h"

typedef struct
{
  int threads, timers, metrics;
  int paths;      /* call paths; 0 for a flat profile */
  int present;    /* the percentage of rows that a thread has */
  int fractional; /* the percentage of timers whose times are not whole microseconds */
  int peers;      /* how many ranks each sends messages to */
  int seed;
  gboolean bare; /* without metadata */
} BenchSettings;

/* The timers come first, with the root at 0; each call path comes after its parent. */
typedef struct
{
  char *name;
  const char *groups;
  guint parent; /* PP_NONE for a timer */
  guint timer;
  double cost, calls;
} BenchFunction;

typedef struct
{
  BenchSettings settings;
  BenchFunction *functions;
  guint n_functions;
  guint width; /* the doubles in a row, by PP_COLUMN_ */
  GPtrArray *shared_metadata;
} BenchRun;

typedef struct
{
  char name[48];
  PpSamples samples;
} BenchEvent;

typedef struct
{
  double *rows;        /* by function; absent where the calls are 0 */
  GArray *events;      /* BenchEvent */
  GPtrArray *metadata; /* key, value, key, value, ... */
} BenchThread;

BenchRun *bench_run_new (const BenchSettings *settings);
void bench_run_free (BenchRun *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (BenchRun, bench_run_free)
const char *bench_get_metric_name (guint metric);
#define BENCH_MAX_METRICS 5

BenchThread *bench_thread_new (const BenchRun *run, guint rank);
void bench_thread_free (BenchThread *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (BenchThread, bench_thread_free)

static inline double *
bench_thread_get_row (const BenchThread *self, const BenchRun *run, guint function)
{
  return self->rows + (gsize)function * run->width;
}
