/* Memory that is handed out piecemeal and freed at once. A zeroed PpArena is empty. Not for two workers at a time. */
#pragma once

#include "model/base.h"

typedef struct PpChunk PpChunk;

typedef struct
{
  PpChunk *chunks;
  char *next;
  gsize left;
} PpArena;

/* Not zeroed; aligned for a double. */
gpointer pp_arena_alloc (PpArena *self, gsize size);
#define pp_arena_new(self, Type, n) ((Type *)pp_arena_alloc ((self), sizeof (Type) * (gsize)(n)))
gpointer pp_arena_copy (PpArena *self, gconstpointer data, gsize size);
char *pp_arena_copy_text (PpArena *self, const char *text);

/* Moves all that @other holds into @self. */
void pp_arena_take (PpArena *self, PpArena *other);
void pp_arena_clear (PpArena *self);
