/* A run of text profiles: one file for each thread and metric, the metrics in folders of their own. */
#include "io/files/folder.h"
#include "io/tau/profile-file.h"
#include "model/parallel.h"

typedef struct
{
  const char *path;
  const char *metric; /* that the first readable file of its folder holds; NULL if there is none */
  PpThreadId id;
  guint column;
  PpInput *input;      /* if it is open already */
  gboolean has_events; /* of a thread's first file: whether any of them has */
  GError *failure;
} File;

typedef struct
{
  PpInput *input;
  PpProfileParser *parser;
} Worker;

typedef struct
{
  PpReading *reading;
  GArray *files;      /* by thread, then column */
  GArray *starts;     /* where the files of each wanted thread start */
  GPtrArray *metrics; /* names */
  GPtrArray *probes;  /* the inputs that were opened to learn them */
  Worker *workers;
} Run;

/* A probe stays open until its turn, since a pipe cannot be opened again, but only this many. */
#define MAX_OPEN_PROBES 16

static File *
get_file (const Run *self, guint index)
{
  return &g_array_index (self->files, File, index);
}

/* TAU calls the node -1 when the program never started MPI. */
static gboolean
list_files (Run *self, GError **error)
{
  const GPtrArray *paths = self->reading->paths;
  gboolean has_ranks = FALSE;
  for (guint i = 0; i < paths->len; i++)
    {
      File file = { .path = paths->pdata[i], .input = i == 0 ? self->reading->input : NULL };
      pp_path_get_thread_id (file.path, &file.id);
      has_ranks |= file.id.node >= 0;
      g_array_append_val (self->files, file);
    }

  guint kept = 0;
  for (guint i = 0; i < self->files->len; i++)
    {
      File file = *get_file (self, i);
      if (file.id.node >= 0 || !has_ranks)
        {
          file.id.node = MAX (file.id.node, 0);
          *get_file (self, kept++) = file;
        }
      else if (self->reading->ranks == NULL
               && !pp_work_tolerate (
                   &self->reading->work,
                   g_error_new (PP_ERROR, PP_ERROR_DAMAGED,
                                _ ("%s: This process never started MPI, so it has no place among the ranks"),
                                file.path),
                   error))
        return FALSE;
    }
  g_array_set_size (self->files, kept);
  return TRUE;
}

/* The metric of @file, or NULL with its failure set. */
static const char *
probe_metric (Run *self, File *file)
{
  g_autoptr (PpInput) opened = file->input == NULL ? pp_input_new () : NULL;
  char *metric = NULL;
  if (opened == NULL || pp_input_open (opened, file->path, &file->failure))
    metric = pp_profile_file_dup_metric (opened != NULL ? opened : file->input, &file->failure);
  if (metric == NULL)
    {
      g_prefix_error (&file->failure, "%s: ", file->path);
      return NULL;
    }

  if (opened != NULL && self->probes->len < MAX_OPEN_PROBES)
    {
      file->input = g_steal_pointer (&opened);
      g_ptr_array_add (self->probes, file->input);
    }
  guint index = self->metrics->len;
  if (g_ptr_array_find_with_equal_func (self->metrics, metric, g_str_equal, &index))
    g_free (metric);
  else
    g_ptr_array_add (self->metrics, metric);
  return self->metrics->pdata[index];
}

/* No file records the order that the user asked for. The wall clock comes first, then other times. */
static int
rank_metric (const char *name)
{
  if (g_ascii_strcasecmp (name, "TIME") == 0)
    return 0;
  if (g_str_equal (name, "GET_TIME_OF_DAY") || pp_text_contains (name, "WALL"))
    return 1;
  return pp_text_contains (name, "TIME") && strchr (name, '/') == NULL ? 2 : 3;
}

static int
compare_metrics (gconstpointer a, gconstpointer b)
{
  const char *first = *(const char *const *)a, *second = *(const char *const *)b;
  int order = rank_metric (first) - rank_metric (second);
  return order != 0 ? order : strcmp (first, second);
}

static void
find_metrics (Run *self)
{
  g_autoptr (GHashTable) by_folder = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < self->files->len; i++)
    {
      File *file = get_file (self, i);
      g_autofree char *folder = g_path_get_dirname (file->path);
      file->metric = g_hash_table_lookup (by_folder, folder);
      if (file->metric == NULL && (file->metric = probe_metric (self, file)) != NULL)
        g_hash_table_insert (by_folder, g_steal_pointer (&folder), (gpointer)file->metric);
    }

  g_ptr_array_sort (self->metrics, compare_metrics);
  for (guint i = 0; i < self->metrics->len; i++)
    pp_builder_add_metric (self->reading->builder, self->metrics->pdata[i], NULL);
  for (guint i = 0; i < self->files->len; i++)
    if (!g_ptr_array_find (self->metrics, get_file (self, i)->metric, &get_file (self, i)->column))
      get_file (self, i)->column = PP_NONE;
}

static int
compare_files (gconstpointer a, gconstpointer b)
{
  const File *first = a, *second = b;
  int order = pp_thread_id_compare (&first->id, &second->id);
  return order != 0 ? order : (first->column > second->column) - (first->column < second->column);
}

static gboolean
have_same_lines (const char *first_path, const char *second_path)
{
  g_autoptr (PpInput) first = pp_input_new (), second = pp_input_new ();
  if (!pp_input_open (first, first_path, NULL) || !pp_input_open (second, second_path, NULL))
    return FALSE;
  for (PpSpan a, b; pp_input_read_line (first, &a, NULL) && pp_input_read_line (second, &b, NULL);)
    {
      if (a.data == NULL || b.data == NULL)
        return a.data == b.data;
      if (a.length != b.length || memcmp (a.data, b.data, a.length) != 0)
        break;
    }
  return FALSE;
}

/* Of two files for one thread and metric, the second is not read. It is no loss if it is a copy, zipped or not. */
static void
reject_twin (const File *first, File *second)
{
  if (!have_same_lines (first->path, second->path))
    pp_fail (&second->failure, PP_ERROR_DAMAGED, _ ("%s: %s already holds this thread and metric"), second->path,
             first->path);
  second->metric = NULL;
}

static void
find_threads (Run *self)
{
  g_array_sort (self->files, compare_files);
  for (guint i = 0; i < self->files->len; i++)
    {
      File *file = get_file (self, i);
      if (i > 0 && file->metric != NULL && compare_files (file - 1, file) == 0)
        reject_twin (file - 1, file);
      else if ((i == 0 || pp_thread_id_compare (&file[-1].id, &file->id) != 0)
               && pp_reading_wants (self->reading, file->id))
        g_array_append_val (self->starts, i);
    }
}

/* The end of the files of the thread that starts at @first. */
static const File *
find_thread_end (const Run *self, const File *first)
{
  const File *file = first, *end = get_file (self, self->files->len);
  while (file < end && pp_thread_id_compare (&file->id, &first->id) == 0)
    file++;
  return file;
}

static gboolean
read_file (Worker *worker, File *file)
{
  if (file->metric == NULL)
    return file->failure == NULL;
  if (file->input == NULL && !pp_input_open (worker->input, file->path, &file->failure))
    return pp_input_prefix_error (worker->input, &file->failure);
  return pp_profile_parser_read (worker->parser, file->input != NULL ? file->input : worker->input, file->metric,
                                 file->column, &file->failure);
}

/* If the work goes on past damage, failures stay with their files, since a thread can have several. */
static gboolean
read_thread (gsize item, guint worker_index, gpointer data, GError **error)
{
  Run *self = data;
  Worker *worker = &self->workers[worker_index];
  if (worker->parser == NULL)
    *worker = (Worker){ pp_input_new (),
                        pp_profile_parser_new (pp_builder_get_feed (self->reading->builder, worker_index)) };

  File *first = get_file (self, g_array_index (self->starts, guint, item));
  const File *end = find_thread_end (self, first);
  for (File *file = first; file < end; file++)
    if (!read_file (worker, file) && self->reading->work.problems == NULL)
      {
        g_propagate_error (error, g_steal_pointer (&file->failure));
        return FALSE;
      }
  first->has_events = pp_profile_parser_has_events (worker->parser);
  pp_profile_parser_end_thread (worker->parser, first->id);
  return TRUE;
}

static gboolean
report_gaps (Run *self, GError **error)
{
  guint n_lacking = 0;
  for (guint i = 0; i < self->starts->len; i++)
    {
      File *first = get_file (self, g_array_index (self->starts, guint, i));
      const File *end = find_thread_end (self, first);
      n_lacking += end - first < self->metrics->len;
      for (File *file = first; file < end; file++)
        if (file->failure != NULL && !pp_work_tolerate (&self->reading->work, g_steal_pointer (&file->failure), error))
          return FALSE;
    }
  if (n_lacking > 0)
    pp_reading_note (self->reading,
                     g_dngettext (GETTEXT_PACKAGE, "%u thread has no file for some metric; those values are missing.",
                                  "%u threads have no file for some metric; those values are missing.", n_lacking),
                     n_lacking);
  return TRUE;
}

/* Ids that are mostly gaps are those of processes, or of a sample of the ranks. */
static void
note_missing_ranks (const Run *self)
{
  gint64 last = -1, first_missing = -1, n_present = 0;
  for (guint i = 0; i < self->files->len; i++)
    {
      int node = get_file (self, i)->id.node;
      if (node > last + 1 && first_missing < 0)
        first_missing = last + 1;
      n_present += node != last;
      last = node;
    }
  guint n_missing = last + 1 - n_present;
  if (n_missing > 0 && n_missing < n_present && self->reading->ranks == NULL)
    pp_reading_note (self->reading,
                     g_dngettext (GETTEXT_PACKAGE, "%u rank has no profile: rank %d.",
                                  "%u ranks have no profile, starting with rank %d.", n_missing),
                     n_missing, (int)first_missing);
}

/* TAU ends the file of a thread without user events just where a cut could. Only the other ranks hint at which it is.
 */
static void
note_missing_events (const Run *self)
{
  const File *lacking = NULL;
  guint n_ranks = 0, n_lacking = 0;
  for (guint i = 0; i < self->starts->len; i++)
    {
      const File *file = get_file (self, g_array_index (self->starts, guint, i));
      n_ranks += file->id.thread == 0;
      if (file->id.thread == 0 && !file->has_events)
        {
          lacking = file;
          n_lacking++;
        }
    }
  if (n_lacking == 1 && n_ranks > 2 && lacking->failure == NULL)
    pp_reading_note (self->reading, _ ("%s: Only this rank has no user events, so its file may have been cut short."),
                     lacking->path);
}

static void
run_clear (Run *self)
{
  for (guint i = 0; i < pp_parallel_get_jobs (); i++)
    {
      g_clear_pointer (&self->workers[i].input, pp_input_free);
      g_clear_pointer (&self->workers[i].parser, pp_profile_parser_free);
    }
  for (guint i = 0; i < self->files->len; i++)
    g_clear_error (&get_file (self, i)->failure);
  g_free (self->workers);
  g_array_unref (self->files);
  g_array_unref (self->starts);
  g_ptr_array_unref (self->metrics);
  g_ptr_array_unref (self->probes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Run, run_clear)

static gboolean
read_profiles (PpReading *reading, GError **error)
{
  g_auto (Run) run = { reading,
                       g_array_new (FALSE, FALSE, sizeof (File)),
                       g_array_new (FALSE, FALSE, sizeof (guint)),
                       g_ptr_array_new_with_free_func (g_free),
                       g_ptr_array_new_with_free_func ((GDestroyNotify)pp_input_free),
                       g_new0 (Worker, pp_parallel_get_jobs ()) };
  if (!list_files (&run, error))
    return FALSE;
  find_metrics (&run);
  find_threads (&run);
  if (!pp_work_run (&reading->work, _ ("Reading profiles"), run.starts->len, read_thread, &run, error))
    return FALSE;
  note_missing_ranks (&run);
  note_missing_events (&run);
  return report_gaps (&run, error);
}

const PpFormat pp_format_profiles = {
  .names = PP_NAMES ("profiles", "tau"),
  .patterns = PP_PATTERNS ({ "profile.#.#.#", 100 }, { "*-profile.#.#.#", 95 }, { "dump.#.#.#", 50 },
                           { "dump__*.#.#.#", 45 }, { "sel_*.#.#.#", 40 }),
  .join = PP_JOIN_SHAPE,
  .sniff = pp_profile_file_sniff,
  .read = read_profiles,
};
