#include "io/output.h"

#include "io/files/buffer.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define DRAIN_SIZE (1 << 20)

struct PpOutput
{
  char *path;      /* as the user gave it */
  char *target;    /* with links followed; NULL for a device or a pipe, which is written directly */
  char *temporary; /* the name that the data has for now; NULL while it has none, so that a kill leaves nothing */
  int fd;
  gboolean overwrite;
  int failure; /* an errno */
  GString *memory;
};

gboolean
pp_output_fail_exists (const char *path, GError **error)
{
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS, _ ("%s already exists"), path);
  return FALSE;
}

static char *
make_temporary_name (const PpOutput *self)
{
  g_autofree char *folder = g_path_get_dirname (self->target), *unique = g_uuid_string_random ();
  return g_strconcat (folder, "/.paraprof-", unique, NULL);
}

static void
open_temporary (PpOutput *self)
{
#ifdef O_TMPFILE
  g_autofree char *folder = g_path_get_dirname (self->target);
  if (g_access ("/proc/self/fd", F_OK) == 0 && (self->fd = open (folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666)) >= 0)
    return;
#endif
  /* NFS and some cluster file systems have no nameless files. */
  self->temporary = make_temporary_name (self);
  self->fd = open (self->temporary, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
}

/* The open file that @path stands for, or -1. */
static int
get_descriptor (const char *path)
{
  gint64 fd;
  if (g_str_has_prefix (path, "/dev/fd/")
      && g_ascii_string_to_signed (strrchr (path, '/') + 1, 10, 0, G_MAXINT, &fd, NULL))
    return (int)fd;
  return g_str_equal (path, "/dev/stdout") ? STDOUT_FILENO : -1;
}

PpOutput *
pp_output_open (const char *path, gboolean overwrite, GError **error)
{
  g_autoptr (PpOutput) self = g_new (PpOutput, 1);
  *self = (PpOutput){ .path = g_strdup (path), .fd = -1, .overwrite = overwrite };

  GStatBuf status;
  gboolean exists = g_stat (path, &status) == 0;
  if (get_descriptor (path) >= 0)
    self->fd = dup (get_descriptor (path));
  else if (exists && !S_ISREG (status.st_mode))
    self->fd = open (path, O_WRONLY | O_CLOEXEC);
  else if (exists && !overwrite)
    {
      pp_output_fail_exists (path, error);
      return NULL;
    }
  else if ((self->target = exists ? realpath (path, NULL) : g_strdup (path)) != NULL)
    open_temporary (self);

  if (self->fd < 0)
    {
      pp_fail_with_errno (error, path);
      return NULL;
    }
  /* A private file stays private. */
  if (exists && self->target != NULL)
    fchmod (self->fd, status.st_mode & 0777);
  return g_steal_pointer (&self);
}

PpOutput *
pp_output_new_in_memory (void)
{
  PpOutput *self = g_new (PpOutput, 1);
  *self = (PpOutput){ .fd = -1, .memory = g_string_new (NULL) };
  return self;
}

GBytes *
pp_output_take (PpOutput *self)
{
  GBytes *bytes = g_string_free_to_bytes (self->memory);
  self->memory = g_string_new (NULL);
  return bytes;
}

gboolean
pp_write_all (int fd, const void *data, gsize length)
{
  for (gsize done = 0; done < length;)
    {
      gssize n = TEMP_FAILURE_RETRY (write (fd, (const char *)data + done, length - done));
      if (n < 0)
        return FALSE;
      done += n;
    }
  return TRUE;
}

void
pp_output_write (PpOutput *self, const void *data, gsize length)
{
  if (self->memory != NULL)
    g_string_append_len (self->memory, data, length);
  else if (self->failure == 0 && !pp_write_all (self->fd, data, length))
    self->failure = errno;
}

gboolean
pp_output_drain (PpOutput *self, GString *buffer)
{
  if (buffer->len < DRAIN_SIZE)
    return FALSE;
  pp_output_write (self, buffer->str, buffer->len);
  g_string_truncate (buffer, 0);
  return TRUE;
}

static gboolean
link_nameless (const PpOutput *self, const char *path)
{
  g_autofree char *handle = g_strdup_printf ("/proc/self/fd/%d", self->fd);
  return linkat (AT_FDCWD, handle, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

/* Fails with errno set. */
static gboolean
give_name (PpOutput *self)
{
  if (self->temporary == NULL)
    {
      if (link_nameless (self, self->target))
        return TRUE;
      if (errno != EEXIST || !self->overwrite)
        return FALSE;
      self->temporary = make_temporary_name (self);
      if (!link_nameless (self, self->temporary))
        return FALSE;
    }
  else if (!self->overwrite)
    {
      /* Unlike a rename, this spares a file that another job made meanwhile. Not every file system can do it. */
      if (link (self->temporary, self->target) == 0)
        return TRUE;
      if (errno == EEXIST)
        return FALSE;
    }
  return g_rename (self->temporary, self->target) == 0;
}

void
pp_sync_folder (const char *folder)
{
  int fd = open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (fd < 0)
    return;
  fsync (fd);
  close (fd);
}

gboolean
pp_output_commit (PpOutput *self, GError **error)
{
  errno = self->failure;
  if (self->failure != 0 || (self->target != NULL && (fsync (self->fd) != 0 || !give_name (self))))
    return errno == EEXIST ? pp_output_fail_exists (self->path, error) : pp_fail_with_errno (error, self->path);

  if (self->target != NULL)
    {
      g_autofree char *folder = g_path_get_dirname (self->target);
      pp_sync_folder (folder);
    }
  return TRUE;
}

gboolean
pp_output_finish (PpOutput *self, const void *data, gsize length, GError **error)
{
  pp_output_write (self, data, length);
  return pp_output_commit (self, error);
}

void
pp_output_free (PpOutput *self)
{
  if (self->fd >= 0)
    close (self->fd);
  if (self->temporary != NULL)
    g_unlink (self->temporary);
  if (self->memory != NULL)
    g_string_free (self->memory, TRUE);
  g_free (self->path);
  g_free (self->target);
  g_free (self->temporary);
  g_free (self);
}

static char *
dup_identity (const char *path)
{
  GStatBuf status;
  if (g_stat (path, &status) != 0)
    return NULL;
  return g_strdup_printf ("%" G_GUINT64_FORMAT ":%" G_GUINT64_FORMAT, (guint64)status.st_dev, (guint64)status.st_ino);
}

gboolean
pp_output_check_not_inputs (const char *const *paths, guint n_paths, const GPtrArray *inputs, GError **error)
{
  g_autoptr (GHashTable) existing = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; inputs != NULL && i < n_paths; i++)
    {
      char *identity = dup_identity (paths[i]);
      if (identity != NULL)
        g_hash_table_insert (existing, identity, (gpointer)paths[i]);
    }
  for (guint i = 0; inputs != NULL && i < inputs->len && g_hash_table_size (existing) > 0; i++)
    {
      g_autofree char *identity = dup_identity (inputs->pdata[i]);
      const char *path = identity != NULL ? g_hash_table_lookup (existing, identity) : NULL;
      if (path != NULL)
        return pp_fail (error, PP_ERROR_FAILED, _ ("%s is also an input, so it is not replaced"), path);
    }
  return TRUE;
}

gboolean
pp_output_check_not_input (const char *path, const GPtrArray *inputs, GError **error)
{
  return pp_output_check_not_inputs (&path, 1, inputs, error);
}
