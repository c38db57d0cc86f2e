/* Besides rows and positions there are "ranks" here: places in the sorted order of all rows. The order is depth
 * first, so a branch is a range of ranks. */
#include "app/panes/table/rows.h"

#include "model/text.h"

typedef struct
{
  guint row;
  guint parent, end; /* ranks: of the parent or PP_NONE, and of the first row after the branch */
  guint path;        /* a hash of the names from the top down, which finds the branch in another table */
  gboolean open;
} Node;

struct PpRows
{
  PpTable *table;
  Node *nodes; /* by rank */
  guint n;
  guint *shown; /* the rank at each position */
  guint n_shown;
  guint8 *matches; /* by row */
  guint n_matches;
  double *largest;     /* by column */
  GHashTable *choices; /* path to whether the user opened it */
};

static guint
hash_name (const PpTable *table, guint row)
{
  guint function = pp_table_get_row (table, row)->function;
  if (function != PP_NONE)
    return function + 1;
  g_autofree char *name = pp_table_dup_exact (table, row, 0);
  return name != NULL ? g_str_hash (name) : 0;
}

static void
link_nodes (PpRows *self, const guint *order)
{
  gboolean is_tree = pp_table_is_tree (self->table);
  guint last = PP_NONE;
  for (guint rank = 0; rank < self->n; rank++)
    {
      guint row = order != NULL ? order[rank] : rank;
      const PpTableRow *info = pp_table_get_row (self->table, row);
      for (; last != PP_NONE && pp_table_get_row (self->table, self->nodes[last].row)->depth >= info->depth;
           last = self->nodes[last].parent)
        self->nodes[last].end = rank;

      guint above = last != PP_NONE ? self->nodes[last].path : 0;
      guint path = is_tree ? (above * 31 + hash_name (self->table, row)) * 2654435761U : 0;
      self->nodes[rank] = (Node){ row, last, self->n, path, (info->flags & PP_ROW_OPEN) != 0 };
      last = rank;
    }
}

static gboolean
cell_matches (const PpTable *table, guint row, guint column, const char *search, const guint8 *functions)
{
  double number = pp_table_get_number (table, row, column);
  PpCellType type = pp_table_get_column (table, column)->type;
  if (type == PP_CELL_FUNCTION)
    return !isnan (number) && functions[(guint)number];
  g_autofree char *label = type == PP_CELL_THREAD ? pp_table_dup_readable (table, row, column, PP_TIME_AUTO) : NULL;
  const char *text = label != NULL ? label : pp_table_get_text (table, row, column);
  return text != NULL && pp_text_contains (text, search);
}

static void
find_matches (PpRows *self, const char *search)
{
  for (guint column = 0; column < pp_table_get_n_columns (self->table); column++)
    {
      const PpTableColumn *info = pp_table_get_column (self->table, column);
      if (info->type == PP_CELL_NUMBER || (info->type == PP_CELL_THREAD && column > 0)
          || info->flags & PP_TABLE_SCRIPTS)
        continue;
      g_autofree guint8 *functions
          = info->type == PP_CELL_FUNCTION ? pp_search_dup_mask (search, pp_table_get_trial (self->table)) : NULL;
      for (guint row = 0; row < self->n; row++)
        if (!self->matches[row] && cell_matches (self->table, row, column, search, functions))
          {
            self->matches[row] = TRUE;
            self->n_matches++;
          }
    }
}

static void
open_above_matches (PpRows *self)
{
  guint next_match = self->n;
  for (guint rank = self->n; rank-- > 0;)
    {
      Node *node = &self->nodes[rank];
      node->open |= next_match < node->end;
      if (self->matches[node->row])
        next_match = rank;
    }
}

static void
find_largest (PpRows *self)
{
  for (guint column = 0; column < pp_table_get_n_columns (self->table); column++)
    if (pp_table_get_column (self->table, column)->flags & PP_TABLE_BAR)
      for (guint row = 0; row < self->n; row++)
        if (!(pp_table_get_row (self->table, row)->flags & PP_ROW_DIM))
          self->largest[column] = fmax (self->largest[column], fabs (pp_table_get_number (self->table, row, column)));
}

static void
list_shown (PpRows *self)
{
  self->n_shown = 0;
  for (guint rank = 0; rank < self->n; rank = self->nodes[rank].open ? rank + 1 : self->nodes[rank].end)
    self->shown[self->n_shown++] = rank;
}

PpRows *
pp_rows_new (const PpTable *table, const PpArrangement *arrangement)
{
  PpRows *self = g_new0 (PpRows, 1);
  self->table = pp_table_ref (table);
  self->n = pp_table_get_n_rows (table);
  self->nodes = g_new0 (Node, self->n);
  self->shown = g_new (guint, self->n);
  self->matches = g_new0 (guint8, self->n);
  self->largest = g_new0 (double, pp_table_get_n_columns (table));
  self->choices = g_hash_table_new (NULL, NULL);

  g_autofree guint *order = arrangement->sort_column != PP_NONE
                                ? pp_table_dup_order (table, arrangement->sort_column, arrangement->descending)
                                : NULL;
  link_nodes (self, order);
  if (arrangement->search != NULL && arrangement->search[0] != '\0')
    find_matches (self, arrangement->search);
  open_above_matches (self);
  find_largest (self);
  list_shown (self);
  return self;
}

void
pp_rows_free (PpRows *self)
{
  pp_table_unref (self->table);
  g_free (self->nodes);
  g_free (self->shown);
  g_free (self->matches);
  g_free (self->largest);
  g_hash_table_unref (self->choices);
  g_free (self);
}

void
pp_rows_inherit (PpRows *self, const PpRows *earlier)
{
  g_hash_table_unref (self->choices);
  self->choices = g_hash_table_ref (earlier->choices);
  if (g_hash_table_size (self->choices) == 0)
    return;

  for (guint rank = 0; rank < self->n; rank++)
    {
      Node *node = &self->nodes[rank];
      gpointer open;
      if (node->end > rank + 1
          && g_hash_table_lookup_extended (self->choices, GUINT_TO_POINTER (node->path), NULL, &open))
        node->open = open != NULL;
    }
  open_above_matches (self);
  list_shown (self);
}

const PpTable *
pp_rows_get_table (const PpRows *self)
{
  return self->table;
}

guint
pp_rows_get_n_positions (const PpRows *self)
{
  return self->n_shown;
}

static Node *
get_node (const PpRows *self, guint position)
{
  g_assert (position < self->n_shown);
  return &self->nodes[self->shown[position]];
}

guint
pp_rows_get_row (const PpRows *self, guint position)
{
  return get_node (self, position)->row;
}

double
pp_rows_get_bar (const PpRows *self, guint row, guint column)
{
  if (self->largest[column] == 0 || pp_table_get_row (self->table, row)->flags & PP_ROW_DIM)
    return 0;
  return fmax (0, fabs (pp_table_get_number (self->table, row, column)) / self->largest[column]);
}

gboolean
pp_rows_has_children (const PpRows *self, guint position)
{
  return get_node (self, position)->end > self->shown[position] + 1;
}

gboolean
pp_rows_is_open (const PpRows *self, guint position)
{
  return get_node (self, position)->open && pp_rows_has_children (self, position);
}

static int
compare_ranks (const void *a, const void *b)
{
  return (*(const guint *)a > *(const guint *)b) - (*(const guint *)a < *(const guint *)b);
}

static guint
find_position (const PpRows *self, guint rank)
{
  const guint *found = bsearch (&rank, self->shown, self->n_shown, sizeof (guint), compare_ranks);
  return found != NULL ? (guint)(found - self->shown) : PP_NONE;
}

guint
pp_rows_get_parent (const PpRows *self, guint position)
{
  return find_position (self, get_node (self, position)->parent);
}

static void
choose (PpRows *self, guint rank, gboolean open)
{
  Node *node = &self->nodes[rank];
  if (node->open != open && node->end > rank + 1)
    g_hash_table_insert (self->choices, GUINT_TO_POINTER (node->path), GINT_TO_POINTER (open));
  node->open = open;
}

void
pp_rows_set_open (PpRows *self, guint position, gboolean open, gboolean deep)
{
  guint first = self->shown[position];
  guint end = deep ? get_node (self, position)->end : first + 1;
  for (guint rank = first; rank < end; rank++)
    choose (self, rank, open);
  list_shown (self);
}

guint
pp_rows_get_n_matches (const PpRows *self)
{
  return self->n_matches;
}

gboolean
pp_rows_is_match (const PpRows *self, guint row)
{
  return self->matches[row];
}

gboolean
pp_rows_is_about_thread (const PpRows *self, guint row)
{
  const PpTableRow *info = pp_table_get_row (self->table, row);
  return info->thread != PP_THREAD_NONE
         && (info->function == PP_NONE || pp_table_get_column (self->table, 0)->type == PP_CELL_THREAD);
}

gboolean
pp_rows_is_selected (const PpRows *self, guint row, const PpSelection *selection)
{
  const PpTableRow *info = pp_table_get_row (self->table, row);
  if (pp_rows_is_about_thread (self, row))
    return info->thread == selection->thread;
  if (info->function == PP_NONE || selection->function == PP_NONE)
    return FALSE;
  return info->function == selection->function
         || (pp_table_is_tree (self->table)
             && pp_trial_get_function (pp_table_get_trial (self->table), info->function)->leaf == selection->function);
}

static guint
reveal (PpRows *self, guint rank)
{
  for (guint above = self->nodes[rank].parent; above != PP_NONE; above = self->nodes[above].parent)
    choose (self, above, TRUE);
  list_shown (self);
  return find_position (self, rank);
}

guint
pp_rows_reveal_next_match (PpRows *self, guint position)
{
  guint start = position != PP_NONE ? self->shown[position] + 1 : 0;
  for (guint i = 0; i < self->n && self->n_matches > 0; i++)
    {
      guint rank = (start + i) % self->n;
      if (self->matches[self->nodes[rank].row])
        return reveal (self, rank);
    }
  return PP_NONE;
}

guint
pp_rows_reveal_selected (PpRows *self, const PpSelection *selection)
{
  for (guint position = 0; position < self->n_shown; position++)
    if (pp_rows_is_selected (self, pp_rows_get_row (self, position), selection))
      return position;
  for (guint rank = 0; rank < self->n && self->n_shown < self->n; rank++)
    if (pp_rows_is_selected (self, self->nodes[rank].row, selection))
      return reveal (self, rank);
  return PP_NONE;
}
