/* bench-trace [OPTION...] FOLDER: generates a TAU trace in FOLDER, unless one is there, and times opening it, zooming,
 * panning and choosing a range. Prints rows of what, value and unit, with tabs between. */

#include "io/files/input.h"
#include "io/trace/save.h"
#include "io/trace/tau/record.h"
#include "model/analysis/findings/findings.h"
#include "model/parallel.h"
#include "model/trace/query/profile.h"
#include "views/export.h"

#include <stdatomic.h>
#include <sys/resource.h>
#include <sys/wait.h>

#define WIDTH 1280
#define HEIGHT 800
#define ZOOM_STEP 1.5
#define PANS_PER_ZOOM 3

#define START G_GINT64_CONSTANT (1700000000000000)
#define KERNELS 40
#define CALLS_PER_STEP 24
/* Microseconds */
#define KERNEL_TIME 40
#define STEP_TIME (2 * CALLS_PER_STEP * KERNEL_TIME)

enum
{
  INIT = 1,
  SEND,
  RECEIVE,
  SIZE_SENT,
  SIZE_RECEIVED,
  RESIDUAL,
  FIRST_FUNCTION,
  MAIN = FIRST_FUNCTION,
  STEP,
  EXCHANGE,
  LOOKUP,
  MPI_SEND,
  MPI_RECV,
  MPI_ALLREDUCE,
  FIRST_KERNEL,
};

static gint64 n_events = 100000000;
static int n_threads = 1024, seed = 1;
static gboolean merged;

/* Generating: ranks in a ring exchange halos, run kernels of uneven length and meet in a reduction. */

typedef struct
{
  GArray *records;
  PpTauRecord now;
  GRand *random;
} Rank;

static void
put (Rank *self, gint32 id, gint64 parameter, guint elapsed)
{
  self->now = (PpTauRecord){ id, self->now.node, 0, parameter, self->now.time + elapsed };
  g_array_append_val (self->records, self->now);
}

static void
put_value (Rank *self, gint32 id, gint64 value)
{
  put (self, id, 0, 0);
  put (self, id, value, 0);
  put (self, id, 0, 0);
}

static void
put_message (Rank *self, gboolean sends, int peer, guint wait)
{
  const guint size = 8192;
  put (self, sends ? MPI_SEND : MPI_RECV, 1, 1);
  self->now.time += wait;
  put_value (self, sends ? SIZE_SENT : SIZE_RECEIVED, size);
  put (self, sends ? SEND : RECEIVE,
       (gint64)pp_tau_message_pack ((PpChannel){ (peer + n_threads) % n_threads, 7 }, size), 0);
  put (self, sends ? MPI_SEND : MPI_RECV, -1, 2);
}

static void
put_step (Rank *self, gint64 step, gint64 n_steps)
{
  int rank = self->now.node;
  put (self, STEP, 1, 1);
  put (self, EXCHANGE, 1, 1);
  for (int i = 0; i < 4; i++)
    put_message (self, i < 2, rank + (i % 2 ? 1 : -1), g_rand_int_range (self->random, 1, 9) + (i == 2 ? 30 : 0));
  put (self, EXCHANGE, -1, 1);

  /* A wave of extra work moves across the ranks, and the mix of kernels changes as the run goes on. */
  double progress = (double)step / n_steps,
         load = 1 + 0.35 * sin (2 * G_PI * ((double)rank / n_threads + 2 * progress));
  for (int call = 0; call < CALLS_PER_STEP; call++)
    {
      gint32 kernel = FIRST_KERNEL
                      + (g_rand_boolean (self->random) ? (int)(5 * progress) + call / 12
                                                       : g_rand_int_range (self->random, 0, KERNELS));
      put (self, kernel, 1, 1);
      for (int n = g_rand_int_range (self->random, 0, 2); n > 0; n--)
        {
          put (self, LOOKUP, 1, 2);
          put (self, LOOKUP, -1, 1);
        }
      put (self, kernel, -1, (guint)(KERNEL_TIME * load * g_rand_double_range (self->random, 0.8, 1.2)));
    }
  put (self, MPI_ALLREDUCE, 1, 1);
  put (self, MPI_ALLREDUCE, -1, MAX (START + (step + 1) * STEP_TIME - (gint64)self->now.time, 0));
  put_value (self, RESIDUAL, 1000000 / (step + 10));
  put (self, STEP, -1, 1);
}

static char *
dup_definitions (void)
{
  static const char *const functions[]
      = { "main", "step", "exchange_halo", "lookup", "MPI_Send()", "MPI_Recv()", "MPI_Allreduce()" };
  GString *text = g_string_new ("0 dynamic_trace_events\n1 TRACER 0 \"EV_INIT\" none\n"
                                "2 TAU_MESSAGE -7 \"MESSAGE_SEND\" par\n3 TAU_MESSAGE -8 \"MESSAGE_RECV\" par\n"
                                "4 TAUEVENT 0 \"" PP_EVENT_SENT PP_EVENT_ALL_NODES "\" TriggerValue\n"
                                "5 TAUEVENT 0 \"" PP_EVENT_RECEIVED PP_EVENT_ALL_NODES "\" TriggerValue\n"
                                "6 TAUEVENT 0 \"Residual\" TriggerValue\n");
  for (int id = FIRST_FUNCTION; id < FIRST_KERNEL; id++)
    g_string_append_printf (text, "%d %s 0 \"%s\" EntryExit\n", id, id >= MPI_SEND ? "MPI" : "TAU_USER",
                            functions[id - MAIN]);
  for (int k = 0; k < KERNELS; k++)
    g_string_append_printf (text, "%d TAU_USER 0 \"void kernel_%d(double *) [{solver.c} {%d,1}-{%d,1}]\" EntryExit\n",
                            FIRST_KERNEL + k, k, 50 * k + 1, 50 * k + 40);
  return g_string_free (text, FALSE);
}

static void
write_file (const char *path, const char *data, gssize length)
{
  g_autoptr (GError) error = NULL;
  if (!g_file_set_contents_full (path, data, length, G_FILE_SET_CONTENTS_NONE, 0666, &error))
    g_error ("%s", error->message);
}

static void
generate_rank (gsize rank, guint worker, gpointer folder)
{
  /* A step has 33 records besides its kernels', which have 3 on average. */
  gint64 n_steps = MAX (1, n_events / n_threads / (33 + 3 * CALLS_PER_STEP));
  g_autoptr (GArray) records = g_array_new (FALSE, FALSE, sizeof (PpTauRecord));
  g_autoptr (GRand) random = g_rand_new_with_seed_array ((guint32[]){ seed, rank }, 2);
  Rank self = { records, { .node = rank, .time = START }, random };
  put (&self, INIT, PP_TAU_INIT_PARAMETER, 0);
  put (&self, MAIN, 1, 0);
  for (gint64 step = 0; step <= n_steps; step++)
    put_step (&self, step, n_steps + 1);
  put (&self, MAIN, -1, 1);

  g_autofree char *trc = g_strdup_printf ("%s/tautrace.%zu.0.0.trc", (char *)folder, rank),
                  *edf = g_strdup_printf ("%s/events.%zu.edf", (char *)folder, rank), *definitions = dup_definitions ();
  write_file (trc, records->data, (gssize)(records->len * sizeof (PpTauRecord)));
  write_file (edf, definitions, -1);
}

static PpLoaded *
load (const char *path)
{
  g_autoptr (GError) error = NULL;
  PpLoaded *loaded = pp_load ((const char *const[]){ path, NULL }, NULL, &error);
  if (loaded == NULL)
    g_error ("%s", error->message);
  return loaded;
}

/* In a process of its own, so that its memory is not counted. */
static void
generate (const char *folder, const char *merged_path)
{
  if (fork () != 0)
    {
      wait (NULL);
      return;
    }
  if (!g_file_test (folder, G_FILE_TEST_EXISTS) && g_mkdir_with_parents (folder, 0777) == 0)
    pp_parallel_for (n_threads, generate_rank, (gpointer)folder);
  g_autoptr (GError) error = NULL;
  if (merged && !g_file_test (merged_path, G_FILE_TEST_EXISTS)
      && !pp_save_merged_trace (load (folder)->trials->pdata[0], merged_path, &(PpSaveOptions){ 0 }, &error))
    g_error ("%s", error->message);
  _exit (0);
}

/* Timing */

static atomic_size_t n_bytes;

static void
read_only (gsize item, guint worker, gpointer data)
{
  const char *path = ((GPtrArray *)data)->pdata[item];
  g_autoptr (PpInput) input = pp_input_new ();
  for (gboolean open = g_str_has_suffix (path, ".trc") && pp_input_open (input, path, NULL);
       open && pp_input_fill (input, 256 << 10, NULL) && pp_input_peek (input).length > 0;
       pp_input_skip (input, pp_input_peek (input).length))
    n_bytes += pp_input_peek (input).length;
}

/* Milliseconds since the last call. */
static double
lap (void)
{
  static gint64 last;
  gint64 before = last;
  last = g_get_monotonic_time ();
  return (last - before) / 1e3;
}

static void
print_row (const char *what, double value, const char *unit)
{
  g_print ("%s\t%.1f\t%s\n", what, value, unit);
}

typedef struct
{
  const PpView *view;
  PpSelection *selection;
  gpointer data;
  PpTheme *theme;
  cairo_t *cr;
} Screen;

/* Returns the width of the content over that of the plot. */
static double
draw (const Screen *self, PpViewport viewport)
{
  g_autoptr (PpScene) scene = pp_scene_new (self->theme, WIDTH, HEIGHT);
  self->view->layout (self->data, self->selection, &viewport, scene);
  pp_scene_paint (scene, self->cr);
  return scene->content_width / scene->plot.width;
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* From the whole run to the deepest zoom, with pans at each. */
static void
time_navigation (Screen *self, const char *option, const char *value, const char *what)
{
  pp_selection_set_option (self->selection, option, value);
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (double));
  self->view->free (self->data);
  self->data = self->view->prepare (self->selection, NULL, NULL);
  for (int level = 0; draw (self, (PpViewport){ pow (ZOOM_STEP, level) }) > 0.99 * pow (ZOOM_STEP, level); level++)
    for (int pan = 0; pan < PANS_PER_ZOOM; pan++)
      {
        double zoom = pow (ZOOM_STEP, level);
        lap ();
        draw (self, (PpViewport){
                        zoom, { g_rand_double (random) * 0.9 * WIDTH * (zoom - 1), g_rand_double (random) * 1e4 } });
        g_array_append_vals (times, &(double){ lap () }, 1);
      }
  g_array_sort (times, compare_numbers);
  g_print ("Zoom or pan, %s: median\t%.1f\tms\n", what, g_array_index (times, double, times->len / 2));
  g_print ("Zoom or pan, %s: slowest of %u\t%.1f\tms\n", what, times->len,
           g_array_index (times, double, times->len - 1));
}

static void
time_all (const char *path)
{
  lap ();
  g_autoptr (PpLoaded) loaded = load (path);
  g_autoptr (PpSelection) selection = pp_selection_new (loaded->trials->pdata[0]);
  g_autoptr (PpTheme) theme = pp_theme_new (FALSE, NULL);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
  Screen screen = { pp_view_find ("timeline", NULL), selection, .theme = theme, .cr = cairo_create (surface) };
  screen.data = screen.view->prepare (selection, NULL, NULL);
  draw (&screen, (PpViewport){ 1 });
  print_row ("First picture", lap (), "ms");
  pp_parallel_for (loaded->files->len, read_only, loaded->files);
  print_row ("Only reading the files", lap (), "ms");

  time_navigation (&screen, "timeline-fit", "1", "all threads");
  time_navigation (&screen, "timeline-fit", "0", "tall rows with arrows");
  time_navigation (&screen, "timeline-stacks", "1", "call stacks");
  pp_trial_get_findings (selection->trial, NULL);
  print_row ("Findings", lap (), "ms");
  gint64 duration = pp_trial_get_trace (selection->trial)->duration;
  pp_selection_set_time_range (selection, duration / 4, 3 * duration / 4, NULL);
  print_row ("Half the run as a trial", lap (), "ms");

  struct rusage usage;
  getrusage (RUSAGE_SELF, &usage);
  print_row ("Records", (double)n_bytes / sizeof (PpTauRecord) / 1e6, "million");
  print_row ("Size of the trace", (double)n_bytes / 1e6, "MB");
  print_row ("Peak memory", (double)usage.ru_maxrss * 1024 / 1e6, "MB");
  screen.view->free (screen.data);
  cairo_destroy (screen.cr);
  cairo_surface_destroy (surface);
}

int
main (int argc, char **argv)
{
  const GOptionEntry entries[] = {
    { "events", 0, 0, G_OPTION_ARG_INT64, &n_events, "Records in all (100000000)", "N" },
    { "threads", 0, 0, G_OPTION_ARG_INT, &n_threads, "Ranks (1024)", "N" },
    { "seed", 0, 0, G_OPTION_ARG_INT, &seed, "Another number gives another trace (1)", "N" },
    { "merged", 0, 0, G_OPTION_ARG_NONE, &merged, "Time the trace merged into FOLDER/merged/tau.trc" },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new ("FOLDER");
  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_option_context_parse (context, &argc, &argv, NULL) || argc != 2 || n_threads < 1 || n_threads > G_MAXUINT16)
    {
      g_autofree char *help = g_option_context_get_help (context, TRUE, NULL);
      g_printerr ("%s", help);
      return 2;
    }
  g_autofree char *merged_path = g_build_filename (argv[1], "merged", "tau.trc", NULL);
  generate (argv[1], merged_path);
  time_all (merged ? merged_path : argv[1]);
  return 0;
}
