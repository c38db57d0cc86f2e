#include "model/trace/query/profile.h"
#include "trace/script.h"
#include "views/shown.h"

#define TWO_RANKS                                                                                                      \
  "thread 0 0; 0 + main; 0 read CYCLES 0; 100000 + solve; 100000 read CYCLES 100; 200000 value Heap 4;"                \
  "300000 value Heap 9; 400000 send 1 7 2048; 600000 - solve; 600000 read CYCLES 2100; 900000 + tick; 900001 - tick;"  \
  "1000000 - main; thread 1 0; 0 + main; 200000 + MPI_Recv(); 500000 recv 0 7 2048; 500000 - MPI_Recv();"              \
  "1000000 - main"

static Shown *
show (const char *script, const char *option, const char *value)
{
  g_autoptr (PpSelection) selection = script_select (script);
  if (option != NULL)
    pp_selection_set_option (selection, option, value);
  return shown_new ("timeline", selection);
}

/* The point at a @share of the plot's width, level with a text. */
static PpPoint
point_beside (const Shown *shown, const char *text, double share)
{
  const PpMark *mark = shown_find_text (shown, text);
  g_assert_nonnull (mark);
  return (PpPoint){ shown->scene->plot.x + share * shown->scene->plot.width, get_middle (mark).y };
}

static char *
hover (const Shown *shown, PpPoint point)
{
  return pp_view_describe (shown->view, shown->data, shown->selection, pp_scene_hit_test (shown->scene, point), point);
}

static guint
count_arrows (const Shown *shown, const PpMark **last)
{
  guint n = 0;
  for (guint i = 0; i < shown->scene->marks->len; i++)
    if (g_array_index (shown->scene->marks, PpMark, i).flags & PP_MARK_ARROW)
      {
        *last = &g_array_index (shown->scene->marks, PpMark, i);
        n++;
      }
  return n;
}

static void
test_hover_and_click (void)
{
  g_autoptr (Shown) shown = show (TWO_RANKS, NULL, NULL);
  g_autofree char *call = hover (shown, point_beside (shown, "node 0", 0.2)),
                  *groups = hover (shown, point_beside (shown, "100 %", 0.3));
  g_assert_cmpstr (call, ==, "solve\nnode 0\n500 ms, from 100 ms to 600 ms\ncalled by main");
  pp_assert_contains (groups, "\nMPI: 50");

  const PpMark *arrow = NULL;
  g_assert_cmpuint (count_arrows (shown, &arrow), ==, 1);
  g_assert_cmpfloat_with_epsilon (arrow->points[1].x, point_beside (shown, "node 1", 0.5).x, 0.01);
  g_autofree char *message = shown_describe (shown, arrow);
  pp_assert_contains (message, "Message from node 0 to node 1\n");
  pp_assert_contains (message, "with tag 7\n100 ms, from 400 ms to 500 ms");

  g_autoptr (PpSelection) selection = pp_selection_copy (shown->selection);
  g_assert_cmpstr (shown_click (shown, shown_find_text (shown, "MPI_Recv()"), TRUE, selection), ==, "function");
  g_assert_cmpuint (selection->function, ==, pp_test_function (selection->trial, "MPI_Recv()"));
  g_assert_cmpint (selection->thread, ==, 1);
}

static void
test_stacks_and_plots (void)
{
  g_autoptr (Shown) closed = show (TWO_RANKS, "timeline-plot", "*");
  g_assert_null (shown_find_text (closed, "Heap: 4 to 9"));
  g_autoptr (PpSelection) selection = pp_selection_copy (closed->selection);
  g_assert_null (shown_click (closed, shown_find_text (closed, "node 0"), FALSE, selection));

  g_autoptr (Shown) open = shown_new ("timeline", selection);
  g_assert_nonnull (shown_find_text (open, "Heap: 4 to 9"));
  PpPoint point = point_beside (open, "node 0", 0.2);
  point.y += 1.4 * open->theme->line_height;
  g_autofree char *outer = hover (open, point), *value = hover (open, point_beside (open, "Heap: 4 to 9", 0.3));
  g_assert_cmpstr (outer, ==, "main\nnode 0\n1 s, from 0 s to 1 s");
  pp_assert_contains (value, "Heap: 9\nnode 0");

  point = point_beside (open, "Heap: 4 to 9", 0.3);
  point.y -= open->theme->line_height;
  g_autofree char *rate = hover (open, point);
  pp_assert_contains (rate, "CYCLES: 4");
  pp_assert_contains (rate, "per second");
}

static void
test_drags (void)
{
  g_autoptr (Shown) shown = show (TWO_RANKS, NULL, NULL);
  g_autoptr (PpSelection) selection = pp_selection_copy (shown->selection);
  PpPoint across[] = { point_beside (shown, "node 0", 0.5), point_beside (shown, "node 0", 0.25) };
  g_assert_true (shown->view->enclose (shown->data, shown->scene, &shown->viewport, across, 2, selection));
  g_assert_cmpfloat_with_epsilon (pp_trial_get_trace (selection->trial)->from, 250000, 2000);
  g_assert_cmpfloat_with_epsilon (pp_trial_get_trace (selection->trial)->until, 500000, 2000);

  g_autoptr (Shown) range = shown_new ("timeline", selection);
  PpPoint down[] = { get_middle (shown_find_text (range, "node 1")), get_middle (shown_find_text (range, "node 1")) };
  down[1].y += 20;
  g_assert_true (range->view->enclose (range->data, range->scene, &range->viewport, down, 2, selection));
  pp_assert_contains (selection->scope, " ms, 1 chosen thread");
  g_assert_cmpint (pp_trial_get_thread_id (selection->trial, 0).node, ==, 1);
}

static void
test_search_reaches_a_microsecond (void)
{
  g_autoptr (PpSelection) selection = script_select (TWO_RANKS);
  selection->search = g_strdup ("tick");
  g_autoptr (Shown) shown = shown_new ("timeline", selection);
  g_assert_null (shown_find_text (shown, "tick"));
  for (guint i = 0; i < 2; i++)
    {
      g_assert_true (shown->view->find_next (shown->data, shown->selection, shown->scene, &shown->viewport));
      shown_lay_out (shown, 800, 620);
      g_autofree char *call = hover (shown, point_beside (shown, "node 0", 0.5));
      pp_assert_contains (call, "tick\nnode 0\n1 µs, from 900 ms to 900.001 ms");
    }
  g_assert_nonnull (shown_find_text (shown, "Time after 899.9 ms (µs)"));
}

static void
test_many_threads_and_messages (void)
{
  g_autoptr (GString) script = g_string_new (NULL);
  for (guint node = 0; node < 600; node++)
    {
      g_string_append_printf (script, "thread %u 0; 0 + %s;", node, node == 401 ? "odd" : "usual");
      for (guint time = 1; time < 40; time++)
        g_string_append_printf (script, "%u %s %u 0 8;", time, node % 2 ? "recv" : "send", node ^ 1);
    }
  const PpMark *arrow = NULL;
  g_autoptr (Shown) bands = show (script->str, NULL, NULL);
  g_assert_cmpfloat (bands->scene->content_height, <=, bands->scene->plot.height + 3);
  g_assert_nonnull (shown_find_text (bands, "odd"));
  g_assert_nonnull (shown_find_text (bands, "node 256"));
  g_assert_cmpuint (count_arrows (bands, &arrow), ==, 0);

  pp_selection_set_option (bands->selection, "timeline-fit", "0");
  g_autoptr (Shown) rows = shown_new ("timeline", bands->selection);
  g_assert_null (shown_find_text (rows, "odd"));
  g_assert_cmpuint (count_arrows (rows, &arrow), >, 10);
  g_assert_cmpuint (count_arrows (rows, &arrow), <, 260);
  rows->viewport.scroll.y = rows->scene->content_height * 400 / 600;
  shown_lay_out (rows, 800, 620);
  g_assert_nonnull (shown_find_text (rows, "node 401"));
}

static void
test_any_size (void)
{
  g_autoptr (Shown) instant = show ("thread 0 0; 5 + f; 5 - f; thread 1 0; 5 value Heap 1", "timeline-plot", "Heap"),
                    stacks = show (TWO_RANKS, "timeline-stacks", "1");
  for (guint size = 0; size < 400; size += 23)
    for (guint i = 0; i < 4; i++)
      {
        Shown *shown = i % 2 ? instant : stacks;
        shown->viewport = (PpViewport){ 1e12, { 1e15, -5 }, i / 2 };
        shown_lay_out (shown, size, size);
        g_assert_cmpfloat (shown->scene->plot.y + shown->scene->plot.height, <=, size + 1);
      }
}

static void
test_table (void)
{
  g_autoptr (PpSelection) selection = script_select (TWO_RANKS);
  g_assert_true (pp_selection_set_time_range (selection, 550000, 950000, NULL));
  assert_view_reads ("timeline", selection, "thread function start duration",
                     "node 0; main; 0 s; 1 s\nnode 0; solve; 100 ms; 500 ms\nnode 0; tick; 900 ms; 1 µs\n"
                     "node 1; main; 0 s; 1 s\n");
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/trace/timeline/hover-and-click", test_hover_and_click);
  g_test_add_func ("/trace/timeline/stacks-and-plots", test_stacks_and_plots);
  g_test_add_func ("/trace/timeline/drags", test_drags);
  g_test_add_func ("/trace/timeline/search-reaches-a-microsecond", test_search_reaches_a_microsecond);
  g_test_add_func ("/trace/timeline/many-threads-and-messages", test_many_threads_and_messages);
  g_test_add_func ("/trace/timeline/any-size", test_any_size);
  g_test_add_func ("/trace/timeline/table", test_table);
  return g_test_run ();
}
