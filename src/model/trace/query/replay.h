/* A thread's events inside the range of a trace, one by one in order of time, for writing them in other formats.
 * Calls that are under way at an end of the range are entered or left there. Messages whose other end is outside
 * the range or the trial's threads are left out, since a reader would pair them wrongly. */
#pragma once

#include "model/trace/trace.h"

typedef enum
{
  PP_TRACED_ENTER,
  PP_TRACED_LEAVE,
  PP_TRACED_MESSAGE,
  PP_TRACED_SAMPLE,
} PpTracedKind;

typedef struct
{
  PpTracedKind kind;
  gint64 time;

  guint function;          /* entered or left */
  const guint64 *readings; /* then, of each of the track's counters */

  PpDirection direction;
  const PpMessageEnd *end;

  guint event;
  double value;
} PpTraced;

typedef struct PpReplay PpReplay;

/* @trial has a trace, and must outlive the result. */
PpReplay *pp_replay_new (const PpTrial *trial, guint thread);
void pp_replay_free (PpReplay *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpReplay, pp_replay_free)

/* NULL at the end. It holds until the next call. */
const PpTraced *pp_replay_next (PpReplay *self);
