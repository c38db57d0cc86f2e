#include "model/cube/edits.h"

#include "model/cube/trial-private.h"

PpTrial *
pp_trial_new_relabeled (const PpTrial *self, guint function, const char *label)
{
  PpTrial *relabeled = pp_trial_fork (self);
  const PpRoutine *old = pp_trial_get_function (self, function)->routine;
  PpRoutine *routine = pp_arena_copy (&relabeled->arena, old, sizeof *old);
  routine->short_name = pp_arena_copy_text (&relabeled->arena, label);
  relabeled->functions = pp_arena_copy (&relabeled->arena, self->functions, self->n_functions * sizeof (PpFunction));
  for (guint i = 0; i < self->n_functions; i++)
    if (self->functions[i].routine == old)
      relabeled->functions[i].routine = routine;
  return relabeled;
}

PpTrial *
pp_trial_new_annotated (const PpTrial *self, const char *key, const char *value)
{
  PpTrial *annotated = pp_trial_fork (self);
  PpArena *arena = &annotated->arena;
  PpAttribute added = { pp_arena_copy_text (arena, key), pp_arena_copy_text (arena, value) };
  guint n = 0, i = 0;
  annotated->attributes = pp_arena_new (arena, const PpAttribute *, self->n_attributes + 1);
  while (i < self->n_attributes && strcmp (self->attributes[i]->key, key) < 0)
    annotated->attributes[n++] = self->attributes[i++];
  annotated->attributes[n++] = pp_arena_copy (arena, &added, sizeof added);
  for (; i < self->n_attributes; i++)
    if (!g_str_equal (self->attributes[i]->key, key))
      annotated->attributes[n++] = self->attributes[i];
  annotated->n_attributes = n;
  return annotated;
}
