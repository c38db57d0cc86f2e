#include "io/gzip/member.h"

#if HAVE_LIBDEFLATE

#include <libdeflate.h>

gboolean
pp_gzip_inflate_member (PpSpan member, char *out, gsize length)
{
  struct libdeflate_decompressor *codec = libdeflate_alloc_decompressor ();
  gsize used = 0;
  gboolean done = codec != NULL
                  && libdeflate_gzip_decompress_ex (codec, member.data, member.length, out, length, &used, NULL) == 0;
  libdeflate_free_decompressor (codec);
  return done && used == member.length;
}

gsize
pp_gzip_deflate_raw (PpSpan bytes, gboolean thorough, char *out, gsize room, guint32 *checksum)
{
  struct libdeflate_compressor *codec = libdeflate_alloc_compressor (thorough ? 6 : 1);
  gsize length = codec != NULL ? libdeflate_deflate_compress (codec, bytes.data, bytes.length, out, room) : 0;
  libdeflate_free_compressor (codec);
  *checksum = libdeflate_crc32 (0, bytes.data, bytes.length);
  return length;
}

#else

gboolean
pp_gzip_inflate_member (PpSpan member, char *out, gsize length)
{
  z_stream codec = {
    .next_in = (const Bytef *)member.data, .avail_in = member.length, .next_out = (Bytef *)out, .avail_out = length
  };
  gboolean done = inflateInit2 (&codec, GZIP_WINDOW_BITS) == Z_OK && inflate (&codec, Z_FINISH) == Z_STREAM_END;
  inflateEnd (&codec);
  return done && codec.avail_in == 0 && codec.avail_out == 0;
}

gsize
pp_gzip_deflate_raw (PpSpan bytes, gboolean thorough, char *out, gsize room, guint32 *checksum)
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
