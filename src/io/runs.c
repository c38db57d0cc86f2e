#include "io/runs.h"

#include "io/library/library.h"

/* Sniffed files stay open, since a pipe cannot be opened again, but only this many. */
#define MAX_OPEN_INPUTS 16

typedef struct
{
  const PpLoadOptions *options;
  const PpFormat *format; /* that the user asked for */
  const PpWork *work;
  PpLoaded *loaded;
  GPtrArray *runs;
  GHashTable *joinable; /* the runs that further paths may join, by what those must have in common */
} Finder;

static void
run_free (PpRun *self)
{
  pp_file_set_free (self->set);
  g_free (self->folder);
  g_clear_pointer (&self->input, pp_input_free);
  g_free (self);
}

static PpRun *
add_run (Finder *self, const char *label, const PpFormat *format, const PpPattern *pattern, const char *key)
{
  PpRun *run = g_new0 (PpRun, 1);
  run->set = pp_file_set_new (label, format, pattern);
  g_ptr_array_add (self->runs, run);
  if (key != NULL)
    g_hash_table_insert (self->joinable, g_strdup (key), run);
  return run;
}

static void
note_choice (Finder *self, const char *folder, const GPtrArray *sets)
{
  g_autoptr (GString) others = g_string_new (NULL);
  for (guint i = 1; i < sets->len; i++)
    g_string_append_printf (others, i > 1 ? ", %s" : "%s", ((PpFileSet *)sets->pdata[i])->label);
  g_ptr_array_add (self->loaded->notes,
                   g_strdup_printf (_ ("%s: Reading %s. It also holds %s; name those files to read them instead."),
                                    folder, ((PpFileSet *)sets->pdata[0])->label, others->str));
}

static void
put_trace_first (GPtrArray *sets)
{
  for (guint i = 0; i < sets->len; i++)
    {
      const PpFileSet *set = sets->pdata[i];
      if (set->format->is_whole_trace != NULL && set->format->is_whole_trace (set->paths->pdata[0]))
        {
          g_ptr_array_insert (sets, 0, g_ptr_array_steal_index (sets, i));
          return;
        }
    }
}

/* A .ppk in the folder is from an earlier job, and must not stand in for one that wrote nothing. And TAU writes either
 * profile.* or MULTI__ folders, so both together are two runs. */
static gboolean
narrow_for_packing (const char *folder, GPtrArray *sets, GError **error)
{
  for (guint i = 0; i < sets->len && sets->len > 1; i++)
    if (((const PpFileSet *)sets->pdata[i])->format == &pp_format_ppk)
      g_ptr_array_remove_index (sets, i);

  const PpFileSet *first = sets->pdata[0], *second = sets->len > 1 ? sets->pdata[1] : NULL;
  if (first->format == &pp_format_ppk)
    return pp_fail (error, PP_ERROR_FAILED,
                    _ ("%s: There are no profiles to pack here, only %s. Name that file to pack it again."), folder,
                    (const char *)first->paths->pdata[0]);
  if (second != NULL && g_str_has_prefix (second->label, PP_METRIC_FOLDERS)
      && g_str_equal (second->label + strlen (PP_METRIC_FOLDERS), first->label))
    return pp_fail (error, PP_ERROR_FAILED, _ ("%s: This folder holds two runs, %s and %s. Name the one to pack."),
                    folder, first->label, second->label);
  return TRUE;
}

/* Metric folders that are named one by one are still one run. Returns what they share, or NULL for other folders. */
static char *
dup_metric_folder_key (const char *folder)
{
  g_autofree char *path = g_canonicalize_filename (folder, NULL), *name = g_path_get_basename (path);
  return g_str_has_prefix (name, PP_METRIC_FOLDER_PREFIX) ? g_path_get_dirname (path) : NULL;
}

static gboolean
tolerate_stray (Finder *self, const char *path, GError **error)
{
  return pp_work_tolerate (
      self->work,
      g_error_new (PP_ERROR, PP_ERROR_DAMAGED,
                   _ ("%s: This thread has no other profile. If the file is part of the run, end its name with the "
                      "three numbers; if not, move it away."),
                   path),
      error);
}

static gboolean
add_folder (Finder *self, const char *folder, GError **error)
{
  g_autoptr (GPtrArray) sets = pp_folder_list_sets (folder, self->format, self->loaded->further, error);
  if (sets == NULL)
    return FALSE;
  if (sets->len == 0)
    return pp_fail (
        error, PP_ERROR_NO_DATA,
        _ ("%s: There are no profiles in this folder, such as profile.0.0.0, MULTI__TIME or tauprofile.xml"), folder);
  if (self->options->prefer_traces)
    put_trace_first (sets);
  if (self->options->for_packing && !narrow_for_packing (folder, sets, error))
    return FALSE;
  if (sets->len > 1)
    note_choice (self, folder, sets);

  const PpFileSet *set = sets->pdata[0];
  for (guint i = 0; i < set->strays->len; i++)
    if (!tolerate_stray (self, set->strays->pdata[i], error))
      return FALSE;

  g_autofree char *key = set->format->join == PP_JOIN_SHAPE ? dup_metric_folder_key (folder) : NULL;
  PpRun *run = key != NULL ? g_hash_table_lookup (self->joinable, key) : NULL;
  for (guint i = 0; i < set->paths->len; i++)
    {
      if (run == NULL || set->format->join == PP_JOIN_NONE)
        {
          run = add_run (self, set->label, set->format, NULL, key);
          run->folder = g_strdup (folder);
        }
      g_ptr_array_add (run->set->paths, g_strdup (set->paths->pdata[i]));
    }
  return TRUE;
}

/* pprof names a run by what its files start with. */
static gboolean
add_stem (Finder *self, const char *stem)
{
  g_autoptr (GPtrArray) paths = pp_folder_list_stem (stem);
  if (paths->len == 0)
    return FALSE;
  g_ptr_array_extend_and_steal (add_run (self, stem, &pp_format_profiles, NULL, NULL)->set->paths,
                                g_steal_pointer (&paths));
  return TRUE;
}

static gboolean
fail_unknown (const PpInput *input, GError **error)
{
  PpSpan head = pp_input_peek (input);
  if (head.length == 0)
    pp_fail (error, PP_ERROR_DAMAGED, _ ("The file is empty"));
  else if (pp_span_starts_with (head, "\xff\xfe") || pp_span_starts_with (head, "\xfe\xff"))
    pp_fail (error, PP_ERROR_DAMAGED, _ ("The file was saved as UTF-16; save it as UTF-8"));
  else if (pp_span_find (head, " dynamic_trace_events") != NULL)
    pp_fail (error, PP_ERROR_DAMAGED,
             _ ("The file holds only the names for a trace; open its folder or its .trc file"));
  else
    {
      g_auto (GStrv) names = pp_load_list_formats ();
      g_autofree char *list = g_strjoinv (", ", names);
      pp_fail (error, PP_ERROR_DAMAGED,
               _ ("The file does not start like a profile of any known format. The formats are: %s"), list);
    }
  return pp_input_prefix_error (input, error);
}

/* Starts a run with @path, whose name suggests the format @named, or NULL. */
static gboolean
add_unknown (Finder *self, const char *path, const char *shape, const PpFormat *named, const PpPattern *pattern,
             GError **error)
{
  g_autoptr (PpInput) input = pp_input_new ();
  g_autoptr (GError) failure = NULL;
  const PpFormat *format = self->format;
  if (pp_input_open (input, path, &failure))
    format = format != NULL ? format : pp_format_sniff (pp_input_peek (input));
  else if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY))
    return add_folder (self, path, error);
  else if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_NOT_FOUND) && add_stem (self, path))
    return TRUE;
  else
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return pp_input_prefix_error (input, error);
    }

  /* The reader that the name suggests can best say what is wrong with the file. */
  format = format != NULL || named == NULL || named->join == PP_JOIN_ALL ? format : named;
  if (format == NULL)
    return fail_unknown (input, error);

  gboolean joins = format->join == PP_JOIN_SHAPE && strchr (shape, '#') != NULL;
  PpRun *run = add_run (self, path, format, format == named ? pattern : NULL, joins ? shape : NULL);
  g_ptr_array_add (run->set->paths, g_strdup (path));
  if (self->runs->len <= MAX_OPEN_INPUTS)
    run->input = g_steal_pointer (&input);
  return TRUE;
}

static gboolean
add_stored (Finder *self, const char *address, GError **error)
{
  g_autoptr (GPtrArray) trials = pp_library_find (address, NULL, error);
  if (trials == NULL)
    return FALSE;
  for (guint i = 0; i < trials->len; i++)
    {
      const PpStored *stored = trials->pdata[i];
      PpRun *run = add_run (self, stored->names[PP_LEVEL_TRIAL], &pp_format_ppk, NULL, NULL);
      run->id = stored->id;
      g_ptr_array_add (run->set->paths, pp_library_dup_file ());
    }
  return trials->len > 0 || pp_fail (error, PP_ERROR_NO_DATA, _ ("The library is empty"));
}

static gboolean
add_path (Finder *self, const char *path, GError **error)
{
  if (pp_library_is_address (path))
    return add_stored (self, path, error);

  g_autofree char *shape = pp_path_dup_shape (path);
  const PpPattern *pattern;
  const PpFormat *named = pp_format_match (shape, self->format, &pattern);
  const PpFormat *format = self->format != NULL ? self->format : named;
  const char *key = named != NULL && pattern->joins != NULL ? pattern->joins : shape;
  gboolean joins_all = format != NULL && format->join == PP_JOIN_ALL
                       && (self->format != NULL || g_file_test (path, G_FILE_TEST_IS_DIR)
                           || g_hash_table_contains (self->joinable, format->names[0]));

  PpRun *run = g_hash_table_lookup (self->joinable, joins_all ? format->names[0] : key);
  if (run == NULL && !joins_all)
    return add_unknown (self, path, key, named, pattern, error);
  if (run == NULL)
    run = add_run (self, path, format, pattern, format->names[0]);
  g_ptr_array_add (run->set->paths, g_strdup (path));
  return TRUE;
}

/* @path up to the first dot of its name, and the format that the name suggests. */
static char *
dup_stem (const char *path, const PpFormat **named)
{
  g_autofree char *shape = pp_path_dup_shape (path);
  const PpPattern *pattern;
  *named = pp_format_match (shape, NULL, &pattern);
  const char *name = strrchr (path, '/');
  name = name != NULL ? name : path;
  return g_strndup (path, name - path + strcspn (name, "."));
}

/* Those of the files that are named like the parts of a run. */
static GHashTable *
collect_stems (const char *const *paths)
{
  GHashTable *stems = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (const PpFormat *named; *paths != NULL; paths++)
    {
      g_autofree char *stem = dup_stem (*paths, &named);
      if (named != NULL && named->join == PP_JOIN_SHAPE)
        g_hash_table_add (stems, g_steal_pointer (&stem));
    }
  return stems;
}

/* Whether @path is what a pattern such as profile.* catches besides the parts of a run: an editor's backup, or a
 * summary that --dumpsummary wrote. */
static gboolean
is_bycatch (const char *path, GHashTable *stems)
{
  const PpFormat *named;
  g_autofree char *stem = dup_stem (path, &named);
  return named == NULL && g_hash_table_contains (stems, stem) && g_file_test (path, G_FILE_TEST_EXISTS);
}

static gboolean
leave_out (Finder *self, const char *path, GError **error)
{
  if (pp_path_is_stray (path))
    return tolerate_stray (self, path, error);
  g_ptr_array_add (self->loaded->notes,
                   g_strdup_printf (_ ("%s: Left out, since it is not named like the other profiles."), path));
  return TRUE;
}

static gboolean
names_trace (const char *const *paths)
{
  while (*paths != NULL && !g_str_has_suffix (*paths, ".trc") && !g_str_has_suffix (*paths, ".trc.gz"))
    paths++;
  return *paths != NULL;
}

static gboolean
add_paths (Finder *self, const char *const *paths, GError **error)
{
  g_autoptr (GHashTable) stems = collect_stems (paths);
  gboolean has_trace = names_trace (paths);
  for (; *paths != NULL; paths++)
    {
      /* Users name these as they did for TAU's converters, but the reader of a trace finds them itself. */
      if (has_trace && g_str_has_suffix (*paths, ".edf"))
        continue;
      GError *failure = NULL;
      if (self->options->keep_apart)
        g_hash_table_remove_all (self->joinable);
      if (!self->options->keep_apart && is_bycatch (*paths, stems))
        {
          if (!leave_out (self, *paths, error))
            return FALSE;
        }
      else if (!add_path (self, *paths, &failure) && !pp_work_tolerate (self->work, failure, error))
        return FALSE;
    }
  return TRUE;
}

GPtrArray *
pp_runs_find (const char *const *paths, const PpLoadOptions *options, const PpFormat *format, const PpWork *work,
              PpLoaded *loaded, GError **error)
{
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func ((GDestroyNotify)run_free);
  g_autoptr (GHashTable) joinable = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Finder finder = { options, format, work, loaded, runs, joinable };
  return add_paths (&finder, paths, error) ? g_steal_pointer (&runs) : NULL;
}

char *
pp_run_dup_name (const PpRun *run)
{
  const GPtrArray *paths = run->set->paths;
  if (run->id != 0)
    return g_strdup (run->set->label);
  if (paths->len == 1 && (run->folder == NULL || run->set->format->join == PP_JOIN_NONE))
    return g_filename_display_basename (paths->pdata[0]);

  g_autofree char *parent = g_path_get_dirname (paths->pdata[0]), *above = dup_metric_folder_key (parent);
  g_autofree char *folder = g_canonicalize_filename (above != NULL ? above : parent, NULL);
  return g_filename_display_basename (folder);
}
