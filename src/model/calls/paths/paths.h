/* A trial's call paths as a forest of prefixes, whatever the thread. It borrows the trial, which keeps the arrays once
 * they are made. */
#pragma once

#include "model/cube/trial.h"

typedef enum
{
  PP_ROLE_TIMED,
  PP_ROLE_SAMPLED, /* a context, or below one */
  PP_ROLE_IGNORED, /* its time is in another path too: a parameter's subset, a reversed path, a kernel total */
} PpRole;

typedef struct
{
  guint parent, leaf, depth; /* as in PpFunction */
  guint first_child;         /* where its list starts in PpPaths.children */
  PpRole role;
} PpPath;

typedef struct
{
  const PpTrial *trial;
  guint n;
  PpPath *at;       /* indexed by function */
  guint *children;  /* a list for each function, ending with PP_NONE */
  guint *order;     /* all functions, depth first */
  guint max_depth;  /* of the timed paths: the TAU_CALLPATH_DEPTH, if any path reached it */
  guint8 *recursed; /* indexed by function: whether its leaf occurs earlier in it */
} PpPaths;

PpPaths *pp_paths_new (const PpTrial *trial);
void pp_paths_free (PpPaths *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpPaths, pp_paths_free)

/* The paths that are one element longer than @function, ending with PP_NONE. */
static inline const guint *
pp_paths_get_children (const PpPaths *self, guint function)
{
  return &self->children[self->at[function].first_child];
}

/* Indexed by function: whether one of its prefixes has the same key. Keys are below @n_keys, or PP_NONE. */
guint8 *pp_paths_dup_repeats (const PpPaths *self, const guint *keys, guint n_keys);
/* Indexed by function: the timed path without its first element, or PP_NONE if the trial has no such function. */
guint *pp_paths_dup_tails (const PpPaths *self);

gboolean pp_kind_is_sampled (PpKind kind);

/* Follows a walk in depth-first order and tells which keys are on the way down already. */
typedef struct
{
  guint *counts;
  GArray *stack;
  guint n_open; /* the part of @stack that is in use */
} PpAncestry;

PpAncestry pp_ancestry_init (guint n_keys);
void pp_ancestry_clear (PpAncestry *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PpAncestry, pp_ancestry_clear)
/* Steps to a node with @n_above ancestors, and returns whether one of them has @key, which may be PP_NONE. */
gboolean pp_ancestry_visit (PpAncestry *self, guint n_above, guint key);
