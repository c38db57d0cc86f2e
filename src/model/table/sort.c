#include "model/table/sort.h"

#define FEW 32
/* Wide digits take fewer passes, but their counts take longer to set up than a short array takes to sort. */
#define NARROW_DIGIT 8
#define WIDE_DIGIT 11

/* An integer that orders as the number does. */
static guint64
make_key (double number, gboolean descending)
{
  if (isnan (number))
    return G_MAXUINT64;
  number = descending ? 0 - number : number + 0;
  guint64 bits;
  memcpy (&bits, &number, sizeof bits);
  return bits >> 63 ? ~bits : bits | G_GUINT64_CONSTANT (1) << 63;
}

static void
sort_few (guint64 *items, gsize n)
{
  for (gsize i = 1; i < n; i++)
    {
      guint64 item = items[i];
      gsize at = i;
      for (; at > 0 && items[at - 1] >> 32 > item >> 32; at--)
        items[at] = items[at - 1];
      items[at] = item;
    }
}

/* A radix sort that skips the digits in which all keys agree. */
guint64 *
pp_sort_by_upper_half (guint64 *items, guint64 *spare, gsize n)
{
  if (n <= FEW)
    {
      sort_few (items, n);
      return items;
    }

  guint64 differing = 0;
  for (gsize i = 0; i < n; i++)
    differing |= items[i] ^ items[0];

  guint bits = n >> WIDE_DIGIT > 0 ? WIDE_DIGIT : NARROW_DIGIT, mask = (1u << bits) - 1;
  for (guint shift = 32; shift < 64; shift += bits)
    {
      if ((differing >> shift & mask) == 0)
        continue;
      guint starts[(1 << WIDE_DIGIT) + 1];
      memset (starts, 0, (mask + 2) * sizeof *starts);
      for (gsize i = 0; i < n; i++)
        starts[(items[i] >> shift & mask) + 1]++;
      for (guint digit = 1; digit <= mask; digit++)
        starts[digit] += starts[digit - 1];
      for (gsize i = 0; i < n; i++)
        spare[starts[items[i] >> shift & mask]++] = items[i];
      guint64 *sorted = spare;
      spare = items;
      items = sorted;
    }
  return items;
}

/* The upper halves of the keys decide nearly everything. Only where they are equal are the lower ones read. */
void
pp_sort_indices (guint *indices, gsize n, const double *keys, gboolean descending)
{
  g_autofree guint64 *room = g_new0 (guint64, 2 * n + 1);
  for (gsize i = 0; i < n; i++)
    room[i] = make_key (keys[indices[i]], descending) >> 32 << 32 | indices[i];
  guint64 *items = pp_sort_by_upper_half (room, room + n, n), *spare = items == room ? room + n : room;

  for (gsize first = 0, end = 0; first < n; first = end)
    {
      while (end < n && items[end] >> 32 == items[first] >> 32)
        end++;
      for (gsize i = first; i < end && end - first > 1; i++)
        items[i] = make_key (keys[(guint)items[i]], descending) << 32 | (guint)items[i];
      const guint64 *sorted = pp_sort_by_upper_half (items + first, spare, end - first);
      for (gsize i = first; i < end; i++)
        indices[i] = (guint)sorted[i - first];
    }
}

guint *
pp_sort_dup_order (const double *keys, guint n, gboolean descending)
{
  guint *order = pp_indices_new (n);
  pp_sort_indices (order, n, keys, descending);
  return order;
}

static int
compare_texts (gconstpointer a, gconstpointer b, gpointer data)
{
  const char *const *texts = data;
  const char *first = texts[*(const guint *)a], *second = texts[*(const guint *)b];
  return first != second ? g_ascii_strcasecmp (first, second) : 0;
}

double *
pp_sort_rank_texts (const char *const *texts, guint n)
{
  g_autofree guint *order = g_new (guint, n + 1);
  guint n_given = 0;
  for (guint i = 0; i < n; i++)
    if (texts[i] != NULL)
      order[n_given++] = i;
  g_qsort_with_data (order, n_given, sizeof (guint), compare_texts, (gpointer)texts);

  double *ranks = pp_missing_new (n);
  for (guint i = 0; i < n_given; i++)
    ranks[order[i]] = i;
  return ranks;
}

double *
pp_sort_rank_functions (const PpTrial *trial)
{
  guint n = pp_trial_get_n_functions (trial);
  g_autofree const char **names = g_new0 (const char *, n + 1);
  for (guint f = 0; f < n; f++)
    if (pp_trial_get_function (trial, f)->depth == 1)
      names[f] = pp_trial_get_function (trial, f)->routine->short_name;

  double *ranks = pp_sort_rank_texts (names, n);
  for (guint f = 0; f < n; f++)
    ranks[f] = ranks[pp_trial_get_function (trial, f)->leaf];
  return ranks;
}
