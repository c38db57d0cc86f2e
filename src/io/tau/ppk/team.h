/* One packed profile written by several processes, each of which holds some of the run's threads. */
#pragma once

#include "io/save.h"

typedef struct
{
  /* Has the functions and events of the whole run, and the metadata that it shares. */
  const PpTrial *catalog;
  /* The leader's output is the file. The others write to memory. */
  gboolean leads;
  /* Every process calls these at the same points. The sum of what each one gives: */
  guint64 (*add_up) (guint64 own, gpointer data);
  /* Moves what the others have written to the leader's @output, in a fixed order. */
  void (*collect) (PpOutput *output, gpointer data);
  gpointer data;
} PpTeam;

/* Writes the threads of @share, and does not commit @output. */
gboolean pp_ppk_write_share (const PpTrial *share, const PpTeam *team, PpOutput *output, const PpSaveOptions *options,
                             GError **error);
