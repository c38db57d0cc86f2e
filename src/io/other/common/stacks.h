/* Whole call stacks as a tree, which threads share. A PpTally turns values on its nodes into rows. */
#pragma once

#include "io/other/common/routines.h"

typedef struct
{
  guint parent;       /* PP_NONE for a root; always before its children */
  guint routine;      /* in PpStacks.routines */
  guint function;     /* the builder's call path, or for a root its flat row; once published */
  gboolean recursive; /* its routine is running already, further up; once published */
} PpStackNode;

typedef struct
{
  PpRoutines routines;
  GArray *nodes;
  PpSpellings by_call;
} PpStacks;

PpStacks *pp_stacks_new (void);
void pp_stacks_free (PpStacks *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpStacks, pp_stacks_free)

/* The node for a call of @routine from the node @parent, or from PP_NONE. It is added if it is new. */
guint pp_stacks_descend (PpStacks *self, guint parent, guint routine);
/* Frees what only pp_stacks_descend() needs, which may not be called again. */
void pp_stacks_close (PpStacks *self);
/* @user_names is as in pp_routines_publish(). */
void pp_stacks_publish (PpStacks *self, PpBuilder *builder, GHashTable *user_names);

static inline PpStackNode *
pp_stacks_get_node (const PpStacks *self, guint node)
{
  return &g_array_index (self->nodes, PpStackNode, node);
}
