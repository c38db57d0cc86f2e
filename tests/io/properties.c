/* What must hold for any trial, tried on seeded random ones. */
#include "model/cube/builder.h"
#include "model/parallel.h"
#include "support/compare.h"

#define N_SEEDS 12

static char *
make_name (GRand *random, guint number)
{
  const char *const parts[]
      = { "f", "\"", " x", "&", "<T>", "::", "=", "é", "\xf0\x9f\x98\x80", "]]>", "\t.", " => g" };
  GString *name = g_string_new ("n");
  for (int i = g_rand_int_range (random, 0, 5); i > 0; i--)
    g_string_append (name, parts[g_rand_int_range (random, 0, G_N_ELEMENTS (parts))]);
  g_string_append_printf (name, "%u", number);
  return g_string_free (name, FALSE);
}

static double
make_value (GRand *random)
{
  double value = g_rand_double (random) * pow (10, g_rand_int_range (random, -3, 13));
  return g_rand_boolean (random) ? floor (value) : value;
}

static void
feed_thread (PpFeed *feed, GRand *random, GPtrArray *names, guint n_metrics)
{
  for (guint f = 0; f < names->len; f++)
    {
      if (f > 0 && g_rand_int_range (random, 0, 4) == 0)
        continue;
      double *row = pp_feed_get_row (
          feed, pp_feed_find_function (feed, pp_span (names->pdata[f]), pp_span (f % 2 ? "A|B" : "")));
      gsize n_columns = PP_COLUMN_EXCLUSIVE (f % 7 == 6 ? 1 : n_metrics);
      for (gsize column = 0; column < n_columns; column++)
        row[column] = make_value (random);
    }
  for (guint i = 0; i < 3; i++)
    {
      PpSpan name = pp_span (names->pdata[g_rand_int_range (random, 0, names->len)]);
      pp_feed_add_samples (feed, pp_feed_find_event (feed, name),
                           &(PpSamples){ 1 + floor (make_value (random)), make_value (random), 0, 1, 2 });
      pp_feed_add_metadata (feed, pp_span (names->pdata[i]), i > 0 ? name : pp_span ("the\nsame <&>"));
    }
}

static PpTrial *
make_trial (guint seed, guint n_threads, guint n_functions)
{
  const char *const metrics[] = { "TIME", "CPU_TIME", "PAPI_FP_INS" };
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (PpBuilder) builder = pp_builder_new ();
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  guint n_metrics = 1 + seed % G_N_ELEMENTS (metrics);
  for (guint m = 0; m < n_metrics; m++)
    pp_builder_add_metric (builder, metrics[m], NULL);
  for (guint f = 0; f < n_functions; f++)
    g_ptr_array_add (names, make_name (random, f));
  for (guint t = 0; t < n_threads; t++)
    {
      feed_thread (pp_builder_get_feed (builder, 0), random, names, n_metrics);
      pp_feed_end_thread (pp_builder_get_feed (builder, 0), (PpThreadId){ t / 2 * 3, seed % 2, t % 2 });
    }
  return pp_builder_finish (builder, "random", NULL);
}

static void
test_round_trips (void)
{
  for (guint seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (PpTrial) trial = make_trial (seed, 1 + seed % 5, 30), packed = pp_test_repack (trial);
      g_autofree char *folder = g_strdup_printf ("dump-%u", seed);
      g_assert_true (pp_save_profiles (packed, pp_test_scratch (folder), NULL, 0, PP_TEST_SAVE_DEFAULTS, NULL));
      g_autoptr (PpTrial) dumped = pp_test_load (pp_test_scratch (folder));
      pp_test_assert_same (trial, dumped);
    }
}

static GBytes *
repack_with_jobs (const char *input, guint jobs)
{
  pp_parallel_set_jobs (jobs);
  g_autoptr (PpTrial) trial = pp_test_load (input);
  g_assert_true (pp_save_ppk (trial, pp_test_scratch ("out.ppk"), &(PpSaveOptions){ .overwrite = TRUE }, NULL));
  pp_parallel_set_jobs (0);
  return pp_test_read (pp_test_scratch ("out.ppk"));
}

/* The large run takes many gzip members and several windows. */
static void
test_any_number_of_jobs (void)
{
  g_autoptr (PpTrial) large = make_trial (2, 600, 300), small = make_trial (1, 24, 100);
  g_assert_true (pp_save_ppk (large, pp_test_scratch ("large.ppk"), PP_TEST_SAVE_DEFAULTS, NULL));
  g_assert_true (pp_save_profiles (small, pp_test_scratch ("text"), NULL, 0, PP_TEST_SAVE_DEFAULTS, NULL));
  const char *const inputs[] = { pp_test_scratch ("large.ppk"), pp_test_scratch ("text"), pp_test_data ("heat/merged"),
                                 pp_test_data ("heat/snapshots") };
  for (gsize i = 0; i < G_N_ELEMENTS (inputs); i++)
    {
      g_autoptr (GBytes) one = repack_with_jobs (inputs[i], 1), many = repack_with_jobs (inputs[i], 7);
      g_assert_true (g_bytes_equal (one, many));
      g_autoptr (GBytes) original = pp_test_read (inputs[0]);
      g_assert_true (i > 0 || g_bytes_equal (one, original));
    }
}

static void
test_summaries (void)
{
  for (guint seed = 0; seed < N_SEEDS; seed++)
    {
      const int n = 50;
      g_autoptr (PpTrial) trial = make_trial (seed, n, 20);
      for (guint f = 0; f < pp_trial_get_n_measured (trial); f++)
        {
          g_autofree double *values = pp_trial_dup_by_thread (trial, f, (PpMeasure){ 0 });
          long double sum = 0, squares = 0;
          for (int t = 0; t < n; t++)
            sum += values[t] = isnan (values[t]) ? 0 : values[t];
          for (int t = 0; t < n; t++)
            squares += (values[t] - sum / n) * (values[t] - sum / n);
          pp_assert_near (pp_trial_get_value (trial, PP_THREAD_TOTAL, f, (PpMeasure){ 0 }), (double)sum);
          pp_assert_near (pp_trial_get_value (trial, PP_THREAD_MEAN, f, (PpMeasure){ 0 }), (double)(sum / n));
          pp_assert_near (pp_trial_get_value (trial, PP_THREAD_STDDEV, f, (PpMeasure){ 0 }),
                          (double)sqrtl (squares / n));
        }
    }
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/properties/round-trips", test_round_trips);
  g_test_add_func ("/properties/any-number-of-jobs", test_any_number_of_jobs);
  g_test_add_func ("/properties/summaries", test_summaries);
  return g_test_run ();
}
