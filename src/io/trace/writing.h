/* What the writers of traces share. */
#pragma once

#include "io/files/stage.h"
#include "io/output.h"
#include "io/trace/save.h"
#include "model/trace/query/replay.h"

/* A stage for the files that are called like @path, which must have the first of the @endings, and end in each of
 * them. Gives @name the name that they share. */
PpStage *pp_trace_stage_new (const char *path, const char *const *endings, const PpSaveOptions *options, char **name,
                             GError **error);

/* Reports progress. Fails if the work was cancelled, or the program is to end while there is a stage. */
gboolean pp_trace_report_writing (const PpSaveOptions *options, double fraction, GError **error);
