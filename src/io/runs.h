/* The first half of loading: which files make up which runs. docs/formats.md has the rules. */
#pragma once

#include "io/files/folder.h"

/* Files to be read as one trial. */
typedef struct
{
  PpFileSet *set;
  char *folder;   /* that the user named and they were found in, or NULL */
  PpInput *input; /* the first file, if it is still open from being sniffed */
  gint64 id;      /* of a trial in the library, else 0 */
} PpRun;

/* The PpRuns of @paths. @format is the one that the user asked for, or NULL. Notes and further runs go to @loaded. */
GPtrArray *pp_runs_find (const char *const *paths, const PpLoadOptions *options, const PpFormat *format,
                         const PpWork *work, PpLoaded *loaded, GError **error);

/* A file that users call their own gives its name; TAU's files go by their folder. */
char *pp_run_dup_name (const PpRun *run);
