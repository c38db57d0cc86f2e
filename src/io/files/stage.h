/* Many files that appear in a folder together or not at all. They are written to a hidden folder and moved when all
 * are on the disk. While a stage exists, SIGINT, SIGTERM and SIGHUP wait until it has cleaned up. */
#pragma once

#include "model/text.h"

typedef struct PpStage PpStage;

/* @folder need not exist. Only one stage may exist at a time. */
PpStage *pp_stage_new (const char *folder, GError **error);
/* Leaves nothing behind unless committed. */
void pp_stage_free (PpStage *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpStage, pp_stage_free)

/* @name is "file" or "subfolder/file". For any worker. */
gboolean pp_stage_write (PpStage *self, const char *name, PpSpan content, GError **error);
/* For files too large for that: write them in this folder, then have each adopted. Not for workers. */
const char *pp_stage_get_folder (const PpStage *self);
gboolean pp_stage_adopt (PpStage *self, const char *name, GError **error);
/* Fails if a signal is waiting, so that long work can end early. */
gboolean pp_stage_check_not_interrupted (GError **error);
/* Replaces files of the same names. */
gboolean pp_stage_commit (PpStage *self, GError **error);
