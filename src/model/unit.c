#include "model/unit.h"

#define MISSING "–"
/* Up to here every whole number is a double. */
#define LARGEST_EXACT 9007199254740992.0

const PpUnit pp_unit_time = { "", TRUE, TRUE };
const PpUnit pp_unit_calls = { "calls", FALSE, TRUE };
const PpUnit pp_unit_bytes = { "B", FALSE, TRUE };
const PpUnit pp_unit_percent = { "%", FALSE, FALSE };
const PpUnit pp_unit_ratio = { "", .is_factor = TRUE };
const PpUnit pp_unit_plain = { "", FALSE, FALSE };

static char *
format_with_decimals (double value, int decimals, gboolean trim_zeros)
{
  char format[16], digits[G_ASCII_DTOSTR_BUF_SIZE];
  g_snprintf (format, sizeof format, "%%.%df", decimals);
  g_ascii_formatd (digits, sizeof digits, format, fabs (value));

  GString *out = g_string_new (digits);
  gssize whole_digits = strcspn (digits, ".");
  if (trim_zeros && decimals > 0)
    {
      while (out->str[out->len - 1] == '0')
        g_string_truncate (out, out->len - 1);
      if (out->str[out->len - 1] == '.')
        g_string_truncate (out, out->len - 1);
    }
  for (gssize at = whole_digits - 3; at > 0; at -= 3)
    /* Translators: between groups of three digits. The decimal mark is always a point. */
    g_string_insert (out, at, C_ ("thousands", ","));
  if (value < 0 && strpbrk (digits, "123456789") != NULL)
    g_string_prepend_c (out, '-');
  return g_string_free (out, FALSE);
}

char *
pp_format_number (double value)
{
  double size = fabs (value);
  if (isnan (value))
    return g_strdup (MISSING);
  if (value == 0)
    return g_strdup ("0");
  if (size < 1e-4 || size >= 1e15)
    {
      char text[G_ASCII_DTOSTR_BUF_SIZE];
      return g_strdup (g_ascii_formatd (text, sizeof text, "%.4g", value));
    }
  return format_with_decimals (value, MAX (0, 3 - (int)floor (log10 (size))), TRUE);
}

char *
pp_format_ratio (double value)
{
  double size = fabs (value);
  return size == 0 || (size >= 0.01 && size < 1000) ? format_with_decimals (value, 2, FALSE) : pp_format_number (value);
}

/* @prefix, then a label such as "cycles/call" with its words translated. Symbols stay as they are. */
static char *
dup_translated_label (const char *prefix, const char *label)
{
  /* clang-format off */
  static const char *const words[] = {
    NC_ ("unit", "calls"), NC_ ("unit", "call"), NC_ ("unit", "cycles"), NC_ ("unit", "cycle"),
    NC_ ("unit", "instructions"), NC_ ("unit", "samples"), NC_ ("unit", "counts"), NC_ ("unit", "misses"),
    NC_ ("unit", "accesses"), NC_ ("unit", "branches"), NC_ ("unit", "mispredictions"), NULL,
  };
  /* clang-format on */
  GString *out = g_string_new (prefix);
  g_auto (GStrv) parts = g_strsplit (label, "/", -1);
  for (char **part = parts; *part != NULL; part++)
    {
      g_string_append (out, part > parts ? "/" : "");
      g_string_append (out, g_strv_contains (words, *part) ? g_dpgettext2 (GETTEXT_PACKAGE, "unit", *part) : *part);
    }
  return g_string_free (out, FALSE);
}

static double
scale_time (const PpUnit *unit, double size, PpTimeUnit time_unit, char **label)
{
  if (time_unit == PP_TIME_AUTO && size > 0 && size < 999950)
    time_unit = size < 999.95 ? PP_TIME_MICROSECONDS : PP_TIME_MILLISECONDS;
  gboolean micro = time_unit == PP_TIME_MICROSECONDS, milli = time_unit == PP_TIME_MILLISECONDS;
  *label = dup_translated_label (micro ? "µs" : milli ? "ms" : "s", unit->label);
  return micro ? 1 : milli ? 1e3 : 1e6;
}

double
pp_unit_get_scale (const PpUnit *unit, double largest, PpTimeUnit time_unit, char **label)
{
  static const char *const prefixes[] = { "", "k", "M", "G", "T", "P", "E" };
  double size = isfinite (largest) ? fabs (largest) : 0;
  if (unit->is_time)
    return scale_time (unit, size, time_unit, label);

  /* Symbols take any prefix: kB, GFLOP. Things that are counted read better in full until they are many. */
  gboolean is_symbol = g_str_equal (unit->label, "B") || g_str_equal (unit->label, "FLOP");
  double scale = 1;
  guint prefix = 0;
  if (is_symbol || (unit->additive && size >= 1e7))
    for (; size / scale >= 999.95 && prefix + 1 < G_N_ELEMENTS (prefixes); prefix++)
      scale *= 1000;
  gboolean spaced = prefix > 0 && !is_symbol && *unit->label != '\0';
  g_autofree char *start = g_strconcat (prefixes[prefix], spaced ? " " : "", NULL);
  *label = dup_translated_label (start, unit->label);
  return scale;
}

static char *
format_clock (const PpUnit *unit, double microseconds)
{
  guint64 ms = llround (fabs (microseconds) / 1000);
  g_autofree char *label = dup_translated_label ("", unit->label);
  return g_strdup_printf ("%s%" G_GUINT64_FORMAT ":%02u:%02u.%03u%s", microseconds < 0 ? "-" : "", ms / 3600000,
                          (guint)(ms / 60000 % 60), (guint)(ms / 1000 % 60), (guint)(ms % 1000), label);
}

char *
pp_unit_format (const PpUnit *unit, double value, PpTimeUnit time_unit)
{
  if (isnan (value))
    return g_strdup (MISSING);
  if (unit->is_factor)
    return pp_format_ratio (value);
  if (unit->is_time && time_unit == PP_TIME_CLOCK && fabs (value) < LARGEST_EXACT)
    return format_clock (unit, value);

  g_autofree char *label = NULL;
  double scaled = value / pp_unit_get_scale (unit, value, time_unit, &label);
  gboolean is_percent = g_str_equal (label, "%") && fabs (value) < 1e6;
  g_autofree char *number = is_percent ? format_with_decimals (scaled, 1, FALSE) : pp_format_number (scaled);
  if (value == 1 && g_str_equal (unit->label, pp_unit_calls.label))
    return dup_translated_label ("1 ", "call");
  return g_strconcat (number, *label != '\0' ? " " : "", label, NULL);
}

void
pp_append_exact (GString *out, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  if (fabs (value) <= LARGEST_EXACT && value == (double)(gint64)value)
    {
      /* Most values are whole, and printf is what a large dump would spend its time in. */
      char *end = text + sizeof text, *start = end;
      for (guint64 rest = (guint64)fabs (value); rest > 0 || start == end; rest /= 10)
        *--start = '0' + rest % 10;
      if (value < 0)
        *--start = '-';
      g_string_append_len (out, start, end - start);
      return;
    }
  if (!isfinite (value))
    {
      g_string_append (out, isnan (value) ? "NaN" : value < 0 ? "-Infinity" : "Infinity");
      return;
    }

  static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_ascii_strtod (g_ascii_formatd (text, sizeof text, formats[i], value), NULL) == value)
      break;
  g_string_append (out, text);
}
