/* What a thread is doing while it is in a routine, going by the routine's name and groups. */
#pragma once

#include "model/cube/trial.h"

typedef enum
{
  PP_ACTIVITY_COMPUTE,
  PP_ACTIVITY_IO,
  PP_ACTIVITY_MPI,
  PP_ACTIVITY_MPI_IO,
  PP_ACTIVITY_MPI_STARTUP, /* MPI_Init and MPI_Finalize */
  PP_ACTIVITY_WAIT,        /* for another thread: barriers, locks, joins and sleep */
  PP_ACTIVITY_ROOT,        /* outside every timer: work on a main thread, idleness on a worker */
  PP_ACTIVITY_NONE,        /* a row of another layer, whose time is counted elsewhere */
} PpActivity;

#define PP_ACTIVITY_BIT(activity) (1u << (activity))

/* The PpActivity of each function. Only timers have one, or in a run without them the samples. */
guint8 *pp_activity_dup_by_function (const PpTrial *trial);

/* Whether it is the program's own work, on a main thread or on a worker. */
static inline gboolean
pp_activity_is_useful (PpActivity activity, gboolean on_worker)
{
  return activity <= PP_ACTIVITY_IO || (activity == PP_ACTIVITY_ROOT && !on_worker);
}
