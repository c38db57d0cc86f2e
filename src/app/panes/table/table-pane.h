/* Lists any PpTable, flat or as a tree, at a cost that follows the rows in sight.
 *
 * It follows the session's function, thread, time unit and search, and a click selects what the row leads to.
 * The search hides nothing: it opens the tree down to each match and marks it.
 *
 * Signals:
 *   "context-menu" (guint function, int thread, double x, double y)
 *       a right click or the Menu key on a row that leads to a function (else PP_NONE) or a thread (else
 *       PP_THREAD_NONE), at a point of this widget */
#pragma once

#include "app/panes/widgets/pane.h"
#include "model/table/table.h"

#define PP_TYPE_TABLE_PANE (pp_table_pane_get_type ())
G_DECLARE_FINAL_TYPE (PpTablePane, pp_table_pane, PP, TABLE_PANE, PpPane)

GtkWidget *pp_table_pane_new (PpSession *session);

/* NULL empties it. The sort and the choice of columns carry over to columns of the same key. */
void pp_table_pane_set_table (PpTablePane *self, const PpTable *table);
/* Tells how the table that was just set was made. CSV and JSON are then made the same way, untranslated. */
void pp_table_pane_set_origin (PpTablePane *self, PpTabulateFunc tabulate, const PpSelection *selection);
/* Goes to the next match of the search, and from the last to the first. */
void pp_table_pane_find_next (PpTablePane *self);

/* All rows as text, to the clipboard. */
void pp_table_pane_copy (PpTablePane *self);
/* Writes all rows as CSV or JSON if @path ends so, else as text, as an errand. */
void pp_table_pane_save (PpTablePane *self, const char *path);
/* Asks for a file to save to. */
void pp_table_pane_export (PpTablePane *self);
