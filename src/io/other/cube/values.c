/* ID.index: "CUBEX.INDEX", u32 1 in the byte order of both files, u16 version, u8 format, and if sparse a u32 count
 *           and a u32 position for each row.
 * ID.data:  "CUBEX.DATA" and the rows; or "ZCUBEX.DATA", a u64 count, for each row three u64 (raw offset, packed
 *           offset, packed size), and a zlib stream for each row. */
#include "io/other/cube/values.h"

#define INDEX_MAGIC "CUBEX.INDEX"
#define DATA_MAGIC "CUBEX.DATA"
#define PACKED_MAGIC "ZCUBEX.DATA"
#define PACKED_ENTRY_SIZE 24

enum
{
  FORMAT_SPARSE = 1,
  FORMAT_DENSE = 3,
};

static const PpCubeType types[] = {
  { "DOUBLE", PP_CUBE_REAL, 8 },
  { "FLOAT", PP_CUBE_REAL, 8 },
  { "MINDOUBLE", PP_CUBE_REAL, 8, PP_POOL_MIN },
  { "MAXDOUBLE", PP_CUBE_REAL, 8, PP_POOL_MAX },
  { "INTEGER", PP_CUBE_SIGNED, 8 },
  { "INT8", PP_CUBE_SIGNED, 1 },
  { "INT16", PP_CUBE_SIGNED, 2 },
  { "INT32", PP_CUBE_SIGNED, 4 },
  { "INT64", PP_CUBE_SIGNED, 8 },
  { "UINT8", PP_CUBE_UNSIGNED, 1 },
  { "UINT16", PP_CUBE_UNSIGNED, 2 },
  { "UINT32", PP_CUBE_UNSIGNED, 4 },
  /* Differences of hardware counters can be below zero, and then wrap around. */
  { "UINT64", PP_CUBE_SIGNED, 8 },
  { "TAU_ATOMIC", PP_CUBE_SAMPLES, 36 },
};

const PpCubeType *
pp_cube_find_type (const PpCubeMetric *metric)
{
  gboolean is_stored = g_strv_contains (PP_NAMES ("INCLUSIVE", "EXCLUSIVE", ""), metric->type);
  for (guint i = 0; is_stored && metric->name != NULL && i < G_N_ELEMENTS (types); i++)
    if (g_strcmp0 (metric->value_type, types[i].name) == 0)
      return &types[i];
  return NULL;
}

static inline guint64
get_integer (const PpCubeValues *self, const char *at, guint size)
{
  guint64 bits = 0;
  if (size == sizeof bits)
    {
      memcpy (&bits, at, sizeof bits);
      return self->big_endian ? GUINT64_FROM_BE (bits) : GUINT64_FROM_LE (bits);
    }
  for (guint i = 0; i < size; i++)
    bits = bits << 8 | (guint8)at[self->big_endian ? i : size - 1 - i];
  return bits;
}

static inline double
get_real (const PpCubeValues *self, const char *at)
{
  guint64 bits = get_integer (self, at, sizeof bits);
  double value;
  memcpy (&value, &bits, sizeof value);
  return value;
}

static inline const char *
locate (const PpCubeValues *self, guint row, guint column)
{
  return self->rows + row * self->row_size + (gsize)column * self->type->size;
}

double
pp_cube_values_get (const PpCubeValues *self, guint row, guint column)
{
  if (self->type->encoding == PP_CUBE_REAL)
    return get_real (self, locate (self, row, column));
  guint64 bits = get_integer (self, locate (self, row, column), self->type->size);
  guint unused = 64 - 8 * self->type->size;
  return self->type->encoding == PP_CUBE_SIGNED ? (double)((gint64)(bits << unused) >> unused) : (double)bits;
}

PpSamples
pp_cube_values_get_samples (const PpCubeValues *self, guint row, guint column)
{
  const char *at = locate (self, row, column);
  double count = get_integer (self, at, 4);
  return (PpSamples){ count, .min = get_real (self, at + 4), .max = get_real (self, at + 12),
                      .mean = get_real (self, at + 20) / count, .sum_squares = get_real (self, at + 28) };
}

/* The call at each position. Exclusive metrics count depth first. Inclusive ones count a root, and then for each
 * call below it, depth first, all its children: which is not breadth first. */
static guint *
dup_order (const GArray *tree, gboolean inclusive)
{
  const PpCubeCall *calls = (const PpCubeCall *)(gconstpointer)tree->data;
  guint *order = g_new0 (guint, tree->len), n = 0;
  for (guint call = 0; call < tree->len; call++)
    {
      if (!inclusive || calls[call].parent == PP_NONE)
        order[n++] = call;
      for (guint child = call + 1; inclusive && child < calls[call].end; child = calls[child].end)
        order[n++] = child;
    }
  return order;
}

static gboolean
fail_damaged (const PpCubeValues *self, GError **error)
{
  return pp_fail (error, PP_ERROR_DAMAGED, _ ("The values of the metric “%s” are damaged"), self->metric->name);
}

static gboolean
read_index (PpCubeValues *self, const GArray *tree, PpSpan index, GError **error)
{
  const gsize format_at = strlen (INDEX_MAGIC) + 6, list_at = format_at + 5;
  if (index.length <= format_at || !pp_span_starts_with (index, INDEX_MAGIC))
    return fail_damaged (self, error);
  self->big_endian = index.data[strlen (INDEX_MAGIC)] == 0;
  g_autofree guint *order = dup_order (tree, self->inclusive);
  if (index.data[format_at] == FORMAT_DENSE)
    {
      self->n_rows = tree->len;
      self->calls = g_steal_pointer (&order);
      return TRUE;
    }

  if (index.data[format_at] != FORMAT_SPARSE || index.length < list_at)
    return fail_damaged (self, error);
  self->n_rows = get_integer (self, index.data + format_at + 1, 4);
  if (self->n_rows > (index.length - list_at) / 4)
    return fail_damaged (self, error);
  self->calls = g_new (guint, self->n_rows);
  for (gsize row = 0; row < self->n_rows; row++)
    {
      guint position = get_integer (self, index.data + list_at + 4 * row, 4);
      if (position >= tree->len)
        return fail_damaged (self, error);
      self->calls[row] = order[position];
    }
  return TRUE;
}

/* Rows without a stream are dropped. */
static gboolean
unpack_rows (PpCubeValues *self, PpSpan data, GError **error)
{
  guint64 n_entries = data.length >= 8 ? get_integer (self, data.data, 8) : G_MAXUINT64;
  if (n_entries < self->n_rows || n_entries > data.length / PACKED_ENTRY_SIZE
      || 8 + n_entries * PACKED_ENTRY_SIZE > data.length)
    return fail_damaged (self, error);

  PpSpan streams = pp_span_after (data, 8 + n_entries * PACKED_ENTRY_SIZE);
  guint n_kept = 0;
  for (gsize row = 0, unused = streams.length; row < self->n_rows; row++)
    {
      const char *entry = data.data + 8 + row * PACKED_ENTRY_SIZE;
      guint64 offset = get_integer (self, entry + 8, 8), size = get_integer (self, entry + 16, 8);
      if (size == 0)
        continue;
      /* Rows that shared a stream could fill any memory. */
      if (size > unused || offset > streams.length - size)
        return fail_damaged (self, error);
      unused -= size;
      self->calls[n_kept++] = self->calls[row];
      if (!pp_cube_inflate ((PpSpan){ streams.data + offset, size }, &self->unpacked, n_kept * self->row_size, error))
        return FALSE;
      if (self->unpacked.length != n_kept * self->row_size)
        return fail_damaged (self, error);
    }
  self->n_rows = n_kept;
  self->rows = self->unpacked.data;
  return TRUE;
}

gboolean
pp_cube_values_read (PpCubeValues *self, const PpCubeAnchor *anchor, GHashTable *archive, GError **error)
{
  g_autofree char *index_name = g_strconcat (self->metric->id, ".index", NULL);
  g_autofree char *data_name = g_strconcat (self->metric->id, ".data", NULL);
  PpSpan index = pp_cube_archive_get (archive, index_name), data = pp_cube_archive_get (archive, data_name);
  self->inclusive = g_str_equal (self->metric->type, "INCLUSIVE");
  self->row_size = (gsize)anchor->locations->len * self->type->size;
  if (index.data == NULL && data.data == NULL)
    return TRUE;
  if (index.data == NULL || data.data == NULL)
    return fail_damaged (self, error);
  if (!read_index (self, anchor->calls, index, error))
    return FALSE;

  if (pp_span_starts_with (data, PACKED_MAGIC))
    return unpack_rows (self, pp_span_after (data, strlen (PACKED_MAGIC)), error);
  if (!pp_span_starts_with (data, DATA_MAGIC)
      || (data.length - strlen (DATA_MAGIC)) / MAX (self->row_size, 1) < self->n_rows)
    return fail_damaged (self, error);
  self->rows = data.data + strlen (DATA_MAGIC);
  return TRUE;
}

void
pp_cube_values_clear (PpCubeValues *self)
{
  g_free (self->calls);
  pp_buffer_clear (&self->unpacked);
}
