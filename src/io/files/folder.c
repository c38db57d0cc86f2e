#include "io/files/folder.h"

#include "model/text.h"

#include <dirent.h>
#include <errno.h>
#include <glib/gstdio.h>

typedef struct
{
  const PpFormat *only;
  GPtrArray *sets;
  GHashTable *by_label;
} Survey;

PpFileSet *
pp_file_set_new (const char *label, const PpFormat *format, const PpPattern *pattern)
{
  PpFileSet *self = g_new (PpFileSet, 1);
  *self = (PpFileSet){ g_strdup (label), format, pattern != NULL ? 2 * pattern->preference : 0,
                       g_ptr_array_new_with_free_func (g_free), g_ptr_array_new_with_free_func (g_free) };
  return self;
}

void
pp_file_set_free (PpFileSet *self)
{
  g_free (self->label);
  g_ptr_array_unref (self->paths);
  g_ptr_array_unref (self->strays);
  g_free (self);
}

void
pp_file_set_sort (PpFileSet *self)
{
  g_ptr_array_sort (self->paths, pp_text_compare_numbered);
}

/* Only gzip can be read. The others count too, so that such a part of a run fails instead of going unnoticed. */
static char *
dup_unzipped_name (const char *path)
{
  static const char *const endings[] = { ".gz", ".bz2", ".xz", ".zst", NULL };
  char *name = g_path_get_basename (path), *dot = strrchr (name, '.');
  if (dot != NULL && g_strv_contains (endings, dot))
    *dot = '\0';
  return name;
}

static gboolean
is_number (const char *field, gsize length)
{
  gsize sign = field[0] == '-';
  return length > sign && strspn (field + sign, "0123456789") == length - sign;
}

char *
pp_path_dup_shape (const char *path)
{
  char *shape = dup_unzipped_name (path), *out = shape;
  for (const char *field = shape; *field != '\0';)
    {
      gsize length = strcspn (field, ".");
      if (is_number (field, length))
        *out++ = '#';
      else
        out = (char *)memmove (out, field, length) + length;
      field += length;
      if (*field == '.')
        *out++ = *field++;
    }
  *out = '\0';
  return shape;
}

gboolean
pp_path_get_thread_id (const char *path, PpThreadId *id)
{
  g_autofree char *name = dup_unzipped_name (path);
  gint64 fields[3];
  for (int i = 2; i >= 0; i--)
    {
      char *dot = strrchr (name, '.');
      if (dot == NULL || !g_ascii_string_to_signed (dot + 1, 10, G_MININT32, G_MAXINT32, &fields[i], NULL))
        return FALSE;
      *dot = '\0';
    }
  *id = (PpThreadId){ fields[0], fields[1], fields[2] };
  return TRUE;
}

gboolean
pp_path_is_stray (const char *path)
{
  g_autoptr (GRegex) renamed = g_regex_new ("(?:^|/)profile(?:\\.[0-9]+){3}([^0-9/][^/]*)$", G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  int ending;
  if (!g_regex_match (renamed, path, 0, &match) || !g_match_info_fetch_pos (match, 1, &ending, NULL))
    return FALSE;
  g_autofree char *proper = g_strndup (path, ending), *zipped = g_strconcat (proper, ".gz", NULL);
  return !g_file_test (proper, G_FILE_TEST_EXISTS) && !g_file_test (zipped, G_FILE_TEST_EXISTS);
}

/* Without hidden files, among which are editors' and macOS's "._" files. */
static GPtrArray *
list_names (const char *folder, GError **error)
{
  DIR *listing = opendir (folder);
  if (listing == NULL)
    {
      pp_fail_with_errno (error, folder);
      return NULL;
    }

  /* GDir takes a failure for the end of the folder, which would drop ranks unnoticed. */
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  for (const struct dirent *entry; errno = 0, (entry = readdir (listing)) != NULL;)
    if (entry->d_name[0] != '.')
      g_ptr_array_add (names, g_strdup (entry->d_name));
  gboolean whole = errno == 0 || pp_fail_with_errno (error, folder);
  closedir (listing);
  return whole ? g_steal_pointer (&names) : NULL;
}

char *
pp_folder_dup_child (const char *folder, const char *name)
{
  return g_str_equal (folder, ".") ? g_strdup (name) : g_build_filename (folder, name, NULL);
}

static char *
dup_label (const char *shape, const PpFormat *format, const PpPattern *pattern, gboolean by_metric)
{
  g_autoptr (GString) label = g_string_new (format->join == PP_JOIN_ALL    ? format->patterns[0].glob
                                            : format->join == PP_JOIN_NONE ? pattern->glob
                                                                           : shape);
  g_string_replace (label, "#.#.#", "*", 0);
  g_string_replace (label, "#", "*", 0);
  return g_strconcat (by_metric ? PP_METRIC_FOLDERS : "", label->str, NULL);
}

static PpFileSet *
find_set (Survey *self, const char *shape, gboolean by_metric)
{
  const PpPattern *pattern;
  const PpFormat *format = pp_format_match (shape, self->only, &pattern);
  if (format == NULL || (by_metric && format != &pp_format_profiles))
    return NULL;

  g_autofree char *label = dup_label (pattern->joins != NULL ? pattern->joins : shape, format, pattern, by_metric);
  PpFileSet *set = g_hash_table_lookup (self->by_label, label);
  if (set == NULL)
    {
      set = pp_file_set_new (label, format, pattern);
      /* As in ParaProf, profiles in the folder itself come before those in metric folders. */
      set->preference -= by_metric;
      g_hash_table_insert (self->by_label, set->label, set);
      g_ptr_array_add (self->sets, set);
    }
  return set;
}

static void
sort_into_sets (Survey *self, const char *folder, const GPtrArray *names, gboolean by_metric)
{
  g_autoptr (GPtrArray) others = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) by_shape = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < names->len; i++)
    {
      g_autofree char *shape = pp_path_dup_shape (names->pdata[i]);
      PpFileSet *set = g_hash_table_lookup (by_shape, shape);
      if (set == NULL && (set = find_set (self, shape, by_metric)) != NULL)
        g_hash_table_insert (by_shape, g_steal_pointer (&shape), set);
      if (set != NULL)
        g_ptr_array_add (set->paths, pp_folder_dup_child (folder, names->pdata[i]));
      else if (g_str_has_prefix (names->pdata[i], "profile."))
        g_ptr_array_add (others, pp_folder_dup_child (folder, names->pdata[i]));
    }

  PpFileSet *profiles = g_hash_table_lookup (by_shape, "profile.#.#.#");
  for (guint i = 0; profiles != NULL && i < others->len; i++)
    if (pp_path_is_stray (others->pdata[i]))
      g_ptr_array_add (profiles->strays, g_steal_pointer (&others->pdata[i]));
}

static gboolean
survey_metric_folder (Survey *self, const char *folder, GError **error)
{
  /* An archive, perhaps. What cannot be looked at, such as a link to a purged scratch folder, fails below. */
  if (g_file_test (folder, G_FILE_TEST_IS_REGULAR))
    return TRUE;
  g_autoptr (GPtrArray) names = list_names (folder, error);
  if (names != NULL)
    sort_into_sets (self, folder, names, TRUE);
  return names != NULL;
}

static gint64
get_time (const PpFileSet *set)
{
  GStatBuf status;
  return g_stat (set->paths->pdata[0], &status) == 0 ? status.st_mtime : 0;
}

/* Of equals, such as the dumps that a run made as it went, the newest comes first. */
static int
compare_sets (gconstpointer a, gconstpointer b)
{
  const PpFileSet *first = *(PpFileSet *const *)a, *second = *(PpFileSet *const *)b;
  if (first->preference != second->preference)
    return second->preference - first->preference;
  gint64 newer = get_time (second) - get_time (first);
  return newer != 0 ? (newer > 0) - (newer < 0) : strcmp (second->label, first->label);
}

GPtrArray *
pp_folder_list_sets (const char *folder, const PpFormat *only, GPtrArray *further, GError **error)
{
  g_autoptr (GPtrArray) names = list_names (folder, error);
  if (names == NULL)
    return NULL;

  g_autoptr (GPtrArray) sets = g_ptr_array_new_with_free_func ((GDestroyNotify)pp_file_set_free);
  g_autoptr (GHashTable) by_label = g_hash_table_new (g_str_hash, g_str_equal);
  Survey survey = { only, sets, by_label };
  sort_into_sets (&survey, folder, names, FALSE);
  for (guint i = 0; i < names->len; i++)
    if (g_str_has_prefix (names->pdata[i], PP_METRIC_FOLDER_PREFIX))
      {
        g_autofree char *subfolder = pp_folder_dup_child (folder, names->pdata[i]);
        if (!survey_metric_folder (&survey, subfolder, error))
          return NULL;
      }
    else if (further != NULL && g_str_has_prefix (names->pdata[i], "spawn-")
             && is_number ((char *)names->pdata[i] + strlen ("spawn-"), strlen (names->pdata[i]) - strlen ("spawn-")))
      g_ptr_array_add (further, pp_folder_dup_child (folder, names->pdata[i]));

  if (further != NULL)
    g_ptr_array_sort (further, pp_text_compare_numbered);
  for (guint i = 0; i < sets->len; i++)
    pp_file_set_sort (sets->pdata[i]);
  g_ptr_array_sort (sets, compare_sets);
  return g_steal_pointer (&sets);
}

GPtrArray *
pp_folder_list_stem (const char *stem)
{
  g_autofree char *example = g_strconcat (stem, ".0.0.0", NULL);
  g_autofree char *folder = g_path_get_dirname (example), *wanted = pp_path_dup_shape (example);
  g_autoptr (GPtrArray) names = list_names (folder, NULL);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; names != NULL && i < names->len; i++)
    {
      g_autofree char *shape = pp_path_dup_shape (names->pdata[i]);
      if (g_str_equal (shape, wanted))
        g_ptr_array_add (paths, pp_folder_dup_child (folder, names->pdata[i]));
    }
  return paths;
}
