#include "model/trace/index.h"

#define FIRST_SLOTS 16

static void
grow (PpIndex *self)
{
  gsize n_slots = MAX (FIRST_SLOTS, 2 * (self->mask + 1));
  self->keys = g_renew (guint64, self->keys, n_slots / 2);
  self->slots = g_renew (guint, self->slots, n_slots);
  self->mask = n_slots - 1;
  memset (self->slots, 0xff, n_slots * sizeof (guint));
  for (guint number = 0; number < self->n; number++)
    *pp_index_find_slot (self, self->keys[number]) = number;
}

guint
pp_index_add (PpIndex *self, guint64 key)
{
  if (self->n >= (self->mask + 1) / 2)
    grow (self);
  *pp_index_find_slot (self, key) = self->n;
  self->keys[self->n] = key;
  return self->n++;
}

void
pp_index_clear (PpIndex *self)
{
  g_free (self->keys);
  g_free (self->slots);
  *self = (PpIndex){ 0 };
}
