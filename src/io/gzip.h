/* The one place that knows gzip. zlib always works; libdeflate is used where it is present and can be.
 *
 * What we write is a row of small members, each with its length in its header, so that both directions use all
 * cores. Any gzip reader takes them as one stream. */
#pragma once

#include "io/files/buffer.h"
#include "io/output.h"

/* Past its first PP_GZIP_FREE_SIZE bytes, data may be at most PP_GZIP_MAX_RATIO times its compressed size. */
#define PP_GZIP_FREE_SIZE ((guint64)64 << 20)
#define PP_GZIP_MAX_RATIO 500

gboolean pp_gzip_is_compressed (PpSpan head);

typedef struct PpInflater PpInflater;

/* Reads from @fd, which it does not own, and whose first bytes were already read into @head. */
PpInflater *pp_inflater_new (int fd, PpSpan head);
void pp_inflater_free (PpInflater *self);
/* Appends about @wanted bytes to @out; none only at the end of the data. */
gboolean pp_inflater_read (PpInflater *self, PpBuffer *out, gsize wanted, GError **error);
/* Fills the empty @out with the whole file, from its start, if that is faster than pp_inflater_read() and fits in
 * memory. FALSE only means that it was not done. */
gboolean pp_inflater_try_read_whole (PpInflater *self, PpBuffer *out);

typedef struct PpDeflater PpDeflater;

PpDeflater *pp_deflater_new (PpOutput *output);
void pp_deflater_free (PpDeflater *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpDeflater, pp_deflater_free)
void pp_deflater_write (PpDeflater *self, PpSpan bytes);
/* The same with a longer search for repeats, which pays on names but not on numbers. */
void pp_deflater_write_text (PpDeflater *self, PpSpan text);
/* The next @length bytes of the stream, for the caller to fill before its next call. */
char *pp_deflater_reserve (PpDeflater *self, gsize length);
/* Hands all that is left to the output. */
void pp_deflater_finish (PpDeflater *self);
