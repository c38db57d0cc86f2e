#include "model/text.h"

/* Longer words are not typed by hand. */
#define MAX_WORD_LENGTH 200
#define MAX_LISTED 40

PpSpan
pp_span_trim (PpSpan span)
{
  while (span.length > 0 && (guchar)span.data[0] <= ' ')
    {
      span.data++;
      span.length--;
    }
  while (span.length > 0 && (guchar)span.data[span.length - 1] <= ' ')
    span.length--;
  return span;
}

void
pp_text_append_normalized (GString *out, PpSpan name)
{
  name = pp_span_trim (name);
  g_autofree char *valid = g_utf8_make_valid (name.length > 0 ? name.data : "", name.length);
  for (const char *c = valid; *c != '\0'; c++)
    if (c[0] != ' ' || c[1] != ' ')
      g_string_append_c (out, *c);
}

static gboolean
disturbs_a_line (gunichar c)
{
  gboolean separates_or_reorders = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
  return g_unichar_iscntrl (c) || separates_or_reorders;
}

char *
pp_text_dup_printable (const char *text)
{
  char *printable = g_utf8_make_valid (text, -1);
  char *out = printable;
  for (const char *c = printable, *next; *c != '\0'; c = next)
    {
      next = g_utf8_next_char (c);
      if (disturbs_a_line (g_utf8_get_char (c)))
        *out++ = ' ';
      else
        while (c < next)
          *out++ = *c++;
    }
  *out = '\0';
  return printable;
}

char *
pp_text_dup_ends (const char *text, glong half)
{
  glong length = g_utf8_strlen (text, -1);
  if (length <= 2 * half)
    return g_strdup (text);
  return g_strdup_printf ("%.*s…%s", (int)(g_utf8_offset_to_pointer (text, half) - text), text,
                          g_utf8_offset_to_pointer (text, length - half));
}

/* strcasestr() follows the locale, and in a Turkish one would not find TIME in "Time". */
gboolean
pp_text_contains (const char *text, const char *needle)
{
  const char starts[] = { g_ascii_tolower (*needle), g_ascii_toupper (*needle), '\0' };
  gsize length = strlen (needle);
  for (; (text = strpbrk (text, starts)) != NULL; text++)
    if (g_ascii_strncasecmp (text, needle, length) == 0)
      return TRUE;
  return length == 0;
}

int
pp_text_compare_numbered (gconstpointer a, gconstpointer b)
{
  return strverscmp (*(const char *const *)a, *(const char *const *)b);
}

int
pp_text_compare_pointed (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *)a, *(const char *const *)b);
}

/* Edits, counting a swap of neighbours as one and ignoring case. */
static guint
count_edits (const char *a, const char *b)
{
  gsize a_length = strlen (a), b_length = strlen (b);
  if (a_length > MAX_WORD_LENGTH || b_length > MAX_WORD_LENGTH)
    return G_MAXUINT;

  guint rows[3][MAX_WORD_LENGTH + 1] = { 0 };
  for (gsize i = 0; i <= a_length; i++)
    for (gsize j = 0; j <= b_length; j++)
      {
        guint *row = rows[i % 3], *above = rows[(i + 2) % 3], *second_above = rows[(i + 1) % 3];
        if (i == 0 || j == 0)
          {
            row[j] = i + j;
            continue;
          }
        guint replace = above[j - 1] + (g_ascii_tolower (a[i - 1]) != g_ascii_tolower (b[j - 1]));
        guint skip = MIN (above[j], row[j - 1]) + 1;
        row[j] = MIN (replace, skip);
        if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
          row[j] = MIN (row[j], second_above[j - 2] + 1);
      }
  return rows[a_length % 3][b_length];
}

const char *
pp_text_find_nearest (const char *word, const char *const *candidates)
{
  const char *nearest = NULL, *containing = NULL;
  guint fewest = strlen (word) / 3 + 2;
  for (; *candidates != NULL; candidates++)
    {
      guint edits = count_edits (word, *candidates);
      if (edits < fewest && edits < strlen (word))
        {
          fewest = edits;
          nearest = *candidates;
        }
      if (containing == NULL && strlen (word) >= 3 && pp_text_contains (*candidates, word))
        containing = *candidates;
    }
  return containing != NULL && fewest > 1 ? containing : nearest;
}

gboolean
pp_fail_unknown (GError **error, const char *message, const char *word, const char *const *candidates)
{
  const char *nearest = pp_text_find_nearest (word, candidates);
  if (nearest != NULL)
    return pp_fail (error, PP_ERROR_USAGE, _ ("%s Did you mean “%s”?"), message, nearest);

  guint n = g_strv_length ((char **)candidates);
  if (n == 0 || n > MAX_LISTED)
    return pp_fail (error, PP_ERROR_USAGE, "%s", message);
  g_autofree char *list = g_strjoinv (", ", (char **)candidates);
  return pp_fail (error, PP_ERROR_USAGE, _ ("%s The choices are: %s"), message, list);
}
