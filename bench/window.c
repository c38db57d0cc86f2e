/* Times the real window on an X display, and prints Markdown rows. bench/run gives it a display and a home.
 *
 * usage: bench-window start RUN              from exec to the first painted chart
 *        bench-window actions RUN [VIEW...]  from each action to its painted frame, and then a summary
 *        bench-window traffic RUN            bytes sent to the display, which should have no shared memory
 *        bench-window memory RUN             resident memory after opening and closing the run many times */
#include "app/window/window.h"
#include "app/app.h"
#include "app/job.h"
#include "app/page/canvas-private.h"
#include "app/page/view-page.h"
#include "app/panes/table/table-private.h"
#include "app/toolkit.h"
#include "model/query/ranking.h"

#include <gdk/x11/gdkx.h>
#include <stdio.h>

#define N_STARTS 7
#define N_MOVES 5
#define N_REOPENINGS 50
/* A person pauses for longer than a frame, so an action never waits for the frame before it. */
#define PAUSE_MS 20
#define TOOLTIP_MS 1200

typedef struct
{
  double wall, main, all; /* ms: on the clock, of the main thread's CPU and of all threads' */
} Times;

typedef struct
{
  char name[80];
  Times took;
  double stall; /* the longest that the main loop did not listen, in ms */
} Result;

static GtkWidget *window;
static PpSession *session;
static double awake_since, longest_stall;

/* Clocks */

static double
read_clock (clockid_t clock)
{
  struct timespec time;
  clock_gettime (clock, &time);
  return 1e3 * (double)time.tv_sec + 1e-6 * (double)time.tv_nsec;
}

static Times
since (Times start)
{
  return (Times){ read_clock (CLOCK_MONOTONIC) - start.wall, read_clock (CLOCK_THREAD_CPUTIME_ID) - start.main,
                  read_clock (CLOCK_PROCESS_CPUTIME_ID) - start.all };
}

static int
poll_and_note_stall (GPollFD *fds, guint n_fds, int timeout)
{
  longest_stall = fmax (longest_stall, read_clock (CLOCK_MONOTONIC) - awake_since);
  int result = g_poll (fds, n_fds, timeout);
  awake_since = read_clock (CLOCK_MONOTONIC);
  return result;
}

/* The number after @key in a file of /proc. */
static double
read_counter (const char *path, const char *key)
{
  g_autofree char *text = NULL;
  const char *found = g_file_get_contents (path, &text, NULL, NULL) ? strstr (text, key) : NULL;
  return found != NULL ? g_ascii_strtod (found + strlen (key), NULL) : NAN;
}

/* The window */

static gboolean
raise_flag (gpointer flag)
{
  *(gboolean *)flag = TRUE;
  return G_SOURCE_REMOVE;
}

static void
rest (guint milliseconds)
{
  gboolean over = FALSE;
  g_timeout_add (milliseconds, raise_flag, &over);
  while (!over)
    g_main_context_iteration (NULL, TRUE);
}

static void
wait_for_frame (void)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (window);
  gboolean painted = FALSE;
  gulong handler = g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (raise_flag), &painted);
  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  while (!painted)
    g_main_context_iteration (NULL, TRUE);
  g_signal_handler_disconnect (clock, handler);
}

/* Until all work is done and the display has its result. */
static void
settle (void)
{
  do
    {
      while (pp_jobs_are_running ())
        g_main_context_iteration (NULL, TRUE);
      wait_for_frame ();
    }
  while (pp_jobs_are_running ());
  gdk_display_sync (gdk_display_get_default ());
}

static gpointer
find_in_sight (GtkWidget *widget, GType type)
{
  if (!gtk_widget_get_mapped (widget))
    return NULL;
  gpointer found = G_TYPE_CHECK_INSTANCE_TYPE (widget, type) ? widget : NULL;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find_in_sight (child, type);
  return found;
}

static void
open_window (const char *path)
{
  static const char *paths[2];
  static const PpLaunch launch = { .paths = paths };
  if (!pp_toolkit_start ())
    g_error ("There is no display");
  pp_app_init ();
  paths[0] = path;
  window = GTK_WIDGET (pp_window_new (&launch));
  session = pp_window_get_session (PP_WINDOW (window));
  gtk_window_present (GTK_WINDOW (window));
  settle ();
  if (pp_session_get_selection (session) == NULL)
    g_error ("%s could not be opened", path);
}

static void
activate (const char *action)
{
  gtk_widget_activate_action (window, action, NULL);
}

/* The chart or table in sight, or NULL. */
static GtkWidget *
find_content (void)
{
  GtkWidget *canvas = find_in_sight (window, PP_TYPE_CANVAS);
  return canvas != NULL ? canvas : find_in_sight (window, PP_TYPE_TABLE_PANE);
}

/* Actions. Each returns FALSE where it does not apply. @step counts its repeats. */

static gboolean
hover (guint step)
{
  GtkWidget *content = find_content ();
  double x = gtk_widget_get_width (content) * (0.4 + 0.03 * step);
  double y = gtk_widget_get_height (content) * (0.2 + 0.12 * step);
  gtk_widget_translate_coordinates (content, window, x, y, &x, &y);
  GdkDisplay *display = gdk_display_get_default ();
  XWarpPointer (gdk_x11_display_get_xdisplay (display), None,
                gdk_x11_surface_get_xid (gtk_native_get_surface (GTK_NATIVE (window))), 0, 0, 0, 0, (int)x, (int)y);
  gdk_display_sync (display);
  return TRUE;
}

static gboolean
scroll (guint step)
{
  if (PP_IS_CANVAS (find_content ()))
    return pp_canvas_scroll_by (PP_CANVAS (find_content ()), 50, 50);
  GtkAdjustment *place = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (PP_TABLE_PANE (find_content ())->view));
  double before = gtk_adjustment_get_value (place);
  gtk_adjustment_set_value (place, before + 70);
  return gtk_adjustment_get_value (place) != before;
}

static gboolean
zoom (guint step)
{
  PpCanvas *canvas = find_in_sight (window, PP_TYPE_CANVAS);
  if (canvas == NULL || pp_canvas_get_prepared (canvas)->view->max_zoom <= 1)
    return FALSE;
  pp_canvas_zoom (canvas, PP_ZOOM_STEP);
  return TRUE;
}

static gboolean
sort_by_column (guint step)
{
  PpTablePane *table = find_in_sight (window, PP_TYPE_TABLE_PANE);
  g_autoptr (GtkColumnViewColumn) column
      = table != NULL ? g_list_model_get_item (gtk_column_view_get_columns (table->view), 1) : NULL;
  if (column != NULL)
    gtk_column_view_sort_by_column (table->view, column, GTK_SORT_DESCENDING);
  return column != NULL;
}

static const struct
{
  const char *name;
  gboolean (*act) (guint step);
  guint n_repeats;
} gestures[] = {
  { "hover", hover, N_MOVES },
  { "zoom", zoom, N_MOVES },
  { "scroll", scroll, N_MOVES },
  { "sort by column", sort_by_column, 1 },
};

/* Changes of the selection. They add up, so that each differs from the last in one thing. */

static void
select_function (PpSelection *selection)
{
  g_autoptr (GArray) ranked = pp_rank_functions (selection);
  if (ranked->len > 1)
    selection->function = g_array_index (ranked, PpRanked, 1).index;
}

static void
switch_value (PpSelection *selection)
{
  selection->measure.value = PP_VALUE_INCLUSIVE;
}

static void
switch_metric (PpSelection *selection)
{
  selection->measure.metric = (selection->measure.metric + 1) % pp_trial_get_n_metrics (selection->trial);
}

static void
select_maximum (PpSelection *selection)
{
  selection->thread = PP_THREAD_MAX;
}

static void
select_thread (PpSelection *selection)
{
  if (pp_trial_get_n_threads (selection->trial) > 0)
    selection->thread = (int)pp_trial_get_n_threads (selection->trial) / 2;
}

static void
sort_by_name (PpSelection *selection)
{
  selection->sort = PP_SORT_NAME;
}

static void
type_search (PpSelection *selection)
{
  selection->search = g_strdup ("e");
}

/* Each formula is another, so that nothing computed for the last can serve. */
static void
apply_formula (PpSelection *selection)
{
  static guint count;
  g_autofree char *formula = g_strdup_printf ("\"%s\" / %u", pp_trial_get_metric (selection->trial, 0)->name, ++count);
  pp_selection_derive (selection, formula, NULL);
}

static const struct
{
  const char *name;
  PpUses uses; /* 0 for all views */
  void (*change) (PpSelection *selection);
} changes[] = {
  { "function", 0, select_function },
  { "metric", PP_USES_METRIC, switch_metric },
  { "value", PP_USES_VALUE, switch_value },
  { "maximum", PP_USES_THREAD, select_maximum },
  { "thread", 0, select_thread },
  { "sort", PP_USES_SORT, sort_by_name },
  { "search", PP_USES_SEARCH, type_search },
  { "Apply", PP_USES_METRIC, apply_formula },
};

/* Timing */

static Times
begin (void)
{
  rest (PAUSE_MS);
  longest_stall = 0;
  return since ((Times){ 0 });
}

static Result
end (Times start, const char *subject, const char *action)
{
  settle ();
  Result result = { .took = since (start), .stall = fmax (longest_stall, read_clock (CLOCK_MONOTONIC) - awake_since) };
  g_snprintf (result.name, sizeof result.name, "%s: %s", subject, action);
  return result;
}

static int
compare_results (gconstpointer a, gconstpointer b)
{
  double difference = ((const Result *)a)->took.wall - ((const Result *)b)->took.wall;
  return (difference > 0) - (difference < 0);
}

static Result
get_median (Result *results, guint n)
{
  qsort (results, n, sizeof (Result), compare_results);
  return results[n / 2];
}

static void
report (GArray *results, Result result)
{
  printf ("| %s | %.0f ms | %.0f ms | %.0f ms | %.0f ms |\n", result.name, result.took.wall, result.stall,
          result.took.main, result.took.all);
  g_array_append_val (results, result);
}

typedef struct
{
  GArray *clicks, *moves; /* Result */
} Results;

static void
time_gestures (Results *results, const char *subject)
{
  for (guint i = 0; i < G_N_ELEMENTS (gestures) && find_content () != NULL; i++)
    {
      Result repeats[N_MOVES];
      guint n = 0;
      for (Times start = begin (); n < gestures[i].n_repeats && gestures[i].act (n); start = begin ())
        repeats[n++] = end (start, subject, gestures[i].name);
      if (n > 0)
        report (gestures[i].n_repeats > 1 ? results->moves : results->clicks, get_median (repeats, n));
    }
}

/* Each other setting of a switch or a list of choices, from the selection as it is. */
static void
time_options (Results *results, const PpView *view)
{
  static const char *const toggled[] = { "0", "", "1", "", NULL };
  g_autoptr (PpSelection) first = pp_selection_copy (pp_session_get_selection (session));
  for (const PpViewOption *option = view->options; option != NULL && option->key != NULL; option++)
    for (const char *const *value = option->type == PP_OPTION_TOGGLE ? toggled : option->choices;
         value != NULL && *value != NULL; value += 2)
      {
        if (g_strcmp0 (*value, option->fallback) == 0)
          continue;
        g_autoptr (PpSelection) selection = pp_selection_copy (first);
        g_autofree char *name = g_strconcat (option->key, "=", *value, NULL);
        pp_selection_set_option (selection, option->key, *value);
        Times start = begin ();
        pp_session_select (session, selection, NULL);
        report (results->clicks, end (start, view->name, name));
      }
  pp_session_select (session, first, NULL);
  settle ();
}

static void
time_changes (Results *results, const PpView *view)
{
  for (guint i = 0; i < G_N_ELEMENTS (changes) && find_content () != NULL; i++)
    {
      g_autoptr (PpSelection) selection = pp_selection_copy (pp_session_get_selection (session));
      if (changes[i].uses != 0 && !(view->uses & changes[i].uses))
        continue;
      changes[i].change (selection);
      if (pp_selection_equal (selection, pp_session_get_selection (session)))
        continue;
      Times start = begin ();
      if (selection->whole == pp_session_get_selection (session)->whole)
        pp_session_select (session, selection, NULL);
      else
        pp_session_replace_trial (session, selection, NULL);
      report (results->clicks, end (start, view->name, changes[i].name));
    }
}

static void
time_table_form (Results *results, const PpView *view)
{
  g_autofree char *subject = g_strconcat (view->name, " table", NULL);
  Times start = begin ();
  activate ("win.as-table");
  report (results->clicks, end (start, subject, "open"));
  time_gestures (results, subject);
  start = begin ();
  activate ("win.as-table");
  report (results->clicks, end (start, subject, "back to the chart"));
}

/* Each view starts from @first, in a window with no other tab. */
static void
time_view (Results *results, const PpView *view, const PpSelection *first)
{
  Times start = begin ();
  pp_session_replace_trial (session, first, view->name);
  report (results->clicks, end (start, view->name, "open"));
  activate ("win.close-other-tabs");
  settle ();
  time_gestures (results, view->name);
  if (PP_IS_CANVAS (find_content ()) && view->tabulate != NULL)
    time_table_form (results, view);
  if (find_content () != NULL)
    time_options (results, view);
  time_changes (results, view);
}

static void
summarize (const char *what, GArray *array)
{
  Result *results = (Result *)array->data;
  if (array->len == 0)
    return;
  Result median = get_median (results, array->len), *worst = &results[array->len - 1], *stalled = worst;
  for (guint i = 0; i < array->len; i++)
    stalled = results[i].stall > stalled->stall ? &results[i] : stalled;
  printf ("= %u %s | %.0f ms | %.0f ms, %s | %.0f ms, %s |\n", array->len, what, median.took.wall, worst->took.wall,
          worst->name, stalled->stall, stalled->name);
}

static void
time_actions (const char *const *names)
{
  static const char *const panes[] = { "function-legend", "group-legend", "event-legend", "source" };
  g_autoptr (PpSelection) first = pp_selection_copy (pp_session_get_selection (session));
  g_autoptr (GArray) clicks = g_array_new (FALSE, FALSE, sizeof (Result));
  g_autoptr (GArray) moves = g_array_new (FALSE, FALSE, sizeof (Result));
  g_main_context_set_poll_func (NULL, poll_and_note_stall);
  for (const PpView *const *view = pp_view_list (); *view != NULL; view++)
    if (names[0] == NULL || g_strv_contains (names, (*view)->name))
      time_view (&(Results){ clicks, moves }, *view, first);
  for (guint i = 0; i < G_N_ELEMENTS (panes); i++)
    if (names[0] == NULL || g_strv_contains (names, panes[i]))
      {
        Times start = begin ();
        pp_session_replace_trial (session, first, panes[i]);
        report (clicks, end (start, panes[i], "open"));
      }
  summarize ("clicks", clicks);
  summarize ("moves", moves);
}

/* The child prints the time of its first chart on the clock that both share. */
static void
time_start (const char *program, const char *path)
{
  Result starts[N_STARTS];
  guint n = 0;
  for (double spent = 0; n < N_STARTS && spent < 3000; spent += starts[n++].took.wall)
    {
      g_autofree char *output = NULL;
      double start = read_clock (CLOCK_MONOTONIC);
      int status;
      if (!g_spawn_sync (NULL, (char **)(const char *[]){ program, "child", path, NULL }, NULL, G_SPAWN_DEFAULT, NULL,
                         NULL, &output, NULL, &status, NULL)
          || status != 0)
        g_error ("The window did not start");
      char *rest_of_line;
      starts[n].took.wall = g_ascii_strtod (output, &rest_of_line) - start;
      starts[n].took.all = g_ascii_strtod (rest_of_line, NULL);
    }
  Times median = get_median (starts, n).took;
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
  for (guint step = 0; step < N_MOVES; step++)
    {
      double before = count_bytes_sent ();
      hover (step);
      rest (PAUSE_MS);
      settle ();
      most = fmax (most, count_bytes_sent () - before);
    }
  double moved = count_bytes_sent ();
  rest (TOOLTIP_MS);
  double rested = count_bytes_sent ();
  rest (TOOLTIP_MS);
  printf ("| %.1f KB | %.1f KB | %.1f KB |\n", most / 1e3, (rested - moved) / 1e3,
          (count_bytes_sent () - rested) / 1e3);
}

static void
measure_memory (const char *path)
{
  for (guint count = 1; count <= N_REOPENINGS; count++)
    {
      activate ("win.close-trial");
      settle ();
      if (count == 1 || count == 10 || count == N_REOPENINGS)
        printf ("| %.0f MB ", read_counter ("/proc/self/status", "VmRSS:") * 1024 / 1e6);
      gtk_widget_activate_action (window, "win.open-paths", "^aay", (const char *[]){ path, NULL });
      settle ();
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
  open_window (argv[2]);
  if (g_str_equal (argv[1], "actions"))
    time_actions ((const char *const *)argv + 3);
  else if (g_str_equal (argv[1], "traffic"))
    measure_traffic ();
  else if (g_str_equal (argv[1], "memory"))
    measure_memory (argv[2]);
  else
    printf ("%f %f\n", read_clock (CLOCK_MONOTONIC), read_clock (CLOCK_PROCESS_CPUTIME_ID));
  return 0;
}
