/* User events: what a program counted or measured besides its timers. */
#pragma once

#include "model/threads/threads.h"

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

/* Key, N_(label), ..., NULL, in the order of PpStatistic. */
extern const char *const pp_statistic_choices[];
/* The one whose key the selection has as @option. */
PpStatistic pp_selection_get_statistic (const PpSelection *self, const char *option, PpStatistic fallback);
/* Translated. */
const char *pp_statistic_get_label (PpStatistic statistic);
/* NAN without samples. */
double pp_samples_get_statistic (const PpSamples *self, PpStatistic statistic);

/* A context event is named "event : a => b". Returns the length of the event's own name, and in @path the elements
 * of its call path, or NULL for a plain event. @path may be NULL. */
gsize pp_event_split_name (const char *name, char ***path);
/* The short name of an element of such a path. */
char *pp_event_dup_caller_label (const PpTrial *trial, const char *element);
/* The event's own name, with a leading "[GROUP=MAX_MARKER]" put after it as "[MAX_MARKER]". */
char *pp_event_dup_own_label (const PpTrial *trial, guint event);
/* That, then the short names of its callers, nearest first. */
char *pp_event_dup_label (const PpTrial *trial, guint event);
/* Bytes for the sizes of messages. Any other unit is only in the event's name. */
PpUnit pp_event_get_unit (const PpTrial *trial, guint event, PpStatistic statistic);
/* As pp_samples_get_statistic(), but an event that measures a rate or a level has no total. */
double pp_event_get_statistic (const PpTrial *trial, guint event, const PpSamples *samples, PpStatistic statistic);

/* The events of the selected thread that match the search, or with the option "event", that one on each thread;
 * sorted by the statistic of the option "statistic". */
typedef struct
{
  guint event; /* PP_NONE for the events of a thread */
  PpStatistic statistic;
  PpUnit unit;        /* if all rows have the same */
  PpSamples *samples; /* by event, or by thread */
  GArray *rows;       /* PpRanked events, or threads */
  double min, max;
} PpEventRanking;

PpEventRanking *pp_event_ranking_new (const PpSelection *selection, GError **error);
void pp_event_ranking_free (PpEventRanking *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpEventRanking, pp_event_ranking_free)

/* A table called @subject and the selected thread. */
PpTable *pp_event_table_new (const PpSelection *selection, const char *subject);
/* Adds the columns total, samples, min, max, mean and stddev, and sets them in the last row. */
void pp_table_add_statistics (PpTable *self);
void pp_table_set_statistics (PpTable *self, guint event, const PpSamples *samples);

/* Column event, then the statistics: the events of the selected thread. */
PpTable *pp_events_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error);
/* The same, or with a column thread, for the rows of pp_event_ranking_new(). */
PpTable *pp_event_ranking_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error);
/* Column name, then the statistics: a tree of call paths, with each context event under its own. */
PpTable *pp_context_events_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error);
