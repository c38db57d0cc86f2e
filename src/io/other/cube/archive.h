/* The tar archive of a .cubex file, in memory. */
#pragma once

#include "io/format.h"

gboolean pp_cube_archive_sniff (PpSpan head);
/* The members that a Cube reader needs. */
GHashTable *pp_cube_archive_read (PpInput *input, const PpWork *work, GError **error);
/* Its data is NULL if there is no such member. */
PpSpan pp_cube_archive_get (GHashTable *archive, const char *name);

/* Appends the zlib or gzip stream @packed to @out. It fails if @out would grow past @most bytes. */
gboolean pp_cube_inflate (PpSpan packed, PpBuffer *out, gsize most, GError **error);
