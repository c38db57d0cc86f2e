/* Turns one thread's exclusive values on the nodes of a PpStacks into flat and call-path rows, in which recursion
 * counts once. It costs what the thread touches, not the size of the tree, and serves one thread after another. */
#pragma once

#include "io/other/common/stacks.h"

typedef enum
{
  PP_POOL_SUM,
  PP_POOL_MIN,
  PP_POOL_MAX,
} PpPool;

typedef struct
{
  guint column;             /* the builder's */
  PpPool pool;              /* how two of its values make one */
  gboolean lacks_inclusive; /* the stacks were cut to their innermost routine */
} PpTallyMetric;

typedef struct PpTally PpTally;

/* Borrows @stacks, which are published, and @metrics. Without @has_calls, the calls of all rows are missing. */
PpTally *pp_tally_new (const PpStacks *stacks, const PpTallyMetric *metrics, guint n_metrics, gboolean has_calls);
void pp_tally_free (PpTally *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpTally, pp_tally_free)

void pp_tally_add (PpTally *self, guint node, guint metric, double exclusive);
void pp_tally_add_calls (PpTally *self, guint node, double calls);
/* Gives @feed the rows of the nodes that were added to and of their callers, and starts afresh. */
void pp_tally_flush (PpTally *self, PpFeed *feed);
