#include "support/support.h"

#include "model/cube/builder.h"
#include "model/cube/edits.h"
#include "model/parallel.h"

static const PpMeasure exclusive = { 0, PP_VALUE_EXCLUSIVE };

static void
test_threads_are_sorted (void)
{
  g_autoptr (PpTrial) trial = pp_test_trial ("thread 2000000000 0 0\nlate; 1 0 1 1\nboth; 1 0 2 2\n"
                                             "thread 7 0 1\nboth; 1 0 3 3\nearly; 1 0 4 4\n");
  g_assert_cmpint (pp_trial_get_thread_id (trial, 0).node, ==, 7);
  g_assert_cmpuint (pp_trial_find_function (trial, "both"), ==, 0);
  g_assert_cmpuint (pp_trial_find_function (trial, "late"), ==, 2);
  g_assert_cmpfloat (pp_trial_get_value (trial, 1, 0, exclusive), ==, 2);
  g_assert_cmpfloat (pp_trial_get_value (trial, 1, 2, exclusive), ==, 1);
  g_assert_true (isnan (pp_trial_get_value (trial, 1, 1, exclusive)));

  int thread = 0;
  g_autoptr (GError) error = NULL;
  g_assert_true (pp_trial_parse_thread (trial, "2000000000", &thread, NULL) && thread == 1);
  g_assert_true (pp_trial_parse_thread (trial, "7,0,1", &thread, NULL) && thread == 0);
  g_assert_true (pp_trial_parse_thread (trial, "total", &thread, NULL) && thread == PP_THREAD_TOTAL);
  g_assert_false (pp_trial_parse_thread (trial, "8", &thread, &error));
  g_assert_error (error, PP_ERROR, PP_ERROR_USAGE);
  g_autofree char *label = pp_trial_dup_thread_label (trial, 0);
  g_assert_cmpstr (label, ==, "node 7, thread 1");
}

static void
test_equal_names_add_up (void)
{
  g_autoptr (PpTrial) trial = pp_test_trial ("two  spaces ; 1 0 2 2; B | A\ntwo spaces; 1 0 3 3; C\n"
                                             "event e; 1 2 2 2 4\nevent e  ; 3 6 6 6 108\n");
  g_assert_cmpuint (pp_trial_get_n_functions (trial), ==, 1);
  g_assert_cmpfloat (pp_trial_get_value (trial, 0, 0, exclusive), ==, 5);
  g_autofree char *groups = pp_trial_dup_function_groups (trial, 0, ",");
  g_assert_cmpstr (groups, ==, "A,B,C");
  g_autofree PpSamples *samples = pp_trial_dup_samples (trial, 0);
  g_assert_cmpmem (samples, sizeof *samples, (&(PpSamples){ 4, 6, 2, 5, 112 }), sizeof *samples);
}

static void
test_long_names_stay_apart (void)
{
  enum
  {
    LENGTH = 203
  };
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < 2 * LENGTH; i++)
    {
      g_autofree char *name = g_strnfill (LENGTH, 'a');
      name[i % LENGTH] = 'b';
      g_string_append_printf (text, "%s; 1 0 1 1\n", name);
    }
  g_autoptr (PpTrial) trial = pp_test_trial (text->str);
  g_assert_cmpuint (pp_trial_get_n_functions (trial), ==, LENGTH);
  for (guint f = 0; f < LENGTH; f++)
    g_assert_cmpfloat (pp_trial_get_value (trial, 0, f, exclusive), ==, 2);
}

static void
test_metadata_is_shared (void)
{
  g_autoptr (PpTrial) trial = pp_test_trial ("thread 1 0 0\nmeta host; b\nmeta os; linux\nmeta extra; x\nf; 1 0 1 1\n"
                                             "thread 0 0 0\nmeta host; a\nmeta os; old\nmeta os; linux\nmeta cpu; z\n");
  guint n;
  const PpAttribute *const *shared = pp_trial_get_metadata (trial, &n);
  g_assert_cmpuint (n, ==, 2);
  g_assert_cmpstr (shared[0]->key, ==, "cpu");
  g_assert_cmpstr (shared[1]->value, ==, "linux");
  g_assert_cmpstr (pp_trial_lookup_metadata (trial, 1, "host"), ==, "b");
  g_assert_cmpstr (pp_trial_lookup_metadata (trial, 1, "cpu"), ==, "z");
  g_assert_null (pp_trial_lookup_metadata (trial, 0, "extra"));
  g_assert_null (pp_trial_lookup_metadata (trial, PP_THREAD_MEAN, "host"));
}

static void
test_snapshot_intervals (void)
{
  g_autoptr (PpTrial) trial = pp_test_trial ("init; 1 0 5 5\nevent e; 1 2 2 2 4\nsnapshot one; 10\n"
                                             "solve; 2 0 7 7\ninit; 1 0 5 5\nevent e; 2 4 2 3 20\nsnapshot two; 20\n");
  guint solve = pp_test_function (trial, "solve"), init = pp_test_function (trial, "init");
  g_assert_cmpuint (pp_trial_get_n_snapshots (trial), ==, 2);
  g_assert_cmpfloat (pp_trial_get_value (trial, 0, init, exclusive), ==, 5);

  g_autoptr (PpTrial) second = pp_trial_new_interval (trial, 0, 1);
  g_assert_cmpfloat (pp_trial_get_value (second, PP_THREAD_MEAN, solve, exclusive), ==, 7);
  g_assert_true (isnan (pp_trial_get_value (second, 0, init, exclusive)));
  g_autofree PpSamples *samples = pp_trial_dup_samples (second, 0);
  g_assert_cmpfloat (samples->mean, ==, 4);
  g_assert_true (isnan (samples->min));

  g_autoptr (PpTrial) first = pp_trial_new_interval (trial, PP_NONE, 0);
  g_assert_cmpfloat (pp_trial_get_whole (first, 0, 0), ==, 5);
}

static void
test_variants_outlive_their_source (void)
{
  PpTrial *trial = pp_test_trial ("thread 0 0 0\nf; 1 0 1 1; A\nthread 1 0 0\nf; 1 0 3 3\nthread 2 0 0\nf; 1 0 5 5\n");
  g_assert_cmpfloat (pp_trial_get_value (trial, PP_THREAD_MEAN, 0, exclusive), ==, 3);
  PpTrial *subset = pp_trial_new_subset (trial, (guint[]){ 1, 2 }, 2);
  g_autoptr (PpTrial) regrouped = pp_trial_new_regrouped (subset, (guint[]){ 0 }, 1, "B");
  g_assert_cmpuint (pp_trial_find_group (trial, "B"), ==, PP_NONE);
  pp_trial_unref (trial);
  pp_trial_unref (subset);
  g_assert_cmpfloat (pp_trial_get_value (regrouped, PP_THREAD_MEAN, 0, exclusive), ==, 4);
  g_assert_true (pp_function_is_in_group (pp_trial_get_function (regrouped, 0), pp_trial_find_group (regrouped, "B")));
}

static void
test_refusals (void)
{
  g_autoptr (GError) twice = NULL;
  g_autoptr (PpBuilder) builder = pp_builder_new ();
  pp_builder_add_metric (builder, "TIME", NULL);
  pp_feed_end_thread (pp_builder_get_feed (builder, 0), (PpThreadId){ 3 });
  pp_feed_end_thread (pp_builder_get_feed (builder, 0), (PpThreadId){ 3 });
  g_assert_null (pp_builder_finish (builder, "", &twice));
  pp_assert_contains (twice->message, "3,0,0");

  g_autoptr (GError) deep = NULL;
  g_autoptr (PpBuilder) other = pp_builder_new ();
  pp_builder_add_metric (other, "TIME", NULL);
  guint leaf = pp_builder_add_function (other, pp_span ("f"), pp_span (""));
  for (guint depth = 1, path = leaf; depth <= PP_MAX_PATH_DEPTH; depth++)
    path = pp_builder_add_path (other, path, leaf, pp_span (""));
  g_assert_null (pp_builder_finish (other, "", &deep));
  pp_assert_contains (deep->message, "deeper");
}

#define N_RANDOM_THREADS 300
#define N_RANDOM_NAMES 1500

static void
feed_random_thread (gsize item, guint worker, gpointer builder)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (item);
  PpFeed *feed = pp_builder_get_feed (builder, worker);
  for (guint i = 0; i < N_RANDOM_NAMES / 2; i++)
    {
      int n = g_rand_int_range (random, 0, N_RANDOM_NAMES);
      g_autofree char *name = g_strdup_printf ("f%d => g%d", n % 7, n);
      double *row
          = pp_feed_get_row (feed, pp_feed_find_function (feed, pp_span (name), pp_span (item % 2 ? "A" : "B")));
      row[PP_COLUMN_CALLS] = n;
      pp_accumulate (&row[PP_COLUMN_EXCLUSIVE (0)], g_rand_double (random));
    }
  pp_feed_end_thread (feed, (PpThreadId){ N_RANDOM_THREADS - item });
}

static char *
describe_random_trial (guint jobs)
{
  pp_parallel_set_jobs (jobs);
  g_autoptr (PpBuilder) builder = pp_builder_new ();
  pp_builder_add_metric (builder, "TIME", NULL);
  pp_parallel_for (N_RANDOM_THREADS, feed_random_thread, builder);
  g_autoptr (PpTrial) trial = pp_builder_finish (builder, "", NULL);

  GString *out = g_string_new (NULL);
  for (guint f = 0; f < pp_trial_get_n_measured (trial); f++)
    {
      const PpFunction *function = pp_trial_get_function (trial, f);
      double number = g_ascii_strtod (function->routine->name + 1, NULL);
      g_assert_cmpfloat (pp_trial_get_stats (trial, (PpMeasure){ 0, PP_VALUE_CALLS })[f].mean, ==, number);
      const PpStats *stats = &pp_trial_get_stats (trial, exclusive)[f];
      pp_trial_append_function_name (trial, f, out);
      g_string_append_printf (out, " %u %a %a %u\n", function->groups[0], stats->sum, stats->squares,
                              stats->max_thread);
    }
  pp_parallel_set_jobs (0);
  return g_string_free (out, FALSE);
}

static void
test_same_on_any_cores (void)
{
  g_autofree char *serial = describe_random_trial (1);
  g_autofree char *parallel = describe_random_trial (5);
  g_assert_true (g_str_equal (serial, parallel));
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/cube/threads-are-sorted", test_threads_are_sorted);
  g_test_add_func ("/cube/equal-names-add-up", test_equal_names_add_up);
  g_test_add_func ("/cube/long-names-stay-apart", test_long_names_stay_apart);
  g_test_add_func ("/cube/metadata-is-shared", test_metadata_is_shared);
  g_test_add_func ("/cube/snapshot-intervals", test_snapshot_intervals);
  g_test_add_func ("/cube/variants-outlive-their-source", test_variants_outlive_their_source);
  g_test_add_func ("/cube/refusals", test_refusals);
  g_test_add_func ("/cube/same-on-any-cores", test_same_on_any_cores);
  return g_test_run ();
}
