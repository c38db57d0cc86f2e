#include "io/files/input.h"

#include "io/gzip.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* Small enough to be parsed while it is still in the processor's cache. */
#define READ_SIZE ((gsize)256 << 10)
#define MAX_READ_SIZE ((gsize)16 << 20)

struct PpInput
{
  char *path;
  int fd;
  PpInflater *inflater;
  PpBuffer buffer;
  gsize at;        /* where the window starts in the buffer */
  guint64 dropped; /* bytes of the file before the buffer */
  gboolean complete, read_ahead;
  gsize released; /* bytes of a buffer that was read ahead which went back to the system */
  guint line_number;
  gboolean line_is_open;
};

PpInput *
pp_input_new (void)
{
  PpInput *self = g_new0 (PpInput, 1);
  self->fd = -1;
  return self;
}

static void
close_file (PpInput *self)
{
  g_free (self->path);
  g_clear_pointer (&self->inflater, pp_inflater_free);
  if (self->fd >= 0)
    close (self->fd);
  *self = (PpInput){ .fd = -1, .buffer = { self->buffer.data, 0, self->buffer.capacity } };
}

void
pp_input_close (PpInput *self)
{
  close_file (self);
  pp_buffer_clear (&self->buffer);
}

void
pp_input_free (PpInput *self)
{
  pp_input_close (self);
  g_free (self);
}

gboolean
pp_input_open (PpInput *self, const char *path, GError **error)
{
  return pp_input_open_as (self, path, path, error);
}

gboolean
pp_input_open_as (PpInput *self, const char *path, const char *name, GError **error)
{
  close_file (self);
  self->path = g_strdup (name);
  self->fd = open (path, O_RDONLY | O_CLOEXEC);
  if (self->fd < 0)
    return pp_fail_with_errno (error, NULL);
  if (!pp_input_fill (self, 2, error))
    return FALSE;

  if (pp_gzip_is_compressed (pp_input_peek (self)))
    {
      self->inflater = pp_inflater_new (self->fd, pp_input_peek (self));
      self->buffer.length = 0;
    }
  if (!pp_input_fill (self, PP_HEAD_SIZE, error))
    return FALSE;
  if (pp_gzip_is_compressed (pp_input_peek (self)))
    return pp_fail (error, PP_ERROR_DAMAGED, _ ("The file was zipped a second time; undo that with gunzip"));
  if (self->buffer.length >= 3 && memcmp (self->buffer.data, "\xef\xbb\xbf", 3) == 0)
    self->at = 3;
  return TRUE;
}

const char *
pp_input_get_path (const PpInput *self)
{
  return self->path;
}

gboolean
pp_input_prefix_error (const PpInput *self, GError **error)
{
  if (self->line_number > 0)
    g_prefix_error (error, "%s:%u: ", self->path, self->line_number);
  else
    g_prefix_error (error, "%s: ", self->path);
  return FALSE;
}

gboolean
pp_input_fill (PpInput *self, gsize wanted, GError **error)
{
  while (!self->complete && self->buffer.length - self->at < wanted)
    {
      if (wanted > PP_MAX_WINDOW)
        return pp_fail (error, PP_ERROR_DAMAGED, _ ("One part of it is larger than the limit of %u GiB"),
                        (guint)(PP_MAX_WINDOW >> 30));
      pp_buffer_drop (&self->buffer, self->at);
      self->dropped += self->at;
      self->at = 0;

      gsize before = self->buffer.length, step = CLAMP (wanted - before, READ_SIZE, MAX_READ_SIZE);
      if (self->inflater != NULL ? !pp_inflater_read (self->inflater, &self->buffer, step, error)
                                 : !pp_buffer_read (&self->buffer, self->fd, step, error))
        return FALSE;
      self->complete = self->buffer.length == before;
    }
  return TRUE;
}

PpSpan
pp_input_peek (const PpInput *self)
{
  return (PpSpan){ self->buffer.data + self->at, self->buffer.length - self->at };
}

gboolean
pp_input_is_complete (const PpInput *self)
{
  return self->complete;
}

static void
release_skipped_pages (PpInput *self)
{
  guintptr page = sysconf (_SC_PAGESIZE), base = (guintptr)self->buffer.data;
  guintptr from = (base + self->released + page - 1) / page * page, to = (base + self->at) / page * page;
  madvise ((void *)from, to - from, MADV_DONTNEED);
  self->released = to - base;
}

void
pp_input_skip (PpInput *self, gsize n)
{
  self->at += n;
  if (self->read_ahead && self->at - self->released >= 8 * READ_SIZE)
    release_skipped_pages (self);
}

void
pp_input_read_ahead (PpInput *self)
{
  g_auto (PpBuffer) whole = { 0 };
  if (self->inflater == NULL || !pp_inflater_try_read_whole (self->inflater, &whole)
      || whole.length < self->dropped + self->at)
    return;

  PpBuffer window = self->buffer;
  self->buffer = whole;
  whole = window;
  self->at += self->dropped;
  self->dropped = 0;
  self->complete = self->read_ahead = TRUE;
}

double
pp_input_get_fraction (const PpInput *self)
{
  if (self->read_ahead)
    return (double)self->at / self->buffer.length;

  struct stat status;
  off_t position = lseek (self->fd, 0, SEEK_CUR);
  return position >= 0 && fstat (self->fd, &status) == 0 && status.st_size > 0 ? (double)position / status.st_size : -1;
}

gboolean
pp_input_read_line (PpInput *self, PpSpan *line, GError **error)
{
  const char *end;
  *line = pp_input_peek (self);
  for (gsize searched = 0; (end = memchr (line->data + searched, '\n', line->length - searched)) == NULL;)
    {
      if (self->complete)
        break;
      searched = line->length;
      if (searched > PP_MAX_LINE_LENGTH)
        return pp_fail (error, PP_ERROR_DAMAGED, _ ("A line is longer than the limit of %u MiB"),
                        (guint)(PP_MAX_LINE_LENGTH >> 20));
      if (!pp_input_fill (self, searched + 1, error))
        return FALSE;
      *line = pp_input_peek (self);
    }
  if (line->length == 0)
    {
      line->data = NULL;
      return TRUE;
    }

  if (end != NULL)
    line->length = end - line->data;
  self->at += line->length + (end != NULL);
  self->line_number++;
  self->line_is_open = end == NULL;
  while (line->length > 0 && line->data[line->length - 1] == '\r')
    line->length--;
  if (G_UNLIKELY (self->line_number == 1) && memchr (line->data, '\r', line->length) != NULL)
    return pp_fail (error, PP_ERROR_DAMAGED, _ ("The lines end in CR alone; save the file with LF or CRLF"));
  return TRUE;
}

guint
pp_input_get_line_number (const PpInput *self)
{
  return self->line_number;
}

gboolean
pp_input_is_line_open (const PpInput *self)
{
  return self->line_is_open;
}
