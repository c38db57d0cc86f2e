#include "io/export/quote.h"

#include "model/text.h"

char *
pp_dup_spreadsheet_text (const char *text)
{
  g_autofree char *printable = pp_text_dup_printable (text);
  char first = printable[strspn (printable, " \"")];
  if (first != '\0' && strchr ("=+-@", first) != NULL)
    return g_strconcat ("'", printable, NULL);
  return g_steal_pointer (&printable);
}

void
pp_append_csv_text (GString *out, const char *text)
{
  g_autofree char *cell = pp_dup_spreadsheet_text (text);
  /* Spreadsheets split at semicolons where the decimal mark is a comma. */
  if (strpbrk (cell, ",;\"") == NULL)
    {
      g_string_append (out, cell);
      return;
    }

  g_string_append_c (out, '"');
  for (const char *c = cell; *c != '\0'; c++)
    {
      if (*c == '"')
        g_string_append_c (out, '"');
      g_string_append_c (out, *c);
    }
  g_string_append_c (out, '"');
}

void
pp_append_json_text (GString *out, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_string_append_c (out, '"');
  for (const char *c = valid; *c != '\0'; c = g_utf8_next_char (c))
    {
      gunichar character = g_utf8_get_char (c);
      if (character == '"' || character == '\\')
        g_string_append_c (out, '\\');
      if (g_unichar_iscntrl (character))
        g_string_append_printf (out, "\\u%04x", character);
      else
        g_string_append_unichar (out, character);
    }
  g_string_append_c (out, '"');
}
