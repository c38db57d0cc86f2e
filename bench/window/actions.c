#include "actions.h"

#include "app/page/canvas-private.h"
#include "app/panes/table/table-private.h"
#include "app/window/tabs.h"
#include "drive.h"
#include "model/query/ranking.h"
#include "result.h"

#include <stdio.h>

static PpSession *session;
static double awake_since, longest_stall;

static BenchTimes
since (BenchTimes start)
{
  return (BenchTimes){ bench_read_clock (CLOCK_MONOTONIC) - start.wall,
                       bench_read_clock (CLOCK_THREAD_CPUTIME_ID) - start.main,
                       bench_read_clock (CLOCK_PROCESS_CPUTIME_ID) - start.all };
}

static int
poll_and_note_stall (GPollFD *fds, guint n_fds, int timeout)
{
  longest_stall = fmax (longest_stall, bench_read_clock (CLOCK_MONOTONIC) - awake_since);
  int result = g_poll (fds, n_fds, timeout);
  awake_since = bench_read_clock (CLOCK_MONOTONIC);
  return result;
}

/* Actions. Each returns FALSE where it does not apply. @step counts its repeats. */

static gboolean
scroll (guint step)
{
  if (PP_IS_CANVAS (bench_find_content ()))
    return pp_canvas_scroll_by (PP_CANVAS (bench_find_content ()), 50, 50);
  GtkAdjustment *place = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (PP_TABLE_PANE (bench_find_content ())->view));
  double before = gtk_adjustment_get_value (place);
  gtk_adjustment_set_value (place, before + 70);
  return gtk_adjustment_get_value (place) != before;
}

static gboolean
zoom (guint step)
{
  PpCanvas *canvas = bench_find (PP_TYPE_CANVAS);
  if (canvas == NULL || pp_canvas_get_prepared (canvas)->view->max_zoom <= 1)
    return FALSE;
  pp_canvas_zoom (canvas, PP_ZOOM_STEP);
  return TRUE;
}

static gboolean
sort_by_column (guint step)
{
  PpTablePane *table = bench_find (PP_TYPE_TABLE_PANE);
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
  { "hover", bench_hover, BENCH_N_MOVES },
  { "zoom", zoom, BENCH_N_MOVES },
  { "scroll", scroll, BENCH_N_MOVES },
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

static BenchTimes
begin (void)
{
  bench_rest (BENCH_PAUSE_MS);
  longest_stall = 0;
  return since ((BenchTimes){ 0 });
}

static BenchResult
end (BenchTimes start, const char *subject, const char *action)
{
  bench_settle ();
  BenchResult result
      = { .took = since (start), .stall = fmax (longest_stall, bench_read_clock (CLOCK_MONOTONIC) - awake_since) };
  g_snprintf (result.name, sizeof result.name, "%s: %s", subject, action);
  return result;
}

static void
report (GArray *results, BenchResult result)
{
  printf ("| %s | %.0f ms | %.0f ms | %.0f ms | %.0f ms |\n", result.name, result.took.wall, result.stall,
          result.took.main, result.took.all);
  g_array_append_val (results, result);
}

typedef struct
{
  GArray *clicks, *moves; /* BenchResult */
} Results;

static void
time_gestures (Results *results, const char *subject)
{
  for (guint i = 0; i < G_N_ELEMENTS (gestures) && bench_find_content () != NULL; i++)
    {
      BenchResult repeats[BENCH_N_MOVES];
      guint n = 0;
      for (BenchTimes start = begin (); n < gestures[i].n_repeats && gestures[i].act (n); start = begin ())
        repeats[n++] = end (start, subject, gestures[i].name);
      if (n > 0)
        report (gestures[i].n_repeats > 1 ? results->moves : results->clicks, bench_get_median (repeats, n));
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
        BenchTimes start = begin ();
        pp_session_select (session, selection, NULL);
        report (results->clicks, end (start, view->name, name));
      }
  pp_session_select (session, first, NULL);
  bench_settle ();
}

static void
time_changes (Results *results, const PpView *view)
{
  for (guint i = 0; i < G_N_ELEMENTS (changes) && bench_find_content () != NULL; i++)
    {
      g_autoptr (PpSelection) selection = pp_selection_copy (pp_session_get_selection (session));
      if (changes[i].uses != 0 && !(view->uses & changes[i].uses))
        continue;
      changes[i].change (selection);
      if (pp_selection_equal (selection, pp_session_get_selection (session)))
        continue;
      BenchTimes start = begin ();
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
  BenchTimes start = begin ();
  bench_activate ("win.as-table");
  report (results->clicks, end (start, subject, "open"));
  time_gestures (results, subject);
  start = begin ();
  bench_activate ("win.as-table");
  report (results->clicks, end (start, subject, "back to the chart"));
}

/* Each view starts from @first, in a window with no other tab. */
static void
time_view (Results *results, const PpView *view, const PpSelection *first)
{
  BenchTimes start = begin ();
  pp_session_replace_trial (session, first, view->name);
  report (results->clicks, end (start, view->name, "open"));
  bench_activate ("win.close-other-tabs");
  bench_settle ();
  time_gestures (results, view->name);
  if (PP_IS_CANVAS (bench_find_content ()) && view->tabulate != NULL)
    time_table_form (results, view);
  if (bench_find_content () != NULL)
    time_options (results, view);
  time_changes (results, view);
}

static void
summarize (const char *what, GArray *array)
{
  BenchResult *results = (BenchResult *)array->data;
  if (array->len == 0)
    return;
  BenchResult median = bench_get_median (results, array->len), *worst = &results[array->len - 1], *stalled = worst;
  for (guint i = 0; i < array->len; i++)
    stalled = results[i].stall > stalled->stall ? &results[i] : stalled;
  printf ("= %u %s | %.0f ms | %.0f ms, %s | %.0f ms, %s |\n", array->len, what, median.took.wall, worst->took.wall,
          worst->name, stalled->stall, stalled->name);
}

void
bench_time_actions (PpWindow *window, const char *const *names)
{
  session = pp_window_get_session (window);
  g_autoptr (GPtrArray) tabs = pp_tabs_dup_names ();
  g_autoptr (PpSelection) first = pp_selection_copy (pp_session_get_selection (session));
  g_autoptr (GArray) clicks = g_array_new (FALSE, FALSE, sizeof (BenchResult));
  g_autoptr (GArray) moves = g_array_new (FALSE, FALSE, sizeof (BenchResult));
  g_main_context_set_poll_func (NULL, poll_and_note_stall);
  for (guint i = 0; i < tabs->len; i++)
    {
      const char *name = tabs->pdata[i];
      const PpView *view = pp_view_find (name, NULL);
      if (names[0] != NULL && !g_strv_contains (names, name))
        continue;
      if (view != NULL)
        time_view (&(Results){ clicks, moves }, view, first);
      else
        {
          BenchTimes start = begin ();
          pp_session_replace_trial (session, first, name);
          report (clicks, end (start, name, "open"));
        }
    }
  summarize ("clicks", clicks);
  summarize ("moves", moves);
}
