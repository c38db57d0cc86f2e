#include "support/support.h"

#include "model/derive/derive.h"
#include "tiny.h"

static PpTrial *
derive (const PpTrial *trial, const char *definition, PpMeasure *measure)
{
  g_autoptr (GError) error = NULL;
  *measure = (PpMeasure){ 0, PP_VALUE_EXCLUSIVE };
  PpTrial *derived = pp_trial_new_derived (trial, definition, &measure->metric, NULL, &error);
  g_assert_no_error (error);
  return derived;
}

static double
evaluate (const char *definition, int thread, const char *function)
{
  PpMeasure measure;
  g_autoptr (PpTrial) trial = pp_test_trial (TINY);
  g_autoptr (PpTrial) derived = derive (trial, definition, &measure);
  return pp_trial_get_value (derived, thread, pp_test_function (derived, function), measure);
}

static void
test_grammar (void)
{
  pp_assert_near (evaluate ("1 + 2 * 3 - 4 / 2 / 2", 0, "work"), 6);
  pp_assert_near (evaluate ("-(TIME * 1e-6) - -2", 3, "work"), -2);
  pp_assert_near (evaluate ("x = \"TIME\" / calls", 1, "work"), 2e5);
  pp_assert_near (evaluate ("max(1, min(calls, 7), 3) + abs(-1) + sqrt(4) + log(1)", 0, "work"), 10);
}

/* Java ParaProf turns both into 0. */
static void
test_negative_and_undefined (void)
{
  pp_assert_near (evaluate ("TIME - PAPI_FP_INS", 0, "work"), 1e6 - 1e9);
  g_assert_true (isnan (evaluate ("TIME / PAPI_FP_INS", 0, "MPI_Barrier()")));
  g_assert_true (isnan (evaluate ("TIME / PAPI_FP_INS", PP_THREAD_MEAN, "MPI_Barrier()")));
  g_assert_true (isnan (evaluate ("min(1, TIME / PAPI_FP_INS)", 0, "MPI_Barrier()")));
}

/* Java ParaProf gives the mean of the ratios, 770.833, and their sum as the total. */
static void
test_ratio_of_sums (void)
{
  pp_assert_near (evaluate ("PAPI_FP_INS / TIME", PP_THREAD_MEAN, "work"), 800);
  pp_assert_near (evaluate ("PAPI_FP_INS / TIME", PP_THREAD_TOTAL, "work"), 800);
  pp_assert_near (evaluate ("PAPI_FP_INS / TIME", PP_THREAD_MAX, "work"), 1250);
  pp_assert_near (evaluate ("PAPI_FP_INS / TIME", PP_THREAD_MIN, "io"), 0.0005);
  pp_assert_near (evaluate ("2 * TIME", PP_THREAD_TOTAL, "work"), 20e6);

  PpMeasure measure;
  g_autoptr (PpTrial) partial = pp_test_trial ("metrics TIME PAPI_FP_INS\nthread 0 0 0\nf; 1 0 2 2 8 8\n"
                                               "thread 1 0 0\nf; 1 0 90 90 nan nan\n");
  g_autoptr (PpTrial) derived = derive (partial, "PAPI_FP_INS / TIME", &measure);
  pp_assert_near (pp_trial_get_value (derived, PP_THREAD_MEAN, 0, measure), 4);
}

static void
test_units (void)
{
  static const struct
  {
    const char *definition, *name, *shown;
    gboolean additive;
  } cases[] = {
    { "PAPI_FP_INS/TIME", "MFLOP/s", "2 MFLOP/s" },
    { "PAPI_FP_INS/TIME/1000", "GFLOP/s", "2 GFLOP/s" },
    { "PAPI_TOT_INS/PAPI_TOT_CYC", "IPC", "2 instructions/cycle" },
    { "TIME/PAPI_FP_INS", "(TIME/PAPI_FP_INS)", "2 µs/FLOP" },
    { "m = PAPI_L1_DCM/TIME", "m", "2 M misses/s" },
    { "c = TIME/calls", "c", "2 µs/call" },
    { "s = TIME*1e-6", "s", "2 s", TRUE },
    { "d = 2*TIME - TIME", "d", "2 µs", TRUE },
    { "p = 100*PAPI_L1_DCM/PAPI_TOT_INS", "p", "2.0 %" },
    { "\"a=b\" = TIME + PAPI_FP_INS", "a=b", "2", TRUE },
    { "o = TIME + 1", "o", "2 µs" },
  };
  g_autoptr (PpTrial) trial = pp_test_trial ("metrics TIME PAPI_FP_INS PAPI_TOT_INS PAPI_TOT_CYC PAPI_L1_DCM\n"
                                             "f; 1 0 1 1 1 1 1 1 1 1 1 1");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      PpMeasure measure;
      g_autoptr (PpTrial) derived = derive (trial, cases[i].definition, &measure);
      const PpMetric *metric = pp_trial_get_metric (derived, measure.metric);
      g_autofree char *shown = pp_unit_format (&metric->unit, 2, PP_TIME_AUTO);
      g_assert_cmpstr (metric->name, ==, cases[i].name);
      g_assert_cmpstr (shown, ==, cases[i].shown);
      g_assert_cmpint (metric->unit.additive, ==, cases[i].additive);
    }
}

/* Java ParaProf opens its crash report. */
static void
test_mistakes (void)
{
  g_autofree char *nested = g_strnfill (100000, '(');
  const struct
  {
    const char *definition, *message;
    gsize start, length;
  } cases[] = {
    { "TIME/", "missing", 5, 0 },    { "x = TIEM/2", "Did you mean “TIME”", 4, 4 },
    { "(TIME", "“)”", 5, 0 },        { "TIME)", "closes nothing", 4, 1 },
    { "TIME 2", "operator", 5, 1 },  { "\"TIME", "quote", 5, 0 },
    { "min(TIME)", "second", 8, 1 }, { "TIME = 2", "measured", 0, 5 },
    { "", "missing", 0, 0 },         { nested, "nested", PP_MAX_NESTING, 1 },
  };
  g_autoptr (PpTrial) trial = pp_test_trial (TINY);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      PpMistake mistake;
      g_autoptr (GError) error = NULL;
      g_assert_null (pp_trial_new_derived (trial, cases[i].definition, NULL, &mistake, &error));
      pp_assert_contains (error->message, cases[i].message);
      g_assert_cmpuint (mistake.start, ==, cases[i].start);
      g_assert_cmpuint (mistake.length, ==, cases[i].length);
    }
}

static void
test_redefinition (void)
{
  PpMeasure rate, doubled, again;
  g_autoptr (PpTrial) trial = pp_test_trial (TINY);
  g_autoptr (PpTrial) first = derive (trial, "PAPI_FP_INS / TIME", &rate);
  g_autoptr (PpTrial) second = derive (first, "twice = MFLOP/s * 2", &doubled);
  g_autoptr (PpTrial) third = derive (second, "MFLOP/s = PAPI_FP_INS / TIME / 2", &again);
  guint work = pp_test_function (trial, "work");
  g_assert_cmpuint (again.metric, ==, rate.metric);
  pp_assert_near (pp_trial_get_value (second, PP_THREAD_MEAN, work, doubled), 1600);
  pp_assert_near (pp_trial_get_value (third, PP_THREAD_MEAN, work, doubled), 800);
  g_assert_null (pp_trial_new_derived (third, "MFLOP/s = twice", NULL, NULL, NULL));
}

static void
test_rate_stored_by_java (void)
{
  g_autoptr (PpTrial) trial = pp_test_trial ("metrics (PAPI_FP_INS/TIME) TIME PAPI_FP_INS\nthread 0 0 0\n"
                                             "f; 1 0 4 4 1 1 4 4\nthread 1 0 0\nf; 1 0 0 0 3 3 0 0\n");
  g_assert_cmpstr (pp_trial_get_metric (trial, 0)->unit.label, ==, "MFLOP/s");
  g_assert_cmpuint (pp_trial_get_time_metric (trial), ==, 1);
  pp_assert_near (pp_trial_get_value (trial, PP_THREAD_MEAN, 0, (PpMeasure){ 0 }), 1);
}

static void
test_presets (void)
{
  g_autoptr (PpTrial) trial = pp_test_trial (TINY);
  g_autoptr (GArray) presets = pp_derive_list_presets (trial);
  g_assert_cmpuint (presets->len, ==, 1);
  pp_assert_near (evaluate (g_array_index (presets, PpPreset, 0).definition, PP_THREAD_MEAN, "work"), 800);
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/derive/grammar", test_grammar);
  g_test_add_func ("/derive/negative-and-undefined", test_negative_and_undefined);
  g_test_add_func ("/derive/ratio-of-sums", test_ratio_of_sums);
  g_test_add_func ("/derive/units", test_units);
  g_test_add_func ("/derive/mistakes", test_mistakes);
  g_test_add_func ("/derive/redefinition", test_redefinition);
  g_test_add_func ("/derive/rate-stored-by-java", test_rate_stored_by_java);
  g_test_add_func ("/derive/presets", test_presets);
  return g_test_run ();
}
