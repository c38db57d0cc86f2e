#include "io/tau/xml/slab.h"

#define SLAB_SIZE ((gsize)1 << 20)

/* Each copy holds a reference to its slab, whose address stands before it. */
gpointer
pp_slabs_copy (PpSlabs *self, gconstpointer data, gsize size)
{
  if (size == 0)
    return NULL;
  gsize needed = sizeof (char *) + (size + 7) / 8 * 8;
  if (needed > self->size - self->used)
    {
      pp_slabs_clear (self);
      self->size = MAX (needed, SLAB_SIZE);
      self->current = g_atomic_rc_box_alloc (self->size);
    }
  char **start = (char **)(self->current + self->used);
  self->used += needed;
  *start = g_atomic_rc_box_acquire (self->current);
  return memcpy (start + 1, data, size);
}

void
pp_slabs_free_copy (gpointer copy)
{
  if (copy != NULL)
    g_atomic_rc_box_release (((char **)copy)[-1]);
}

void
pp_slabs_clear (PpSlabs *self)
{
  g_clear_pointer (&self->current, g_atomic_rc_box_release);
  self->used = self->size = 0;
}
