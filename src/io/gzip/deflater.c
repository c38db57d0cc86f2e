#include "io/gzip/member.h"
#include "model/parallel.h"

struct PpDeflater
{
  PpOutput *output;
  GString *pending;
  gboolean thorough;
  gsize n_members; /* that are compressed at a time */
  gsize done;      /* of pending */
  char *packed;    /* MAX_PACKED_MEMBER for each */
};

PpDeflater *
pp_deflater_new (PpOutput *output)
{
  PpDeflater *self = g_new0 (PpDeflater, 1);
  self->output = output;
  self->pending = g_string_new (NULL);
  self->n_members = CLAMP (2 * pp_parallel_get_jobs (), 8, 64);
  self->packed = g_malloc (self->n_members * MAX_PACKED_MEMBER);
  return self;
}

void
pp_deflater_free (PpDeflater *self)
{
  g_string_free (self->pending, TRUE);
  g_free (self->packed);
  g_free (self);
}

static void
put_le (char *at, guint32 value, gsize size)
{
  value = GUINT32_TO_LE (value);
  memcpy (at, &value, size);
}

static void
deflate_one (gsize item, guint worker, gpointer data)
{
  PpDeflater *self = data;
  gsize from = self->done + item * MEMBER_SIZE;
  PpSpan bytes = { self->pending->str + from, MIN (MEMBER_SIZE, self->pending->len - from) };
  char *member = self->packed + item * MAX_PACKED_MEMBER, *body = member + HEADER_SIZE;

  guint32 checksum;
  gsize body_length
      = pp_gzip_deflate_raw (bytes, self->thorough, body, MAX_PACKED_MEMBER - HEADER_SIZE - TRAILER_SIZE, &checksum);
  if (body_length == 0)
    g_error ("There is not enough memory to compress");

  /* Very regular data is padded, so that we never write what we would refuse to read. */
  gsize least = bytes.length / PP_GZIP_MAX_RATIO, padding = least > body_length ? least - body_length : 0;
  if (padding > 0)
    {
      memmove (body + padding, body, body_length);
      memset (body, 0, padding);
    }

  gsize length = HEADER_SIZE + padding + body_length + TRAILER_SIZE;
  memcpy (member, MEMBER_START, AT_EXTRA_LENGTH);
  put_le (member + AT_EXTRA_LENGTH, HEADER_SIZE - AT_FIELD_ID + padding, 2);
  member[AT_FIELD_ID] = member[AT_FIELD_ID + 1] = 'P';
  put_le (member + AT_FIELD_LENGTH, HEADER_SIZE - AT_MEMBER_LENGTH + padding, 2);
  put_le (member + AT_MEMBER_LENGTH, length, 4);
  put_le (member + length - TRAILER_SIZE, checksum, 4);
  put_le (member + length - 4, bytes.length, 4);
}

/* Compresses while at least @least bytes are pending. Members start at fixed places in the stream, so the file does
 * not depend on the number of cores. */
static void
flush (PpDeflater *self, gsize least)
{
  for (self->done = 0; self->pending->len - self->done >= least;)
    {
      gsize length = MIN (self->pending->len - self->done, self->n_members * MEMBER_SIZE);
      gsize n = (length + MEMBER_SIZE - 1) / MEMBER_SIZE;
      pp_parallel_for (n, deflate_one, self);
      for (gsize i = 0; i < n; i++)
        {
          const char *member = self->packed + i * MAX_PACKED_MEMBER;
          pp_output_write (self->output, member, pp_gzip_get_u32 (member + AT_MEMBER_LENGTH));
        }
      self->done += length;
    }
  if (self->done > 0)
    g_string_erase (self->pending, 0, self->done);
}

char *
pp_deflater_reserve (PpDeflater *self, gsize length)
{
  flush (self, self->n_members * MEMBER_SIZE);
  g_string_set_size (self->pending, self->pending->len + length);
  return self->pending->str + self->pending->len - length;
}

void
pp_deflater_write (PpDeflater *self, PpSpan bytes)
{
  for (gsize at = 0; at < bytes.length; at += MEMBER_SIZE)
    {
      gsize length = MIN (MEMBER_SIZE, bytes.length - at);
      memcpy (pp_deflater_reserve (self, length), bytes.data + at, length);
    }
}

void
pp_deflater_finish (PpDeflater *self)
{
  flush (self, 1);
}

void
pp_deflater_write_text (PpDeflater *self, PpSpan text)
{
  pp_deflater_finish (self);
  self->thorough = TRUE;
  pp_deflater_write (self, text);
  pp_deflater_finish (self);
  self->thorough = FALSE;
}
