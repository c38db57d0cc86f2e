#include "model/calls/paths/paths.h"

#include "model/calls/paths/pairs.h"

gboolean
pp_kind_is_sampled (PpKind kind)
{
  return kind == PP_KIND_SAMPLE || kind == PP_KIND_CONTEXT || kind == PP_KIND_UNWIND;
}

PpTrail
pp_trail_init (guint n_keys)
{
  return (PpTrail){ g_new0 (guint, n_keys), g_array_new (FALSE, FALSE, sizeof (guint)) };
}

void
pp_trail_clear (PpTrail *self)
{
  g_free (self->counts);
  g_array_unref (self->stack);
}

gboolean
pp_trail_visit (PpTrail *self, guint n_above, guint key)
{
  for (guint i = n_above; i < self->stack->len; i++)
    if (g_array_index (self->stack, guint, i) != PP_NONE)
      self->counts[g_array_index (self->stack, guint, i)]--;
  g_array_set_size (self->stack, n_above + 1);
  g_array_index (self->stack, guint, n_above) = key;
  return key != PP_NONE && self->counts[key]++ > 0;
}

static void
link_children (PpPaths *self)
{
  for (guint f = 0; f < self->n; f++)
    {
      const PpFunction *function = pp_trial_get_function (self->trial, f);
      self->at[f] = (PpPath){ function->parent, function->leaf, function->depth, PP_NONE, PP_NONE, PP_ROLE_TIMED };
    }
  for (guint f = self->n; f-- > 0;)
    if (self->at[f].parent != PP_NONE)
      {
        PpPath *parent = &self->at[self->at[f].parent];
        self->at[f].next_sibling = parent->first_child;
        parent->first_child = f;
      }
}

static guint
get_next_in_tree (const PpPaths *self, guint function)
{
  if (self->at[function].first_child != PP_NONE)
    return self->at[function].first_child;
  while (function != PP_NONE && self->at[function].next_sibling == PP_NONE)
    function = self->at[function].parent;
  return function == PP_NONE ? PP_NONE : self->at[function].next_sibling;
}

static void
order_depth_first (PpPaths *self)
{
  guint n = 0;
  for (guint root = 0; root < self->n; root++)
    if (self->at[root].parent == PP_NONE)
      for (guint f = root; f != PP_NONE; f = get_next_in_tree (self, f))
        self->order[n++] = f;
}

static PpRole
find_role (const PpPaths *self, guint f, guint derived_group)
{
  const PpFunction *function = pp_trial_get_function (self->trial, f);
  PpKind kind = function->routine->kind;
  if (function->parent != PP_NONE && self->at[function->parent].role != PP_ROLE_TIMED)
    return self->at[function->parent].role;
  if (pp_kind_is_sampled (kind))
    return PP_ROLE_SAMPLED;
  if (kind == PP_KIND_SUBSET || kind == PP_KIND_SUMMARY)
    return PP_ROLE_IGNORED;
  if (function->parent != PP_NONE && derived_group != PP_NONE && pp_function_is_in_group (function, derived_group))
    return PP_ROLE_IGNORED;
  return PP_ROLE_TIMED;
}

PpPaths *
pp_paths_new (const PpTrial *trial)
{
  PpPaths *self = g_new0 (PpPaths, 1);
  self->trial = trial;
  self->n = pp_trial_get_n_functions (trial);
  self->at = g_new (PpPath, self->n);
  self->order = g_new0 (guint, self->n);
  self->recursed = g_new (guint8, self->n);
  link_children (self);
  order_depth_first (self);

  guint derived_group = pp_trial_find_group (trial, "TAU_CALLPATH_DERIVED");
  g_auto (PpTrail) trail = pp_trail_init (self->n);
  for (guint i = 0; i < self->n; i++)
    {
      guint f = self->order[i];
      PpPath *path = &self->at[f];
      path->role = find_role (self, f, derived_group);
      self->recursed[f] = pp_trail_visit (&trail, path->depth - 1, path->leaf);
      if (path->role == PP_ROLE_TIMED)
        self->max_depth = MAX (self->max_depth, path->depth);
    }
  return self;
}

void
pp_paths_free (PpPaths *self)
{
  g_free (self->at);
  g_free (self->order);
  g_free (self->recursed);
  g_free (self);
}

guint8 *
pp_paths_dup_repeats (const PpPaths *self, const guint *keys, guint n_keys)
{
  guint8 *repeats = g_new (guint8, self->n);
  g_auto (PpTrail) trail = pp_trail_init (n_keys);
  for (guint i = 0; i < self->n; i++)
    {
      guint f = self->order[i];
      repeats[f] = pp_trail_visit (&trail, self->at[f].depth - 1, keys[f]);
    }
  return repeats;
}

guint *
pp_paths_dup_tails (const PpPaths *self)
{
  g_autoptr (PpPairs) by_parts = pp_pairs_new (self->max_depth > 2 ? self->n : 0);
  for (guint f = 0; f < self->n; f++)
    if (self->at[f].depth > 1 && self->at[f].depth < self->max_depth)
      pp_pairs_intern (by_parts, self->at[f].parent, self->at[f].leaf, f);

  guint *tails = g_new (guint, self->n);
  for (guint f = 0; f < self->n; f++)
    tails[f] = PP_NONE;
  for (guint i = 0; i < self->n; i++)
    {
      guint f = self->order[i];
      const PpPath *path = &self->at[f];
      if (path->role != PP_ROLE_TIMED || path->depth == 1)
        continue;
      if (path->depth == 2)
        tails[f] = path->leaf;
      else if (tails[path->parent] != PP_NONE)
        tails[f] = pp_pairs_lookup (by_parts, tails[path->parent], path->leaf);
    }
  return tails;
}
