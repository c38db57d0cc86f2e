/* Single calls of a trace. */
#pragma once

#include "model/table/table.h"
#include "model/trace/trace.h"

typedef struct
{
  guint path;
  gint64 start, end;
} PpTracedCall;

/* The call at @depth, from 1, of the stack of the cursor's step. */
PpTracedCall pp_cursor_get_call (const PpCursor *cursor, const PpTrace *trace, guint depth);

/* A place in the order of all entries: by time, then by thread. */
typedef struct
{
  guint thread;    /* of a trial; PP_NONE for the place before all entries at the cursor's start */
  PpCursor cursor; /* at the step that the entry began */
} PpOccurrence;

/* Moves @self to the next entry, inside the range, to a path that is marked in @wanted. */
gboolean pp_occurrence_advance (PpOccurrence *self, const PpTrial *trial, const guint8 *wanted);

/* Indexed by the paths of the selection's trace: whether the function is shown and matches the search. */
guint8 *pp_selection_dup_traced_matches (const PpSelection *selection);

/* The calls in the range, thread by thread: columns thread, function, depth, start, duration. */
PpTable *pp_trace_tabulate_calls (const PpSelection *selection, GCancellable *cancellable, GError **error);
