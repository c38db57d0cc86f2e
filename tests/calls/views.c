#include "views/shown.h"

static const char run[] = "thread 0 0 0\n"
                          "main; 1 3 10 100\n solve; 2 4 30 60\n save; 1 1 10 30\n wait; 5 0 50 50; MPI\n"
                          "main => solve; 2 4 30 60\n main => save; 1 1 10 30\n"
                          "main => solve => wait; 4 0 30 30\n main => save => wait; 1 0 20 20\n";

static Shown *
open_page (const char *view, const char *text)
{
  g_autoptr (PpSelection) selection = pp_test_select (text);
  return shown_new (view, selection);
}

/* After a change to the selection or the viewport. */
static void
lay_out (Shown *self)
{
  self->view->free (self->data);
  self->data = self->view->prepare (self->selection, NULL, NULL);
  g_assert_nonnull (self->data);
  shown_lay_out (self, 800, 620);
}

static void
set_option (Shown *self, const char *key, const char *value)
{
  pp_selection_set_option (self->selection, key, value);
  lay_out (self);
}

/* The first mark of the function, or NULL. */
static const PpMark *
find_mark (const Shown *self, const char *name)
{
  guint function = pp_test_function (self->selection->trial, name);
  for (guint i = 0; i < self->scene->marks->len; i++)
    if (g_array_index (self->scene->marks, PpMark, i).function == function)
      return &g_array_index (self->scene->marks, PpMark, i);
  return NULL;
}

static cairo_rectangle_t
get_box (const Shown *self, const char *name)
{
  const PpMark *mark = find_mark (self, name);
  g_assert_nonnull (mark);
  return mark->box;
}

static gboolean
has_text (const Shown *self, const char *part)
{
  for (guint i = 0; i < self->scene->marks->len; i++)
    {
      const char *text = g_array_index (self->scene->marks, PpMark, i).text;
      if (text != NULL && strstr (text, part) != NULL)
        return TRUE;
    }
  return FALSE;
}

/* Clicks the middle of a function's mark, or with NULL the background, and returns the view to go to. */
static const char *
click (Shown *self, const char *name, gboolean drill)
{
  cairo_rectangle_t box = name != NULL ? get_box (self, name) : (cairo_rectangle_t){ 0 };
  PpPoint point = { box.x + box.width / 2, box.y + box.height / 2 };
  PpClick event = { pp_scene_hit_test (self->scene, point), point, drill };
  const char *view = pp_view_click (self->view, self->data, &event, self->selection);
  lay_out (self);
  return view;
}

static void
assert_share (const Shown *self, const char *name, double share)
{
  g_assert_cmpfloat_with_epsilon (get_box (self, name).width, share * self->scene->plot.width, 2.01);
}

static void
test_flame_layout (void)
{
  g_autoptr (Shown) page = open_page ("flame", run);
  assert_share (page, "main", 1);
  assert_share (page, "solve", 0.6);
  assert_share (page, "save", 0.3);
  g_assert_cmpfloat (get_box (page, "save").x, >, get_box (page, "solve").x + get_box (page, "solve").width);
  g_assert_cmpfloat (get_box (page, "wait").y, >, get_box (page, "solve").y);

  g_autofree char *tooltip = shown_describe (page, find_mark (page, "wait"));
  pp_assert_contains (tooltip, "(30.0 %)\nNumber of Calls: 4");

  set_option (page, "color", "group");
  g_assert_true (has_text (page, "MPI"));
  set_option (page, "inverted", "1");
  assert_share (page, "wait", 0.5);
  g_assert_cmpfloat (get_box (page, "wait").y, ==, page->scene->plot.y);
}

static void
test_flame_focus (void)
{
  g_autoptr (Shown) page = open_page ("flame", run);
  g_assert_null (click (page, "save", FALSE));
  g_assert_cmpuint (page->selection->function, ==, pp_test_function (page->selection->trial, "save"));
  assert_share (page, "save", 0.3);

  g_assert_null (click (page, "save", TRUE));
  assert_share (page, "save", 1);
  assert_share (page, "wait", 2.0 / 3);
  g_assert_null (find_mark (page, "solve"));
  click (page, NULL, FALSE);
  assert_share (page, "save", 0.3);
}

static void
test_flame_search (void)
{
  g_autoptr (Shown) page = open_page ("flame", run);
  page->selection->search = g_strdup ("WAIT");
  lay_out (page);
  g_assert_true (has_text (page, "(50.0 %)"));
  g_assert_cmphex (find_mark (page, "wait")->fill, ==, page->theme->accent);

  const char *const callers[] = { "solve", "save", "solve" };
  for (guint i = 0; i < G_N_ELEMENTS (callers); i++)
    {
      g_assert_true (page->view->find_next (page->data, page->selection, page->scene, &page->viewport));
      lay_out (page);
      assert_share (page, "wait", 1);
      assert_share (page, callers[i], 1);
    }
}

static char *
dup_fan (guint n_callees)
{
  GString *text = g_string_new ("thread 0 0 0\n");
  g_string_append_printf (text, "main; 1 %u 0 %u\n", n_callees, 10 * n_callees);
  for (guint i = 0; i < n_callees; i++)
    g_string_append_printf (text, "routine_%u; 1 0 10 10\nmain => routine_%u; 1 0 10 10\n", i, i);
  return g_string_free (text, FALSE);
}

static void
test_flame_costs_what_the_pixels_cost (void)
{
  g_autofree char *text = dup_fan (2000);
  g_autoptr (Shown) page = open_page ("flame", text);
  g_assert_cmpuint (page->scene->marks->len, <, 100);
  page->viewport.zoom = 100;
  lay_out (page);
  assert_share (page, "routine_0", 0.05);
  g_assert_cmpuint (page->scene->marks->len, <, 200);
}

#if HAVE_GRAPHVIZ
static void
test_graph_layout (void)
{
  g_autoptr (Shown) page = open_page ("callgraph", run);
  g_assert_cmpfloat (get_box (page, "main").y, <, get_box (page, "solve").y);
  g_assert_cmpfloat (get_box (page, "solve").y, <, get_box (page, "wait").y);

  /* The lightest arrow is drawn first. */
  double width = 0;
  guint n_arrows = 0;
  for (guint i = 0; i < page->scene->marks->len; i++)
    {
      const PpMark *mark = &g_array_index (page->scene->marks, PpMark, i);
      if (mark->shape != PP_MARK_CURVE)
        continue;
      g_assert_cmpfloat (mark->line_width, >=, width);
      g_assert_true (pp_scene_hit_test (page->scene, mark->points[mark->n_points - 1]) == mark);
      width = mark->line_width;
      if (n_arrows++ > 0)
        continue;
      g_autofree char *tooltip = pp_view_describe (page->view, page->data, page->selection, mark, mark->points[0]);
      pp_assert_contains (tooltip, "save → wait\n");
    }
  g_assert_cmpuint (n_arrows, ==, 4);
}

static void
test_graph_pruning (void)
{
  g_autoptr (Shown) page = open_page ("callgraph", run);
  set_option (page, "threshold", "40");
  g_assert_null (find_mark (page, "save"));
  g_assert_true (has_text (page, "3 of 4 functions"));

  set_option (page, "threshold", NULL);
  click (page, "save", TRUE);
  g_assert_null (find_mark (page, "solve"));
  g_assert_nonnull (find_mark (page, "wait"));
  click (page, "save", TRUE);
  g_assert_nonnull (find_mark (page, "solve"));
}

/* Each box is in sight, under no other, and has its name in a size that can be read. */
static void
assert_readable (const Shown *page)
{
  const PpMark *marks = (const PpMark *)page->scene->marks->data;
  guint n_boxes = 0;
  for (guint i = 0; i < page->scene->marks->len; i++)
    if (marks[i].function != PP_NONE)
      {
        cairo_rectangle_t box = marks[i].box;
        PpPoint corner = { box.x + box.width - 1, box.y + box.height - 1 };
        g_assert_true (pp_box_contains (page->scene->plot, (PpPoint){ box.x, box.y }));
        g_assert_true (pp_scene_hit_test (page->scene, corner) == &marks[i]);
        pp_assert_contains (pp_trial_get_function (page->selection->trial, marks[i].function)->routine->short_name,
                            marks[i + 1].text);
        g_assert_cmpfloat (marks[i + 1].text_scale, >=, 0.7);
        n_boxes++;
      }
  g_assert_cmpuint (n_boxes, >=, 10);
}

static void
test_real_graph (gconstpointer name)
{
  const char *path = pp_test_shared (name);
  if (path == NULL)
    return;
  g_autoptr (PpTrial) trial = pp_test_load (path);
  g_autoptr (PpSelection) selection = pp_selection_new (trial);
  g_autoptr (Shown) page = shown_new ("callgraph", selection);
  assert_readable (page);
}

static void
test_graph_is_readable (void)
{
  g_autofree char *text = dup_fan (100);
  g_autoptr (Shown) page = open_page ("callgraph", text);
  assert_readable (page);

  page->selection->search = g_strdup ("routine_77");
  set_option (page, "threshold", "0");
  g_assert_true (page->view->find_next (page->data, page->selection, page->scene, &page->viewport));
  lay_out (page);
  g_assert_cmpfloat (get_box (page, "routine_77").height, >, page->theme->line_height);
}
#endif

static void
test_phases (void)
{
  g_autoptr (Shown) page = open_page ("phases", "thread 0 0 0\n"
                                                "main; 1 2 0 9; TAU_PHASE\n one; 1 1 1 6; TAU_PHASE\n"
                                                "two; 1 0 3 3; TAU_PHASE\n work; 1 0 5 5\n"
                                                "main => one; 1 1 1 6\n main => two; 1 0 3 3\n one => work; 1 0 5 5\n");
  g_assert_cmpfloat (get_box (page, "one").y, <, get_box (page, "two").y);
  page->selection->function = pp_test_function (page->selection->trial, "work");
  lay_out (page);
  g_assert_null (find_mark (page, "two"));
  g_assert_true (has_text (page, "work over the phases"));
  g_assert_cmpstr (click (page, "one", TRUE), ==, "routines");
  g_assert_cmpstr (page->selection->scope, ==, "Phase: one");
}

static void
test_roll_up (void)
{
  g_autoptr (PpTrial) trial = pp_test_trial ("thread 0 0 0\nmain; 1 0 9 9\n"
                                             "[SAMPLE] f [{a.c} {1}]; 1 0 4 4\n[SAMPLE] f [{a.c} {2}]; 2 0 5 5\n");
  g_autoptr (PpSelection) selection = pp_selection_new (trial);
  const PpView *view = pp_view_find ("statistics", NULL);
  const PpViewOption *option = view->options;
  while (!g_str_equal (option->key, "samples"))
    option++;

  pp_selection_set_option (selection, "samples", "function");
  option->changed (selection);
  pp_test_assert_table (view->tabulate, selection, "function calls", "[SAMPLE] f; 3\n");

  pp_selection_set_option (selection, "samples", "line");
  option->changed (selection);
  g_assert_true (selection->trial == trial);
}

static void
test_without_data (void)
{
  g_autoptr (PpTrial) trial = pp_test_trial ("thread 0 0 0\nmain; 1 0 1 1\n");
  g_autoptr (PpSelection) selection = pp_selection_new (trial);
  const char *const names[] = { "relations", "callgraph", "flame", "phases" };
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      const PpView *view = pp_view_find (names[i], NULL);
      g_autoptr (GError) error = NULL;
      g_assert_null (view->prepare != NULL ? view->prepare (selection, NULL, &error)
                                           : view->tabulate (selection, NULL, &error));
      g_assert_error (error, PP_ERROR, PP_ERROR_NO_DATA);
      pp_assert_contains (error->message, "TAU_CALLPATH=1");
    }

  g_autoptr (PpTable) flat = pp_view_find ("statistics", NULL)->tabulate (selection, NULL, NULL);
  g_assert_cmpuint (pp_table_get_n_rows (flat), ==, 1);
}

/* A report finds user names and folders in the marks, and would miss one that is already cut. */
static void
test_flame_keeps_names_whole (void)
{
  g_autoptr (Shown) page = open_page ("flame", "main; 1 1 92 100\nread /scratch/alexandrina/in; 1 0 8 8\n"
                                               "main => read /scratch/alexandrina/in; 1 0 8 8\n");
  g_assert_true (shown_find_text (page, "read /scratch/alexandrina/in")->flags & PP_MARK_CUT_END);
}

static void
test_flame_image_says_what_is_cut (void)
{
  g_autoptr (Shown) page = open_page ("flame", run);
  page->viewport.export = TRUE;
  lay_out (page);
  g_assert_false (has_text (page, "Deeper frames"));
  shown_lay_out (page, 800, 7.5 * page->theme->line_height);
  g_assert_true (has_text (page, "Deeper frames do not fit."));
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/flame/layout", test_flame_layout);
  g_test_add_func ("/flame/focus", test_flame_focus);
  g_test_add_func ("/flame/search", test_flame_search);
  g_test_add_func ("/flame/costs-what-the-pixels-cost", test_flame_costs_what_the_pixels_cost);
#if HAVE_GRAPHVIZ
  g_test_add_func ("/callgraph/layout", test_graph_layout);
  g_test_add_func ("/callgraph/pruning", test_graph_pruning);
  g_test_add_func ("/callgraph/is-readable", test_graph_is_readable);
  g_test_add_data_func ("/callgraph/wrf", "profiles/public/wrf-callpath.ppk", test_real_graph);
  g_test_add_data_func ("/callgraph/xgc", "profiles/public/xgc.ppk", test_real_graph);
#endif
  g_test_add_func ("/phases/view", test_phases);
  g_test_add_func ("/views/roll-up", test_roll_up);
  g_test_add_func ("/views/without-data", test_without_data);
  g_test_add_func ("/flame/keeps-names-whole", test_flame_keeps_names_whole);
  g_test_add_func ("/flame/image-says-what-is-cut", test_flame_image_says_what_is_cut);
  return g_test_run ();
}
