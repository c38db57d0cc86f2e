/* Sorting indices by a number, in linear time. */
#pragma once

#include "model/base.h"

/* Sorts @indices by keys[index]. It is stable, and NAN comes last in either direction. */
void pp_sort_indices (guint *indices, gsize n, const double *keys, gboolean descending);
