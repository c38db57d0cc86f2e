/* Finds and reads the source file that a profile names, which was written on another machine. No GTK here. */
#pragma once

#include "model/base.h"

#define PP_MAX_SOURCE_SIZE (16 << 20)

typedef struct
{
  char *run_folder;     /* where the profile is, or NULL */
  char *working_folder; /* where the program ran, or NULL */
  char **folders;       /* those that the user named; they are searched to some depth */
} PpSourcePlaces;

void pp_source_places_clear (PpSourcePlaces *self);

/* The path of the file that a profile calls @file, or NULL. Beside the run comes first, then the path as it was
 * recorded, then the user's folders. Within a place, the more of the recorded path agrees the better. */
char *pp_source_find (const char *file, const PpSourcePlaces *places, GCancellable *cancellable);
/* As UTF-8. */
char *pp_source_read (const char *path, GError **error);
