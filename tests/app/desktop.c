#include "app/desktop.h"

#include "app/job.h"
#include "app/panes/widgets/cell.h"
#include "app/toolkit.h"

#include <gdk/x11/gdkx.h>
#include <signal.h>
#include <sys/prctl.h>

#define PATIENCE (90 * G_TIME_SPAN_SECOND)
#define LAPTOP_WIDTH 1280
#define LAPTOP_HEIGHT 800
#define AMPLE_WIDTH (1 << 20)

static void
end_with_parent (gpointer unused)
{
  prctl (PR_SET_PDEATHSIG, SIGTERM);
}

static void
start_display (void)
{
  const char *argv[] = { "Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", NULL };
  g_autoptr (GError) error = NULL;
  int out;
  g_spawn_async_with_pipes (NULL, (char **)argv, NULL,
                            G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL,
                            end_with_parent, NULL, NULL, NULL, &out, NULL, &error);
  g_assert_no_error (error);

  g_autoptr (GIOChannel) channel = g_io_channel_unix_new (out);
  g_autofree char *number = NULL;
  g_assert_cmpint (g_io_channel_read_line (channel, &number, NULL, NULL, NULL), ==, G_IO_STATUS_NORMAL);
  g_autofree char *name = g_strconcat (":", g_strchomp (number), NULL);
  g_setenv ("DISPLAY", name, TRUE);
}

void
pp_test_init_desktop (int *argc, char ***argv)
{
  start_display ();
  g_setenv ("GDK_BACKEND", "x11", TRUE);
  g_setenv ("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
  g_setenv ("GTK_A11Y", "none", TRUE);
  g_setenv ("GSETTINGS_BACKEND", "memory", TRUE);
  g_unsetenv ("GDK_SCALE");
  /* GTK looks for its icons, file types and schemas before the test's own folders take the place of the system's. */
  g_assert_true (pp_toolkit_start ());
  gtk_icon_theme_has_icon (gtk_icon_theme_get_for_display (gdk_display_get_default ()), "go-next-symbolic");
  g_content_type_get_mime_dirs ();
  g_settings_schema_source_get_default ();
  pp_test_init (argc, argv);
}

void
pp_test_iterate (gint64 start, const char *awaited)
{
  if (g_get_monotonic_time () - start > PATIENCE)
    g_error ("Waited in vain at %s", awaited);
  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (G_TIME_SPAN_MILLISECOND);
}

static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer ticked)
{
  *(gboolean *)ticked = TRUE;
  return G_SOURCE_REMOVE;
}

static gboolean is_hasty;

void
pp_test_be_hasty (void)
{
  is_hasty = TRUE;
}

static gboolean
must_wait_for_jobs (void)
{
  return !is_hasty && pp_jobs_are_running ();
}

void
pp_test_settle (GtkWidget *widget)
{
  g_autoptr (GtkWidget) window = g_object_ref (GTK_WIDGET (gtk_widget_get_root (widget)));
  do
    {
      gboolean ticked = FALSE;
      gdk_display_sync (gdk_display_get_default ());
      pp_wait_until (!must_wait_for_jobs () && !g_main_context_pending (NULL));
      guint tick = gtk_widget_add_tick_callback (window, on_tick, &ticked, NULL);
      pp_wait_until (ticked || !gtk_widget_get_mapped (window));
      if (!ticked)
        gtk_widget_remove_tick_callback (window, tick);
    }
  while (must_wait_for_jobs ());
}

gboolean
pp_test_can_reach (GtkWidget *widget)
{
  gboolean is_tooltip = GTK_IS_NATIVE (widget) && !GTK_IS_WINDOW (widget) && !GTK_IS_POPOVER (widget);
  return gtk_widget_get_mapped (widget) && !is_tooltip;
}

static int
get_least_height (GtkWidget *widget, int for_width)
{
  int least;
  gtk_widget_measure (widget, GTK_ORIENTATION_VERTICAL, for_width, &least, NULL, NULL, NULL);
  return least;
}

void
pp_test_assert_fits (GtkWidget *widget)
{
  if (!gtk_widget_get_mapped (widget))
    return;
  if (GTK_IS_NATIVE (widget))
    {
      GtkRequisition least;
      gtk_widget_get_preferred_size (widget, &least, NULL);
      g_assert_cmpint (least.width, <=, LAPTOP_WIDTH);
      g_assert_cmpint (least.height, <=, LAPTOP_HEIGHT);
      /* A window can be made wider, but a popover cannot. */
      int width = GTK_IS_WINDOW (widget) ? LAPTOP_WIDTH : MAX (least.width, gtk_widget_get_allocated_width (widget));
      g_assert_cmpint (get_least_height (widget, width), <=, LAPTOP_HEIGHT);
      /* GTK relies on this, but complains only at some sizes. Text that wraps in a side pane breaks it. */
      g_assert_cmpint (get_least_height (widget, AMPLE_WIDTH), <=, get_least_height (widget, -1));
    }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    pp_test_assert_fits (child);
}

typedef gboolean (*Matcher) (GtkWidget *widget, gconstpointer wanted);

static GtkWidget *
find (GtkWidget *widget, Matcher matches, gconstpointer wanted)
{
  if (!pp_test_can_reach (widget))
    return NULL;
  if (gtk_widget_get_width (widget) > 0 && matches (widget, wanted))
    return widget;
  GtkWidget *found = NULL;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find (child, matches, wanted);
  return found;
}

static gboolean
is_of_type (GtkWidget *widget, gconstpointer type)
{
  return G_TYPE_CHECK_INSTANCE_TYPE (widget, *(const GType *)type);
}

static gboolean
has_text (GtkWidget *widget, gconstpointer text)
{
  if (PP_IS_CELL (widget))
    return g_strcmp0 (pp_cell_get_text (PP_CELL (widget)), text) == 0;
  return GTK_IS_LABEL (widget) && g_str_equal (gtk_label_get_text (GTK_LABEL (widget)), text);
}

static gboolean
has_text_in_popover (GtkWidget *widget, gconstpointer text)
{
  return has_text (widget, text) && GTK_IS_POPOVER (gtk_widget_get_native (widget));
}

static gboolean
has_tooltip (GtkWidget *widget, gconstpointer text)
{
  return g_strcmp0 (gtk_widget_get_tooltip_text (widget), text) == 0;
}

gpointer
pp_test_find_type (GtkWidget *root, GType type)
{
  return find (root, is_of_type, &type);
}

GtkWidget *
pp_test_find_text (GtkWidget *root, const char *text)
{
  const Matcher matchers[] = { has_text_in_popover, has_text, has_tooltip };
  GtkWidget *found = NULL;
  for (guint i = 0; i < G_N_ELEMENTS (matchers) && found == NULL; i++)
    found = find (root, matchers[i], text);
  return found;
}

static void xdotool (GtkWidget *widget, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* What it does may destroy @widget. */
static void
xdotool (GtkWidget *widget, const char *format, ...)
{
  va_list list;
  va_start (list, format);
  g_autofree char *arguments = g_strdup_vprintf (format, list);
  va_end (list);

  g_autofree char *command = g_strconcat ("xdotool ", arguments, NULL);
  g_autoptr (GError) error = NULL;
  int status;
  gdk_display_sync (gdk_display_get_default ());
  g_spawn_command_line_sync (command, NULL, NULL, &status, &error);
  g_assert_no_error (error);
  g_assert_cmpint (status, ==, 0);
  pp_test_settle (widget);
}

static gulong
get_xid (gpointer native)
{
  return gdk_x11_surface_get_xid (gtk_native_get_surface (native));
}

void
pp_test_point_at (GtkWidget *widget, double x, double y)
{
  GtkNative *native = gtk_widget_get_native (widget);
  double left, top;
  gtk_native_get_surface_transform (native, &left, &top);
  g_assert_true (gtk_widget_translate_coordinates (widget, GTK_WIDGET (native), x, y, &x, &y));
  g_autoptr (GtkWidget) window = g_object_ref (GTK_WIDGET (gtk_widget_get_root (widget)));
  xdotool (widget, "mousemove --window %lu -- %d %d", get_xid (native), (int)(left + x), (int)(top + y));
  /* GDK holds a motion back until the next frame begins, and would merge it with one that came before then. */
  pp_test_settle (window);
}

void
pp_test_click_at (GtkWidget *widget, double x, double y, int button, int count)
{
  g_autoptr (GtkWidget) window = g_object_ref (GTK_WIDGET (gtk_widget_get_root (widget)));
  pp_test_point_at (widget, x, y);
  /* GTK times a double click by when it handles the clicks, which on a busy machine says nothing. */
  g_object_set (gtk_settings_get_default (), "gtk-double-click-time", count > 1 ? 60000 : 1, NULL);
  xdotool (window, "click --repeat %d --delay 1 %d", count, button);
}

void
pp_test_click (GtkWidget *widget, int button, int count)
{
  pp_test_click_at (widget, gtk_widget_get_width (widget) / 2.0, gtk_widget_get_height (widget) / 2.0, button, count);
}

void
pp_test_click_text (GtkWidget *root, const char *text)
{
  g_test_message ("Clicking %s", text);
  pp_wait_until (pp_test_find_text (root, text) != NULL);
  pp_test_settle (root);
  pp_test_click (pp_test_find_text (root, text), GDK_BUTTON_PRIMARY, 1);
}

void
pp_test_hold_button (GtkWidget *widget, int button, gboolean down)
{
  xdotool (widget, "%s %d", down ? "mousedown" : "mouseup", button);
}

void
pp_test_press (GtkWidget *widget, const char *key)
{
  xdotool (widget, "windowfocus %lu key %s", get_xid (gtk_widget_get_root (widget)), key);
}

void
pp_test_type (GtkWidget *widget, const char *text)
{
  g_autofree char *quoted = g_shell_quote (text);
  xdotool (widget, "windowfocus %lu type --delay 1 -- %s", get_xid (gtk_widget_get_root (widget)), quoted);
}
