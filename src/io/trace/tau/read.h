/* What the readers of a thread's file and of a merged file share. */
#pragma once

#include "io/format.h"
#include "io/trace/tau/decoder.h"

#include <stdatomic.h>

typedef struct
{
  PpReading *reading;
  PpRecording *recording;
  atomic_uint_fast64_t n_unknown, n_cut;
} PpTauReading;

/* Opens the records at @path and finds their layout. */
gboolean pp_tau_open_records (PpInput *input, const char *path, PpTauLayout *layout, GError **error);
/* Up to @wanted whole records, to be skipped by the caller; none at the end of the file. */
gboolean pp_tau_peek_records (PpTauReading *self, PpInput *input, PpTauLayout layout, gsize wanted, gsize *n,
                              GError **error);
/* Reads the definitions for the records at @trace_path. */
PpEdf *pp_tau_read_edf (PpTauReading *self, const char *trace_path, GError **error);

gboolean pp_tau_read_merged (PpTauReading *tau, const char *path, GError **error);
