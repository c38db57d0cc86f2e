/* The groups of functions, from the "A | B" lists that readers give. */
#pragma once

#include "model/cube/trial-private.h"
#include "model/text.h"

typedef struct PpGroups PpGroups;

PpGroups *pp_groups_new (void);
void pp_groups_free (PpGroups *self);

/* The number of the list that has the groups of @list (or PP_NONE) and those in @text. */
guint pp_groups_unite (PpGroups *self, guint list, PpSpan text);
/* The indices of a list's groups, ending with PP_NONE. Groups are numbered in the order they first come here. */
const guint *pp_groups_resolve (PpGroups *self, guint list, PpArena *arena);
/* The names of the groups resolved so far. They live in the arena. */
const GPtrArray *pp_groups_get_names (const PpGroups *self);
