/* Derives a metric from arbitrary text, and evaluates it. */
#include "model/derive/derive.h"
#include "model/parallel.h"
#include "model/query/values.h"
#include "support/support.h"

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  pp_parallel_set_jobs (1);
  g_autoptr (PpTrial) trial
      = pp_test_trial ("metrics TIME PAPI_FP_INS\nthread 0 0 0\nmain; 1 1 2 5 0 70\nwork; 3 0 3 3 70 70\n");

  g_autofree char *definition = g_strndup ((const char *)data, size);
  g_autoptr (GError) error = NULL;
  guint metric;
  PpMistake mistake = { 0 };
  g_autoptr (PpTrial) derived = pp_trial_new_derived (trial, definition, &metric, &mistake, &error);
  g_assert_true ((derived == NULL) == (error != NULL));
  if (derived != NULL)
    g_free (pp_trial_dup_by_function (derived, PP_THREAD_MEAN, (PpMeasure){ metric, PP_VALUE_EXCLUSIVE }));
  else
    g_assert_cmpuint (mistake.start + mistake.length, <=, strlen (definition));
  return 0;
}
