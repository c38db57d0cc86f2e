/* Text of any length, whether pasted or read from a profile, leaves the window usable. */
#include "app/drive.h"

#include "app/window/window-private.h"
#include "views/tooltip.h"

static char *
dup_repeated (const char *word, guint times)
{
  GString *text = g_string_new (NULL);
  while (times-- > 0)
    g_string_append (text, word);
  return g_string_free (text, FALSE);
}

/* Into the entry that has the focus, in place of what it holds. */
static void
paste (GtkWidget *window, const char *text)
{
  GtkEditable *entry = GTK_EDITABLE (gtk_root_get_focus (GTK_ROOT (window)));
  gtk_editable_set_text (entry, "");
  gdk_clipboard_set_text (gtk_widget_get_clipboard (window), text);
  pp_test_press (window, "ctrl+v");
  pp_wait_until (*gtk_editable_get_text (entry) != '\0');
  pp_test_settle (window);
}

static void
test_pasted_line (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("tiny"));
  pp_test_press (window, "ctrl+f");
  paste (window, "work\n");
  g_assert_cmpstr (pp_test_get_selection (window)->search, ==, "work");
  g_assert_nonnull (pp_test_find_mark (window, "work"));
  paste (window, "io\r\nwork\r\n");
  g_assert_cmpstr (pp_test_get_selection (window)->search, ==, "io");
  pp_test_close_window (window);
}

/* Its first line alone would be a valid formula too. */
static void
test_pasted_formula (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("tiny"));
  pp_test_activate (window, "derived-panel");
  gtk_widget_grab_focus (gtk_label_get_mnemonic_widget (GTK_LABEL (pp_test_find_text (window, "Expression"))));
  g_autofree char *table = dup_repeated ("a,1\n", 200), *sum = dup_repeated ("TIME +\n", 100);
  g_autofree char *long_sum = g_strconcat (sum, "TIME", NULL);
  paste (window, table);
  pp_test_assert_fits (window);
  paste (window, long_sum);
  pp_test_assert_fits (window);

  paste (window, "rate = PAPI_FP_INS\n  / TIME\n");
  pp_test_press (window, "Return");
  pp_wait_until (g_str_equal (
      pp_trial_get_metric (pp_test_get_selection (window)->trial, pp_test_get_selection (window)->measure.metric)->name,
      "rate"));
  g_assert_nonnull (pp_test_find_mark (window, "800 MFLOP/s"));
  pp_test_close_window (window);
}

static void
test_long_paste (void)
{
  g_autofree char *text = dup_repeated ("(word ", 800);
  GtkWidget *window = pp_test_open_window (pp_test_data ("tiny"));
  pp_test_press (window, "ctrl+f");
  paste (window, text);
  g_assert_nonnull (pp_test_find_text (window, "Nothing to Show Here"));
  pp_test_assert_fits (window);

  pp_test_choose (window, "Thread", NULL);
  paste (window, text);
  pp_test_press (window, "Return");
  pp_test_assert_fits (window);
  pp_test_press (window, "Escape");

  pp_test_choose (window, "Windows", "Function Legend", "Regex", "Part of a name", NULL);
  paste (window, text);
  pp_test_assert_fits (window);
  pp_test_close_window (window);
}

/* With a long name for everything that can have one, and the routine selected. */
static GtkWidget *
open_long_names (void)
{
  g_autofree char *word = dup_repeated ("Long", 1000);
  g_autofree char *profile
      = g_strdup_printf ("3 templated_functions_MULTI_TIME%1$s\n"
                         "# Name Calls Subrs Excl Incl ProfileCalls # <metadata><attribute><name>Hostname</name>"
                         "<value>%1$s</value></attribute></metadata>\n"
                         "\"main\" 1 1 1 9 0 GROUP=\"%1$s\"\n"
                         "\"%1$s [{%1$s.c} {1,1}-{2,1}]\" 1 0 8 8 0 GROUP=\"%1$s\"\n"
                         "\"main => %1$s [{%1$s.c} {1,1}-{2,1}]\" 1 0 8 8 0 GROUP=\"TAU_CALLPATH\"\n"
                         "0 aggregates\n1 userevents\n# eventname numevents max min mean sumsqr\n\"%1$s\" 1 1 1 1 1\n",
                         word);
  pp_test_write ("run/profile.0.0.0", profile, -1);
  pp_test_write ("run/profile.1.0.0", profile, -1);
  GtkWidget *window = pp_test_open_window (pp_test_scratch ("run"));
  pp_test_press (window, "ctrl+f");
  pp_test_type (window, "Long");
  pp_test_press (window, "Return");
  pp_wait_until (pp_test_get_function (window) != NULL);
  pp_test_activate (window, "derived-panel");
  return window;
}

static void
test_long_names (void)
{
  GtkWidget *window = open_long_names ();
  g_autofree char *tooltip
      = pp_tooltip_describe_function (pp_test_get_selection (window), 0, pp_test_get_selection (window)->function);
  g_auto (GStrv) lines = g_strsplit (tooltip, "\n", -1);
  g_assert_cmpint (g_utf8_strlen (lines[0], -1), ==, 1201);
  g_assert_true (g_str_has_suffix (tooltip, "\nNumber of Calls: 1"));

  g_autoptr (GPtrArray) names = pp_tabs_dup_names ();
  for (guint i = 0; i < names->len; i++)
    {
      pp_test_show_view (window, names->pdata[i]);
      pp_test_assert_fits (window);
    }
  pp_test_close_window (window);
}

/* Points at everything in sight whose tooltip is long, and returns how many there were. */
static guint
try_long_tooltips (GtkWidget *window, GtkWidget *widget)
{
  const char *text = gtk_widget_get_tooltip_text (widget);
  double x, y;
  if (!pp_test_can_reach (widget) || !gtk_widget_translate_coordinates (widget, window, 5, 5, &x, &y))
    return 0;
  GtkWidget *picked = gtk_widget_pick (window, x, y, GTK_PICK_DEFAULT);
  if (text != NULL && strlen (text) > 200 && picked != NULL
      && (picked == widget || gtk_widget_is_ancestor (picked, widget)))
    {
      g_test_message ("Pointing at a %s, at %g, %g", G_OBJECT_TYPE_NAME (widget), x, y);
      /* The first motion only takes the last widget's tooltip away. */
      pp_test_point_at (widget, 6, 5);
      pp_test_point_at (widget, 5, 5);
      pp_wait_until (pp_test_shows_tooltip (window));
      pp_test_assert_fits (window);
      return 1;
    }
  guint n = 0;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    n += try_long_tooltips (window, child);
  return n;
}

static void
test_tooltips_of_panes (void)
{
  GtkWidget *window = open_long_names ();
  pp_test_show_view (window, "statistics");
  /* At least the side bar's metric and host, and the inspector's title. */
  g_assert_cmpuint (try_long_tooltips (window, window), >=, 3);
  pp_test_close_window (window);
}

/* A mangled name has no place where a line could break. */
static void
test_tooltips_of_lists (void)
{
  static const char *const views[] = { "statistics", "function-legend" };
  g_autofree char *name = dup_repeated ("ZN6Kokkos", 60), *run = g_strdup_printf ("thread 0 0 0\n%s; 1 0 5 5\n", name);
  g_autoptr (PpTrial) trial = pp_test_trial (run);
  for (guint i = 0; i < G_N_ELEMENTS (views); i++)
    {
      GtkWidget *window = pp_test_open_window (NULL);
      pp_session_add_trial (pp_test_get_session (window), trial);
      pp_test_show_view (window, views[i]);
      GtkWidget *tabs = pp_test_find_type (window, GTK_TYPE_NOTEBOOK);
      pp_wait_until (pp_test_find_text (tabs, name) != NULL);
      pp_test_point_at (pp_test_find_text (tabs, name), 30 + i, 5);
      pp_wait_until (pp_test_shows_tooltip (window));
      pp_test_assert_fits (window);
      pp_test_close_window (window);
    }
}

static void
test_long_path (void)
{
  g_autofree char *path = dup_repeated ("/no such folder", 2000);
  GtkWidget *window = pp_test_open_window (path);
  g_assert_nonnull (pp_test_find_text (window, "Close Message"));
  pp_test_assert_fits (window);
  pp_test_close_window (window);
}

int
main (int argc, char **argv)
{
  pp_test_init_window (&argc, &argv);
  g_test_add_func ("/text/pasted-line", test_pasted_line);
  g_test_add_func ("/text/pasted-formula", test_pasted_formula);
  g_test_add_func ("/text/long-paste", test_long_paste);
  g_test_add_func ("/text/long-names", test_long_names);
  g_test_add_func ("/text/tooltips-of-panes", test_tooltips_of_panes);
  g_test_add_func ("/text/tooltips-of-lists", test_tooltips_of_lists);
  g_test_add_func ("/text/long-path", test_long_path);
  return g_test_run ();
}
