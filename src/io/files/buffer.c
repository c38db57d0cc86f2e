#include "io/files/buffer.h"

#include <errno.h>
#include <unistd.h>

gboolean
pp_buffer_reserve (PpBuffer *self, gsize more, GError **error)
{
  if (self->data != NULL && more <= self->capacity - self->length)
    return TRUE;

  gsize capacity = MAX (self->length + more, self->capacity + self->capacity / 2 + 1);
  char *data = g_try_realloc (self->data, capacity);
  if (data == NULL)
    {
      pp_fail (error, PP_ERROR_FAILED, _ ("There is not enough memory to read it"));
      return FALSE;
    }
  self->data = data;
  self->capacity = capacity;
  return TRUE;
}

gboolean
pp_buffer_append (PpBuffer *self, PpSpan bytes, GError **error)
{
  if (!pp_buffer_reserve (self, bytes.length, error))
    return FALSE;
  memcpy (self->data + self->length, bytes.data, bytes.length);
  self->length += bytes.length;
  return TRUE;
}

gboolean
pp_buffer_read (PpBuffer *self, int fd, gsize most, GError **error)
{
  if (!pp_buffer_reserve (self, most, error))
    return FALSE;

  gssize n = TEMP_FAILURE_RETRY (read (fd, self->data + self->length, most));
  if (n < 0)
    return pp_fail_with_errno (error, NULL);
  self->length += n;
  return TRUE;
}

void
pp_buffer_drop (PpBuffer *self, gsize n)
{
  self->length -= n;
  if (n > 0)
    memmove (self->data, self->data + n, self->length);
}

void
pp_buffer_clear (PpBuffer *self)
{
  g_free (self->data);
  *self = (PpBuffer){ 0 };
}

gboolean
pp_fail_with_errno (GError **error, const char *path)
{
  int code = errno;
  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
  if (path != NULL)
    g_prefix_error (error, "%s: ", path);
  return FALSE;
}
