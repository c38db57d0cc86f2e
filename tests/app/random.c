/* Random clicks and keys on the real window. A warning, a crash or a hang fails the test.
 *
 * PP_RANDOM_SEED and PP_RANDOM_STEPS choose another walk, or a longer one. Each step is logged before it is taken.
 * PP_RANDOM_RUNS lists other runs, with colons between them. That walk does not wait for loading or for a view, and so
 * finds races on large runs, but does not repeat exactly. */
#include "app/drive.h"

#include "app/job.h"
#include "app/window/window-private.h"

#define MAX_TRIALS 4

static const char *const runs[]
    = { "heat/callpath", "heat/sampled",         "heat/snapshots", "heat/summary", "heat/trace",
        "heat/depth2",   "odd/quotes-and-bytes", "odd/nan-values", "other/perf",   "tiny" };

static const char *const keys[]
    = { "Tab",       "Tab",        "shift+Tab",   "Return",   "Return",   "space",  "Escape",   "Up",
        "Down",      "Down",       "Left",        "Right",    "Home",     "End",    "Next",     "Prior",
        "Menu",      "F10",        "F9",          "F6",       "F5",       "plus",   "minus",    "0",
        "1",         "a",          "M",           "ctrl+a",   "ctrl+c",   "ctrl+d", "ctrl+f",   "ctrl+g",
        "ctrl+i",    "ctrl+l",     "ctrl+t",      "ctrl+w",   "alt+Up",   "Delete", "alt+Down", "alt+Right",
        "BackSpace", "ctrl+Prior", "bracketleft", "asterisk", "alt+Left", "ctrl+v" };

/* These lead out of the test's folder: to printers, to a browser or to any file. */
static const char *const barred_actions[] = { "print", "about", "open", "open-folder", "open-example", "quit" };

static GRand *dice;
static GStrv given_runs;

#define roll(n) g_rand_int_range (dice, 0, (gint32)(n))
#define pick(array) ((array)[roll (G_N_ELEMENTS (array))])

static guint32
get_setting (const char *variable, guint32 usual)
{
  return g_getenv (variable) != NULL ? (guint32)g_ascii_strtoull (g_getenv (variable), NULL, 10) : usual;
}

static const char *
pick_run (void)
{
  return given_runs != NULL ? given_runs[roll (g_strv_length (given_runs))] : pp_test_data (pick (runs));
}

static void
bar_actions (PpWindow *window)
{
  for (guint i = 0; i < G_N_ELEMENTS (barred_actions); i++)
    if (g_object_replace_data (G_OBJECT (window), barred_actions[i], NULL, window, NULL, NULL))
      g_assert_cmpuint (g_signal_handlers_disconnect_by_data (
                            g_action_map_lookup_action (window->actions, barred_actions[i]), window),
                        ==, 1);
}

/* The modal dialog if there is one, else any of our windows, else NULL. A file chooser is cancelled unused. */
static GtkWidget *
choose_window (void)
{
  g_autoptr (GList) all = gtk_window_list_toplevels ();
  g_autoptr (GPtrArray) windows = g_ptr_array_new ();
  GtkWidget *dialog = NULL;
  for (GList *link = all; link != NULL; link = link->next)
    {
      if (!gtk_widget_get_visible (link->data))
        continue;
      if (GTK_IS_FILE_CHOOSER (link->data))
        {
          gtk_dialog_response (link->data, GTK_RESPONSE_CANCEL);
          return choose_window ();
        }
      if (PP_IS_WINDOW (link->data))
        {
          bar_actions (link->data);
          g_ptr_array_add (windows, link->data);
        }
      else if (gtk_window_get_modal (link->data))
        dialog = link->data;
    }
  return dialog != NULL || windows->len == 0 ? dialog : windows->pdata[roll (windows->len)];
}

/* The widgets in sight that have no children. */
static void
collect_leaves (GtkWidget *widget, GPtrArray *in_window, GPtrArray *in_menus)
{
  if (!pp_test_can_reach (widget))
    return;
  if (gtk_widget_get_first_child (widget) == NULL && gtk_widget_get_width (widget) > 0)
    g_ptr_array_add (GTK_IS_POPOVER (gtk_widget_get_native (widget)) ? in_menus : in_window, widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    collect_leaves (child, in_window, in_menus);
}

/* An open menu comes first, and a chart is one widget but deserves many clicks. */
static GtkWidget *
choose_target (GtkWidget *window)
{
  g_autoptr (GPtrArray) in_window = g_ptr_array_new ();
  g_autoptr (GPtrArray) in_menus = g_ptr_array_new ();
  collect_leaves (window, in_window, in_menus);
  GtkWidget *canvas = pp_test_find_type (window, PP_TYPE_CANVAS);
  if (in_menus->len > 0)
    return in_menus->pdata[roll (in_menus->len)];
  if (canvas != NULL && roll (3) == 0)
    return canvas;
  return in_window->len > 0 ? in_window->pdata[roll (in_window->len)] : window;
}

static gboolean
on_waited (gpointer waited)
{
  *(gboolean *)waited = TRUE;
  return G_SOURCE_REMOVE;
}

/* GTK 4.8 ends a turn of the wheel 50 ms later, and complains if a test still holds a window closed by then. */
static void
let_wheel_stop (void)
{
  gboolean waited = FALSE;
  g_timeout_add (60, on_waited, &waited);
  pp_wait_until (waited);
}

static void
click (GtkWidget *window)
{
  static const int buttons[] = { 1, 1, 1, 1, 1, 1, 3, 3, 4, 5 };
  GtkWidget *target = choose_target (window);
  int button = pick (buttons), count = roll (6) == 0 ? 2 : 1;
  double x = g_rand_double (dice) * gtk_widget_get_width (target);
  double y = g_rand_double (dice) * gtk_widget_get_height (target);
  gboolean is_slow = button <= GDK_BUTTON_SECONDARY && count == 1 && roll (2) == 0;
  g_test_message ("%d x button %d%s at %.0f,%.0f of %s %s", count, button, is_slow ? ", slowly," : "", x, y,
                  G_OBJECT_TYPE_NAME (target), GTK_IS_LABEL (target) ? gtk_label_get_text (GTK_LABEL (target)) : "");
  if (is_slow)
    {
      /* As a hand does it: a menu that the press opens is there before the release. */
      pp_test_point_at (target, x, y);
      pp_test_hold_button (window, button, TRUE);
      pp_test_hold_button (window, button, FALSE);
    }
  else
    pp_test_click_at (target, x, y, button, count);
  if (button > GDK_BUTTON_SECONDARY)
    let_wheel_stop ();
}

static void
drag (GtkWidget *window)
{
  g_test_message ("Drag");
  for (int i = 0; i < 4; i++)
    {
      pp_test_point_at (window, roll (gtk_widget_get_width (window)), 40 + roll (gtk_widget_get_height (window) - 40));
      if (i == 0)
        pp_test_hold_button (window, GDK_BUTTON_PRIMARY, TRUE);
    }
  pp_test_hold_button (window, GDK_BUTTON_PRIMARY, FALSE);
}

static void
resize (GtkWidget *window)
{
  int width = 500 + roll (880), height = 300 + roll (580);
  g_test_message ("Resize to %d x %d", width, height);
  gtk_window_set_default_size (GTK_WINDOW (window), width, height);
}

static void
press (GtkWidget *window)
{
  const char *key = pick (keys);
  g_test_message ("Key %s", key);
  pp_test_press (window, key);
}

/* Menus are deep for dice, so this goes straight to what an item does. It does not wait for the result. */
static void
use_action (PpWindow *window)
{
  g_auto (GStrv) names = g_action_group_list_actions (G_ACTION_GROUP (window->actions));
  const char *name = names[roll (g_strv_length (names))];
  g_test_message ("Action %s", name);
  if (g_action_group_get_action_parameter_type (G_ACTION_GROUP (window->actions), name) == NULL)
    g_action_group_activate_action (G_ACTION_GROUP (window->actions), name, NULL);
}

static void
show_view (PpWindow *window)
{
  g_autoptr (GPtrArray) names = pp_tabs_dup_names ();
  const char *name = names->pdata[roll (names->len)];
  g_test_message ("View %s", name);
  pp_session_show_view (window->session, name);
}

/* Half of the time, a trial is closed while it is read again and another is on its way. */
static void
open_run (PpWindow *window)
{
  const char *run = pick_run ();
  gboolean closes = roll (2) == 0 || pp_session_get_trials (window->session)->len >= MAX_TRIALS;
  g_test_message ("Open %s%s", run, closes ? ", reload and close" : "");
  if (closes)
    g_action_group_activate_action (G_ACTION_GROUP (window->actions), "reload", NULL);
  pp_opener_open (window->opener, (const char *[]){ run, NULL });
  if (closes)
    g_action_group_activate_action (G_ACTION_GROUP (window->actions), "close-trial", NULL);
}

static void
close_dialog (GtkWidget *dialog)
{
  g_test_message ("Close the dialog");
  gtk_window_close (GTK_WINDOW (dialog));
}

static void
take_step (GtkWidget *window)
{
  int choice = roll (PP_IS_WINDOW (window) ? 100 : 72);

  if (choice < 42)
    click (window);
  else if (choice < 70)
    press (window);
  else if (choice < 72 && !PP_IS_WINDOW (window))
    close_dialog (window);
  else if (choice < 74)
    drag (window);
  else if (choice < 76)
    resize (window);
  else if (choice < 85)
    use_action (PP_WINDOW (window));
  else if (choice < 96)
    show_view (PP_WINDOW (window));
  else
    open_run (PP_WINDOW (window));
}

static void
test_walk (void)
{
  guint32 seed = get_setting ("PP_RANDOM_SEED", 1), n_steps = get_setting ("PP_RANDOM_STEPS", 100);
  g_test_message ("PP_RANDOM_SEED=%u PP_RANDOM_STEPS=%u", seed, n_steps);
  dice = g_rand_new_with_seed (seed);
  if (g_getenv ("PP_RANDOM_RUNS") != NULL)
    {
      given_runs = g_strsplit (g_getenv ("PP_RANDOM_RUNS"), ":", -1);
      pp_test_be_hasty ();
    }
  for (guint step = 0; step < n_steps; step++)
    {
      if (!pp_windows_exist ())
        pp_test_open_window (pick_run ());
      g_autoptr (GtkWidget) window = g_object_ref (choose_window ());
      take_step (window);
      pp_test_settle (window);
      pp_test_assert_fits (window);
    }
  for (GtkWidget *window; (window = choose_window ()) != NULL;)
    gtk_window_destroy (GTK_WINDOW (window));
  pp_wait_until (!pp_jobs_are_running ());
  g_rand_free (dice);
  g_strfreev (given_runs);
}

static void
test_close_while_loading (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("heat/trace"));
  g_assert_true (gtk_widget_activate_action (window, "win.reload", NULL));
  pp_test_activate (window, "close-trial");
  g_assert_null (pp_test_get_selection (window));

  pp_opener_open (PP_WINDOW (window)->opener, (const char *[]){ pp_test_data ("heat/trace"), NULL });
  gtk_window_destroy (GTK_WINDOW (window));
  pp_wait_until (!pp_jobs_are_running ());
  g_assert_false (pp_windows_exist ());
}

int
main (int argc, char **argv)
{
  pp_test_init_window (&argc, &argv);
  g_test_add_func ("/random/close-while-loading", test_close_while_loading);
  g_test_add_func ("/random/walk", test_walk);
  return g_test_run ();
}
