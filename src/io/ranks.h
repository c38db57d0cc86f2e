/* A set of MPI ranks as users write it: "0,4,8-10" or "0-3:8". */
#pragma once

#include "model/cube/trial.h"

typedef struct PpRanks PpRanks;

PpRanks *pp_ranks_parse (const char *text, GError **error);
void pp_ranks_free (PpRanks *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpRanks, pp_ranks_free)

/* NULL holds every rank. */
gboolean pp_ranks_contain (const PpRanks *self, gint32 node);

/* The indices (int) of the threads of @trial in these ranks. It fails if a rank or a whole range has none. */
GArray *pp_ranks_list_threads (const PpRanks *self, const PpTrial *trial, GError **error);
