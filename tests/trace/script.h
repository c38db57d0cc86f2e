/* TAU traces from lines of text. */
#pragma once

#include "io/trace/tau/record.h"
#include "support/load.h"

#define SCRIPT_START G_GINT64_CONSTANT (1700000000000000)

/* Writes a file for each thread, and an .edf for each node, in the scratch folder "run", and returns that folder.
 * Lines end in a newline or a semicolon:
 *   thread 1 0           starts a thread: node, thread
 *   10 + main            at 10 µs, enters main; "-" leaves it. Names that start MPI_ are in the group MPI
 *   10 send 1 7 800      peer, tag, size, and optionally the node that it is recorded for; also "recv"
 *   10 value Heap 30     one record of a user event
 *   10 read CYCLES 500   a counter
 *   10 undefined         a record with an id that is not in the .edf */
const char *script_write (const char *script, PpTauLayout layout);
/* Loads that, in today's layout. It must load. */
PpLoaded *script_load (const char *script);
PpSelection *script_select (const char *script);

/* Loads the trace of a folder or file, which must load. */
PpLoaded *load_trace (const char *path);
PpSelection *select_trace (const char *path);
/* "name calls exclusive inclusive" for each flat function of @thread, with "; " between. */
char *print_totals (const PpTrial *trial, int thread, guint metric);
/* The samples of the user event with this name, which @thread must have. */
PpSamples get_samples (const PpTrial *trial, int thread, const char *name);

#define assert_totals(trial, thread, metric, expected)                                                                 \
  G_STMT_START                                                                                                         \
  {                                                                                                                    \
    g_autofree char *totals = print_totals ((trial), (thread), (metric));                                              \
    g_assert_cmpstr (totals, ==, (expected));                                                                          \
  }                                                                                                                    \
  G_STMT_END
