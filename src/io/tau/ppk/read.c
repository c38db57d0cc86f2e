/* Reads packed profiles. No count is trusted: memory grows only with the bytes that really come. Threads are taken
 * a window at a time: one pass finds where each starts, then all cores decode them. */
#include "io/format.h"
#include "io/tau/ppk/header.h"
#include "model/parallel.h"

#define BATCH_SIZE ((gsize)4 << 20)

typedef struct
{
  PpReading *reading;
  PpInput *input;
  GError *failure; /* the first; after it, fields read as zeros */
  PpBuffer block;
  PpPpkHeader header;
  GString *scratch;
  guint n_metrics;
  GArray *functions, *events; /* the builder's index for each of the file's */
  GArray *batch;              /* PpSpan: whole threads in the window */
  int bad_thread;
} Reader;

/* Fields from the stream */

/* It holds until the next field is read. */
static PpSpan
read_bytes (Reader *self, gsize length)
{
  if (self->failure == NULL && pp_input_fill (self->input, length, &self->failure)
      && pp_input_peek (self->input).length < length)
    pp_ppk_fail_damaged (&self->failure);
  return self->failure == NULL ? (PpSpan){ pp_input_peek (self->input).data, length } : pp_span ("");
}

static guint32
read_u32 (Reader *self)
{
  PpPpkCursor cursor = { read_bytes (self, 4) };
  guint32 value = pp_ppk_take_u32 (&cursor);
  pp_input_skip (self->input, cursor.failed ? 0 : 4);
  return value;
}

/* Into @out. */
static PpSpan
read_text (Reader *self, GString *out)
{
  PpSpan prefix = read_bytes (self, 2);
  gsize size = prefix.length > 0 ? 2 + ((guchar)prefix.data[0] << 8 | (guchar)prefix.data[1]) : 0;
  PpPpkCursor cursor = { read_bytes (self, size) };
  PpSpan text = pp_ppk_header_decode (&self->header, pp_ppk_take_string (&cursor), self->scratch);
  g_string_append_len (g_string_truncate (out, 0), text.data, text.length);
  pp_input_skip (self->input, cursor.failed ? 0 : size);
  return pp_span_of_string (out);
}

/* The header and the names */

static void
read_header (Reader *self)
{
  PpSpan magic = read_bytes (self, PP_PPK_MAGIC_SIZE);
  if (self->failure == NULL && memcmp (magic.data, PP_PPK_MAGIC, magic.length) != 0)
    pp_fail (&self->failure, PP_ERROR_DAMAGED, _ ("It does not start like a packed profile"));
  pp_input_skip (self->input, magic.length);

  guint version = read_u32 (self), oldest_reader = read_u32 (self);
  if (oldest_reader > PP_PPK_VERSION)
    pp_fail (&self->failure, PP_ERROR_DAMAGED, _ ("It is a packed profile of version %u, which is not known"), version);

  for (gsize left = read_u32 (self); left > 0 && self->failure == NULL;)
    {
      PpSpan bytes = read_bytes (self, MIN (left, BATCH_SIZE));
      if (self->failure == NULL)
        pp_buffer_append (&self->block, bytes, &self->failure);
      pp_input_skip (self->input, bytes.length);
      left -= bytes.length;
    }
  if (version >= 2 && self->failure == NULL)
    pp_ppk_header_parse (&self->header, (PpSpan){ self->block.length > 0 ? self->block.data : "", self->block.length },
                         self->reading->builder, &self->failure);
}

static void
add_metric (Reader *self, guint metric, const char *name)
{
  for (guint i = 0; i < MIN (self->header.metrics->len, PP_MAX_METRICS); i++)
    {
      PpPpkCursor cursor = { g_array_index (self->header.metrics, PpSpan, i) };
      if (pp_ppk_take_u32 (&cursor) != metric)
        continue;
      gboolean is_time = pp_ppk_take_u32 (&cursor) != 0, additive = pp_ppk_take_u32 (&cursor) != 0;
      PpSpan label = pp_ppk_header_decode (&self->header, pp_ppk_take_string (&cursor), self->scratch);
      g_autofree char *unit = g_utf8_make_valid (label.data, label.length);
      g_autofree char *expression = g_utf8_make_valid (cursor.rest.data, cursor.rest.length);
      pp_builder_add_metric (self->reading->builder, name, &(PpUnit){ g_intern_string (unit), is_time, additive });
      if (expression[0] != '\0')
        pp_builder_set_expression (self->reading->builder, metric, expression);
      return;
    }
  pp_builder_add_metric (self->reading->builder, name, NULL);
}

static void
read_metrics (Reader *self)
{
  g_autoptr (GString) name = g_string_new (NULL);
  self->n_metrics = read_u32 (self);
  if (self->n_metrics > PP_MAX_METRICS)
    pp_fail (&self->failure, PP_ERROR_DAMAGED, _ ("It has more metrics than the limit of %d"), PP_MAX_METRICS);
  for (guint i = 0; i < self->n_metrics && self->failure == NULL; i++)
    add_metric (self, i, read_text (self, name).data);
}

static void
read_group_list (Reader *self, const GPtrArray *groups, GString *list)
{
  g_string_truncate (list, 0);
  for (guint n = read_u32 (self); n > 0 && self->failure == NULL; n--)
    {
      guint group = read_u32 (self);
      if (group < groups->len && list->len < PP_MAX_NAME_LENGTH)
        g_string_append_c (g_string_append (list, groups->pdata[group]), '|');
      else if (self->failure == NULL)
        pp_ppk_fail_damaged (&self->failure);
    }
}

static void
read_names (Reader *self)
{
  PpBuilder *builder = self->reading->builder;
  g_autoptr (GString) name = g_string_new (NULL), list = g_string_new (NULL);
  g_autoptr (GPtrArray) groups = g_ptr_array_new_with_free_func (g_free);
  for (guint n = read_u32 (self); n > 0 && self->failure == NULL; n--)
    g_ptr_array_add (groups, pp_span_dup (read_text (self, name)));

  pp_builder_keep_order (builder);
  for (guint n = read_u32 (self); n > 0 && self->failure == NULL; n--)
    {
      read_text (self, name);
      read_group_list (self, groups, list);
      guint function = pp_builder_add_function (builder, pp_span_of_string (name), pp_span_of_string (list));
      g_array_append_val (self->functions, function);
    }
  for (guint n = read_u32 (self); n > 0 && self->failure == NULL; n--)
    {
      guint event = pp_builder_add_event (builder, read_text (self, name));
      g_array_append_val (self->events, event);
    }
}

/* Rows and events */

static gboolean
feed_rows (const Reader *self, PpFeed *feed, PpPpkCursor *cursor, PpSpan missing)
{
  gsize n = pp_ppk_take_u32 (cursor), n_columns = PP_COLUMN_EXCLUSIVE (self->n_metrics);
  const char *at = pp_ppk_take_bytes (cursor, n * PP_PPK_ROW_SIZE (self->n_metrics)).data;
  if (cursor->failed || (missing.length > 0 && missing.length != (n * n_columns + 7) / 8))
    return FALSE;

  for (gsize i = 0, bit = 0; i < n; i++)
    {
      guint function = pp_ppk_get_u32 (at);
      if (function >= self->functions->len)
        return FALSE;
      double *row = pp_feed_get_row (feed, g_array_index (self->functions, guint, function));
      at += 4;
      for (gsize column = 0; column < n_columns; column++, bit++, at += 8)
        if (missing.length == 0 || (missing.data[bit / 8] >> bit % 8 & 1) == 0)
          pp_accumulate (&row[column], pp_ppk_get_f64 (at));
    }
  return TRUE;
}

/* With @counts NULL, they follow the events. If they are empty, those in the events hold. */
static gboolean
feed_events (const Reader *self, PpFeed *feed, PpPpkCursor *cursor, const PpSpan *counts)
{
  gsize n = pp_ppk_take_u32 (cursor);
  const char *at = pp_ppk_take_bytes (cursor, n * PP_PPK_EVENT_SIZE).data;
  PpSpan exact = counts != NULL ? *counts : cursor->rest;
  if (cursor->failed || (exact.length > 0 && exact.length != n * 8))
    return FALSE;

  for (gsize i = 0; i < n; i++, at += PP_PPK_EVENT_SIZE)
    {
      guint event = pp_ppk_get_u32 (at);
      if (event >= self->events->len)
        return FALSE;
      PpSamples samples = {
        .count = exact.length > 0 ? pp_ppk_get_f64 (exact.data + 8 * i) : (gint32)pp_ppk_get_u32 (at + 4),
        .min = pp_ppk_get_f64 (at + 8),
        .max = pp_ppk_get_f64 (at + 16),
        .mean = pp_ppk_get_f64 (at + 24),
        .sum_squares = pp_ppk_get_f64 (at + 32),
      };
      pp_feed_add_samples (feed, g_array_index (self->events, guint, event), &samples);
    }
  return TRUE;
}

static gboolean
feed_extra_cells (const Reader *self, PpFeed *feed, PpPpkCursor *cursor)
{
  return feed_rows (self, feed, cursor, pp_span ("")) && feed_events (self, feed, cursor, NULL);
}

static gboolean
feed_snapshot (const Reader *self, PpFeed *feed, PpSpan body)
{
  PpPpkCursor cursor = { body };
  PpSpan name = pp_ppk_take_string (&cursor), time = pp_ppk_take_bytes (&cursor, 8);
  if (!feed_extra_cells (self, feed, &cursor))
    return FALSE;
  g_autoptr (GString) scratch = g_string_new (NULL);
  pp_feed_end_snapshot (feed, pp_ppk_header_decode (&self->header, name, scratch), (gint64)pp_ppk_get_u64 (time.data));
  return TRUE;
}

static void
feed_metadata (const Reader *self, PpFeed *feed, PpSpan body)
{
  g_autoptr (GString) key_space = g_string_new (NULL), value_space = g_string_new (NULL);
  PpPpkCursor cursor = { body };
  for (guint n = pp_ppk_take_u32 (&cursor); n > 0; n--)
    {
      PpSpan key = pp_ppk_header_decode (&self->header, pp_ppk_take_string (&cursor), key_space);
      pp_feed_add_metadata (feed, key, pp_ppk_header_decode (&self->header, pp_ppk_take_string (&cursor), value_space));
    }
}

static gboolean
feed_thread (const Reader *self, PpFeed *feed, PpThreadId id, PpSpan body)
{
  PpSpan counts = pp_span (""), missing = counts;
  guint n_parts;
  const PpPpkPart *parts = pp_ppk_header_find_parts (&self->header, id, &n_parts);
  for (guint i = 0; i < n_parts; i++)
    if (parts[i].tag == PP_PPK_METADATA)
      feed_metadata (self, feed, parts[i].body);
    else if (parts[i].tag == PP_PPK_COUNTS)
      counts = parts[i].body;
    else if (parts[i].tag == PP_PPK_MISSING)
      missing = parts[i].body;
    else if (!feed_snapshot (self, feed, parts[i].body))
      return FALSE;

  PpPpkCursor cursor = { body };
  return feed_rows (self, feed, &cursor, missing) && feed_events (self, feed, &cursor, &counts);
}

static void
decode_thread (gsize item, guint worker, gpointer data)
{
  Reader *self = data;
  PpSpan thread = g_array_index (self->batch, PpSpan, item);
  PpThreadId id = pp_ppk_get_id (thread.data);
  if (!pp_reading_wants (self->reading, id))
    return;

  PpFeed *feed = pp_builder_get_feed (self->reading->builder, worker);
  if (feed_thread (self, feed, id, pp_span_after (thread, PP_PPK_ID_SIZE)))
    pp_feed_end_thread (feed, id);
  else
    {
      pp_feed_discard (feed);
      g_atomic_int_set (&self->bad_thread, TRUE);
    }
}

/* The size of the thread at the start of @bytes; if they are too few to tell, a number larger than they are. */
static gsize
measure_thread (const Reader *self, PpSpan bytes)
{
  gsize size = PP_PPK_ID_SIZE + 4;
  if (bytes.length >= size)
    size += pp_ppk_get_u32 (bytes.data + size - 4) * PP_PPK_ROW_SIZE (self->n_metrics) + 4;
  if (bytes.length >= size)
    size += (gsize)pp_ppk_get_u32 (bytes.data + size - 4) * PP_PPK_EVENT_SIZE;
  return size;
}

/* Decodes up to @most of the threads that lie whole in the window, and returns how many. */
static guint
decode_window (Reader *self, guint most, gsize batch_size)
{
  PpSpan window = pp_input_peek (self->input);
  gsize used = 0;
  g_array_set_size (self->batch, 0);
  while (self->batch->len < most && used < batch_size)
    {
      PpSpan thread = { window.data + used, measure_thread (self, pp_span_after (window, used)) };
      if (thread.length > window.length - used)
        break;
      g_array_append_val (self->batch, thread);
      used += thread.length;
    }
  /* The only thread of a summary-only run is a copy of the mean, for Java ParaProf. */
  if (self->header.summaries->len == 0)
    pp_parallel_for (self->batch->len, decode_thread, self);
  pp_input_skip (self->input, used);
  return self->batch->len;
}

static void
read_threads (Reader *self)
{
  gsize batch_size = BATCH_SIZE * MAX (pp_parallel_get_jobs () / 4, 1);
  guint n = read_u32 (self);
  for (guint done = 0; done < n && self->failure == NULL;)
    {
      if (!pp_work_report (&self->reading->work, _ ("Reading threads"), (double)done / n, &self->failure))
        return;
      /* What came before a damaged place is still decoded. */
      gsize wanted = MAX (batch_size, measure_thread (self, pp_input_peek (self->input)));
      pp_input_fill (self->input, wanted, &self->failure);
      guint decoded = decode_window (self, n - done, batch_size);
      done += decoded;
      if (self->failure == NULL && decoded == 0 && pp_input_is_complete (self->input))
        pp_ppk_fail_damaged (&self->failure);
    }

  /* Reading on to the end also checks the checksum. */
  if (self->failure == NULL && pp_input_fill (self->input, 1, &self->failure) && pp_input_peek (self->input).length > 0)
    pp_fail (&self->failure, PP_ERROR_DAMAGED, _ ("There is more after the last thread of the packed profile"));
  if (self->failure == NULL && self->bad_thread)
    pp_ppk_fail_damaged (&self->failure);
}

static void
read_summaries (Reader *self)
{
  for (guint i = 0; i < self->header.summaries->len && self->failure == NULL; i++)
    {
      PpFeed *feed = pp_builder_get_feed (self->reading->builder, 0);
      PpPpkCursor cursor = { g_array_index (self->header.summaries, PpSpan, i) };
      guint which = pp_ppk_take_u32 (&cursor);
      if (which >= 1 && which <= PP_N_SUMMARIES && feed_extra_cells (self, feed, &cursor))
        pp_feed_end_summary (feed, -(int)which);
      else
        pp_ppk_fail_damaged (&self->failure);
    }
}

static void
reader_clear (Reader *self)
{
  pp_ppk_header_clear (&self->header);
  pp_buffer_clear (&self->block);
  g_string_free (self->scratch, TRUE);
  g_array_unref (self->functions);
  g_array_unref (self->events);
  g_array_unref (self->batch);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

static gboolean
read_ppk (PpReading *reading, GError **error)
{
  g_auto (Reader) self = { .reading = reading,
                           .input = reading->input,
                           .scratch = g_string_new (NULL),
                           .functions = g_array_new (FALSE, FALSE, sizeof (guint)),
                           .events = g_array_new (FALSE, FALSE, sizeof (guint)),
                           .batch = g_array_new (FALSE, FALSE, sizeof (PpSpan)) };
  pp_ppk_header_init (&self.header);
  if (reading->ranks == NULL && reading->n_shares == 0)
    pp_input_read_ahead (self.input);

  read_header (&self);
  read_metrics (&self);
  read_names (&self);
  read_summaries (&self);
  read_threads (&self);
  if (self.failure == NULL)
    return TRUE;

  pp_input_prefix_error (self.input, &self.failure);
  return pp_work_tolerate (&reading->work, self.failure, error);
}

static gboolean
sniff_ppk (PpSpan head)
{
  return head.length >= PP_PPK_MAGIC_SIZE && memcmp (head.data, PP_PPK_MAGIC, PP_PPK_MAGIC_SIZE) == 0;
}

const PpFormat pp_format_ppk = {
  .names = PP_NAMES ("ppk", "packed"),
  .patterns = PP_PATTERNS ({ "*.ppk", 20 }),
  .sniff = sniff_ppk,
  .read = read_ppk,
};
