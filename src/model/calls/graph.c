#include "model/calls/graph.h"

#include "model/table/sort.h"

/* An edge that no node depends on must weigh this much of the lightest node. */
#define EDGE_SHARE 0.25
/* Layout time explodes with the edges that are not those of a tree. */
#define MAX_EXTRA_EDGES 30

static int
compare_flows (gconstpointer a, gconstpointer b, gpointer data)
{
  const double *flow = data;
  double first = flow[GPOINTER_TO_UINT (a)], second = flow[GPOINTER_TO_UINT (b)];
  return (first < second) - (first > second);
}

/* Gives each function that can be reached from the focus, against the calls (@up) or along them, the part of the
 * focus's value that flows along the heaviest way to it: Dijkstra's algorithm, with products for distances. */
static void
spread_relevance (const PpCallGraph *self, const double *inclusive, gboolean up, double *relevance)
{
  const PpCall *calls = (const PpCall *)self->calls->data;
  g_autofree guint *first = g_new0 (guint, self->n_functions);
  g_autofree guint *next = g_new (guint, self->calls->len);
  for (guint i = self->calls->len; i-- > 0;)
    {
      guint near = up ? calls[i].callee : calls[i].caller;
      next[i] = first[near];
      first[near] = i + 1;
    }

  g_autofree double *flow = pp_missing_new (self->n_functions);
  g_autofree GSequenceIter **queued = g_new0 (GSequenceIter *, self->n_functions);
  g_autofree guint *way = g_new0 (guint, self->n_functions);
  g_autoptr (GSequence) queue = g_sequence_new (NULL);
  flow[self->focus] = 1;
  g_sequence_append (queue, GUINT_TO_POINTER (self->focus));
  while (!g_sequence_is_empty (queue))
    {
      guint near = GPOINTER_TO_UINT (g_sequence_get (g_sequence_get_begin_iter (queue)));
      g_sequence_remove (g_sequence_get_begin_iter (queue));
      if (near != self->focus && !(relevance[near] >= flow[near]))
        self->main_call[near] = way[near];
      relevance[near] = fmax (relevance[near], flow[near]);
      for (guint i = first[near]; i != 0; i = next[i - 1])
        {
          guint far = up ? calls[i - 1].caller : calls[i - 1].callee;
          double part = flow[near] * fmin (fmax (calls[i - 1].inclusive / inclusive[near], 0), 1);
          if (part <= flow[far])
            continue;
          g_clear_pointer (&queued[far], g_sequence_remove);
          flow[far] = part;
          way[far] = i - 1;
          queued[far] = g_sequence_insert_sorted (queue, GUINT_TO_POINTER (far), compare_flows, flow);
        }
    }
}

/* By function; NAN for one that is no node. */
static double *
dup_relevance (PpCallGraph *self, const double *inclusive, guint focus)
{
  double *relevance = pp_missing_new (self->n_functions);
  for (guint i = 0; i < self->calls->len; i++)
    {
      const PpCall *call = &g_array_index (self->calls, PpCall, i);
      relevance[call->caller] = fmax (inclusive[call->caller] / self->whole, 0);
      relevance[call->callee] = fmax (inclusive[call->callee] / self->whole, 0);
      if (self->main_call[call->callee] == PP_NONE && call->caller != call->callee)
        self->main_call[call->callee] = i;
    }
  if (focus == PP_NONE || isnan (relevance[focus]))
    return relevance;

  g_free (relevance);
  relevance = pp_missing_new (self->n_functions);
  self->focus = focus;
  spread_relevance (self, inclusive, TRUE, relevance);
  spread_relevance (self, inclusive, FALSE, relevance);
  return relevance;
}

static void
add_nodes (PpCallGraph *self, const PpSelection *selection, guint focus)
{
  const PpTrial *trial = selection->trial;
  gboolean sampled = pp_selection_follows_samples (selection);
  g_autofree double *inclusive = pp_trial_dup_by_function (trial, self->thread, self->weight);
  g_autofree double *exclusive
      = pp_trial_dup_by_function (trial, self->thread, (PpMeasure){ self->weight.metric, PP_VALUE_EXCLUSIVE });
  g_autofree double *relevance = dup_relevance (self, inclusive, focus);

  g_autofree guint *order = g_new (guint, self->n_functions);
  guint n = 0;
  if (self->focus != PP_NONE)
    order[n++] = self->focus;
  for (guint f = 0; f < self->n_functions; f++)
    if (!isnan (relevance[f]) && f != self->focus)
      order[n++] = f;
  pp_sort_indices (order, n, relevance, TRUE);
  for (guint i = 0; i < n; i++)
    {
      PpGraphNode node = { order[i], inclusive[order[i]], exclusive[order[i]], relevance[order[i]] };
      if (sampled && pp_trial_get_function (trial, node.function)->layer != PP_LAYER_SAMPLES)
        node.exclusive = NAN;
      g_array_append_val (self->nodes, node);
    }
}

PpCallGraph *
pp_call_graph_new (const PpSelection *selection, guint focus, GError **error)
{
  if (!pp_calls_require (selection, error))
    return NULL;

  g_autoptr (PpSelection) additive = pp_selection_copy (selection);
  additive->measure = (PpMeasure){ pp_selection_get_additive_metric (selection), PP_VALUE_INCLUSIVE };
  additive->thread = pp_selection_get_additive_thread (selection);

  PpCallGraph *self = g_new (PpCallGraph, 1);
  *self = (PpCallGraph){ .weight = additive->measure,
                         .thread = additive->thread,
                         .whole = pp_trial_get_whole (selection->trial, additive->thread, additive->measure.metric),
                         .focus = PP_NONE,
                         .nodes = g_array_new (FALSE, FALSE, sizeof (PpGraphNode)),
                         .calls = pp_calls_list (additive),
                         .n_functions = pp_trial_get_n_functions (selection->trial) };
  self->main_call = pp_none_new (self->n_functions);
  add_nodes (self, selection, focus);
  return self;
}

void
pp_call_graph_free (PpCallGraph *self)
{
  g_array_unref (self->nodes);
  g_array_unref (self->calls);
  g_free (self->main_call);
  g_free (self);
}

static gboolean
has_edge (const GArray *edges, guint from, guint to)
{
  for (guint i = 0; i < edges->len; i++)
    if (g_array_index (edges, PpGraphEdge, i).from == from && g_array_index (edges, PpGraphEdge, i).to == to)
      return TRUE;
  return FALSE;
}

/* If @node's heaviest caller is not drawn, ties it to the nearest function above that is. */
static void
add_indirect_edge (const PpCallGraph *self, const guint *past_node, guint node, GArray *edges)
{
  guint last = self->main_call[g_array_index (self->nodes, PpGraphNode, node).function];
  guint call = last;
  for (guint steps = 0; call != PP_NONE && steps < self->nodes->len; steps++)
    {
      guint caller = g_array_index (self->calls, PpCall, call).caller;
      if (past_node[caller] != 0)
        {
          PpGraphEdge edge = { past_node[caller] - 1, node, g_array_index (self->calls, PpCall, last), TRUE };
          if (steps > 0 && edge.from != node && !has_edge (edges, edge.from, node))
            g_array_append_val (edges, edge);
          return;
        }
      call = self->main_call[caller];
    }
}

GArray *
pp_call_graph_list_edges (const PpCallGraph *self, guint n_nodes)
{
  GArray *edges = g_array_new (FALSE, FALSE, sizeof (PpGraphEdge));
  if (n_nodes == 0)
    return edges;

  const PpGraphNode *nodes = (const PpGraphNode *)self->nodes->data;
  g_autofree guint *past_node = g_new0 (guint, self->n_functions);
  for (guint i = 0; i < n_nodes; i++)
    past_node[nodes[i].function] = i + 1;
  double lightest = nodes[n_nodes - 1].relevance * (self->focus != PP_NONE ? nodes[0].inclusive : self->whole);
  double least = n_nodes < self->nodes->len ? EDGE_SHARE * lightest : -INFINITY;

  guint n_extra = 0;
  for (guint i = 0; i < self->calls->len; i++)
    {
      const PpCall *call = &g_array_index (self->calls, PpCall, i);
      if (past_node[call->caller] == 0 || past_node[call->callee] == 0)
        continue;
      PpGraphEdge edge = { past_node[call->caller] - 1, past_node[call->callee] - 1, *call };
      gboolean needed
          = edge.from == edge.to || self->main_call[call->callee] == i || self->main_call[call->caller] == i;
      if (!needed && (call->inclusive < least || n_extra++ >= MAX_EXTRA_EDGES))
        continue;
      g_array_append_val (edges, edge);
    }

  for (guint i = 0; i < n_nodes && self->focus == PP_NONE; i++)
    add_indirect_edge (self, past_node, i, edges);
  for (guint i = 0; i < edges->len; i++)
    {
      PpGraphEdge *edge = &g_array_index (edges, PpGraphEdge, i);
      edge->mutual = has_edge (edges, edge->to, edge->from);
    }
  return edges;
}
