/* A map from a pair of indices to an index, with room for a number of entries known beforehand. */
#pragma once

#include "model/base.h"

typedef struct PpPairs PpPairs;

PpPairs *pp_pairs_new (gsize capacity);
void pp_pairs_free (PpPairs *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpPairs, pp_pairs_free)

/* Stores @value unless the pair has one already, and returns the pair's value. */
guint pp_pairs_intern (PpPairs *self, guint a, guint b, guint value);
/* PP_NONE if there is none. */
guint pp_pairs_lookup (const PpPairs *self, guint a, guint b);
