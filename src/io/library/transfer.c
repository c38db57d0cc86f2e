/* Moves profiles in and out. A trial is stored as its .ppk file, cut into pieces, since SQLite limits a value to
 * a gigabyte and holds it in memory whole. */
#include "io/files/buffer.h"
#include "io/files/scratch.h"
#include "io/library/catalog.h"
#include "model/query/values.h"
#include "model/threads/threads.h"

#include <unistd.h>

#define PIECE_SIZE ((gsize)1 << 20)

static void
add_attributes (PpDatabase *database, sqlite3_stmt *insert, const PpAttribute *const *attributes, guint n)
{
  for (guint i = 0; i < n; i++)
    {
      sqlite3_bind_text (insert, 2, attributes[i]->key, -1, SQLITE_STATIC);
      sqlite3_bind_text (insert, 3, attributes[i]->value, -1, SQLITE_STATIC);
      pp_database_step (database, insert);
    }
}

/* What all threads share, what the first has besides, and the hosts. */
static void
add_metadata (PpDatabase *database, gint64 id, const PpTrial *trial)
{
  sqlite3_stmt *insert = pp_database_prepare (database, "INSERT OR IGNORE INTO metadata VALUES (?, ?, ?)");
  sqlite3_bind_int64 (insert, 1, id);
  guint n;
  const PpAttribute *const *attributes = pp_trial_get_metadata (trial, &n);
  add_attributes (database, insert, attributes, n);
  if (pp_trial_get_n_threads (trial) == 0)
    return;
  attributes = pp_trial_get_thread_metadata (trial, 0, &n);
  add_attributes (database, insert, attributes, n);

  g_autoptr (GHashTable) hosts = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint thread = 0; thread < pp_trial_get_n_threads (trial); thread++)
    {
      const PpAttribute *host = &(PpAttribute){ "Hostname", pp_trial_get_host (trial, (int)thread) };
      if (host->value != NULL && g_hash_table_add (hosts, (gpointer)host->value))
        add_attributes (database, insert, &host, 1);
    }
}

static gboolean
add_pieces (PpDatabase *database, gint64 id, int fd, gint64 size, const PpSaveOptions *options, GError **error)
{
  sqlite3_stmt *insert = pp_database_prepare (database, "INSERT INTO pieces VALUES (?, ?, ?)");
  g_autofree char *piece = g_malloc (PIECE_SIZE);
  PpWork work = pp_save_get_work (options);
  sqlite3_bind_int64 (insert, 1, id);
  for (gint64 start = 0; start < size;)
    {
      gssize length = pread (fd, piece, PIECE_SIZE, start);
      if (length <= 0)
        return pp_fail_with_errno (error, g_get_tmp_dir ());
      if (!pp_work_report (&work, _ ("Storing"), (double)start / (double)size, error))
        return FALSE;
      sqlite3_bind_int64 (insert, 2, start);
      sqlite3_bind_blob (insert, 3, piece, (int)length, SQLITE_STATIC);
      pp_database_step (database, insert);
      start += length;
    }
  return TRUE;
}

static double
get_time (const PpTrial *trial)
{
  guint metric = pp_trial_get_time_metric (trial);
  return metric != PP_NONE ? pp_trial_get_whole (trial, PP_THREAD_MEAN, metric) : NAN;
}

gint64
pp_library_upload (const PpTrial *trial, const char *const names[PP_N_LEVELS], const PpSaveOptions *options,
                   GError **error)
{
  /* All the slow work comes first, so that others are locked out only for the copying. */
  g_autoptr (PpScratch) packed = pp_scratch_new (error);
  PpSaveOptions packing
      = { .cancellable = options->cancellable, .progress = options->progress, .progress_data = options->progress_data };
  if (packed == NULL || !pp_save_ppk (trial, packed->path, &packing, error))
    return 0;
  gint64 size = lseek (packed->fd, 0, SEEK_END);
  double time = get_time (trial);

  g_autoptr (PpDatabase) database = pp_database_begin (PP_ACCESS_CREATE, error);
  if (database == NULL)
    return 0;
  sqlite3_stmt *insert = pp_database_prepare (
      database, "INSERT INTO trials VALUES (NULL, ?, ?, ?, ?, ?, ?, strftime ('%Y-%m-%dT%H:%M:%SZ', 'now'))");
  if (!pp_catalog_bind_names (insert, names, error))
    return 0;
  sqlite3_bind_int64 (insert, 4, pp_trial_get_population (trial));
  sqlite3_bind_double (insert, 5, time);
  sqlite3_bind_int64 (insert, 6, size);
  pp_database_step (database, insert);

  gint64 id = insert != NULL ? sqlite3_last_insert_rowid (sqlite3_db_handle (insert)) : 0;
  add_metadata (database, id, trial);
  return add_pieces (database, id, packed->fd, size, options, error) && pp_database_finish (database, error) ? id : 0;
}

gboolean
pp_library_export (gint64 id, const char *path, const PpSaveOptions *options, GError **error)
{
  g_autofree char *file = pp_library_dup_file (), *address = pp_library_dup_address (id);
  if (!pp_output_check_not_input (path, &(GPtrArray){ (gpointer *)&file, 1 }, error))
    return FALSE;
  g_autoptr (PpOutput) output = pp_save_open (path, options, error);
  g_autoptr (PpDatabase) database = output != NULL ? pp_database_begin (PP_ACCESS_READ, error) : NULL;
  if (database == NULL)
    return FALSE;

  sqlite3_stmt *select = pp_database_prepare (
      database, "SELECT bytes, size FROM pieces JOIN trials ON id = trial WHERE trial = ? ORDER BY start");
  gint64 written = 0, size = -1;
  sqlite3_bind_int64 (select, 1, id);
  while (pp_database_step (database, select))
    {
      if (g_cancellable_set_error_if_cancelled (options->cancellable, error))
        return FALSE;
      const void *bytes = sqlite3_column_blob (select, 0);
      pp_output_write (output, bytes, sqlite3_column_bytes (select, 0));
      written += sqlite3_column_bytes (select, 0);
      size = sqlite3_column_int64 (select, 1);
    }
  if (!pp_database_finish (database, error))
    return FALSE;
  if (written != size)
    return pp_fail (error, PP_ERROR_DAMAGED, _ ("%s: The trial “%s” is gone, or part of it is"), file, address);
  return pp_output_commit (output, error);
}
