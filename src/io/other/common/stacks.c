#include "io/other/common/stacks.h"

PpStacks *
pp_stacks_new (void)
{
  PpStacks *self = g_new0 (PpStacks, 1);
  self->nodes = g_array_new (FALSE, FALSE, sizeof (PpStackNode));
  return self;
}

void
pp_stacks_free (PpStacks *self)
{
  pp_routines_clear (&self->routines);
  pp_spellings_clear (&self->by_call);
  g_array_unref (self->nodes);
  g_free (self);
}

guint
pp_stacks_descend (PpStacks *self, guint parent, guint routine)
{
  const guint call[] = { parent, routine };
  PpSpan key = { (const char *)call, sizeof call };
  guint node = pp_spellings_find (&self->by_call, key, PP_NO_SPAN);
  if (node != PP_NONE)
    return node;
  pp_spellings_add (&self->by_call, key, PP_NO_SPAN, self->nodes->len);
  g_array_append_vals (self->nodes, &(PpStackNode){ parent, routine }, 1);
  return self->nodes->len - 1;
}

void
pp_stacks_close (PpStacks *self)
{
  pp_spellings_clear (&self->by_call);
}

/* Routines are told apart as the builder does, which takes some spellings for one. */
static guint
get_flat (const PpStacks *self, guint node)
{
  return self->routines.at[pp_stacks_get_node (self, node)->routine].function;
}

static void
mark_recursion (PpStacks *self)
{
  guint n = self->nodes->len, n_flat = 0, node = PP_NONE;
  g_autofree guint *first_child = g_new (guint, n), *next_sibling = g_new (guint, n);
  for (guint i = 0; i < n; i++)
    {
      first_child[i] = PP_NONE;
      n_flat = MAX (n_flat, get_flat (self, i) + 1);
      guint parent = pp_stacks_get_node (self, i)->parent, *first = parent != PP_NONE ? &first_child[parent] : &node;
      next_sibling[i] = *first;
      *first = i;
    }

  g_autofree guint *running = g_new0 (guint, n_flat);
  while (node != PP_NONE)
    {
      pp_stacks_get_node (self, node)->recursive = running[get_flat (self, node)]++ > 0;
      guint next = first_child[node];
      for (; next == PP_NONE && node != PP_NONE; node = pp_stacks_get_node (self, node)->parent)
        {
          running[get_flat (self, node)]--;
          next = next_sibling[node];
        }
      node = next;
    }
}

void
pp_stacks_publish (PpStacks *self, PpBuilder *builder, GHashTable *user_names)
{
  pp_routines_publish (&self->routines, builder, user_names);
  for (guint i = 0; i < self->nodes->len; i++)
    {
      PpStackNode *node = pp_stacks_get_node (self, i);
      const PpNamedRoutine *routine = &self->routines.at[node->routine];
      node->function = node->parent == PP_NONE
                           ? routine->function
                           : pp_builder_add_path (builder, pp_stacks_get_node (self, node->parent)->function,
                                                  routine->function, pp_span (routine->path_groups));
    }
  mark_recursion (self);
}
