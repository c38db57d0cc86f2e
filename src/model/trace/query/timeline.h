/* What a timeline tells apart in the trace of a selection, as keys for raster.h. */
#pragma once

#include "model/query/selection.h"
#include "model/trace/query/calls.h"
#include "model/trace/query/raster.h"

/* Groups past this many share the key after theirs. */
#define PP_TIMELINE_GROUPS 6

typedef struct
{
  const PpTrack *track;
  guint depth;    /* of its deepest stack in the range */
  double oddness; /* how far its times are from the mean thread's */
} PpTimelineThread;

typedef struct
{
  PpTrial *trial;
  const PpTrace *trace;
  guint n_threads;
  PpTimelineThread *threads;

  /* Functions have the keys from 1, in order of their time in the whole run, so a range does not change them. */
  guint n_keys;
  guint *functions, *whole_functions; /* by key - 1: in the selection's trial or PP_NONE, and in its whole run */
  guint *own_keys;                    /* by path; nothing for a hidden function */
  guint *keys;                        /* by path: that of the innermost function that is shown */
  guint8 *matches;                    /* by path: whether the search finds it */
  guint8 *found;                      /* the same, by key */

  /* Groups have the keys from 1, by time. */
  guint n_groups;
  const char *groups[PP_TIMELINE_GROUPS + 1]; /* NULL for the rest */
  guint *group_keys;                          /* by path */
} PpTimeline;

/* A run without a trace is a PP_ERROR_NO_DATA. */
PpTimeline *pp_timeline_new (const PpSelection *selection, GError **error);
void pp_timeline_free (PpTimeline *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpTimeline, pp_timeline_free)

/* The function that dominates each pixel: the innermost, or with @depth that at this depth of the stack. @room is for
 * a key for each path. */
void pp_timeline_find_dominant (const PpTimeline *self, guint thread, guint depth, PpPixels pixels, double blur,
                                PpRaster *raster, guint *room, guint *dominant);
/* The longest call in a @pixel of the function that dominates it. */
gboolean pp_timeline_find_call (const PpTimeline *self, guint thread, guint depth, PpPixels pixel, PpTracedCall *call);

/* For each group in turn, the share of the threads' time that it has in each pixel. Past PP_TIMELINE_SHARED threads,
 * that many are taken from all over the run. */
#define PP_TIMELINE_SHARED 1024
double *pp_timeline_dup_shares (const PpTimeline *self, PpPixels pixels);
