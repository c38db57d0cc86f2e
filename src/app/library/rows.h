/* The lines of the library's tree. */
#pragma once

#include "io/library/library.h"

/* A trial, or the neighbours in a listing that share an application or an experiment. */
typedef struct
{
  PpLevel level;
  guint first, n;
  gboolean unfolded;
} PpLibraryRow;

/* The PpLibraryRows in sight for the PpStored @trials. @unfolded holds keys; NULL unfolds all. */
GArray *pp_library_rows_new (const GPtrArray *trials, GHashTable *unfolded);
/* What stands for the application or the experiment of @stored, from one listing to the next. */
char *pp_library_dup_key (const PpStored *stored, PpLevel level);
/* Whether two listings would look the same. */
gboolean pp_library_listings_equal (const GPtrArray *a, const GPtrArray *b);
