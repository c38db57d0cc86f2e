#include "io/tau/ppk/header.h"

#include "io/tau/ppk/java-text.h"

gboolean
pp_ppk_fail_damaged (GError **error)
{
  return pp_fail (error, PP_ERROR_DAMAGED, _ ("The packed profile is damaged or cut short"));
}

PpSpan
pp_ppk_take_bytes (PpPpkCursor *self, guint64 length)
{
  self->failed |= length > self->rest.length;
  PpSpan bytes = { self->rest.data, self->failed ? 0 : length };
  self->rest = pp_span_after (self->rest, bytes.length);
  return bytes;
}

guint32
pp_ppk_take_u32 (PpPpkCursor *self)
{
  PpSpan bytes = pp_ppk_take_bytes (self, 4);
  return self->failed ? 0 : pp_ppk_get_u32 (bytes.data);
}

PpSpan
pp_ppk_take_string (PpPpkCursor *self)
{
  const guchar *length = (const guchar *)pp_ppk_take_bytes (self, 2).data;
  return pp_ppk_take_bytes (self, self->failed ? 0 : length[0] << 8 | length[1]);
}

void
pp_ppk_header_init (PpPpkHeader *self)
{
  self->long_texts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->metrics = g_array_new (FALSE, FALSE, sizeof (PpSpan));
  self->summaries = g_array_new (FALSE, FALSE, sizeof (PpSpan));
  self->parts = g_array_sized_new (FALSE, FALSE, sizeof (PpPpkPart), 1);
}

void
pp_ppk_header_clear (PpPpkHeader *self)
{
  g_hash_table_unref (self->long_texts);
  g_array_unref (self->metrics);
  g_array_unref (self->summaries);
  g_array_unref (self->parts);
}

PpSpan
pp_ppk_header_decode (const PpPpkHeader *self, PpSpan stored, GString *scratch)
{
  /* A shortened string is always longer than this. */
  if (stored.length > PP_PPK_MAX_STRING / 4)
    {
      g_autofree char *key = pp_span_dup (stored);
      const char *whole = g_hash_table_lookup (self->long_texts, key);
      if (whole != NULL)
        return pp_span (whole);
    }
  return pp_java_text_decode (stored, scratch);
}

static gboolean
add_part (PpPpkHeader *self, guint tag, PpSpan record)
{
  if (record.length < PP_PPK_ID_SIZE)
    return FALSE;
  PpPpkPart part = { pp_ppk_get_id (record.data), tag, pp_span_after (record, PP_PPK_ID_SIZE) };
  g_array_append_val (self->parts, part);
  return TRUE;
}

static gboolean
add_extra (PpPpkHeader *self, guint tag, PpSpan body)
{
  if (tag == PP_PPK_SNAPSHOT || tag == PP_PPK_COUNTS || tag == PP_PPK_MISSING)
    return add_part (self, tag, body);
  if (tag == PP_PPK_METRIC || tag == PP_PPK_SUMMARY)
    g_array_append_val (tag == PP_PPK_METRIC ? self->metrics : self->summaries, body);
  if (tag != PP_PPK_LONG_TEXT)
    return TRUE;

  PpPpkCursor cursor = { body };
  PpSpan shortened = pp_ppk_take_string (&cursor);
  g_hash_table_insert (self->long_texts, pp_span_dup (shortened), pp_span_dup (cursor.rest));
  return !cursor.failed;
}

static gboolean
parse_extras (PpPpkHeader *self, PpSpan reserved, GError **error)
{
  if (!pp_span_starts_with (reserved, PP_PPK_EXTRAS_MAGIC))
    return TRUE;

  PpPpkCursor cursor = { pp_span_after (reserved, strlen (PP_PPK_EXTRAS_MAGIC)) };
  if (pp_ppk_take_u32 (&cursor) > PP_PPK_EXTRAS_VERSION)
    return pp_fail (error, PP_ERROR_DAMAGED,
                    _ ("It was packed by a later version of paraprof, which is needed to read it"));
  while (cursor.rest.length > 0 && !cursor.failed)
    {
      guint tag = pp_ppk_take_u32 (&cursor);
      PpSpan body = pp_ppk_take_bytes (&cursor, pp_ppk_take_u32 (&cursor));
      cursor.failed |= !add_extra (self, tag, body);
    }
  return !cursor.failed || pp_ppk_fail_damaged (error);
}

static char *
take_text (const PpPpkHeader *self, PpPpkCursor *cursor)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  return pp_span_dup (pp_ppk_header_decode (self, pp_ppk_take_string (cursor), scratch));
}

static int
compare_parts (gconstpointer a, gconstpointer b)
{
  return pp_thread_id_compare (&((const PpPpkPart *)a)->id, &((const PpPpkPart *)b)->id);
}

gboolean
pp_ppk_header_parse (PpPpkHeader *self, PpSpan block, PpBuilder *builder, GError **error)
{
  PpPpkCursor cursor = { block };
  if (!parse_extras (self, pp_ppk_take_bytes (&cursor, pp_ppk_take_u32 (&cursor)), error))
    return FALSE;

  for (guint n = pp_ppk_take_u32 (&cursor); n > 0 && !cursor.failed; n--)
    {
      g_autofree char *key = take_text (self, &cursor), *value = take_text (self, &cursor);
      pp_builder_set_metadata (builder, key, value);
    }
  for (guint n = pp_ppk_take_u32 (&cursor); n > 0 && !cursor.failed; n--)
    {
      const char *start = pp_ppk_take_bytes (&cursor, PP_PPK_ID_SIZE).data;
      guint64 n_strings = 2 * (guint64)pp_ppk_take_u32 (&cursor);
      for (guint64 i = 0; i < n_strings && !cursor.failed; i++)
        pp_ppk_take_string (&cursor);
      if (n_strings > 0)
        add_part (self, PP_PPK_METADATA, pp_span_between (start, cursor.rest.data));
    }
  /* The sort is stable, which keeps snapshots in their order. */
  g_array_sort (self->parts, compare_parts);
  return !cursor.failed || pp_ppk_fail_damaged (error);
}

const PpPpkPart *
pp_ppk_header_find_parts (const PpPpkHeader *self, PpThreadId id, guint *n_parts)
{
  const PpPpkPart key = { id }, *all = &g_array_index (self->parts, PpPpkPart, 0);
  const PpPpkPart *first = bsearch (&key, all, self->parts->len, sizeof key, compare_parts), *end = first;
  while (first != NULL && first > all && compare_parts (first - 1, &key) == 0)
    first--;
  while (end != NULL && end < all + self->parts->len && compare_parts (end, &key) == 0)
    end++;
  *n_parts = end - first;
  return first;
}
