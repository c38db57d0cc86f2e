/* Units, and numbers written for people. The decimal mark is always a point; the words of a unit and the mark
 * between thousands are translated. */
#pragma once

#include "model/base.h"

typedef enum
{
  PP_TIME_AUTO, /* whichever suits each value */
  PP_TIME_SECONDS,
  PP_TIME_MILLISECONDS,
  PP_TIME_MICROSECONDS,
  PP_TIME_CLOCK, /* h:mm:ss.mmm */
} PpTimeUnit;

typedef struct
{
  /* "MFLOP/s", "calls", "%" or "". For a time, only what follows the time unit: "" or "/call".
   * A static or interned string. */
  const char *label;
  gboolean is_time;   /* the values are microseconds */
  gboolean additive;  /* the values may be summed and stacked; false for rates and ratios */
  gboolean is_factor; /* how many times one value is another: written by pp_format_ratio() */
} PpUnit;

extern const PpUnit pp_unit_time, pp_unit_calls, pp_unit_bytes, pp_unit_percent, pp_unit_ratio, pp_unit_plain;

/* "157.9 s", "527.4 MFLOP/s", "1.25 G cycles", "18.2 %"; a dash for NAN. */
char *pp_unit_format (const PpUnit *unit, double value, PpTimeUnit time_unit);

/* For an axis or a column with one unit: returns what to divide values of up to @largest by, and their label. */
double pp_unit_get_scale (const PpUnit *unit, double largest, PpTimeUnit time_unit, char **label);

/* Four significant digits, but whole numbers in full: "0.25", "157.9", "12,480". A dash for NAN. */
char *pp_format_number (double value);
/* Two decimals, so that a column of them lines up: "1.30". One far from 1 is written as any number. */
char *pp_format_ratio (double value);

/* Appends the shortest text that reads back as @value, for files and scripts. */
void pp_append_exact (GString *out, double value);
