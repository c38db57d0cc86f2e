/* Unrolls the joined call paths into a tree. */
#include "model/calls/paths/joins.h"
#include "model/calls/paths/pairs.h"
#include "model/calls/relations.h"
#include "model/calls/tree/tree-private.h"
#include "model/prefetch.h"

/* A junction's callees appear under every path to it, which can multiply without end. The tree may have this many
 * nodes more than the run has names; past that its lightest estimates are left out. */
#define MAX_EXTRA_NODES 100000
#define FIRST_THRESHOLD 1e-8

typedef struct
{
  const PpJoins *joins;
  GArray *nodes;    /* PpCallNode, callers first */
  double threshold; /* estimates that weigh less are left out */
  gsize n_tried;
} Unrolling;

static gboolean
is_shown (const PpJoins *joins, guint row)
{
  const PpJoint *joint = &joins->at[row];
  if (joins->paths->at[row].role == PP_ROLE_SAMPLED)
    return joint->live && joins->sampled;
  return joint->live && !(joins->sampled && isnan (joint->weight));
}

static void
add_node (Unrolling *self, guint parent, guint row, double share, double call_share)
{
  const PpJoint *joint = &self->joins->at[row];
  PpCallNode *above = parent != PP_NONE ? &g_array_index (self->nodes, PpCallNode, parent) : NULL;
  gboolean shared = share != 1 || call_share != 1;
  if (above != NULL && shared && self->threshold > 0 && !(share * joint->weight >= self->threshold))
    {
      above->flags |= PP_NODE_CUT;
      return;
    }

  PpCallNode node = { self->joins->paths->at[row].leaf, row, parent, .share = share, .call_share = call_share };
  node.depth = above != NULL ? above->depth + 1 : 0;
  if (shared || joint->resummed || (joint->hollow && joint->share != 1))
    node.flags |= PP_NODE_ESTIMATED;
  if (joint->folded)
    node.flags |= PP_NODE_FOLDED;
  g_array_append_val (self->nodes, node);
}

static void
add_children (Unrolling *self, guint parent, guint prefix, PpRole role, double share, double call_share)
{
  const PpPath *paths = self->joins->paths->at;
  if (share == 0 && call_share == 0)
    return;
  for (const guint *child = pp_paths_get_children (self->joins->paths, prefix); *child != PP_NONE; child++)
    {
      self->n_tried++;
      if (paths[*child].role == role && is_shown (self->joins, *child))
        add_node (self, parent, *child, share, call_share);
    }
}

/* A run lists its paths in no useful order, so each step down to a node's children would wait for memory. */
static void
look_ahead (const Unrolling *self, guint node)
{
  const PpJoins *joins = self->joins;
  const PpCallNode *nodes = (const PpCallNode *)self->nodes->data;
  guint last = self->nodes->len - 1;
  guint far = nodes[MIN (node + 3 * PP_AHEAD, last)].row;
  pp_prefetch (&joins->at[far]);
  pp_prefetch (&joins->paths->at[far]);
  pp_prefetch (pp_paths_get_children (joins->paths, nodes[MIN (node + 2 * PP_AHEAD, last)].row));
  const guint *children = pp_paths_get_children (joins->paths, nodes[MIN (node + PP_AHEAD, last)].row);
  for (guint i = 0; i < PP_AHEAD && children[i] != PP_NONE; i++)
    {
      pp_prefetch (&joins->at[children[i]]);
      pp_prefetch (&joins->paths->at[children[i]]);
    }
}

/* FALSE if the tree grows too large. */
static gboolean
unroll (Unrolling *self)
{
  const PpJoins *joins = self->joins;
  g_array_set_size (self->nodes, 0);
  self->n_tried = 0;
  for (guint f = 0; f < joins->paths->n; f++)
    if (joins->at[f].root && is_shown (joins, f))
      add_node (self, PP_NONE, f, 1, 1);

  gsize limit = ((gsize)joins->paths->n + MAX_EXTRA_NODES) * (joins->sampled ? 2 : 1);
  for (guint i = 0; i < self->nodes->len; i++)
    {
      look_ahead (self, i);
      PpCallNode node = g_array_index (self->nodes, PpCallNode, i);
      const PpJoint *joint = &joins->at[node.row];
      if (!joint->folded)
        add_children (self, i, joint->junction, PP_ROLE_TIMED, node.share * joint->share,
                      node.call_share * joint->call_share);
      if (joins->sampled)
        add_children (self, i, node.row, PP_ROLE_SAMPLED, node.share, node.call_share);
      if (self->n_tried > limit && isfinite (self->threshold))
        return FALSE;
    }
  return TRUE;
}

static void
unroll_within_bounds (Unrolling *self)
{
  double total = 0;
  for (guint f = 0; f < self->joins->paths->n; f++)
    if (self->joins->at[f].root && self->joins->at[f].weight > 0)
      total += self->joins->at[f].weight;

  double part = FIRST_THRESHOLD;
  while (!unroll (self))
    {
      self->threshold = part < 1 && total > 0 ? part * total : INFINITY;
      part *= 10;
    }
}

static void
add_term (PpSums *sums, const PpJoins *joins, const PpCallNode *node, guint target)
{
  const PpJoint *joint = &joins->at[node->row];
  if (joint->hollow)
    return;

  /* A [SUMMARY] repeats the exclusive values of the samples below it. */
  PpKind kind = pp_trial_get_function (joins->paths->trial, node->function)->routine->kind;
  pp_sums_add (sums, (PpTerm){ target, node->row, node->call_share, kind == PP_KIND_SUMMARY ? 0 : node->share,
                               node->share, joint->folded || joint->resummed ? PP_TAKE_EXCLUSIVE : PP_TAKE_BOTH });
}

/* TAU names an unwound frame after its call site too. By function: the one that stands for all frames of its name. */
static guint *
dup_frame_functions (const PpTrial *trial)
{
  guint *same = pp_indices_new (pp_trial_get_n_functions (trial));
  g_autoptr (GHashTable) first = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint f = 0; f < pp_trial_get_n_functions (trial); f++)
    {
      const PpFunction *function = pp_trial_get_function (trial, f);
      const PpRoutine *routine = function->routine;
      if (function->depth > 1 || routine->kind != PP_KIND_UNWIND)
        continue;
      g_autofree char *key = g_strjoin ("\n", routine->short_name, routine->file, NULL);
      gpointer found;
      if (g_hash_table_lookup_extended (first, key, NULL, &found))
        same[f] = GPOINTER_TO_UINT (found);
      else
        g_hash_table_insert (first, g_steal_pointer (&key), GUINT_TO_POINTER (f));
    }
  return same;
}

/* Fills @nodes and @weights from the unrolled nodes, making one of sampled siblings with the same function, and adds
 * their terms to @sums. Returns how many there are. */
static guint
merge_frames (const Unrolling *unrolling, PpSums *sums, PpCallNode *nodes, double *weights)
{
  const PpJoins *joins = unrolling->joins;
  const PpCallNode *unrolled = (const PpCallNode *)unrolling->nodes->data;
  g_autofree guint *same = joins->sampled ? dup_frame_functions (joins->paths->trial) : NULL;
  g_autoptr (PpPairs) siblings = pp_pairs_new (joins->sampled ? unrolling->nodes->len : 0);
  g_autofree guint *targets = g_new0 (guint, unrolling->nodes->len);
  guint n = 0;
  for (guint i = 0; i < unrolling->nodes->len; i++)
    {
      pp_prefetch (&joins->at[unrolled[MIN (i + 2 * PP_AHEAD, unrolling->nodes->len - 1)].row]);
      PpCallNode node = unrolled[i];
      const PpJoint *joint = &joins->at[node.row];
      const PpJoint *above = node.parent != PP_NONE ? &joins->at[unrolled[node.parent].row] : NULL;
      node.parent = above != NULL ? targets[node.parent] : PP_NONE;
      targets[i] = n;
      if (same != NULL && above != NULL && !joint->hollow)
        {
          node.function = same[node.function];
          targets[i] = pp_pairs_intern (siblings, node.parent, node.function, n);
        }
      add_term (sums, joins, &node, targets[i]);
      if (targets[i] < n)
        {
          nodes[targets[i]].row = PP_NONE;
          pp_accumulate (&weights[targets[i]], node.share * joint->weight);
          continue;
        }
      if (above != NULL && (above->hollow || above->resummed))
        pp_sums_nest (sums, n, node.parent);
      node.row = joint->hollow ? PP_NONE : node.row;
      weights[n] = node.share * joint->weight;
      nodes[n++] = node;
    }
  return n;
}

/* A root that has callers too is its flat row less the paths that end in it. */
static void
subtract_called_parts (PpSums *sums, const PpJoins *joins, PpCallNode *nodes, guint n)
{
  g_autofree guint *past_root = g_new0 (guint, joins->paths->n);
  for (guint i = 0; i < n && nodes[i].parent == PP_NONE; i++)
    if (!joins->at[nodes[i].function].hollow)
      past_root[nodes[i].function] = i + 1;

  for (guint f = 0; f < joins->paths->n; f++)
    {
      guint leaf = joins->paths->at[f].leaf;
      if (leaf == f || past_root[leaf] == 0 || !joins->at[f].present)
        continue;
      gboolean resummed = joins->at[leaf].resummed;
      double inclusive = joins->at[f].recursive && !resummed ? 0 : -1;
      pp_sums_add (sums,
                   (PpTerm){ past_root[leaf] - 1, f, -1, -1, inclusive, resummed ? PP_TAKE_EXCLUSIVE : PP_TAKE_BOTH });
      nodes[past_root[leaf] - 1].row = PP_NONE;
    }
}

static void
mark_recursion (PpCallTree *self)
{
  g_auto (PpAncestry) ancestry = pp_ancestry_init (pp_trial_get_n_functions (self->trial));
  for (guint i = 0; i < self->n; i++)
    if (pp_ancestry_visit (&ancestry, self->nodes[i].depth, self->nodes[i].function))
      self->nodes[i].flags |= PP_NODE_RECURSIVE;
}

PpCallTree *
pp_call_tree_new (const PpSelection *selection, GError **error)
{
  if (!pp_calls_require (selection, error))
    return NULL;

  g_autoptr (PpJoins) joins = pp_joins_new (selection);
  g_autoptr (GArray) drafts = g_array_new (FALSE, FALSE, sizeof (PpCallNode));
  Unrolling unrolling = { joins, drafts };
  unroll_within_bounds (&unrolling);

  PpCallTree *self = g_new (PpCallTree, 1);
  *self = (PpCallTree){ .trial = pp_trial_ref (selection->trial),
                        .thread = selection->thread,
                        .weight = { joins->metric, PP_VALUE_INCLUSIVE },
                        .weight_thread = joins->thread,
                        .exact_depth = joins->paths->max_depth,
                        .sums = pp_sums_new (selection->trial) };
  g_autofree PpCallNode *nodes = g_new (PpCallNode, drafts->len);
  g_autofree double *weights = g_new (double, drafts->len);
  guint n = merge_frames (&unrolling, self->sums, nodes, weights);
  subtract_called_parts (self->sums, joins, nodes, n);
  pp_sums_finish (self->sums, n);
  pp_call_tree_arrange (self, nodes, weights, n);
  mark_recursion (self);
  return self;
}
