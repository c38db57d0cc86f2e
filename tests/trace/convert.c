#include "io/trace/save.h"
#include "model/trace/query/profile.h"
#include "support/console.h"
#include "trace/script.h"

#include <signal.h>
#include <sys/resource.h>

typedef gboolean (*SaveFunc) (const PpTrial *, const char *, const PpSaveOptions *, GError **);

static const struct
{
  const char *ending;
  SaveFunc save;
} formats[] = {
  { ".trc", pp_save_merged_trace },
#if HAVE_OTF2
  { ".otf2", pp_save_otf2 },
#endif
};

static int
compare_texts (const void *a, const void *b)
{
  return strcmp (*(const char *const *)a, *(const char *const *)b);
}

/* Functions are listed by first call, which a range changes. */
static char *
dup_sorted_totals (const PpTrial *trial, int thread, guint metric)
{
  g_autofree char *totals = print_totals (trial, thread, metric);
  g_auto (GStrv) rows = g_strsplit (totals, "; ", 0);
  qsort (rows, g_strv_length (rows), sizeof *rows, compare_texts);
  return g_strjoinv ("; ", rows);
}

static void
check_round_trips (const PpTrial *trial, guint64 n_messages)
{
  for (gsize f = 0; f < G_N_ELEMENTS (formats); f++)
    {
      g_autofree char *path = g_strconcat (pp_test_scratch ("out/run"), formats[f].ending, NULL);
      g_autoptr (GError) error = NULL;
      formats[f].save (trial, path, &(PpSaveOptions){ .overwrite = TRUE }, &error);
      g_assert_no_error (error);
      g_autoptr (PpLoaded) loaded = load_trace (path);
      const PpTrial *again = loaded->trials->pdata[0];
      g_assert_cmpuint (loaded->notes->len, ==, 0);
      g_assert_cmpuint (pp_trial_get_trace (again)->n_messages, ==, n_messages);
      g_assert_cmpuint (pp_trial_get_n_events (again), ==, pp_trial_get_n_events (trial));
      for (int t = 0; t < (int)pp_trial_get_n_threads (trial); t++)
        for (guint m = 0; m < pp_trial_get_n_metrics (trial); m++)
          {
            g_autofree char *expected = dup_sorted_totals (trial, t, m), *totals = dup_sorted_totals (again, t, m);
            g_assert_cmpstr (totals, ==, expected);
          }
    }
}

static void
test_round_trips (void)
{
  g_autoptr (PpSelection) heat = select_trace (pp_test_data ("heat/trace")),
                          odd = select_trace (pp_test_data ("odd/trace-big-endian"));
  check_round_trips (heat->trial, 160);
  check_round_trips (odd->trial, 2);
  g_autoptr (PpSelection) again = select_trace (pp_test_scratch ("out/run.trc"));
  g_assert_cmpfloat (get_samples (again->trial, 0, "Message size sent to all nodes").max, ==, 70000000);
  g_assert_cmpstr (pp_trial_lookup_metadata (again->trial, 0, "pid"), ==,
                   pp_trial_lookup_metadata (odd->trial, 0, "pid"));

  g_assert_true (pp_selection_choose_time_range (heat, "320ms", "420ms", NULL));
  check_round_trips (heat->trial, 24);
}

static void
test_json (void)
{
  g_autoptr (PpSelection) selection
      = script_select ("thread 0 0; 0 + <\"a\">; 4 + MPI_Send; 4 send 1 7 64; 4 - MPI_Send; 5 value Heap 3; 9 - "
                       "<\"a\">; thread 1 0; 6 recv 0 7 64");
  g_assert_true (pp_selection_set_time_range (selection, 2, 8, NULL));
  g_assert_true (pp_save_chrome_trace (selection->trial, pp_test_scratch ("a.json"), &(PpSaveOptions){ 0 }, NULL));
  g_autofree char *text = pp_test_read_text (pp_test_scratch ("a.json"));
  pp_assert_contains (
      g_strdelimit (text, "\"", '\''),
      "{'ph':'B','pid':0,'tid':0,'ts':2,'name':'<\\'a\\'>','cat':'TAU_USER'},\n"
      "{'ph':'B','pid':0,'tid':0,'ts':4,'name':'MPI_Send','cat':'MPI'},\n"
      "{'ph':'s','pid':0,'tid':0,'ts':4,'name':'message','cat':'message','id':0,'args':{'bytes':64,'tag':7}},\n"
      "{'ph':'E','pid':0,'tid':0,'ts':4},\n"
      "{'ph':'C','pid':0,'tid':0,'ts':5,'name':'Heap','args':{'value':3}},\n"
      "{'ph':'E','pid':0,'tid':0,'ts':8},\n");
  g_assert_true (g_str_has_suffix (
      text, "'ts':6,'name':'message','cat':'message','id':0,'bp':'e','args':{'bytes':64,'tag':7}}\n]}\n"));
}

static void
test_full_disk_leaves_nothing (void)
{
  g_autoptr (PpSelection) heat = select_trace (pp_test_data ("heat/trace"));
  struct rlimit old;
  g_assert_cmpint (getrlimit (RLIMIT_FSIZE, &old), ==, 0);
  signal (SIGXFSZ, SIG_IGN);
  for (gsize f = 0; f < G_N_ELEMENTS (formats); f++)
    {
      g_autofree char *path = g_strconcat (pp_test_scratch ("out/run"), formats[f].ending, NULL);
      setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 100000, old.rlim_max });
      gboolean saved = formats[f].save (heat->trial, path, &(PpSaveOptions){ 0 }, NULL);
      setrlimit (RLIMIT_FSIZE, &old);
      g_assert_false (saved);
      g_autoptr (GDir) folder = g_dir_open (pp_test_scratch ("out"), 0, NULL);
      g_assert_null (g_dir_read_name (folder));
    }
}

static void
test_console (void)
{
  const char *both = pp_test_data ("heat/trace");
  assert_says (0, "Reading profile.*", "paraprof", both, "--pack", "measured.ppk");
  assert_says (0, "Reading tautrace.*.trc", "paraprof", both, "--write-trace", "tau.trc");
  assert_says (1, "already exists", "paraprof", both, "--write-trace", "tau.trc");
  assert_says (1, "tau.trc is also an input", "paraprof", "tau.trc", "--write-trace", "tau.trc", "--overwrite");
  assert_says (2, "must be like tau.trc", "paraprof", both, "--write-trace", "tau");
  assert_prints ("MPI_Init(),1,100000,100000", "paraprof", "tau.trc", "tau.edf", "--from", "0.1", "--to", "200ms",
                 "--format", "csv");
  assert_says (2, "take one trace", "paraprof", "tau.trc", "tau.trc", "--diff", "--from", "0.1");
  assert_says (1, "open its folder or its .trc file", "paraprof", "tau.edf", "--table");
  assert_says (2, "--as-profile", "paraprof", "tau.trc", "--pack", "traced.ppk");
  assert_runs ("paraprof", "tau.trc", "--pack", "traced.ppk", "--as-profile");
  assert_prints ("MPI_Barrier(),80,", "paraprof", "traced.ppk", "--callers", "MPI_Barrier", "--thread", "total",
                 "--format", "csv");
  assert_says (1, "TAU_TRACE=1", "paraprof", "traced.ppk", "--from", "1", "--table");
  assert_prints ("MPI_Recv(),40,29432,", "paraprof", "tau.trc", "--range", "1", "--format", "csv");
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/trace/convert/round-trips", test_round_trips);
  g_test_add_func ("/trace/convert/json", test_json);
  g_test_add_func ("/trace/convert/full-disk-leaves-nothing", test_full_disk_leaves_nothing);
  g_test_add_func ("/trace/convert/console", test_console);
  return g_test_run ();
}
