/* The content of a view's tab: its own controls above its chart, its table or the reason why there is neither.
 * It follows the session while it is in sight.
 *
 * Signals:
 *   "updated" ()   it shows something else now */
#pragma once

#include "app/page/canvas.h"
#include "app/panes/table/table-pane.h"

#define PP_TYPE_VIEW_PAGE (pp_view_page_get_type ())
G_DECLARE_FINAL_TYPE (PpViewPage, pp_view_page, PP, VIEW_PAGE, GtkBox)

GtkWidget *pp_view_page_new (PpSession *session, const PpView *view);

const PpView *pp_view_page_get_view (PpViewPage *self);
/* Whichever is in sight; the other is NULL, and both are while there is nothing to show. */
PpCanvas *pp_view_page_get_canvas (PpViewPage *self);
PpTablePane *pp_view_page_get_table (PpViewPage *self);

/* Whether a chart's table takes its place. */
gboolean pp_view_page_get_as_table (PpViewPage *self);
void pp_view_page_set_as_table (PpViewPage *self, gboolean as_table);
void pp_view_page_find_next (PpViewPage *self);
