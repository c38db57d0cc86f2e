#include "model/calls/relations.h"

#include "model/calls/paths/joins.h"
#include "model/calls/paths/pairs.h"
#include "model/calls/paths/sums.h"
#include "model/cube/profiler.h"
#include "model/table/sort.h"

gboolean
pp_calls_require (const PpSelection *selection, GError **error)
{
  gboolean has_samples = FALSE;
  for (guint f = 0; f < pp_trial_get_n_measured (selection->trial); f++)
    {
      const PpFunction *function = pp_trial_get_function (selection->trial, f);
      PpKind kind = function->routine->kind;
      if (function->depth == 1 || kind == PP_KIND_SUMMARY || kind == PP_KIND_SUBSET)
        continue;
      if (pp_kind_is_sampled (kind) == pp_selection_follows_samples (selection))
        return TRUE;
      has_samples = pp_kind_is_sampled (kind);
    }

  if ((pp_trial_get_layers (selection->whole) & ~pp_trial_get_layers (selection->trial)) & PP_LAYER_PATHS)
    return pp_fail (error, PP_ERROR_NO_DATA,
                    _ ("This part of the run has no call paths. Go back to the whole run to see them."));
  if (pp_selection_follows_samples (selection))
    return pp_fail_unmeasured (
        selection->trial, error,
        _ ("This run does not say where its samples were taken. Run the program again with TAU_SAMPLING=1 "
           "and TAU_EBS_UNWIND=1."));
  if (has_samples)
    return pp_fail_unmeasured (
        selection->trial, error,
        _ ("The timers of this run have no call paths. Run the program again with TAU_CALLPATH=1 and "
           "TAU_CALLPATH_DEPTH=100, or switch to the samples to see in which timers they were taken."));
  return pp_fail_unmeasured (selection->trial, error,
                             _ ("This run has no call paths. Run the program again with TAU_CALLPATH=1 and "
                                "TAU_CALLPATH_DEPTH=100."));
}

static gboolean
is_wanted (const PpJoins *joins, guint f, guint around, gboolean with_samples)
{
  const PpPath *paths = joins->paths->at;
  if (paths[f].depth == 1 || (paths[f].role == PP_ROLE_SAMPLED && !with_samples) || !joins->at[f].present)
    return FALSE;
  return around == PP_NONE || paths[f].leaf == around || paths[paths[f].parent].leaf == around;
}

/* Appends a PpCall without numbers for each distinct pair, and returns each path's call, or PP_NONE. */
static guint *
find_calls (const PpJoins *joins, guint around, GArray *calls)
{
  const PpPaths *paths = joins->paths;
  gboolean with_samples = joins->sampled || (around != PP_NONE && paths->at[around].role != PP_ROLE_TIMED);
  guint *call_of = g_new (guint, paths->n), n_wanted = 0;
  for (guint f = 0; f < paths->n; f++)
    call_of[f] = is_wanted (joins, f, around, with_samples) ? n_wanted++ : PP_NONE;

  g_autoptr (PpPairs) pairs = pp_pairs_new (n_wanted);
  for (guint f = 0; f < paths->n; f++)
    {
      if (call_of[f] == PP_NONE)
        continue;
      PpCall call = { paths->at[paths->at[f].parent].leaf, paths->at[f].leaf };
      call_of[f] = pp_pairs_intern (pairs, call.caller, call.callee, calls->len);
      if (call_of[f] == calls->len)
        g_array_append_val (calls, call);
      g_array_index (calls, PpCall, call_of[f]).recursive |= joins->at[f].recursive;
    }
  return call_of;
}

/* The sums of the calls, leaving out the inclusive values of the paths marked in @nested. */
static PpSums *
sum_calls (const PpJoins *joins, const guint *call_of, guint n_calls, const guint8 *nested)
{
  PpSums *sums = pp_sums_new (joins->paths->trial);
  for (guint f = 0; f < joins->paths->n; f++)
    if (call_of[f] != PP_NONE)
      {
        PpTerm term = pp_term (call_of[f], f);
        term.inclusive = nested[f] ? 0 : 1;
        pp_sums_add (sums, term);
      }
  pp_sums_finish (sums, n_calls);
  return sums;
}

static void
fill_numbers (const PpSelection *selection, const PpJoins *joins, const guint *call_of, GArray *calls)
{
  guint metric = selection->measure.metric;
  g_autofree guint8 *nested = pp_paths_dup_repeats (joins->paths, call_of, calls->len);
  g_autoptr (PpSums) all = sum_calls (joins, call_of, calls->len, nested);
  for (guint f = 0; f < joins->paths->n; f++)
    nested[f] = joins->at[f].recursive;
  g_autoptr (PpSums) outer = sum_calls (joins, call_of, calls->len, nested);

  g_autofree double *counts = pp_sums_dup_values (all, selection->thread, (PpMeasure){ metric, PP_VALUE_CALLS });
  g_autofree double *totals = pp_sums_dup_values (all, PP_THREAD_TOTAL, (PpMeasure){ metric, PP_VALUE_CALLS });
  g_autofree double *exclusive = pp_sums_dup_values (all, selection->thread, (PpMeasure){ metric, PP_VALUE_EXCLUSIVE });
  g_autofree double *inclusive = pp_sums_dup_values (all, selection->thread, (PpMeasure){ metric, PP_VALUE_INCLUSIVE });
  g_autofree double *outermost
      = pp_sums_dup_values (outer, selection->thread, (PpMeasure){ metric, PP_VALUE_INCLUSIVE });
  for (guint i = 0; i < calls->len; i++)
    {
      PpCall *call = &g_array_index (calls, PpCall, i);
      call->calls = counts[i];
      call->total_calls = selection->thread < 0 ? totals[i] : NAN;
      call->exclusive = exclusive[i];
      call->inclusive = call->caller != call->callee ? inclusive[i] : NAN;
      call->outermost = outermost[i];
    }
}

/* @calls, or only those that have @callee and @caller where these are not PP_NONE, by inclusive value. */
static GArray *
dup_sorted (const GArray *calls, guint caller, guint callee)
{
  g_autofree guint *order = g_new (guint, calls->len);
  g_autofree double *keys = g_new (double, calls->len);
  guint n = 0;
  for (guint i = 0; i < calls->len; i++)
    {
      const PpCall *call = &g_array_index (calls, PpCall, i);
      keys[i] = callee != PP_NONE ? call->outermost : call->inclusive;
      if ((caller == PP_NONE || call->caller == caller) && (callee == PP_NONE || call->callee == callee))
        order[n++] = i;
    }
  pp_sort_indices (order, n, keys, TRUE);

  GArray *sorted = g_array_sized_new (FALSE, FALSE, sizeof (PpCall), n);
  for (guint i = 0; i < n; i++)
    g_array_append_val (sorted, g_array_index (calls, PpCall, order[i]));
  return sorted;
}

/* The calls to and from @around, or with PP_NONE all. */
static GArray *
list_calls (const PpSelection *selection, guint around)
{
  GArray *calls = g_array_new (FALSE, FALSE, sizeof (PpCall));
  g_autoptr (PpJoins) joins = pp_joins_new (selection);
  g_autofree guint *call_of = find_calls (joins, around, calls);
  fill_numbers (selection, joins, call_of, calls);
  return calls;
}

GArray *
pp_calls_list (const PpSelection *selection)
{
  g_autoptr (GArray) calls = list_calls (selection, PP_NONE);
  return dup_sorted (calls, PP_NONE, PP_NONE);
}

PpRelations *
pp_relations_new (const PpSelection *selection, guint function)
{
  guint leaf = pp_trial_get_function (selection->trial, function)->leaf;
  g_autoptr (GArray) calls = list_calls (selection, leaf);
  PpRelations *self = g_new (PpRelations, 1);
  self->callers = dup_sorted (calls, PP_NONE, leaf);
  self->callees = dup_sorted (calls, leaf, PP_NONE);
  return self;
}

void
pp_relations_free (PpRelations *self)
{
  g_array_unref (self->callers);
  g_array_unref (self->callees);
  g_free (self);
}
