#include "io/other/common/routines.h"

void
pp_routines_clear (PpRoutines *self)
{
  pp_spellings_clear (&self->known);
  g_free (self->at);
}

guint
pp_routines_intern (PpRoutines *self, PpSpan name, PpSpan groups)
{
  guint routine = pp_spellings_find (&self->known, name, groups);
  if (routine != PP_NONE)
    return routine;

  if ((self->n & (self->n - 1)) == 0)
    self->at = g_renew (PpNamedRoutine, self->at, MAX (2 * (gsize)self->n, 1));
  const char *copy = pp_spellings_add (&self->known, name, groups, self->n);
  self->at[self->n] = (PpNamedRoutine){ copy, copy + name.length + 1 };
  return self->n++;
}

static gboolean
is_kernel (const PpNamedRoutine *routine)
{
  return g_str_equal (routine->groups, PP_GROUP_LINUX_KERNEL);
}

void
pp_routines_list_user_names (const PpRoutines *self, GHashTable *names)
{
  for (guint r = 0; r < self->n; r++)
    if (!is_kernel (&self->at[r]))
      g_hash_table_add (names, (gpointer)self->at[r].name);
}

void
pp_routines_publish (PpRoutines *self, PpBuilder *builder, GHashTable *user_names)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint r = 0; r < self->n; r++)
    {
      PpNamedRoutine *routine = &self->at[r];
      g_string_assign (text, routine->name);
      /* TAU's formats would take the name for a call path. */
      g_string_replace (text, "=>", "⇒", 0);
      g_string_replace (text, "operator<⇒", "operator<=>", 0);
      if (user_names != NULL && is_kernel (routine) && g_hash_table_contains (user_names, routine->name))
        g_string_append (text, " [kernel]");
      routine->function = pp_builder_add_function (builder, pp_span (text->str), pp_span (routine->groups));

      g_string_append (g_string_assign (text, "TAU_CALLPATH|"), routine->groups);
      routine->path_groups = pp_arena_copy_text (&self->known.arena, text->str);
    }
}
