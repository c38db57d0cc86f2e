/* Bytes read from a file. Unlike GString, it reports a lack of memory instead of ending the program. */
#pragma once

#include "model/text.h"

typedef struct
{
  char *data;
  gsize length, capacity;
} PpBuffer;

/* Makes room for @more bytes past the length. */
gboolean pp_buffer_reserve (PpBuffer *self, gsize more, GError **error);
gboolean pp_buffer_append (PpBuffer *self, PpSpan bytes, GError **error);
/* Appends at most @most bytes from @fd; none only at its end. */
gboolean pp_buffer_read (PpBuffer *self, int fd, gsize most, GError **error);
/* Removes the first @n bytes. */
void pp_buffer_drop (PpBuffer *self, gsize n);
void pp_buffer_clear (PpBuffer *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PpBuffer, pp_buffer_clear)

/* Sets @error from errno, after @path unless that is NULL, and returns FALSE. */
gboolean pp_fail_with_errno (GError **error, const char *path);
