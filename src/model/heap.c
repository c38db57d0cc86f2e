#include "model/heap.h"

#include <glib.h>
#include <malloc.h>

void
pp_heap_trim (void)
{
#ifdef __GLIBC__
  /* Under a preloaded allocator such as jemalloc, the first call sets up glibc's own, and a second one at the same time
   * would crash. */
  static GMutex mutex;
  g_mutex_lock (&mutex);
  malloc_trim (0);
  g_mutex_unlock (&mutex);
#endif
}
