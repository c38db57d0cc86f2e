#pragma once

#include "io/load.h"

/* The first trial at @path, with the default options. */
static inline PpTrial *
pp_test_try_load (const char *path, GError **error)
{
  g_autoptr (PpLoaded) loaded = pp_load ((const char *const[]){ path, NULL }, NULL, error);
  return loaded != NULL ? pp_trial_ref (loaded->trials->pdata[0]) : NULL;
}
