#include "io/load.h"

#include "io/files/folder.h"
#include "io/files/scratch.h"
#include "io/library/library.h"

/* Files to be read as one trial. */
typedef struct
{
  PpFileSet *set;
  char *folder;   /* that the user named and they were found in, or NULL */
  PpInput *input; /* the first file, if it is still open from being sniffed */
  gint64 id;      /* of a trial in the library, else 0 */
} Run;

typedef struct
{
  const PpLoadOptions *options;
  const PpFormat *format; /* that the user asked for */
  const PpRanks *ranks;
  PpWork work;
  PpLoaded *loaded;
  GPtrArray *runs;
  GHashTable *joinable; /* the runs that further paths may join, by what those must have in common */
} Loader;

/* Sniffed files stay open, since a pipe cannot be opened again, but only this many. */
#define MAX_OPEN_INPUTS 16

static void
run_free (Run *self)
{
  pp_file_set_free (self->set);
  g_free (self->folder);
  g_clear_pointer (&self->input, pp_input_free);
  g_free (self);
}

static Run *
add_run (Loader *self, const char *label, const PpFormat *format, const PpPattern *pattern, const char *key)
{
  Run *run = g_new0 (Run, 1);
  run->set = pp_file_set_new (label, format, pattern);
  g_ptr_array_add (self->runs, run);
  if (key != NULL)
    g_hash_table_insert (self->joinable, g_strdup (key), run);
  return run;
}

static void
note_choice (Loader *self, const char *folder, const GPtrArray *sets)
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
add_folder (Loader *self, const char *folder, GError **error)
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
  g_autofree char *key = set->format->join == PP_JOIN_SHAPE ? dup_metric_folder_key (folder) : NULL;
  Run *run = key != NULL ? g_hash_table_lookup (self->joinable, key) : NULL;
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
add_stem (Loader *self, const char *stem)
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
add_unknown (Loader *self, const char *path, const char *shape, const PpFormat *named, const PpPattern *pattern,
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
  Run *run = add_run (self, path, format, format == named ? pattern : NULL, joins ? shape : NULL);
  g_ptr_array_add (run->set->paths, g_strdup (path));
  if (self->runs->len <= MAX_OPEN_INPUTS)
    run->input = g_steal_pointer (&input);
  return TRUE;
}

static gboolean
add_stored (Loader *self, const char *address, GError **error)
{
  g_autoptr (GPtrArray) trials = pp_library_find (address, NULL, error);
  if (trials == NULL)
    return FALSE;
  for (guint i = 0; i < trials->len; i++)
    {
      const PpStored *stored = trials->pdata[i];
      Run *run = add_run (self, stored->names[PP_LEVEL_TRIAL], &pp_format_ppk, NULL, NULL);
      run->id = stored->id;
      g_ptr_array_add (run->set->paths, pp_library_dup_file ());
    }
  return trials->len > 0 || pp_fail (error, PP_ERROR_NO_DATA, _ ("The library is empty"));
}

static gboolean
add_path (Loader *self, const char *path, GError **error)
{
  if (pp_library_is_address (path))
    return add_stored (self, path, error);

  g_autofree char *shape = pp_path_dup_shape (path);
  const PpPattern *pattern;
  const PpFormat *named = pp_format_match (shape, self->format, &pattern);
  const PpFormat *format = self->format != NULL ? self->format : named;
  gboolean joins_all = format != NULL && format->join == PP_JOIN_ALL
                       && (self->format != NULL || g_file_test (path, G_FILE_TEST_IS_DIR)
                           || g_hash_table_contains (self->joinable, format->names[0]));

  Run *run = g_hash_table_lookup (self->joinable, joins_all ? format->names[0] : shape);
  if (run == NULL && !joins_all)
    return add_unknown (self, path, shape, named, pattern, error);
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
  return named == NULL && g_hash_table_contains (stems, stem);
}

static gboolean
names_trace (const char *const *paths)
{
  while (*paths != NULL && !g_str_has_suffix (*paths, ".trc") && !g_str_has_suffix (*paths, ".trc.gz"))
    paths++;
  return *paths != NULL;
}

static gboolean
add_paths (Loader *self, const char *const *paths, GError **error)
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
        g_ptr_array_add (self->loaded->notes,
                         g_strdup_printf (_ ("%s: Left out, since it is not named like the other profiles."), *paths));
      else if (!add_path (self, *paths, &failure) && !pp_work_tolerate (&self->work, failure, error))
        return FALSE;
    }
  return TRUE;
}

/* A file that users call their own gives its name; TAU's files go by their folder. */
static char *
dup_run_name (const Run *run)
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

static gboolean
open_stored (const Loader *self, Run *run, GError **error)
{
  g_autoptr (PpScratch) packed = pp_scratch_new (error);
  PpSaveOptions options = { .cancellable = self->options->cancellable };
  if (packed == NULL || !pp_library_export (run->id, packed->path, &options, error))
    return FALSE;
  g_autofree char *address = pp_library_dup_address (run->id);
  run->input = pp_input_new ();
  return pp_input_open_as (run->input, packed->path, address, error) || pp_input_prefix_error (run->input, error);
}

/* Opens the first file, and goes by its content if its name was all that spoke for the format. */
static gboolean
open_run (const Loader *self, Run *run, GError **error)
{
  PpFileSet *set = run->set;
  if (run->id != 0)
    return open_stored (self, run, error);
  if (run->input != NULL && !g_str_equal (pp_input_get_path (run->input), set->paths->pdata[0]))
    g_clear_pointer (&run->input, pp_input_free);
  if (run->input != NULL || set->format->join != PP_JOIN_NONE)
    return TRUE;

  run->input = pp_input_new ();
  if (!pp_input_open (run->input, set->paths->pdata[0], error))
    return pp_input_prefix_error (run->input, error);
  const PpFormat *format = self->format == NULL ? pp_format_sniff (pp_input_peek (run->input)) : NULL;
  set->format = format != NULL ? format : set->format;
  return TRUE;
}

static PpTrial *
select_ranks (const PpTrial *trial, const PpRanks *ranks, GError **error)
{
  g_autoptr (GArray) threads = pp_ranks_list_threads (ranks, trial, error);
  if (threads == NULL)
    return NULL;
  return threads->len == pp_trial_get_n_threads (trial)
             ? pp_trial_ref (trial)
             : pp_trial_new_subset (trial, &g_array_index (threads, guint, 0), threads->len);
}

static PpTrial *
read_run (Loader *self, Run *run, GError **error)
{
  pp_file_set_sort (run->set);
  for (guint i = 0; i < run->set->paths->len; i++)
    g_ptr_array_add (self->loaded->files, g_strdup (run->set->paths->pdata[i]));
  if (!open_run (self, run, error))
    return NULL;

  g_autoptr (PpInput) input = g_steal_pointer (&run->input);
  g_autofree char *name = dup_run_name (run);
  PpReading reading = { .paths = run->set->paths,
                        .input = input,
                        .work = self->work,
                        .loaded = self->loaded,
                        .ranks = self->ranks,
                        .share = self->options->share,
                        .n_shares = self->options->n_shares };
  g_autoptr (PpTrial) trial = pp_format_read (run->set->format, &reading, name, error);
  if (self->loaded->trials->len == 0)
    self->loaded->format = run->set->format->names[0];
  if (trial == NULL || self->ranks == NULL || reading.n_shares > 0)
    return g_steal_pointer (&trial);
  return select_ranks (trial, self->ranks, error);
}

static gboolean
read_runs (Loader *self, GError **error)
{
  for (guint i = 0; i < self->runs->len; i++)
    {
      GError *failure = NULL;
      PpTrial *trial = read_run (self, self->runs->pdata[i], &failure);
      if (trial != NULL)
        g_ptr_array_add (self->loaded->trials, trial);
      else if (!pp_work_tolerate (&self->work, failure, error))
        return FALSE;
    }
  return self->loaded->trials->len > 0
         || pp_fail (error, self->runs->len > 0 ? PP_ERROR_DAMAGED : PP_ERROR_NO_DATA, "%s",
                     (const char *)self->loaded->problems->pdata[0]);
}

static PpLoaded *
loaded_new (void)
{
  PpLoaded *self = g_new (PpLoaded, 1);
  self->trials = g_ptr_array_new_with_free_func ((GDestroyNotify)pp_trial_unref);
  self->problems = g_ptr_array_new_with_free_func (g_free);
  self->notes = g_ptr_array_new_with_free_func (g_free);
  self->further = g_ptr_array_new_with_free_func (g_free);
  self->files = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
pp_loaded_free (PpLoaded *self)
{
  g_ptr_array_unref (self->trials);
  g_ptr_array_unref (self->problems);
  g_ptr_array_unref (self->notes);
  g_ptr_array_unref (self->further);
  g_ptr_array_unref (self->files);
  g_free (self);
}

PpLoaded *
pp_load (const char *const *paths, const PpLoadOptions *options, GError **error)
{
  static const PpLoadOptions defaults = { 0 };
  static const char *const here[] = { ".", NULL };
  options = options != NULL ? options : &defaults;

  const PpFormat *format = NULL;
  g_autoptr (PpRanks) ranks = NULL;
  if ((options->format != NULL && (format = pp_format_find (options->format, error)) == NULL)
      || (options->ranks != NULL && (ranks = pp_ranks_parse (options->ranks, error)) == NULL))
    return NULL;

  g_autoptr (PpLoaded) loaded = loaded_new ();
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func ((GDestroyNotify)run_free);
  g_autoptr (GHashTable) joinable = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  PpWork work = { options->cancellable, options->progress, options->progress_data,
                  options->keep_going ? loaded->problems : NULL };
  Loader loader = { options, format, ranks, work, loaded, runs, joinable };
  if (!add_paths (&loader, paths != NULL && paths[0] != NULL ? paths : here, error) || !read_runs (&loader, error))
    return NULL;
  return g_steal_pointer (&loaded);
}

PpTrial *
pp_load_trial (const char *path, GError **error)
{
  g_autoptr (PpLoaded) loaded = pp_load ((const char *const[]){ path, NULL }, NULL, error);
  return loaded != NULL ? pp_trial_ref (loaded->trials->pdata[0]) : NULL;
}
