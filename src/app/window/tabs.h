/* The tabs of a window. They follow the session's view, and choosing one is a step in its history.
 *
 * Signals:
 *   "updated" ()   another tab is in front, or the one in front shows something else */
#pragma once

#include "app/page/view-page.h"

#define PP_TYPE_TABS (pp_tabs_get_type ())
G_DECLARE_FINAL_TYPE (PpTabs, pp_tabs, PP, TABS, GtkBox)

GtkWidget *pp_tabs_new (PpSession *session);

/* All that pp_session_show_view() can name: the views, then the panes. Free only the array. */
GPtrArray *pp_tabs_dup_names (void);

guint pp_tabs_get_count (PpTabs *self);
/* The page in front, or NULL if that is no view's. */
PpViewPage *pp_tabs_get_view_page (PpTabs *self);

/* These are about the tab in front. */
void pp_tabs_set_pinned (PpTabs *self, gboolean pinned);
void pp_tabs_close (PpTabs *self);
void pp_tabs_close_others (PpTabs *self);
/* Brings the tab @offset places further to the front, going round at the ends. */
void pp_tabs_step (PpTabs *self, int offset);
