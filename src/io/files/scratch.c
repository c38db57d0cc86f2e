#include "io/files/scratch.h"

#include <glib/gstdio.h>
#include <unistd.h>

PpScratch *
pp_scratch_new (GError **error)
{
  g_autofree char *name = NULL;
  int fd = g_file_open_tmp ("paraprof-XXXXXX", &name, error);
  if (fd < 0)
    return NULL;
  g_unlink (name);
  return g_memdup2 (&(PpScratch){ fd, g_strdup_printf ("/dev/fd/%d", fd) }, sizeof (PpScratch));
}

void
pp_scratch_free (PpScratch *self)
{
  close (self->fd);
  g_free (self->path);
  g_free (self);
}
