/* What the tests of readers and writers share. */
#pragma once

#include "io/save.h"
#include "model/query/values.h"
#include "support/support.h"

#define PP_TEST_SAVE_DEFAULTS (&(PpSaveOptions){ 0 })

PpTrial *pp_test_load (const char *path);
/* The default selection of a run under tests/data. */
PpSelection *pp_test_select_data (const char *relative);
/* The message with which loading @path fails, as it must. */
char *pp_test_dup_load_error (const char *path);
double pp_test_exclusive (const PpTrial *trial, int thread, const char *function);
GBytes *pp_test_read (const char *path);
GBytes *pp_test_gzip (GBytes *bytes);

/* All that a trial stores, to the last bit, as sorted lines. */
char *pp_test_describe (const PpTrial *trial);
void pp_test_assert_same (const PpTrial *a, const PpTrial *b);
/* Packs @trial, and checks that it loads again unchanged. */
PpTrial *pp_test_repack (const PpTrial *trial);
