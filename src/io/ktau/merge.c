/* Merges KTAU's kernel profiles (Kprofile*) into TAU's user profiles (Tprofile*). Kernel data is flat and cannot be
 * charged to user timers, so their values stay as they are, and the two layers overlap. */
#include "io/files/folder.h"
#include "io/ktau/match.h"
#include "io/save.h"
#include "model/query/values.h"

#define USER_PREFIX "Tprofile"
#define KERNEL_PREFIX "Kprofile"
#define KERNEL_GROUP "TAU_KERNEL_MERGE"
/* Kernel time this many times a thread's run time is more likely to be in cycles. */
#define IMPLAUSIBLE_FACTOR 10

typedef struct
{
  PpReading *reading;
  GPtrArray *users, *kernels; /* PpKtauPart */
  guint time_column;
  int has_implausible_times;
} Merge;

static void
part_free (PpKtauPart *self)
{
  g_free (self->suffix);
  pp_trial_unref (self->trial);
  g_free (self->partners);
  g_free (self->functions);
  g_free (self->columns);
  g_free (self);
}

static gboolean
is_named (const char *folder, const char *prefix)
{
  g_autofree char *name = g_path_get_basename (folder);
  return g_str_has_prefix (name, prefix);
}

/* Adds the profiles in @folder to @paths. */
static gboolean
list_profiles (PpReading *reading, const char *folder, GPtrArray *paths, GError **error)
{
  if (!is_named (folder, USER_PREFIX) && !is_named (folder, KERNEL_PREFIX))
    return pp_fail (error, PP_ERROR_USAGE, _ ("%s: The name of a KTAU folder must start with Kprofile or Tprofile"),
                    folder);

  g_autoptr (GError) failure = NULL;
  g_autoptr (GPtrArray) sets = pp_folder_list_sets (folder, &pp_format_profiles, NULL, &failure);
  if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_NOT_DIRECTORY) || (sets != NULL && sets->len == 0))
    {
      pp_reading_note (reading, _ ("%s: Left out, since it is no folder of profiles."), folder);
      return TRUE;
    }
  if (sets == NULL)
    return pp_work_tolerate (&reading->work, g_steal_pointer (&failure), error);

  const PpFileSet *set = sets->pdata[0];
  for (guint i = 0; i < set->paths->len; i++)
    {
      g_ptr_array_add (paths, g_strdup (set->paths->pdata[i]));
      g_ptr_array_add (reading->loaded->files, g_strdup (set->paths->pdata[i]));
    }
  return TRUE;
}

static gboolean
read_part (Merge *self, const char *folder, GError **error)
{
  g_autofree char *name = g_path_get_basename (folder);
  if (g_str_equal (name, KERNEL_PREFIX ".aggregate"))
    {
      pp_reading_note (self->reading, _ ("%s: Left out, since it is the total of the whole system."), folder);
      return TRUE;
    }
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  if (!list_profiles (self->reading, folder, paths, error))
    return FALSE;
  if (paths->len == 0)
    return TRUE;

  GError *failure = NULL;
  PpReading reading = { .paths = paths, .work = self->reading->work, .loaded = self->reading->loaded };
  PpTrial *trial = pp_format_read (&pp_format_profiles, &reading, folder, &failure);
  if (trial == NULL)
    return pp_work_tolerate (&reading.work, failure, error);

  const char *dot = strchr (name, '.');
  PpKtauPart part = { folder, g_strdup (dot != NULL ? dot + 1 : ""), trial };
  g_ptr_array_add (is_named (folder, USER_PREFIX) ? self->users : self->kernels, g_memdup2 (&part, sizeof part));
  return TRUE;
}

/* Names */

static void
add_metrics (Merge *self)
{
  PpBuilder *builder = self->reading->builder;
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  for (guint i = 0; i < self->users->len; i++)
    {
      PpKtauPart *user = self->users->pdata[i];
      user->columns = g_new0 (guint, pp_trial_get_n_metrics (user->trial));
      for (guint m = 0; m < pp_trial_get_n_metrics (user->trial); m++)
        {
          const char *name = pp_trial_get_metric (user->trial, m)->name;
          if (!g_ptr_array_find_with_equal_func (names, name, g_str_equal, &user->columns[m]))
            {
              user->columns[m] = pp_builder_copy_metric (builder, user->trial, m);
              g_ptr_array_add (names, (gpointer)name);
            }
          if (self->time_column == PP_NONE && m == pp_trial_get_time_metric (user->trial))
            self->time_column = user->columns[m];
        }
    }
  if (self->time_column == PP_NONE)
    self->time_column = pp_builder_add_metric (builder, "TIME", NULL);
}

/* A kernel routine that is named like a user timer must not be added to it. */
static guint
add_kernel_function (PpBuilder *builder, const PpTrial *trial, guint function, GHashTable *user_names)
{
  g_autofree char *name = pp_trial_dup_function_name (trial, function);
  g_autofree char *unique = g_strconcat (name, g_hash_table_contains (user_names, name) ? " [kernel]" : "", NULL);
  g_autofree char *own = pp_trial_dup_function_groups (trial, function, "|");
  g_autofree char *groups = g_strconcat (KERNEL_GROUP "|", own, NULL);
  return pp_builder_add_function (builder, pp_span (unique), pp_span (groups));
}

static void
add_functions (Merge *self)
{
  PpBuilder *builder = self->reading->builder;
  g_autoptr (GHashTable) user_names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < self->users->len + self->kernels->len; i++)
    {
      gboolean is_user = i < self->users->len;
      PpKtauPart *part = is_user ? self->users->pdata[i] : self->kernels->pdata[i - self->users->len];
      part->functions = g_new (guint, pp_trial_get_n_measured (part->trial));
      for (guint f = 0; f < pp_trial_get_n_measured (part->trial); f++)
        if (is_user)
          {
            part->functions[f] = pp_builder_copy_function (builder, part->trial, f);
            g_hash_table_add (user_names, pp_trial_dup_function_name (part->trial, f));
          }
        else
          part->functions[f] = add_kernel_function (builder, part->trial, f, user_names);
    }
}

/* Threads */

/* Copies the @n_metrics metrics of @part from @first_metric on into @columns. */
static void
copy_cells (PpFeed *feed, const PpKtauPart *part, guint thread, guint first_metric, const guint *columns,
            guint n_metrics)
{
  const PpCells *cells = pp_trial_get_cells (part->trial, thread);
  for (guint i = 0; i < cells->n; i++)
    {
      double *row = pp_feed_get_row (feed, part->functions[cells->functions[i]]);
      row[PP_COLUMN_CALLS] = pp_cells_get_column (cells, PP_COLUMN_CALLS)[i];
      row[PP_COLUMN_CHILDREN] = pp_cells_get_column (cells, PP_COLUMN_CHILDREN)[i];
      for (guint m = 0; m < n_metrics; m++)
        {
          row[PP_COLUMN_EXCLUSIVE (columns[m])]
              = pp_cells_get_column (cells, PP_COLUMN_EXCLUSIVE (first_metric + m))[i];
          row[PP_COLUMN_INCLUSIVE (columns[m])]
              = pp_cells_get_column (cells, PP_COLUMN_INCLUSIVE (first_metric + m))[i];
        }
    }
  for (guint i = 0; i < cells->n_events; i++)
    pp_feed_add_samples (feed,
                         pp_feed_find_event (feed, pp_span (pp_trial_get_event_name (part->trial, cells->events[i]))),
                         &cells->samples[i]);
}

static void
copy_kernel_thread (Merge *self, PpFeed *feed, const PpKtauPart *user, guint thread)
{
  PpKtauThread task = user->partners[thread];
  guint kernel_time = pp_trial_get_time_metric (task.part->trial), user_time = pp_trial_get_time_metric (user->trial);
  kernel_time = kernel_time != PP_NONE ? kernel_time : 0;
  copy_cells (feed, task.part, task.thread, kernel_time, &self->time_column, 1);

  const PpCells *cells = pp_trial_get_cells (task.part->trial, task.thread);
  double total = 0;
  for (guint i = 0; i < cells->n; i++)
    pp_accumulate (&total, pp_cells_get_column (cells, PP_COLUMN_EXCLUSIVE (kernel_time))[i]);
  self->has_implausible_times
      |= user_time != PP_NONE && total > IMPLAUSIBLE_FACTOR * pp_trial_get_whole (user->trial, thread, user_time);
}

static void
feed_threads (Merge *self, const PpKtauPart *user)
{
  PpFeed *feed = pp_builder_get_feed (self->reading->builder, 0);
  for (guint thread = 0; thread < pp_trial_get_n_threads (user->trial); thread++)
    {
      PpThreadId id = pp_trial_get_thread_id (user->trial, thread);
      if (!pp_reading_wants (self->reading, id))
        continue;
      copy_cells (feed, user, thread, 0, user->columns, pp_trial_get_n_metrics (user->trial));
      if (user->partners[thread].part != NULL)
        copy_kernel_thread (self, feed, user, thread);

      g_autofree char *tid = g_strdup_printf ("%d", id.context);
      pp_feed_copy_metadata (feed, user->trial, thread);
      pp_feed_add_metadata (feed, pp_span ("Linux Thread Id"), pp_span (tid));
      pp_feed_end_thread (feed, (PpThreadId){ id.node, 0, id.thread });
    }
}

static gboolean
merge (PpReading *reading, GError **error)
{
  g_autoptr (GPtrArray) users = g_ptr_array_new_with_free_func ((GDestroyNotify)part_free);
  g_autoptr (GPtrArray) kernels = g_ptr_array_new_with_free_func ((GDestroyNotify)part_free);
  Merge self = { reading, users, kernels, PP_NONE };
  for (guint i = 0; i < reading->paths->len; i++)
    if (!read_part (&self, reading->paths->pdata[i], error))
      return FALSE;
  if (users->len == 0)
    return pp_fail (error, PP_ERROR_NO_DATA, _ ("No Tprofile folder holds any profiles"));

  pp_ktau_match (users, kernels, reading);
  add_metrics (&self);
  add_functions (&self);
  for (guint i = 0; i < users->len; i++)
    feed_threads (&self, users->pdata[i]);
  if (self.has_implausible_times)
    pp_reading_note (
        reading, _ ("Some kernel times are far above their thread's run time. They may be cycles, not microseconds."));
  return TRUE;
}

static gboolean
has_both_sides (const char *const *folders, guint n)
{
  gboolean has_user = FALSE, has_kernel = FALSE;
  for (guint i = 0; i < n; i++)
    {
      has_user |= is_named (folders[i], USER_PREFIX);
      has_kernel |= is_named (folders[i], KERNEL_PREFIX);
    }
  return has_user && has_kernel;
}

/* One side alone is an ordinary run, and keeps its ids. */
static gboolean
read_ktau (PpReading *reading, GError **error)
{
  const GPtrArray *folders = reading->paths;
  if (has_both_sides ((const char *const *)folders->pdata, folders->len))
    return merge (reading, error);

  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < folders->len; i++)
    if (!list_profiles (reading, folders->pdata[i], paths, error))
      return FALSE;
  if (paths->len == 0)
    return pp_fail (error, PP_ERROR_NO_DATA, _ ("%s: There are no profiles in this folder"),
                    (const char *)folders->pdata[0]);

  reading->paths = paths;
  gboolean done = pp_format_profiles.read (reading, error);
  reading->paths = folders;
  return done;
}

const PpFormat pp_format_ktau = {
  .names = PP_NAMES ("ktau"),
  .patterns = PP_PATTERNS ({ "Tprofile*", 70 }, { "Kprofile*", 70 }),
  .join = PP_JOIN_ALL,
  .read = read_ktau,
};

gboolean
pp_save_merged_ktau (const char *const *inputs, const char *folder, const PpSaveOptions *options, GError **error)
{
  if (!has_both_sides (inputs, g_strv_length ((GStrv)inputs)))
    return pp_fail (error, PP_ERROR_USAGE,
                    _ ("Both Kprofile and Tprofile folders are needed, and then the output folder"));

  g_autoptr (PpLoaded) loaded = pp_save_load (inputs, pp_format_ktau.names[0], options, error);
  if (loaded == NULL)
    return FALSE;

  PpSaveOptions saving = *options;
  saving.inputs = loaded->files;
  return pp_save_profiles (loaded->trials->pdata[0], folder, NULL, 0, &saving, error);
}
