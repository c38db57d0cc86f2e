/* Single calls of a trace. */
#pragma once

#include "model/query/table.h"
#include "model/trace/trace.h"

typedef struct
{
  guint path;
  gint64 start, end;
} PpCall;

/* The call at @depth, from 1, of the stack of the cursor's step. */
PpCall pp_cursor_get_call (const PpCursor *cursor, const PpTrace *trace, guint depth);

/* Moves @cursor to the next entry, before @until, to a path that is marked in @wanted. */
gboolean pp_cursor_find_entry (PpCursor *cursor, const guint8 *wanted, gint64 until);

/* Indexed by the paths of the selection's trace: whether the function is shown and matches the search. */
guint8 *pp_selection_dup_traced_matches (const PpSelection *selection);

/* The calls in the range, thread by thread: columns thread, function, depth, start, duration. */
PpTable *pp_trace_tabulate_calls (const PpSelection *selection, GCancellable *cancellable, GError **error);
