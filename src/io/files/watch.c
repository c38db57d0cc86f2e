#include "io/files/watch.h"

#include <sys/stat.h>
#include <unistd.h>

/* Deep enough for Tprofile.host/MULTI__TIME/profile.0.0.0. */
#define FOLDER_LEVELS 3

/* Our own output may be redirected into the folder, and must not count as a change. */
static gboolean
is_our_output (const struct stat *file)
{
  struct stat output;
  for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++)
    if (fstat (descriptor, &output) == 0 && output.st_dev == file->st_dev && output.st_ino == file->st_ino)
      return TRUE;
  return FALSE;
}

static guint64
fingerprint (const char *path, guint levels)
{
  struct stat file;
  if (stat (path, &file) != 0 || is_our_output (&file))
    return 0;
  if (!S_ISDIR (file.st_mode))
    return (g_str_hash (path) | 1)
           * ((guint64)file.st_mtim.tv_sec * 1000000007 + (guint64)file.st_mtim.tv_nsec + (guint64)file.st_size);

  guint64 sum = 0;
  g_autoptr (GDir) folder = levels > 0 ? g_dir_open (path, 0, NULL) : NULL;
  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    {
      g_autofree char *child = g_build_filename (path, name, NULL);
      sum += fingerprint (child, levels - 1);
    }
  return sum;
}

guint64
pp_watch_take_fingerprint (const char *const *paths)
{
  guint64 sum = *paths == NULL ? fingerprint (".", FOLDER_LEVELS) : 0;
  for (; *paths != NULL; paths++)
    sum += fingerprint (*paths, FOLDER_LEVELS);
  return sum;
}
