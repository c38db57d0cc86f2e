#include "io/text/number.h"

#define MAX_DIGITS 19     /* that 64 bits always hold */
#define MAX_EXACT_TEN 22  /* the last power of ten that a double holds */
#define MAX_WHOLE_FIVE 27 /* the last power of five that 63 bits hold */
#define MAX_SPELLING 1100 /* of a double with all its digits */

static inline gboolean
is_blank (char c)
{
  return (guchar)c <= ' ';
}

static inline const char *
read_digits (const char *at, const char *end, guint64 *digits)
{
  guint64 sum = *digits;
  for (guint digit; at < end && (digit = (guchar)*at - '0') <= 9; at++)
    sum = sum * 10 + digit;
  *digits = sum;
  return at;
}

/* @digits times ten to the @exponent, where that can be had with a single rounding. */
static inline gboolean
scale (guint64 digits, int exponent, double *value)
{
  static const double tens[MAX_EXACT_TEN + 1]
      = { 1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
          1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22 };
  if (exponent == 0 || digits == 0)
    {
      *value = (double)digits;
      return TRUE;
    }
  if (digits <= (guint64)1 << DBL_MANT_DIG && ABS (exponent) <= MAX_EXACT_TEN)
    {
      *value = exponent < 0 ? (double)digits / tens[-exponent] : (double)digits * tens[exponent];
      return TRUE;
    }
#ifdef __SIZEOF_INT128__
  if (ABS (exponent) <= MAX_WHOLE_FIVE)
    {
      guint64 five = 1;
      for (int i = ABS (exponent); i > 0; i--)
        five *= 5;
      if (exponent > 0)
        {
          *value = ldexp ((double)((__uint128_t)digits * five), exponent);
          return TRUE;
        }
      /* The quotient has at least 64 bits, so its last one can stand for the remainder. */
      int shift = 64 + __builtin_clzll (digits);
      __uint128_t wide = (__uint128_t)digits << shift, quotient = wide / five;
      *value = ldexp ((double)(quotient | (quotient * five != wide)), exponent - shift);
      return TRUE;
    }
#endif
  return FALSE;
}

/* Where the number at @start ends, or NULL if it is not of the common kind. */
static inline const char *
parse_quickly (const char *start, const char *end, double *value)
{
  gboolean negative = *start == '-';
  const char *first = start + negative;
  guint64 digits = 0;
  const char *at = read_digits (first, end, &digits);
  gssize n_digits = at - first, exponent = 0;
  if (at < end && (*at == '.' || *at == ','))
    {
      first = at + 1;
      at = read_digits (first, end, &digits);
      exponent = first - at;
      n_digits -= exponent;
    }
  if (n_digits == 0 || n_digits > MAX_DIGITS)
    return NULL;

  if (end - at >= 2 && (*at == 'E' || *at == 'e'))
    {
      gboolean down = at[1] == '-';
      guint64 power = 0;
      first = at + 1 + (down || at[1] == '+');
      at = read_digits (first, end, &power);
      if (at == first || at - first > 3)
        return NULL;
      exponent += down ? -(gssize)power : (gssize)power;
    }
  if ((at < end && !is_blank (*at)) || !scale (digits, exponent, value))
    return NULL;
  if (negative)
    *value = -*value;
  return at;
}

static const char *
parse_slowly (const char *start, const char *end, double *value)
{
  char copy[MAX_SPELLING + 1], *stop;
  gsize length = 0;
  for (; start + length < end && !is_blank (start[length]); length++)
    {
      if (length == MAX_SPELLING)
        return NULL;
      copy[length] = start[length] == ',' ? '.' : start[length];
    }
  copy[length] = '\0';
  *value = g_ascii_strtod (copy, &stop);
  return stop == copy + length ? start + length : NULL;
}

gboolean
pp_take_numbers (PpSpan *text, double *values, guint n)
{
  const char *at = text->data, *end = pp_span_end (*text);
  for (guint i = 0; i < n; i++)
    {
      while (at < end && is_blank (*at))
        at++;
      if (at == end)
        return FALSE;
      const char *next = parse_quickly (at, end, &values[i]);
      at = G_LIKELY (next != NULL) ? next : parse_slowly (at, end, &values[i]);
      if (at == NULL)
        return FALSE;
    }
  *text = pp_span_between (at, end);
  return TRUE;
}

gboolean
pp_take_number (PpSpan *text, double *value)
{
  return pp_take_numbers (text, value, 1);
}

gboolean
pp_take_count (PpSpan *text, guint *count)
{
  PpSpan rest = *text;
  double value;
  if (!pp_take_number (&rest, &value) || !(value >= 0 && value <= G_MAXINT) || value != (guint)value)
    return FALSE;
  *count = (guint)value;
  *text = rest;
  return TRUE;
}
