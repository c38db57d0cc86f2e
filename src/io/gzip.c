#include "io/gzip.h"

#include "model/parallel.h"

#include <sys/stat.h>
#include <unistd.h>
#define ZLIB_CONST
#include <zlib.h>
#if HAVE_LIBDEFLATE
#include <libdeflate.h>
#endif

#define MEMBER_SIZE ((gsize)512 << 10)
#define MAX_PACKED_MEMBER (MEMBER_SIZE + MEMBER_SIZE / 8)
#define READ_SIZE ((gsize)128 << 10)
#define GZIP_WINDOW_BITS (MAX_WBITS + 16)

/* Our header has one extra field, "PP", which holds the length of the member and then any padding. */
static const char member_start[] = { 0x1f, (char)0x8b, 8, 4, 0, 0, 0, 0, 0, (char)0xff };
enum
{
  AT_EXTRA_LENGTH = 10,
  AT_FIELD_ID = 12,
  AT_FIELD_LENGTH = 14,
  AT_MEMBER_LENGTH = 16,
  HEADER_SIZE = 20,
  TRAILER_SIZE = 8,
};

static guint32
get_le32 (const char *at)
{
  guint32 value;
  memcpy (&value, at, sizeof value);
  return GUINT32_FROM_LE (value);
}

static void
put_le (char *at, guint32 value, gsize size)
{
  value = GUINT32_TO_LE (value);
  memcpy (at, &value, size);
}

/* The codec: whole members in memory. */

#if HAVE_LIBDEFLATE

static gboolean
inflate_member (PpSpan member, char *out, gsize length)
{
  struct libdeflate_decompressor *codec = libdeflate_alloc_decompressor ();
  gsize used = 0;
  gboolean done = codec != NULL
                  && libdeflate_gzip_decompress_ex (codec, member.data, member.length, out, length, &used, NULL) == 0;
  libdeflate_free_decompressor (codec);
  return done && used == member.length;
}

static gsize
deflate_raw (PpSpan bytes, gboolean thorough, char *out, gsize room, guint32 *checksum)
{
  struct libdeflate_compressor *codec = libdeflate_alloc_compressor (thorough ? 6 : 1);
  gsize length = codec != NULL ? libdeflate_deflate_compress (codec, bytes.data, bytes.length, out, room) : 0;
  libdeflate_free_compressor (codec);
  *checksum = libdeflate_crc32 (0, bytes.data, bytes.length);
  return length;
}

#else

static gboolean
inflate_member (PpSpan member, char *out, gsize length)
{
  z_stream codec = {
    .next_in = (const Bytef *)member.data, .avail_in = member.length, .next_out = (Bytef *)out, .avail_out = length
  };
  gboolean done = inflateInit2 (&codec, GZIP_WINDOW_BITS) == Z_OK && inflate (&codec, Z_FINISH) == Z_STREAM_END;
  inflateEnd (&codec);
  return done && codec.avail_in == 0 && codec.avail_out == 0;
}

static gsize
deflate_raw (PpSpan bytes, gboolean thorough, char *out, gsize room, guint32 *checksum)
{
  z_stream codec
      = { .next_in = (const Bytef *)bytes.data, .avail_in = bytes.length, .next_out = (Bytef *)out, .avail_out = room };
  gboolean done = deflateInit2 (&codec, thorough ? 6 : 2, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) == Z_OK
                  && deflate (&codec, Z_FINISH) == Z_STREAM_END;
  deflateEnd (&codec);
  *checksum = crc32 (0, (const Bytef *)bytes.data, bytes.length);
  return done ? codec.total_out : 0;
}

#endif

/* Reading */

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
  return head.length >= 2 && memcmp (head.data, member_start, 2) == 0;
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
  if (self->packed.length - from < HEADER_SIZE || memcmp (header, member_start, sizeof member_start) != 0
      || memcmp (header + AT_FIELD_ID, "PP", 2) != 0)
    return 0;
  gsize length = get_le32 (header + AT_MEMBER_LENGTH);
  return length >= HEADER_SIZE + TRAILER_SIZE && length <= MAX_PACKED_MEMBER ? length : 0;
}

static void
inflate_one (gsize item, guint worker, gpointer data)
{
  Inflation *job = data;
  const Member *member = &g_array_index (job->members, Member, item);
  if (!inflate_member ((PpSpan){ job->packed + member->from, member->packed_length }, job->out + member->to,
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
      Member member = { self->at, length, total, get_le32 (self->packed.data + self->at + length - 4) };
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
  gsize packed_length = status.st_size, length = get_le32 (trailer);
  if (!is_within_ratio (packed_length, length) || packed_length > length / 2 + ((gsize)24 << 20))
    return FALSE;

  g_autofree char *packed = g_try_malloc (packed_length);
  if (packed == NULL || pread (self->fd, packed, packed_length, 0) != status.st_size
      || !pp_buffer_reserve (out, length, NULL)
      || !inflate_member ((PpSpan){ packed, packed_length }, out->data, length))
    return FALSE;
  out->length = length;
  return TRUE;
}

/* Writing */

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
deflate_one (gsize item, guint worker, gpointer data)
{
  PpDeflater *self = data;
  gsize from = self->done + item * MEMBER_SIZE;
  PpSpan bytes = { self->pending->str + from, MIN (MEMBER_SIZE, self->pending->len - from) };
  char *member = self->packed + item * MAX_PACKED_MEMBER, *body = member + HEADER_SIZE;

  guint32 checksum;
  gsize body_length
      = deflate_raw (bytes, self->thorough, body, MAX_PACKED_MEMBER - HEADER_SIZE - TRAILER_SIZE, &checksum);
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
  memcpy (member, member_start, sizeof member_start);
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
          pp_output_write (self->output, member, get_le32 (member + AT_MEMBER_LENGTH));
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
