#include "model/trace/heap.h"

PpHeap
pp_heap_new (guint n_sources)
{
  return (PpHeap){ 0, g_new (PpHeapEntry, n_sources) };
}

void
pp_heap_clear (PpHeap *self)
{
  g_clear_pointer (&self->entries, g_free);
}

static inline gboolean
is_before (PpHeapEntry a, PpHeapEntry b)
{
  return a.time < b.time || (a.time == b.time && a.source < b.source);
}

void
pp_heap_add (PpHeap *self, guint source, gint64 time)
{
  PpHeapEntry entry = { time, source };
  guint at = self->n++;
  for (; at > 0 && is_before (entry, self->entries[(at - 1) / 2]); at = (at - 1) / 2)
    self->entries[at] = self->entries[(at - 1) / 2];
  self->entries[at] = entry;
}

static void
sink (PpHeap *self, PpHeapEntry entry)
{
  guint at = 0;
  for (guint child = 1; child < self->n; at = child, child = 2 * at + 1)
    {
      child += child + 1 < self->n && is_before (self->entries[child + 1], self->entries[child]);
      if (!is_before (self->entries[child], entry))
        break;
      self->entries[at] = self->entries[child];
    }
  self->entries[at] = entry;
}

void
pp_heap_advance (PpHeap *self, gint64 time)
{
  sink (self, (PpHeapEntry){ time, self->entries[0].source });
}

void
pp_heap_drop (PpHeap *self)
{
  sink (self, self->entries[--self->n]);
}
