/* What must hold for every format. A new sample is one more row. */
#include "support/compare.h"

static const char *const samples[] = {
  "other/cube/small.cubex",          "other/perf/perf.txt", "other/folded/app.folded", "other/gprof/gprof.txt",
  "other/callgrind/callgrind.out.1", "other/gptl/timing.0",
};

static void
assert_loads_same (const PpTrial *trial, const char *name, GBytes *bytes)
{
  const char *path = pp_test_write_bytes (name, bytes);
  g_autoptr (PpTrial) again = pp_test_load (path);
  pp_test_assert_same (trial, again);
}

static void
test_same (gconstpointer sample)
{
  g_autoptr (PpTrial) trial = pp_test_load (pp_test_data (sample));
  g_autoptr (PpTrial) packed = pp_test_repack (trial);
  g_autoptr (GBytes) bytes = pp_test_read (pp_test_data (sample)), zipped = pp_test_gzip (bytes);
  assert_loads_same (trial, "renamed", bytes);
  assert_loads_same (trial, "zipped", zipped);
  if (g_str_has_suffix (sample, ".cubex"))
    return;

  g_autoptr (GString) text = g_string_new_len (g_bytes_get_data (bytes, NULL), (gssize)g_bytes_get_size (bytes));
  g_string_replace (text, "\n", "\r\n", 0);
  g_autoptr (GBytes) windows = g_bytes_new (text->str, text->len);
  assert_loads_same (trial, "windows", windows);
}

static void
test_commands (gconstpointer sample)
{
  static const char *const commands[] = { "--table", "--tree", "--findings", "--oss" };
  const char *path = pp_test_data (sample);
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autoptr (PpTestRun) run = pp_test_run ("paraprof", commands[i], path, NULL);
      g_assert_cmpint (run->status, ==, 0);
      g_assert_cmpstr (run->out, !=, "");
      g_assert_null (strstr (run->out, "nan"));
    }

  /* Files that would be one run elsewhere are two here. */
  g_autoptr (PpTestRun) diff = pp_test_run ("paraprof", "--diff", "--format", "csv",
                                            HAVE_CAIRO ? "--image=diff.svg" : "-w", "-w", path, path, NULL);
  g_assert_cmpint (diff->status, ==, 0);
  pp_assert_contains (diff->out, "before,after");
}

static void
test_no_advice_on_tau (gconstpointer sample)
{
  g_autoptr (PpTestRun) pack = pp_test_run ("paraprof", "--pack", "run.ppk", pp_test_data (sample), NULL);
  g_assert_cmpint (pack->status, ==, 0);
  static const char *const commands[] = { "--tree", "--comm", "--events", "--findings" };
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autoptr (PpTestRun) run = pp_test_run ("paraprof", commands[i], "run.ppk", NULL);
      g_assert_cmpint (run->status, <=, 1);
      g_assert_cmpstr (run->status == 0 ? run->out : run->err, !=, "");
      g_assert_null (strstr (run->out, "TAU"));
      g_assert_null (strstr (run->err, "TAU"));
    }
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autofree char *same = g_strdup_printf ("/%s/same", samples[i]),
                      *commands = g_strdup_printf ("/%s/commands", samples[i]);
      g_autofree char *advice = g_strdup_printf ("/%s/no-advice-on-tau", samples[i]);
      g_test_add_data_func (advice, samples[i], test_no_advice_on_tau);
      g_test_add_data_func (same, samples[i], test_same);
      g_test_add_data_func (commands, samples[i], test_commands);
    }
  return g_test_run ();
}
