/* Turns one thread's records into events for a recorder. */
#pragma once

#include "io/trace/tau/edf.h"
#include "io/trace/tau/record.h"

typedef struct PpTauDecoder PpTauDecoder;

/* @edf must outlive it. */
PpTauDecoder *pp_tau_decoder_new (PpRecording *recording, const PpEdf *edf, PpThreadId id);
void pp_tau_decoder_free (PpTauDecoder *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpTauDecoder, pp_tau_decoder_free)

void pp_tau_decoder_feed (PpTauDecoder *self, const char *records, gsize n, PpTauLayout layout);
PpRecorder *pp_tau_decoder_get_recorder (const PpTauDecoder *self);
/* How many records had an id that the .edf does not define. */
guint64 pp_tau_decoder_get_n_unknown (const PpTauDecoder *self);
gboolean pp_tau_decoder_finish (PpTauDecoder *self, GError **error);
