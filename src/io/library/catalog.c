/* Listing, searching, renaming and deleting: none of it reads a stored profile. */
#include "io/library/catalog.h"

#include "model/text.h"

#define MAX_SEARCH_WORDS 32

static void
stored_free (gpointer data)
{
  PpStored *self = data;
  for (PpLevel level = 0; level < PP_N_LEVELS; level++)
    g_free (self->names[level]);
  g_free (self->uploaded);
  g_free (self);
}

static char *
dup_text (sqlite3_stmt *row, int column)
{
  const char *text = (const char *)sqlite3_column_text (row, column);
  return g_utf8_make_valid (text != NULL ? text : "", -1);
}

static PpStored *
read_row (sqlite3_stmt *row)
{
  PpStored *self = g_new (PpStored, 1);
  *self = (PpStored){
    .id = sqlite3_column_int64 (row, 0),
    .names = { dup_text (row, 1), dup_text (row, 2), dup_text (row, 3) },
    .threads = sqlite3_column_int64 (row, 4),
    .time = sqlite3_column_type (row, 5) != SQLITE_NULL ? sqlite3_column_double (row, 5) : NAN,
    .size = sqlite3_column_int64 (row, 6),
    .uploaded = dup_text (row, 7),
  };
  return self;
}

/* A quote that is still open, as it is while the user types, runs to the end. */
static GPtrArray *
split_words (const char *search)
{
  GPtrArray *words = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) word = g_string_new (NULL);
  gboolean quoted = FALSE;
  for (const char *at = search; at != NULL; at = *at != '\0' ? at + 1 : NULL)
    if (*at == '"')
      quoted = !quoted;
    else if (*at != '\0' && (quoted || *at != ' '))
      g_string_append_c (word, *at);
    else if (word->len > 0)
      {
        g_ptr_array_add (words, g_strdup (word->str));
        g_string_truncate (word, 0);
      }
  return words;
}

/* Adds the condition for @word to @sql, and what it binds to @values. */
static void
add_condition (GString *sql, GPtrArray *values, const char *word)
{
  const char *equals = strchr (word, '=');
  g_ptr_array_add (values, g_ascii_strdown (word, -1));
  g_string_append_printf (sql,
                          " AND (instr (lower (application || '/' || experiment || '/' || name), ?%u) OR EXISTS"
                          " (SELECT 1 FROM metadata WHERE trial = id AND (instr (lower (value), ?%u)",
                          values->len, values->len);
  if (equals != NULL)
    {
      g_ptr_array_add (values, g_ascii_strdown (word, equals - word));
      g_ptr_array_add (values, g_strdup (equals + 1));
      g_string_append_printf (sql, " OR (value = ?%u COLLATE NOCASE AND instr (lower (key), ?%u))", values->len,
                              values->len - 1);
    }
  g_string_append (sql, ")))");
}

GPtrArray *
pp_library_list (const char *search, GError **error)
{
  g_autoptr (GPtrArray) words = split_words (search), values = g_ptr_array_new_with_free_func (g_free);
  if (words->len > MAX_SEARCH_WORDS)
    {
      pp_fail (error, PP_ERROR_USAGE, _ ("A search may have at most %d words."), MAX_SEARCH_WORDS);
      return NULL;
    }
  g_autoptr (GString) sql
      = g_string_new ("SELECT id, application, experiment, name, threads, time, size, uploaded FROM trials WHERE 1");
  for (guint i = 0; i < words->len; i++)
    add_condition (sql, values, words->pdata[i]);
  g_string_append (sql, " ORDER BY lower (application), application, lower (experiment), experiment, threads, id");

  g_autoptr (PpDatabase) database = pp_database_begin (PP_ACCESS_READ, error);
  if (database == NULL)
    return NULL;
  g_autoptr (GPtrArray) trials = g_ptr_array_new_with_free_func (stored_free);
  sqlite3_stmt *select = pp_database_prepare (database, sql->str);
  for (guint i = 0; i < values->len; i++)
    sqlite3_bind_text (select, (int)i + 1, values->pdata[i], -1, SQLITE_STATIC);
  while (pp_database_step (database, select))
    g_ptr_array_add (trials, read_row (select));
  return pp_database_finish (database, error) ? g_steal_pointer (&trials) : NULL;
}

gboolean
pp_catalog_bind_names (sqlite3_stmt *statement, const char *const names[PP_N_LEVELS], GError **error)
{
  for (PpLevel level = 0; level < PP_N_LEVELS; level++)
    {
      if (names[level] == NULL)
        continue;
      g_autoptr (GString) name = g_string_new (NULL);
      pp_text_append_normalized (name, pp_span (names[level]));
      if (name->len == 0)
        return pp_fail (error, PP_ERROR_USAGE, _ ("A name in the library cannot be empty."));
      sqlite3_bind_text (statement, (int)level + 1, name->str, -1, SQLITE_TRANSIENT);
    }
  return TRUE;
}

/* Runs @sql for each of @trials, whose id is its fourth parameter. */
static gboolean
change_each (const GPtrArray *trials, const char *sql, const char *const names[PP_N_LEVELS], GError **error)
{
  g_autoptr (PpDatabase) database = pp_database_begin (PP_ACCESS_CHANGE, error);
  if (database == NULL)
    return FALSE;
  sqlite3_stmt *change = pp_database_prepare (database, sql);
  if (!pp_catalog_bind_names (change, names, error))
    return FALSE;
  for (guint i = 0; i < trials->len; i++)
    {
      sqlite3_bind_int64 (change, 4, ((const PpStored *)trials->pdata[i])->id);
      pp_database_step (database, change);
    }
  return pp_database_finish (database, error);
}

gboolean
pp_library_rename (const GPtrArray *trials, const char *const names[PP_N_LEVELS], GError **error)
{
  return change_each (trials,
                      "UPDATE trials SET application = coalesce (?1, application),"
                      " experiment = coalesce (?2, experiment), name = coalesce (?3, name) WHERE id = ?4",
                      names, error);
}

gboolean
pp_library_delete (const GPtrArray *trials, GError **error)
{
  return change_each (trials, "DELETE FROM trials WHERE id = ?4", (const char *[PP_N_LEVELS]){ NULL }, error);
}
