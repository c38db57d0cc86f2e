#include "model/calls/paths/pairs.h"

typedef struct
{
  guint a, b, value;
} Entry;

/* Open addressing, since a GHashTable would need an allocation for each of a million keys. */
struct PpPairs
{
  guint bits;
  Entry *entries;
};

PpPairs *
pp_pairs_new (gsize capacity)
{
  PpPairs *self = g_new (PpPairs, 1);
  self->bits = g_bit_storage (capacity + capacity / 2 + 1);
  gsize size = (gsize)1 << self->bits;
  self->entries = g_new (Entry, size);
  for (gsize i = 0; i < size; i++)
    self->entries[i].value = PP_NONE;
  return self;
}

void
pp_pairs_free (PpPairs *self)
{
  g_free (self->entries);
  g_free (self);
}

static Entry *
find_entry (const PpPairs *self, guint a, guint b)
{
  const guint64 golden = G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  gsize mask = ((gsize)1 << self->bits) - 1;
  guint64 mixed = a * golden;
  for (gsize i = ((mixed ^ (mixed >> 32) ^ b) * golden) >> (64 - self->bits);; i = (i + 1) & mask)
    {
      Entry *entry = &self->entries[i];
      if (entry->value == PP_NONE || (entry->a == a && entry->b == b))
        return entry;
    }
}

guint
pp_pairs_intern (PpPairs *self, guint a, guint b, guint value)
{
  Entry *entry = find_entry (self, a, b);
  if (entry->value == PP_NONE)
    *entry = (Entry){ a, b, value };
  return entry->value;
}

guint
pp_pairs_lookup (const PpPairs *self, guint a, guint b)
{
  return find_entry (self, a, b)->value;
}
