/* What a folder holds, judged by names alone, so that nothing is opened or asked about twice. */
#pragma once

#include "io/format.h"

/* The start of the name of a subfolder that holds one metric of a run. */
#define PP_METRIC_FOLDER_PREFIX "MULTI_"
/* How the label of a set in such subfolders starts. */
#define PP_METRIC_FOLDERS "MULTI__*/"

/* Files that are read together, or in the same way. */
typedef struct
{
  char *label; /* "profile.*" */
  const PpFormat *format;
  int preference; /* 0 if their names match no pattern */
  GPtrArray *paths;
  GPtrArray *strays; /* see pp_path_is_stray() */
} PpFileSet;

PpFileSet *pp_file_set_new (const char *label, const PpFormat *format, const PpPattern *pattern);
void pp_file_set_free (PpFileSet *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpFileSet, pp_file_set_free)
void pp_file_set_sort (PpFileSet *self);

/* The shape of the last part of @path: see PpJoin. */
char *pp_path_dup_shape (const char *path);
/* The N.C.T at the end of @path, before any ".gz". */
gboolean pp_path_get_thread_id (const char *path, PpThreadId *id);

/* Whether it is profile.N.C.T with something after that, and no file of the plain name is there. It could be a renamed
 * profile, or a backup from an earlier run. */
gboolean pp_path_is_stray (const char *path);

/* The PpFileSets in @folder and its metric folders, the preferred one first. With @only, those of that format.
 * Subfolders that hold further runs are added to @further, unless it is NULL. */
GPtrArray *pp_folder_list_sets (const char *folder, const PpFormat *only, GPtrArray *further, GError **error);
/* The paths of the files called "@stem.N.C.T". */
GPtrArray *pp_folder_list_stem (const char *stem);
/* The path of @name in @folder, as these lists spell it. */
char *pp_folder_dup_child (const char *folder, const char *name);
