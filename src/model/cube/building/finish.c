/* Turns what the workers fed, in whatever order, into the one trial that the input stands for: threads sorted,
 * names numbered by first appearance, and cells sorted by those numbers. */

#include "model/cube/building/builder-private.h"

#include "model/derive/formula.h"
#include "model/parallel.h"
#include "model/table/sort.h"

#define N_BATCHES 256

typedef struct
{
  GArray *order;  /* guint64: the final number above the position */
  GArray *values; /* guint64, as room for a copy of a column */
} Scratch;

typedef struct
{
  const PpTrial *trial;
  GPtrArray *cells; /* every PpCells of the trial, once */
  PpNumbering functions, events;
  Scratch *scratch;
} Finish;

static int
compare_threads (const void *a, const void *b)
{
  return pp_thread_id_compare (&(*(PpThread *const *)a)->id, &(*(PpThread *const *)b)->id);
}

static gboolean
gather_threads (PpBuilder *self, GError **error)
{
  PpTrial *trial = self->trial;
  g_autoptr (GPtrArray) threads = g_ptr_array_new ();
  for (guint i = 0; i < self->n_feeds; i++)
    if (self->feeds[i] != NULL)
      {
        g_ptr_array_extend (threads, self->feeds[i]->threads, NULL, NULL);
        pp_arena_take (&trial->arena, &self->feeds[i]->lasting);
      }
  g_ptr_array_sort (threads, compare_threads);

  for (guint t = 1; t < threads->len; t++)
    if (compare_threads (&threads->pdata[t - 1], &threads->pdata[t]) == 0)
      {
        PpThreadId id = ((PpThread *)threads->pdata[t])->id;
        return pp_fail (error, PP_ERROR_DAMAGED, _ ("Thread %d,%d,%d is given twice"), id.node, id.context, id.thread);
      }
  if (threads->len > 0)
    memset (trial->summaries, 0, sizeof trial->summaries);
  else if (pp_trial_get_cells (trial, PP_THREAD_TOTAL) == NULL || pp_trial_get_cells (trial, PP_THREAD_MEAN) == NULL)
    return pp_fail (error, PP_ERROR_DAMAGED, _ ("There is no thread's data"));

  pp_trial_set_threads (trial, pp_arena_copy (&trial->arena, threads->pdata, threads->len * sizeof (gpointer)),
                        threads->len);
  return TRUE;
}

static GPtrArray *
list_cells (const PpTrial *trial)
{
  GPtrArray *cells = g_ptr_array_sized_new (trial->n_threads);
  for (guint t = 0; t < trial->n_threads; t++)
    {
      PpThread *thread = trial->threads[t];
      g_ptr_array_add (cells, &thread->cells);
      for (guint s = 0; s < thread->n_snapshots; s++)
        {
          PpCells *taken = &thread->snapshots[s].cells;
          gboolean is_profile = taken->functions == thread->cells.functions && taken->n == thread->cells.n
                                && taken->samples == thread->cells.samples && taken->n_events == thread->cells.n_events;
          if (!is_profile)
            g_ptr_array_add (cells, taken);
        }
    }
  for (guint s = 0; s < PP_N_SUMMARIES; s++)
    if (trial->summaries[s] != NULL)
      g_ptr_array_add (cells, trial->summaries[s]);
  return cells;
}

static gboolean
is_kept (const PpBuilder *self, gboolean events, guint key)
{
  for (guint i = 0; i < self->n_feeds; i++)
    {
      const PpRows *rows = self->feeds[i] == NULL ? NULL
                           : events               ? &self->feeds[i]->events
                                                  : &self->feeds[i]->functions;
      if (rows != NULL && key < rows->n_keys && rows->kept[key])
        return TRUE;
    }
  return FALSE;
}

static void
number (const PpBuilder *self, const GPtrArray *all_cells, gboolean events, PpNumbering *numbering)
{
  const PpNames *names = self->trial->names;
  guint n_provisional = events ? pp_names_get_n_events (names) : pp_names_get_n_functions (names), n_kept = 0;
  pp_numbering_init (numbering, n_provisional);
  for (guint key = 0; key < n_provisional; key++)
    if (is_kept (self, events, key))
      {
        n_kept++;
        if (self->keep_order)
          pp_numbering_add (numbering, key);
      }

  for (guint c = 0; c < all_cells->len && numbering->n < n_kept; c++)
    {
      const PpCells *cells = all_cells->pdata[c];
      const guint *keys = events ? cells->events : cells->functions;
      for (guint i = 0, n = events ? cells->n_events : cells->n; i < n; i++)
        pp_numbering_add (numbering, keys[i]);
    }
}

/* Gives @keys their final numbers and sorts them. Returns where each came from, or NULL if none moved. */
static const guint64 *
sort_keys (guint *keys, guint n, const PpNumbering *numbering, Scratch *scratch)
{
  gboolean sorted = TRUE;
  for (guint i = 0; i < n; i++)
    {
      keys[i] = numbering->final[keys[i]];
      sorted &= i == 0 || keys[i - 1] < keys[i];
    }
  if (sorted)
    return NULL;

  guint64 *items = (guint64 *)g_array_set_size (scratch->order, 2 * n)->data;
  for (guint i = 0; i < n; i++)
    items[i] = (guint64)keys[i] << 32 | i;
  const guint64 *order = pp_sort_by_upper_half (items, items + n, n);
  for (guint i = 0; i < n; i++)
    keys[i] = order[i] >> 32;
  return order;
}

static inline void
permute (gpointer items, gsize size, guint n, const guint64 *order, Scratch *scratch)
{
  const char *copy = memcpy (g_array_set_size (scratch->values, n * (size / sizeof (guint64)))->data, items, n * size);
  for (guint i = 0; i < n; i++)
    memcpy ((char *)items + i * size, copy + (guint)order[i] * size, size);
}

static void
sort_cells (gsize item, guint worker, gpointer data)
{
  Finish *finish = data;
  Scratch *scratch = &finish->scratch[worker];
  gsize per_item = finish->cells->len / N_BATCHES + 1;
  for (gsize c = item * per_item; c < MIN ((item + 1) * per_item, finish->cells->len); c++)
    {
      PpCells *cells = finish->cells->pdata[c];
      const guint64 *order = sort_keys (cells->functions, cells->n, &finish->functions, scratch);
      for (gsize column = 0; order != NULL && column < finish->trial->n_columns; column++)
        permute (cells->columns + column * cells->n, sizeof (double), cells->n, order, scratch);
      order = sort_keys (cells->events, cells->n_events, &finish->events, scratch);
      if (order != NULL)
        permute (cells->samples, sizeof (PpSamples), cells->n_events, order, scratch);
    }
}

static void
renumber (PpBuilder *self)
{
  g_autoptr (GPtrArray) cells = list_cells (self->trial);
  g_autofree Scratch *scratch = g_new (Scratch, self->n_feeds);
  Finish finish = { .trial = self->trial, .cells = cells, .scratch = scratch };
  number (self, cells, FALSE, &finish.functions);
  number (self, cells, TRUE, &finish.events);

  for (guint i = 0; i < self->n_feeds; i++)
    scratch[i]
        = (Scratch){ g_array_new (FALSE, FALSE, sizeof (guint64)), g_array_new (FALSE, FALSE, sizeof (guint64)) };
  pp_parallel_for (MIN (cells->len, N_BATCHES), sort_cells, &finish);
  for (guint i = 0; i < self->n_feeds; i++)
    {
      g_array_unref (scratch[i].order);
      g_array_unref (scratch[i].values);
    }

  pp_names_publish (self->trial->names, &finish.functions, &finish.events, self->trial);
  pp_numbering_clear (&finish.functions);
  pp_numbering_clear (&finish.events);
}

/* A summary-only file does not say how many threads ran, but any total over its mean does. */
static guint
infer_population (const PpTrial *trial)
{
  const PpCells *total = pp_trial_get_cells (trial, PP_THREAD_TOTAL),
                *mean = pp_trial_get_cells (trial, PP_THREAD_MEAN);
  for (guint column = 0; column < trial->n_columns; column++)
    for (guint i = 0; i < total->n; i++)
      {
        guint at = pp_cells_find (mean, total->functions[i]);
        double n = at != PP_NONE ? pp_cells_get_column (total, column)[i] / pp_cells_get_column (mean, column)[at] : 0;
        if (n >= 0.5 && n < G_MAXINT)
          return lround (n);
      }
  return 1;
}

PpTrial *
pp_builder_finish (PpBuilder *self, const char *name, GError **error)
{
  PpTrial *trial = self->trial;
  if (self->metrics->len == 0 || self->too_many_metrics)
    {
      pp_fail (error, PP_ERROR_DAMAGED, _ ("A run has from 1 to %d metrics, and this has %u"), PP_MAX_METRICS,
               self->metrics->len);
      return NULL;
    }
  if (!pp_names_check (trial->names, error) || !gather_threads (self, error))
    return NULL;

  pp_spellings_clear (&self->functions);
  renumber (self);
  if (!self->partial)
    pp_metadata_find_shared (self->metadata, trial);
  pp_metadata_publish (self->metadata, trial);
  if (trial->n_threads == 0)
    trial->population = infer_population (trial);

  g_autofree char *valid_name = g_utf8_make_valid (name, -1);
  trial->name = pp_arena_copy_text (&trial->arena, valid_name);
  trial->n_metrics = self->metrics->len;
  trial->metrics = pp_arena_copy (&trial->arena, self->metrics->data, trial->n_metrics * sizeof (PpMetric));
  pp_trial_compile_metrics (trial);
  return g_steal_pointer (&self->trial);
}
