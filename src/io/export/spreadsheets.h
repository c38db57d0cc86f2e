/* ParaProf's two exports for spreadsheets, in the layouts that existing scripts read. */
#pragma once

#include "io/save.h"

/* Tab-separated: a row for each thread and function, then one for each thread and user event.
 * @metrics are all of the trial's, in the order of their columns. */
gboolean pp_save_tab_separated (const PpTrial *trial, const guint *metrics, const char *path,
                                const PpSaveOptions *options, GError **error);

/* CSV: a row for each pair of ranks that communicate, receiver first, with six columns for all messages and six
 * for those under each function. */
gboolean pp_save_comm_csv (const PpTrial *trial, const char *path, const PpSaveOptions *options, GError **error);
