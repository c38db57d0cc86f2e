/* Who calls whom: one call for each distinct pair at the end of a call path, so limited depth does no harm. */
#pragma once

#include "model/table/table.h"

/* The callee's numbers under one caller, on the selection's thread and in its metric. */
typedef struct
{
  guint caller, callee; /* flat functions */
  double calls, exclusive;
  /* For the time that this call was open, however deeply it nests. NAN where a function calls itself. */
  double inclusive;
  /* The part of @inclusive during which the callee was not running already: over all its callers this adds up to
   * its own inclusive value. NAN if there is none. */
  double outermost;
  double total_calls; /* over all threads, if the selection has a summary; else NAN */
  gboolean recursive; /* at least some of these calls found the callee running */
} PpCall;

/* Fails with a PP_ERROR_NO_DATA that says how to measure them unless the selection's layer has call paths. */
gboolean pp_calls_require (const PpSelection *selection, GError **error);

/* Every PpCall on the selected thread, largest first. Calls into samples are there only in the samples' layer. */
GArray *pp_calls_list (const PpSelection *selection);

/* The PpCalls to and from one function, largest first; both empty in a run without call paths. A call path stands
 * for its leaf. Show @outermost for a caller and @inclusive for a callee. */
typedef struct
{
  GArray *callers, *callees;
} PpRelations;

PpRelations *pp_relations_new (const PpSelection *selection, guint function);
void pp_relations_free (PpRelations *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpRelations, pp_relations_free)

/* Columns caller, function, calls, inclusive and more: the callers of each function that has the literal text
 * @name in its name. A name that no function has is a PP_ERROR_USAGE. */
PpTable *pp_callers_tabulate (const PpSelection *selection, const char *name, GError **error);
/* The same columns for every call. */
PpTable *pp_calls_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error);
/* A tree with a block for each function: its callers, then its callees. */
PpTable *pp_relations_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error);
