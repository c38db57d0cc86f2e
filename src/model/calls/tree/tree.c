#include "model/calls/tree/tree-private.h"
#include "model/parallel.h"
#include "model/table/sort.h"

/* The hot path goes on while a child has at least this share of its parent. */
#define HOT_SHARE 0.3

static guint *
dup_subtree_sizes (const PpCallNode *drafts, guint n)
{
  guint *sizes = g_new0 (guint, n);
  for (guint i = n; i-- > 0;)
    {
      sizes[i]++;
      if (drafts[i].parent != PP_NONE)
        sizes[drafts[i].parent] += sizes[i];
    }
  return sizes;
}

/* By draft: how many nodes its heavier siblings and their subtrees have. */
static guint *
dup_offsets (const PpCallNode *drafts, const double *weights, const guint *sizes, guint n)
{
  /* An only child has nothing to be sorted against. */
  g_autofree guint *order = g_new (guint, n);
  guint n_sorted = 0;
  for (guint i = 0; i < n; i++)
    if (drafts[i].parent == PP_NONE || sizes[drafts[i].parent] > sizes[i] + 1)
      order[n_sorted++] = i;
  pp_sort_indices (order, n_sorted, weights, TRUE);

  guint *offsets = g_new0 (guint, n);
  g_autofree guint *used = g_new0 (guint, n + 1);
  for (guint k = 0; k < n_sorted; k++)
    {
      guint i = order[k];
      guint *used_by_siblings = &used[drafts[i].parent != PP_NONE ? drafts[i].parent : n];
      offsets[i] = *used_by_siblings;
      *used_by_siblings += sizes[i];
    }
  return offsets;
}

void
pp_call_tree_arrange (PpCallTree *self, const PpCallNode *drafts, const double *weights, guint n)
{
  g_autofree guint *sizes = dup_subtree_sizes (drafts, n);
  g_autofree guint *places = dup_offsets (drafts, weights, sizes, n);
  self->n = n;
  self->nodes = g_new (PpCallNode, n);
  self->targets = g_new (guint, n);
  self->weights = g_new (double, n);
  for (guint i = 0; i < n; i++)
    {
      PpCallNode node = drafts[i];
      if (node.parent != PP_NONE)
        {
          node.parent = places[node.parent];
          places[i] += node.parent + 1;
        }
      node.end = places[i] + sizes[i];
      self->nodes[places[i]] = node;
      self->targets[places[i]] = i;
      self->weights[places[i]] = weights[i];
    }
}

void
pp_call_tree_free (PpCallTree *self)
{
  pp_trial_unref (self->trial);
  pp_sums_unref (self->sums);
  g_free (self->nodes);
  g_free (self->targets);
  g_free (self->weights);
  g_free (self);
}

const PpCallNode *
pp_call_tree_get_nodes (const PpCallTree *self, guint *n_nodes)
{
  *n_nodes = self->n;
  return self->nodes;
}

guint
pp_call_tree_measure_hot_path (const PpCallTree *self)
{
  guint n = 0;
  while (n < self->n && self->nodes[n].end > n + 1 && (n == 0 || self->weights[n] >= HOT_SHARE * self->weights[n - 1]))
    n++;
  return n;
}

PpNodeFlags
pp_call_tree_get_flags (const PpCallTree *self)
{
  PpNodeFlags flags = 0;
  for (guint i = 0; i < self->n; i++)
    flags |= self->nodes[i].flags;
  return flags;
}

double *
pp_call_tree_dup_values_on (const PpCallTree *self, int thread, PpMeasure measure)
{
  g_autofree double *by_target = pp_sums_dup_values (self->sums, thread, measure);
  double *values = g_new (double, self->n);
  for (guint i = 0; i < self->n; i++)
    values[i] = by_target[self->targets[i]];

  /* A bottom-up root is a whole function, whose numbers were measured even where the tree's are estimates. */
  for (guint i = 0; i < self->n && self->inverted; i = self->nodes[i].end)
    if (self->nodes[i].row != PP_NONE)
      values[i] = pp_trial_get_value (self->trial, thread, self->nodes[i].row, measure);
  return values;
}

typedef struct
{
  const PpCallTree *tree;
  guint metric;
  const PpValue *values;
  double **by_value;
} Several;

static void
dup_one_of_several (gsize item, guint worker, gpointer data)
{
  const Several *several = data;
  PpValue value = several->values[item];
  several->by_value[value]
      = pp_call_tree_dup_values_on (several->tree, several->tree->thread, (PpMeasure){ several->metric, value });
}

void
pp_call_tree_dup_several (const PpCallTree *self, guint metric, const PpValue *values, guint n,
                          double *by_value[PP_N_VALUES])
{
  /* Within the loop, the first pass over all cells would have only one core. */
  for (guint i = 0; i < n && self->thread < 0; i++)
    pp_trial_get_stats (self->trial, (PpMeasure){ metric, values[i] });
  pp_parallel_for (n, dup_one_of_several, &(Several){ self, metric, values, by_value });
}

PpMeasure
pp_call_tree_get_weight (const PpCallTree *self, int *thread)
{
  *thread = self->weight_thread;
  return self->weight;
}

double *
pp_call_tree_dup_weights (const PpCallTree *self)
{
  return pp_call_tree_dup_values_on (self, self->weight_thread, self->weight);
}
