/* Sorting indices by a number, in linear time. */
#pragma once

#include "model/cube/trial.h"

/* Sorts @items by their upper 32 bits, with @spare as room for as many. It is stable. Returns the one of the two
 * that ends up holding the result. */
guint64 *pp_sort_by_upper_half (guint64 *items, guint64 *spare, gsize n);
/* Sorts @indices by keys[index]. It is stable, and NAN comes last in either direction. */
void pp_sort_indices (guint *indices, gsize n, const double *keys, gboolean descending);

/* The same for all @n indices of @keys. */
guint *pp_sort_dup_order (const double *keys, guint n, gboolean descending);
/* Keys that sort @texts by the alphabet; NAN for a NULL. */
double *pp_sort_rank_texts (const char *const *texts, guint n);
/* Keys, by function, that sort by short name. A call path has the key of its leaf. */
double *pp_sort_rank_functions (const PpTrial *trial);
