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

static inline gboolean
pp_span_ends_with (PpSpan self, const char *suffix)
{
  return self.length >= strlen (suffix) && pp_span_is (pp_span_after (self, self.length - strlen (suffix)), suffix);
}

/* Takes the first word off @text. It is empty if there is none. */
static inline PpSpan
pp_span_take_word (PpSpan *text)
{
  const char *start = text->data, *end = pp_span_end (*text);
  while (start < end && (guchar)*start <= ' ')
    start++;
  const char *at = start;
  while (at < end && (guchar)*at > ' ')
    at++;
  *text = pp_span_between (at, end);
  return pp_span_between (start, at);
}

/* Takes the last word off @text, and trims what is left. */
static inline PpSpan
pp_span_take_last_word (PpSpan *text)
{
  PpSpan whole = pp_span_trim (*text);
  const char *at = pp_span_end (whole);
  while (at > whole.data && (guchar)at[-1] > ' ')
    at--;
  *text = pp_span_trim (pp_span_between (whole.data, at));
  return pp_span_between (at, pp_span_end (whole));
}

/* Takes the first line off @text, and gives it trimmed. */
static inline PpSpan
pp_span_take_line (PpSpan *text)
{
  const char *end = memchr (text->data, '\n', text->length);
  PpSpan line = { text->data, end != NULL ? (gsize)(end - text->data) + 1 : text->length };
  *text = pp_span_after (*text, line.length);
  return pp_span_trim (line);
}
