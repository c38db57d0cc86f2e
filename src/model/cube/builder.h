/* Makes a trial. A reader names the metrics, then feeds threads in any order from any number of workers,
 * each with its own PpFeed. The result does not depend on that order.
 *
 * Names are taken as the file has them: the builder normalises them and splits call paths. The indices that
 * it returns hold only until pp_builder_finish(). */
#pragma once

#include "model/cube/trial.h"
#include "model/text.h"

/* Input past these makes pp_builder_finish() fail. */
#define PP_MAX_NAME_LENGTH ((gsize)16 << 20)
#define PP_MAX_PATH_DEPTH 100000
#define PP_MAX_METRICS 4096

typedef struct PpBuilder PpBuilder;
typedef struct PpFeed PpFeed;

PpBuilder *pp_builder_new (void);
void pp_builder_free (PpBuilder *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpBuilder, pp_builder_free)

/* Returns the metric's column; all come before the first feed. With @unit NULL the name decides it.
 * A repeated name is made unique. */
guint pp_builder_add_metric (PpBuilder *self, const char *name, const PpUnit *unit);
/* Says that a metric's stored values were derived by @expression from the metrics before it. */
void pp_builder_set_expression (PpBuilder *self, guint metric, const char *expression);
/* Metadata of the whole run. */
void pp_builder_set_metadata (PpBuilder *self, const char *key, const char *value);
/* The trial keeps @trace, and calls @release when done with it. */
void pp_builder_set_trace (PpBuilder *self, PpTrace *trace, GDestroyNotify release);
/* Numbers functions and events in the order they were added, not that of their first rows. It saves a sort,
 * and is for readers that add all names from one worker. */
void pp_builder_keep_order (PpBuilder *self);
/* Says that these are only some of the run's threads, so what their metadata has in common stays with each. */
void pp_builder_set_partial (PpBuilder *self);

/* These may be called from any worker. @groups is a list with '|' between; those of equal names are united.
 * The group TAU_KERNEL_MERGE, or one starting KTAU_, makes a routine the kernel's. */
guint pp_builder_add_function (PpBuilder *self, PpSpan name, PpSpan groups);
/* The call path "@parent => @leaf", where @leaf is flat. */
guint pp_builder_add_path (PpBuilder *self, guint parent, guint leaf, PpSpan groups);
guint pp_builder_add_event (PpBuilder *self, PpSpan name);

/* The worker's feed, made on first use and owned by the builder. @worker is that of pp_parallel_for(), or 0. */
PpFeed *pp_builder_get_feed (PpBuilder *self, guint worker);

/* Fails if there is no metric or no data, if a thread was fed twice, or past a limit. */
PpTrial *pp_builder_finish (PpBuilder *self, const char *name, GError **error);

/* As pp_builder_add_function() and _add_event(), for names that come again with every thread: a spelling
 * that was seen before costs one hash and no lock. */
guint pp_feed_find_function (PpFeed *self, PpSpan name, PpSpan groups);
guint pp_feed_find_event (PpFeed *self, PpSpan name);

/* The row of @function in the thread being fed, indexed by PP_COLUMN_ and all NAN at first: fill it with
 * pp_accumulate(), since names can repeat. The pointer holds until the next call on this feed. */
double *pp_feed_get_row (PpFeed *self, guint function);
/* Pools @samples with those that the thread has for @event. */
void pp_feed_add_samples (PpFeed *self, guint event, const PpSamples *samples);
/* The last value for a key wins. */
void pp_feed_add_metadata (PpFeed *self, PpSpan key, PpSpan value);

/* Takes the rows and samples given so far as the next snapshot of the thread being fed. */
void pp_feed_end_snapshot (PpFeed *self, PpSpan name, gint64 timestamp);
/* Takes all that was given since the last thread. With snapshots and no further rows, the last is its profile. */
void pp_feed_end_thread (PpFeed *self, PpThreadId id);
/* Takes the rows and samples as ready-made statistics. They count only in a trial without threads, which needs
 * the total and the mean. */
void pp_feed_end_summary (PpFeed *self, PpSummary summary);
/* Forgets all that was given since the last thread. */
void pp_feed_discard (PpFeed *self);

/* Copying from a trial, for merges and conversions. Each returns the builder's index. */
guint pp_builder_copy_metric (PpBuilder *self, const PpTrial *trial, guint metric);
guint pp_builder_copy_function (PpBuilder *self, const PpTrial *trial, guint function);
/* Adds the shared metadata of @trial and that of @thread to the thread being fed. */
void pp_feed_copy_metadata (PpFeed *self, const PpTrial *trial, guint thread);
