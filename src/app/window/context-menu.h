/* The right-click menus. */
#pragma once

#include "app/session.h"

/* The menu of a function (or PP_NONE) and a thread (or PP_THREAD_NONE) of the selected trial, at a point of
 * @anchor. With neither, the menu of the chart. */
void pp_context_menu_pop_up (PpSession *session, guint function, int thread, GtkWidget *anchor, double x, double y);

/* The menu with this id in context-menus.ui. */
void pp_context_menu_pop_up_named (const char *id, GtkWidget *anchor, double x, double y);

/* Makes @thread the later of the two that are compared, and shows them. */
void pp_session_compare_thread (PpSession *session, int thread);
