/* Loading runs from files. */
#pragma once

#include "io/load.h"
#include "support/support.h"

/* The first trial at @path, with the default options. */
static inline PpTrial *
pp_test_try_load (const char *path, GError **error)
{
  g_autoptr (PpLoaded) loaded = pp_load ((const char *const[]){ path, NULL }, NULL, error);
  return loaded != NULL ? pp_trial_ref (loaded->trials->pdata[0]) : NULL;
}

/* The same, where it must load. */
static inline PpTrial *
pp_test_load (const char *path)
{
  g_autoptr (GError) error = NULL;
  PpTrial *trial = pp_test_try_load (path, &error);
  g_assert_no_error (error);
  return trial;
}

/* The default selection of a run under tests/data. */
static inline PpSelection *
pp_test_select_data (const char *relative)
{
  g_autoptr (PpTrial) trial = pp_test_load (pp_test_data (relative));
  return pp_selection_new (trial);
}

/* The message with which loading @path fails, as it must. */
static inline char *
pp_test_dup_load_error (const char *path)
{
  g_autoptr (GError) error = NULL;
  g_assert_null (pp_test_try_load (path, &error));
  return g_strdup (error->message);
}

/* A line for each note. */
static inline char *
pp_test_dup_notes (const PpLoaded *loaded)
{
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < loaded->notes->len; i++)
    g_string_append_printf (text, "%s\n", (const char *)loaded->notes->pdata[i]);
  return g_string_free (text, FALSE);
}
