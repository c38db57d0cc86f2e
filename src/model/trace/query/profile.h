/* A trace as a trial: what TAU would have measured with full call paths and the communication matrix on. A call that
 * is partly inside the range counts as one call, with the time that is inside. */
#pragma once

#include "model/cube/builder.h"
#include "model/query/selection.h"
#include "model/trace/trace.h"

/* Gives an empty @builder the totals of the range of @self, and @self to keep. With @only, just the threads that this
 * trial has. */
void pp_trace_feed (const PpTrace *self, const PpTrial *only, PpBuilder *builder);

/* Narrows the scope of a selection with a trace to a time range of the threads that it has. */
gboolean pp_selection_set_time_range (PpSelection *self, gint64 from, gint64 to, GError **error);
/* The same for times as users write them: "1.5" in seconds, "250ms", "80us". NULL stands for that end of the run. */
gboolean pp_selection_choose_time_range (PpSelection *self, const char *from, const char *to, GError **error);
