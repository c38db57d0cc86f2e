/* Keeps the view's list in step with the rows: which are in it, and which is selected, focused and in sight. */
#include "app/panes/table/table-private.h"
#include "app/panes/widgets/index-list.h"
#include "app/panes/widgets/lists.h"

/* GTK makes the cells of so many rows, however few are in sight. */
#define ROWS_WITH_WIDGETS 200
/* That takes too long for one frame in a wide table, so its rows join the list about this many cells at a time. */
#define CELLS_PER_FRAME 1000

static GtkWidget *
get_list (PpTablePane *self)
{
  GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (self->view));
  while (!GTK_IS_LIST_VIEW (child))
    child = gtk_widget_get_next_sibling (child);
  return child;
}

static guint
count_positions (PpTablePane *self)
{
  return g_list_model_get_n_items (G_LIST_MODEL (self->positions));
}

static void
splice (PpTablePane *self, guint position, guint n_removed, guint n_added)
{
  pp_index_list_splice (PP_INDEX_LIST (gtk_single_selection_get_model (self->positions)), position, n_removed, n_added);
}

/* Adds or removes rows at the end. */
static void
resize_model (PpTablePane *self, guint after)
{
  guint before = count_positions (self), kept = MIN (before, after);
  splice (self, kept, before - kept, after - kept);
}

static void
list_all_rows (PpTablePane *self)
{
  resize_model (self, pp_rows_get_n_positions (self->rows));
}

static void
list_more_rows (PpTablePane *self)
{
  guint n_columns = g_list_model_get_n_items (gtk_column_view_get_columns (self->view));
  guint n = count_positions (self) + CELLS_PER_FRAME / MAX (n_columns, 1) + 1;
  if (n < MIN (ROWS_WITH_WIDGETS, pp_rows_get_n_positions (self->rows)))
    resize_model (self, n);
  else
    list_all_rows (self);
}

static gboolean
is_short_of_rows (PpTablePane *self)
{
  return count_positions (self) < pp_rows_get_n_positions (self->rows);
}

static gboolean
on_frame (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  PpTablePane *self = PP_TABLE_PANE (widget);
  if (self->rows == NULL || !gtk_widget_get_mapped (widget) || !(self->owes_scroll || is_short_of_rows (self)))
    {
      self->frame_request = 0;
      return G_SOURCE_REMOVE;
    }

  /* A list whose rows have no heights yet would scroll to the wrong place, so one frame must lay it out first. */
  if (self->laid_out)
    {
      guint position = gtk_single_selection_get_selected (self->positions);
      if (self->owes_scroll && position != PP_NONE)
        pp_list_scroll_to (get_list (self), position);
      self->owes_scroll = FALSE;
      list_more_rows (self);
    }
  self->laid_out = TRUE;
  return G_SOURCE_CONTINUE;
}

static void
request_frames (PpTablePane *self)
{
  if (self->frame_request == 0)
    self->frame_request = gtk_widget_add_tick_callback (GTK_WIDGET (self), on_frame, NULL, NULL);
}

typedef struct
{
  guint position;
  PpCell *cell;
} Sought;

static void
seek_cell (PpCell *cell, gpointer data)
{
  Sought *sought = data;
  guint position, column;
  if (pp_table_pane_locate (cell, &position, &column) && position == sought->position)
    sought->cell = cell;
}

void
pp_table_pane_focus_row (PpTablePane *self, guint position)
{
  pp_list_scroll_to (get_list (self), position);
  Sought sought = { position, NULL };
  pp_cell_foreach (GTK_WIDGET (self->view), seek_cell, &sought);
  if (sought.cell != NULL)
    gtk_widget_grab_focus (gtk_widget_get_parent (gtk_widget_get_parent (GTK_WIDGET (sought.cell))));
}

void
pp_table_pane_go_to (PpTablePane *self, guint position, gboolean focus)
{
  if (position != PP_NONE && position >= count_positions (self))
    list_all_rows (self);
  self->updating = TRUE;
  gtk_single_selection_set_selected (self->positions, position);
  self->updating = FALSE;
  if (focus)
    pp_table_pane_focus_row (self, position);
  self->owes_scroll = TRUE;
  request_frames (self);
}

/* Not through the adjustment: a list whose rows are not laid out yet cannot go to a pixel. */
void
pp_table_pane_go_to_top (PpTablePane *self, gboolean focus)
{
  if (count_positions (self) > 0 && focus)
    pp_table_pane_focus_row (self, 0);
  else if (count_positions (self) > 0)
    pp_list_scroll_to (get_list (self), 0);
}

static void
on_row_selected (PpTablePane *self)
{
  guint position = gtk_single_selection_get_selected (self->positions);
  if (!self->updating && position != PP_NONE)
    pp_table_pane_select_row (self, position, FALSE);
}

void
pp_table_pane_renew_model (PpTablePane *self)
{
  if (self->positions != NULL)
    g_signal_handlers_disconnect_by_data (self->positions, self);
  g_clear_object (&self->positions);
  if (self->rows != NULL)
    {
      self->positions = pp_index_list_new_selection (0);
      list_more_rows (self);
      g_signal_connect_swapped (self->positions, "notify::selected", G_CALLBACK (on_row_selected), self);
    }
  self->laid_out = FALSE;
  pp_list_set_model (GTK_WIDGET (self->view), self->positions);
}

void
pp_table_pane_refill_model (PpTablePane *self)
{
  self->updating = TRUE;
  gtk_single_selection_set_selected (self->positions, PP_NONE);
  list_all_rows (self);
  self->updating = FALSE;
  self->laid_out = FALSE;
  pp_table_pane_refresh_cells (self);
}

void
pp_table_pane_set_open (PpTablePane *self, guint position, gboolean open, gboolean deep)
{
  list_all_rows (self);
  self->updating = TRUE;
  /* Opening all of a branch that is partly open adds rows here and there, so it is closed first. */
  pp_rows_set_open (self->rows, position, FALSE, deep && !open);
  splice (self, position + 1, count_positions (self) - pp_rows_get_n_positions (self->rows), 0);
  if (open)
    {
      pp_rows_set_open (self->rows, position, TRUE, deep);
      splice (self, position + 1, 0, pp_rows_get_n_positions (self->rows) - count_positions (self));
    }
  self->updating = FALSE;
  pp_table_pane_refresh_cells (self);
}

void
pp_table_pane_go_to_revealed (PpTablePane *self, guint position)
{
  if (pp_table_is_tree (pp_rows_get_table (self->rows))
      && count_positions (self) != pp_rows_get_n_positions (self->rows))
    pp_table_pane_refill_model (self);
  pp_table_pane_go_to (self, position, FALSE);
}

void
pp_table_pane_connect_list (PpTablePane *self)
{
  pp_list_let_tab_leave (get_list (self));
  g_signal_connect (self, "map", G_CALLBACK (request_frames), NULL);
}
