#include "model/analysis/findings/findings.h"
#include "model/events/comm.h"
#include "model/trace/query/profile.h"
#include "model/trace/query/timeline.h"
#include "model/trace/query/waits.h"
#include "trace/script.h"

#define RANDOM_STEPS 40000
#define WIDTH 50

static void
test_range (void)
{
  g_autoptr (PpSelection) selection = script_select (
      "thread 0 0; 0 + main; 0 read N 0; 10 + f; 10 read N 100; 12 send 1 0 64; 15 value Heap 5; 20 - f;"
      "20 read N 300; 20 + g; 20 read N 300; 25 send 1 0 16; 26 value Heap 9; 40 - g; 40 read N 700;"
      "50 - main; 50 read N 710; thread 1 0; 41 + main; 45 recv 0 0 64; 46 recv 0 0 16; 50 - main");
  g_assert_true (pp_selection_choose_time_range (selection, "20us", "0.03ms", NULL));
  g_assert_cmpstr (selection->scope, ==, "20 µs to 30 µs");
  assert_totals (selection->trial, 0, 0, "main 1 0 10; g 1 10 10");
  assert_totals (selection->trial, 0, 1, "main 1 0 200; g 1 200 200");
  assert_totals (selection->trial, 1, 0, "");
  g_assert_cmpfloat (get_samples (selection->trial, 0, "Heap").mean, ==, 9);

  g_autoptr (GArray) links = pp_comm_dup_selected_links (selection, NULL, NULL);
  g_assert_cmpuint (links->len, ==, 1);
  g_assert_cmpfloat (pp_links_find (links, 0, 1)->sizes.mean, ==, 16);

  g_autoptr (GArray) first = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (guint)), &(guint){ 0 }, 1);
  pp_selection_focus_threads (selection, first);
  g_assert_true (pp_selection_set_time_range (selection, 15, 99, NULL));
  g_assert_cmpstr (selection->scope, ==, "15 µs to 50 µs, 1 chosen thread");
  assert_totals (selection->trial, 0, 1, "main 1 10 510; f 1 100 100; g 1 400 400");
}

static void
test_wrong_ranges (void)
{
  static const char *const cases[][3]
      = { { "soon", NULL, "“soon” is not a time" }, { "1,5", NULL, "“1,5” is not a time" },
          { NULL, "-1", "“-1” is not a time" },     { "nan", NULL, "“nan” is not a time" },
          { "2", NULL, "the run ends at 1.5 ms" },  { "1ms", "1000 us", "must end after it starts" } };
  g_autoptr (PpSelection) selection = script_select ("thread 0 0; 0 + f; 1500 - f");
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      g_assert_false (pp_selection_choose_time_range (selection, cases[i][0], cases[i][1], &error));
      pp_assert_contains (error->message, cases[i][2]);
    }
}

/* Calls of f0 to f7 under main, with the one that is innermost in each microsecond in @truth; 8 is main. f7 is in MPI.
 * The first half is mostly f0, and the second mostly f7. */
static PpSelection *
select_random (GByteArray *truth)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  g_autoptr (GString) script = g_string_new ("thread 0 0; 0 + main;");
  guint8 stack[4] = { 8 }, depth = 0;
  for (guint i = 0; i < RANDOM_STEPS || depth > 0; i++)
    {
      guint8 favourite = i < RANDOM_STEPS / 2 ? 0 : 7;
      for (int n = g_rand_int_range (random, 0, stack[depth] == favourite ? 16 : 4); n > 0; n--)
        g_byte_array_append (truth, &stack[depth], 1);
      gboolean enters = i < RANDOM_STEPS && depth < 3 && (depth == 0 || g_rand_boolean (random));
      guint8 function = enters ? (stack[++depth] = g_rand_int_range (random, 0, 8)) : stack[depth--];
      g_string_append_printf (script, "%u %c %s%u;", truth->len, enters ? '+' : '-', function == 7 ? "MPI_f" : "f",
                              function);
    }
  g_string_append_printf (script, "%u - main", truth->len);
  return script_select (script->str);
}

static guint
get_function_number (const PpTimeline *timeline, guint key)
{
  const char *name
      = pp_trial_get_function (timeline->trial, timeline->functions[(key & ~PP_KEY_MIXED) - 1])->routine->name;
  return g_str_equal (name, "main") ? 8 : (guint)(name[strlen (name) - 1] - '0');
}

static void
count_innermost (const GByteArray *truth, guint from, guint n, guint counts[9])
{
  memset (counts, 0, 9 * sizeof (guint));
  for (guint time = from; time < from + n; time++)
    counts[truth->data[time]]++;
}

/* At every zoom, a pixel shows what has most of its time; where digests stand in for steps, nearly. */
static void
test_pixels (void)
{
  g_autoptr (GByteArray) truth = g_byte_array_new ();
  g_autoptr (PpSelection) selection = select_random (truth);
  g_autoptr (PpTimeline) timeline = pp_timeline_new (selection, NULL);
  g_autoptr (PpRaster) raster = pp_raster_new (timeline->n_keys);
  g_assert_cmpstr (timeline->groups[1], ==, "MPI");
  for (guint ticks = 1; (WIDTH + 1) * ticks < truth->len; ticks = 2 * ticks + 1)
    for (guint blur = 0; blur <= (ticks > 1000); blur++)
      {
        guint from = (truth->len - WIDTH * ticks) / 2, dominant[WIDTH], counts[9];
        PpPixels pixels = { from, ticks, WIDTH };
        pp_timeline_find_dominant (timeline, 0, 0, pixels, blur, raster, NULL, dominant);
        g_autofree double *shares = pp_timeline_dup_shares (timeline, pixels);
        double error = 0;
        for (guint x = 0; x < WIDTH; x++)
          {
            count_innermost (truth, from + x * ticks, ticks, counts);
            for (guint f = 0; f < 9; f++)
              g_assert_cmpuint (counts[f], <=, counts[get_function_number (timeline, dominant[x])] + blur * ticks / 10);
            g_assert_cmpfloat_with_epsilon (shares[x] + shares[WIDTH + x], 1, 1e-6);
            error += (shares[WIDTH + x] - (double)counts[7] / ticks) / WIDTH;
          }
        /* The lightest paths of a digest are sampled, so the error falls with the root of the time covered. */
        g_assert_cmpfloat (fabs (error), <, ticks < 64 ? 1e-6 : 0.8 / sqrt (ticks));
      }
}

static void
test_any_range (void)
{
  g_autoptr (GByteArray) truth = g_byte_array_new ();
  g_autoptr (PpSelection) selection = select_random (truth);
  for (guint from = 0, n = 700; from + n < truth->len; from += n, n = 2 * n + 13)
    {
      guint counts[9];
      count_innermost (truth, from, n, counts);
      g_assert_true (pp_selection_set_time_range (selection, from, from + n, NULL));
      const PpTrial *part = selection->trial;
      g_assert_cmpfloat (pp_test_value (part, 0, "f3", PP_VALUE_EXCLUSIVE), ==, counts[3]);
      g_assert_cmpfloat (pp_test_value (part, 0, "main", PP_VALUE_INCLUSIVE), ==, n);
    }

  g_autoptr (PpTimeline) timeline = pp_timeline_new (selection, NULL);
  PpTracedCall call;
  g_assert_true (pp_timeline_find_call (timeline, 0, 1, (PpPixels){ timeline->trace->from, 5, 1 }, &call));
  g_assert_cmpint (call.start, ==, 0);
  g_assert_cmpint (call.end, ==, truth->len);
}

static void
test_hidden_functions_show_their_caller (void)
{
  g_autoptr (PpSelection) selection = script_select ("thread 0 0; 0 + main; 1 + f; 2 + g; 8 - g; 9 - f; 10 - main");
  selection->filter = pp_filter_new (NULL, FALSE, PP_MATCH_FUNCTION, "g");
  g_autoptr (PpTimeline) timeline = pp_timeline_new (selection, NULL);
  PpTracedCall call;
  g_assert_true (pp_timeline_find_call (timeline, 0, 0, (PpPixels){ 4, 1, 1 }, &call));
  g_assert_cmpint (call.start, ==, 1);
  g_assert_cmpint (call.end, ==, 9);
  g_assert_false (pp_timeline_find_call (timeline, 0, 3, (PpPixels){ 4, 1, 1 }, &call));
}

static void
test_occurrences (void)
{
  g_autoptr (PpSelection) selection
      = script_select ("thread 0 0; 0 + g; 5 + f; 5 - f; 5 + f; 6 - f; 9 + f; 9 - f; 9 - g;"
                       "thread 1 0; 2 + f; 3 - f; 5 + f; 7 - f");
  selection->search = g_strdup ("f");
  g_autofree guint8 *wanted = pp_selection_dup_traced_matches (selection);
  g_autoptr (GString) found = g_string_new (NULL);
  for (PpOccurrence at = { PP_NONE }; pp_occurrence_advance (&at, selection->trial, wanted);)
    g_string_append_printf (found, "%u@%d ", at.thread, (int)at.cursor.start);
  g_assert_cmpstr (found->str, ==, "1@2 0@5 0@5 1@5 0@9 ");
}

static const PpFinding *
find_finding (const PpTrial *trial, const char *kind)
{
  const PpFindings *findings = pp_trial_get_findings (trial, NULL);
  for (guint i = 0; i < findings->n; i++)
    if (g_str_equal (findings->items[i].kind, kind))
      return &findings->items[i];
  return NULL;
}

static void
test_late_senders (void)
{
  /* One call waits 300 µs for node 1, then 400 more for node 2. The last message was sent in time. */
  g_autoptr (PpSelection) selection
      = script_select ("thread 0 0; 0 + halo; 100 + MPI_Waitall(); 810 recv 1 0 8; 810 recv 2 0 8; 810 - MPI_Waitall();"
                       "900 + MPI_Recv(); 1000 recv 1 1 8; 1000 - MPI_Recv(); 1000 - halo;"
                       "thread 1 0; 0 + work; 400 send 0 0 8; 401 send 0 1 8; 1000 - work; thread 2 0; 0 + work; 800 "
                       "send 0 0 8; 1000 - work");
  g_autoptr (GArray) waits = pp_waits_list_late_senders (selection->trial);
  g_assert_cmpuint (waits->len, ==, 1);
  g_assert_cmpfloat (g_array_index (waits, PpWait, 0).time, ==, 700);

  const PpFinding *finding = find_finding (selection->trial, "late-sender");
  pp_assert_contains (finding->headline, "233.3 µs in MPI_Waitall() from halo");
  pp_assert_contains (finding->evidence, "node 2 for 57 %");
  g_assert_cmpint (finding->thread, ==, 2);

  g_assert_true (pp_selection_set_time_range (selection, 0, 300, NULL));
  pp_assert_contains (find_finding (selection->trial, "late-sender")->evidence, "node 1 for 100 %");
  g_assert_true (pp_selection_set_time_range (selection, 850, 1000, NULL));
  g_assert_null (find_finding (selection->trial, "late-sender"));
}

static void
test_collectives (void)
{
  /* The reductions do not overlap, so they were on different communicators. */
  g_autoptr (PpSelection) selection = script_select ("thread 0 0; 0 + step; 10 + MPI_Barrier(); 52 - MPI_Barrier(); 60 "
                                                     "+ MPI_Allreduce(); 70 - MPI_Allreduce(); 99 - step;"
                                                     "thread 1 0; 0 + step; 50 + MPI_Barrier(); 52 - MPI_Barrier(); 80 "
                                                     "+ MPI_Allreduce(); 90 - MPI_Allreduce(); 99 - step");
  g_autoptr (GArray) waits = pp_waits_list_collectives (selection->trial);
  g_assert_cmpuint (waits->len, ==, 1);
  g_assert_cmpfloat (g_array_index (waits, PpWait, 0).time, ==, 40);

  g_autoptr (PpSelection) heat = select_trace (pp_test_data ("heat/trace"));
  const PpFinding *finding = find_finding (heat->trial, "collective-wait");
  pp_assert_contains (finding->headline, "MPI_Barrier() from step");
  g_assert_cmpint (finding->thread, ==, 1);
  g_assert_cmpstr (pp_trial_get_findings (heat->trial, NULL)->items[0].kind, ==, "imbalance");
  g_assert_null (find_finding (heat->trial, "late-sender"));
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/trace/query/range", test_range);
  g_test_add_func ("/trace/query/wrong-ranges", test_wrong_ranges);
  g_test_add_func ("/trace/query/pixels", test_pixels);
  g_test_add_func ("/trace/query/any-range", test_any_range);
  g_test_add_func ("/trace/query/hidden-functions-show-their-caller", test_hidden_functions_show_their_caller);
  g_test_add_func ("/trace/query/occurrences", test_occurrences);
  g_test_add_func ("/trace/query/late-senders", test_late_senders);
  g_test_add_func ("/trace/query/collectives", test_collectives);
  return g_test_run ();
}
