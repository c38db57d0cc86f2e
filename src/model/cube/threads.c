/* A trial's threads: their ids and names, cells, snapshots and metadata. */

#include "model/cube/cache.h"

#include "model/text.h"

static const struct
{
  const char *key, *label;
} summaries[PP_N_SUMMARIES] = {
  { "mean", N_ ("Mean") },
  { "total", N_ ("Total") },
  { "min", N_ ("Min") },
  { "max", N_ ("Max") },
  { "stddev", N_ ("Std. Dev.") },
  { "mean-present", N_ ("Mean where present") },
  { "stddev-present", N_ ("Std. Dev. where present") },
  { "min-present", N_ ("Min where present") },
};

void
pp_trial_set_threads (PpTrial *self, PpThread **threads, guint n_threads)
{
  self->threads = threads;
  self->n_threads = self->population = n_threads;
  self->n_cells = self->n_snapshots = 0;
  for (guint t = 0; t < n_threads; t++)
    {
      self->n_cells += threads[t]->cells.n;
      self->n_snapshots = MAX (self->n_snapshots, threads[t]->n_snapshots);
      self->has_contexts |= threads[t]->id.context != 0;
      self->has_workers |= threads[t]->id.thread != 0;
    }
  g_clear_pointer (&self->cache, pp_cache_unref);
  self->cache = pp_cache_new ();
}

int
pp_thread_id_compare (const PpThreadId *a, const PpThreadId *b)
{
  if (a->node != b->node)
    return a->node < b->node ? -1 : 1;
  if (a->context != b->context)
    return a->context < b->context ? -1 : 1;
  return (a->thread > b->thread) - (a->thread < b->thread);
}

guint
pp_trial_get_n_threads (const PpTrial *self)
{
  return self->n_threads;
}

guint
pp_trial_get_population (const PpTrial *self)
{
  return self->population;
}

static const PpThread *
get_thread (const PpTrial *self, guint thread)
{
  g_assert (thread < self->n_threads);
  return self->threads[thread];
}

static guint
get_summary_index (int summary)
{
  g_assert (summary < 0 && summary >= -PP_N_SUMMARIES);
  return PP_SUMMARY_INDEX (summary);
}

PpThreadId
pp_trial_get_thread_id (const PpTrial *self, guint thread)
{
  return get_thread (self, thread)->id;
}

/* The first thread whose id is not below @id, or n_threads. */
static guint
bisect (const PpTrial *self, PpThreadId id)
{
  guint low = 0, high = self->n_threads;
  while (low < high)
    {
      guint middle = low + (high - low) / 2;
      if (pp_thread_id_compare (&self->threads[middle]->id, &id) < 0)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

int
pp_trial_find_thread (const PpTrial *self, PpThreadId id)
{
  guint at = bisect (self, id);
  return at < self->n_threads && pp_thread_id_compare (&self->threads[at]->id, &id) == 0 ? (int)at : PP_THREAD_NONE;
}

/* Thread 0 of a node, whatever its context is (KTAU puts the Linux thread id there); else its first. */
static int
find_node (const PpTrial *self, gint32 node)
{
  int first = PP_THREAD_NONE;
  guint at = bisect (self, (PpThreadId){ node, G_MININT32, G_MININT32 });
  for (; at < self->n_threads && self->threads[at]->id.node == node; at++)
    {
      if (self->threads[at]->id.thread == 0)
        return at;
      if (first == PP_THREAD_NONE)
        first = at;
    }
  return first;
}

char *
pp_trial_dup_thread_label (const PpTrial *self, int thread)
{
  if (thread < 0)
    return g_strdup (_ (summaries[get_summary_index (thread)].label));
  PpThreadId id = get_thread (self, thread)->id;
  if (self->has_contexts)
    return g_strdup_printf ("n,c,t %d,%d,%d", id.node, id.context, id.thread);
  if (self->has_workers)
    return g_strdup_printf (_ ("node %d, thread %d"), id.node, id.thread);
  return g_strdup_printf (_ ("node %d"), id.node);
}

char *
pp_trial_dup_thread_key (const PpTrial *self, int thread)
{
  if (thread < 0)
    return g_strdup (summaries[get_summary_index (thread)].key);
  PpThreadId id = get_thread (self, thread)->id;
  return g_strdup_printf ("%d,%d,%d", id.node, id.context, id.thread);
}

/* Returns how many numbers there are between commas or dots, or 0 if there is anything else. */
static guint
read_id (const char *key, gint32 numbers[3])
{
  g_auto (GStrv) parts = g_strsplit_set (key, ",.", 3);
  guint n = 0;
  for (; parts[n] != NULL; n++)
    {
      gint64 number;
      if (!g_ascii_string_to_signed (g_strstrip (parts[n]), 10, G_MININT32, G_MAXINT32, &number, NULL))
        return 0;
      numbers[n] = number;
    }
  return n;
}

gboolean
pp_trial_parse_thread (const PpTrial *self, const char *key, int *thread, GError **error)
{
  for (int s = 0; s < PP_N_SUMMARIES; s++)
    if (g_ascii_strcasecmp (key, summaries[s].key) == 0)
      {
        *thread = -1 - s;
        return TRUE;
      }

  gint32 id[3];
  guint n = read_id (key, id);
  if (n != 1 && n != 3)
    return pp_fail (error, PP_ERROR_USAGE, _ ("“%s” is not a thread. Give mean, total, min, max, stddev, N or N,C,T"),
                    key);
  if (self->n_threads == 0)
    return pp_fail (error, PP_ERROR_USAGE, _ ("This run holds only summaries, and no thread %s"), key);

  int found = n == 1 ? find_node (self, id[0]) : pp_trial_find_thread (self, (PpThreadId){ id[0], id[1], id[2] });
  if (found == PP_THREAD_NONE)
    {
      g_autofree char *first = pp_trial_dup_thread_key (self, 0);
      g_autofree char *last = pp_trial_dup_thread_key (self, self->n_threads - 1);
      return pp_fail (error, PP_ERROR_USAGE, _ ("There is no thread %s. The first is %s and the last %s"), key, first,
                      last);
    }
  *thread = found;
  return TRUE;
}

const PpCells *
pp_trial_get_cells (const PpTrial *self, int thread)
{
  return thread < 0 ? self->summaries[get_summary_index (thread)] : &get_thread (self, thread)->cells;
}

guint
pp_cells_seek (const PpCells *self, guint function)
{
  /* A function is never further in than its number, and in a full thread it is just there. */
  if (function < self->n && self->functions[function] == function)
    return function;
  guint low = 0, high = MIN (self->n, function);
  while (low < high)
    {
      guint middle = low + (high - low) / 2;
      if (self->functions[middle] < function)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

guint
pp_cells_find (const PpCells *self, guint function)
{
  guint at = pp_cells_seek (self, function);
  return at < self->n && self->functions[at] == function ? at : PP_NONE;
}

guint
pp_trial_get_n_snapshots (const PpTrial *self)
{
  return self->n_snapshots;
}

const PpSnapshot *
pp_trial_get_snapshots (const PpTrial *self, guint thread, guint *n_snapshots)
{
  *n_snapshots = get_thread (self, thread)->n_snapshots;
  return self->threads[thread]->snapshots;
}

const PpAttribute *const *
pp_trial_get_metadata (const PpTrial *self, guint *n_attributes)
{
  *n_attributes = self->n_attributes;
  return self->attributes;
}

const PpAttribute *const *
pp_trial_get_thread_metadata (const PpTrial *self, guint thread, guint *n_attributes)
{
  *n_attributes = get_thread (self, thread)->n_attributes;
  return self->threads[thread]->attributes;
}

static int
compare_with_key (const void *key, const void *attribute)
{
  return strcmp (key, (*(const PpAttribute *const *)attribute)->key);
}

static const char *
lookup (const PpAttribute *const *attributes, guint n_attributes, const char *key)
{
  const PpAttribute *const *found = bsearch (key, attributes, n_attributes, sizeof (gpointer), compare_with_key);
  return found != NULL ? (*found)->value : NULL;
}

const char *
pp_trial_lookup_metadata (const PpTrial *self, int thread, const char *key)
{
  const PpThread *own = thread >= 0 ? get_thread (self, thread) : NULL;
  const char *value = own != NULL ? lookup (own->attributes, own->n_attributes, key) : NULL;
  return value != NULL ? value : lookup (self->attributes, self->n_attributes, key);
}
