/* One worker's way into a builder: it gathers a thread's rows, then stores them as columns. */

#include "model/cube/building/builder-private.h"

G_STATIC_ASSERT (sizeof (PpSamples) == 5 * sizeof (double));

static void
rows_clear (PpRows *rows)
{
  g_free (rows->keys);
  g_free (rows->values);
  g_free (rows->positions);
  g_free (rows->kept);
}

static void
rows_admit_key (PpRows *rows, guint key)
{
  gsize old = rows->n_keys, new = MIN (2 * (gsize)key + 64, PP_NONE);
  rows->positions = g_renew (guint, rows->positions, new);
  rows->kept = g_renew (guint8, rows->kept, new);
  memset (rows->positions + old, 0, (new - old) * sizeof (guint));
  memset (rows->kept + old, 0, new - old);
  rows->n_keys = new;
}

static inline double *
rows_get (PpRows *rows, guint key)
{
  if (G_UNLIKELY (key >= rows->n_keys))
    rows_admit_key (rows, key);
  if (rows->positions[key] != 0)
    return rows->values + (gsize)(rows->positions[key] - 1) * rows->width;

  if (G_UNLIKELY (rows->n == rows->room))
    {
      rows->room = 2 * rows->room + 16;
      rows->keys = g_renew (guint, rows->keys, rows->room);
      rows->values = g_renew (double, rows->values, (gsize)rows->room * rows->width);
    }
  double *row = rows->values + (gsize)rows->n * rows->width;
  for (guint i = 0; i < rows->width; i++)
    row[i] = NAN;
  rows->keys[rows->n++] = key;
  rows->positions[key] = rows->n;
  return row;
}

static void
rows_reset (PpRows *rows, gboolean keep)
{
  for (guint i = 0; i < rows->n; i++)
    {
      rows->positions[rows->keys[i]] = 0;
      rows->kept[rows->keys[i]] |= keep;
    }
  rows->n = 0;
}

PpFeed *
pp_feed_new (PpBuilder *builder)
{
  PpFeed *self = g_new0 (PpFeed, 1);
  self->builder = builder;
  self->functions.width = builder->trial->n_columns;
  self->events.width = sizeof (PpSamples) / sizeof (double);
  self->pairs = g_array_new (FALSE, FALSE, sizeof (guint));
  self->snapshots = g_array_new (FALSE, FALSE, sizeof (PpSnapshot));
  self->threads = g_ptr_array_new ();
  return self;
}

void
pp_feed_free (PpFeed *self)
{
  rows_clear (&self->functions);
  rows_clear (&self->events);
  g_array_unref (self->pairs);
  g_array_unref (self->snapshots);
  g_ptr_array_unref (self->threads);
  pp_arena_clear (&self->lasting);
  pp_arena_clear (&self->passing);
  g_free (self);
}

static void
remember (PpSpellings *spellings, PpSpan first, PpSpan second, guint number)
{
  if (first.length <= PP_MAX_NAME_LENGTH && pp_spellings_find (spellings, first, second) == PP_NONE)
    pp_spellings_add (spellings, first, second, number);
}

guint
pp_feed_find_function (PpFeed *self, PpSpan name, PpSpan groups)
{
  PpBuilder *builder = self->builder;
  PpFingerprint fingerprint;
  PpSpan spelling = pp_fingerprint_take (&builder->key, name, &fingerprint);
  guint function = pp_spellings_find (&builder->functions, spelling, groups);
  if (G_LIKELY (function != PP_NONE))
    return function;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&builder->lock);
  function = pp_names_add_function (builder->trial->names, name, groups);
  remember (&builder->functions, spelling, groups, function);
  return function;
}

guint
pp_feed_find_event (PpFeed *self, PpSpan name)
{
  PpBuilder *builder = self->builder;
  guint event = pp_spellings_find (&builder->events, name, PP_NO_SPAN);
  if (G_LIKELY (event != PP_NONE))
    return event;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&builder->lock);
  event = pp_names_add_event (builder->trial->names, name);
  remember (&builder->events, name, PP_NO_SPAN, event);
  return event;
}

double *
pp_feed_get_row (PpFeed *self, guint function)
{
  return rows_get (&self->functions, function);
}

void
pp_feed_add_samples (PpFeed *self, guint event, const PpSamples *samples)
{
  guint n_before = self->events.n;
  PpSamples *row = (PpSamples *)rows_get (&self->events, event);
  if (self->events.n > n_before)
    *row = *samples;
  else
    pp_samples_pool (row, samples);
}

void
pp_feed_add_metadata (PpFeed *self, PpSpan key, PpSpan value)
{
  guint pair = pp_metadata_intern (self->builder->metadata, key, value);
  g_array_append_val (self->pairs, pair);
}

static void
add_attributes (PpFeed *self, const PpAttribute *const *attributes, guint n_attributes)
{
  for (guint i = 0; i < n_attributes; i++)
    pp_feed_add_metadata (self, pp_span (attributes[i]->key), pp_span (attributes[i]->value));
}

void
pp_feed_copy_metadata (PpFeed *self, const PpTrial *trial, guint thread)
{
  add_attributes (self, trial->attributes, trial->n_attributes);
  add_attributes (self, trial->threads[thread]->attributes, trial->threads[thread]->n_attributes);
}

/* Until the builder finishes, cells are in the order given and have provisional numbers. */
static PpCells
take_cells (PpFeed *self)
{
  const PpRows *rows = &self->functions, *events = &self->events;
  PpCells cells = { .n = rows->n, .n_events = events->n };
  cells.functions = pp_arena_copy (&self->lasting, rows->keys, rows->n * sizeof (guint));
  cells.columns = pp_arena_new (&self->lasting, double, (gsize)rows->n * rows->width);
  for (gsize column = 0; column < rows->width; column++)
    for (gsize i = 0; i < cells.n; i++)
      cells.columns[column * cells.n + i] = rows->values[i * rows->width + column];
  cells.events = pp_arena_copy (&self->lasting, events->keys, events->n * sizeof (guint));
  cells.samples = pp_arena_copy (&self->lasting, events->values, events->n * sizeof (PpSamples));

  rows_reset (&self->functions, TRUE);
  rows_reset (&self->events, TRUE);
  return cells;
}

void
pp_feed_end_snapshot (PpFeed *self, PpSpan name, gint64 timestamp)
{
  g_autoptr (GString) normal = g_string_new (NULL);
  pp_text_append_normalized (normal, name);
  PpSnapshot snapshot = { pp_arena_copy_text (&self->lasting, normal->str), timestamp, take_cells (self) };
  g_array_append_val (self->snapshots, snapshot);
}

void
pp_feed_end_thread (PpFeed *self, PpThreadId id)
{
  guint n_snapshots = self->snapshots->len;
  gboolean ends_with_snapshot = n_snapshots > 0 && self->functions.n == 0 && self->events.n == 0;
  PpThread *thread = pp_arena_new (&self->lasting, PpThread, 1);
  *thread = (PpThread){ .id = id, .n_snapshots = n_snapshots, .n_attributes = self->pairs->len };
  thread->snapshots = pp_arena_copy (&self->lasting, self->snapshots->data, n_snapshots * sizeof (PpSnapshot));
  thread->given = pp_arena_copy (&self->passing, self->pairs->data, self->pairs->len * sizeof (guint));
  thread->cells = ends_with_snapshot ? thread->snapshots[n_snapshots - 1].cells : take_cells (self);
  g_ptr_array_add (self->threads, thread);
  pp_feed_discard (self);
}

void
pp_feed_end_summary (PpFeed *self, PpSummary summary)
{
  g_assert (summary < 0 && summary >= -PP_N_SUMMARIES);
  PpCells *cells = pp_arena_new (&self->lasting, PpCells, 1);
  *cells = take_cells (self);
  g_atomic_pointer_set (&self->builder->trial->summaries[PP_SUMMARY_INDEX (summary)], cells);
  pp_feed_discard (self);
}

void
pp_feed_discard (PpFeed *self)
{
  rows_reset (&self->functions, FALSE);
  rows_reset (&self->events, FALSE);
  g_array_set_size (self->pairs, 0);
  g_array_set_size (self->snapshots, 0);
}
