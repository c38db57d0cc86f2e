#include "model/table/table.h"

#include "model/table/sort.h"
#include "model/text.h"

struct PpTable
{
  PpTrial *trial;
  char *title;
  GArray *columns, *rows;
  GPtrArray *cells; /* by column: an array by row, of strings for text and else of doubles */
  gsize row_room;
  GStringChunk *texts;
  GPtrArray *notes;
  gsize tree_state; /* 0 until asked, then 1 + whether it is one */
};

PpTable *
pp_table_new (const PpTrial *trial, const char *title)
{
  PpTable *self = g_atomic_rc_box_new0 (PpTable);
  self->trial = trial != NULL ? pp_trial_ref (trial) : NULL;
  self->title = pp_text_dup_printable (title != NULL ? title : "");
  self->columns = g_array_new (FALSE, FALSE, sizeof (PpTableColumn));
  self->rows = g_array_new (FALSE, FALSE, sizeof (PpTableRow));
  self->cells = g_ptr_array_new_with_free_func (g_free);
  self->texts = g_string_chunk_new (4096);
  self->notes = g_ptr_array_new_with_free_func (g_free);
  return self;
}

static void
clear (gpointer data)
{
  PpTable *self = data;
  pp_trial_unref (self->trial);
  g_free (self->title);
  g_array_unref (self->columns);
  g_array_unref (self->rows);
  g_ptr_array_unref (self->cells);
  g_string_chunk_free (self->texts);
  g_ptr_array_unref (self->notes);
}

PpTable *
pp_table_ref (const PpTable *self)
{
  return g_atomic_rc_box_acquire ((PpTable *)self);
}

void
pp_table_unref (PpTable *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

guint
pp_table_add_column (PpTable *self, const char *key, const char *title, PpCellType type, const PpUnit *unit,
                     PpTableFlags flags)
{
  g_assert (self->rows->len == 0);
  g_autofree char *printable = pp_text_dup_printable (title);
  PpTableColumn column = { g_string_chunk_insert (self->texts, key), g_string_chunk_insert (self->texts, printable),
                           type, unit != NULL ? *unit : pp_unit_plain, flags };
  g_array_append_val (self->columns, column);
  g_ptr_array_add (self->cells, NULL);
  return self->columns->len - 1;
}

static double *
get_numbers (const PpTable *self, guint column)
{
  return self->cells->pdata[column];
}

static const char **
get_texts (const PpTable *self, guint column)
{
  return self->cells->pdata[column];
}

static PpCellType
get_type (const PpTable *self, guint column)
{
  return pp_table_get_column (self, column)->type;
}

static void
make_room (PpTable *self)
{
  self->row_room = 2 * self->row_room + 16;
  for (guint column = 0; column < self->columns->len; column++)
    self->cells->pdata[column]
        = g_realloc_n (self->cells->pdata[column], self->row_room,
                       get_type (self, column) == PP_CELL_TEXT ? sizeof (char *) : sizeof (double));
}

PpTableRow *
pp_table_add_row (PpTable *self)
{
  guint row = self->rows->len;
  if (row == self->row_room)
    make_room (self);
  PpTableRow added = { .function = PP_NONE, .thread = PP_THREAD_NONE };
  g_array_append_val (self->rows, added);
  for (guint column = 0; column < self->columns->len; column++)
    if (get_type (self, column) == PP_CELL_TEXT)
      get_texts (self, column)[row] = NULL;
    else
      get_numbers (self, column)[row] = NAN;
  return &g_array_index (self->rows, PpTableRow, row);
}

static void
lead_to (PpTableRow *row, PpCellType type, double value)
{
  if (type == PP_CELL_FUNCTION && row->function == PP_NONE && !isnan (value))
    row->function = value;
  if (type == PP_CELL_THREAD && row->thread == PP_THREAD_NONE && !isnan (value))
    row->thread = value;
}

void
pp_table_give_column (PpTable *self, guint column, gpointer cells)
{
  g_assert (self->rows->len == 0 && self->cells->pdata[column] == NULL);
  self->cells->pdata[column] = cells;
}

PpTableRow *
pp_table_add_given_rows (PpTable *self, guint n_rows)
{
  PpTableRow *rows = (PpTableRow *)g_array_set_size (self->rows, n_rows)->data;
  self->row_room = n_rows;
  for (guint row = 0; row < n_rows; row++)
    rows[row] = (PpTableRow){ .function = PP_NONE, .thread = PP_THREAD_NONE };
  for (guint column = 0; column < self->columns->len; column++)
    {
      PpCellType type = get_type (self, column);
      g_assert (n_rows == 0 || self->cells->pdata[column] != NULL);
      for (guint row = 0; row < n_rows && (type == PP_CELL_FUNCTION || type == PP_CELL_THREAD); row++)
        lead_to (&rows[row], type, get_numbers (self, column)[row]);
    }
  return rows;
}

void
pp_table_set_number (PpTable *self, guint column, double value)
{
  PpCellType type = get_type (self, column);
  g_assert (type != PP_CELL_TEXT && self->rows->len > 0);
  gboolean is_none = (type == PP_CELL_FUNCTION && value == PP_NONE)
                     || (type == PP_CELL_THREAD && value == PP_THREAD_NONE)
                     || (type == PP_CELL_THREAD && value == PP_NONE);
  if (is_none || isnan (value))
    return;

  get_numbers (self, column)[self->rows->len - 1] = value;
  lead_to (&g_array_index (self->rows, PpTableRow, self->rows->len - 1), type, value);
}

PpTableRow *
pp_table_add_numbers (PpTable *self, const double *cells)
{
  PpTableRow *row = pp_table_add_row (self);
  for (guint column = 0; column < self->columns->len; column++)
    pp_table_set_number (self, column, cells[column]);
  return row;
}

void
pp_table_set_text (PpTable *self, guint column, const char *text)
{
  g_assert (get_type (self, column) == PP_CELL_TEXT && self->rows->len > 0);
  get_texts (self, column)[self->rows->len - 1] = text != NULL ? g_string_chunk_insert_const (self->texts, text) : NULL;
}

void
pp_table_add_note (PpTable *self, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *note = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_ptr_array_add (self->notes, pp_text_dup_printable (note));
}

const PpTrial *
pp_table_get_trial (const PpTable *self)
{
  return self->trial;
}

const char *
pp_table_get_title (const PpTable *self)
{
  return self->title;
}

const GPtrArray *
pp_table_get_notes (const PpTable *self)
{
  return self->notes;
}

gboolean
pp_table_is_tree (const PpTable *self)
{
  gsize *state = &((PpTable *)self)->tree_state;
  if (g_once_init_enter (state))
    {
      gboolean nested = FALSE;
      for (guint row = 0; row < self->rows->len && !nested; row++)
        nested = pp_table_get_row (self, row)->depth > 0;
      g_once_init_leave (state, 1 + nested);
    }
  return *state - 1;
}

guint
pp_table_get_n_columns (const PpTable *self)
{
  return self->columns->len;
}

const PpTableColumn *
pp_table_get_column (const PpTable *self, guint column)
{
  g_assert (column < self->columns->len);
  return &g_array_index (self->columns, PpTableColumn, column);
}

guint
pp_table_find_column (const PpTable *self, const char *key)
{
  for (guint column = 0; column < self->columns->len; column++)
    if (g_str_equal (pp_table_get_column (self, column)->key, key))
      return column;
  return PP_NONE;
}

guint
pp_table_get_n_rows (const PpTable *self)
{
  return self->rows->len;
}

const PpTableRow *
pp_table_get_row (const PpTable *self, guint row)
{
  g_assert (row < self->rows->len);
  return &g_array_index (self->rows, PpTableRow, row);
}

double
pp_table_get_number (const PpTable *self, guint row, guint column)
{
  g_assert (row < self->rows->len);
  return get_type (self, column) != PP_CELL_TEXT ? get_numbers (self, column)[row] : NAN;
}

const char *
pp_table_get_text (const PpTable *self, guint row, guint column)
{
  g_assert (row < self->rows->len);
  return get_type (self, column) == PP_CELL_TEXT ? get_texts (self, column)[row] : NULL;
}

char *
pp_table_dup_exact (const PpTable *self, guint row, guint column)
{
  double number = pp_table_get_number (self, row, column);
  if (isnan (number))
    return g_strdup (pp_table_get_text (self, row, column));
  if (get_type (self, column) == PP_CELL_FUNCTION)
    return pp_trial_dup_function_name (self->trial, number);
  if (get_type (self, column) == PP_CELL_THREAD)
    return pp_trial_dup_thread_key (self->trial, number);

  GString *out = g_string_new (NULL);
  pp_append_exact (out, number);
  return g_string_free (out, FALSE);
}

char *
pp_table_dup_readable (const PpTable *self, guint row, guint column, PpTimeUnit time_unit)
{
  const PpTableColumn *about = pp_table_get_column (self, column);
  const char *text = pp_table_get_text (self, row, column);
  double number = pp_table_get_number (self, row, column);
  if (about->type == PP_CELL_TEXT)
    return pp_text_dup_printable (text != NULL ? text : "");
  if (isnan (number))
    return pp_format_number (number);
  if (about->type == PP_CELL_FUNCTION)
    return pp_trial_dup_function_label (self->trial, number);
  if (about->type == PP_CELL_THREAD)
    return pp_trial_dup_thread_label (self->trial, number);

  g_autofree char *value = pp_unit_format (&about->unit, number, time_unit);
  return g_strconcat (pp_table_get_row (self, row)->flags & PP_ROW_ESTIMATED ? "~" : "", value, NULL);
}

static double *
dup_sort_keys (const PpTable *self, guint column)
{
  guint n = self->rows->len;
  if (get_type (self, column) == PP_CELL_TEXT)
    return pp_sort_rank_texts (get_texts (self, column), n);

  g_autofree double *by_name
      = get_type (self, column) == PP_CELL_FUNCTION ? pp_sort_rank_functions (self->trial) : NULL;
  double *keys = pp_missing_new (n);
  for (guint row = 0; row < n; row++)
    {
      double number = pp_table_get_number (self, row, column);
      keys[row] = by_name != NULL && !isnan (number) ? by_name[(guint)number] : number;
    }
  return keys;
}

/* Turns an order of all rows into a depth-first one in which siblings keep that order. */
static void
nest (const PpTable *self, guint *order)
{
  typedef struct
  {
    guint parent, first_child, next_sibling;
  } Links;
  guint root = self->rows->len;
  g_autofree Links *links = g_new (Links, root + 1);
  links[root] = (Links){ PP_NONE, PP_NONE, PP_NONE };
  for (guint row = 0; row < root; row++)
    {
      guint parent = row > 0 ? row - 1 : root;
      while (parent != root && pp_table_get_row (self, parent)->depth >= pp_table_get_row (self, row)->depth)
        parent = links[parent].parent;
      links[row] = (Links){ parent, PP_NONE, PP_NONE };
    }
  for (guint i = root; i > 0; i--)
    {
      Links *row = &links[order[i - 1]];
      row->next_sibling = links[row->parent].first_child;
      links[row->parent].first_child = order[i - 1];
    }

  for (guint row = links[root].first_child; row != PP_NONE;)
    {
      *order++ = row;
      guint next = links[row].first_child;
      for (; next == PP_NONE && row != root; row = links[row].parent)
        next = links[row].next_sibling;
      row = next;
    }
}

guint *
pp_table_dup_order (const PpTable *self, guint column, gboolean descending)
{
  g_autofree double *keys = dup_sort_keys (self, column);
  guint *order = pp_sort_dup_order (keys, self->rows->len, descending);
  if (pp_table_is_tree (self))
    nest (self, order);
  return order;
}
