#include "io/tau/xml/markup.h"

#define CDATA_START "<![CDATA["
#define CDATA_END "]]>"
#define MAX_ENTITY_LENGTH 10

static const struct
{
  const char *spelling;
  char character;
} entities[] = { { "&amp;", '&' }, { "&lt;", '<' }, { "&gt;", '>' }, { "&quot;", '"' }, { "&apos;", '\'' } };

gboolean
pp_markup_take_tag (PpSpan *text, PpTag *tag)
{
  const char *end = pp_span_end (*text), *start = memchr (text->data, '<', text->length);
  const char *close = start != NULL ? memchr (start, '>', end - start) : NULL;
  if (close == NULL)
    return FALSE;

  const char *name_end = start + 1;
  while (name_end < close && (guchar)*name_end > ' ')
    name_end++;
  *tag = (PpTag){ pp_span_between (start + 1, name_end), pp_span_between (name_end, close) };
  *text = pp_span_between (close + 1, end);
  return TRUE;
}

PpSpan
pp_tag_get_attribute (const PpTag *self, const char *name)
{
  const char *at = self->attributes.data, *end = pp_span_end (self->attributes);
  for (const char *equals; (equals = memchr (at, '=', end - at)) != NULL;)
    {
      PpSpan quoted = pp_span_trim (pp_span_between (equals + 1, end));
      const char *close = quoted.length > 0 ? memchr (quoted.data + 1, quoted.data[0], quoted.length - 1) : NULL;
      if (close == NULL)
        break;
      if (pp_span_is (pp_span_trim (pp_span_between (at, equals)), name))
        return pp_span_between (quoted.data + 1, close);
      at = close + 1;
    }
  return pp_span ("");
}

/* Takes the CDATA section at the start of @text off it, and returns its content. */
static PpSpan
take_cdata (PpSpan *text)
{
  PpSpan rest = pp_span_after (*text, strlen (CDATA_START));
  const char *close = pp_span_find (rest, CDATA_END), *end = pp_span_end (rest);
  *text = pp_span_between (close != NULL ? close + strlen (CDATA_END) : end, end);
  return pp_span_between (rest.data, close != NULL ? close : end);
}

const char *
pp_markup_find (PpSpan text, const char *tag)
{
  const char *found = pp_span_find (text, tag);
  for (const char *cdata; found != NULL && (cdata = pp_span_find (pp_span_between (text.data, found), CDATA_START));)
    {
      text = pp_span_between (cdata, pp_span_end (text));
      take_cdata (&text);
      if (text.data > found)
        found = pp_span_find (text, tag);
    }
  return found;
}

/* Appends what the "&" at the start of @text stands for, and returns the length of its spelling. */
static gsize
decode_entity (PpSpan text, GString *out)
{
  for (gsize i = 0; i < G_N_ELEMENTS (entities); i++)
    if (pp_span_starts_with (text, entities[i].spelling))
      {
        g_string_append_c (out, entities[i].character);
        return strlen (entities[i].spelling);
      }

  char spelling[MAX_ENTITY_LENGTH + 1] = { 0 }, *end;
  memcpy (spelling, text.data, MIN (text.length, MAX_ENTITY_LENGTH));
  gboolean hexadecimal = spelling[2] == 'x';
  guint64 code = g_ascii_strtoull (spelling + 2 + hexadecimal, &end, hexadecimal ? 16 : 10);
  if (spelling[1] != '#' || *end != ';' || code == 0 || code > G_MAXINT || !g_unichar_validate (code))
    {
      g_string_append_c (out, '&');
      return 1;
    }
  g_string_append_unichar (out, code);
  return end + 1 - spelling;
}

/* Appends the text up to the next tag, which it leaves at the start of @text. */
static void
decode_until_tag (PpSpan *text, GString *out)
{
  while (text->length > 0)
    {
      gsize plain = 0;
      while (plain < text->length && text->data[plain] != '<' && text->data[plain] != '&')
        plain++;
      g_string_append_len (out, text->data, plain);
      *text = pp_span_after (*text, plain);

      if (pp_span_starts_with (*text, "&"))
        *text = pp_span_after (*text, decode_entity (*text, out));
      else if (pp_span_starts_with (*text, CDATA_START))
        {
          PpSpan content = take_cdata (text);
          g_string_append_len (out, content.data, content.length);
        }
      else
        return;
    }
}

static gboolean
take_prefix (PpSpan *text, const char *prefix)
{
  if (!pp_span_starts_with (*text, prefix))
    return FALSE;
  *text = pp_span_after (*text, strlen (prefix));
  return TRUE;
}

PpSpan
pp_markup_take_text (PpSpan *text, const char *end_tag, GString *scratch)
{
  const char *tag = memchr (text->data, '<', text->length);
  if (tag != NULL)
    {
      PpSpan plain = pp_span_between (text->data, tag), rest = pp_span_after (*text, plain.length);
      if (take_prefix (&rest, end_tag) && memchr (plain.data, '&', plain.length) == NULL)
        {
          *text = rest;
          return pp_span_trim (plain);
        }
    }

  g_string_truncate (scratch, 0);
  for (decode_until_tag (text, scratch); !take_prefix (text, end_tag) && take_prefix (text, "<");)
    {
      g_string_append_c (scratch, '<');
      decode_until_tag (text, scratch);
    }
  return pp_span_trim (pp_span_of_string (scratch));
}

/* A value made of further attributes or of array elements becomes "a: 1, b: 2". */
static PpSpan
take_nested_value (PpSpan *text, GString *out, GString *scratch)
{
  g_string_truncate (out, 0);
  const char *separator = "";
  PpTag tag;
  for (guint depth = 1; depth > 0 && pp_markup_take_tag (text, &tag);)
    {
      depth += pp_span_is (tag.name, "value") - pp_span_is (tag.name, "/value");
      if (pp_span_is (tag.name, "/name"))
        separator = ": ";
      g_string_truncate (scratch, 0);
      decode_until_tag (text, scratch);
      PpSpan part = pp_span_trim (pp_span_of_string (scratch));
      if (part.length > 0 && depth > 0)
        {
          g_string_append_len (g_string_append (out, separator), part.data, part.length);
          separator = ", ";
        }
    }
  return pp_span_of_string (out);
}

static PpSpan
take_value (PpSpan *text, GString *out, GString *scratch)
{
  while (text->length > 0 && g_ascii_isspace (text->data[0]))
    *text = pp_span_after (*text, 1);
  if (pp_span_starts_with (*text, "<attribute>") || pp_span_starts_with (*text, "<array_element>"))
    return take_nested_value (text, out, scratch);
  return pp_markup_take_text (text, "</value>", out);
}

/* The end tag of an element whose text is a part of the key, else NULL. */
static const char *
find_key_part (PpSpan name)
{
  static const char *const parts[][2] = { { "name", "</name>" },
                                          { "timer_context", "</timer_context>" },
                                          { "call_number", "</call_number>" },
                                          { "timestamp", "</timestamp>" } };
  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    if (pp_span_is (name, parts[i][0]))
      return parts[i][1];
  return NULL;
}

void
pp_markup_take_metadata (PpSpan *text, PpAttributeFunc func, gpointer data)
{
  g_autoptr (GString) key = g_string_new (NULL), value = g_string_new (NULL), scratch = g_string_new (NULL);
  for (PpTag tag; pp_markup_take_tag (text, &tag) && !pp_span_is (tag.name, "/metadata");)
    {
      const char *end_tag;
      if (pp_span_is (tag.name, "attribute"))
        g_string_truncate (key, 0);
      else if (pp_span_is (tag.name, "value"))
        {
          PpSpan content = take_value (text, value, scratch);
          if (key->len > 0)
            func (pp_span_of_string (key), content, data);
          g_string_truncate (key, 0);
        }
      else if (tag.name.data[0] != '/' && (end_tag = find_key_part (tag.name)) != NULL)
        {
          PpSpan part = pp_markup_take_text (text, end_tag, scratch);
          if (key->len > 0)
            g_string_append (key, " : ");
          g_string_append_len (key, part.data, part.length);
        }
    }
}

static void
append_escaped (GString *out, const char *text)
{
  for (; *text != '\0'; text++)
    if (*text == '&' || *text == '<' || *text == '>' || *text == '\n' || *text == '\r')
      g_string_append_printf (out, "&#%d;", *text);
    else
      g_string_append_c (out, *text);
}

void
pp_markup_append_attribute (GString *out, const char *key, const char *value)
{
  append_escaped (g_string_append (out, "<attribute><name>"), key);
  append_escaped (g_string_append (out, "</name><value>"), value);
  g_string_append (out, "</value></attribute>");
}
