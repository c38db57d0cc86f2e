#include "model/cube/arena.h"

#include <sys/mman.h>

#define FIRST_CHUNK ((gsize)4 << 10)
#define HUGE_PAGE ((gsize)2 << 20)
#define LARGEST_CHUNK ((gsize)32 << 20)

struct PpChunk
{
  PpChunk *next;
  gsize size;
};

/* Large chunks are mapped, so that closing a trial returns them to the system, and in huge pages,
 * because faulting small ones in would take longer than filling them. */
static PpChunk *
chunk_new (gsize size)
{
  if (size < HUGE_PAGE)
    return g_malloc (size);
  gpointer memory = mmap (NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED)
    g_error ("out of memory: %" G_GSIZE_FORMAT " more bytes were refused", size);
#ifdef MADV_HUGEPAGE
  madvise (memory, size, MADV_HUGEPAGE);
#endif
  return memory;
}

static void
grow (PpArena *self, gsize needed)
{
  gsize size = self->chunks != NULL ? MIN (4 * self->chunks->size, LARGEST_CHUNK) : FIRST_CHUNK;
  size = MAX (size, needed + sizeof (PpChunk));
  PpChunk *chunk = chunk_new (size);
  *chunk = (PpChunk){ self->chunks, size };
  *self = (PpArena){ chunk, (char *)(chunk + 1), size - sizeof (PpChunk) };
}

gpointer
pp_arena_alloc (PpArena *self, gsize size)
{
  size = (size + 7) & ~(gsize)7;
  if (self->next == NULL || size > self->left)
    grow (self, size);
  gpointer memory = self->next;
  self->next += size;
  self->left -= size;
  return memory;
}

gpointer
pp_arena_copy (PpArena *self, gconstpointer data, gsize size)
{
  gpointer copy = pp_arena_alloc (self, size);
  return size > 0 ? memcpy (copy, data, size) : copy;
}

char *
pp_arena_copy_text (PpArena *self, const char *text)
{
  return text != NULL ? pp_arena_copy (self, text, strlen (text) + 1) : NULL;
}

void
pp_arena_take (PpArena *self, PpArena *other)
{
  PpChunk **end = &self->chunks;
  while (*end != NULL)
    end = &(*end)->next;
  *end = other->chunks;
  *other = (PpArena){ 0 };
}

void
pp_arena_clear (PpArena *self)
{
  for (PpChunk *chunk = self->chunks, *next; chunk != NULL; chunk = next)
    {
      next = chunk->next;
      if (chunk->size < HUGE_PAGE)
        g_free (chunk);
      else
        munmap (chunk, chunk->size);
    }
  *self = (PpArena){ 0 };
}
