/* The one parser of numbers in files. It rounds correctly and ignores the locale. */
#pragma once

#include "io/text/span.h"

/* Takes a number, after any white space, off the start of @text. A comma may stand for the decimal point, as TAU
 * prints in the locale of the measured program. NAN and INF are read in any case, and an overflow gives an
 * infinity. The number must end at white space or with the text; if there is none, @text stays as it is. */
gboolean pp_take_number (PpSpan *text, double *value);
gboolean pp_take_numbers (PpSpan *text, double *values, guint n);
/* A whole number from 0 to G_MAXINT. */
gboolean pp_take_count (PpSpan *text, guint *count);
