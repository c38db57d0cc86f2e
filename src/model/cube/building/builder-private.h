/* What builder.c, feed.c and finish.c share. */
#pragma once

#include "model/cube/builder.h"
#include "model/cube/building/fingerprint.h"
#include "model/cube/building/metadata.h"
#include "model/cube/names/names.h"

/* The rows of the thread being fed: @width doubles for each function, or for each event. */
typedef struct
{
  guint width, n, room;
  guint *keys; /* provisional numbers, in the order given */
  double *values;
  guint n_keys;
  guint *positions; /* by key: 1 + its row, or 0 */
  guint8 *kept;     /* by key: whether any finished thread has it */
} PpRows;

struct PpFeed
{
  PpBuilder *builder;
  PpRows functions, events;
  GArray *pairs;     /* of metadata */
  GArray *snapshots; /* PpSnapshot */

  GPtrArray *threads; /* PpThread, finished */
  PpArena lasting;    /* goes to the trial */
  PpArena passing;    /* freed with the builder */
};

struct PpBuilder
{
  GMutex lock;
  PpTrial *trial; /* in the making */
  GArray *metrics;
  PpMetadata *metadata;
  PpSpellings functions, events; /* as the files spell them */
  PpFingerprintKey key;
  PpFeed **feeds;
  guint n_feeds;
  gboolean keep_order, partial, too_many_metrics;
};

PpFeed *pp_feed_new (PpBuilder *builder);
void pp_feed_free (PpFeed *self);
