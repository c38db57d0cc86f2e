#include "model/calls/paths/paths.h"

#include "model/calls/paths/pairs.h"
#include "model/cube/cache.h"
#include "model/prefetch.h"

gboolean
pp_kind_is_sampled (PpKind kind)
{
  return kind == PP_KIND_SAMPLE || kind == PP_KIND_CONTEXT || kind == PP_KIND_UNWIND;
}

PpAncestry
pp_ancestry_init (guint n_keys)
{
  return (PpAncestry){ g_new0 (guint, n_keys), g_array_new (FALSE, FALSE, sizeof (guint)) };
}

void
pp_ancestry_clear (PpAncestry *self)
{
  g_free (self->counts);
  g_array_unref (self->stack);
}

gboolean
pp_ancestry_visit (PpAncestry *self, guint n_above, guint key)
{
  for (guint i = n_above; i < self->n_open; i++)
    if (g_array_index (self->stack, guint, i) != PP_NONE)
      self->counts[g_array_index (self->stack, guint, i)]--;
  if (n_above >= self->stack->len)
    g_array_set_size (self->stack, n_above + 1);
  self->n_open = n_above + 1;
  g_array_index (self->stack, guint, n_above) = key;
  return key != PP_NONE && self->counts[key]++ > 0;
}

static void
list_children (PpPaths *self)
{
  g_autofree guint *n_children = g_new0 (guint, self->n);
  for (guint f = 0; f < self->n; f++)
    {
      const PpFunction *function = pp_trial_get_function (self->trial, f);
      self->at[f] = (PpPath){ function->parent, function->leaf, function->depth };
      if (function->parent != PP_NONE)
        n_children[function->parent]++;
    }

  /* Each list is filled from its end. */
  guint used = 0;
  for (guint f = 0; f < self->n; f++)
    {
      used += n_children[f];
      self->at[f].first_child = used;
      self->children[used++] = PP_NONE;
    }
  for (guint f = self->n; f-- > 0;)
    if (self->at[f].parent != PP_NONE)
      self->children[--self->at[self->at[f].parent].first_child] = f;
}

static void
order_depth_first (PpPaths *self)
{
  g_autofree guint *stack = g_new (guint, self->n);
  guint n_waiting = 0, n = 0;
  for (guint f = 0; f < self->n; f++)
    if (self->at[f].parent == PP_NONE)
      stack[n_waiting++] = f;
  while (n_waiting > 0)
    {
      guint f = self->order[n++] = stack[--n_waiting];
      for (const guint *child = pp_paths_get_children (self, f); *child != PP_NONE; child++)
        stack[n_waiting++] = *child;
    }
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

/* One block, since the cache frees it with g_free(). */
static gpointer
make_paths (gpointer trial)
{
  gsize n = pp_trial_get_n_functions (trial);
  PpPaths *self = g_malloc0 (sizeof (PpPaths) + n * (sizeof (PpPath) + 3 * sizeof (guint) + sizeof (guint8)));
  self->trial = trial;
  self->n = n;
  self->at = (PpPath *)(self + 1);
  self->children = (guint *)(self->at + n);
  self->order = self->children + 2 * n;
  self->recursed = (guint8 *)(self->order + n);
  list_children (self);
  order_depth_first (self);

  guint derived_group = pp_trial_find_group (trial, "TAU_CALLPATH_DERIVED");
  g_auto (PpAncestry) ancestry = pp_ancestry_init (self->n);
  for (guint i = 0; i < self->n; i++)
    {
      guint f = self->order[i];
      PpPath *path = &self->at[f];
      path->role = find_role (self, f, derived_group);
      self->recursed[f] = pp_ancestry_visit (&ancestry, path->depth - 1, path->leaf);
      if (path->role == PP_ROLE_TIMED)
        self->max_depth = MAX (self->max_depth, path->depth);
    }
  return self;
}

PpPaths *
pp_paths_new (const PpTrial *trial)
{
  const PpPaths *kept = pp_trial_remember (trial, "call paths", make_paths);
  PpPaths *self = g_memdup2 (kept, sizeof (PpPaths));
  self->trial = trial;
  return self;
}

void
pp_paths_free (PpPaths *self)
{
  g_free (self);
}

guint8 *
pp_paths_dup_repeats (const PpPaths *self, const guint *keys, guint n_keys)
{
  guint8 *repeats = g_new (guint8, self->n);
  g_auto (PpAncestry) ancestry = pp_ancestry_init (n_keys);
  for (guint i = 0; i < self->n; i++)
    {
      guint f = self->order[i], coming = self->order[MIN (i + 2 * PP_AHEAD, self->n - 1)];
      pp_prefetch (&self->at[coming]);
      pp_prefetch (&keys[coming]);
      repeats[f] = pp_ancestry_visit (&ancestry, self->at[f].depth - 1, keys[f]);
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

  guint *tails = pp_none_new (self->n);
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
