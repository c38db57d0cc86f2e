#include "io/gzip/member.h"
#include "model/parallel.h"

#include <sys/stat.h>
#include <unistd.h>

#define READ_SIZE ((gsize)128 << 10)

struct PpInflater
{
  int fd;
  PpBuffer packed;
  gsize at; /* in packed */
  z_stream stream;
  gboolean in_member; /* of another program's making, which only the stream can find the end of */
  guint64 total_in, total_out;
};

typedef struct
{
  gsize from, packed_length, to, length;
} Member;

typedef struct
{
  const char *packed;
  char *out;
  GArray *members;
  int failed;
} Inflation;

gboolean
pp_gzip_is_compressed (PpSpan head)
{
  return head.length >= 2 && memcmp (head.data, MEMBER_START, 2) == 0;
}

PpInflater *
pp_inflater_new (int fd, PpSpan head)
{
  PpInflater *self = g_new0 (PpInflater, 1);
  self->fd = fd;
  self->packed = (PpBuffer){ g_memdup2 (head.data, head.length), head.length, head.length };
  if (inflateInit2 (&self->stream, GZIP_WINDOW_BITS) != Z_OK)
    g_error ("zlib could not start");
  return self;
}

void
pp_inflater_free (PpInflater *self)
{
  inflateEnd (&self->stream);
  pp_buffer_clear (&self->packed);
  g_free (self);
}

static gboolean
is_within_ratio (guint64 packed_length, guint64 length)
{
  return length <= PP_GZIP_FREE_SIZE || length / PP_GZIP_MAX_RATIO <= packed_length;
}

static gboolean
fail_damaged (GError **error)
{
  return pp_fail (error, PP_ERROR_DAMAGED, _ ("The compressed data is damaged or cut short"));
}

/* Reads until the packed bytes reach @end, or the file has no more. */
static gboolean
fill_packed (PpInflater *self, gsize end, GError **error)
{
  for (gsize before = G_MAXSIZE; self->packed.length < end && self->packed.length != before;)
    {
      before = self->packed.length;
      if (!pp_buffer_read (&self->packed, self->fd, MAX (end - before, READ_SIZE), error))
        return FALSE;
    }
  return TRUE;
}

/* The length of the member at @from if it is one of ours, else 0. */
static gsize
get_member_length (const PpInflater *self, gsize from)
{
  const char *header = self->packed.data + from;
  if (self->packed.length - from < HEADER_SIZE || memcmp (header, MEMBER_START, AT_EXTRA_LENGTH) != 0
      || memcmp (header + AT_FIELD_ID, "PP", 2) != 0)
    return 0;
  gsize length = pp_gzip_get_u32 (header + AT_MEMBER_LENGTH);
  return length >= HEADER_SIZE + TRAILER_SIZE && length <= MAX_PACKED_MEMBER ? length : 0;
}

static void
inflate_one (gsize item, guint worker, gpointer data)
{
  Inflation *job = data;
  const Member *member = &g_array_index (job->members, Member, item);
  if (!pp_gzip_inflate_member ((PpSpan){ job->packed + member->from, member->packed_length }, job->out + member->to,
                               member->length))
    g_atomic_int_set (&job->failed, TRUE);
}

/* Inflates our own whole members that come next, if any, side by side. */
static gboolean
read_members (PpInflater *self, PpBuffer *out, gsize wanted, GError **error)
{
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (Member));
  gsize total = 0;
  for (gsize length; total < wanted && (length = get_member_length (self, self->at)) > 0; self->at += length)
    {
      if (!fill_packed (self, self->at + length + HEADER_SIZE, error))
        return FALSE;
      if (self->packed.length < self->at + length)
        break;
      Member member = { self->at, length, total, pp_gzip_get_u32 (self->packed.data + self->at + length - 4) };
      if (member.length > MEMBER_SIZE)
        break;
      g_array_append_val (members, member);
      total += member.length;
    }
  if (!pp_buffer_reserve (out, total, error))
    return FALSE;

  Inflation job = { self->packed.data, out->data + out->length, members };
  pp_parallel_for (members->len, inflate_one, &job);
  if (job.failed)
    return fail_damaged (error);
  out->length += total;
  return TRUE;
}

static gboolean
read_stream (PpInflater *self, PpBuffer *out, gsize wanted, GError **error)
{
  wanted = MIN (wanted, G_MAXINT);
  if (!pp_buffer_reserve (out, wanted, error))
    return FALSE;
  if (!self->in_member)
    inflateReset (&self->stream);

  z_stream *stream = &self->stream;
  stream->next_in = (const Bytef *)self->packed.data + self->at;
  stream->avail_in = self->packed.length - self->at;
  stream->next_out = (Bytef *)out->data + out->length;
  stream->avail_out = wanted;
  int status = inflate (stream, Z_NO_FLUSH);
  if (status != Z_OK && status != Z_STREAM_END)
    return fail_damaged (error);

  self->in_member = status == Z_OK;
  self->at = self->packed.length - stream->avail_in;
  out->length += wanted - stream->avail_out;
  return TRUE;
}

/* Takes at least one byte in or gives one out. */
static gboolean
advance (PpInflater *self, PpBuffer *out, gsize wanted, GError **error)
{
  if (self->in_member)
    return read_stream (self, out, wanted, error);

  /* Tapes and some copy programs pad a file with zeros. */
  gsize start = self->at;
  while (self->at < self->packed.length && self->packed.data[self->at] == '\0')
    self->at++;
  if (self->at == start && !read_members (self, out, wanted, error))
    return FALSE;
  return self->at > start || read_stream (self, out, wanted, error);
}

gboolean
pp_inflater_read (PpInflater *self, PpBuffer *out, gsize wanted, GError **error)
{
  gsize start = out->length;
  while (out->length == start)
    {
      if (self->at >= READ_SIZE)
        {
          pp_buffer_drop (&self->packed, self->at);
          self->at = 0;
        }
      if (!fill_packed (self, self->at + HEADER_SIZE, error))
        return FALSE;
      if (self->at == self->packed.length && !self->in_member)
        return TRUE;

      gsize before = self->at;
      if (!advance (self, out, wanted, error))
        return FALSE;
      self->total_in += self->at - before;
    }
  self->total_out += out->length - start;
  if (!is_within_ratio (self->total_in, self->total_out))
    return pp_fail (error, PP_ERROR_DAMAGED, _ ("It unzips to more than %d times its size, which is past the limit"),
                    PP_GZIP_MAX_RATIO);
  return TRUE;
}

gboolean
pp_inflater_try_read_whole (PpInflater *self, PpBuffer *out)
{
  struct stat status;
  char trailer[4];
  if (!HAVE_LIBDEFLATE || !self->in_member || fstat (self->fd, &status) != 0
      || pread (self->fd, trailer, sizeof trailer, status.st_size - 4) != sizeof trailer)
    return FALSE;

  /* Both forms are in memory for a moment, which must not take much more than the trial will. */
  gsize packed_length = status.st_size, length = pp_gzip_get_u32 (trailer);
  if (!is_within_ratio (packed_length, length) || packed_length > length / 2 + ((gsize)24 << 20))
    return FALSE;

  g_autofree char *packed = g_try_malloc (packed_length);
  if (packed == NULL || pread (self->fd, packed, packed_length, 0) != status.st_size
      || !pp_buffer_reserve (out, length, NULL)
      || !pp_gzip_inflate_member ((PpSpan){ packed, packed_length }, out->data, length))
    return FALSE;
  out->length = length;
  return TRUE;
}
