/* Writes TAU's own formats. Each output appears whole or not at all. */
#pragma once

#include "io/output.h"
#include "io/work.h"

typedef struct
{
  gboolean overwrite;      /* without it, an existing output fails with G_IO_ERROR_EXISTS */
  const GPtrArray *inputs; /* PpLoaded.files, which are never replaced; or NULL */
  GPtrArray *notes;        /* gets messages (to g_free) for the user; or NULL */
  GCancellable *cancellable;
  PpProgressFunc progress;
  gpointer progress_data;
} PpSaveOptions;

/* For writers: an output that obeys @options, the work that reports to them, and a message for their notes. */
PpOutput *pp_save_open (const char *path, const PpSaveOptions *options, GError **error);
PpWork pp_save_get_work (const PpSaveOptions *options);
void pp_save_note (const PpSaveOptions *options, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* For writers that take files instead of a trial: loads @inputs as the format of that name, and passes on
 * the notes. */
PpLoaded *pp_save_load (const char *const *inputs, const char *format, const PpSaveOptions *options, GError **error);

/* A packed profile that Java ParaProf reads too. */
gboolean pp_save_ppk (const PpTrial *trial, const char *path, const PpSaveOptions *options, GError **error);

/* Text profiles in @folder, which is made if need be; in MULTI__ folders if there are several metrics.
 * @threads are indices or summaries; NULL stands for all threads. */
gboolean pp_save_profiles (const PpTrial *trial, const char *folder, const int *threads, guint n_threads,
                           const PpSaveOptions *options, GError **error);

/* The seven summaries that ParaProf's --dumpsummary writes: profile.Mean, profile.Total and so on. */
gboolean pp_save_summary_profiles (const PpTrial *trial, const char *folder, const PpSaveOptions *options,
                                   GError **error);

/* The snapshot files at @inputs, which ends with NULL, joined in one gzip file. */
gboolean pp_save_merged_snapshots (const char *const *inputs, const char *path, const PpSaveOptions *options,
                                   GError **error);

/* Joins the Kprofile* and Tprofile* folders of @inputs into text profiles in @folder. Files that found no partner
 * are listed in the notes. */
gboolean pp_save_merged_ktau (const char *const *inputs, const char *folder, const PpSaveOptions *options,
                              GError **error);
