/* Routines are matched in rounds, from the strictest likeness to the loosest. In each round, those with one key are
 * paired in the order of their lines, if both sides have equally many. Order comes before exact names, because a
 * shift can put one loop of a function on the line that another had. */

#include "model/analysis/compare/catalog.h"

#include "model/calls/paths/pairs.h"

struct PpCatalog
{
  GPtrArray *routines; /* by entry: a PpRoutine, or NULL for a call path */
  PpPairs *paths;
};

typedef enum
{
  SAME_FILE_AND_LENGTH,
  SAME_NAME,
  SAME_FILE,
  SAME_PLAIN_NAME,
  N_LIKENESSES,
} Likeness;

typedef struct
{
  char *key;
  const PpRoutine *routine;
  gboolean is_new;
  guint index; /* a function if it is new, else an entry */
} Candidate;

PpCatalog *
pp_catalog_new (gsize max_paths)
{
  PpCatalog *self = g_new (PpCatalog, 1);
  *self = (PpCatalog){ g_ptr_array_new (), max_paths > 0 ? pp_pairs_new (max_paths) : NULL };
  return self;
}

void
pp_catalog_free (PpCatalog *self)
{
  g_ptr_array_unref (self->routines);
  g_clear_pointer (&self->paths, pp_pairs_free);
  g_free (self);
}

guint
pp_catalog_get_n_entries (const PpCatalog *self)
{
  return self->routines->len;
}

static char *
dup_key (const PpRoutine *routine, Likeness likeness)
{
  /* Which lines of a function were sampled is chance, so their order says nothing. */
  if (likeness == SAME_NAME || (routine->kind == PP_KIND_SAMPLE && routine->line > 0))
    return g_strdup (routine->name);

  GString *key = g_string_new (routine->plain_name);
  g_string_replace (key, " [THROTTLED]", "", 0);
  if (likeness != SAME_PLAIN_NAME && routine->file != NULL)
    {
      const char *slash = strrchr (routine->file, '/');
      g_string_append_printf (key, "\n%s", slash != NULL ? slash + 1 : routine->file);
    }
  if (likeness == SAME_FILE_AND_LENGTH)
    g_string_append_printf (key, "\n%u", routine->end_line - routine->line);
  return g_string_free (key, FALSE);
}

static int
compare_candidates (gconstpointer first, gconstpointer second)
{
  const Candidate *a = first, *b = second;
  int order = strcmp (a->key, b->key);
  if (order != 0 || a->is_new != b->is_new)
    return order != 0 ? order : a->is_new - b->is_new;
  if (a->routine->line != b->routine->line)
    return a->routine->line < b->routine->line ? -1 : 1;
  return strcmp (a->routine->name, b->routine->name);
}

/* Pairs what it can, and leaves the rest in @candidates. */
static void
match_round (GArray *candidates, Likeness likeness, guint *entries)
{
  Candidate *all = (Candidate *)candidates->data;
  g_autoptr (GPtrArray) keys = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < candidates->len; i++)
    g_ptr_array_add (keys, all[i].key = dup_key (all[i].routine, likeness));
  g_array_sort (candidates, compare_candidates);

  guint n_left = 0;
  for (guint first = 0, end = 0; first < candidates->len; first = end)
    {
      guint n_old = 0;
      for (; end < candidates->len && g_str_equal (all[end].key, all[first].key); end++)
        n_old += !all[end].is_new;
      gboolean pairs_up = 2 * n_old == end - first;
      for (guint i = 0; pairs_up && i < n_old; i++)
        entries[all[first + n_old + i].index] = all[first + i].index;
      for (guint i = first; !pairs_up && i < end; i++)
        all[n_left++] = all[i];
    }
  g_array_set_size (candidates, n_left);
}

static void
add_routines (PpCatalog *self, const PpTrial *trial, guint *entries)
{
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  for (guint entry = 0; entry < self->routines->len; entry++)
    if (self->routines->pdata[entry] != NULL)
      g_array_append_vals (candidates, &(Candidate){ NULL, self->routines->pdata[entry], FALSE, entry }, 1);
  for (guint f = 0; f < pp_trial_get_n_functions (trial); f++)
    if (pp_trial_get_function (trial, f)->parent == PP_NONE)
      g_array_append_vals (candidates, &(Candidate){ NULL, pp_trial_get_function (trial, f)->routine, TRUE, f }, 1);
  for (Likeness likeness = 0; likeness < N_LIKENESSES && self->routines->len > 0; likeness++)
    match_round (candidates, likeness, entries);

  for (guint f = 0; f < pp_trial_get_n_functions (trial); f++)
    if (pp_trial_get_function (trial, f)->parent == PP_NONE && entries[f] == PP_NONE)
      {
        entries[f] = self->routines->len;
        g_ptr_array_add (self->routines, (gpointer)pp_trial_get_function (trial, f)->routine);
      }
}

static void
add_paths (PpCatalog *self, const PpTrial *trial, guint *entries)
{
  g_autoptr (GArray) waiting = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint f = 0; f < pp_trial_get_n_functions (trial); f++)
    {
      for (guint path = f; entries[path] == PP_NONE; path = pp_trial_get_function (trial, path)->parent)
        g_array_append_val (waiting, path);
      for (; waiting->len > 0; g_array_set_size (waiting, waiting->len - 1))
        {
          guint path = g_array_index (waiting, guint, waiting->len - 1);
          const PpFunction *function = pp_trial_get_function (trial, path);
          entries[path]
              = pp_pairs_intern (self->paths, entries[function->parent], entries[function->leaf], self->routines->len);
          if (entries[path] == self->routines->len)
            g_ptr_array_add (self->routines, NULL);
        }
    }
}

guint *
pp_catalog_add (PpCatalog *self, const PpTrial *trial)
{
  guint *entries = pp_none_new (pp_trial_get_n_functions (trial));
  add_routines (self, trial, entries);
  if (self->paths != NULL)
    add_paths (self, trial, entries);
  return entries;
}
