#include "model/analysis/compare/diff.h"

#include "model/calls/paths/pairs.h"

/* Nodes are the same if their parents are, and their functions. Returns the other tree's node for each of ours. */
static guint *
match_nodes (const PpDiffTree *self, const PpCallTree *other_tree)
{
  guint n, n_other;
  const PpCallNode *nodes = pp_call_tree_get_nodes (self->tree, &n);
  const PpCallNode *others = pp_call_tree_get_nodes (other_tree, &n_other);
  g_autoptr (PpPairs) pairs = pp_pairs_new (n_other);
  for (guint i = 0; i < n_other; i++)
    pp_pairs_intern (pairs, others[i].parent, self->sides->entries[!self->side][others[i].function], i);

  guint *matches = g_new0 (guint, n + 1);
  for (guint i = 0; i < n; i++)
    {
      gboolean is_root = nodes[i].parent == PP_NONE;
      guint parent = is_root ? PP_NONE : matches[nodes[i].parent];
      matches[i] = is_root || parent != PP_NONE
                       ? pp_pairs_lookup (pairs, parent, self->sides->entries[self->side][nodes[i].function])
                       : PP_NONE;
    }
  return matches;
}

static void
take_values (PpDiffTree *self, const PpCallTree *other_tree)
{
  guint n, n_other;
  pp_call_tree_get_nodes (self->tree, &n);
  const PpCallNode *others = pp_call_tree_get_nodes (other_tree, &n_other);
  g_autofree guint *matches = match_nodes (self, other_tree);
  g_autofree double *weights = pp_call_tree_dup_weights (other_tree);
  g_autofree guint8 *seen = g_malloc0 (n_other + 1);

  self->values[self->side] = pp_call_tree_dup_weights (self->tree);
  self->values[!self->side] = pp_missing_new (n);
  for (guint i = 0; i < n; i++)
    if (matches[i] != PP_NONE)
      {
        self->values[!self->side][i] = weights[matches[i]];
        seen[matches[i]] = TRUE;
      }
  for (guint i = 0; i < n_other; i = seen[i] ? i + 1 : others[i].end)
    if (!seen[i])
      pp_accumulate (&self->unseen, weights[i]);
}

static PpCallTree *
grow_tree (const PpSides *sides, guint side, GError **error)
{
  PpCallTree *tree = pp_call_tree_new (sides->selections[side], error);
  if (tree == NULL)
    g_prefix_error (error, "%s: ", sides->labels[side]);
  return tree;
}

PpDiffTree *
pp_diff_tree_new (const PpSelection *selection, GError **error)
{
  g_autoptr (PpDiffTree) self = g_new0 (PpDiffTree, 1);
  self->side = g_str_equal (pp_selection_get_option (selection, "frames", "after"), "before") ? PP_BEFORE : PP_AFTER;
  self->sides = pp_sides_new (selection, error);
  self->tree = self->sides != NULL ? grow_tree (self->sides, self->side, error) : NULL;
  g_autoptr (PpCallTree) other = self->tree != NULL ? grow_tree (self->sides, !self->side, error) : NULL;
  if (other == NULL)
    return NULL;
  take_values (self, other);
  return g_steal_pointer (&self);
}

void
pp_diff_tree_free (PpDiffTree *self)
{
  g_clear_pointer (&self->tree, pp_call_tree_free);
  g_clear_pointer (&self->sides, pp_sides_free);
  g_free (self->values[PP_BEFORE]);
  g_free (self->values[PP_AFTER]);
  g_free (self);
}

double
pp_diff_tree_get_change (const PpDiffTree *self, guint node)
{
  double change = 0;
  pp_accumulate (&change, self->values[PP_AFTER][node]);
  pp_accumulate (&change, -self->values[PP_BEFORE][node]);
  return change;
}
