/* The trial library: runs kept in one SQLite file, filed by application and experiment.
 *
 * Each call opens the file, does its work in one transaction and closes it again, so any thread and any number of
 * processes may call at once. They block while another writes. Only an upload creates the file: until then the library
 * is empty. In a build without SQLite they all fail with a message that says so.
 *
 * An address names stored trials wherever a path may stand: "db:7", "db:heat", "db:heat/strong" or
 * "db:heat/strong/4p.ppk". "db:" is all of them. */
#pragma once

#include "io/save.h"

#define PP_LIBRARY_PREFIX "db:"

typedef enum
{
  PP_LEVEL_APPLICATION,
  PP_LEVEL_EXPERIMENT,
  PP_LEVEL_TRIAL,
} PpLevel;
#define PP_N_LEVELS 3

/* What is known of a stored trial without loading it. */
typedef struct
{
  gint64 id; /* never used again, even after the trial is deleted */
  char *names[PP_N_LEVELS];
  guint threads;
  double time;    /* of the mean thread, in microseconds; NAN if no time was measured */
  gint64 size;    /* packed, in bytes */
  char *uploaded; /* "2027-01-02T14:05:00Z" */
} PpStored;

/* Makes this process use the file at @path, or with NULL the user's own. Call it before any worker starts. */
void pp_library_choose_file (const char *path);
char *pp_library_dup_file (void);

static inline gboolean
pp_library_is_address (const char *path)
{
  return g_str_has_prefix (path, PP_LIBRARY_PREFIX);
}

char *pp_library_dup_address (gint64 id);
/* Where @trial is filed unless the user says otherwise: under its program, "Default" and its own name. */
char *pp_library_suggest_name (const PpTrial *trial, PpLevel level);

/* Stores @trial and returns its id, or 0. Names need not be unique. Of @options only the progress and the
 * cancellable count. */
gint64 pp_library_upload (const PpTrial *trial, const char *const names[PP_N_LEVELS], const PpSaveOptions *options,
                          GError **error);

/* PpStored, by application, experiment, threads and id. Each word of @search, which may be NULL, must be part of
 * a name or of a metadata value; or be KEY=VALUE, with a part of a key and a whole value. Quotes join words. */
GPtrArray *pp_library_list (const char *search, GError **error);
/* The same for the trials at @address. That there are none is an error, but for "db:". */
GPtrArray *pp_library_find (const char *address, const char *search, GError **error);

/* Writes a stored trial as a .ppk file. */
gboolean pp_library_export (gint64 id, const char *path, const PpSaveOptions *options, GError **error);

/* These change all of the PpStored @trials or none. A NULL name stays as it is. */
gboolean pp_library_rename (const GPtrArray *trials, const char *const names[PP_N_LEVELS], GError **error);
gboolean pp_library_delete (const GPtrArray *trials, GError **error);
