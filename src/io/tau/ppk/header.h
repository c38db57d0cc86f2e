/* The header block of a packed profile being read: its metadata and our extras. */
#pragma once

#include "io/tau/ppk/layout.h"
#include "model/cube/builder.h"

/* Reads fields from memory. Past the end it gives zeros and empty spans, and remembers that it failed. */
typedef struct
{
  PpSpan rest;
  gboolean failed;
} PpPpkCursor;

PpSpan pp_ppk_take_bytes (PpPpkCursor *self, guint64 length);
guint32 pp_ppk_take_u32 (PpPpkCursor *self);
/* As it is stored. */
PpSpan pp_ppk_take_string (PpPpkCursor *self);

/* A part of the block that belongs to one thread. */
typedef struct
{
  PpThreadId id;
  guint tag; /* a PpPpkTag, or PP_PPK_METADATA */
  PpSpan body;
} PpPpkPart;
#define PP_PPK_METADATA 0

/* Its spans point into the block, which must outlive it. */
typedef struct
{
  GHashTable *long_texts; /* shortened -> whole */
  GArray *metrics;        /* PpSpan: the bodies of those records */
  GArray *summaries;      /* likewise */
  GArray *parts;          /* PpPpkPart, by thread and then as they come */
} PpPpkHeader;

void pp_ppk_header_init (PpPpkHeader *self);
void pp_ppk_header_clear (PpPpkHeader *self);
/* Takes a block of version 2, and gives the metadata of the whole run to @builder. */
gboolean pp_ppk_header_parse (PpPpkHeader *self, PpSpan block, PpBuilder *builder, GError **error);

/* The text that the @stored string stands for, perhaps in @scratch. */
PpSpan pp_ppk_header_decode (const PpPpkHeader *self, PpSpan stored, GString *scratch);
/* The parts of the thread @id. */
const PpPpkPart *pp_ppk_header_find_parts (const PpPpkHeader *self, PpThreadId id, guint *n_parts);

/* Sets the error for a file that breaks the layout, and returns FALSE. */
gboolean pp_ppk_fail_damaged (GError **error);
