#include "io/other/perf/lines.h"

#include "io/text/number.h"

/* The kernel keeps 15 bytes of a command's name. */
#define MAX_COMMAND_WORDS 8

static gboolean
parse_id (PpSpan text, gint32 *id)
{
  guint count = 0;
  gboolean is_unknown = pp_span_is (text, "-1");
  gboolean valid = is_unknown || (text.length > 0 && g_ascii_isdigit (*text.data) && pp_take_count (&text, &count));
  *id = is_unknown ? -1 : (gint32)count;
  return valid;
}

static gboolean
parse_ids (PpSpan word, PpPerfHeading *heading)
{
  const char *slash = memchr (word.data, '/', word.length);
  heading->process = 0;
  if (slash == NULL)
    return parse_id (word, &heading->thread);
  return parse_id (pp_span_between (word.data, slash), &heading->process)
         && parse_id (pp_span_between (slash + 1, pp_span_end (word)), &heading->thread);
}

static gboolean
is_time (PpSpan word)
{
  double time;
  return pp_span_ends_with (word, ":") && pp_take_number (&(PpSpan){ word.data, word.length - 1 }, &time);
}

/* What follows the ids. */
static gboolean
parse_fields (PpSpan text, PpPerfHeading *heading)
{
  PpSpan word = pp_span_take_word (&text);
  if (pp_span_starts_with (word, "["))
    word = pp_span_take_word (&text);
  if (is_time (word))
    word = pp_span_take_word (&text);
  if (pp_take_number (&word, &heading->period))
    word = pp_span_take_word (&text);
  else
    heading->period = NAN;
  if (word.length < 2 || !pp_span_ends_with (word, ":") || is_time (word))
    return FALSE;
  heading->event = (PpSpan){ word.data, word.length - 1 };
  heading->rest = text;
  return TRUE;
}

gboolean
pp_perf_parse_heading (PpSpan line, PpPerfHeading *heading)
{
  PpSpan rest = line;
  pp_span_take_word (&rest);
  for (guint i = 0; i < MAX_COMMAND_WORDS; i++)
    {
      heading->command = pp_span_between (line.data, rest.data);
      if (parse_ids (pp_span_take_word (&rest), heading) && parse_fields (rest, heading))
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_hexadecimal (PpSpan text)
{
  for (gsize i = 0; i < text.length; i++)
    if (!g_ascii_isxdigit (text.data[i]))
      return FALSE;
  return text.length > 0;
}

/* Takes " (/usr/lib/libm.so.6)" or " (/tmp/a.out (deleted))" off the end of @text. */
static PpSpan
take_object (PpSpan *text)
{
  PpSpan rest = *text, none = { "", 0 };
  if (!pp_span_ends_with (rest, ")"))
    return none;
  rest.length -= pp_span_ends_with (rest, " (deleted))") ? strlen (" (deleted))") : 1;

  const char *open = pp_span_end (rest);
  do
    open = memrchr (rest.data, '(', open - rest.data);
  while (open != NULL && open > rest.data
         && (open[-1] != ' '
             || (open[1] != '/' && open[1] != '[' && memchr (open, ')', pp_span_end (rest) - open) != NULL)));
  if (open == NULL)
    return none;

  *text = pp_span_trim (pp_span_between (text->data, open));
  const char *slash = memrchr (open, '/', pp_span_end (rest) - open);
  PpSpan object = pp_span_between ((slash != NULL ? slash : open) + 1, pp_span_end (rest));
  return pp_span_is (object, "[unknown]") ? none : object;
}

gboolean
pp_perf_parse_frame (PpSpan line, PpPerfFrame *frame)
{
  frame->address = pp_span_take_word (&line);
  line = pp_span_trim (line);
  frame->object = take_object (&line);

  const char *plus = memrchr (line.data, '+', line.length);
  if (plus != NULL && pp_span_starts_with (pp_span_between (plus, pp_span_end (line)), "+0x"))
    line = pp_span_between (line.data, plus);
  frame->symbol = pp_span_is (line, "[unknown]") ? pp_span ("") : line;
  return is_hexadecimal (frame->address);
}
