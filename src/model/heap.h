/* The memory that malloc keeps. */
#pragma once

/* Gives what has been freed back to the system, where the C library can. Any thread may call it. */
void pp_heap_trim (void);
