/* Merges sources that are each in order of time: it tells which has the earliest next item. Of equals, the lowest
 * source comes first. */
#pragma once

#include "model/base.h"

typedef struct
{
  gint64 time;
  guint source;
} PpHeapEntry;

typedef struct
{
  guint n;
  PpHeapEntry *entries; /* the first is the earliest */
} PpHeap;

PpHeap pp_heap_new (guint n_sources);
void pp_heap_clear (PpHeap *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PpHeap, pp_heap_clear)

void pp_heap_add (PpHeap *self, guint source, gint64 time);
/* Moves the first source on to its next item. */
void pp_heap_advance (PpHeap *self, gint64 time);
/* Removes the first source. */
void pp_heap_drop (PpHeap *self);
