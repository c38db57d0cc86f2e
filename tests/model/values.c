#include "support/support.h"

#include "model/cube/builder.h"
#include "tiny.h"

static const PpMeasure exclusive = { 0, PP_VALUE_EXCLUSIVE };

/* Java ParaProf adds call paths and samples to the timers that already hold their time. */
static void
test_time_is_counted_once (void)
{
  g_autoptr (PpTrial) trial
      = pp_test_trial ("main; 1 1 4 10\nf; 1 0 6 6\nmain => f; 1 0 6 6\n[SAMPLE] g; 3 0 9 9\n"
                       "[SUMMARY] g; 3 0 9 9\nf [ <n> = <1> ]; 1 0 6 6\nirq(); 1 0 2 2; KTAU_IRQ");
  g_assert_cmpfloat (pp_trial_get_layer_total (trial, 0, PP_LAYER_TIMERS, 0), ==, 10);
  g_assert_cmpfloat (pp_trial_get_layer_total (trial, 0, PP_LAYER_SAMPLES, 0), ==, 9);
  g_assert_cmpfloat (pp_trial_get_layer_total (trial, 0, PP_LAYER_KERNEL, 0), ==, 2);
  g_assert_cmpfloat (pp_trial_get_whole (trial, 0, 0), ==, 10);
}

/* Java ParaProf gives 30.8 % for io on the mean, and 0.4 % for the deviation of work. */
static void
test_percentages (void)
{
  g_autoptr (PpTrial) trial = pp_test_trial (TINY);
  guint io = pp_test_function (trial, "io"), work = pp_test_function (trial, "work");
  pp_assert_near (pp_trial_get_percent (trial, PP_THREAD_MEAN, io, exclusive), 100 * 0.5 / 6.5);
  pp_assert_near (pp_trial_get_percent (trial, PP_THREAD_TOTAL, work, exclusive), 100 * 10.0 / 26);
  pp_assert_near (pp_trial_get_percent (trial, 0, work, exclusive), 12.5);
  pp_assert_near (pp_trial_get_percent (trial, PP_THREAD_STDDEV, work, exclusive), 100 * sqrt (1.25) / 2.5);
  g_assert_true (isnan (pp_trial_get_percent (trial, 0, work, (PpMeasure){ 0, PP_VALUE_CALLS })));

  g_autoptr (PpTrial) rootless = pp_test_trial ("a; 1 0 3 3\nb; 1 0 1 1");
  pp_assert_near (pp_trial_get_percent (rootless, 0, 0, exclusive), 75);
}

/* Java ParaProf's minimum of io, 2 s, is above its mean. */
static void
test_one_population (void)
{
  g_autoptr (PpTrial) trial = pp_test_trial (TINY);
  guint io = pp_test_function (trial, "io");
  const double expected[PP_N_SUMMARIES] = { 0.5e6, 2e6, 0, 2e6, sqrt (0.75) * 1e6, 2e6, 0, 2e6 };
  for (int s = 0; s < PP_N_SUMMARIES; s++)
    pp_assert_near (pp_trial_get_value (trial, -1 - s, io, exclusive), expected[s]);
  g_assert_cmpuint (pp_trial_get_stats (trial, exclusive)[io].n, ==, 1);
  pp_assert_near (pp_trial_get_value (trial, PP_THREAD_MEAN, io, (PpMeasure){ 0, PP_VALUE_CALLS }), 0.25);
  pp_assert_near (pp_trial_get_value (trial, PP_THREAD_MEAN, io, (PpMeasure){ 0, PP_VALUE_EXCLUSIVE_PER_CALL }), 2e6);

  guint work = pp_test_function (trial, "work");
  pp_assert_near (pp_trial_get_imbalance (trial, work, exclusive), 1.6);
  g_assert_cmpuint (pp_trial_get_stats (trial, exclusive)[work].max_thread, ==, 3);
}

/* Java ParaProf averages each field apart, and gives a total of 1325. */
static void
test_events_are_pooled (void)
{
  g_autoptr (PpTrial) trial = pp_test_trial (TINY);
  g_autofree PpSamples *heap = pp_trial_dup_samples (trial, PP_THREAD_MEAN);
  pp_assert_near (heap->count * heap->mean, 590);
  g_assert_cmpfloat (heap->max, ==, 90);
  g_assert_cmpfloat (heap->min, ==, 10);
}

static void
test_small_spread_around_a_large_mean (void)
{
  g_autoptr (PpTrial) trial = pp_test_trial ("thread 0 0 0\nf; 1 0 1000000000000001 0\n"
                                             "thread 1 0 0\nf; 1 0 1000000000000003 0\n");
  pp_assert_near (pp_trial_get_value (trial, PP_THREAD_STDDEV, 0, exclusive), 1);
}

static void
give_summary (PpFeed *feed, PpSummary summary, double calls, double time)
{
  double *row = pp_feed_get_row (feed, pp_feed_find_function (feed, pp_span ("f"), pp_span ("")));
  row[PP_COLUMN_CALLS] = calls;
  row[PP_COLUMN_EXCLUSIVE (0)] = row[PP_COLUMN_INCLUSIVE (0)] = time;
  pp_feed_end_summary (feed, summary);
}

static void
test_summary_only (void)
{
  g_autoptr (PpBuilder) builder = pp_builder_new ();
  pp_builder_add_metric (builder, "TIME", NULL);
  PpFeed *feed = pp_builder_get_feed (builder, 0);
  give_summary (feed, PP_THREAD_TOTAL, 2, 8);
  give_summary (feed, PP_THREAD_MEAN, 0.5, 2);
  give_summary (feed, PP_THREAD_MEAN_PRESENT, 1, 4);
  give_summary (feed, PP_THREAD_STDDEV_PRESENT, 0, 1);
  give_summary (feed, PP_THREAD_MAX, 1, 5);
  g_autoptr (PpTrial) trial = pp_builder_finish (builder, "", NULL);

  g_assert_cmpuint (pp_trial_get_population (trial), ==, 4);
  g_assert_cmpuint (pp_trial_get_stats (trial, exclusive)->n, ==, 2);
  pp_assert_near (pp_trial_get_value (trial, PP_THREAD_MEAN, 0, exclusive), 2);
  pp_assert_near (pp_trial_get_value (trial, PP_THREAD_MAX, 0, exclusive), 5);
  pp_assert_near (pp_trial_get_value (trial, PP_THREAD_STDDEV, 0, exclusive), sqrt (4.5));
  pp_assert_near (pp_trial_get_percent (trial, PP_THREAD_MEAN, 0, exclusive), 100);
}

static void
test_values_in_any_order (void)
{
  g_autoptr (PpTrial) trial = pp_test_trial (TINY);
  const guint lists[][4] = { { 0, 1, 2, PP_NONE }, { 2, PP_NONE, 0, 2 } };
  for (guint list = 0; list < G_N_ELEMENTS (lists); list++)
    for (int thread = -PP_N_SUMMARIES; thread < (int)pp_trial_get_n_threads (trial); thread++)
      {
        g_autofree double *values = pp_trial_dup_values (trial, thread, lists[list], 4, exclusive);
        for (guint i = 0; i < 4; i++)
          {
            guint function = lists[list][i];
            double expected = function != PP_NONE ? pp_trial_get_value (trial, thread, function, exclusive) : NAN;
            g_assert_true (values[i] == expected || (isnan (values[i]) && isnan (expected)));
          }
      }
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/values/time-is-counted-once", test_time_is_counted_once);
  g_test_add_func ("/values/percentages", test_percentages);
  g_test_add_func ("/values/one-population", test_one_population);
  g_test_add_func ("/values/events-are-pooled", test_events_are_pooled);
  g_test_add_func ("/values/small-spread-around-a-large-mean", test_small_spread_around_a_large_mean);
  g_test_add_func ("/values/summary-only", test_summary_only);
  g_test_add_func ("/values/any-order", test_values_in_any_order);
  return g_test_run ();
}
