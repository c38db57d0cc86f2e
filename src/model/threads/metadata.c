#include "model/threads/metadata.h"

#include "model/text.h"

/* A process id or a timestamp has a value for each of millions of threads. */
#define MAX_VALUES 200

enum
{
  COLUMN_KEY,
  COLUMN_VALUE,
  COLUMN_THREADS,
  COLUMN_DIFFERS,
};

typedef struct
{
  const char *text;
  guint first_thread, n_threads;
} Value;

typedef struct
{
  const char *name;
  GHashTable *by_text; /* Value */
  GPtrArray *values;   /* Value, in order of first thread */
  guint n_unlisted;    /* threads with a value beyond the most that are kept */
} Key;

static void
key_free (gpointer data)
{
  Key *self = data;
  g_hash_table_unref (self->by_text);
  g_ptr_array_unref (self->values);
  g_free (self);
}

static gboolean
matches (const PpAttribute *attribute, const char *search)
{
  return search == NULL || pp_text_contains (attribute->key, search) || pp_text_contains (attribute->value, search);
}

static void
count (GHashTable *keys, const PpAttribute *attribute, guint thread, guint n_threads)
{
  Key *key = g_hash_table_lookup (keys, attribute->key);
  if (key == NULL)
    {
      key = g_new (Key, 1);
      *key = (Key){ attribute->key, g_hash_table_new (g_str_hash, g_str_equal),
                    g_ptr_array_new_with_free_func (g_free) };
      g_hash_table_insert (keys, (gpointer)key->name, key);
    }
  Value *value = g_hash_table_lookup (key->by_text, attribute->value);
  if (value == NULL && key->values->len < MAX_VALUES)
    {
      value = g_memdup2 (&(Value){ attribute->value, thread }, sizeof (Value));
      g_hash_table_insert (key->by_text, (gpointer)value->text, value);
      g_ptr_array_add (key->values, value);
    }
  *(value != NULL ? &value->n_threads : &key->n_unlisted) += n_threads;
}

/* Name -> Key. Those that threads share have PP_NONE as their first thread. */
static GHashTable *
collect (const PpSelection *selection)
{
  const PpTrial *trial = selection->trial;
  GHashTable *keys = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, key_free);
  guint n;
  const PpAttribute *const *attributes = pp_trial_get_metadata (trial, &n);
  for (guint i = 0; i < n; i++)
    if (matches (attributes[i], selection->search))
      count (keys, attributes[i], PP_NONE, pp_trial_get_population (trial));
  for (guint thread = 0; thread < pp_trial_get_n_threads (trial); thread++)
    {
      attributes = pp_trial_get_thread_metadata (trial, thread, &n);
      for (guint i = 0; i < n; i++)
        if (matches (attributes[i], selection->search))
          count (keys, attributes[i], thread, 1);
    }
  return keys;
}

static void
add_values (PpTable *table, const Key *key)
{
  for (guint i = 0; i < key->values->len; i++)
    {
      const Value *value = key->values->pdata[i];
      int thread = value->first_thread != PP_NONE ? (int)value->first_thread : PP_THREAD_NONE;
      g_autofree char *label = thread >= 0 ? pp_trial_dup_thread_label (pp_table_get_trial (table), thread) : NULL;
      g_autofree char *holders = label == NULL          ? g_strdup (key->name)
                                 : value->n_threads > 1 ? g_strdup_printf (_ ("%s and others"), label)
                                                        : g_strdup (label);
      PpTableRow *row = pp_table_add_row (table);
      row->depth = 1;
      row->thread = thread;
      pp_table_set_text (table, COLUMN_KEY, holders);
      pp_table_set_text (table, COLUMN_VALUE, value->text);
      pp_table_set_number (table, COLUMN_THREADS, value->n_threads);
    }
  if (key->n_unlisted == 0)
    return;
  PpTableRow *row = pp_table_add_row (table);
  row->depth = 1;
  row->flags = PP_ROW_DIM;
  pp_table_set_text (table, COLUMN_KEY, _ ("Further threads"));
  pp_table_set_text (table, COLUMN_VALUE, _ ("Search for a value to find its threads."));
  pp_table_set_number (table, COLUMN_THREADS, key->n_unlisted);
}

static void
add_key (PpTable *table, const Key *key, const PpSelection *selection)
{
  const Value *first = key->values->pdata[0];
  gboolean differs = key->values->len > 1 || first->n_threads < pp_trial_get_population (selection->trial);
  if (!differs && pp_selection_get_number (selection, "differing", 0) != 0)
    return;

  const char *own = key->values->len == 1 && selection->thread < 0
                        ? first->text
                        : pp_trial_lookup_metadata (selection->trial, selection->thread, key->name);
  g_autofree char *several
      = g_strdup_printf (key->n_unlisted > 0 ? _ ("over %u values") : _ ("%u values"), key->values->len);
  pp_table_add_row (table);
  pp_table_set_text (table, COLUMN_KEY, key->name);
  if (own != NULL || selection->thread < 0)
    pp_table_set_text (table, COLUMN_VALUE, own != NULL ? own : several);
  pp_table_set_text (table, COLUMN_DIFFERS, differs ? _ ("differs") : "");
  if (differs)
    add_values (table, key);
  else
    pp_table_set_number (table, COLUMN_THREADS, first->n_threads);
}

static int
compare_keys (gconstpointer a, gconstpointer b)
{
  const char *x = ((const Key *)a)->name, *y = ((const Key *)b)->name;
  int order = g_ascii_strcasecmp (x, y);
  return order != 0 ? order : strcmp (x, y);
}

PpTable *
pp_metadata_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  g_autoptr (GHashTable) keys = collect (selection);
  g_autoptr (GList) sorted = g_list_sort (g_hash_table_get_values (keys), compare_keys);
  g_autoptr (PpTable) table = pp_table_new (selection->trial, _ ("Metadata"));
  pp_table_add_column (table, "key", _ ("Key"), PP_CELL_TEXT, NULL, 0);
  pp_table_add_column (table, "value", _ ("Value"), PP_CELL_TEXT, NULL, 0);
  pp_table_add_column (table, "threads", _ ("Threads"), PP_CELL_NUMBER, &pp_unit_plain, 0);
  pp_table_add_column (table, "differs", _ ("Between Threads"), PP_CELL_TEXT, NULL, PP_TABLE_PEOPLE);
  for (const GList *item = sorted; item != NULL; item = item->next)
    add_key (table, item->data, selection);
  if (pp_table_get_n_rows (table) > 0)
    return g_steal_pointer (&table);

  if (pp_selection_is_searching (selection))
    pp_fail (error, PP_ERROR_NO_DATA, _ ("No metadata matches “%s”."), selection->search);
  else if (sorted != NULL)
    pp_fail (error, PP_ERROR_NO_DATA, _ ("All threads have the same metadata."));
  else
    pp_fail (error, PP_ERROR_NO_DATA, _ ("This run has no metadata. A program adds its own with TAU_METADATA()."));
  return NULL;
}
