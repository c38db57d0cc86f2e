/* Names from a profile, made fit to compare and to show. */
#pragma once

#include "model/base.h"

/* Bytes that need not end in NUL. */
typedef struct
{
  const char *data;
  gsize length;
} PpSpan;

static inline PpSpan
pp_span (const char *text)
{
  return (PpSpan){ text != NULL ? text : "", text != NULL ? strlen (text) : 0 };
}

/* Without the blanks and control characters at both ends. */
PpSpan pp_span_trim (PpSpan span);

/* Appends @name trimmed, with runs of spaces folded, as valid UTF-8. */
void pp_text_append_normalized (GString *out, PpSpan name);

/* @text on one line, with each control character turned into a space: safe on a terminal or in a label. */
char *pp_text_dup_printable (const char *text);

/* @text, or if it is longer its first and last @half characters around an ellipsis. */
char *pp_text_dup_ends (const char *text, glong half);

/* Whether @needle is a literal part of @text, ignoring the case of ASCII letters. */
gboolean pp_text_contains (const char *text, const char *needle);

/* For sorting an array of strings by their bytes. */
int pp_text_compare_pointed (gconstpointer a, gconstpointer b);
/* The same, but with the numbers in them by their value. */
int pp_text_compare_numbered (gconstpointer a, gconstpointer b);
/* The one of the NULL-terminated @candidates that @word is most likely a slip for, or NULL. */
const char *pp_text_find_nearest (const char *word, const char *const *candidates);

/* Sets a PP_ERROR_USAGE of the sentence @message, followed by the nearest of the @candidates to @word or else by
 * a list of them. Returns FALSE. */
gboolean pp_fail_unknown (GError **error, const char *message, const char *word, const char *const *candidates);
