/* Metadata as readers give it, pair by pair, and its division into a shared set and each thread's own. */
#pragma once

#include "model/cube/trial-private.h"
#include "model/text.h"

typedef struct PpMetadata PpMetadata;

PpMetadata *pp_metadata_new (void);
void pp_metadata_free (PpMetadata *self);

/* The number of a pair. Any worker may call this. */
guint pp_metadata_intern (PpMetadata *self, PpSpan key, PpSpan value);
/* Makes a pair the whole run's. */
void pp_metadata_share (PpMetadata *self, guint pair);
/* Shares what the first thread has and no other contradicts: ranks may carry only their differences. */
void pp_metadata_find_shared (PpMetadata *self, const PpTrial *trial);
/* Gives @trial its shared attributes, and turns each thread's given pairs into its own attributes. */
void pp_metadata_publish (PpMetadata *self, PpTrial *trial);
