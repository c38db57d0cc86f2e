/* Memory for parsed rows, which are freed in about the order they were made while the cube grows. Taken from
 * malloc one by one they would lie between longer-lived things, and no page could go back to the system. */
#pragma once

#include "model/base.h"

/* A zeroed one is empty. Each worker has its own. */
typedef struct
{
  char *current;
  gsize used, size;
} PpSlabs;

/* A copy of @data, which outlives @self. Any worker may free it. */
gpointer pp_slabs_copy (PpSlabs *self, gconstpointer data, gsize size);
void pp_slabs_free_copy (gpointer copy);
void pp_slabs_clear (PpSlabs *self);
