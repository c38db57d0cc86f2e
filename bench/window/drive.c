#include "drive.h"

#include "app/app.h"
#include "app/job.h"
#include "app/page/canvas.h"
#include "app/panes/table/table-pane.h"
#include "app/toolkit.h"

#include <gdk/x11/gdkx.h>

static GtkWidget *window;

double
bench_read_clock (clockid_t clock)
{
  struct timespec time;
  clock_gettime (clock, &time);
  return 1e3 * (double)time.tv_sec + 1e-6 * (double)time.tv_nsec;
}

static gboolean
raise_flag (gpointer flag)
{
  *(gboolean *)flag = TRUE;
  return G_SOURCE_REMOVE;
}

void
bench_rest (guint milliseconds)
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

void
bench_settle (void)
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

gpointer
bench_find (GType type)
{
  return find_in_sight (window, type);
}

PpWindow *
bench_open_window (const char *path)
{
  static const char *paths[2];
  static const PpLaunch launch = { .paths = paths };
  if (!pp_toolkit_start ())
    g_error ("There is no display");
  pp_app_init ();
  paths[0] = path;
  window = GTK_WIDGET (pp_window_new (&launch));
  gtk_window_present (GTK_WINDOW (window));
  bench_settle ();
  if (pp_session_get_selection (pp_window_get_session (PP_WINDOW (window))) == NULL)
    g_error ("%s could not be opened", path);
  return PP_WINDOW (window);
}

void
bench_activate (const char *action)
{
  gtk_widget_activate_action (window, action, NULL);
}

GtkWidget *
bench_find_content (void)
{
  GtkWidget *canvas = bench_find (PP_TYPE_CANVAS);
  return canvas != NULL ? canvas : bench_find (PP_TYPE_TABLE_PANE);
}

gboolean
bench_hover (guint step)
{
  GtkWidget *content = bench_find_content ();
  double x = gtk_widget_get_width (content) * (0.4 + 0.03 * step);
  double y = gtk_widget_get_height (content) * (0.2 + 0.12 * step);
  gtk_widget_translate_coordinates (content, window, x, y, &x, &y);
  GdkDisplay *display = gdk_display_get_default ();
  XWarpPointer (gdk_x11_display_get_xdisplay (display), None,
                gdk_x11_surface_get_xid (gtk_native_get_surface (GTK_NATIVE (window))), 0, 0, 0, 0, (int)x, (int)y);
  gdk_display_sync (display);
  return TRUE;
}
