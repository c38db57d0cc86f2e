/* What the parts of the recording share. */
#pragma once

#include "model/trace/index.h"
#include "model/trace/record/recording.h"

#define PP_MAX_TRACE_PATHS (1u << PP_PATH_BITS)

/* A track with its own numbers for paths, the recording's numbers for names, and the run's own clock. */
typedef struct
{
  PpTrack *track;
  PpIndex paths; /* the parent above the function */
  PpIndex channels;
} PpDraft;

/* Takes over what @draft holds. */
void pp_recording_add_draft (PpRecording *self, PpDraft *draft, const PpRepairs *repairs);
void pp_draft_clear (PpDraft *self);

/* An end in the draft's PP_PATH_OUTSIDE, not yet paired. */
PpMessageEnd pp_draft_make_end (PpDraft *self, const PpMessage *message);

/* Builds the digests of a draft's blocks and the extremes of its samples. @depths is by path. */
void pp_draft_summarize (PpDraft *self, const guint *depths);

/* Pairs the sends and receives between two nodes, first in first out for each tag. */
void pp_trace_pair_messages (PpTrace *self);
