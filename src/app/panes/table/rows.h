/* The rows of a table as a pane lists them: sorted, searched, and with branches open or closed. No GTK here.
 *
 * A "row" is an index into the table; a "position" counts the rows that are not under a closed branch. */
#pragma once

#include "model/table/table.h"

typedef struct PpRows PpRows;

typedef struct
{
  guint sort_column; /* PP_NONE keeps the table's order */
  gboolean descending;
  const char *search; /* or NULL */
} PpArrangement;

/* All the work that grows with the table is done here; it may run on a worker. */
PpRows *pp_rows_new (const PpTable *table, const PpArrangement *arrangement);
void pp_rows_free (PpRows *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpRows, pp_rows_free)

/* Opens and closes the branches as the user did in @earlier, which may be of another thread or metric. */
void pp_rows_inherit (PpRows *self, const PpRows *earlier);

const PpTable *pp_rows_get_table (const PpRows *self);
guint pp_rows_get_n_positions (const PpRows *self);
guint pp_rows_get_row (const PpRows *self, guint position);
/* The share of a full bar: the cell's size against the largest of its column. */
double pp_rows_get_bar (const PpRows *self, guint row, guint column);

gboolean pp_rows_has_children (const PpRows *self, guint position);
gboolean pp_rows_is_open (const PpRows *self, guint position);
/* PP_NONE at the top. */
guint pp_rows_get_parent (const PpRows *self, guint position);
/* Rows come or go right after @position. With @deep, the branches below follow. */
void pp_rows_set_open (PpRows *self, guint position, gboolean open, gboolean deep);

guint pp_rows_get_n_matches (const PpRows *self);
gboolean pp_rows_is_match (const PpRows *self, guint row);

/* Whether @row stands for a thread more than for a function. */
gboolean pp_rows_is_about_thread (const PpRows *self, guint row);
/* Whether @row stands for the selected function or thread. */
gboolean pp_rows_is_selected (const PpRows *self, guint row, const PpSelection *selection);

/* These open the branches above the row that they find, and return its position or PP_NONE. */
/* The first match after @position, going round; from the top for PP_NONE. */
guint pp_rows_reveal_next_match (PpRows *self, guint position);
/* The first row that stands for the selection, preferring one that needs nothing opened. */
guint pp_rows_reveal_selected (PpRows *self, const PpSelection *selection);
