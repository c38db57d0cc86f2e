/* Checksums are not looked at, since CubeWriter 4.8 writes wrong ones. */
#include "io/other/cube/archive.h"

#include <zlib.h>

#define ZLIB_OR_GZIP (MAX_WBITS + 32)
#define BLOCK 512
#define NAME_SIZE 100
#define SIZE_AT 124
#define SIZE_SIZE 12
#define MAGIC_AT 257
#define STEP ((gsize)256 << 10)

static gboolean
is_header (PpSpan block)
{
  return block.length >= BLOCK && pp_span_starts_with (pp_span_after (block, MAGIC_AT), "ustar");
}

static char *
dup_member_name (PpSpan header)
{
  g_autofree char *path = g_strndup (header.data, NAME_SIZE);
  return g_path_get_basename (path);
}

static gboolean
is_needed (const char *name)
{
  return g_str_equal (name, "anchor.xml") || g_str_has_suffix (name, ".data") || g_str_has_suffix (name, ".index");
}

gboolean
pp_cube_archive_sniff (PpSpan head)
{
  return is_header (head);
}

/* In octal, or past 8 GiB in binary. */
static guint64
get_member_size (PpSpan header)
{
  const guint8 *field = (const guint8 *)header.data + SIZE_AT;
  guint64 size = 0;
  for (guint i = 0; i < SIZE_SIZE; i++)
    if (field[0] & 0x80)
      size = size << 8 | field[i];
    else if (g_ascii_isdigit (field[i]))
      size = size * 8 + g_ascii_digit_value (field[i]);
  return size;
}

/* Moves past @size bytes, which go to @out unless that is NULL. */
static gboolean
take_bytes (PpInput *input, guint64 size, PpBuffer *out, const PpWork *work, GError **error)
{
  while (size > 0)
    {
      if (!pp_input_fill (input, 1, error)
          || !pp_work_report (work, _ ("Reading"), pp_input_get_fraction (input), error))
        return FALSE;
      PpSpan bytes = pp_input_peek (input);
      if (bytes.length == 0)
        return pp_fail (error, PP_ERROR_DAMAGED, _ ("The archive is cut short"));
      bytes.length = MIN (bytes.length, size);
      if (out != NULL && !pp_buffer_append (out, bytes, error))
        return FALSE;
      pp_input_skip (input, bytes.length);
      size -= bytes.length;
    }
  return TRUE;
}

/* The checksum of a gzipped archive is at its very end. */
static gboolean
skip_rest (PpInput *input, GError **error)
{
  do
    pp_input_skip (input, pp_input_peek (input).length);
  while (pp_input_fill (input, 1, error) && pp_input_peek (input).length > 0);
  return pp_input_is_complete (input);
}

static void
member_free (PpBuffer *self)
{
  pp_buffer_clear (self);
  g_free (self);
}

GHashTable *
pp_cube_archive_read (PpInput *input, const PpWork *work, GError **error)
{
  g_autoptr (GHashTable) members = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify)member_free);
  for (gboolean anchor_was_last = FALSE; pp_input_fill (input, BLOCK, error);)
    {
      PpSpan header = pp_input_peek (input);
      if (header.length > 0 && *header.data == '\0')
        return skip_rest (input, error) ? g_steal_pointer (&members) : NULL;
      /* A metric without files is all zero, so a cut between two members must not pass for the end. */
      if (header.length == 0 && anchor_was_last)
        return g_steal_pointer (&members);
      if (header.length == 0)
        {
          pp_fail (error, PP_ERROR_DAMAGED, _ ("The archive is cut short"));
          return NULL;
        }
      if (!is_header (header))
        {
          pp_fail (error, PP_ERROR_DAMAGED, _ ("The file is not a whole tar archive"));
          return NULL;
        }

      g_autofree char *name = dup_member_name (header);
      anchor_was_last = g_str_equal (name, "anchor.xml");
      guint64 size = get_member_size (header);
      PpBuffer *member = is_needed (name) ? g_new0 (PpBuffer, 1) : NULL;
      if (member != NULL)
        g_hash_table_insert (members, g_steal_pointer (&name), member);
      pp_input_skip (input, BLOCK);
      if (!take_bytes (input, size, member, work, error) || !take_bytes (input, -size % BLOCK, NULL, work, error))
        return NULL;
    }
  return NULL;
}

PpSpan
pp_cube_archive_get (GHashTable *archive, const char *name)
{
  const PpBuffer *member = g_hash_table_lookup (archive, name);
  return member == NULL ? (PpSpan){ 0 } : member->length == 0 ? pp_span ("") : (PpSpan){ member->data, member->length };
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (z_stream, inflateEnd)

gboolean
pp_cube_inflate (PpSpan packed, PpBuffer *out, gsize most, GError **error)
{
  g_auto (z_stream) stream = { 0 };
  for (int result = inflateInit2 (&stream, ZLIB_OR_GZIP); result != Z_STREAM_END;)
    {
      if (result != Z_OK)
        return pp_fail (error, PP_ERROR_DAMAGED, _ ("The compressed data is damaged or cut short"));
      if (!pp_buffer_reserve (out, STEP, error))
        return FALSE;
      stream.next_in = (Bytef *)packed.data;
      stream.avail_in = MIN (packed.length, STEP);
      stream.next_out = (Bytef *)out->data + out->length;
      stream.avail_out = STEP;
      result = inflate (&stream, Z_NO_FLUSH);
      packed = pp_span_after (packed, (const char *)stream.next_in - packed.data);
      out->length += STEP - stream.avail_out;
      if (out->length > most)
        return pp_fail (error, PP_ERROR_DAMAGED, _ ("Compressed data is larger than it can be"));
    }
  return TRUE;
}
