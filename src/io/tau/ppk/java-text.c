#include "io/tau/ppk/java-text.h"

#define FOUR_BYTE_LEAD 0xf0
#define SURROGATE_LEAD 0xed
#define NUL_LEAD 0xc0
#define HIGH_SURROGATES 0xd800
#define LOW_SURROGATES 0xdc00
#define PAST_16_BITS 0x10000

void
pp_java_text_append (GString *out, PpSpan text)
{
  const char *plain = text.data, *end = pp_span_end (text);
  for (const char *at = plain; at < end; at++)
    if ((guchar)*at >= FOUR_BYTE_LEAD && end - at >= 4)
      {
        gunichar offset = g_utf8_get_char (at) - PAST_16_BITS;
        g_string_append_len (out, plain, at - plain);
        g_string_append_unichar (out, HIGH_SURROGATES + (offset >> 10));
        g_string_append_unichar (out, LOW_SURROGATES + (offset & 0x3ff));
        plain = at + 4;
      }
  g_string_append_len (out, plain, end - plain);
}

/* The ten bits of the surrogate at @at if it is among those from @first, else -1. */
static int
get_surrogate (const guchar *at, gunichar first)
{
  gunichar code = HIGH_SURROGATES - 0x800 + ((at[1] & 0x3f) << 6) + (at[2] & 0x3f);
  return at[0] == SURROGATE_LEAD && (code & ~0x3ffu) == first ? (int)(code - first) : -1;
}

PpSpan
pp_java_text_decode (PpSpan text, GString *scratch)
{
  if (memchr (text.data, SURROGATE_LEAD, text.length) == NULL && memchr (text.data, NUL_LEAD, text.length) == NULL)
    return text;

  g_string_truncate (scratch, 0);
  for (const guchar *at = (const guchar *)text.data, *end = at + text.length; at < end;)
    {
      int high = end - at >= 6 ? get_surrogate (at, HIGH_SURROGATES) : -1;
      int low = high >= 0 ? get_surrogate (at + 3, LOW_SURROGATES) : -1;
      if (low >= 0)
        {
          g_string_append_unichar (scratch, PAST_16_BITS + (high << 10) + low);
          at += 6;
        }
      else if (end - at >= 2 && at[0] == NUL_LEAD && at[1] == 0x80)
        {
          g_string_append_c (scratch, ' ');
          at += 2;
        }
      else
        g_string_append_c (scratch, *at++);
    }
  return pp_span_of_string (scratch);
}
