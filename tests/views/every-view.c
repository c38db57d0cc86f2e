/* What holds for every view on every kind of run: it has an answer or says why not, it draws at any size, its text is
 * in sight and clear of other text, and what can be hovered has a tooltip. */
#include "shown.h"

static const char *const runs[] = {
  "tiny",           "heat/callpath",        "heat/sampled",      "heat/snapshots",    "heat/summary",
  "odd/nan-values", "odd/quotes-and-bytes", "odd/negative-node", "heat/trace-merged", "odd/trace-big-endian",
  "other/cube",     "other/perf",           "other/folded",      "other/gprof",       "other/callgrind",
  "other/gptl",
};

static void
assert_may_be_empty (const PpView *view, const GError *error)
{
  g_assert_error (error, PP_ERROR, PP_ERROR_NO_DATA);
  /* These need nothing that a run could lack. */
  g_assert_false (g_strv_contains ((const char *const[]){ "overview", "routines", "statistics", NULL }, view->name));
}

static void
check_view (const PpView *view, const PpSelection *selection)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PpTable) table = view->tabulate (selection, NULL, &error);
  if (table == NULL)
    assert_may_be_empty (view, error);
  if (view->prepare == NULL)
    return;

  g_clear_error (&error);
  gpointer data = view->prepare (selection, NULL, &error);
  if (data == NULL)
    {
      assert_may_be_empty (view, error);
      return;
    }
  view->free (data);
  g_autoptr (Shown) shown = shown_new (view->name, selection);
  shown_check (shown);
}

static void
test_run (gconstpointer run)
{
  g_autoptr (PpSelection) selection = pp_test_select_data (run);
  for (const PpView *const *view = pp_view_list (); *view != NULL; view++)
    check_view (*view, selection);

  selection->percent = selection->reverse = TRUE;
  selection->measure.value = PP_VALUE_INCLUSIVE;
  selection->thread = pp_trial_get_n_threads (selection->trial) > 0 ? 0 : PP_THREAD_TOTAL;
  for (const PpView *const *view = pp_view_list (); *view != NULL; view++)
    check_view (*view, selection);
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS (runs); i++)
    {
      g_autofree char *path = g_strconcat ("/every-view/", runs[i], NULL);
      g_test_add_data_func (path, runs[i], test_run);
    }
  return g_test_run ();
}
