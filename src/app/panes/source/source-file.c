#include "app/panes/source/source-file.h"

#include <glib/gstdio.h>

/* The user may name a home folder. */
#define MAX_SEARCHED_ENTRIES 100000

void
pp_source_places_clear (PpSourcePlaces *self)
{
  g_free (self->run_folder);
  g_free (self->working_folder);
  g_strfreev (self->folders);
}

static char *
dup_if_file (const char *folder, const char *relative)
{
  g_autofree char *path = g_build_filename (folder, relative, NULL);
  return g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer (&path) : NULL;
}

/* Tries a/b/c.f, b/c.f and c.f. */
static char *
find_by_tail (const char *folder, const char *file)
{
  char *path = NULL;
  for (const char *tail = file; path == NULL && tail != NULL; tail = strchr (tail + 1, '/'))
    path = dup_if_file (folder, tail);
  return path;
}

static gsize
count_common_end (const char *a, const char *b)
{
  gsize n = 0, length_a = strlen (a), length_b = strlen (b);
  while (n < MIN (length_a, length_b) && a[length_a - 1 - n] == b[length_b - 1 - n])
    n++;
  return n;
}

static char *
search_below (const char *top, const char *file, GCancellable *cancellable)
{
  g_autofree char *base = g_path_get_basename (file);
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (folders, g_strdup (top));
  char *best = NULL;
  guint n_entries = 0;

  for (guint i = 0; i < folders->len && n_entries < MAX_SEARCHED_ENTRIES && !g_cancellable_is_cancelled (cancellable);
       i++)
    {
      g_autoptr (GDir) folder = g_dir_open (folders->pdata[i], 0, NULL);
      for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL; n_entries++)
        {
          g_autofree char *path = g_build_filename (folders->pdata[i], name, NULL);
          GStatBuf status;
          if (name[0] != '.' && g_lstat (path, &status) == 0 && S_ISDIR (status.st_mode))
            g_ptr_array_add (folders, g_steal_pointer (&path));
          else if (g_str_equal (name, base) && g_file_test (path, G_FILE_TEST_IS_REGULAR)
                   && (best == NULL || count_common_end (path, file) > count_common_end (best, file)))
            {
              g_free (best);
              best = g_steal_pointer (&path);
            }
        }
    }
  return best;
}

char *
pp_source_find (const char *file, const PpSourcePlaces *places, GCancellable *cancellable)
{
  if (file[0] == '\0')
    return NULL;

  char *path = NULL;
  if (places->run_folder != NULL)
    path = find_by_tail (places->run_folder, file);
  if (path == NULL && (g_path_is_absolute (file) || places->working_folder != NULL))
    path = dup_if_file (g_path_is_absolute (file) ? "/" : places->working_folder, file);
  /* Profiles often go to a folder of their own within the project. */
  if (path == NULL && places->run_folder != NULL)
    {
      g_autofree char *above = g_path_get_dirname (places->run_folder);
      path = find_by_tail (above, file);
    }
  for (guint i = 0; path == NULL && places->folders != NULL && places->folders[i] != NULL; i++)
    path = search_below (places->folders[i], file, cancellable);
  return path;
}

char *
pp_source_read (const char *path, GError **error)
{
  GStatBuf status;
  if (g_stat (path, &status) == 0 && status.st_size > PP_MAX_SOURCE_SIZE)
    {
      g_autofree char *name = g_filename_display_name (path);
      pp_fail (error, PP_ERROR_DAMAGED, _ ("%s is larger than %d MiB, too large to show."), name,
               PP_MAX_SOURCE_SIZE >> 20);
      return NULL;
    }
  g_autofree char *bytes = NULL;
  gsize length;
  return g_file_get_contents (path, &bytes, &length, error) ? g_utf8_make_valid (bytes, length) : NULL;
}
