/* How long something took. */
#pragma once

#include <glib.h>

typedef struct
{
  double wall, main, all; /* ms: on the clock, of the main thread's CPU and of all threads' */
} BenchTimes;

typedef struct
{
  char name[80];
  BenchTimes took;
  double stall; /* the longest that the main loop did not listen, in ms */
} BenchResult;

/* By the time on the clock, by which it also sorts @results. */
BenchResult bench_get_median (BenchResult *results, guint n);
