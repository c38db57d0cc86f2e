/* A trace, or a time range of one: a track for each thread, and the names that the tracks share. It is immutable and
 * reference-counted. Times are in ticks from the first event of the whole run. */
#pragma once

#include "model/trace/track.h"

#define PP_MAX_COUNTERS 64

/* The user events by which TAU counts messages. The first two are followed by a node or by the third. */
#define PP_EVENT_SENT "Message size sent to "
#define PP_EVENT_RECEIVED "Message size received from "
#define PP_EVENT_ALL_NODES "all nodes"

typedef struct
{
  const char *name;
  const char *group; /* of a function */
} PpTraceName;

typedef struct
{
  guint parent;
  guint function;     /* PP_NONE for PP_PATH_OUTSIDE */
  guint depth;        /* 0 for PP_PATH_OUTSIDE */
  gboolean recursive; /* its function is also among its callers */
} PpTracePath;

struct PpTrace
{
  gint64 from, until; /* the range has the events from @from and before @until */
  gint64 duration;    /* of the whole run */
  gint64 origin;      /* what the run's own clock read at time 0 */
  guint ticks_per_microsecond;

  guint n_tracks, n_paths, n_functions, n_events, n_counters;
  PpTrack **tracks; /* sorted by id */
  PpTracePath *paths;
  PpTraceName *functions, *events, *counters;

  guint64 n_messages; /* sends that were paired with a receive */
  guint64 n_unpaired; /* sends and receives that were not */
  guint64 n_backward; /* messages that arrived before they were sent, by the two threads' clocks */

  PpTrace *whole; /* that a range shares its memory with; NULL in the whole run */
  GStringChunk *texts;
};

PpTrace *pp_trace_ref (const PpTrace *self);
void pp_trace_unref (PpTrace *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpTrace, pp_trace_unref)

/* A range that reaches the end of the run includes its last events. */
PpTrace *pp_trace_new_range (const PpTrace *self, gint64 from, gint64 to);

/* Where the range ends. */
static inline gint64
pp_trace_get_end (const PpTrace *self)
{
  return MIN (self->until, self->duration);
}

static inline double
pp_trace_to_microseconds (const PpTrace *self, double ticks)
{
  return ticks / self->ticks_per_microsecond;
}

/* The trace of @trial. Without one it is a PP_ERROR_NO_DATA that says how to record one. */
const PpTrace *pp_trial_require_trace (const PpTrial *trial, GError **error);
/* The track of a thread of a trial that has a trace. */
const PpTrack *pp_trial_get_track (const PpTrial *trial, guint thread);
/* For each function of the trace of @trial, that of @trial; PP_NONE if it is not called there. */
guint *pp_trial_dup_traced_functions (const PpTrial *trial);

/* The other end of the message of which @end is the @direction end, and the position of its track; or NULL. */
const PpMessageEnd *pp_trace_get_partner (const PpTrace *self, PpDirection direction, const PpMessageEnd *end,
                                          guint *track);

/* "612.345 ms": a moment, exact to the tick. */
char *pp_trace_format_time (const PpTrace *self, gint64 time);
