#include "app/library/rows.h"

char *
pp_library_dup_key (const PpStored *stored, PpLevel level)
{
  return g_strconcat (stored->names[PP_LEVEL_APPLICATION], level > PP_LEVEL_APPLICATION ? "\n" : NULL,
                      stored->names[PP_LEVEL_EXPERIMENT], NULL);
}

static gboolean
share_names (const PpStored *a, const PpStored *b, PpLevel deepest)
{
  for (PpLevel level = 0; level <= deepest; level++)
    if (!g_str_equal (a->names[level], b->names[level]))
      return FALSE;
  return TRUE;
}

static void
add_rows (GArray *rows, const GPtrArray *trials, GHashTable *unfolded, PpLevel level, guint first, guint end)
{
  while (first < end)
    {
      PpLibraryRow row = { level, first, 1 };
      if (level < PP_LEVEL_TRIAL)
        {
          g_autofree char *key = pp_library_dup_key (trials->pdata[first], level);
          row.unfolded = unfolded == NULL || g_hash_table_contains (unfolded, key);
          while (first + row.n < end && share_names (trials->pdata[first], trials->pdata[first + row.n], level))
            row.n++;
        }
      g_array_append_val (rows, row);
      if (row.unfolded)
        add_rows (rows, trials, unfolded, level + 1, first, first + row.n);
      first += row.n;
    }
}

GArray *
pp_library_rows_new (const GPtrArray *trials, GHashTable *unfolded)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (PpLibraryRow));
  add_rows (rows, trials, unfolded, PP_LEVEL_APPLICATION, 0, trials->len);
  return rows;
}

gboolean
pp_library_listings_equal (const GPtrArray *a, const GPtrArray *b)
{
  gboolean equal = a->len == b->len;
  for (guint i = 0; equal && i < a->len; i++)
    equal = ((PpStored *)a->pdata[i])->id == ((PpStored *)b->pdata[i])->id
            && share_names (a->pdata[i], b->pdata[i], PP_LEVEL_TRIAL);
  return equal;
}
