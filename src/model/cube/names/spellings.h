/* A hash table from a pair of byte strings to a number, which any worker may read without a lock while one
 * other adds to it. A zeroed PpSpellings is empty. */
#pragma once

#include "model/cube/arena.h"
#include "model/text.h"

#include <stdatomic.h>

typedef struct PpSlots PpSlots;

typedef struct
{
  _Atomic (PpSlots *) slots;
  gsize n;
  PpArena arena;
} PpSpellings;

#define PP_NO_SPAN ((PpSpan){ "", 0 })

/* PP_NONE if the pair is not there. */
guint pp_spellings_find (const PpSpellings *self, PpSpan first, PpSpan second);
/* Adds a pair that is not there. Returns its copy: @first, a NUL, @second, a NUL. */
const char *pp_spellings_add (PpSpellings *self, PpSpan first, PpSpan second, guint value);
void pp_spellings_clear (PpSpellings *self);
