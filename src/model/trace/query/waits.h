/* Time that threads spent waiting for another, which only a trace can tell from time spent communicating. */
#pragma once

#include "model/trace/trace.h"

/* The waiting in one call path, over the threads of a trial and inside its range. Times are in microseconds. */
typedef struct
{
  guint path;
  double time;
  guint64 n_waits;
  guint late_track; /* the one that was waited for longest */
  double late_time;
} PpWait;

/* Both return PpWaits, longest first. */

/* From the start of an MPI call that receives a message until that message is sent. */
GArray *pp_waits_list_late_senders (const PpTrial *trial);
/* From entering an MPI operation that needs all ranks until the last has entered. TAU records no communicators, so
 * an operation counts only if all threads that use it call it equally often, and are inside it together. */
GArray *pp_waits_list_collectives (const PpTrial *trial);
