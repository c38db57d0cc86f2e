#include "model/table/sort.h"

#define DIGIT_BITS 11
#define N_DIGITS (1 << DIGIT_BITS)
#define FEW 64

typedef struct
{
  guint64 key;
  guint index;
} Item;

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
sort_few (Item *items, gsize n)
{
  for (gsize i = 1; i < n; i++)
    {
      Item item = items[i];
      gsize at = i;
      for (; at > 0 && items[at - 1].key > item.key; at--)
        items[at] = items[at - 1];
      items[at] = item;
    }
}

/* A radix sort that skips the digits in which all keys agree. Returns the array that holds the result. */
static Item *
sort_many (Item *items, Item *spare, gsize n)
{
  guint64 differing = 0;
  for (gsize i = 0; i < n; i++)
    differing |= items[i].key ^ items[0].key;

  for (guint shift = 0; shift < 64; shift += DIGIT_BITS)
    {
      if ((differing >> shift) % N_DIGITS == 0)
        continue;
      gsize starts[N_DIGITS + 1] = { 0 };
      for (gsize i = 0; i < n; i++)
        starts[(items[i].key >> shift) % N_DIGITS + 1]++;
      for (guint digit = 1; digit < N_DIGITS; digit++)
        starts[digit] += starts[digit - 1];
      for (gsize i = 0; i < n; i++)
        spare[starts[(items[i].key >> shift) % N_DIGITS]++] = items[i];
      Item *sorted = spare;
      spare = items;
      items = sorted;
    }
  return items;
}

void
pp_sort_indices (guint *indices, gsize n, const double *keys, gboolean descending)
{
  g_autofree Item *items = g_new (Item, 2 * n);
  for (gsize i = 0; i < n; i++)
    items[i] = (Item){ make_key (keys[indices[i]], descending), indices[i] };

  const Item *sorted = items;
  if (n <= FEW)
    sort_few (items, n);
  else
    sorted = sort_many (items, items + n, n);
  for (gsize i = 0; i < n; i++)
    indices[i] = sorted[i].index;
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
