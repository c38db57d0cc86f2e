/* What the reader and the writer of packed profiles share. docs/formats.md describes the layout. */
#pragma once

#include "io/text/span.h"
#include "model/cube/trial.h"

#define PP_PPK_MAGIC "\0P\0P\0K"
#define PP_PPK_MAGIC_SIZE 6
#define PP_PPK_VERSION 2
#define PP_PPK_MAX_STRING 65535
#define PP_PPK_ID_SIZE 12
#define PP_PPK_EVENT_SIZE 40
#define PP_PPK_ROW_SIZE(n_metrics) (4 + 8 * PP_COLUMN_EXCLUSIVE (n_metrics))

/* What the format has no field for goes into the reserved block, as records of a tag, a length and a body.
 * Unknown tags are skipped; the version rises only if skipping would give wrong results. */
#define PP_PPK_EXTRAS_MAGIC "paraprof"
#define PP_PPK_EXTRAS_VERSION 1

typedef enum
{
  PP_PPK_LONG_TEXT = 1, /* a shortened string, then the whole of it in UTF-8 */
  PP_PPK_METRIC,        /* its index, whether a time, whether additive, its unit, its formula */
  PP_PPK_SUMMARY,       /* which, then rows, events and counts */
  /* These start with the id of their thread. */
  PP_PPK_SNAPSHOT, /* its name and time, then rows, events and counts */
  PP_PPK_COUNTS,   /* an f64 for each event, if any count does not fit 32 bits */
  PP_PPK_MISSING,  /* a bit for each value of each row, set where the 0 stands for a missing value */
} PpPpkTag;

/* Big-endian numbers, at any alignment. */

static inline guint32
pp_ppk_get_u32 (const char *at)
{
  guint32 bits;
  memcpy (&bits, at, sizeof bits);
  return GUINT32_FROM_BE (bits);
}

static inline guint64
pp_ppk_get_u64 (const char *at)
{
  guint64 bits;
  memcpy (&bits, at, sizeof bits);
  return GUINT64_FROM_BE (bits);
}

static inline double
pp_ppk_get_f64 (const char *at)
{
  guint64 bits = pp_ppk_get_u64 (at);
  double value;
  memcpy (&value, &bits, sizeof value);
  return value;
}

static inline PpThreadId
pp_ppk_get_id (const char *at)
{
  return (PpThreadId){ (gint32)pp_ppk_get_u32 (at), (gint32)pp_ppk_get_u32 (at + 4), (gint32)pp_ppk_get_u32 (at + 8) };
}

/* These return where the next field goes. */

static inline char *
pp_ppk_put_u32 (char *at, guint32 value)
{
  value = GUINT32_TO_BE (value);
  return (char *)memcpy (at, &value, sizeof value) + sizeof value;
}

static inline char *
pp_ppk_put_u64 (char *at, guint64 value)
{
  value = GUINT64_TO_BE (value);
  return (char *)memcpy (at, &value, sizeof value) + sizeof value;
}

static inline char *
pp_ppk_put_f64 (char *at, double value)
{
  guint64 bits;
  memcpy (&bits, &value, sizeof bits);
  return pp_ppk_put_u64 (at, bits);
}

static inline char *
pp_ppk_put_id (char *at, PpThreadId id)
{
  return pp_ppk_put_u32 (pp_ppk_put_u32 (pp_ppk_put_u32 (at, id.node), id.context), id.thread);
}
