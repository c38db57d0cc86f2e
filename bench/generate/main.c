/* generate [OPTION...] FORMAT PATH: writes a made-up run for the benchmarks. */

#include "writers.h"

#include <errno.h>

static const struct
{
  const char *name;
  BenchWriter write;
} formats[] = {
  { "raw", bench_write_raw },
  { "xml", bench_write_xml },
  { "ppk", bench_write_ppk },
  { "gptl", bench_write_gptl },
  { "callgrind", bench_write_callgrind },
  { "gprof", bench_write_gprof },
  { "folded", bench_write_folded },
  { "perf", bench_write_perf },
  { "cube", bench_write_cube },
};

FILE *
bench_open (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  FILE *file = g_mkdir_with_parents (folder, 0755) == 0 ? fopen (path, "w") : NULL;
  if (file == NULL)
    g_error ("%s: %s", path, g_strerror (errno));
  return file;
}

void
bench_close (FILE *file)
{
  if (ferror (file) || fclose (file) != 0)
    g_error ("cannot write: %s", g_strerror (errno));
}

static gboolean
is_possible (const BenchSettings *settings)
{
  return settings->threads > 0 && settings->timers > 0 && settings->metrics > 0
         && settings->metrics <= BENCH_MAX_METRICS && settings->paths >= 0
         && (settings->paths == 0 || settings->timers >= 50);
}

int
main (int argc, char **argv)
{
  BenchSettings settings = { .threads = 64, .timers = 100, .metrics = 1, .present = 100, .fractional = 25, .seed = 1 };
  const GOptionEntry entries[] = {
    { "threads", 0, 0, G_OPTION_ARG_INT, &settings.threads, "Ranks", "N" },
    { "timers", 0, 0, G_OPTION_ARG_INT, &settings.timers, "Routines; at least 50 with call paths", "N" },
    { "paths", 0, 0, G_OPTION_ARG_INT, &settings.paths, "Call paths", "N" },
    { "metrics", 0, 0, G_OPTION_ARG_INT, &settings.metrics, "Metrics, from 1 to 5", "N" },
    { "present", 0, 0, G_OPTION_ARG_INT, &settings.present, "Rows that a thread has", "PERCENT" },
    { "fractional", 0, 0, G_OPTION_ARG_INT, &settings.fractional, "Routines with fractional times", "PERCENT" },
    { "peers", 0, 0, G_OPTION_ARG_INT, &settings.peers, "Ranks that each sends messages to", "N" },
    { "bare", 0, 0, G_OPTION_ARG_NONE, &settings.bare, "No metadata but the host name" },
    { "seed", 0, 0, G_OPTION_ARG_INT, &settings.seed, "Another number gives another run", "N" },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new ("FORMAT PATH");
  g_option_context_add_main_entries (context, entries, NULL);
  gboolean understood = g_option_context_parse (context, &argc, &argv, NULL) && argc == 3 && is_possible (&settings);
  for (guint i = 0; understood && i < G_N_ELEMENTS (formats); i++)
    if (g_str_equal (argv[1], formats[i].name))
      {
        g_autoptr (BenchRun) run = bench_run_new (&settings);
        formats[i].write (run, argv[2]);
        return 0;
      }

  g_autofree char *help = g_option_context_get_help (context, TRUE, NULL);
  g_printerr ("%sFormats:", help);
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    g_printerr (" %s", formats[i].name);
  g_printerr ("\n");
  return 2;
}
