/* Inverts a call tree. A bottom-up node is a set of top-down nodes, its members, that share a function and a chain
 * of callers; its children split that set by the next caller. */
#include "model/calls/tree/tree-private.h"
#include "model/prefetch.h"

/* Every top-down node is a member once for each of its ancestors, so the whole inverse of a deep tree is many times
 * its size. Beyond the roots there may be this many members more than there are top-down nodes. */
#define MAX_EXTRA_MEMBERS 200000
#define N_ROUNDS 10

/* Members lie all over the top-down tree, so each carries what is needed of its node. */
typedef struct
{
  double exclusive;
  float inclusive;
  guint target; /* in the top-down sums */
  PpNodeFlags flags;
  guint function, next; /* what to split it by, or PP_NONE; and the top-down node that called that */
} Member;

typedef struct
{
  guint first, n; /* its members */
  guint target;   /* in the bottom-up sums */
  float inclusive;
} Group;

typedef struct
{
  const PpCallTree *source;
  gboolean source_is_lossy; /* it has cut or folded branches */
  PpSums *sums;
  guint n_targets;
  Member *members, *spare; /* a group's members stay in one range, which splitting sorts by child */
  gsize room;              /* for how many more members the nodes may have together */
  /* By draft */
  guint n;
  PpCallNode *nodes;
  Group *groups;
  double *weights;
  guint *latest; /* by function: its latest draft, plus 1 */
} Inversion;

static guint
find_child (Inversion *self, guint parent, guint first_child, guint function)
{
  if (self->latest[function] > first_child)
    return self->latest[function] - 1;

  PpCallNode node = { function, PP_NONE, parent, .share = 1, .call_share = 1 };
  if (parent != PP_NONE)
    node.depth = self->nodes[parent].depth + 1;
  else if (pp_trial_get_function (self->source->trial, function)->routine->kind != PP_KIND_UNWIND)
    node.row = function;
  self->nodes[self->n] = node;
  self->latest[function] = self->n + 1;
  return self->n++;
}

static void
add_member (Inversion *self, guint draft, Member member)
{
  PpCallNode *node = &self->nodes[draft];
  Group *group = &self->groups[draft];
  self->weights[draft] += member.exclusive;
  group->inclusive += isnan (member.inclusive) ? 0 : member.inclusive;

  /* As far up as the call paths reach, the shares of each path come together again. */
  if ((member.flags & PP_NODE_ESTIMATED) && node->depth > 0
      && (node->depth >= self->source->exact_depth || self->source_is_lossy))
    node->flags |= PP_NODE_ESTIMATED;
  if (member.next != PP_NONE)
    node->flags |= PP_NODE_CUT;

  const PpCallNode *caller = member.next != PP_NONE ? &self->source->nodes[member.next] : NULL;
  member.function = caller != NULL ? caller->function : PP_NONE;
  member.next = caller != NULL ? caller->parent : PP_NONE;
  self->members[group->first + group->n++] = member;
}

/* A root that is a function has that function's numbers, and a node with all its parent's members has the parent's. */
static void
add_terms (Inversion *self, guint draft)
{
  Group *group = &self->groups[draft];
  guint parent = self->nodes[draft].parent;
  if (parent != PP_NONE && self->nodes[parent].row == PP_NONE && self->groups[parent].n == group->n)
    {
      group->target = self->groups[parent].target;
      return;
    }

  group->target = self->n_targets++;
  for (guint i = group->first; i < group->first + group->n && self->nodes[draft].row == PP_NONE; i++)
    {
      PpTerm term = pp_term (group->target, self->members[i].target);
      if (self->members[i].flags & PP_NODE_RECURSIVE)
        term.inclusive = 0;
      pp_sums_add (self->sums, term);
    }
}

/* Makes the children of @parent from the members in @range. */
static void
split (Inversion *self, guint parent, Group range)
{
  guint first_child = self->n, n = 0;
  for (const Member *member = self->members + range.first; member < self->members + range.first + range.n; member++)
    if (member->function != PP_NONE)
      {
        self->groups[find_child (self, parent, first_child, member->function)].n++;
        self->spare[n++] = *member;
      }

  for (guint child = first_child, first = range.first; child < self->n; child++)
    {
      self->groups[child].first = first;
      first += self->groups[child].n;
      self->groups[child].n = 0;
    }
  for (guint i = 0; i < n; i++)
    {
      guint coming = self->spare[MIN (i + PP_AHEAD, n - 1)].next;
      pp_prefetch (&self->source->nodes[coming != PP_NONE ? coming : 0]);
      add_member (self, self->latest[self->spare[i].function] - 1, self->spare[i]);
    }
  for (guint child = first_child; child < self->n; child++)
    add_terms (self, child);
  self->room -= n;
}

/* Returns their weight. */
static double
add_roots (Inversion *self, PpMeasure weight)
{
  const PpCallTree *source = self->source;
  g_autofree double *exclusive = pp_call_tree_dup_values_on (source, source->weight_thread, weight);
  double total = 0;
  guint n = 0;
  for (guint i = 0; i < source->n; i++)
    if (!isnan (exclusive[i]))
      {
        const PpCallNode *node = &source->nodes[i];
        self->members[n++] = (Member){ exclusive[i], source->weights[i], source->targets[i],
                                       node->flags,  node->function,     node->parent };
        total += exclusive[i];
      }
  self->room += n;
  split (self, PP_NONE, (Group){ 0, n });
  return total;
}

/* Splits the nodes that are still cut off and weigh at least @threshold, as far as there is room. */
static void
grow (Inversion *self, double threshold)
{
  for (guint i = 0; i < self->n && self->room > 0; i++)
    if (!(self->groups[i].inclusive < threshold) && self->groups[i].n <= self->room
        && (self->nodes[i].flags & PP_NODE_CUT))
      {
        self->nodes[i].flags &= ~PP_NODE_CUT;
        split (self, i, self->groups[i]);
      }
}

PpCallTree *
pp_call_tree_new_inverted (const PpCallTree *top_down)
{
  PpCallTree *self = g_memdup2 (top_down, sizeof (PpCallTree));
  self->trial = pp_trial_ref (top_down->trial);
  self->inverted = TRUE;
  self->weight.value = PP_VALUE_EXCLUSIVE;
  self->sums = pp_sums_new_over (top_down->sums);

  gsize room = (gsize)top_down->n + MAX_EXTRA_MEMBERS, max_nodes = top_down->n + room;
  g_autofree Member *members = g_new (Member, 2 * (gsize)top_down->n + 1);
  g_autofree PpCallNode *nodes = g_new0 (PpCallNode, max_nodes);
  g_autofree Group *groups = g_new0 (Group, max_nodes);
  g_autofree double *weights = g_new0 (double, max_nodes);
  g_autofree guint *latest = g_new0 (guint, pp_trial_get_n_functions (self->trial));
  Inversion inversion = { .source = top_down,
                          .source_is_lossy = (pp_call_tree_get_flags (top_down) & (PP_NODE_CUT | PP_NODE_FOLDED)) != 0,
                          .sums = self->sums,
                          .members = members,
                          .spare = members + top_down->n,
                          .room = room,
                          .nodes = nodes,
                          .groups = groups,
                          .weights = weights,
                          .latest = latest };

  double threshold = add_roots (&inversion, self->weight);
  for (guint round = 1; round <= N_ROUNDS; round++)
    {
      threshold = round < N_ROUNDS ? threshold / 10 : -INFINITY;
      grow (&inversion, threshold);
    }
  pp_sums_finish (self->sums, inversion.n_targets);
  pp_call_tree_arrange (self, nodes, weights, inversion.n);
  for (guint i = 0; i < self->n; i++)
    self->targets[i] = groups[self->targets[i]].target;
  return self;
}
