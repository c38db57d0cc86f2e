/* Inverts a call tree. A bottom-up node is a set of top-down nodes, its members, that share a function and a chain
 * of callers; its children split that set by the next caller. */
#include "model/calls/tree/tree-private.h"
#include "model/prefetch.h"

/* Every top-down node is a member once for each of its ancestors, so the whole inverse of a deep tree is many times
 * its size. Beyond the roots there may be this many members more than there are top-down nodes. */
#define MAX_EXTRA_MEMBERS 200000
#define N_ROUNDS 10

typedef struct
{
  guint origin;
  guint next; /* the ancestor of @origin to split by, or PP_NONE */
} Member;

typedef struct
{
  guint first, n; /* its members */
  double inclusive;
} Group;

typedef struct
{
  const PpCallTree *source;
  const double *exclusive, *inclusive; /* by top-down node */
  gboolean source_is_lossy;            /* it has cut or folded branches */
  PpSums *sums;
  GArray *members;
  GArray *nodes, *groups, *weights; /* PpCallNode, Group and double, by draft */
  guint *latest;                    /* by function: its latest draft, plus 1 */
} Inversion;

static guint
find_child (Inversion *self, guint parent, guint first_child, guint function)
{
  if (self->latest[function] > first_child)
    return self->latest[function] - 1;

  PpCallNode node = { function, PP_NONE, parent, .share = 1, .call_share = 1 };
  if (parent != PP_NONE)
    node.depth = g_array_index (self->nodes, PpCallNode, parent).depth + 1;
  else if (pp_trial_get_function (self->source->trial, function)->routine->kind != PP_KIND_UNWIND)
    node.row = function;
  double weight = NAN;
  g_array_append_val (self->nodes, node);
  g_array_append_val (self->weights, weight);
  g_array_set_size (self->groups, self->nodes->len);
  self->latest[function] = self->nodes->len;
  return self->nodes->len - 1;
}

static void
add_member (Inversion *self, guint draft, Member member)
{
  const PpCallNode *origin = &self->source->nodes[member.origin];
  PpCallNode *node = &g_array_index (self->nodes, PpCallNode, draft);
  Group *group = &g_array_index (self->groups, Group, draft);
  g_array_index (self->members, Member, group->first + group->n++) = member;

  PpTerm term = pp_term (draft, self->source->targets[member.origin]);
  if (origin->flags & PP_NODE_RECURSIVE)
    term.inclusive = 0;
  pp_sums_add (self->sums, term);
  pp_accumulate (&g_array_index (self->weights, double, draft), self->exclusive[member.origin]);
  pp_accumulate (&group->inclusive, self->inclusive[member.origin]);

  /* As far up as the call paths reach, the shares of each path come together again. */
  if ((origin->flags & PP_NODE_ESTIMATED) && node->depth > 0
      && (node->depth >= self->source->exact_depth || self->source_is_lossy))
    node->flags |= PP_NODE_ESTIMATED;
  if (member.next != PP_NONE)
    node->flags |= PP_NODE_CUT;
}

/* Members lie all over the top-down tree, and those that follow in the list are mostly the next to be split. */
static void
look_ahead (const Inversion *self, guint member)
{
  Member coming = g_array_index (self->members, Member, MIN (member + PP_AHEAD, self->members->len - 1));
  pp_prefetch (&self->source->nodes[coming.origin]);
  pp_prefetch (&self->source->targets[coming.origin]);
  pp_prefetch (&self->exclusive[coming.origin]);
  pp_prefetch (&self->inclusive[coming.origin]);
  if (coming.next != PP_NONE)
    pp_prefetch (&self->source->nodes[coming.next]);
}

/* Makes the children of @parent from the members in @range. */
static void
split (Inversion *self, guint parent, Group range)
{
  const PpCallNode *source = self->source->nodes;
  guint first_child = self->nodes->len;
  for (guint i = range.first; i < range.first + range.n; i++)
    {
      guint next = g_array_index (self->members, Member, i).next;
      look_ahead (self, i);
      if (next == PP_NONE)
        continue;
      guint child = find_child (self, parent, first_child, source[next].function);
      g_array_index (self->groups, Group, child).n++;
    }

  guint n_members = self->members->len;
  for (guint child = first_child; child < self->nodes->len; child++)
    {
      Group *group = &g_array_index (self->groups, Group, child);
      group->first = n_members;
      n_members += group->n;
      group->n = 0;
    }
  g_array_set_size (self->members, n_members);

  for (guint i = range.first; i < range.first + range.n; i++)
    {
      Member member = g_array_index (self->members, Member, i);
      if (member.next != PP_NONE)
        add_member (self, self->latest[source[member.next].function] - 1,
                    (Member){ member.origin, source[member.next].parent });
    }
}

static double
add_roots (Inversion *self)
{
  double total = 0;
  for (guint i = 0; i < self->source->n; i++)
    if (!isnan (self->exclusive[i]))
      {
        Member member = { i, i };
        g_array_append_val (self->members, member);
        total += self->exclusive[i];
      }
  split (self, PP_NONE, (Group){ 0, self->members->len });
  return total;
}

/* Splits the nodes that are still cut off and weigh at least @threshold, as far as there is room. */
static void
grow (Inversion *self, double threshold, gsize max_members)
{
  for (guint i = 0; i < self->nodes->len; i++)
    {
      PpCallNode *node = &g_array_index (self->nodes, PpCallNode, i);
      Group group = g_array_index (self->groups, Group, i);
      if ((node->flags & PP_NODE_CUT) && !(group.inclusive < threshold)
          && (gsize)self->members->len + group.n <= max_members)
        {
          node->flags &= ~PP_NODE_CUT;
          split (self, i, group);
        }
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

  PpCallTree weighed = *top_down;
  weighed.weight = self->weight;
  g_autofree double *exclusive = pp_call_tree_dup_weights (&weighed);
  g_autofree double *inclusive = pp_call_tree_dup_weights (top_down);
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (Member));
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (PpCallNode));
  g_autoptr (GArray) groups = g_array_new (FALSE, TRUE, sizeof (Group));
  g_autoptr (GArray) weights = g_array_new (FALSE, FALSE, sizeof (double));
  g_autofree guint *latest = g_new0 (guint, pp_trial_get_n_functions (self->trial));
  gboolean lossy = (pp_call_tree_get_flags (top_down) & (PP_NODE_CUT | PP_NODE_FOLDED)) != 0;
  Inversion inversion = { top_down, exclusive, inclusive, lossy, self->sums, members, nodes, groups, weights, latest };

  double threshold = add_roots (&inversion);
  gsize max_members = (gsize)members->len + top_down->n + MAX_EXTRA_MEMBERS;
  for (guint round = 1; round <= N_ROUNDS; round++)
    {
      threshold = round < N_ROUNDS ? threshold / 10 : -INFINITY;
      grow (&inversion, threshold, max_members);
    }
  pp_call_tree_arrange (self, (const PpCallNode *)nodes->data, (const double *)weights->data, nodes->len);
  return self;
}
