#include "io/export/table-write.h"

#include "io/export/quote.h"
#include "model/table/sort.h"
#include "model/text.h"

#define GAP 2
/* A longer cell pushes the rest of its own line aside, instead of widening every line. */
#define MAX_WIDTH 64
/* Deeper rows state their depth, or the output would grow with its square. */
#define MAX_INDENTED_DEPTH 40
#define BUFFER_SIZE 65536
/* Among the columns of text: where each row's function is in the source. */
#define SOURCE_COLUMN PP_NONE

typedef struct
{
  const PpTable *table;
  const PpTableStyle *style;
  GArray *rows;    /* guint: those to write */
  GArray *columns; /* the same */
  GString *out;
  FILE *stream; /* where @out is emptied into, or NULL */
} Writer;

static guint
get_index (const GArray *indices, guint i)
{
  return g_array_index (indices, guint, i);
}

static void
flush (Writer *self)
{
  if (self->stream == NULL)
    return;
  fwrite (self->out->str, 1, self->out->len, self->stream);
  g_string_truncate (self->out, 0);
}

static void
end_line (Writer *self)
{
  g_string_append_c (self->out, '\n');
  if (self->out->len > BUFFER_SIZE)
    flush (self);
}

/* Which rows and columns */

/* No row weighs more than its parent, so the heaviest rows form a tree again. */
static double *
dup_weights (const PpTable *table, const GArray *rows)
{
  guint column = pp_table_find_column (table, "inclusive");
  for (guint c = 0; column == PP_NONE && c < pp_table_get_n_columns (table); c++)
    if (pp_table_get_column (table, c)->flags & PP_TABLE_BAR)
      column = c;

  double *weights = g_new (double, rows->len);
  g_autoptr (GArray) ancestors = g_array_new (FALSE, TRUE, sizeof (double));
  for (guint i = 0; i < rows->len; i++)
    {
      guint row = get_index (rows, i);
      guint depth = pp_table_get_row (table, row)->depth;
      double own = column != PP_NONE ? fmax (fabs (pp_table_get_number (table, row, column)), 0) : 0;
      g_array_set_size (ancestors, depth);
      weights[i] = depth > 0 ? MIN (own, g_array_index (ancestors, double, depth - 1)) : own;
      g_array_append_val (ancestors, weights[i]);
    }
  return weights;
}

static void
keep_heaviest (const PpTable *table, GArray *rows, guint limit)
{
  g_autofree double *weights = dup_weights (table, rows);
  g_autofree guint *ranking = g_new (guint, rows->len);
  for (guint i = 0; i < rows->len; i++)
    ranking[i] = i;
  pp_sort_indices (ranking, rows->len, weights, TRUE);
  for (guint i = limit; i < rows->len; i++)
    g_array_index (rows, guint, ranking[i]) = PP_NONE;

  guint n_kept = 0;
  for (guint i = 0; i < rows->len; i++)
    if (get_index (rows, i) != PP_NONE)
      g_array_index (rows, guint, n_kept++) = get_index (rows, i);
}

static guint
count_rows (const PpTable *table, const PpTableStyle *style)
{
  return style->rows != NULL ? style->n_rows : pp_table_get_n_rows (table);
}

static GArray *
choose_rows (const PpTable *table, const PpTableStyle *style)
{
  guint n = count_rows (table, style);
  GArray *rows = g_array_sized_new (FALSE, FALSE, sizeof (guint), n);
  for (guint i = 0; i < n; i++)
    g_array_append_vals (rows, style->rows != NULL ? &style->rows[i] : &i, 1);

  if (style->limit > 0 && style->limit < n)
    {
      if (pp_table_is_tree (table))
        keep_heaviest (table, rows, style->limit);
      g_array_set_size (rows, style->limit);
    }
  return rows;
}

static gboolean
holds_names (const PpTableColumn *column)
{
  return column->type == PP_CELL_TEXT || column->type == PP_CELL_FUNCTION;
}

static GArray *
choose_columns (const PpTable *table, gboolean for_people)
{
  GArray *columns = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) names = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint c = 0; c < pp_table_get_n_columns (table); c++)
    {
      const PpTableColumn *column = pp_table_get_column (table, c);
      if (!(column->flags & (for_people ? PP_TABLE_SCRIPTS : PP_TABLE_PEOPLE)))
        g_array_append_val (for_people && holds_names (column) ? names : columns, c);
    }
  return g_array_append_vals (columns, names->data, names->len);
}

/* Text */

static const PpTableColumn *
get_column (const Writer *self, guint position)
{
  static const PpTableColumn source = { .type = PP_CELL_TEXT };
  guint column = get_index (self->columns, position);
  return column != SOURCE_COLUMN ? pp_table_get_column (self->table, column) : &source;
}

static char *
dup_source (const Writer *self, guint row)
{
  guint function = pp_table_get_row (self->table, row)->function;
  if (function == PP_NONE)
    return NULL;
  return pp_routine_dup_position (pp_trial_get_function (pp_table_get_trial (self->table), function)->routine);
}

/* Short names leave the position out, and only it tells two loops or samples of one function apart. */
static void
add_source_column (Writer *self)
{
  guint n_functions = 0;
  for (guint i = 0; i < self->columns->len; i++)
    n_functions += get_column (self, i)->type == PP_CELL_FUNCTION;
  if (n_functions != 1 || get_column (self, self->columns->len - 1)->flags & PP_TABLE_WRAP)
    return;

  for (guint i = 0; i < self->rows->len; i++)
    {
      g_autofree char *source = dup_source (self, get_index (self->rows, i));
      if (source != NULL)
        {
          g_array_append_vals (self->columns, &(guint){ SOURCE_COLUMN }, 1);
          return;
        }
    }
}

/* In the cells of a terminal. */
static guint
measure (const char *text)
{
  guint width = 0;
  for (const char *c = text; *c != '\0'; c = g_utf8_next_char (c))
    {
      gunichar character = g_utf8_get_char (c);
      width += character < 0x80 ? 1 : g_unichar_iszerowidth (character) ? 0 : g_unichar_iswide (character) ? 2 : 1;
    }
  return width;
}

/* Line 0 has the headings. The first column of names shows the shape of a tree. */
static char *
dup_text_cell (const Writer *self, guint line, guint position)
{
  gboolean is_source = get_index (self->columns, position) == SOURCE_COLUMN;
  if (line == 0)
    return pp_text_dup_printable (is_source ? _ ("Source") : get_column (self, position)->title);

  guint row = get_index (self->rows, line - 1);
  if (is_source)
    {
      g_autofree char *source = dup_source (self, row);
      return pp_text_dup_printable (source != NULL ? source : "");
    }

  guint depth = pp_table_get_row (self->table, row)->depth;
  g_autofree char *cell
      = pp_table_dup_readable (self->table, row, get_index (self->columns, position), self->style->time_unit);
  gboolean first_name
      = holds_names (get_column (self, position)) && (position == 0 || !holds_names (get_column (self, position - 1)));
  if (depth == 0 || !first_name)
    return g_steal_pointer (&cell);
  if (depth > MAX_INDENTED_DEPTH)
    return g_strdup_printf ("%*s[%u] %s", 2 * MAX_INDENTED_DEPTH, "", depth, cell);
  return g_strdup_printf ("%*s%s", 2 * (int)depth, "", cell);
}

static void
write_text_line (Writer *self, guint line, const guint *widths)
{
  /* Spaces wait for the next cell, so that no line ends in them. */
  guint spaces = 0;
  for (guint i = 0; i < self->columns->len; i++)
    {
      g_autofree char *cell = dup_text_cell (self, line, i);
      guint width = measure (cell);
      guint padding = widths[i] - MIN (width, widths[i]);
      gboolean right = get_column (self, i)->type == PP_CELL_NUMBER;
      spaces += right ? padding : 0;
      if (*cell != '\0')
        {
          g_string_append_printf (self->out, "%*s%s", (int)spaces, "", cell);
          spaces = 0;
        }
      spaces += GAP + (right ? 0 : padding);
    }
  end_line (self);
}

static void
write_sentence (Writer *self, const char *sentence)
{
  g_autofree char *printable = pp_text_dup_printable (sentence);
  g_string_append (self->out, printable);
  end_line (self);
}

static void
write_notes (Writer *self)
{
  const GPtrArray *notes = pp_table_get_notes (self->table);
  guint n_more = count_rows (self->table, self->style) - self->rows->len;
  if (n_more > 0)
    {
      g_string_append_printf (self->out,
                              g_dngettext (GETTEXT_PACKAGE, "… and %u more row", "… and %u more rows", n_more), n_more);
      end_line (self);
    }
  if (notes->len > 0)
    end_line (self);
  for (guint i = 0; i < notes->len; i++)
    write_sentence (self, g_ptr_array_index (notes, i));
}

static void
write_text (Writer *self)
{
  const char *title = pp_table_get_title (self->table);
  if (title != NULL && *title != '\0')
    {
      write_sentence (self, title);
      end_line (self);
    }

  add_source_column (self);
  g_autofree guint *widths = g_new0 (guint, self->columns->len);
  for (guint line = 0; line <= self->rows->len; line++)
    for (guint i = 0; i < self->columns->len; i++)
      {
        g_autofree char *cell = dup_text_cell (self, line, i);
        guint width = measure (cell);
        widths[i] = CLAMP (width, widths[i], MAX_WIDTH);
      }
  for (guint line = 0; line <= self->rows->len; line++)
    write_text_line (self, line, widths);
  write_notes (self);
}

/* CSV and JSON */

typedef struct
{
  Writer *writer;
  gboolean depths, estimates; /* whether these columns are added */
  guint n_fields;             /* written so far in this record */
} Record;

static Record
plan_records (Writer *self)
{
  Record record = { self, .depths = pp_table_is_tree (self->table) };
  for (guint row = 0; row < pp_table_get_n_rows (self->table); row++)
    record.estimates |= (pp_table_get_row (self->table, row)->flags & PP_ROW_ESTIMATED) != 0;
  record.depths &= pp_table_find_column (self->table, "depth") == PP_NONE;
  record.estimates &= pp_table_find_column (self->table, "estimated") == PP_NONE;
  return record;
}

/* @value is NULL if it is missing. */
static void
write_field (Record *record, const char *key, const char *value, gboolean is_number)
{
  GString *out = record->writer->out;
  gboolean json = record->writer->style->format == PP_TABLE_FORMAT_JSON;
  if (record->n_fields++ > 0)
    g_string_append (out, json ? ", " : ",");
  if (json)
    {
      pp_append_json_text (out, key);
      g_string_append (out, ": ");
    }

  if (value == NULL)
    g_string_append (out, json ? "null" : "");
  else if (is_number)
    g_string_append (out, value);
  else if (json)
    pp_append_json_text (out, value);
  else
    pp_append_csv_text (out, value);
}

static void
write_record (Record record, guint row)
{
  const Writer *self = record.writer;
  for (guint i = 0; i < self->columns->len; i++)
    {
      guint column = get_index (self->columns, i);
      gboolean is_number = get_column (self, i)->type == PP_CELL_NUMBER;
      gboolean infinite = is_number && isinf (pp_table_get_number (self->table, row, column));
      g_autofree char *value = infinite ? NULL : pp_table_dup_exact (self->table, row, column);
      write_field (&record, get_column (self, i)->key, value, is_number);
    }

  const PpTableRow *info = pp_table_get_row (self->table, row);
  if (record.depths)
    {
      g_autofree char *depth = g_strdup_printf ("%u", info->depth);
      write_field (&record, "depth", depth, TRUE);
    }
  if (record.estimates)
    write_field (&record, "estimated", info->flags & PP_ROW_ESTIMATED ? "1" : "0", TRUE);
}

static void
write_csv (Writer *self)
{
  Record record = plan_records (self), header = record;
  for (guint i = 0; i < self->columns->len; i++)
    write_field (&header, NULL, get_column (self, i)->key, FALSE);
  if (header.depths)
    write_field (&header, NULL, "depth", FALSE);
  if (header.estimates)
    write_field (&header, NULL, "estimated", FALSE);
  end_line (self);

  for (guint i = 0; i < self->rows->len; i++)
    {
      write_record (record, get_index (self->rows, i));
      end_line (self);
    }
}

static void
write_json (Writer *self)
{
  Record record = plan_records (self);
  g_string_append (self->out, "[\n");
  for (guint i = 0; i < self->rows->len; i++)
    {
      g_string_append (self->out, "  {");
      write_record (record, get_index (self->rows, i));
      g_string_append (self->out, i + 1 < self->rows->len ? "}," : "}");
      end_line (self);
    }
  g_string_append (self->out, "]\n");
}

static void
write_table (const PpTable *table, const PpTableStyle *style, GString *out, FILE *stream)
{
  g_autoptr (GArray) rows = choose_rows (table, style);
  g_autoptr (GArray) columns = choose_columns (table, style->format == PP_TABLE_FORMAT_TEXT);
  Writer writer = { table, style, rows, columns, out, stream };
  if (style->format == PP_TABLE_FORMAT_TEXT)
    write_text (&writer);
  else if (style->format == PP_TABLE_FORMAT_CSV)
    write_csv (&writer);
  else
    write_json (&writer);
  flush (&writer);
}

void
pp_table_append (const PpTable *table, const PpTableStyle *style, GString *out)
{
  write_table (table, style, out, NULL);
}

void
pp_table_print (const PpTable *table, const PpTableStyle *style, FILE *stream)
{
  g_autoptr (GString) buffer = g_string_new (NULL);
  write_table (table, style, buffer, stream);
}
