/* A loop that jumps about in more memory than the caches hold asks for what it will read some rounds later. */
#pragma once

#define PP_AHEAD 8

static inline void
pp_prefetch (const void *address)
{
  __builtin_prefetch (address);
  /* GCC would drop a function that does nothing else. */
  __asm__ volatile("");
}
