/* Looking at bytes that need not end in NUL. */
#pragma once

#include "model/text.h"

static inline const char *
pp_span_end (PpSpan self)
{
  return self.data + self.length;
}

static inline PpSpan
pp_span_between (const char *start, const char *end)
{
  return (PpSpan){ start, end - start };
}

/* What follows the first @n bytes, which it must have. */
static inline PpSpan
pp_span_after (PpSpan self, gsize n)
{
  return (PpSpan){ self.data + n, self.length - n };
}

static inline PpSpan
pp_span_of_string (const GString *string)
{
  return (PpSpan){ string->str, string->len };
}

static inline gboolean
pp_span_starts_with (PpSpan self, const char *prefix)
{
  return self.length >= strlen (prefix) && memcmp (self.data, prefix, strlen (prefix)) == 0;
}

static inline gboolean
pp_span_is (PpSpan self, const char *text)
{
  return self.length == strlen (text) && memcmp (self.data, text, self.length) == 0;
}

/* The first occurrence of @text, or NULL. */
static inline const char *
pp_span_find (PpSpan self, const char *text)
{
  return memmem (self.data, self.length, text, strlen (text));
}

static inline char *
pp_span_dup (PpSpan self)
{
  return g_strndup (self.data, self.length);
}
