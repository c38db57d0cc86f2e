#include "model/cube/names/spellings.h"

typedef struct
{
  guint hash, value;
  gsize first_length, second_length;
  char bytes[];
} Entry;

/* Open addressing. A full table is replaced by a larger one and kept, since a reader may still be in it. */
struct PpSlots
{
  gsize mask;
  _Atomic (const Entry *) entries[];
};

static inline guint64
mix (guint64 a, guint64 b)
{
  __uint128_t product = (__uint128_t)(a ^ 0x9e3779b97f4a7c15) * (b ^ 0xd1b54a32d192ed03);
  return (guint64)product ^ (guint64)(product >> 64);
}

static inline guint64
read_word (const char *bytes)
{
  guint64 word;
  memcpy (&word, bytes, sizeof word);
  return word;
}

static inline guint64
hash_span (PpSpan span, guint64 seed)
{
  const char *at = span.data, *end = span.data + span.length;
  guint64 hash = seed + span.length, other = 0;
  if (span.length < 8)
    {
      for (; at < end; at++)
        other = other << 8 | (guchar)*at;
      return mix (hash, other);
    }
  if (span.length <= 16)
    return mix (read_word (at) ^ hash, read_word (end - 8));

  /* Two chains, so that the multiplications overlap. */
  for (; end - at > 32; at += 32)
    {
      hash = mix (read_word (at), read_word (at + 8) ^ hash);
      other = mix (read_word (at + 16), read_word (at + 24) ^ other);
    }
  if (end - at > 16)
    hash = mix (read_word (at), read_word (at + 8) ^ hash);
  return mix (read_word (end - 16) ^ other, read_word (end - 8) ^ hash);
}

static inline guint
hash_pair (PpSpan first, PpSpan second)
{
  return mix (hash_span (first, 1), hash_span (second, 2));
}

static inline gboolean
starts_with (const char *bytes, PpSpan span)
{
  return span.length == 0 || memcmp (bytes, span.data, span.length) == 0;
}

guint
pp_spellings_find (const PpSpellings *self, PpSpan first, PpSpan second)
{
  const PpSlots *slots = atomic_load_explicit (&self->slots, memory_order_acquire);
  if (slots == NULL)
    return PP_NONE;

  guint hash = hash_pair (first, second);
  for (gsize i = hash;; i++)
    {
      const Entry *entry = atomic_load_explicit (&slots->entries[i & slots->mask], memory_order_acquire);
      if (entry == NULL)
        return PP_NONE;
      if (entry->hash == hash && entry->first_length == first.length && entry->second_length == second.length
          && starts_with (entry->bytes, first) && starts_with (entry->bytes + first.length + 1, second))
        return entry->value;
    }
}

static void
place (PpSlots *slots, const Entry *entry)
{
  gsize i = entry->hash;
  while (atomic_load_explicit (&slots->entries[i & slots->mask], memory_order_relaxed) != NULL)
    i++;
  atomic_store_explicit (&slots->entries[i & slots->mask], entry, memory_order_release);
}

static PpSlots *
make_room (PpSpellings *self)
{
  PpSlots *old = self->slots;
  if (old != NULL && self->n < old->mask / 2)
    return old;

  gsize n_slots = old != NULL ? 2 * (old->mask + 1) : 64;
  gsize size = sizeof (PpSlots) + n_slots * sizeof (Entry *);
  PpSlots *slots = memset (pp_arena_alloc (&self->arena, size), 0, size);
  slots->mask = n_slots - 1;
  for (gsize i = 0; old != NULL && i <= old->mask; i++)
    if (old->entries[i] != NULL)
      place (slots, old->entries[i]);
  atomic_store_explicit (&self->slots, slots, memory_order_release);
  return slots;
}

static char *
put (char *out, PpSpan span)
{
  if (span.length > 0)
    memcpy (out, span.data, span.length);
  out[span.length] = '\0';
  return out + span.length + 1;
}

const char *
pp_spellings_add (PpSpellings *self, PpSpan first, PpSpan second, guint value)
{
  Entry *entry = pp_arena_alloc (&self->arena, sizeof (Entry) + first.length + second.length + 2);
  *entry = (Entry){ hash_pair (first, second), value, first.length, second.length };
  put (put (entry->bytes, first), second);
  place (make_room (self), entry);
  self->n++;
  return entry->bytes;
}

void
pp_spellings_clear (PpSpellings *self)
{
  pp_arena_clear (&self->arena);
  self->slots = NULL;
  self->n = 0;
}
