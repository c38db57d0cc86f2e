#include "model/cube/names/groups.h"

#include "model/cube/names/spellings.h"

typedef struct
{
  const char *text; /* normalised, with '|' between */
  const guint *resolved;
} List;

struct PpGroups
{
  GArray *lists;
  PpSpellings by_text;
  PpSpellings unions; /* (list, text as given) to list */
  GPtrArray *names;
  PpSpellings by_name;
};

PpGroups *
pp_groups_new (void)
{
  PpGroups *self = g_new0 (PpGroups, 1);
  self->lists = g_array_new (FALSE, FALSE, sizeof (List));
  self->names = g_ptr_array_new ();
  return self;
}

void
pp_groups_free (PpGroups *self)
{
  g_array_unref (self->lists);
  g_ptr_array_unref (self->names);
  pp_spellings_clear (&self->by_text);
  pp_spellings_clear (&self->unions);
  pp_spellings_clear (&self->by_name);
  g_free (self);
}

/* @text with its names trimmed, and without empty or repeated ones. */
static char *
tidy (const char *text, gboolean sorted)
{
  g_auto (GStrv) names = g_strsplit (text, "|", -1);
  for (char **name = names; *name != NULL; name++)
    g_strstrip (*name);
  if (sorted)
    qsort (names, g_strv_length (names), sizeof *names, pp_text_compare_pointed);

  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GString *out = g_string_new (NULL);
  for (char **name = names; *name != NULL; name++)
    if (**name != '\0' && g_hash_table_add (seen, *name))
      g_string_append_printf (out, "%s%s", out->len > 0 ? "|" : "", *name);
  return g_string_free (out, FALSE);
}

static guint
intern_list (PpGroups *self, const char *text)
{
  guint list = pp_spellings_find (&self->by_text, pp_span (text), PP_NO_SPAN);
  if (list != PP_NONE)
    return list;
  List added = { pp_spellings_add (&self->by_text, pp_span (text), PP_NO_SPAN, self->lists->len) };
  g_array_append_val (self->lists, added);
  return self->lists->len - 1;
}

/* One list keeps the order of its file. A union is sorted, so it does not tell which file was read first. */
static guint
make_union (PpGroups *self, guint list, PpSpan text)
{
  g_autoptr (GString) given = g_string_new (NULL);
  pp_text_append_normalized (given, text);
  g_autofree char *added = tidy (given->str, FALSE);
  const char *known = list != PP_NONE ? g_array_index (self->lists, List, list).text : "";
  if (*added == '\0')
    return intern_list (self, known);
  if (*known == '\0' || g_str_equal (known, added))
    return intern_list (self, added);

  g_autofree char *both = g_strconcat (known, "|", added, NULL);
  g_autofree char *united = tidy (both, TRUE);
  return intern_list (self, united);
}

guint
pp_groups_unite (PpGroups *self, guint list, PpSpan text)
{
  PpSpan key = { (const char *)&list, sizeof list };
  guint united = pp_spellings_find (&self->unions, key, text);
  if (united == PP_NONE)
    {
      united = make_union (self, list, text);
      pp_spellings_add (&self->unions, key, text, united);
    }
  return united;
}

static guint
intern_group (PpGroups *self, const char *name, PpArena *arena)
{
  guint group = pp_spellings_find (&self->by_name, pp_span (name), PP_NO_SPAN);
  if (group != PP_NONE)
    return group;
  pp_spellings_add (&self->by_name, pp_span (name), PP_NO_SPAN, self->names->len);
  g_ptr_array_add (self->names, pp_arena_copy_text (arena, name));
  return self->names->len - 1;
}

const guint *
pp_groups_resolve (PpGroups *self, guint list, PpArena *arena)
{
  static const guint none[] = { PP_NONE };
  if (list == PP_NONE)
    return none;

  List *entry = &g_array_index (self->lists, List, list);
  if (entry->resolved == NULL)
    {
      g_auto (GStrv) names = g_strsplit (entry->text, "|", -1);
      guint n = g_strv_length (names);
      guint *groups = pp_arena_new (arena, guint, n + 1);
      for (guint i = 0; i < n; i++)
        groups[i] = intern_group (self, names[i], arena);
      groups[n] = PP_NONE;
      entry->resolved = groups;
    }
  return entry->resolved;
}

const GPtrArray *
pp_groups_get_names (const PpGroups *self)
{
  return self->names;
}
