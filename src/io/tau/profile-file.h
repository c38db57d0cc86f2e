/* One text profile: the timers of one thread in one metric, then its user events. */
#pragma once

#include "io/format.h"

/* The metadata key that holds the metric's name. */
#define PP_METRIC_NAME_KEY "Metric Name"

gboolean pp_profile_file_sniff (PpSpan head);

/* The name of the metric of the file just opened, which is left at its start. */
char *pp_profile_file_dup_metric (PpInput *input, GError **error);

/* Feeds the files of one thread after another. Each worker has its own. */
typedef struct PpProfileParser PpProfileParser;

PpProfileParser *pp_profile_parser_new (PpFeed *feed);
void pp_profile_parser_free (PpProfileParser *self);

/* Feeds the file just opened, which must hold @metric, into @column. Calls, user events and metadata are the same in
 * every metric's file, so each is taken from the first that has it. What precedes any damage stays fed. */
gboolean pp_profile_parser_read (PpProfileParser *self, PpInput *input, const char *metric, guint column,
                                 GError **error);
/* Whether any file of the thread has a section of user events. */
gboolean pp_profile_parser_has_events (const PpProfileParser *self);
/* Ends the thread. It is left out if none of its files was whole and no row could be read. */
void pp_profile_parser_end_thread (PpProfileParser *self, PpThreadId id);
