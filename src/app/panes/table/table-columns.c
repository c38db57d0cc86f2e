/* The view's columns, and what their cells show. */
#include "app/panes/table/table-private.h"
#include "app/toolkit.h"
#include "model/text.h"

#define SOURCE_KEY "source position"
/* So many rows from the top, and as many from all over the table, decide a column's width. */
#define MEASURED_ROWS 24
/* A title may be a function's name. It keeps this many characters at each end. */
#define TITLE_ENDS 12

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
} Column;

static const PpTable *
get_table (const Column *column)
{
  return pp_rows_get_table (column->pane->rows);
}

static const char *
get_key (const Column *column)
{
  return column->source ? SOURCE_KEY : pp_table_get_column (get_table (column), column->index)->key;
}

static const PpRoutine *
get_routine (const PpTable *table, guint row, guint index)
{
  double function = pp_table_get_number (table, row, index);
  return isnan (function) ? NULL : pp_trial_get_function (pp_table_get_trial (table), function)->routine;
}

/* Fills @content and returns its text. */
static char *
describe_cell (const Column *column, guint row, PpCellContent *content)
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
  const Column *about = g_object_get_data (G_OBJECT (cell), "column");
  *column = about->index;
  /* While the list shrinks to new rows, it still has cells past their end. */
  return about->pane->rows != NULL && *position < pp_rows_get_n_positions (about->pane->rows);
}

/* The width comes from a sample of the rows, but no number may be cut short. */
static void
make_room (Column *column, PpCell *cell, const PpCellContent *content)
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
  const Column *column = g_object_get_data (G_OBJECT (cell), "column");
  pp_cell_set_widths (cell, MIN (column->min_width, column->pane->name_limit), column->natural_width);
}

static void
fill_cell (PpCell *cell, gpointer data)
{
  Column *column = g_object_get_data (G_OBJECT (cell), "column");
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
set_up_cell (GtkListItemFactory *factory, GtkListItem *item, Column *column)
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

static int
measure_widest (const Column *column, gboolean only_top)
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

static void
choose_widths (Column *column)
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

/* GTK 4.8 does not tell which header sorts. So each column has a sorter that only says that it was asked. */
static int
report_column (gconstpointer a, gconstpointer b, gpointer data)
{
  const Column *column = data;
  column->pane->probed_column = column->index;
  return -1;
}

static GtkColumnViewColumn *
find_view_column (PpTablePane *self, const char *key)
{
  GListModel *columns = gtk_column_view_get_columns (self->view);
  for (guint i = 0; i < g_list_model_get_n_items (columns); i++)
    {
      g_autoptr (GObject) column = g_list_model_get_item (columns, i);
      if (g_strcmp0 (get_key (g_object_get_data (column, "column")), key) == 0)
        return GTK_COLUMN_VIEW_COLUMN (column);
    }
  return NULL;
}

static void
show_sort (PpTablePane *self, const char *key)
{
  self->updating = TRUE;
  gtk_column_view_sort_by_column (self->view, key != NULL ? find_view_column (self, key) : NULL,
                                  self->descending ? GTK_SORT_DESCENDING : GTK_SORT_ASCENDING);
  self->updating = FALSE;
}

void
pp_table_pane_read_sort (PpTablePane *self)
{
  GtkOrdering order = gtk_sorter_compare (gtk_column_view_get_sorter (self->view), self, self->view);
  if (order == GTK_ORDERING_EQUAL)
    return;

  const PpTableColumn *info = pp_table_get_column (pp_rows_get_table (self->rows), self->probed_column);
  gboolean first_click = g_strcmp0 (self->sort_key, info->key) != 0;
  self->descending = first_click ? info->type == PP_CELL_NUMBER : order == GTK_ORDERING_LARGER;
  g_free (self->sort_key);
  self->sort_key = g_strdup (info->key);
  show_sort (self, self->sort_key);
}

void
pp_table_pane_step_sort (PpTablePane *self, gboolean reverse)
{
  GListModel *columns = gtk_column_view_get_columns (self->view);
  GtkColumnViewColumn *sorting = find_view_column (self, self->sort_key);
  if (reverse && sorting != NULL)
    {
      gtk_column_view_sort_by_column (self->view, sorting, self->descending ? GTK_SORT_ASCENDING : GTK_SORT_DESCENDING);
      return;
    }

  /* Or GTK would leave the arrow on its title. */
  show_sort (self, NULL);
  gboolean is_past = sorting == NULL;
  for (guint i = 0, n = g_list_model_get_n_items (columns); i < 2 * n; i++)
    {
      g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (columns, i % n);
      if (is_past && gtk_column_view_column_get_visible (column) && gtk_column_view_column_get_sorter (column) != NULL)
        {
          gtk_column_view_sort_by_column (self->view, column, GTK_SORT_ASCENDING);
          return;
        }
      is_past |= column == sorting;
    }
}

static void
on_choice_toggled (GtkCheckButton *choice, GtkColumnViewColumn *view_column)
{
  const Column *column = g_object_get_data (G_OBJECT (view_column), "column");
  gboolean shown = gtk_check_button_get_active (choice);
  if (!column->pane->updating)
    g_hash_table_insert (column->pane->chosen_keys, g_strdup (get_key (column)), GINT_TO_POINTER (shown));
  gtk_column_view_column_set_visible (view_column, shown);
}

static void
add_choice (Column *column, GtkColumnViewColumn *view_column)
{
  GtkWidget *choice = gtk_check_button_new_with_label (gtk_column_view_column_get_title (view_column));
  gtk_check_button_set_active (GTK_CHECK_BUTTON (choice), gtk_column_view_column_get_visible (view_column));
  gtk_widget_set_sensitive (choice, !column->leads);
  g_signal_connect_object (choice, "toggled", G_CALLBACK (on_choice_toggled), view_column, 0);
  g_object_bind_property (view_column, "title", choice, "label", G_BINDING_DEFAULT);
  gtk_box_append (column->pane->column_choices, choice);
  column->choice = GTK_CHECK_BUTTON (choice);
}

static void
show_title (const Column *column, GtkColumnViewColumn *view_column)
{
  g_autofree char *whole = pp_text_dup_printable (
      column->source ? _ ("Source") : pp_table_get_column (get_table (column), column->index)->title);
  g_autofree char *title = pp_text_dup_ends (whole, TITLE_ENDS);
  gtk_column_view_column_set_title (view_column, title);
  gtk_widget_set_tooltip_text (column->title, g_str_equal (title, whole) ? NULL : whole);
}

static void
add_column (PpTablePane *self, guint index, gboolean source, gboolean expand)
{
  const PpTableColumn *info = pp_table_get_column (pp_rows_get_table (self->rows), index);
  Column *column = g_new (Column, 1);
  *column = (Column){ self, index, source, g_list_model_get_n_items (gtk_column_view_get_columns (self->view)) == 0 };
  choose_widths (column);

  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_signal_connect (factory, "setup", G_CALLBACK (set_up_cell), column);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_cell), NULL);
  GtkColumnViewColumn *view_column = gtk_column_view_column_new ("", factory);
  g_object_set_data_full (G_OBJECT (view_column), "column", column, g_free);
  gtk_column_view_column_set_resizable (view_column, TRUE);
  gtk_column_view_column_set_expand (view_column, expand);
  gpointer shown;
  if (!column->leads && g_hash_table_lookup_extended (self->chosen_keys, get_key (column), NULL, &shown))
    gtk_column_view_column_set_visible (view_column, shown != NULL);
  if (!source)
    {
      g_autoptr (GtkSorter) sorter = GTK_SORTER (gtk_custom_sorter_new (report_column, column, NULL));
      gtk_column_view_column_set_sorter (view_column, sorter);
    }
  gtk_column_view_append_column (self->view, view_column);
  add_choice (column, view_column);
  column->title = gtk_widget_get_last_child (gtk_widget_get_first_child (GTK_WIDGET (self->view)));
  show_title (column, view_column);
  g_object_unref (view_column);

  /* A title stands over its numbers. */
  if (info->type == PP_CELL_NUMBER)
    gtk_widget_set_halign (gtk_widget_get_first_child (column->title), GTK_ALIGN_END);
}

static void
remove_columns (PpTablePane *self)
{
  show_sort (self, NULL);
  GListModel *columns = gtk_column_view_get_columns (self->view);
  for (guint i = g_list_model_get_n_items (columns); i-- > 0;)
    {
      g_autoptr (GObject) column = g_list_model_get_item (columns, i);
      gtk_column_view_remove_column (self->view, GTK_COLUMN_VIEW_COLUMN (column));
    }
  pp_widget_unparent_children (GTK_WIDGET (self->column_choices));
}

/* The first column of functions, if any of them has a source position; else PP_NONE. */
static guint
find_source_column (const PpTable *table)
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

gboolean
pp_tables_have_same_columns (const PpTable *a, const PpTable *b)
{
  if (pp_table_get_n_columns (a) != pp_table_get_n_columns (b))
    return FALSE;
  for (guint i = 0; i < pp_table_get_n_columns (a); i++)
    {
      const PpTableColumn *x = pp_table_get_column (a, i), *y = pp_table_get_column (b, i);
      if (x->type != y->type || x->flags != y->flags || !g_str_equal (x->key, y->key))
        return FALSE;
    }
  return find_source_column (a) == find_source_column (b);
}

void
pp_table_pane_fit_columns (PpTablePane *self)
{
  GListModel *columns = gtk_column_view_get_columns (self->view);
  for (guint i = 0; i < g_list_model_get_n_items (columns); i++)
    {
      g_autoptr (GtkColumnViewColumn) view_column = g_list_model_get_item (columns, i);
      Column *column = g_object_get_data (G_OBJECT (view_column), "column");
      show_title (column, view_column);
      choose_widths (column);
    }
}

/* The column with this key if it may come and go with the width, else NULL. */
static Column *
find_dispensable (PpTablePane *self, const char *key)
{
  GtkColumnViewColumn *view_column = find_view_column (self, key);
  Column *column = view_column != NULL ? g_object_get_data (G_OBJECT (view_column), "column") : NULL;
  return column != NULL && !column->leads && !g_hash_table_contains (self->chosen_keys, key) ? column : NULL;
}

static void
give_way (Column *column, int returns_at)
{
  column->returns_at = returns_at;
  column->pane->updating = TRUE;
  gtk_check_button_set_active (column->choice, returns_at == 0);
  column->pane->updating = FALSE;
}

void
pp_table_pane_shed_columns (PpTablePane *self)
{
  static const char *const dispensable[] = { "threads", SOURCE_KEY, "children", "min", "max" };
  int room = gtk_widget_get_width (GTK_WIDGET (self->view)), needed;
  if (self->rows == NULL || room == 0)
    return;
  /* However narrow the table is, the names leave half of it to the numbers. */
  if (self->name_limit != room / 2)
    {
      self->name_limit = room / 2;
      pp_cell_foreach (GTK_WIDGET (self->view), size_cell, NULL);
    }
  gtk_widget_measure (GTK_WIDGET (self->view), GTK_ORIENTATION_HORIZONTAL, -1, &needed, NULL, NULL, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (dispensable); i++)
    {
      Column *column = find_dispensable (self, dispensable[i]);
      if (column != NULL && column->returns_at == 0 && needed > room)
        {
          int width = gtk_widget_get_allocated_width (column->title);
          give_way (column, needed);
          needed -= width;
        }
      else if (column != NULL && column->returns_at <= room)
        give_way (column, 0);
    }
}

/* Spare width goes to sentences, else to the first column of names; failing those, to the first bars. */
static int
get_appetite (const PpTableColumn *info)
{
  if (info->flags & PP_TABLE_SCRIPTS)
    return 0;
  if (info->flags & PP_TABLE_WRAP)
    return 4;
  if (info->type == PP_CELL_FUNCTION || info->type == PP_CELL_TEXT)
    return 3;
  return info->flags & PP_TABLE_BAR ? 2 : 1;
}

void
pp_table_pane_build_columns (PpTablePane *self)
{
  remove_columns (self);
  self->pressed_threads = PP_NONE;
  if (self->rows == NULL)
    return;

  const PpTable *table = pp_rows_get_table (self->rows);
  guint widest = 0, functions = find_source_column (table);
  for (guint i = 0; i < pp_table_get_n_columns (table); i++)
    if (get_appetite (pp_table_get_column (table, i)) > get_appetite (pp_table_get_column (table, widest)))
      widest = i;

  for (guint i = 0; i < pp_table_get_n_columns (table); i++)
    if (!(pp_table_get_column (table, i)->flags & PP_TABLE_SCRIPTS))
      add_column (self, i, FALSE, i == widest);
  if (functions != PP_NONE)
    add_column (self, functions, TRUE, FALSE);
  show_sort (self, self->sort_key);
}
