/* User events: what a program counted or measured besides its timers. */
#pragma once

#include "model/query/ranking.h"

typedef enum
{
  PP_STATISTIC_TOTAL,
  PP_STATISTIC_COUNT,
  PP_STATISTIC_MIN,
  PP_STATISTIC_MAX,
  PP_STATISTIC_MEAN,
  PP_STATISTIC_STDDEV,
} PpStatistic;
#define PP_N_STATISTICS 6

/* By its key: "total", "samples", "min", "max", "mean" or "stddev". Any other gives the total. */
PpStatistic pp_statistic_from_key (const char *key);
/* Translated. */
const char *pp_statistic_get_label (PpStatistic statistic);
/* NAN without samples. */
double pp_samples_get_statistic (const PpSamples *self, PpStatistic statistic);

/* A context event is named "event : a => b". Returns the length of the event's own name, and in @path the elements
 * of its call path, or NULL for a plain event. @path may be NULL. */
gsize pp_event_split_name (const char *name, char ***path);
/* The event's own name, then the short names of its callers, nearest first. */
char *pp_event_dup_label (const PpTrial *trial, guint event);

/* One statistic of the events of the selected thread, or of one event on each thread. */
typedef struct
{
  guint event;           /* that of the option "event"; PP_NONE for all */
  PpStatistic statistic; /* that of the option "statistic" */
  PpUnit unit;
  GArray *rows; /* PpRanked events or threads */
  double min, max;
} PpEventRanking;

PpEventRanking *pp_event_ranking_new (const PpSelection *selection, GError **error);
void pp_event_ranking_free (PpEventRanking *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpEventRanking, pp_event_ranking_free)
/* The samples of @event on one thread; a count of 0 if there are none. */
PpSamples pp_event_get_samples (const PpTrial *trial, guint thread, guint event);

/* Each has a first column, then total, samples, min, max, mean, stddev. */

/* Column event: the events of the selected thread, most samples first. */
PpTable *pp_events_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error);
/* Column event or thread: the rows of pp_event_ranking_new(). */
PpTable *pp_event_ranking_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error);
/* Column name: a tree of call paths, with each context event under its own. */
PpTable *pp_context_events_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error);
