/* Times the real window on an X display, and prints Markdown rows. bench/run gives it a display and a home.
 *
 * usage: bench-window start RUN              from exec to the first painted chart
 *        bench-window actions RUN [VIEW...]  from each action to its painted frame, and then a summary
 *        bench-window traffic RUN            bytes sent to the display, which should have no shared memory
 *        bench-window memory RUN             resident memory after opening and closing the run many times */
#include "actions.h"
#include "drive.h"
#include "result.h"

#include <stdio.h>

#define N_STARTS 7
#define N_REOPENINGS 50
#define TOOLTIP_MS 1200

/* The number after @key in a file of /proc. */
static double
read_counter (const char *path, const char *key)
{
  g_autofree char *text = NULL;
  const char *found = g_file_get_contents (path, &text, NULL, NULL) ? strstr (text, key) : NULL;
  return found != NULL ? g_ascii_strtod (found + strlen (key), NULL) : NAN;
}

/* The child prints the time of its first chart on the clock that both share. */
static void
time_start (const char *program, const char *path)
{
  BenchResult starts[N_STARTS];
  guint n = 0;
  for (double spent = 0; n < N_STARTS && spent < 3000; spent += starts[n++].took.wall)
    {
      g_autofree char *output = NULL;
      double start = bench_read_clock (CLOCK_MONOTONIC);
      int status;
      if (!g_spawn_sync (NULL, (char **)(const char *[]){ program, "child", path, NULL }, NULL, G_SPAWN_DEFAULT, NULL,
                         NULL, &output, NULL, &status, NULL)
          || status != 0)
        g_error ("The window did not start");
      char *rest_of_line;
      starts[n].took.wall = g_ascii_strtod (output, &rest_of_line) - start;
      starts[n].took.all = g_ascii_strtod (rest_of_line, NULL);
    }
  BenchTimes median = bench_get_median (starts, n).took;
  printf ("| %.0f ms | %.0f ms |\n", median.wall, median.all);
}

/* The main thread writes to nothing but the display. */
static double
count_bytes_sent (void)
{
  return read_counter ("/proc/thread-self/io", "wchar:");
}

static void
measure_traffic (void)
{
  double most = 0;
  for (guint step = 0; step < BENCH_N_MOVES; step++)
    {
      double before = count_bytes_sent ();
      bench_hover (step);
      bench_rest (BENCH_PAUSE_MS);
      bench_settle ();
      most = fmax (most, count_bytes_sent () - before);
    }
  double moved = count_bytes_sent ();
  bench_rest (TOOLTIP_MS);
  double rested = count_bytes_sent ();
  bench_rest (TOOLTIP_MS);
  printf ("| %.1f KB | %.1f KB | %.1f KB |\n", most / 1e3, (rested - moved) / 1e3,
          (count_bytes_sent () - rested) / 1e3);
}

static void
measure_memory (PpWindow *window, const char *path)
{
  for (guint count = 1; count <= N_REOPENINGS; count++)
    {
      bench_activate ("win.close-trial");
      bench_settle ();
      if (count == 1 || count == 10 || count == N_REOPENINGS)
        printf ("| %.0f MB ", read_counter ("/proc/self/status", "VmRSS:") * 1024 / 1e6);
      gtk_widget_activate_action (GTK_WIDGET (window), "win.open-paths", "^aay", (const char *[]){ path, NULL });
      bench_settle ();
    }
  puts ("|");
}

int
main (int argc, char **argv)
{
  static const char *const tasks[] = { "start", "child", "actions", "traffic", "memory", NULL };
  if (argc < 3 || !g_strv_contains (tasks, argv[1]))
    {
      g_printerr ("usage: bench-window start|actions|traffic|memory RUN [VIEW...]\n");
      return 2;
    }
  if (g_str_equal (argv[1], "start"))
    {
      time_start (argv[0], argv[2]);
      return 0;
    }

  setvbuf (stdout, NULL, _IOLBF, 0);
  PpWindow *window = bench_open_window (argv[2]);
  if (g_str_equal (argv[1], "actions"))
    bench_time_actions (window, (const char *const *)argv + 3);
  else if (g_str_equal (argv[1], "traffic"))
    measure_traffic ();
  else if (g_str_equal (argv[1], "memory"))
    measure_memory (window, argv[2]);
  else
    printf ("%f %f\n", bench_read_clock (CLOCK_MONOTONIC), bench_read_clock (CLOCK_PROCESS_CPUTIME_ID));
  return 0;
}
