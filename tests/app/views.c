/* Every tab, on runs that have the data that it needs and on runs that do not. */
#include "app/drive.h"

#include "app/page/view-page.h"
#include "app/window/tabs.h"

static gboolean
has_content (GtkWidget *window)
{
  PpViewPage *page = pp_test_find_type (window, PP_TYPE_VIEW_PAGE);
  g_assert_nonnull (page);
  return pp_view_page_get_canvas (page) != NULL || pp_view_page_get_table (page) != NULL;
}

static void
assert_content_or_advice (GtkWidget *window)
{
  g_assert_true (has_content (window) || pp_test_find_text (window, "Nothing to Show Here") != NULL);
}

static void
test_every_view (gconstpointer run)
{
  GtkWidget *window = pp_test_open_window (pp_test_data (run));
  g_autoptr (GPtrArray) names = pp_tabs_dup_names ();
  for (guint i = 0; i < names->len; i++)
    {
      const PpView *view = pp_view_find (names->pdata[i], NULL);
      pp_test_show_view (window, names->pdata[i]);
      pp_test_assert_fits (window);
      if (view != NULL)
        assert_content_or_advice (window);
      else
        g_assert_null (pp_test_find_text (window, "Close Message"));
      if (view == NULL || view->prepare == NULL || view->tabulate == NULL)
        continue;
      pp_test_activate (window, "as-table");
      g_assert_null (pp_test_find_type (window, PP_TYPE_CANVAS));
      assert_content_or_advice (window);
    }
  pp_test_activate (window, "close-trial");
  g_assert_nonnull (pp_test_find_text (window, "Open the Example"));
  pp_test_close_window (window);
}

static void
test_needed_data (void)
{
  static const char *const cases[][2] = {
    { "relations", "heat/callpath" },
    { "comm", "tiny" },
    { "events", "tiny" },
    { "event_chart", "tiny" },
    { "snapshots", "heat/snapshots" },
    { "context_events", "heat/callpath" },
  };
  const char *bare = pp_test_write ("bare/profile.0.0.0",
                                    "1 templated_functions_MULTI_TIME\n# Name Calls Subrs Excl Incl ProfileCalls #\n"
                                    "\"main\" 1 0 5 5 0 GROUP=\"TAU_DEFAULT\"\n0 aggregates\n",
                                    -1);
  GtkWidget *without = pp_test_open_window (bare);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      GtkWidget *with = pp_test_open_window (pp_test_data (cases[i][1]));
      pp_test_show_view (with, cases[i][0]);
      g_assert_true (has_content (with));
      pp_test_close_window (with);
      pp_test_show_view (without, cases[i][0]);
      g_assert_nonnull (pp_test_find_text (without, "Nothing to Show Here"));
    }
  pp_test_close_window (without);
}

int
main (int argc, char **argv)
{
  static const char *const runs[] = { "heat/callpath", "heat/snapshots", "heat/summary", "odd/quotes-and-bytes" };
  pp_test_init_window (&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS (runs); i++)
    {
      g_autofree char *path = g_strconcat ("/views/every/", runs[i], NULL);
      g_test_add_data_func (path, runs[i], test_every_view);
    }
  g_test_add_func ("/views/needed-data", test_needed_data);
  return g_test_run ();
}
