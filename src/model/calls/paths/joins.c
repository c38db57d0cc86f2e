#include "model/calls/paths/joins.h"

/* Relative differences below this are rounding in the profile. */
#define TOLERANCE 1e-6

typedef enum
{
  UNSEEN,
  OPEN,
  CLOSED,
} Visit;

/* What is known of a function as a junction. */
typedef struct
{
  double time, calls; /* that the paths which meet here spent in, and made to, their callees */
  double weight;      /* of the callees */
  guint n_paths;
  guint8 visit;
  guint8 is_tail;     /* some longer path continues here */
  guint8 is_called;   /* some path ends in this flat function */
  guint8 above_cycle; /* a folded path is somewhere below */
} Junction;

typedef struct
{
  PpJoins *joins;
  const PpPaths *paths;
  double *calls, *children, *exclusive, *inclusive; /* by function; a flat one keeps only what no caller explains */
  Junction *junctions;
  GArray *closed;    /* junctions, callees before callers */
  gboolean joined;   /* some path continues at its tail */
  gboolean has_gaps; /* some path's prefix was not measured */
} Work;

typedef struct
{
  guint junction;
  const guint *next_child;
} Frame;

static double *
dup_values (const PpJoins *self, PpValue value)
{
  return pp_trial_dup_by_function (self->paths->trial, self->thread, (PpMeasure){ self->metric, value });
}

static gboolean
is_live (const Work *work, guint function, PpRole role)
{
  return work->joins->at[function].live && work->paths->at[function].role == role;
}

static gboolean
has_live_children (const Work *work, guint function)
{
  for (const guint *child = pp_paths_get_children (work->paths, function); *child != PP_NONE; child++)
    if (work->joins->at[*child].live)
      return TRUE;
  return FALSE;
}

/* A prefix without numbers of its own is still the only way to a row below it, unless it is a tail. */
static void
revive_prefixes (Work *work, guint f)
{
  for (; f != PP_NONE && !work->joins->at[f].live && !work->junctions[f].is_tail; f = work->paths->at[f].parent)
    work->has_gaps = work->joins->at[f].live = work->joins->at[f].hollow = TRUE;
}

static void
find_junctions (Work *work)
{
  const PpPaths *paths = work->paths;
  g_autofree guint *tails = NULL;
  for (guint f = 0; f < paths->n; f++)
    {
      PpJoint *joint = &work->joins->at[f];
      *joint = (PpJoint){ f, .recursive = paths->recursed[f], .share = 1, .call_share = 1 };
      work->junctions[f].weight = NAN;
      joint->present = paths->at[f].role != PP_ROLE_IGNORED
                       && !(isnan (work->calls[f]) && isnan (work->exclusive[f]) && isnan (work->inclusive[f]));

      joint->live = joint->present;

      gboolean calls_more = work->children[f] > 0 || work->inclusive[f] > work->exclusive[f];
      if (!joint->present || paths->at[f].role != PP_ROLE_TIMED || paths->at[f].depth < paths->max_depth || !calls_more)
        continue;
      if (tails == NULL)
        tails = pp_paths_dup_tails (paths);
      if (tails[f] != PP_NONE)
        {
          joint->junction = tails[f];
          work->junctions[tails[f]].is_tail = TRUE;
          work->joined = TRUE;
        }
    }

  for (guint f = 0; f < paths->n; f++)
    if (work->joins->at[f].present && paths->at[f].parent != PP_NONE)
      revive_prefixes (work, paths->at[f].parent);
}

static void
subtract (double *values, guint from, guint row)
{
  if (!isnan (values[row]))
    values[from] -= values[row];
}

static void
find_roots (Work *work)
{
  const PpPaths *paths = work->paths;
  PpLayer stacked = pp_trial_widen_layer (paths->trial, PP_LAYER_TIMERS) | PP_LAYER_SAMPLES;
  g_autofree double *before = g_new (double, paths->n);
  for (guint f = 0; f < paths->n; f++)
    before[f] = isnan (work->calls[f]) ? work->exclusive[f] : work->calls[f];

  for (guint f = 0; f < paths->n; f++)
    if (paths->at[f].depth > 1 && work->joins->at[f].present)
      {
        guint leaf = paths->at[f].leaf;
        work->junctions[leaf].is_called = TRUE;
        subtract (work->calls, leaf, f);
        subtract (work->children, leaf, f);
        subtract (work->exclusive, leaf, f);
      }

  for (guint f = 0; f < paths->n; f++)
    {
      PpJoint *joint = &work->joins->at[f];
      if (paths->at[f].depth > 1 || !joint->live)
        continue;
      double left = isnan (work->calls[f]) ? work->exclusive[f] : work->calls[f];
      PpLayer layer = pp_trial_get_function (paths->trial, f)->layer;
      gboolean stacks = (layer & stacked) || has_live_children (work, f);
      joint->root = stacks && (joint->hollow || !work->junctions[f].is_called || left > 1e-12 * before[f]);
    }
}

static void
open_junction (Work *work, GArray *stack, guint junction)
{
  Frame frame = { junction, pp_paths_get_children (work->paths, junction) };
  if (*frame.next_child == PP_NONE)
    return;
  work->junctions[junction].visit = OPEN;
  g_array_append_val (stack, frame);
}

/* Walks down from @root and folds each path that leads back to a junction on the way. */
static void
fold_cycles_below (Work *work, GArray *stack, guint root)
{
  open_junction (work, stack, root);
  while (stack->len > 0)
    {
      Frame *frame = &g_array_index (stack, Frame, stack->len - 1);
      guint child = *frame->next_child++;
      if (child == PP_NONE)
        {
          work->junctions[frame->junction].visit = CLOSED;
          g_array_append_val (work->closed, frame->junction);
          g_array_set_size (stack, stack->len - 1);
          continue;
        }

      if (!is_live (work, child, PP_ROLE_TIMED))
        continue;
      PpJoint *joint = &work->joins->at[child];
      if (work->junctions[joint->junction].visit == OPEN)
        joint->folded = joint->recursive = TRUE;
      else if (work->junctions[joint->junction].visit == UNSEEN)
        open_junction (work, stack, joint->junction);
    }
}

static void
fold_cycles (Work *work)
{
  const PpPaths *paths = work->paths;
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (Frame));

  for (guint f = 0; f < paths->n; f++)
    if (work->joins->at[f].root && work->junctions[f].visit == UNSEEN)
      fold_cycles_below (work, stack, f);

  /* Paths that no root leads to must not get lost: their first function becomes one. */
  for (guint f = 0; f < paths->n; f++)
    if (paths->at[f].depth == 1 && work->junctions[f].visit == UNSEEN && has_live_children (work, f))
      {
        PpJoint *joint = &work->joins->at[f];
        joint->root = joint->hollow = joint->live = TRUE;
        fold_cycles_below (work, stack, f);
      }
}

static void
subtract_outermost_calls (Work *work)
{
  const PpPaths *paths = work->paths;
  for (guint f = 0; f < paths->n; f++)
    if (paths->at[f].depth > 1 && work->joins->at[f].present && !work->joins->at[f].recursive)
      subtract (work->inclusive, paths->at[f].leaf, f);
}

static gboolean
enters_junction (const Work *work, guint f)
{
  const PpJoint *joint = &work->joins->at[f];
  return is_live (work, f, PP_ROLE_TIMED) && !joint->folded && (joint->root || work->paths->at[f].depth > 1);
}

static double
get_time_in_callees (const Work *work, guint f)
{
  return fmax (work->inclusive[f] - work->exclusive[f], 0);
}

static void
share_junctions (Work *work)
{
  for (guint f = 0; f < work->paths->n; f++)
    if (enters_junction (work, f))
      {
        Junction *junction = &work->junctions[work->joins->at[f].junction];
        junction->time += get_time_in_callees (work, f);
        junction->calls += fmax (work->children[f], 0);
        junction->n_paths++;
      }

  for (guint f = 0; f < work->paths->n; f++)
    {
      PpJoint *joint = &work->joins->at[f];
      const Junction *junction = &work->junctions[joint->junction];
      if (junction->n_paths < 2 || !enters_junction (work, f))
        continue;
      double by_time = get_time_in_callees (work, f) / junction->time;
      double by_calls = fmax (work->children[f], 0) / junction->calls;
      joint->share = isfinite (by_time) ? by_time : isfinite (by_calls) ? by_calls : 1.0 / junction->n_paths;
      joint->call_share = isfinite (by_calls) ? by_calls : joint->share;
    }
}

static double
sum_weights (const Work *work, guint function, PpRole role)
{
  double sum = NAN;
  for (const guint *child = pp_paths_get_children (work->paths, function); *child != PP_NONE; child++)
    if (is_live (work, *child, role))
      pp_accumulate (&sum, work->joins->at[*child].weight);
  return sum;
}

/* A phase profile lists each routine directly under its phase, beside the routines that it calls. */
static gboolean
is_routine_of_phase (const Work *work, guint f)
{
  const PpPath *path = &work->paths->at[f];
  return path->depth == 2 && work->paths->max_depth == 2 && work->inclusive[f] > work->exclusive[f]
         && pp_trial_get_function (work->paths->trial, path->parent)->routine->kind == PP_KIND_PHASE
         && !has_live_children (work, work->joins->at[f].junction);
}

static void
weigh_timer (Work *work, guint f)
{
  PpJoint *joint = &work->joins->at[f];
  const Junction *junction = &work->junctions[joint->junction];
  double callees = joint->folded ? NAN : joint->share * junction->weight;
  joint->folded |= is_routine_of_phase (work, f);
  joint->hollow |= work->joins->sampled;

  if (joint->hollow)
    {
      joint->weight = work->joins->sampled ? sum_weights (work, f, PP_ROLE_SAMPLED) : NAN;
      pp_accumulate (&joint->weight, callees);
      return;
    }
  joint->weight = joint->folded ? work->exclusive[f] : work->inclusive[f];
  double resummed = work->exclusive[f] + callees;
  /* A path that ends in a root may have lost the frame that shows it to be recursive. */
  gboolean doubtful = junction->above_cycle || (work->joined && joint->root && work->junctions[f].is_called);
  if (doubtful && fabs (resummed - joint->weight) > TOLERANCE * resummed)
    {
      joint->resummed = TRUE;
      joint->weight = resummed;
    }
}

static void
weigh (Work *work)
{
  const PpPaths *paths = work->paths;
  PpJoint *joints = work->joins->at;
  for (guint i = paths->n; i-- > 0;)
    {
      guint f = paths->order[i];
      if (is_live (work, f, PP_ROLE_SAMPLED))
        joints[f].weight = joints[f].hollow ? sum_weights (work, f, PP_ROLE_SAMPLED) : work->inclusive[f];
    }

  for (guint i = 0; i < work->closed->len; i++)
    {
      guint f = g_array_index (work->closed, guint, i);
      gboolean above_cycle = FALSE;
      for (const guint *child = pp_paths_get_children (paths, f); *child != PP_NONE; child++)
        if (is_live (work, *child, PP_ROLE_TIMED))
          {
            above_cycle |= joints[*child].folded || work->junctions[joints[*child].junction].above_cycle;
            weigh_timer (work, *child);
          }
      work->junctions[f].above_cycle = above_cycle;
      work->junctions[f].weight = sum_weights (work, f, PP_ROLE_TIMED);
    }

  for (guint f = 0; f < paths->n; f++)
    if (joints[f].root && paths->at[f].role == PP_ROLE_TIMED)
      weigh_timer (work, f);
}

static gboolean
all_start_at_roots (const Work *work)
{
  for (guint f = 0; f < work->paths->n; f++)
    if (work->paths->at[f].depth == 1 && !work->joins->at[f].root && has_live_children (work, f))
      return FALSE;
  return TRUE;
}

/* Whole paths do not depend on each other, and going through them in the order of memory is several times faster. */
static void
weigh_whole_paths (Work *work)
{
  subtract_outermost_calls (work);
  for (guint f = 0; f < work->paths->n; f++)
    if (is_live (work, f, PP_ROLE_TIMED))
      weigh_timer (work, f);
}

PpJoins *
pp_joins_new (const PpSelection *selection)
{
  PpJoins *self = g_new (PpJoins, 1);
  self->paths = pp_paths_new (selection->trial);
  self->at = g_new0 (PpJoint, self->paths->n);
  self->thread = pp_selection_get_additive_thread (selection);
  self->metric = pp_selection_get_additive_metric (selection);
  self->sampled = pp_selection_follows_samples (selection);

  g_autofree double *calls = dup_values (self, PP_VALUE_CALLS);
  g_autofree double *children = dup_values (self, PP_VALUE_CHILDREN);
  g_autofree double *exclusive = dup_values (self, PP_VALUE_EXCLUSIVE);
  g_autofree double *inclusive = dup_values (self, PP_VALUE_INCLUSIVE);
  g_autofree Junction *junctions = g_new0 (Junction, self->paths->n);
  g_autoptr (GArray) closed = g_array_new (FALSE, FALSE, sizeof (guint));
  Work work = { self, self->paths, calls, children, exclusive, inclusive, junctions, closed };
  find_junctions (&work);
  find_roots (&work);
  if (!work.joined && !work.has_gaps && !self->sampled && all_start_at_roots (&work))
    {
      weigh_whole_paths (&work);
      return self;
    }
  fold_cycles (&work);
  subtract_outermost_calls (&work);
  share_junctions (&work);
  weigh (&work);
  return self;
}

void
pp_joins_free (PpJoins *self)
{
  pp_paths_free (self->paths);
  g_free (self->at);
  g_free (self);
}
