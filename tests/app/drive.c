#include "app/drive.h"

#include "app/app.h"

void
pp_test_init_window (int *argc, char ***argv)
{
  pp_test_init_desktop (argc, argv);
  g_log_set_always_fatal (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_ERROR);
}

GtkWidget *
pp_test_open_window (const char *path)
{
  static const char *paths[2];
  static const PpLaunch launch = { .paths = paths };
  /* The settings are read here, so it must wait until the test has a home of its own. */
  if (!g_resources_get_info ("/org/paraprof/window/window.ui", 0, NULL, NULL, NULL))
    pp_app_init ();
  paths[0] = path;
  GtkWidget *window = GTK_WIDGET (pp_window_new (&launch));
  gtk_window_present (GTK_WINDOW (window));
  pp_wait_until (gtk_widget_get_mapped (window) && gtk_widget_get_width (window) > 0);
  pp_test_settle (window);
  return window;
}

void
pp_test_close_window (GtkWidget *window)
{
  PpSession *session = pp_test_get_session (window);
  g_object_add_weak_pointer (G_OBJECT (session), (gpointer *)&session);
  pp_test_settle (window);
  gtk_window_destroy (GTK_WINDOW (window));
  pp_wait_until (session == NULL);
}

GtkWindow *
pp_test_find_other_window (GtkWidget *window)
{
  g_autoptr (GList) all = gtk_window_list_toplevels ();
  for (GList *other = all; other != NULL; other = other->next)
    if (other->data != window && gtk_widget_get_mapped (other->data))
      return other->data;
  return NULL;
}

GtkWidget *
pp_test_wait_for_dialog (GtkWidget *window)
{
  pp_wait_until (GTK_IS_DIALOG (pp_test_find_other_window (window)));
  GtkWidget *dialog = GTK_WIDGET (pp_test_find_other_window (window));
  pp_wait_until (gtk_widget_get_width (dialog) > 0);
  pp_test_settle (dialog);
  return dialog;
}

gboolean
pp_test_shows_tooltip (GtkWidget *window)
{
  GtkWidget *last = gtk_widget_get_last_child (window);
  return GTK_IS_NATIVE (last) && gtk_widget_get_mapped (last) && gtk_widget_get_width (last) > 0;
}

PpSession *
pp_test_get_session (GtkWidget *window)
{
  return pp_window_get_session (PP_WINDOW (window));
}

const PpSelection *
pp_test_get_selection (GtkWidget *window)
{
  return pp_session_get_selection (pp_test_get_session (window));
}

const char *
pp_test_get_function (GtkWidget *window)
{
  const PpSelection *selection = pp_test_get_selection (window);
  return selection->function != PP_NONE
             ? pp_trial_get_function (selection->trial, selection->function)->routine->short_name
             : NULL;
}

void
pp_test_choose (GtkWidget *window, const char *label, ...)
{
  va_list labels;
  va_start (labels, label);
  for (; label != NULL; label = va_arg (labels, const char *))
    pp_test_click_text (window, label);
  va_end (labels);
}

void
pp_test_activate (GtkWidget *window, const char *detailed_name)
{
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;
  g_assert_true (g_action_parse_detailed_name (detailed_name, &name, &target, NULL));
  g_autofree char *action = g_strconcat ("win.", name, NULL);
  g_assert_true (gtk_widget_activate_action_variant (window, action, target));
  pp_test_settle (window);
}

void
pp_test_show_view (GtkWidget *window, const char *name)
{
  g_test_message ("View %s", name);
  pp_session_show_view (pp_test_get_session (window), name);
  pp_test_settle (window);
}

PpCanvas *
pp_test_get_canvas (GtkWidget *window)
{
  pp_test_settle (window);
  pp_wait_until (pp_test_find_type (window, PP_TYPE_CANVAS) != NULL);
  return pp_test_find_type (window, PP_TYPE_CANVAS);
}

const PpMark *
pp_test_find_mark (GtkWidget *window, const char *text)
{
  const PpScene *scene = pp_canvas_get_scene (pp_test_get_canvas (window));
  for (guint i = 0; i < scene->marks->len; i++)
    {
      const PpMark *mark = &g_array_index (scene->marks, PpMark, i);
      if (mark->text != NULL && g_str_equal (mark->text, text))
        return mark;
    }
  return NULL;
}

void
pp_test_click_mark (GtkWidget *window, const char *text, int button, int count)
{
  GtkWidget *canvas = GTK_WIDGET (pp_test_get_canvas (window));
  g_test_message ("Clicking %s in the chart", text);
  const PpMark *mark = pp_test_find_mark (window, text);
  g_assert_nonnull (mark);
  pp_test_click_at (canvas, mark->box.x + mark->box.width / 2, mark->box.y + mark->box.height / 2, button, count);
}
