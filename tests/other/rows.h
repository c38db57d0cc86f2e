/* Checks of the rows that a reader made. */
#pragma once

#include "support/compare.h"

static inline double
get_metric_value (const PpTrial *trial, int thread, const char *function, const char *metric, PpValue value)
{
  guint index = pp_trial_find_metric (trial, metric);
  g_assert_cmpuint (index, !=, PP_NONE);
  return pp_trial_get_value (trial, thread, pp_test_function (trial, function), (PpMeasure){ index, value });
}

/* @expected is "calls exclusive inclusive" of the first metric, with "nan" for what is missing. */
#define assert_row(trial, thread, function, expected)                                                                  \
  G_STMT_START                                                                                                         \
  {                                                                                                                    \
    g_autofree char *row                                                                                               \
        = g_strdup_printf ("%.10g %.10g %.10g", pp_test_value (trial, thread, function, PP_VALUE_CALLS),               \
                           pp_test_value (trial, thread, function, PP_VALUE_EXCLUSIVE),                                \
                           pp_test_value (trial, thread, function, PP_VALUE_INCLUSIVE));                               \
    g_assert_cmpstr (row, ==, expected);                                                                               \
  }                                                                                                                    \
  G_STMT_END

static inline PpTrial *
load_text (const char *text)
{
  return pp_test_load (pp_test_write ("input", text, -1));
}

static inline void
assert_refused (const char *text, const char *reason)
{
  g_autofree char *message = pp_test_dup_load_error (pp_test_write ("input", text, -1));
  pp_assert_contains (message, reason);
}
