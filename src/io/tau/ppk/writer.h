/* What the parts of the writer of packed profiles share. */
#pragma once

#include "io/gzip.h"
#include "io/tau/ppk/layout.h"
#include "io/tau/ppk/team.h"

typedef struct
{
  const PpTrial *trial;
  const PpTeam *team;
  PpOutput *output;
  PpDeflater *deflater;
  guint *functions, *events; /* their numbers in the file */
  guint n_metrics, n_threads;
  GString *extras;
  GHashTable *long_texts; /* the shortened forms that are in the extras */
  gboolean has_big_counts;
  guint8 *has_missing; /* by thread */
  /* The threads being encoded. */
  guint first_thread;
  GArray *offsets;
  char *out;
} PpPpkWriter;

/* Adds @length bytes to @out, for the caller to fill. */
static inline char *
pp_ppk_grow (GString *out, gsize length)
{
  g_string_set_size (out, out->len + length);
  return out->str + out->len - length;
}

static inline void
pp_ppk_append_u32 (GString *out, guint32 value)
{
  pp_ppk_put_u32 (pp_ppk_grow (out, 4), value);
}

/* write-cells.c: the rows and events of one thread */

gsize pp_ppk_measure_cells (const PpPpkWriter *self, const PpCells *cells);
/* A missing value is written as @missing. */
void pp_ppk_put_cells (const PpPpkWriter *self, char *at, const PpCells *cells, double missing);
/* Whether the count of any event does not fit its 32 bits. */
gboolean pp_ppk_has_inexact_counts (const PpCells *cells);
/* Whether any value is missing. Sets the bits of those that are, unless @bits is NULL. */
gboolean pp_ppk_find_missing (const PpPpkWriter *self, const PpCells *cells, char *bits);

/* write-extras.c: what the format has no field for */

/* A text that is too long is cut, with a hash to keep it unique, and kept whole in the extras. */
void pp_ppk_append_text (PpPpkWriter *self, GString *out, const char *text);
/* All the other extras. */
void pp_ppk_add_extras (PpPpkWriter *self);
