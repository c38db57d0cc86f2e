#include "model/cube/edits.h"

#include "model/cube/trial-private.h"
#include "model/text.h"

PpTrial *
pp_trial_new_relabeled (const PpTrial *self, guint function, const char *label)
{
  PpTrial *relabeled = pp_trial_fork_edited (self);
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
  PpTrial *annotated = pp_trial_fork_edited (self);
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

PpTrial *
pp_trial_new_regrouped (const PpTrial *self, const guint *functions, guint n_functions, const char *group)
{
  PpTrial *regrouped = pp_trial_fork_edited (self);
  PpArena *arena = &regrouped->arena;
  g_autoptr (GString) name = g_string_new (NULL);
  pp_text_append_normalized (name, pp_span (group));
  g_strdelimit (name->str, "|\"", '_');

  guint groups[] = { pp_trial_find_group (self, name->str), PP_NONE };
  if (groups[0] == PP_NONE)
    {
      groups[0] = regrouped->n_groups++;
      regrouped->groups = pp_arena_new (arena, const char *, regrouped->n_groups);
      memcpy (regrouped->groups, self->groups, self->n_groups * sizeof (char *));
      regrouped->groups[groups[0]] = pp_arena_copy_text (arena, name->str);
    }

  const guint *list = pp_arena_copy (arena, groups, sizeof groups);
  regrouped->functions = pp_arena_copy (arena, self->functions, self->n_functions * sizeof (PpFunction));
  for (guint i = 0; i < n_functions; i++)
    regrouped->functions[functions[i]].groups = list;
  return regrouped;
}
