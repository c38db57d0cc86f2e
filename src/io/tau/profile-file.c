/* Nothing in a name is escaped: it can hold quotes and newlines. So a record is parsed from its right end, and the
 * counts in the headings are of records, not of lines. */
#include "io/tau/profile-file.h"

#include "io/tau/xml/markup.h"
#include "io/text/number.h"

#define KEYWORD "templated_functions"
#define GROUP_START " GROUP=\""
#define METADATA_START "<metadata>"
#define MAX_NAME_LINES 1000
#define MAX_NUMBERS 6
#define N_EVENT_NUMBERS 5

struct PpProfileParser
{
  PpFeed *feed;
  PpInput *input;
  GString *long_name;
  /* Files are numbered from 1 as they are read. These say which file each function and event was taken from. */
  guint file, first_file_of_thread;
  GArray *function_files, *event_files;
  gboolean has_data, has_metadata, has_events; /* of the thread */
  char *metric;                                /* that the file's metadata names */
  guint damaged_line;                          /* where a bad record began, if not on the last line read */
};

typedef struct
{
  PpSpan name, groups;
  double numbers[MAX_NUMBERS];
} Record;

/* Headings */

static gboolean
take_heading (PpSpan *line, guint *count, const char *keyword)
{
  if (!pp_take_count (line, count))
    return FALSE;
  *line = pp_span_trim (*line);
  if (!pp_span_starts_with (*line, keyword))
    return FALSE;
  *line = pp_span_after (*line, strlen (keyword));
  return TRUE;
}

gboolean
pp_profile_file_sniff (PpSpan head)
{
  guint count;
  return take_heading (&head, &count, KEYWORD);
}

/* @suffix is what follows the keyword. */
static char *
dup_keyword_metric (PpSpan suffix)
{
  if (pp_span_starts_with (suffix, "_MULTI_"))
    return pp_span_dup (pp_span_trim (pp_span_after (suffix, strlen ("_MULTI_"))));
  return g_strdup (pp_span_is (suffix, "_hw_counters") ? "Hardware Counter" : "Time");
}

static gboolean
fail_not_profile (gboolean is_empty, GError **error)
{
  if (is_empty)
    return pp_fail (error, PP_ERROR_DAMAGED, _ ("The file is empty"));
  return pp_fail (error, PP_ERROR_DAMAGED, _ ("A text profile must start with a count and “%s”"), KEYWORD);
}

static void
take_metric_name (PpSpan key, PpSpan value, gpointer data)
{
  char **metric = data;
  if (pp_span_is (key, PP_METRIC_NAME_KEY) && value.length > 0)
    {
      g_free (*metric);
      *metric = pp_span_dup (value);
    }
}

static void
scan_metadata (PpSpan line, PpAttributeFunc func, gpointer data)
{
  const char *start = pp_span_find (line, METADATA_START);
  if (start == NULL)
    return;
  line = pp_span_between (start + strlen (METADATA_START), pp_span_end (line));
  pp_markup_take_metadata (&line, func, data);
}

char *
pp_profile_file_dup_metric (PpInput *input, GError **error)
{
  for (;;)
    {
      PpSpan window = pp_input_peek (input), rest = pp_span_trim (window), heading = pp_span_take_line (&rest);
      rest = pp_span_trim (rest);
      PpSpan columns = pp_span_take_line (&rest);
      guint count;
      if (!take_heading (&heading, &count, KEYWORD))
        {
          fail_not_profile (heading.length == 0, error);
          return NULL;
        }
      if (rest.length > 0 || pp_input_is_complete (input) || window.length > PP_MAX_LINE_LENGTH / 2)
        {
          char *metric = dup_keyword_metric (heading);
          scan_metadata (columns, take_metric_name, &metric);
          return metric;
        }
      if (!pp_input_fill (input, 2 * window.length, error))
        return NULL;
    }
}

/* Lines and records */

static gboolean
fail_cut (GError **error)
{
  return pp_fail (error, PP_ERROR_DAMAGED, _ ("The file ends too early: it was cut short"));
}

/* The next line that is not blank; its data is NULL at the end. */
static gboolean
read_optional_line (PpProfileParser *self, PpSpan *line, GError **error)
{
  do
    if (!pp_input_read_line (self->input, line, error))
      return FALSE;
  while (line->data != NULL && (line->length == 0 || line->data[0] != '"') && pp_span_trim (*line).length == 0);
  return TRUE;
}

static gboolean
read_line (PpProfileParser *self, PpSpan *line, GError **error)
{
  return read_optional_line (self, line, error) && (line->data != NULL || fail_cut (error));
}

static gboolean
skip_lines (PpProfileParser *self, double count, GError **error)
{
  PpSpan line;
  for (guint64 i = 0; (double)i < count; i++)
    if (!read_line (self, &line, error))
      return FALSE;
  return TRUE;
}

static inline const char *
find_last_quote (const char *start, const char *end)
{
  return memrchr (start, '"', end - start);
}

/* Whether @text is the end of a name, then its closing quote and @n numbers. */
static inline gboolean
parse_numbers (PpSpan text, guint n, Record *record)
{
  const char *quote = find_last_quote (text.data, pp_span_end (text));
  if (quote == NULL)
    return FALSE;
  record->name = pp_span_between (text.data, quote);
  text = pp_span_between (quote + 1, pp_span_end (text));
  return pp_take_numbers (&text, record->numbers, n) && (text.length == 0 || pp_span_trim (text).length == 0);
}

/* The same, with or without groups after the numbers. Old KTAU puts one more number after those, which repeats a
 * row of its own. */
static inline gboolean
parse_record_end (PpSpan text, guint n, Record *record)
{
  const gsize lead = strlen (GROUP_START) - 1;
  const char *close = find_last_quote (text.data, pp_span_end (text));
  for (const char *open = close; open != NULL && (open = find_last_quote (text.data, open)) != NULL;)
    if ((gsize)(open - text.data) >= lead && memcmp (open - lead, GROUP_START, lead) == 0)
      {
        record->groups = pp_span_between (open + 1, close);
        if (parse_numbers (pp_span_between (text.data, open - lead), n, record))
          return TRUE;
        break;
      }
  record->groups = pp_span ("");
  return parse_numbers (text, n, record);
}

static gboolean
fail_record (PpProfileParser *self, guint line_number, guint n, GError **error)
{
  if (pp_input_is_line_open (self->input) && line_number == pp_input_get_line_number (self->input))
    return fail_cut (error);
  self->damaged_line = line_number;
  return pp_fail (error, PP_ERROR_DAMAGED, _ ("Expected a name in quotes and %u numbers"), n);
}

/* @start is the first line of a name that goes on. */
static gboolean
read_long_record (PpProfileParser *self, PpSpan start, guint n, Record *record, GError **error)
{
  guint first_line = pp_input_get_line_number (self->input);
  gboolean looks_closed = memchr (start.data, '"', start.length) != NULL;
  GString *name = g_string_truncate (self->long_name, 0);
  PpSpan line = start;
  for (guint i = 0; i < MAX_NAME_LINES && name->len + line.length <= PP_MAX_NAME_LENGTH; i++)
    {
      g_string_append_c (g_string_append_len (name, line.data, line.length), '\n');
      if (!pp_input_read_line (self->input, &line, error))
        return FALSE;
      if (line.data == NULL)
        break;
      if (!parse_record_end (line, n, record))
        continue;
      /* A whole record after a closed name means that the numbers of that one were bad. */
      if (looks_closed && pp_span_starts_with (record->name, "\""))
        break;
      record->name = pp_span_of_string (g_string_append_len (name, record->name.data, record->name.length));
      return TRUE;
    }
  return fail_record (self, first_line, n, error);
}

static inline gboolean
read_record (PpProfileParser *self, guint n, Record *record, GError **error)
{
  PpSpan line;
  if (!read_line (self, &line, error))
    return FALSE;
  if (G_UNLIKELY (line.data[0] != '"') && (line = pp_span_trim (line)).data[0] != '"')
    return fail_record (self, pp_input_get_line_number (self->input), n, error);

  line = pp_span_after (line, 1);
  if (!parse_record_end (line, n, record) && !read_long_record (self, line, n, record, error))
    return FALSE;
  /* Its last number may have lost digits. */
  if (G_UNLIKELY (pp_input_is_line_open (self->input)))
    return pp_fail (error, PP_ERROR_DAMAGED, _ ("The last line has no line end, so the file may have been cut short"));
  self->has_data = TRUE;
  return TRUE;
}

/* Whether the file being read is the first of its thread to have @index. */
static inline gboolean
claim (const PpProfileParser *self, GArray *files, guint index)
{
  if (index >= files->len)
    g_array_set_size (files, index + 1);
  guint *file = &g_array_index (files, guint, index);
  if (*file < self->first_file_of_thread)
    *file = self->file;
  return *file == self->file;
}

/* Sections */

static void
feed_attribute (PpSpan key, PpSpan value, gpointer data)
{
  PpProfileParser *self = data;
  if (pp_span_is (key, PP_METRIC_NAME_KEY))
    take_metric_name (key, value, &self->metric);
  else if (!self->has_metadata)
    pp_feed_add_metadata (self->feed, key, value);
}

static gboolean
read_header (PpProfileParser *self, const char *metric, guint *n_timers, guint *n_numbers, GError **error)
{
  PpSpan line;
  if (!read_optional_line (self, &line, error))
    return FALSE;
  if (line.data == NULL || !take_heading (&line, n_timers, KEYWORD))
    return fail_not_profile (line.data == NULL, error);
  g_free (self->metric);
  self->metric = dup_keyword_metric (line);

  if (!read_line (self, &line, error))
    return FALSE;
  if (pp_input_is_line_open (self->input))
    return fail_cut (error);
  const char *metadata = pp_span_find (line, METADATA_START);
  *n_numbers = pp_span_find (metadata != NULL ? pp_span_between (line.data, metadata) : line, "SumExclSqr") ? 6 : 5;

  if (!self->has_metadata || !g_str_equal (self->metric, metric))
    scan_metadata (line, feed_attribute, self);
  self->has_metadata |= metadata != NULL;
  if (!g_str_equal (self->metric, metric))
    return pp_fail (error, PP_ERROR_DAMAGED, _ ("It holds the metric %s, but the files beside it hold %s"),
                    self->metric, metric);
  return TRUE;
}

static gboolean
read_timers (PpProfileParser *self, guint n_timers, guint n_numbers, guint column, GError **error)
{
  for (guint i = 0; i < n_timers; i++)
    {
      Record record = { 0 };
      if (!read_record (self, n_numbers, &record, error))
        return FALSE;

      guint function = pp_feed_find_function (self->feed, record.name, record.groups);
      double *row = pp_feed_get_row (self->feed, function);
      if (claim (self, self->function_files, function))
        {
          pp_accumulate (&row[PP_COLUMN_CALLS], record.numbers[0]);
          pp_accumulate (&row[PP_COLUMN_CHILDREN], record.numbers[1]);
        }
      pp_accumulate (&row[PP_COLUMN_EXCLUSIVE (column)], record.numbers[2]);
      pp_accumulate (&row[PP_COLUMN_INCLUSIVE (column)], record.numbers[3]);

      /* Old TAU could follow a timer with a line for each call. */
      if (record.groups.length == 0 && !skip_lines (self, record.numbers[n_numbers - 1], error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
parse_section_heading (PpProfileParser *self, PpSpan line, const char *keyword, guint *count, GError **error)
{
  if (take_heading (&line, count, keyword))
    return TRUE;
  if (pp_input_is_line_open (self->input))
    return fail_cut (error);
  return pp_fail (error, PP_ERROR_DAMAGED, _ ("Expected a count and “%s”"), keyword);
}

static gboolean
read_events (PpProfileParser *self, GError **error)
{
  PpSpan line;
  guint count = 0;
  if (!read_optional_line (self, &line, error))
    return FALSE;
  /* TAU ends the file here if the thread has no events. */
  if (line.data == NULL)
    return TRUE;
  self->has_events = TRUE;
  if (!parse_section_heading (self, line, "userevents", &count, error)
      || (count > 0 && !read_line (self, &line, error)))
    return FALSE;

  for (guint i = 0; i < count; i++)
    {
      Record record = { 0 };
      if (!read_record (self, N_EVENT_NUMBERS, &record, error))
        return FALSE;
      const double *numbers = record.numbers;
      guint event = pp_feed_find_event (self->feed, record.name);
      if (claim (self, self->event_files, event))
        pp_feed_add_samples (self->feed, event,
                             &(PpSamples){ numbers[0], numbers[1], numbers[2], numbers[3], numbers[4] });
    }

  do
    if (!read_optional_line (self, &line, error))
      return FALSE;
  while (line.data != NULL && line.data[0] == '#');
  return line.data == NULL || pp_fail (error, PP_ERROR_DAMAGED, _ ("There is more after the last user event"));
}

static gboolean
read_sections (PpProfileParser *self, const char *metric, guint column, GError **error)
{
  guint n_timers = 0, n_numbers = 0, n_aggregates = 0;
  PpSpan line;
  return read_header (self, metric, &n_timers, &n_numbers, error)
         && read_timers (self, n_timers, n_numbers, column, error) && read_line (self, &line, error)
         && parse_section_heading (self, line, "aggregates", &n_aggregates, error)
         && skip_lines (self, n_aggregates, error) && read_events (self, error);
}

PpProfileParser *
pp_profile_parser_new (PpFeed *feed)
{
  PpProfileParser *self = g_new0 (PpProfileParser, 1);
  self->feed = feed;
  self->long_name = g_string_new (NULL);
  self->first_file_of_thread = 1;
  self->function_files = g_array_new (FALSE, TRUE, sizeof (guint));
  self->event_files = g_array_new (FALSE, TRUE, sizeof (guint));
  return self;
}

void
pp_profile_parser_free (PpProfileParser *self)
{
  g_string_free (self->long_name, TRUE);
  g_array_unref (self->function_files);
  g_array_unref (self->event_files);
  g_free (self->metric);
  g_free (self);
}

gboolean
pp_profile_parser_read (PpProfileParser *self, PpInput *input, const char *metric, guint column, GError **error)
{
  self->input = input;
  self->file++;
  self->damaged_line = 0;
  if (read_sections (self, metric, column, error))
    return self->has_data = TRUE;
  if (self->damaged_line == 0)
    return pp_input_prefix_error (input, error);
  g_prefix_error (error, "%s:%u: ", pp_input_get_path (input), self->damaged_line);
  return FALSE;
}

gboolean
pp_profile_parser_has_events (const PpProfileParser *self)
{
  return self->has_events;
}

void
pp_profile_parser_end_thread (PpProfileParser *self, PpThreadId id)
{
  if (self->has_data)
    pp_feed_end_thread (self->feed, id);
  else
    pp_feed_discard (self->feed);
  self->has_data = self->has_metadata = self->has_events = FALSE;
  self->first_file_of_thread = self->file + 1;
}
