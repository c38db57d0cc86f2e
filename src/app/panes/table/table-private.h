/* What the files of the table pane share. */
#pragma once

#include "app/job.h"
#include "app/panes/table/rows.h"
#include "app/panes/table/table-pane.h"
#include "app/panes/widgets/cell.h"

struct _PpTablePane
{
  PpPane parent_instance;
  GtkColumnView *view;
  GtkLabel *title, *count, *notes;
  GtkBox *column_choices;

  PpTable *table;
  PpTabulateFunc tabulate; /* made @table of @origin, unless that is NULL */
  PpSelection *origin;
  PpRows *rows;                  /* what the view lists; it lags behind @table while @arranging sorts */
  GtkSingleSelection *positions; /* the view's model; a new one gets the rows over a few frames */
  PpJob *arranging, *copying;

  char *sort_key; /* or NULL */
  gboolean descending;
  GHashTable *chosen_keys; /* the columns that the user ticked or unticked: whether each is shown */
  guint probed_column;     /* see pp_table_pane_read_sort() */
  guint pressed_threads;   /* the column of threads that the last click was in, or PP_NONE */
  gboolean updating;       /* we are changing the view, not the user */
  gboolean laid_out;       /* a frame has passed since the model was renewed */
  gboolean owes_scroll;    /* to the selected row */
  guint frame_request;     /* a tick callback, or 0 */
  guint shed_request;      /* another */
  int name_limit;          /* in pixels: the most that a column may insist on */
  gboolean owes_focus;     /* it was asked to take the focus before its rows were there */
};

/* One of the view's columns: one of the table's, or else the source position. */
typedef struct
{
  PpTablePane *pane;
  guint index;     /* in the table */
  gboolean source; /* the source position of that column's functions */
  gboolean leads;  /* the first: it has the expanders */
  int min_width, natural_width;
  int returns_at; /* the width of the view at which it fits again, if it has given way; else 0 */
  gsize longest;  /* bytes in the longest number so far */
  GtkCheckButton *choice;
  GtkWidget *title;
} PpColumn;

/* table-list.c */
void pp_table_pane_connect_list (PpTablePane *self);
/* For new rows. To refill the view's cells takes a tenth of the time to make them, but needs the same columns. */
void pp_table_pane_renew_model (PpTablePane *self);
void pp_table_pane_refill_model (PpTablePane *self);
void pp_table_pane_set_open (PpTablePane *self, guint position, gboolean open, gboolean deep);
void pp_table_pane_go_to (PpTablePane *self, guint position, gboolean focus);
/* The same for a position for which branches may have been opened. */
void pp_table_pane_go_to_revealed (PpTablePane *self, guint position);
/* These two select nothing. */
void pp_table_pane_go_to_top (PpTablePane *self, gboolean focus);
void pp_table_pane_focus_row (PpTablePane *self, guint position);

/* table-cells.c */
GtkListItemFactory *pp_column_dup_factory (PpColumn *column);
void pp_column_choose_widths (PpColumn *column);
void pp_table_pane_refresh_cells (PpTablePane *self);
void pp_table_pane_resize_cells (PpTablePane *self);
/* Where @cell is. FALSE if it is NULL or shows no row. */
gboolean pp_table_pane_locate (PpCell *cell, guint *position, guint *column);
/* The first column of functions, if any of them has a source position; else PP_NONE. */
guint pp_table_find_source_column (const PpTable *table);

/* table-columns.c */
void pp_table_pane_build_columns (PpTablePane *self);
/* Whether the columns that were built for @a serve for @b. They then only need to be fitted to its cells. */
gboolean pp_tables_have_same_columns (const PpTable *a, const PpTable *b);
void pp_table_pane_fit_columns (PpTablePane *self);
/* Unticks the lesser columns until the rest fit in the width, and ticks them when there is room again. The user's
 * choices stay. */
void pp_table_pane_shed_columns (PpTablePane *self);
/* Takes sort_key and descending from the view's headers. */
void pp_table_pane_read_sort (PpTablePane *self);
/* Sorts by the column after the one that sorts, or by the same one the other way. */
void pp_table_pane_step_sort (PpTablePane *self, gboolean reverse);

/* table-input.c */
void pp_table_pane_connect_input (PpTablePane *self);
/* Selects what the row at @position leads to. With @drill, goes on to its view. */
void pp_table_pane_select_row (PpTablePane *self, guint position, gboolean drill);

/* table-export.c */
extern const PpJobClass pp_table_copy_job;
