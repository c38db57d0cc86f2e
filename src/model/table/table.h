/* A result as rows and typed columns: what the console prints as text, CSV or JSON and the window lists.
 * Rows with depths, given depth first, make a tree. It is filled once, then shared and only read. */
#pragma once

#include "model/query/selection.h"

typedef struct PpTable PpTable;

typedef enum
{
  PP_CELL_NUMBER,
  PP_CELL_TEXT,
  PP_CELL_FUNCTION, /* an index into the table's trial, set and got as a number */
  PP_CELL_THREAD,   /* the same, or a summary */
} PpCellType;

typedef enum
{
  PP_TABLE_BAR = 1 << 0,     /* worth a bar in the cell */
  PP_TABLE_SCRIPTS = 1 << 1, /* only for CSV and JSON */
  PP_TABLE_PEOPLE = 1 << 2,  /* not for CSV and JSON */
  PP_TABLE_WRAP = 1 << 3,    /* sentences */
} PpTableFlags;

typedef struct
{
  char *key;   /* for scripts: "exclusive" */
  char *title; /* for people, translated */
  PpCellType type;
  PpUnit unit;
  PpTableFlags flags;
} PpTableColumn;

typedef enum
{
  PP_ROW_OPEN = 1 << 0,      /* starts expanded: the hot path */
  PP_ROW_ESTIMATED = 1 << 1, /* its numbers are estimates, and shown with a "~" */
  PP_ROW_DIM = 1 << 2,       /* of little weight */
} PpRowFlags;

typedef struct
{
  guint depth; /* 0 at the top */
  PpRowFlags flags;
  /* Where the row leads: what a click selects, and the view that a double click opens (NULL: the usual one). */
  guint function; /* or PP_NONE */
  int thread;     /* or PP_THREAD_NONE */
  const char *view;
} PpTableRow;

/* What every question that has a table for an answer looks like. It may run on a worker. */
typedef PpTable *(*PpTabulateFunc) (const PpSelection *selection, GCancellable *cancellable, GError **error);

/* @trial may be NULL if no cell or row names a function or thread. */
PpTable *pp_table_new (const PpTrial *trial, const char *title);
PpTable *pp_table_ref (const PpTable *self);
void pp_table_unref (PpTable *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpTable, pp_table_unref)

/* Columns come before rows. @unit is for numbers, else NULL. */
guint pp_table_add_column (PpTable *self, const char *key, const char *title, PpCellType type, const PpUnit *unit,
                           PpTableFlags flags);
/* Adds a row of missing cells at depth 0. The result holds until the next is added. */
PpTableRow *pp_table_add_row (PpTable *self);
/* The same with @cells, one for each column, of which none is text. */
PpTableRow *pp_table_add_numbers (PpTable *self, const double *cells);
/* These set a cell of the last row. Its first function and thread cells also say where the row leads. */
void pp_table_set_number (PpTable *self, guint column, double value);
void pp_table_set_text (PpTable *self, guint column, const char *text);
/* Rows by the million come as whole columns instead: give each, then add the rows, which are returned. The table
 * takes over @cells: doubles with NAN for what is missing, or for text strings that last as long as its trial. */
void pp_table_give_column (PpTable *self, guint column, gpointer cells);
PpTableRow *pp_table_add_given_rows (PpTable *self, guint n_rows);
/* A sentence for people that goes under the table. */
void pp_table_add_note (PpTable *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

const PpTrial *pp_table_get_trial (const PpTable *self);
const char *pp_table_get_title (const PpTable *self);
const GPtrArray *pp_table_get_notes (const PpTable *self);
gboolean pp_table_is_tree (const PpTable *self);
guint pp_table_get_n_columns (const PpTable *self);
const PpTableColumn *pp_table_get_column (const PpTable *self, guint column);
/* PP_NONE if there is none. */
guint pp_table_find_column (const PpTable *self, const char *key);
guint pp_table_get_n_rows (const PpTable *self);
const PpTableRow *pp_table_get_row (const PpTable *self, guint row);
double pp_table_get_number (const PpTable *self, guint row, guint column);
/* NULL if it is missing or not text. */
const char *pp_table_get_text (const PpTable *self, guint row, guint column);

/* A cell for scripts: whole names, thread keys, exact numbers in stored units. NULL if it is missing. */
char *pp_table_dup_exact (const PpTable *self, guint row, guint column);
/* A cell for people: short names, labels, rounded numbers with units; on one line and free of control characters. */
char *pp_table_dup_readable (const PpTable *self, guint row, guint column, PpTimeUnit time_unit);
/* All rows sorted by @column. A tree stays depth first, with siblings sorted. */
guint *pp_table_dup_order (const PpTable *self, guint column, gboolean descending);
