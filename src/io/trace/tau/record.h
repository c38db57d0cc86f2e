/* The fixed-size records of TAU's .trc files. They have no header: the layout and the byte order are the writer's. */
#pragma once

#include "model/text.h"
#include "model/trace/track.h"

/* The current layout, as this machine writes it. */
typedef struct
{
  gint32 id;
  guint16 node, thread;
  gint64 parameter;
  guint64 time; /* microseconds */
} PpTauRecord;

G_STATIC_ASSERT (sizeof (PpTauRecord) == 24);

/* That of old 64-bit hosts. */
typedef struct
{
  gint64 id;
  guint16 node, thread;
  gint64 parameter;
  guint64 time;
} PpTauWideRecord;

G_STATIC_ASSERT (sizeof (PpTauWideRecord) == 32);

/* The parameter of a file's first record, EV_INIT, whose id varies. */
#define PP_TAU_INIT_PARAMETER 3
#define PP_TAU_TAG_COUNTER 1
#define PP_TAU_TAG_SEND (-7)
#define PP_TAU_TAG_RECEIVE (-8)

typedef struct
{
  gsize size;
  gboolean swapped;
} PpTauLayout;

static inline __attribute__ ((always_inline)) PpTauRecord
pp_tau_record_read (const char *bytes, PpTauLayout layout)
{
  PpTauRecord record;
  if (G_LIKELY (layout.size == sizeof record))
    memcpy (&record, bytes, sizeof record);
  else
    {
      PpTauWideRecord wide;
      memcpy (&wide, bytes, sizeof wide);
      record = (PpTauRecord){ (gint32)(layout.swapped ? wide.id >> 32 : wide.id), wide.node, wide.thread,
                              wide.parameter, wide.time };
    }
  if (G_LIKELY (!layout.swapped))
    return record;
  return (PpTauRecord){ (gint32)GUINT32_SWAP_LE_BE (record.id), GUINT16_SWAP_LE_BE (record.node),
                        GUINT16_SWAP_LE_BE (record.thread), (gint64)GUINT64_SWAP_LE_BE (record.parameter),
                        GUINT64_SWAP_LE_BE (record.time) };
}

/* A message's parameter holds 26 bits of its size, and 16 of its tag and of its peer. */
#define PP_TAU_SIZE_MASK ((1u << 26) - 1)

static inline guint64
pp_tau_message_pack (PpChannel channel, guint64 size)
{
  guint64 peer = (guint16)channel.peer, tag = (guint16)channel.tag;
  return (size & 0xffff) | (tag & 0xff) << 16 | (peer & 0xff) << 24 | (size & PP_TAU_SIZE_MASK) >> 16 << 32
         | tag >> 8 << 48 | peer >> 8 << 56;
}

static inline PpChannel
pp_tau_message_unpack (guint64 packed, guint64 *size)
{
  *size = (packed & 0xffff) | (packed >> 32 << 16 & PP_TAU_SIZE_MASK);
  return (PpChannel){ (gint32)((packed >> 24 & 0xff) | packed >> 56 << 8),
                      (packed >> 16 & 0xff) | (packed >> 48 & 0xff) << 8 };
}
