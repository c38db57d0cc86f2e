/* An output file that appears whole or not at all. */
#pragma once

#include "model/base.h"

typedef struct PpOutput PpOutput;

/* Fails with G_IO_ERROR_EXISTS if @path exists and @overwrite is false. */
PpOutput *pp_output_open (const char *path, gboolean overwrite, GError **error);
/* An output that is no file: it keeps what is written until pp_output_take() hands that over. */
PpOutput *pp_output_new_in_memory (void);
GBytes *pp_output_take (PpOutput *self);
/* The first failure is kept for pp_output_commit(), and later writes do nothing. */
void pp_output_write (PpOutput *self, const void *data, gsize length);
/* Writes and empties @buffer if it is full enough to be worth it. Returns whether it did. */
gboolean pp_output_drain (PpOutput *self, GString *buffer);
/* Syncs the file and gives it its name. */
gboolean pp_output_commit (PpOutput *self, GError **error);
/* Writes the last, or only, part and commits. */
gboolean pp_output_finish (PpOutput *self, const void *data, gsize length, GError **error);
/* Leaves nothing behind unless committed. */
void pp_output_free (PpOutput *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpOutput, pp_output_free)

/* Fails if @path is one of the files at @inputs (paths, or NULL), under any name. */
gboolean pp_output_check_not_input (const char *path, const GPtrArray *inputs, GError **error);
gboolean pp_output_check_not_inputs (const char *const *paths, guint n_paths, const GPtrArray *inputs, GError **error);
/* Sets the G_IO_ERROR_EXISTS error for @path and returns FALSE. */
gboolean pp_output_fail_exists (const char *path, GError **error);

/* Fails with errno set. */
gboolean pp_write_all (int fd, const void *data, gsize length);
/* Makes the names in @folder last through a power cut, on file systems that can. */
void pp_sync_folder (const char *folder);
