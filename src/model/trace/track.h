/* What one thread of a trace did. It is immutable and always properly nested: the recorder has made all repairs.
 *
 * Each entry to or exit from a function starts a step, during which the thread stays in one call path. A step is
 * packed into one word, so a track is a sixth of the size of TAU's records. Steps come in blocks, which are where
 * decoding can start; blocks have digests, so that a zoomed-out picture need not decode them.
 *
 * Times are in the trace's ticks, from its first event. */
#pragma once

#include "model/cube/trial.h"

/* The call path of a thread that is in no function. A path's number is above its parent's. */
#define PP_PATH_OUTSIDE 0
#define PP_PATH_BITS 24

#define PP_BLOCK_STEPS 64
/* A step's word has its path above its duration. This in either half says that the value follows, in one word for
 * the path and then two for the duration. */
#define PP_STEP_ESCAPE 0xffffu

typedef struct
{
  gint64 start;
  guint32 word;      /* the position of its first step */
  guint32 min_depth; /* of its steps' paths */
} PpBlock;

#define PP_DIGEST_PARTS 4
#define PP_DIGEST_REST (PP_DIGEST_PARTS - 1)
#define PP_DIGEST_WHOLE 255
/* A digest of level L stands for 1 << (L * PP_LEVEL_SHIFT) blocks. */
#define PP_LEVEL_SHIFT 2

/* Where the time of some blocks went: the three heaviest paths, and one drawn by weight that stands for all others,
 * so that sums over many digests are unbiased. */
typedef struct
{
  struct
  {
    guint path : PP_PATH_BITS;
    guint share : 8; /* out of PP_DIGEST_WHOLE */
  } parts[PP_DIGEST_PARTS];
} PpDigest;

/* The most that a part's path can have by itself: the one that stands for the rest is no heavier than the third. */
static inline int
pp_digest_get_own_share (const PpDigest *self, guint part)
{
  return part < PP_DIGEST_REST ? self->parts[part].share : MIN (self->parts[part].share, self->parts[part - 1].share);
}

/* A rising counter, such as PAPI_TOT_CYC, that was read at every step. */
typedef struct
{
  guint64 reading; /* at the start of a block */
  gsize byte;
} PpCounterMark;

typedef struct
{
  guint counter;  /* in the trace's list */
  guint8 *growth; /* during each step: signed numbers, seven bits to a byte */
  PpCounterMark *marks;
} PpCounterSeries;

typedef struct
{
  gint64 time;
  double value;
} PpSample;

typedef struct
{
  double min, max;
} PpExtremes;

/* The values of one user event. */
typedef struct
{
  guint event; /* in the trace's list */
  gsize n;
  PpSample *samples;
  PpExtremes *extremes; /* of each PP_BLOCK_STEPS samples */
} PpEventSeries;

typedef enum
{
  PP_SENDS,
  PP_RECEIVES,
} PpDirection;

#define PP_MAX_MESSAGE_SIZE ((G_GUINT64_CONSTANT (1) << 40) - 1)

/* A send or a receive. */
typedef struct
{
  gint64 time;
  guint64 size : 40;
  guint64 path : PP_PATH_BITS;
  guint32 channel; /* in its track's list */
  guint32 partner; /* for pp_trace_get_partner() */
} PpMessageEnd;

typedef struct
{
  gint32 peer; /* a node */
  guint32 tag;
} PpChannel;

typedef struct
{
  gsize n;
  PpMessageEnd *ends; /* in order of time */
  guint32 first;      /* how many of this direction the tracks before have */
} PpMessageList;

typedef struct
{
  PpThreadId id;
  gint64 start, end;

  guint n_paths;
  guint *paths; /* the trace's numbers for the paths in the words, parents first */
  gsize n_steps, n_blocks;
  guint32 *words;
  PpBlock *blocks; /* and one more, for the end */
  guint n_levels;
  PpDigest **levels;

  guint n_counters, n_events, n_channels;
  PpCounterSeries *counters;
  PpEventSeries *events;
  PpChannel *channels;
  PpMessageList messages[2]; /* by PpDirection */
  GPtrArray *metadata;       /* key, value, key, value ... */
} PpTrack;

void pp_track_free (PpTrack *self);

/* Reads steps in order. */
typedef struct
{
  gint64 start, end;
  guint path, previous; /* the step began with an entry if @path is the greater */
  gsize n_read;         /* steps up to and including this one; 0 before the track's first */
  const guint32 *next;
  const PpTrack *track;
} PpCursor;

/* Before the first step of @block. */
static inline PpCursor
pp_cursor_at_block (const PpTrack *track, gsize block)
{
  const PpBlock *at = &track->blocks[block];
  return (PpCursor){
    at->start, at->start, PP_PATH_OUTSIDE, PP_PATH_OUTSIDE, block * PP_BLOCK_STEPS, track->words + at->word, track
  };
}

/* Takes one step off @words. @path is numbered as in the words. */
static inline gint64
pp_step_decode (const guint32 **words, guint *path)
{
  guint32 word = *(*words)++;
  *path = G_LIKELY (word >> 16 != PP_STEP_ESCAPE) ? word >> 16 : *(*words)++;
  if (G_LIKELY ((word & PP_STEP_ESCAPE) != PP_STEP_ESCAPE))
    return word & PP_STEP_ESCAPE;
  *words += 2;
  return (gint64)((guint64)(*words)[-2] << 32 | (*words)[-1]);
}

/* Returns FALSE, and stays, at the last step. */
static inline gboolean
pp_cursor_next (PpCursor *self)
{
  if (self->n_read == self->track->n_steps)
    return FALSE;
  guint path;
  self->start = self->end;
  self->end += pp_step_decode (&self->next, &path);
  self->previous = self->path;
  self->path = self->track->paths[path];
  self->n_read++;
  return TRUE;
}

/* The last block that starts before @time, else the first. */
gsize pp_track_find_block (const PpTrack *self, gint64 time);
/* At the step whose calls are under way at @time, before any that begin just then. */
PpCursor pp_cursor_at_time (const PpTrack *track, gint64 time);

/* Reads a counter beside a cursor. */
typedef struct
{
  guint64 reading; /* at the end of the cursor's step */
  gint64 growth;   /* during it */
  const guint8 *next;
} PpMeter;

PpMeter pp_meter_at_cursor (const PpCounterSeries *series, const PpCursor *cursor);

static inline void
pp_meter_next (PpMeter *self)
{
  guint64 folded = 0;
  guint shift = 0;
  do
    folded |= (guint64)(*self->next & 0x7f) << (7 * shift++);
  while (*self->next++ & 0x80);
  self->growth = (gint64)(folded >> 1 ^ -(folded & 1));
  self->reading += (guint64)self->growth;
}

/* The part of the step's growth that came after @time, taking it to be steady. */
double pp_meter_get_growth_after (const PpMeter *self, const PpCursor *cursor, double time);

/* The positions of the first sample and the first message that are not before @time. */
gsize pp_event_series_seek (const PpEventSeries *self, gint64 time);
gsize pp_message_list_seek (const PpMessageList *self, gint64 time);

/* NULL if the thread has none. */
const PpCounterSeries *pp_track_find_counter (const PpTrack *self, guint counter);
const PpEventSeries *pp_track_find_event (const PpTrack *self, guint event);
