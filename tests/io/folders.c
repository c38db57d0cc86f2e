/* Which files make up a run. */
#include "support/compare.h"

#include <unistd.h>

static const char *
write_profile (const char *name, const char *metric, int value)
{
  g_autofree char *text = g_strdup_printf (
      "1 templated_functions_MULTI_%s\n# Name\n\"f\" 1 0 %d %d 0 GROUP=\"A\"\n0 aggregates\n", metric, value, value);
  return pp_test_write (name, text, -1);
}

static PpLoaded *
load (const char *const *paths, const PpLoadOptions *options)
{
  g_autoptr (GError) error = NULL;
  PpLoaded *loaded = pp_load (paths, options, &error);
  g_assert_no_error (error);
  return loaded;
}
#define PATHS(...) ((const char *const[]){ __VA_ARGS__, NULL })

static void
test_clutter (void)
{
  const char *first = write_profile ("run/profile.0.0.0", "TIME", 1),
             *second = write_profile ("run/profile.7.0.0", "TIME", 2);
  const char *backup = write_profile ("run/profile.0.0.0~", "TIME", 100),
             *mean = write_profile ("run/profile.Mean", "TIME", 100);
  pp_test_write ("run/._profile.0.0.0", "junk", -1);
  pp_test_write ("run/slurm.1.2.3", "junk", -1);
  write_profile ("run/dump.0.0.0", "TIME", 100);
  write_profile ("run/spawn-1/profile.0.0.0", "TIME", 100);

  g_autoptr (PpLoaded) folder = load (PATHS (pp_test_scratch ("run")), NULL);
  pp_assert_near (pp_test_exclusive (folder->trials->pdata[0], PP_THREAD_TOTAL, "f"), 3);
  g_assert_cmpint (pp_trial_get_thread_id (folder->trials->pdata[0], 1).node, ==, 7);
  pp_assert_contains (folder->notes->pdata[0], "Reading profile.*. It also holds dump.*");
  pp_assert_contains (folder->further->pdata[0], "run/spawn-1");

  g_autoptr (PpLoaded) listed = load (PATHS (first, backup, second, mean), NULL),
                       stem = load (PATHS (pp_test_scratch ("run/profile")), NULL);
  g_assert_cmpuint (listed->trials->len, ==, 1);
  pp_test_assert_same (listed->trials->pdata[0], folder->trials->pdata[0]);
  pp_test_assert_same (stem->trials->pdata[0], folder->trials->pdata[0]);
}

static void
test_renamed_rank (void)
{
  const char *first = write_profile ("run/profile.0.0.0", "TIME", 1);
  const char *renamed = write_profile ("run/profile.1.0.0 (1).txt", "TIME", 2);
  write_profile ("metrics/MULTI__TIME/profile.0.0.0", "TIME", 1);
  write_profile ("metrics/MULTI__TIME/profile.10.0.0.bak", "TIME", 2);
  const char *const *cases[]
      = { PATHS (pp_test_scratch ("run")), PATHS (first, renamed), PATHS (pp_test_scratch ("metrics")) };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      g_assert_null (pp_load (cases[i], NULL, &error));
      pp_assert_contains (error->message, "This thread has no other profile");
      g_autoptr (PpLoaded) rest = load (cases[i], &(PpLoadOptions){ .keep_going = TRUE });
      g_assert_cmpuint (rest->problems->len, ==, 1);
      pp_assert_near (pp_test_exclusive (rest->trials->pdata[0], PP_THREAD_TOTAL, "f"), 1);
    }
  g_autoptr (PpLoaded) alone = load (PATHS (renamed), NULL);
  pp_assert_near (pp_test_exclusive (alone->trials->pdata[0], PP_THREAD_TOTAL, "f"), 2);
}

static void
test_metrics (void)
{
  write_profile ("run/MULTI__A/profile.0.0.0", "CPU_TIME", 1);
  write_profile ("run/MULTI__A/profile.1.0.0", "CPU_TIME", 2);
  write_profile ("run/MULTI__B/profile.0.0.0", "P_WALL_CLOCK_TIME", 3);
  g_autoptr (PpLoaded) loaded
      = load (PATHS (pp_test_scratch ("run/MULTI__A"), pp_test_scratch ("run/MULTI__B/")), NULL);
  g_autoptr (PpTrial) trial = pp_test_repack (loaded->trials->pdata[0]);
  g_assert_cmpstr (pp_trial_get_metric (trial, 0)->name, ==, "P_WALL_CLOCK_TIME");
  g_assert_true (isnan (pp_test_exclusive (trial, 1, "f")));
  pp_assert_near (pp_trial_get_value (trial, PP_THREAD_TOTAL, 0, (PpMeasure){ 0, PP_VALUE_CALLS }), 2);
  pp_assert_contains (loaded->notes->pdata[0], "1 thread has no file");

  write_profile ("run/MULTI__B/profile.1.0.0", "OTHER", 3);
  g_autofree char *message = pp_test_dup_load_error (pp_test_scratch ("run"));
  pp_assert_contains (message, "profile.1.0.0:2: It holds the metric OTHER");
}

static void
assert_run_fails (const char *part)
{
  g_autofree char *message = pp_test_dup_load_error (pp_test_scratch ("run"));
  pp_assert_contains (message, part);
}

static void
test_no_part_goes_unnoticed (void)
{
  g_autoptr (GBytes) text = pp_test_read (write_profile ("run/profile.0.0.0", "TIME", 1)), zipped = pp_test_gzip (text);
  const char *twin = pp_test_write_bytes ("run/profile.0.0.0.gz", zipped);
  g_autoptr (PpTrial) trial = pp_test_load (pp_test_scratch ("run"));
  pp_assert_near (pp_test_exclusive (trial, PP_THREAD_TOTAL, "f"), 1);
  write_profile ("run/profile.0.0.0", "TIME", 2);
  assert_run_fails ("already holds this thread");
  unlink (twin);

  pp_test_write ("run/profile.1.0.0.bz2", "BZh9", -1);
  assert_run_fails ("profile.1.0.0.bz2");
  g_assert_cmpint (symlink ("purged", pp_test_scratch ("run/MULTI__TIME")), ==, 0);
  assert_run_fails ("MULTI__TIME");
}

static void
test_hints_at_losses (void)
{
  const char *const whole[] = { "run/profile.0.0.0", "run/profile.1.0.0", "run/profile.5.0.0" };
  for (gsize i = 0; i < G_N_ELEMENTS (whole); i++)
    pp_test_write (whole[i], "0 templated_functions_MULTI_TIME\n#\n0 aggregates\n1 userevents\n#\n\"e\" 1 1 1 1 1\n",
                   -1);
  write_profile ("run/profile.3.0.0", "TIME", 1);
  g_autoptr (PpLoaded) loaded = load (PATHS (pp_test_scratch ("run")), NULL);
  g_assert_cmpuint (loaded->notes->len, ==, 2);
  g_assert_cmpstr (loaded->notes->pdata[0], ==, "2 ranks have no profile, starting with rank 2.");
  pp_assert_contains (loaded->notes->pdata[1], "profile.3.0.0: Only this rank has no user events");
}

static void
test_folders_named_like_files (void)
{
  write_profile ("app.1.0.2/profile.0.0.0", "TIME", 1);
  write_profile ("app.new/profile.0.0.0", "TIME", 2);
  g_autoptr (PpLoaded) loaded = load (PATHS (pp_test_scratch ("app.1.0.2"), pp_test_scratch ("app.new")), NULL);
  g_assert_cmpuint (loaded->trials->len, ==, 2);
}

static void
test_node_without_mpi (void)
{
  write_profile ("run/profile.-1.0.0", "TIME", 1);
  g_autoptr (PpTrial) alone = pp_test_load (pp_test_scratch ("run"));
  g_assert_cmpint (pp_trial_get_thread_id (alone, 0).node, ==, 0);
  write_profile ("run/profile.0.0.0", "TIME", 1);
  g_autofree char *message = pp_test_dup_load_error (pp_test_scratch ("run"));
  pp_assert_contains (message, "profile.-1.0.0: This process never started MPI");
}

static void
test_ranks_apply_to_every_format (void)
{
  const char *const runs[] = { "tiny", "heat/merged", "heat/snapshots", "seeds/ppk/tiny.ppk" };
  for (gsize i = 0; i < G_N_ELEMENTS (runs); i++)
    {
      g_autoptr (PpLoaded) some = load (PATHS (pp_test_data (runs[i])), &(PpLoadOptions){ .ranks = "3:1-2" });
      g_autoptr (PpLoaded) share = load (PATHS (pp_test_data (runs[i])), &(PpLoadOptions){ .share = 1, .n_shares = 2 });
      g_assert_cmpuint (pp_trial_get_n_threads (some->trials->pdata[0]), ==, 3);
      g_assert_cmpint (pp_trial_get_thread_id (share->trials->pdata[0], 1).node, ==, 3);
      g_autoptr (GError) error = NULL;
      g_assert_null (pp_load (PATHS (pp_test_data (runs[i])), &(PpLoadOptions){ .ranks = "0,9" }, &error));
      g_assert_cmpstr (error->message, ==, "No profile for rank 9");
    }
}

static void
test_events_from_another_metric (void)
{
  pp_test_write ("run/MULTI__A/profile.0.0.0", "0 templated_functions_MULTI_TIME\n#\n0 aggregates\n", -1);
  pp_test_write ("run/MULTI__B/profile.0.0.0",
                 "0 templated_functions_MULTI_B\n#\n0 aggregates\n1 userevents\n#\n\"e\" 7 1 1 1 7\n", -1);
  g_autoptr (PpTrial) trial = pp_test_load (pp_test_scratch ("run"));
  pp_assert_near (pp_trial_get_cells (trial, 0)->samples[0].count, 7);
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/folders/clutter", test_clutter);
  g_test_add_func ("/folders/renamed-rank", test_renamed_rank);
  g_test_add_func ("/folders/metrics", test_metrics);
  g_test_add_func ("/folders/no-part-goes-unnoticed", test_no_part_goes_unnoticed);
  g_test_add_func ("/folders/hints-at-losses", test_hints_at_losses);
  g_test_add_func ("/folders/named-like-files", test_folders_named_like_files);
  g_test_add_func ("/folders/node-without-mpi", test_node_without_mpi);
  g_test_add_func ("/folders/ranks-apply-to-every-format", test_ranks_apply_to_every_format);
  g_test_add_func ("/folders/events-from-another-metric", test_events_from_another_metric);
  return g_test_run ();
}
