/* What "pprof -d" prints. After three lines of heading, each thread and then each summary lists its functions
 * twice, by exclusive and by inclusive value. Each record is followed by its line of the ordinary table, and only
 * that has the calls, to six digits:
 *
 *   0,0,0 4 "MPI_Barrier() " excl 547768 43.68 GROUP="MPI"
 *    43.7          547          547          24           0      22824 MPI_Barrier()
 *
 * Quotes in names are not escaped. Events give their deviation, not their sum of squares. */
#include "io/format.h"
#include "io/text/number.h"

#define MAGIC "default.dep"
#define RECORDS_PER_REPORT 4096
#define METRIC_PREFIX "templated_functions_MULTI_"
#define GROUP_PREFIX " GROUP=\""

typedef struct
{
  PpInput *input;
  PpFeed *feed;
  GString *owner;  /* of the records so far: "0,0,0", or "t", "m", "<" or ">" */
  gint64 unpaired; /* its exclusive records less its inclusive ones */
} Reader;

static gboolean
fail_damaged (GError **error)
{
  return pp_fail (error, PP_ERROR_DAMAGED, _ ("This line is not as pprof -d prints it"));
}

static gboolean
fail_cut (GError **error)
{
  return pp_fail (error, PP_ERROR_DAMAGED, _ ("The file ends before its last summary does"));
}

static gboolean
require_line (Reader *self, PpSpan *line, GError **error)
{
  if (!pp_input_read_line (self->input, line, error))
    return FALSE;
  return line->data != NULL || fail_cut (error);
}

/* Takes all up to the last quote of @text, and gives what is within the quotes. */
static gboolean
take_name (PpSpan *text, PpSpan *name)
{
  const char *open = pp_span_find (*text, "\""), *close = memrchr (text->data, '"', text->length);
  if (open == close)
    return FALSE;
  *name = pp_span_between (open + 1, close);
  *text = pp_span_between (close + 1, pp_span_end (*text));
  return TRUE;
}

/* Takes the list of groups off the end of @text. */
static PpSpan
take_groups (PpSpan *text)
{
  const char *start = g_strrstr_len (text->data, (gssize)text->length, GROUP_PREFIX);
  if (start == NULL || start + strlen (GROUP_PREFIX) == pp_span_end (*text))
    return pp_span ("");
  PpSpan groups = pp_span_between (start + strlen (GROUP_PREFIX), pp_span_end (*text) - 1);
  *text = pp_span_between (text->data, start);
  return groups;
}

static gboolean
parse_thread (const char *owner, PpThreadId *id)
{
  g_auto (GStrv) parts = g_strsplit (owner, ",", 4);
  gint64 numbers[3] = { 0 };
  for (guint i = 0; parts[i] != NULL; i++)
    if (i == 3 || !g_ascii_string_to_signed (parts[i], 10, G_MININT32, G_MAXINT32, &numbers[i], NULL))
      return FALSE;
  *id = (PpThreadId){ numbers[0], numbers[1], numbers[2] };
  return TRUE;
}

static gboolean
end_owner (Reader *self, GError **error)
{
  static const char letters[] = "tm<>";
  static const PpSummary summaries[] = { PP_THREAD_TOTAL, PP_THREAD_MEAN, PP_THREAD_MIN, PP_THREAD_MAX };
  const char *letter = self->owner->len == 1 ? memchr (letters, self->owner->str[0], G_N_ELEMENTS (summaries)) : NULL;
  PpThreadId id;
  if (self->owner->len == 0)
    return TRUE;
  if (letter != NULL)
    pp_feed_end_summary (self->feed, summaries[letter - letters]);
  else if (parse_thread (self->owner->str, &id))
    pp_feed_end_thread (self->feed, id);
  else
    return fail_damaged (error);
  return TRUE;
}

static gboolean
take_owner (Reader *self, PpSpan *text, GError **error)
{
  PpSpan owner = pp_span_take_word (text);
  if (pp_span_is (owner, self->owner->str))
    return TRUE;
  if (!end_owner (self, error))
    return FALSE;
  g_string_append_len (g_string_truncate (self->owner, 0), owner.data, (gssize)owner.length);
  self->unpaired = 0;
  return TRUE;
}

/* Our own pprof prints a dash where a profiler does not count calls. */
static gboolean
take_calls (PpSpan *text, double *calls)
{
  if (pp_take_number (text, calls))
    return TRUE;
  *calls = NAN;
  return pp_span_is (pp_span_take_word (text), "-");
}

/* From the table's line: the percentage and two rounded values come first. */
static gboolean
read_calls (Reader *self, double calls[2], GError **error)
{
  PpSpan line;
  if (!require_line (self, &line, error))
    return FALSE;
  for (int i = 0; i < 3; i++)
    pp_span_take_word (&line);
  gboolean whole = take_calls (&line, &calls[0]) && take_calls (&line, &calls[1]) && line.length > 0;
  return whole || (pp_input_is_line_open (self->input) ? fail_cut : fail_damaged) (error);
}

static gboolean
read_function (Reader *self, PpSpan line, GError **error)
{
  if (!take_owner (self, &line, error))
    return FALSE;

  gboolean pooled = pp_span_is (pp_span_take_word (&line), "-1");
  PpSpan groups = take_groups (&line), name = pooled ? pp_span_take_word (&line) : pp_span ("");
  if (!pooled && !take_name (&line, &name))
    return fail_damaged (error);
  PpSpan kind = pp_span_take_word (&line);
  gboolean exclusive = pp_span_is (kind, "excl");
  double value, calls[2];
  if ((!exclusive && !pp_span_is (kind, "incl")) || !pp_take_number (&line, &value))
    return fail_damaged (error);

  /* Reading the next line ends the life of the name. */
  guint function = pp_feed_find_function (self->feed, name, groups);
  if (!read_calls (self, calls, error))
    return FALSE;
  self->unpaired += pooled ? 0 : exclusive ? 1 : -1;
  /* TAU's pprof adds up the inclusive values of the others, which overlap. */
  if (pooled && !exclusive)
    return TRUE;

  double *row = pp_feed_get_row (self->feed, function);
  pp_accumulate (&row[exclusive ? PP_COLUMN_EXCLUSIVE (0) : PP_COLUMN_INCLUSIVE (0)], value);
  if (exclusive || isnan (row[PP_COLUMN_CALLS]))
    {
      pp_accumulate (&row[PP_COLUMN_CALLS], calls[0]);
      pp_accumulate (&row[PP_COLUMN_CHILDREN], calls[1]);
    }
  return TRUE;
}

static gboolean
read_event (Reader *self, PpSpan line, GError **error)
{
  pp_span_take_word (&line);
  if (!take_owner (self, &line, error))
    return FALSE;

  PpSpan name;
  double numbers[5];
  if (!take_name (&line, &name) || !pp_take_numbers (&line, numbers, G_N_ELEMENTS (numbers)))
    return fail_damaged (error);
  double count = numbers[0], mean = numbers[3], deviation = numbers[4];
  PpSamples samples = { count, numbers[1], numbers[2], mean, count * (deviation * deviation + mean * mean) };
  pp_feed_add_samples (self->feed, pp_feed_find_event (self->feed, name), &samples);
  return require_line (self, &line, error);
}

static gboolean
is_event_heading (PpSpan line)
{
  return pp_span_is (pp_span_take_word (&line), "NumSamples") || pp_span_is (pp_span_trim (line), "userevents");
}

static gboolean
read_records (Reader *self, const PpWork *work, GError **error)
{
  for (guint n = 0;; n++)
    {
      PpSpan line;
      if (!pp_input_read_line (self->input, &line, error))
        return FALSE;
      if (line.data == NULL)
        break;
      line = pp_span_trim (line);
      if (line.length == 0 || is_event_heading (line))
        continue;
      if (!(pp_span_starts_with (line, "userevent ") ? read_event : read_function) (self, line, error)
          || (n % RECORDS_PER_REPORT == 0
              && !pp_work_report (work, _ ("Reading"), pp_input_get_fraction (self->input), error)))
        return FALSE;
    }
  return g_str_equal (self->owner->str, "m") && self->unpaired == 0 ? end_owner (self, error) : fail_cut (error);
}

static gboolean
read_heading (Reader *self, PpBuilder *builder, GError **error)
{
  PpSpan line;
  if (!require_line (self, &line, error))
    return FALSE;
  if (!pp_span_starts_with (line, MAGIC))
    return fail_damaged (error);
  if (!require_line (self, &line, error))
    return FALSE;

  pp_span_take_word (&line);
  line = pp_span_trim (line);
  g_autofree char *metric = pp_span_starts_with (line, METRIC_PREFIX)
                                ? pp_span_dup (pp_span_after (line, strlen (METRIC_PREFIX)))
                                : g_strdup (pp_span_find (line, "hw_counters") != NULL ? "Counts" : "Time");
  pp_builder_add_metric (builder, metric, NULL);
  self->feed = pp_builder_get_feed (builder, 0);
  return require_line (self, &line, error);
}

static gboolean
read_dump (PpReading *reading, GError **error)
{
  g_autoptr (GString) owner = g_string_new (NULL);
  Reader reader = { reading->input, .owner = owner };
  return (read_heading (&reader, reading->builder, error) && read_records (&reader, &reading->work, error))
         || pp_input_prefix_error (reading->input, error);
}

static gboolean
sniff (PpSpan head)
{
  return pp_span_starts_with (head, MAGIC);
}

const PpFormat pp_format_pprof = {
  .names = PP_NAMES ("pprof"),
  .patterns = PP_PATTERNS ({ "pprof.dat", 10 }),
  .join = PP_JOIN_NONE,
  .sniff = sniff,
  .read = read_dump,
};
