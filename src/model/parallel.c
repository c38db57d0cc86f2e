#include "model/parallel.h"

#include <sched.h>
#include <stdatomic.h>

/* Login nodes have hundreds of cores, and as many users. */
#define DEFAULT_MAX_JOBS 16
#define MAX_JOBS 1024
#define SMALL_BATCH 256

typedef struct
{
  gsize n_items, batch;
  PpParallelFunc func;
  gpointer data;
  atomic_size_t next_item;
  atomic_uint next_worker;
} Loop;

static atomic_uint chosen_jobs;
static _Thread_local gboolean in_shared_loop;

guint
pp_parallel_get_jobs (void)
{
  if (chosen_jobs == 0)
    {
      cpu_set_t allowed;
      guint cpus = sched_getaffinity (0, sizeof allowed, &allowed) == 0 ? (guint)CPU_COUNT (&allowed)
                                                                        : g_get_num_processors ();
      chosen_jobs = CLAMP (cpus, 1, DEFAULT_MAX_JOBS);
    }
  return chosen_jobs;
}

void
pp_parallel_set_jobs (guint jobs)
{
  chosen_jobs = MIN (jobs, MAX_JOBS);
}

static void
take_items (Loop *loop, guint worker)
{
  for (gsize first; (first = atomic_fetch_add (&loop->next_item, loop->batch)) < loop->n_items;)
    for (gsize item = first, end = MIN (first + loop->batch, loop->n_items); item < end; item++)
      loop->func (item, worker, loop->data);
}

static gpointer
run_worker (gpointer data)
{
  Loop *loop = data;
  in_shared_loop = TRUE;
  take_items (loop, loop->next_worker++);
  return NULL;
}

static void
run_loop (gsize n_items, gsize batch, PpParallelFunc func, gpointer data)
{
  Loop loop = { .n_items = n_items, .batch = batch, .func = func, .data = data, .next_worker = 1 };
  gsize n_workers = MIN ((n_items + batch - 1) / batch, pp_parallel_get_jobs ());
  if (n_workers <= 1 || in_shared_loop)
    {
      take_items (&loop, 0);
      return;
    }

  /* Where the system refuses more threads, those that it gave do the work. */
  g_autofree GThread **threads = g_new0 (GThread *, n_workers);
  for (gsize i = 1; i < n_workers; i++)
    threads[i] = g_thread_try_new ("worker", run_worker, &loop, NULL);
  in_shared_loop = TRUE;
  take_items (&loop, 0);
  in_shared_loop = FALSE;
  for (gsize i = 1; i < n_workers; i++)
    if (threads[i] != NULL)
      g_thread_join (threads[i]);
}

void
pp_parallel_for (gsize n_items, PpParallelFunc func, gpointer data)
{
  run_loop (n_items, 1, func, data);
}

void
pp_parallel_for_small (gsize n_items, PpParallelFunc func, gpointer data)
{
  run_loop (n_items, SMALL_BATCH, func, data);
}
