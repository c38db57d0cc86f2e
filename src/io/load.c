#include "io/load.h"

#include "io/files/scratch.h"
#include "io/library/library.h"
#include "io/runs.h"

typedef struct
{
  const PpLoadOptions *options;
  const PpFormat *format; /* that the user asked for */
  const PpRanks *ranks;
  PpWork work;
  PpLoaded *loaded;
  const GPtrArray *runs;
} Loader;

static gboolean
open_stored (const Loader *self, PpRun *run, GError **error)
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
open_run (const Loader *self, PpRun *run, GError **error)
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
read_run (Loader *self, PpRun *run, GError **error)
{
  pp_file_set_sort (run->set);
  for (guint i = 0; i < run->set->paths->len; i++)
    g_ptr_array_add (self->loaded->files, g_strdup (run->set->paths->pdata[i]));
  if (!open_run (self, run, error))
    return NULL;

  g_autoptr (PpInput) input = g_steal_pointer (&run->input);
  g_autofree char *name = pp_run_dup_name (run);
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
  if (self->options->n_shares > 0 && self->runs->len > 1)
    return pp_fail (error, PP_ERROR_USAGE, _ ("Name the profiles of one run"));

  for (guint i = 0; i < self->runs->len; i++)
    {
      GError *failure = NULL;
      PpTrial *trial = read_run (self, self->runs->pdata[i], &failure);
      if (trial != NULL)
        g_ptr_array_add (self->loaded->trials, trial);
      else if (failure != NULL && !pp_work_tolerate (&self->work, failure, error))
        return FALSE;
    }
  return self->loaded->trials->len > 0 || self->loaded->problems->len == 0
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
  PpWork work = { options->cancellable, options->progress, options->progress_data,
                  options->keep_going ? loaded->problems : NULL };
  paths = paths != NULL && paths[0] != NULL ? paths : here;
  g_autoptr (GPtrArray) runs = pp_runs_find (paths, options, format, &work, loaded, error);
  if (runs == NULL || !read_runs (&(Loader){ options, format, ranks, work, loaded, runs }, error))
    return NULL;
  return g_steal_pointer (&loaded);
}
