/* A moving window on a file or a pipe, with gzip and a byte-order mark removed. One PpInput can read many files in
 * turn and keeps its memory. Its errors do not name the file: see pp_input_prefix_error(). */
#pragma once

#include "io/files/buffer.h"

#define PP_MAX_LINE_LENGTH ((gsize)128 << 20)
/* The most that a reader may look at in one piece. */
#define PP_MAX_WINDOW ((gsize)2 << 30)
/* How much of a file's start is in the window once it is open, if it has that much. */
#define PP_HEAD_SIZE 4096

typedef struct PpInput PpInput;

PpInput *pp_input_new (void);
void pp_input_free (PpInput *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpInput, pp_input_free)

/* Closes the file before. A folder fails with G_IO_ERROR_IS_DIRECTORY. */
gboolean pp_input_open (PpInput *self, const char *path, GError **error);
/* The same for a file that goes by @name from then on. */
gboolean pp_input_open_as (PpInput *self, const char *path, const char *name, GError **error);
/* Also gives its memory back. */
void pp_input_close (PpInput *self);
const char *pp_input_get_path (const PpInput *self);
/* Puts "path:line: " before the message, or "path: " if no line was read. Returns FALSE. */
gboolean pp_input_prefix_error (const PpInput *self, GError **error);

/* Reads until the window has @wanted bytes, or all that is left. Memory grows only as data arrives, so @wanted may
 * be an unchecked number. It ends the life of earlier spans. */
gboolean pp_input_fill (PpInput *self, gsize wanted, GError **error);
PpSpan pp_input_peek (const PpInput *self);
/* Whether the window holds all that is left. */
gboolean pp_input_is_complete (const PpInput *self);
/* Moves past @n bytes of the window, which may not be looked at again. */
void pp_input_skip (PpInput *self, gsize n);
/* For a reader that turns the file into as much memory as it skips: lets the input unzip it all at once. */
void pp_input_read_ahead (PpInput *self);
/* How much of the file has been read, from 0 to 1; negative if its size is unknown. */
double pp_input_get_fraction (const PpInput *self);

/* The next line, without its LF or CRLF; its data is NULL at the end. It ends the life of earlier spans. */
gboolean pp_input_read_line (PpInput *self, PpSpan *line, GError **error);
/* The number of the last line read, from 1. */
guint pp_input_get_line_number (const PpInput *self);
/* Whether the last line read had no line end, as in a file that was cut short. */
gboolean pp_input_is_line_open (const PpInput *self);
