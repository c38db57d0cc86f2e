/* The part of library.h that needs no SQLite. */
#include "io/library/library.h"

static char *chosen_file;

void
pp_library_choose_file (const char *path)
{
  g_free (chosen_file);
  /* SQLite gives names such as ":memory:" a meaning of their own, but not once they are absolute. */
  chosen_file = path != NULL ? g_canonicalize_filename (path, NULL) : NULL;
}

char *
pp_library_dup_file (void)
{
  if (chosen_file != NULL)
    return g_strdup (chosen_file);
  return g_build_filename (g_get_user_data_dir (), "paraprof", "library.db", NULL);
}

char *
pp_library_dup_address (gint64 id)
{
  return g_strdup_printf (PP_LIBRARY_PREFIX "%" G_GINT64_FORMAT, id);
}

char *
pp_library_suggest_name (const PpTrial *trial, PpLevel level)
{
  if (level == PP_LEVEL_TRIAL)
    return g_strdup (pp_trial_get_name (trial));
  const char *program
      = pp_trial_lookup_metadata (trial, pp_trial_get_n_threads (trial) > 0 ? 0 : PP_THREAD_MEAN, "Executable");
  gboolean by_program = level == PP_LEVEL_APPLICATION && program != NULL && *program != '\0';
  return by_program ? g_path_get_basename (program) : g_strdup ("Default");
}

static gboolean
is_at (const PpStored *stored, const char *address)
{
  g_autoptr (GString) path = g_string_new (PP_LIBRARY_PREFIX);
  for (PpLevel level = 0; level < PP_N_LEVELS; level++)
    {
      if (g_str_equal (g_string_append (path, stored->names[level])->str, address))
        return TRUE;
      g_string_append_c (path, '/');
      if (level < PP_LEVEL_TRIAL && g_str_equal (path->str, address))
        return TRUE;
    }
  return FALSE;
}

GPtrArray *
pp_library_find (const char *address, const char *search, GError **error)
{
  g_autoptr (GPtrArray) all = pp_library_list (search, error);
  if (all == NULL || g_str_equal (address, PP_LIBRARY_PREFIX))
    return g_steal_pointer (&all);

  /* A number is always an id: an application that is called 7 is "db:7/". */
  gint64 id = 0;
  gboolean by_id = g_ascii_string_to_signed (address + strlen (PP_LIBRARY_PREFIX), 10, 0, G_MAXINT64, &id, NULL);
  for (guint i = all->len; i-- > 0;)
    if (by_id ? ((PpStored *)all->pdata[i])->id != id : !is_at (all->pdata[i], address))
      g_ptr_array_remove_index (all, i);
  if (all->len > 0)
    return g_steal_pointer (&all);

  g_autofree char *file = pp_library_dup_file ();
  pp_fail (error, PP_ERROR_FAILED, _ ("%s: The library has no such trial as “%s”"), file, address);
  return NULL;
}
