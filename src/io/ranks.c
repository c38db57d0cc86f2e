#include "io/ranks.h"

typedef struct
{
  gint32 first, last;
} Range;

struct PpRanks
{
  GArray *ranges; /* ascending and disjoint */
};

static gboolean
parse_range (const char *text, Range *range)
{
  g_auto (GStrv) ends = g_strsplit (text, "-", 2);
  gint64 first, last;
  if (ends[0] == NULL || !g_ascii_string_to_signed (g_strstrip (ends[0]), 10, 0, G_MAXINT32, &first, NULL)
      || !g_ascii_string_to_signed (g_strstrip (ends[ends[1] != NULL]), 10, first, G_MAXINT32, &last, NULL))
    return FALSE;
  *range = (Range){ first, last };
  return TRUE;
}

static int
compare_starts (gconstpointer a, gconstpointer b)
{
  return ((const Range *)a)->first - ((const Range *)b)->first;
}

static void
join_overlaps (GArray *array)
{
  g_array_sort (array, compare_starts);
  Range *ranges = &g_array_index (array, Range, 0);
  guint n = 1;
  for (guint i = 1; i < array->len; i++)
    if (ranges[i].first <= ranges[n - 1].last)
      ranges[n - 1].last = MAX (ranges[n - 1].last, ranges[i].last);
    else
      ranges[n++] = ranges[i];
  g_array_set_size (array, n);
}

PpRanks *
pp_ranks_parse (const char *text, GError **error)
{
  g_auto (GStrv) items = g_strsplit_set (text, ",:", -1);
  g_autoptr (GArray) ranges = g_array_new (FALSE, FALSE, sizeof (Range));
  for (Range range; items[ranges->len] != NULL && parse_range (items[ranges->len], &range);)
    g_array_append_val (ranges, range);
  if (ranges->len == 0 || items[ranges->len] != NULL)
    {
      pp_fail (error, PP_ERROR_USAGE, _ ("“%s” is not a list of ranks such as 0,4,8-10"), text);
      return NULL;
    }

  join_overlaps (ranges);
  PpRanks *self = g_new (PpRanks, 1);
  self->ranges = g_steal_pointer (&ranges);
  return self;
}

void
pp_ranks_free (PpRanks *self)
{
  g_array_unref (self->ranges);
  g_free (self);
}

static int
compare_node_with_range (const void *key, const void *element)
{
  gint32 node = *(const gint32 *)key;
  const Range *range = element;
  return (node > range->last) - (node < range->first);
}

gboolean
pp_ranks_contain (const PpRanks *self, gint32 node)
{
  return self == NULL
         || bsearch (&node, self->ranges->data, self->ranges->len, sizeof (Range), compare_node_with_range);
}

GArray *
pp_ranks_list_threads (const PpRanks *self, const PpTrial *trial, GError **error)
{
  g_autoptr (GArray) threads = g_array_new (FALSE, FALSE, sizeof (int));
  int thread = 0, n_threads = pp_trial_get_n_threads (trial);
  for (guint i = 0; i < self->ranges->len; i++)
    {
      Range range = g_array_index (self->ranges, Range, i);
      guint before = threads->len;
      for (; thread < n_threads && pp_trial_get_thread_id (trial, thread).node <= range.last; thread++)
        if (pp_trial_get_thread_id (trial, thread).node >= range.first)
          g_array_append_val (threads, thread);
      if (threads->len > before)
        continue;

      if (range.first == range.last)
        pp_fail (error, PP_ERROR_FAILED, _ ("No profile for rank %d"), range.first);
      else
        pp_fail (error, PP_ERROR_FAILED, _ ("No profile for ranks %d to %d"), range.first, range.last);
      return NULL;
    }
  return g_steal_pointer (&threads);
}
