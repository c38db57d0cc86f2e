/* The gzip members that we write, and the codec for whole ones in memory. Private to this folder. */
#pragma once

#include "io/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

#define MEMBER_SIZE ((gsize)512 << 10)
#define MAX_PACKED_MEMBER (MEMBER_SIZE + MEMBER_SIZE / 8)
#define GZIP_WINDOW_BITS (MAX_WBITS + 16)

/* Our header has one extra field, "PP", which holds the length of the member and then any padding. */
#define MEMBER_START "\x1f\x8b\x08\x04\0\0\0\0\0\xff"
enum
{
  AT_EXTRA_LENGTH = sizeof MEMBER_START - 1,
  AT_FIELD_ID = 12,
  AT_FIELD_LENGTH = 14,
  AT_MEMBER_LENGTH = 16,
  HEADER_SIZE = 20,
  TRAILER_SIZE = 8,
};

static inline guint32
pp_gzip_get_u32 (const char *at)
{
  guint32 value;
  memcpy (&value, at, sizeof value);
  return GUINT32_FROM_LE (value);
}

/* Fails unless @member is sound and gives exactly @length bytes. */
gboolean pp_gzip_inflate_member (PpSpan member, char *out, gsize length);
/* The body of a member, without header or trailer. Returns its length, or 0 for lack of room or memory. */
gsize pp_gzip_deflate_raw (PpSpan bytes, gboolean thorough, char *out, gsize room, guint32 *checksum);
