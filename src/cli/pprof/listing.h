/* A trial as pprof sees it: one metric, and names without source positions, in alphabetical order. Functions
 * that differ only in their position share a name, and their numbers are added. */
#pragma once

#include "model/query/values.h"

typedef struct
{
  guint n;
  char **names;     /* sorted; a name's position is its id */
  guint *ids;       /* by function or event */
  guint *originals; /* by id: the first function or event of that name */
} PpNameList;

typedef struct
{
  const PpTrial *trial;
  guint metric;
  PpLayer stacked; /* the rows whose exclusive values may be added up */
  PpNameList functions, events;
} PpListing;

/* @trial must outlive it. */
PpListing *pp_listing_new (const PpTrial *trial, guint metric, PpLayer stacked, gboolean with_positions);
void pp_listing_free (PpListing *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpListing, pp_listing_free)

typedef struct
{
  guint id;
  double calls, children, exclusive, inclusive;
} PpListedRow;

/* The functions of one thread or summary. */
typedef struct
{
  GArray *rows; /* PpListedRow, by id */
  double whole; /* 100 %: the largest inclusive value of a thread, summarised as the rows are */
} PpListedBlock;

void pp_listed_block_clear (PpListedBlock *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PpListedBlock, pp_listed_block_clear)

/* @thread may be the total, mean, minimum or maximum. Rows without calls are left out. */
PpListedBlock pp_listing_get_block (const PpListing *self, int thread);

typedef struct
{
  guint id;
  PpSamples samples;
} PpListedEvent;

/* The PpListedEvents of a thread, by id. */
GArray *pp_listing_dup_events (const PpListing *self, guint thread);
