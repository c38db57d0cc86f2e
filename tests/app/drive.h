/* The real window in a test, used as a person would. */
#pragma once

#include "app/desktop.h"
#include "app/page/canvas.h"
#include "app/window/window.h"

/* Instead of pp_test_init(). Any warning fails the test. */
void pp_test_init_window (int *argc, char ***argv);

/* A window that was started on @path, or on no run for NULL, and has settled. */
GtkWidget *pp_test_open_window (const char *path);
void pp_test_close_window (GtkWidget *window);
/* A dialog or another window that is on the screen beside @window, or NULL. */
GtkWindow *pp_test_find_other_window (GtkWidget *window);
GtkWidget *pp_test_wait_for_dialog (GtkWidget *window);
gboolean pp_test_shows_tooltip (GtkWidget *window);

PpSession *pp_test_get_session (GtkWidget *window);
const PpSelection *pp_test_get_selection (GtkWidget *window);
/* The short name of the selected function, or NULL. */
const char *pp_test_get_function (GtkWidget *window);

/* Clicks each of the labels, which end with NULL. */
void pp_test_choose (GtkWidget *window, const char *label, ...) G_GNUC_NULL_TERMINATED;
/* Fires an action of the window, given as "view::flame". */
void pp_test_activate (GtkWidget *window, const char *detailed_name);
void pp_test_show_view (GtkWidget *window, const char *name);

/* The chart in sight, once there is one. */
PpCanvas *pp_test_get_canvas (GtkWidget *window);
/* The first text of the chart that is @text, or NULL. */
const PpMark *pp_test_find_mark (GtkWidget *window, const char *text);
void pp_test_click_mark (GtkWidget *window, const char *text, int button, int count);
