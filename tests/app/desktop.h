/* A display of the test's own, and a real pointer and keyboard on it. Nothing here waits for a fixed time. */
#pragma once

#include "support/support.h"

#include <gtk/gtk.h>

/* Instead of pp_test_init(): also starts Xvfb, which ends with the test program, and GTK. */
void pp_test_init_desktop (int *argc, char ***argv);

/* Runs the main loop until @condition holds, and fails if it never does. */
#define pp_wait_until(condition)                                                                                       \
  for (gint64 wait_start = g_get_monotonic_time (); !(condition);)                                                     \
  pp_test_iterate (wait_start, G_STRLOC ": " #condition)
void pp_test_iterate (gint64 start, const char *awaited);
/* Waits until no job runs and the window of @widget is laid out and drawn. */
void pp_test_settle (GtkWidget *widget);
/* From now on that leaves the jobs running. */
void pp_test_be_hasty (void);

/* Fails unless @widget, and each popover within it, can be laid out on a small screen. */
void pp_test_assert_fits (GtkWidget *widget);

/* Whether @widget is in sight, and is no tooltip: those come and go with time. */
gboolean pp_test_can_reach (GtkWidget *widget);
/* The first widget in sight under @root that is of @type, or NULL. */
gpointer pp_test_find_type (GtkWidget *root, GType type);
/* The same for a label with this text, or else a widget with this tooltip. Open menus are searched first. */
GtkWidget *pp_test_find_text (GtkWidget *root, const char *text);

void pp_test_point_at (GtkWidget *widget, double x, double y);
/* @button is GDK_BUTTON_PRIMARY or another; @count is 2 for a double click. */
void pp_test_click_at (GtkWidget *widget, double x, double y, int button, int count);
void pp_test_click (GtkWidget *widget, int button, int count);
/* Waits for pp_test_find_text() to find @text, and clicks on it. */
void pp_test_click_text (GtkWidget *root, const char *text);
/* Presses or releases the primary button where the pointer is. */
void pp_test_hold_button (GtkWidget *widget, int button, gboolean down);
/* Keys go to the window of @widget. @key is in xdotool's words: "Return", "alt+Left". */
void pp_test_press (GtkWidget *widget, const char *key);
void pp_test_type (GtkWidget *widget, const char *text);
