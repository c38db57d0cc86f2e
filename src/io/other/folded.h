/* Folded stacks, as flame-graph tools exchange them: "main;solve;relax 1200" on each line. */
#pragma once

#include "io/save.h"
#include "model/query/selection.h"

/* What those tools put after the name of a kernel routine. */
#define PP_FOLDED_KERNEL_MARK "_[k]"

/* Writes the exclusive values of the selection's metric and thread, rounded to whole numbers. */
gboolean pp_save_folded (const PpSelection *selection, const char *path, const PpSaveOptions *options, GError **error);
