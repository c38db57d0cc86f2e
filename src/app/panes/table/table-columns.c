/* The view's columns: their titles, which sorts, and which are shown. */
#include "app/description.h"
#include "app/panes/table/table-private.h"
#include "app/toolkit.h"
#include "model/text.h"

#define SOURCE_KEY "source position"
/* A title may be a function's name. It keeps this many characters at each end. */
#define TITLE_ENDS 12

static const char *
get_key (const PpColumn *column)
{
  return column->source ? SOURCE_KEY : pp_table_get_column (pp_rows_get_table (column->pane->rows), column->index)->key;
}

/* GTK 4.8 does not tell which header sorts. So each column has a sorter that only says that it was asked. */
static int
report_column (gconstpointer a, gconstpointer b, gpointer data)
{
  const PpColumn *column = data;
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
  const PpColumn *column = g_object_get_data (G_OBJECT (view_column), "column");
  gboolean shown = gtk_check_button_get_active (choice);
  if (!column->pane->updating)
    g_hash_table_insert (column->pane->chosen_keys, g_strdup (get_key (column)), GINT_TO_POINTER (shown));
  gtk_column_view_column_set_visible (view_column, shown);
}

static void
add_choice (PpColumn *column, GtkColumnViewColumn *view_column)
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
show_title (const PpColumn *column, GtkColumnViewColumn *view_column)
{
  g_autofree char *whole = pp_text_dup_printable (
      column->source ? _ ("Source")
                     : pp_table_get_column (pp_rows_get_table (column->pane->rows), column->index)->title);
  g_autofree char *title = pp_text_dup_ends (whole, TITLE_ENDS);
  gtk_column_view_column_set_title (view_column, title);
  pp_widget_describe_as (column->title, g_str_equal (title, whole) ? NULL : whole);
}

static void
add_column (PpTablePane *self, guint index, gboolean source, gboolean expand)
{
  const PpTableColumn *info = pp_table_get_column (pp_rows_get_table (self->rows), index);
  PpColumn *column = g_new (PpColumn, 1);
  *column = (PpColumn){ self, index, source, g_list_model_get_n_items (gtk_column_view_get_columns (self->view)) == 0 };
  pp_column_choose_widths (column);

  GtkColumnViewColumn *view_column = gtk_column_view_column_new ("", pp_column_dup_factory (column));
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
  return pp_table_find_source_column (a) == pp_table_find_source_column (b);
}

void
pp_table_pane_fit_columns (PpTablePane *self)
{
  GListModel *columns = gtk_column_view_get_columns (self->view);
  for (guint i = 0; i < g_list_model_get_n_items (columns); i++)
    {
      g_autoptr (GtkColumnViewColumn) view_column = g_list_model_get_item (columns, i);
      PpColumn *column = g_object_get_data (G_OBJECT (view_column), "column");
      show_title (column, view_column);
      pp_column_choose_widths (column);
    }
}

/* The column with this key if it may come and go with the width, else NULL. */
static PpColumn *
find_dispensable (PpTablePane *self, const char *key)
{
  GtkColumnViewColumn *view_column = find_view_column (self, key);
  PpColumn *column = view_column != NULL ? g_object_get_data (G_OBJECT (view_column), "column") : NULL;
  return column != NULL && !column->leads && !g_hash_table_contains (self->chosen_keys, key) ? column : NULL;
}

static void
give_way (PpColumn *column, int returns_at)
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
  /* However narrow the table is, the names leave a third of it to the numbers. */
  if (self->name_limit != room * 2 / 3)
    {
      self->name_limit = room * 2 / 3;
      pp_table_pane_resize_cells (self);
    }
  gtk_widget_measure (GTK_WIDGET (self->view), GTK_ORIENTATION_HORIZONTAL, -1, &needed, NULL, NULL, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (dispensable); i++)
    {
      PpColumn *column = find_dispensable (self, dispensable[i]);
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
  guint widest = 0, functions = pp_table_find_source_column (table);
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
