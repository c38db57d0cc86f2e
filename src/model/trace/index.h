/* Numbers 64-bit keys from 0, in order of first appearance. It is asked once for every record of a trace, which
 * GHashTable is too slow for. A zeroed PpIndex is empty. */
#pragma once

#include "model/base.h"

typedef struct
{
  guint n;
  guint64 *keys; /* by number */
  guint *slots;  /* a number, or PP_NONE */
  gsize mask;
} PpIndex;

static inline guint64
pp_index_key (guint32 high, guint32 low)
{
  return (guint64)high << 32 | low;
}

static inline guint *
pp_index_find_slot (const PpIndex *self, guint64 key)
{
  gsize slot = (key ^ key >> 29) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15) >> 32 & self->mask;
  while (self->slots[slot] != PP_NONE && self->keys[self->slots[slot]] != key)
    slot = (slot + 1) & self->mask;
  return &self->slots[slot];
}

/* The number of @key, or PP_NONE. */
static inline guint
pp_index_find (const PpIndex *self, guint64 key)
{
  return self->n > 0 ? *pp_index_find_slot (self, key) : PP_NONE;
}

/* Numbers a key that is not there yet. */
guint pp_index_add (PpIndex *self, guint64 key);

static inline guint
pp_index_intern (PpIndex *self, guint64 key)
{
  guint number = pp_index_find (self, key);
  return G_LIKELY (number != PP_NONE) ? number : pp_index_add (self, key);
}

void pp_index_clear (PpIndex *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PpIndex, pp_index_clear)
