#include "model/trace/query/replay.h"
#include "trace/script.h"

#include <glib/gstdio.h>

static const PpTauLayout usual = { sizeof (PpTauRecord) };

static PpLoaded *
try_load (const char *path, gboolean keep_going, GError **error)
{
  return pp_load ((const char *const[]){ path, NULL },
                  &(PpLoadOptions){ .prefer_traces = TRUE, .keep_going = keep_going }, error);
}

static void
test_merged_is_the_same (void)
{
  g_autoptr (PpSelection) apart = select_trace (pp_test_data ("heat/trace")),
                          merged = select_trace (pp_test_data ("heat/trace-merged"));
  g_assert_cmpuint (pp_trial_get_trace (apart->trial)->n_messages, ==, 160);
  g_assert_cmpuint (pp_trial_get_trace (apart->trial)->n_unpaired, ==, 0);
  g_assert_cmpuint (pp_trial_get_n_threads (merged->trial), ==, 4);
  for (guint t = 0; t < 4; t++)
    {
      g_autoptr (PpReplay) first = pp_replay_new (apart->trial, t), second = pp_replay_new (merged->trial, t);
      for (const PpTraced *a; (a = pp_replay_next (first)) != NULL;)
        {
          const PpTraced *b = pp_replay_next (second);
          g_assert_true (b != NULL && a->kind == b->kind && a->time == b->time && a->function == b->function
                         && a->value == b->value);
          if (a->kind == PP_TRACED_MESSAGE)
            g_assert_cmpmem (a->end, sizeof *a->end, b->end, sizeof *b->end);
        }
      g_assert_null (pp_replay_next (second));
    }
}

static void
check_against_profile (const char *folder)
{
  g_autoptr (PpSelection) traced = select_trace (folder);
  g_autoptr (PpTrial) measured = pp_test_load (folder);
  g_assert_null (pp_trial_get_trace (measured));
  g_assert_cmpuint (pp_trial_get_n_threads (traced->trial), ==, pp_trial_get_n_threads (measured));
  for (int t = 0; t < (int)pp_trial_get_n_threads (measured); t++)
    for (guint f = 0; f < pp_trial_get_n_measured (measured); f++)
      for (PpValue value = 0; value < PP_N_VALUES; value++)
        {
          g_autofree char *name = pp_trial_dup_function_name (measured, f);
          PpMeasure measure = { 0, value };
          double expected = pp_trial_get_value (measured, t, f, measure);
          gboolean is_count = value == PP_VALUE_CALLS || value == PP_VALUE_CHILDREN;
          if (is_count ? expected > 0 : expected > 10000)
            g_assert_cmpfloat_with_epsilon (
                pp_trial_get_value (traced->trial, t, pp_trial_find_function (traced->trial, name), measure), expected,
                is_count ? 0.5 : expected / 100);
        }
}

static void
test_profile_of_the_same_run (void)
{
  check_against_profile (pp_test_data ("heat/trace"));
  check_against_profile (pp_test_data ("odd/trace-threads-metrics"));

  g_autoptr (PpSelection) heat = select_trace (pp_test_data ("heat/trace"));
  g_assert_cmpfloat (pp_test_value (heat->trial, 1, "Loop: relax:26", PP_VALUE_CALLS), ==, 61);
  g_assert_cmpfloat (get_samples (heat->trial, 1, "Rows relaxed").count, ==, 20);
  g_assert_cmpfloat (get_samples (heat->trial, 1, "Message size sent to all nodes").mean, ==, 2400);
  g_assert_cmpstr (pp_trial_lookup_metadata (heat->trial, 1, "pid"), ==, "24017");
}

static void
test_big_endian_with_a_counter (void)
{
  g_autoptr (PpSelection) selection = select_trace (pp_test_data ("odd/trace-big-endian"));
  const PpTrial *trial = selection->trial;
  g_assert_cmpuint (pp_trial_get_n_threads (trial), ==, 4);
  g_assert_cmpstr (pp_trial_get_metric (trial, 1)->name, ==, "CPU_TIME");
  /* From the readings in the records. */
  g_assert_cmpfloat (
      pp_trial_get_value (trial, 0, pp_test_function (trial, "MPI_Init()"), (PpMeasure){ 1, PP_VALUE_EXCLUSIVE }), ==,
      25087 - 2932);
  g_assert_cmpfloat (pp_trial_get_whole (trial, 0, 1), ==, 54205 - 2728);
  g_assert_cmpfloat (get_samples (trial, 0, "ev").min, ==, -2);
  g_assert_cmpfloat (get_samples (trial, 0, "Message size sent to node 1").max, ==, 70000000);
  g_assert_cmpuint (pp_trial_get_trace (trial)->n_messages, ==, 2);
}

static void
test_layouts (void)
{
  /* A wide record of node 3 has a 3 where a narrow one has its parameter. */
  for (guint i = 0; i < 4; i++)
    {
      PpTauLayout layout = { i % 2 ? sizeof (PpTauWideRecord) : sizeof (PpTauRecord), i / 2 };
      g_autoptr (PpSelection) selection = select_trace (
          script_write ("thread 3 0; 0 + main; 5 + f; 6 send 300 999 70000; 100007 - f; 100010 - main", layout));
      assert_totals (selection->trial, 0, 0, "main 1 8 100010; f 1 100002 100002");
      g_assert_cmpfloat (get_samples (selection->trial, 0, "Message size sent to node 300").mean, ==, 70000);
    }
}

static void
test_recursion_counts_once (void)
{
  g_autoptr (PpSelection) selection
      = script_select ("thread 0 0; 0 + f; 1 + g; 3 + f; 7 - f; 8 - g; 10 - f; 10 + g; 11 + f; 13 - f; 14 - g");
  assert_totals (selection->trial, 0, 0, "f 3 9 12; g 2 5 11");
  g_assert_cmpfloat (pp_test_value (selection->trial, 0, "f => g => f", PP_VALUE_INCLUSIVE), ==, 4);
}

static void
test_repairs (void)
{
  g_autoptr (PpLoaded) loaded = script_load ("thread 0 0; 0 - early; 0 + main; 10 + f; 12 + g; 15 undefined; 20 - f;"
                                             "25 - g; 30 + f; 28 - f; 40 + h; 50 value Heap 7");
  assert_totals (loaded->trials->pdata[0], 0, 0, "main 1 30 50; f 2 2 10; g 1 8 8; h 1 10 10");
  g_autofree char *notes = pp_test_dup_notes (loaded);
  pp_assert_contains (notes, "does not define, which were ignored: 1\n");
  pp_assert_contains (notes, "last event: 2\n");
  pp_assert_contains (notes, "ended with their caller: 1\n");
  pp_assert_contains (notes, "Exits without an entry, which were ignored: 2\n");
  pp_assert_contains (notes, "moved up to it: 1\n");
}

static void
test_deep_stacks (void)
{
  g_autoptr (GString) script = g_string_new ("thread 0 0; 0 + main;");
  for (guint i = 0; i < 70000; i++)
    g_string_append (script, i == 50 ? "1 + g;" : "1 + f; 1 - never;");
  g_autoptr (PpSelection) selection = script_select (g_string_append (script, "4 - g; 6 - g; 9 - main")->str);
  assert_totals (selection->trial, 0, 0, "main 1 1 9; f 69999 8 8; g 1 0 3");

  g_string_assign (script, "thread 0 0;");
  for (guint i = 0; i < 100001; i++)
    g_string_append (script, "1 + f;");
  g_autoptr (GError) error = NULL;
  g_assert_null (try_load (script_write (script->str, usual), FALSE, &error));
  pp_assert_contains (error->message, "tautrace.0.0.0.trc: Calls are nested more than 100,000 deep");
}

static void
test_flush_between_records (void)
{
  g_autoptr (PpSelection) selection = script_select (
      "thread 0 0; 0 + main; 0 read CYCLES 100; 10 + f; 11 + FLUSH; 15 - FLUSH; 10 read CYCLES 130;"
      "16 value Heap 0; 16 + FLUSH; 17 - FLUSH; 17 value Heap 9; 17 value Heap 0; 18 value Heap 0; 18 value Heap 0;"
      "18 value Heap 0; 20 - f; 20 read CYCLES 180; 21 - main; 21 read CYCLES 181");
  assert_totals (selection->trial, 0, 0, "main 1 11 21; f 1 5 10; FLUSH 2 5 5");
  assert_totals (selection->trial, 0, 1, "main 1 31 81; f 1 50 50; FLUSH 2 0 0");
  g_assert_cmpfloat (get_samples (selection->trial, 0, "Heap").count, ==, 2);
  g_assert_cmpfloat (get_samples (selection->trial, 0, "Heap").mean, ==, 4.5);
}

static gint64
get_send_time (const PpTrial *trial, guint thread, gsize receive)
{
  guint track;
  const PpMessageEnd *send
      = pp_trace_get_partner (pp_trial_get_trace (trial), PP_RECEIVES,
                              &pp_trial_get_track (trial, thread)->messages[PP_RECEIVES].ends[receive], &track);
  return send != NULL ? send->time : -1;
}

static void
test_pairing (void)
{
  g_autoptr (PpLoaded) loaded
      = script_load ("thread 0 0; 0 send 1 5 8; 20 send 1 5 8; 21 send 1 6 8; 50 send 1 7 8; 60 send 1 9 8;"
                     "thread 0 1; 10 send 1 5 8;"
                     "thread 1 0; 30 recv 0 6 8; 31 recv 0 5 8; 32 recv 0 5 8; 33 recv 0 5 8; 40 recv 0 7 8;"
                     "41 recv 4 5 8; 42 send 1 3 8 0; 43 recv 0 3 8");
  const gint64 expected[] = { 21, 0, 10, 20, 50, -1, 42 };
  for (gsize i = 0; i < G_N_ELEMENTS (expected); i++)
    g_assert_cmpint (get_send_time (loaded->trials->pdata[0], 2, i), ==, expected[i]);
  g_autofree char *notes = pp_test_dup_notes (loaded);
  pp_assert_contains (notes, "arrive before they are sent: 1\n");
  pp_assert_contains (notes, "other end is not in the trace: 2\n");
}

static void
test_cut_at_any_byte (void)
{
  const char *folder = script_write ("thread 0 0; 0 + main; 5 + f; 7 - f; 9 - main", usual);
  g_autofree char *bytes = NULL;
  gsize length;
  g_assert_true (g_file_get_contents (pp_test_scratch ("run/tautrace.0.0.0.trc"), &bytes, &length, NULL));
  for (gsize cut = 0; cut < length; cut++)
    {
      pp_test_write ("run/tautrace.0.0.0.trc", bytes, (gssize)cut);
      g_autoptr (GError) error = NULL;
      g_autoptr (PpLoaded) loaded = try_load (folder, FALSE, &error);
      g_autofree char *said = loaded != NULL ? pp_test_dup_notes (loaded) : g_strdup (error->message);
      pp_assert_contains (said, cut < 2 * usual.size ? "tautrace.0.0.0.trc: The " : "The trace was cut short");
    }
}

static void
test_missing_definitions (void)
{
  const char *folder = script_write ("thread 0 0; 0 + f; 1 - f; thread 1 0; 0 + f; 2 - f", usual);
  g_unlink (pp_test_scratch ("run/events.1.edf"));
  g_autoptr (GError) error = NULL;
  g_assert_null (try_load (folder, FALSE, &error));
  pp_assert_contains (error->message, "events.1.edf, which is missing");
  g_autoptr (PpLoaded) partial = try_load (folder, TRUE, NULL);
  g_assert_cmpuint (partial->problems->len, ==, 1);
  g_assert_cmpuint (pp_trial_get_n_threads (partial->trials->pdata[0]), ==, 1);

  g_unlink (pp_test_scratch ("run/events.0.edf"));
  g_clear_error (&error);
  g_assert_null (try_load (folder, TRUE, &error));
  pp_assert_contains (error->message, "events.0.edf, which is missing");

  pp_test_write ("run/profile.0.0.0", "1 templated_functions\n# Name\n\"f\" 1 0 1 1 0\n0 aggregates\n", -1);
  g_autoptr (PpLoaded) profiles = try_load (folder, FALSE, NULL);
  g_assert_null (pp_trial_get_trace (profiles->trials->pdata[0]));
}

static void
test_definitions (void)
{
  const char *folder = script_write ("thread 0 0; 0 + a; 1 + b; 3 - b; 6 - a", usual);
  pp_test_write ("run/events.0.edf",
                 "\xef\xbb\xbf"
                 "1 dynamic_trace_events\r\n# x\r\n\r\n60000 TRACER 0 \"EV_INIT\" none\r\n"
                 "2 MY GROUP 0 \"x=>y  \"z\"\" EntryExit \r\n1 G 0 \"two\r\n# lines \" EntryExit",
                 -1);
  g_autoptr (PpSelection) selection = select_trace (folder);
  assert_totals (selection->trial, 0, 0, "two\n# lines 1 4 6; x->y \"z\" 1 2 2");
  g_assert_cmpuint (pp_trial_find_group (selection->trial, "MY GROUP"), !=, PP_NONE);

  pp_test_write ("run/events.0.edf", "1 dynamic_trace_events\n1 G 0 \"a\n2 G 0 \"b\" EntryExit\n", -1);
  g_autoptr (GError) error = NULL;
  g_assert_null (try_load (folder, FALSE, &error));
  pp_assert_contains (error->message, "events.0.edf:3: The definition before lacks");
}

static void
test_otf2_of_score_p (void)
{
  if (!HAVE_OTF2)
    {
      g_test_skip ("built without OTF2");
      return;
    }
  const char *folder = pp_test_shared ("profiles/other/otf2-pingpong-papi");
  if (folder == NULL)
    return;
  g_autoptr (PpSelection) selection = select_trace (folder);
  const PpTrial *trial = selection->trial;
  guint init = pp_test_function (trial, "MPI_Init");
  g_assert_cmpuint (pp_trial_get_trace (trial)->n_messages, ==, 16);
  /* From the stamps and readings that otf2-print shows. */
  g_assert_cmpfloat_with_epsilon (pp_trial_get_value (trial, 0, init, (PpMeasure){ 0, PP_VALUE_INCLUSIVE }),
                                  (7396896117963951 - 7396895680197675) / 2095.191439, 0.002);
  g_assert_cmpfloat (
      pp_trial_get_value (trial, 0, init,
                          (PpMeasure){ pp_trial_find_metric (trial, "PAPI_L2_TCM"), PP_VALUE_INCLUSIVE }),
      ==, 467279 - 2580);
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/trace/read/merged-is-the-same", test_merged_is_the_same);
  g_test_add_func ("/trace/read/profile-of-the-same-run", test_profile_of_the_same_run);
  g_test_add_func ("/trace/read/big-endian-with-a-counter", test_big_endian_with_a_counter);
  g_test_add_func ("/trace/read/layouts", test_layouts);
  g_test_add_func ("/trace/read/recursion-counts-once", test_recursion_counts_once);
  g_test_add_func ("/trace/read/repairs", test_repairs);
  g_test_add_func ("/trace/read/deep-stacks", test_deep_stacks);
  g_test_add_func ("/trace/read/flush-between-records", test_flush_between_records);
  g_test_add_func ("/trace/read/pairing", test_pairing);
  g_test_add_func ("/trace/read/cut-at-any-byte", test_cut_at_any_byte);
  g_test_add_func ("/trace/read/missing-definitions", test_missing_definitions);
  g_test_add_func ("/trace/read/definitions", test_definitions);
  g_test_add_func ("/trace/read/otf2-of-score-p", test_otf2_of_score_p);
  return g_test_run ();
}
