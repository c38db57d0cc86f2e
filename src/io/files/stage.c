#include "io/files/stage.h"

#include "io/files/buffer.h"
#include "io/output.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <unistd.h>

/* Past this many files, one sync of the file system is quicker than one of each file. */
#define MAX_SINGLE_SYNCS 256

static const int deferred_signals[] = { SIGINT, SIGTERM, SIGHUP };
static int caught_signal;

struct PpStage
{
  char *folder;
  gboolean is_new; /* the folder does not exist, so the hidden one can simply take its name */
  char *hidden;
  char *fresh; /* in the hidden folder, beside links to the files being replaced */
  GMutex lock;
  GPtrArray *names;
  struct sigaction old_actions[G_N_ELEMENTS (deferred_signals)];
};

static void
catch_signal (int number)
{
  __atomic_store_n (&caught_signal, number, __ATOMIC_RELAXED);
}

gboolean
pp_stage_check_not_interrupted (GError **error)
{
  if (g_atomic_int_get (&caught_signal) == 0)
    return TRUE;
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, _ ("Interrupted"));
  return FALSE;
}

/* Only signals that would end the program at once: one that is ignored or handled stays so. */
static void
defer_signals (PpStage *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (deferred_signals); i++)
    if (sigaction (deferred_signals[i], NULL, &self->old_actions[i]) == 0 && self->old_actions[i].sa_handler == SIG_DFL)
      sigaction (deferred_signals[i], &(struct sigaction){ .sa_handler = catch_signal, .sa_flags = SA_RESTART }, NULL);
}

PpStage *
pp_stage_new (const char *folder, GError **error)
{
  g_autoptr (PpStage) self = g_new0 (PpStage, 1);
  g_mutex_init (&self->lock);
  defer_signals (self);
  self->folder = g_strdup (folder);
  self->names = g_ptr_array_new_with_free_func (g_free);
  self->is_new = !g_file_test (folder, G_FILE_TEST_EXISTS);

  g_autofree char *whole = g_canonicalize_filename (folder, NULL), *parent = g_path_get_dirname (whole);
  g_autofree char *hidden = g_build_filename (self->is_new ? parent : folder, ".paraprof-XXXXXX", NULL);
  if ((!self->is_new || g_mkdir_with_parents (parent, 0777) == 0) && g_mkdtemp_full (hidden, 0777) != NULL)
    {
      self->hidden = g_steal_pointer (&hidden);
      self->fresh = g_build_filename (self->hidden, "new", NULL);
      if (g_mkdir (self->fresh, 0777) == 0)
        return g_steal_pointer (&self);
    }
  pp_fail_with_errno (error, folder);
  return NULL;
}

static int
remove_entry (const char *path, const struct stat *status, int type, struct FTW *place)
{
  g_remove (path);
  return 0;
}

void
pp_stage_free (PpStage *self)
{
  if (self->hidden != NULL)
    nftw (self->hidden, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
  for (gsize i = 0; i < G_N_ELEMENTS (deferred_signals); i++)
    sigaction (deferred_signals[i], &self->old_actions[i], NULL);
  g_free (self->folder);
  g_free (self->hidden);
  g_free (self->fresh);
  g_ptr_array_unref (self->names);
  g_mutex_clear (&self->lock);
  g_free (self);

  int number = __atomic_exchange_n (&caught_signal, 0, __ATOMIC_RELAXED);
  if (number != 0)
    raise (number);
}

static gboolean
make_parent (const char *path)
{
  g_autofree char *parent = g_path_get_dirname (path);
  return g_mkdir (parent, 0777) == 0 || errno == EEXIST;
}

static gboolean
fail_at (const PpStage *self, const char *name, GError **error)
{
  int code = errno;
  g_autofree char *path = g_build_filename (self->folder, name, NULL);
  errno = code;
  return pp_fail_with_errno (error, path);
}

gboolean
pp_stage_write (PpStage *self, const char *name, PpSpan content, GError **error)
{
  if (!pp_stage_check_not_interrupted (error))
    return FALSE;
  g_mutex_lock (&self->lock);
  g_ptr_array_add (self->names, g_strdup (name));
  gboolean sync = self->names->len <= MAX_SINGLE_SYNCS;
  g_mutex_unlock (&self->lock);

  const int flags = O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC;
  g_autofree char *path = g_build_filename (self->fresh, name, NULL);
  int fd = open (path, flags, 0666);
  if (fd < 0 && errno == ENOENT && make_parent (path))
    fd = open (path, flags, 0666);
  if (fd < 0)
    return fail_at (self, name, error);

  gboolean written
      = (pp_write_all (fd, content.data, content.length) && (!sync || fsync (fd) == 0)) || fail_at (self, name, error);
  return (close (fd) == 0 && written) || (written && fail_at (self, name, error));
}

const char *
pp_stage_get_folder (const PpStage *self)
{
  return self->fresh;
}

gboolean
pp_stage_adopt (PpStage *self, const char *name, GError **error)
{
  g_ptr_array_add (self->names, g_strdup (name));
  if (self->names->len > MAX_SINGLE_SYNCS)
    return TRUE;
  g_autofree char *path = g_build_filename (self->fresh, name, NULL);
  int fd = open (path, O_RDONLY | O_CLOEXEC);
  gboolean synced = (fd >= 0 && fsync (fd) == 0) || fail_at (self, name, error);
  if (fd >= 0)
    close (fd);
  return synced;
}

static gboolean
sync_all (const PpStage *self, GError **error)
{
  if (self->names->len <= MAX_SINGLE_SYNCS)
    return TRUE;
  int fd = open (self->hidden, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  gboolean synced = (fd >= 0 && syncfs (fd) == 0) || pp_fail_with_errno (error, self->folder);
  if (fd >= 0)
    close (fd);
  return synced;
}

static char *
dup_backup_path (const PpStage *self, guint index)
{
  return g_strdup_printf ("%s/%u", self->hidden, index);
}

/* The file that it replaces keeps a second name, to be put back if a later one fails. */
static gboolean
move_in (const PpStage *self, guint index)
{
  const char *name = self->names->pdata[index];
  g_autofree char *from = g_build_filename (self->fresh, name, NULL), *to = g_build_filename (self->folder, name, NULL);
  g_autofree char *backup = dup_backup_path (self, index);
  if (link (to, backup) != 0 && errno != ENOENT && g_file_test (to, G_FILE_TEST_IS_REGULAR)
      && g_rename (to, backup) != 0)
    return FALSE;
  return g_rename (from, to) == 0 || (errno == ENOENT && make_parent (to) && g_rename (from, to) == 0);
}

static void
move_back (const PpStage *self, guint index, gboolean was_moved)
{
  const char *name = self->names->pdata[index];
  g_autofree char *path = g_build_filename (self->folder, name, NULL), *backup = dup_backup_path (self, index);
  g_autofree char *parent = g_path_get_dirname (path);
  if (g_rename (backup, path) != 0 && was_moved && g_unlink (path) == 0 && strchr (name, '/') != NULL)
    g_rmdir (parent);
}

gboolean
pp_stage_commit (PpStage *self, GError **error)
{
  if (!sync_all (self, error) || !pp_stage_check_not_interrupted (error))
    return FALSE;
  if (self->is_new && g_rename (self->fresh, self->folder) != 0)
    return pp_fail_with_errno (error, self->folder);

  for (guint i = 0; !self->is_new && i < self->names->len; i++)
    if (!move_in (self, i))
      {
        fail_at (self, self->names->pdata[i], error);
        for (guint moved = 0; moved <= i; moved++)
          move_back (self, moved, moved < i);
        return FALSE;
      }
  g_autofree char *changed = self->is_new ? g_path_get_dirname (self->hidden) : g_strdup (self->folder);
  pp_sync_folder (changed);
  return TRUE;
}
