/* What the cells of a column show, and how wide they are. */
#include "app/panes/table/table-private.h"

/* So many rows from the top, and as many from all over the table, decide a column's width. */
#define MEASURED_ROWS 24

static const PpTable *
get_table (const PpColumn *column)
{
  return pp_rows_get_table (column->pane->rows);
}

static const PpRoutine *
get_routine (const PpTable *table, guint row, guint index)
{
  double function = pp_table_get_number (table, row, index);
  return isnan (function) ? NULL : pp_trial_get_function (pp_table_get_trial (table), function)->routine;
}

/* Fills @content and returns its text. */
static char *
describe_cell (const PpColumn *column, guint row, PpCellContent *content)
{
  const PpTable *table = get_table (column);
  const PpTableColumn *info = pp_table_get_column (table, column->index);
  const PpTableRow *row_info = pp_table_get_row (table, row);
  const PpSelection *selection = pp_pane_get_selection (column->pane);
  const PpRoutine *routine = info->type == PP_CELL_FUNCTION ? get_routine (table, row, column->index) : NULL;
  char *text = column->source ? (routine != NULL ? pp_routine_dup_position (routine) : NULL)
                              : pp_table_dup_readable (table, row, column->index,
                                                       selection != NULL ? selection->time_unit : PP_TIME_AUTO);
  *content = (PpCellContent){
    .text = text,
    .bar = pp_rows_get_bar (column->pane->rows, row, column->index),
    .right = info->type == PP_CELL_NUMBER,
    .dim = column->source || (row_info->flags & PP_ROW_DIM) != 0,
    .wrap = (info->flags & PP_TABLE_WRAP) != 0,
    .marked = column->leads && pp_rows_is_match (column->pane->rows, row),
  };
  if (routine != NULL && !column->source)
    {
      content->trial = pp_table_get_trial (table);
      content->function = pp_table_get_number (table, row, column->index);
    }
  if (column->leads && pp_table_is_tree (table))
    {
      content->expander = PP_EXPANDER_LEAF;
      content->depth = row_info->depth;
    }
  return text;
}

gboolean
pp_table_pane_locate (PpCell *cell, guint *position, guint *column)
{
  GtkListItem *item = cell != NULL ? g_object_get_data (G_OBJECT (cell), "item") : NULL;
  if (item == NULL)
    return FALSE;
  *position = gtk_list_item_get_position (item);
  const PpColumn *about = g_object_get_data (G_OBJECT (cell), "column");
  *column = about->index;
  /* While the list shrinks to new rows, it still has cells past their end. */
  return about->pane->rows != NULL && *position < pp_rows_get_n_positions (about->pane->rows);
}

/* The width comes from a sample of the rows, but no number may be cut short. */
static void
make_room (PpColumn *column, PpCell *cell, const PpCellContent *content)
{
  if (strlen (content->text) > column->longest)
    {
      int width = pp_cell_measure (GTK_WIDGET (cell), content);
      column->longest = strlen (content->text);
      column->min_width = MAX (column->min_width, width);
    }
}

static void
size_cell (PpCell *cell, gpointer data)
{
  const PpColumn *column = g_object_get_data (G_OBJECT (cell), "column");
  pp_cell_set_widths (cell, MIN (column->min_width, column->pane->name_limit), column->natural_width);
}

void
pp_table_pane_resize_cells (PpTablePane *self)
{
  pp_cell_foreach (GTK_WIDGET (self->view), size_cell, NULL);
}

static void
fill_cell (PpCell *cell, gpointer data)
{
  PpColumn *column = g_object_get_data (G_OBJECT (cell), "column");
  guint position, index;
  if (!pp_table_pane_locate (cell, &position, &index))
    return;

  const PpRows *rows = column->pane->rows;
  PpCellContent content;
  g_autofree char *text = describe_cell (column, pp_rows_get_row (rows, position), &content);
  if (content.expander == PP_EXPANDER_LEAF && pp_rows_has_children (rows, position))
    content.expander = pp_rows_is_open (rows, position) ? PP_EXPANDER_OPEN : PP_EXPANDER_CLOSED;
  pp_cell_set (cell, &content);
  if (content.right && text != NULL)
    make_room (column, cell, &content);
  size_cell (cell, NULL);
}

void
pp_table_pane_refresh_cells (PpTablePane *self)
{
  pp_cell_foreach (GTK_WIDGET (self->view), fill_cell, NULL);
}

static void
set_up_cell (GtkListItemFactory *factory, GtkListItem *item, PpColumn *column)
{
  GtkWidget *cell = pp_cell_new (column->min_width, column->natural_width);
  g_object_set_data (G_OBJECT (cell), "column", column);
  g_object_set_data (G_OBJECT (cell), "item", item);
  gtk_list_item_set_child (item, cell);
}

static void
bind_cell (GtkListItemFactory *factory, GtkListItem *item)
{
  fill_cell (PP_CELL (gtk_list_item_get_child (item)), NULL);
}

GtkListItemFactory *
pp_column_dup_factory (PpColumn *column)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_signal_connect (factory, "setup", G_CALLBACK (set_up_cell), column);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_cell), NULL);
  return factory;
}

static int
measure_widest (const PpColumn *column, gboolean only_top)
{
  const PpRows *rows = column->pane->rows;
  guint64 n_top = MIN (pp_rows_get_n_positions (rows), MEASURED_ROWS),
          n_rows = pp_table_get_n_rows (get_table (column));
  guint64 n_spread = only_top ? 0 : MIN (n_rows, MEASURED_ROWS);
  int widest = 0;
  for (guint i = 0; i < n_top + n_spread; i++)
    {
      guint row = i < n_top ? pp_rows_get_row (rows, i) : n_rows * (i - n_top + 1) / n_spread - 1;
      PpCellContent content;
      g_autofree char *text = describe_cell (column, row, &content);
      int width = pp_cell_measure (GTK_WIDGET (column->pane), &content);
      widest = MAX (widest, width);
    }
  return widest;
}

void
pp_column_choose_widths (PpColumn *column)
{
  const PpTableColumn *info = pp_table_get_column (get_table (column), column->index);
  column->longest = 0;
  int digit = pp_cell_measure_digit (GTK_WIDGET (column->pane));
  int lead_digits = pp_table_is_tree (get_table (column)) ? 42 : 36;
  int widest = measure_widest (column, info->type == PP_CELL_NUMBER);
  if (info->type == PP_CELL_NUMBER || info->type == PP_CELL_THREAD)
    column->min_width = column->natural_width = widest + digit / 2;
  else
    {
      column->min_width = MIN (widest, (column->source ? 16 : column->leads ? lead_digits : 26) * digit);
      column->natural_width = MIN (widest, (column->source ? 32 : 64) * digit);
    }
}

guint
pp_table_find_source_column (const PpTable *table)
{
  guint index = 0, n_columns = pp_table_get_n_columns (table);
  while (index < n_columns
         && (pp_table_get_column (table, index)->type != PP_CELL_FUNCTION
             || pp_table_get_column (table, index)->flags & PP_TABLE_SCRIPTS))
    index++;
  for (guint row = 0; index < n_columns && row < pp_table_get_n_rows (table); row++)
    {
      const PpRoutine *routine = get_routine (table, row, index);
      if (routine != NULL && routine->file != NULL)
        return index;
    }
  return PP_NONE;
}
