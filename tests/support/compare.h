/* What the tests of readers and writers share. */
#pragma once

#include "io/save.h"
#include "model/query/values.h"
#include "support/load.h"

#define PP_TEST_SAVE_DEFAULTS (&(PpSaveOptions){ 0 })

GBytes *pp_test_gzip (GBytes *bytes);

/* Compares all that the trials store, to the last bit. */
void pp_test_assert_same (const PpTrial *a, const PpTrial *b);
/* Packs @trial, and checks that it loads again unchanged. */
PpTrial *pp_test_repack (const PpTrial *trial);
