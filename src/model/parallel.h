/* Runs loops on several cores. */
#pragma once

#include "model/base.h"

/* Called once for each @item. No two calls with the same @worker (below pp_parallel_get_jobs()) overlap,
 * so it can index scratch space. */
typedef void (*PpParallelFunc) (gsize item, guint worker, gpointer data);

/* Hands out the items in order and returns when all are done. The caller is worker 0. A loop within
 * a loop that already has several workers runs on its caller alone. */
void pp_parallel_for (gsize n_items, PpParallelFunc func, gpointer data);

/* The same for items that take next to no time, such as one look at each thread. Workers take them in batches. */
void pp_parallel_for_small (gsize n_items, PpParallelFunc func, gpointer data);

/* The number of workers: the CPUs that the process may use, at most 16, unless set. */
guint pp_parallel_get_jobs (void);
/* 0 restores the default. Not to be called while a loop runs. */
void pp_parallel_set_jobs (guint jobs);
