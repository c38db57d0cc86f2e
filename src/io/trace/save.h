/* Writes the trace of a trial for other tools: its threads, inside its time range. An output of several files appears
 * whole or not at all. A trial without a trace is a PP_ERROR_NO_DATA. */
#pragma once

#include "io/save.h"

/* A merged trace NAME.trc, with NAME.edf beside it. */
gboolean pp_save_merged_trace (const PpTrial *trial, const char *path, const PpSaveOptions *options, GError **error);
/* An archive NAME.otf2, with NAME.def and the folder NAME beside it. */
gboolean pp_save_otf2 (const PpTrial *trial, const char *path, const PpSaveOptions *options, GError **error);
/* The JSON that Perfetto and Chrome's trace viewer read. */
gboolean pp_save_chrome_trace (const PpTrial *trial, const char *path, const PpSaveOptions *options, GError **error);
