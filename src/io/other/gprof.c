/* The report that gprof prints, in its GNU, BSD and AIX layouts: a flat profile, a call graph or both, in either
 * order, among pages of explanation.
 *
 * An entry of the graph has its callers, its own line and its callees:
 *
 *                   0.04    0.05     120/120         parse [9]
 *   [8]     26.6    0.04    0.05     120+421     search <cycle 1> [8]
 *                   0.00    0.02    3178/3192        exists [18]
 *                                     421            search <cycle 1> [8]
 *
 * A cycle has an entry of its own, which repeats the time of its members, and a call into a cycle has the time of
 * the whole cycle. Some routines, such as mcount, are only in the flat profile. */
#include "io/other/common/parts.h"
#include "io/text/number.h"

#define RAW_MAGIC "gmon"
#define MICROSECONDS 1e6
#define EXCLUSIVE PP_COLUMN_EXCLUSIVE (0)
#define INCLUSIVE PP_COLUMN_INCLUSIVE (0)

typedef enum
{
  IN_TEXT,
  IN_FLAT,
  BETWEEN_ENTRIES,
  IN_CALLERS,
  IN_CALLEES,
} Place;

typedef struct
{
  guint vertex;
  double seconds, calls;
} FlatRow;

typedef struct
{
  PpRoutines *routines;
  PpGraph *graph;
  GArray *flat;
  Place place;
  guint entry; /* its vertex; PP_NONE for a cycle */
} Reader;

static gboolean
fail_damaged (GError **error)
{
  return pp_fail (error, PP_ERROR_DAMAGED, _ ("This line is not as gprof prints it"));
}

/* A number that starts with a digit, since a routine may be called "inf" or "nan". */
static gboolean
take_figure (PpSpan *text, double *value)
{
  *text = pp_span_trim (*text);
  return text->length > 0 && g_ascii_isdigit (*text->data) && pp_take_number (text, value);
}

/* "120", "120+421" with recursive calls, or "120/360" with the callee's total. NAN if the column is empty. */
static double
take_calls (PpSpan *text)
{
  PpSpan rest = *text, word = pp_span_take_word (&rest);
  double parts[2] = { 0 };
  char separator = '\0';
  for (gsize i = 0; i < word.length; i++)
    if (g_ascii_isdigit (word.data[i]))
      parts[separator != '\0'] = 10 * parts[separator != '\0'] + g_ascii_digit_value (word.data[i]);
    else if (separator == '\0' && (word.data[i] == '+' || word.data[i] == '/'))
      separator = word.data[i];
    else
      return NAN;
  *text = rest;
  return word.length == 0 ? NAN : parts[0] + (separator == '+' ? parts[1] : 0);
}

/* Without the index, "[8]" or "(8)", and the cycle. */
static PpSpan
strip_name (PpSpan name, gboolean *in_cycle)
{
  PpSpan rest = name = pp_span_trim (name), index = pp_span_take_last_word (&rest);
  if (index.length > 2 && (*index.data == '[' || *index.data == '(') && g_ascii_isdigit (index.data[1]))
    name = rest;
  const char *cycle = pp_span_find (name, "<cycle ");
  *in_cycle = cycle != NULL;
  return pp_span_trim (cycle != NULL ? pp_span_between (name.data, cycle) : name);
}

static guint
intern (Reader *self, PpSpan name)
{
  return pp_graph_intern_vertex (self->graph, pp_routines_intern (self->routines, name, pp_span ("TAU_DEFAULT")),
                                 FALSE);
}

static gboolean
skip_figures (PpSpan *text, guint n)
{
  double unused;
  while (n > 0 && take_figure (text, &unused))
    n--;
  return n == 0;
}

static gboolean
read_flat_row (Reader *self, PpSpan line, GError **error)
{
  FlatRow row;
  gboolean in_cycle;
  if (!skip_figures (&line, 2) || !take_figure (&line, &row.seconds))
    return fail_damaged (error);
  row.calls = take_calls (&line);
  if (!isnan (row.calls) && !skip_figures (&line, 2))
    return fail_damaged (error);
  PpSpan name = strip_name (line, &in_cycle);
  if (name.length == 0)
    return in_cycle || fail_damaged (error);
  row.vertex = intern (self, name);
  g_array_append_val (self->flat, row);
  return TRUE;
}

static gboolean
read_own_line (Reader *self, PpSpan line, GError **error)
{
  double percent, own, children;
  gboolean in_cycle;
  pp_span_take_word (&line);
  if (!pp_take_number (&line, &percent) || !take_figure (&line, &own) || !take_figure (&line, &children))
    return fail_damaged (error);
  double calls = take_calls (&line);
  PpSpan name = strip_name (line, &in_cycle);
  self->place = IN_CALLEES;
  self->entry = name.length > 0 ? intern (self, name) : PP_NONE;
  if (self->entry == PP_NONE)
    return in_cycle || fail_damaged (error);

  double *row = pp_graph_get_vertex_row (self->graph, self->entry);
  pp_accumulate (&row[PP_COLUMN_CALLS], calls);
  pp_accumulate (&row[PP_COLUMN_CHILDREN], 0);
  pp_accumulate (&row[EXCLUSIVE], round (own * MICROSECONDS));
  pp_accumulate (&row[INCLUSIVE], round ((own + children) * MICROSECONDS));
  return TRUE;
}

static gboolean
read_callee (Reader *self, PpSpan line, GError **error)
{
  double own = NAN, children = NAN, calls = take_calls (&line);
  gboolean in_cycle;
  if (isnan (calls) && take_figure (&line, &own) && take_figure (&line, &children))
    calls = take_calls (&line);
  PpSpan name = strip_name (line, &in_cycle);
  if (isnan (calls) || name.length == 0)
    return fail_damaged (error);

  double *row = pp_graph_get_arc_row (self->graph, pp_graph_intern_arc (self->graph, self->entry, intern (self, name)));
  pp_accumulate (&row[PP_COLUMN_CALLS], calls);
  pp_accumulate (&row[EXCLUSIVE], in_cycle ? NAN : round (own * MICROSECONDS));
  pp_accumulate (&row[INCLUSIVE], round ((own + children) * MICROSECONDS));
  pp_graph_get_vertex_row (self->graph, self->entry)[PP_COLUMN_CHILDREN] += calls;
  return TRUE;
}

static Place
find_heading (PpSpan line)
{
  PpSpan first = pp_span_take_word (&line);
  line = pp_span_trim (line);
  if (pp_span_is (first, "time") && pp_span_starts_with (line, "seconds") && pp_span_ends_with (line, "name"))
    return IN_FLAT;
  if (pp_span_is (first, "index") && pp_span_starts_with (line, "%") && pp_span_find (line, "called") != NULL)
    return BETWEEN_ENTRIES;
  return IN_TEXT;
}

static gboolean
read_graph_line (Reader *self, PpSpan line, GError **error)
{
  if (pp_span_starts_with (line, "-----"))
    self->place = BETWEEN_ENTRIES;
  else if (*line.data == '[')
    return read_own_line (self, line, error);
  else if (self->place == IN_CALLEES)
    return self->entry == PP_NONE || read_callee (self, line, error);
  else if (g_ascii_isdigit (*line.data) || *line.data == '<')
    self->place = IN_CALLERS;
  else if (self->place == IN_CALLERS)
    return fail_damaged (error);
  else if (!pp_span_starts_with (line, "called/total"))
    self->place = find_heading (line);
  return TRUE;
}

static gboolean
finish (Reader *self, GError **error)
{
  if (self->place == IN_CALLERS || self->place == IN_CALLEES)
    return pp_fail (error, PP_ERROR_DAMAGED, _ ("The file ends within an entry of the call graph"));
  for (guint i = 0; i < self->flat->len; i++)
    {
      const FlatRow *flat = &g_array_index (self->flat, FlatRow, i);
      double *row = pp_graph_get_vertex_row (self->graph, flat->vertex);
      if (!isnan (row[INCLUSIVE]))
        continue;
      pp_accumulate (&row[PP_COLUMN_CALLS], flat->calls);
      pp_accumulate (&row[EXCLUSIVE], round (flat->seconds * MICROSECONDS));
    }
  pp_graph_share_by_calls (self->graph);
  return self->graph->vertices->len > 0 || pp_fail (error, PP_ERROR_NO_DATA, _ ("The report lists no routines"));
}

static gboolean
take_line (gpointer data, PpSpan line, GError **error)
{
  Reader *self = data;
  if (line.data == NULL)
    return finish (self, error);
  line = pp_span_trim (line);
  if (line.length == 0)
    return TRUE;
  if (self->place == IN_FLAT && g_ascii_isdigit (*line.data))
    return read_flat_row (self, line, error);
  if (self->place != IN_FLAT && self->place != IN_TEXT)
    return read_graph_line (self, line, error);
  self->place = find_heading (line);
  return TRUE;
}

static gboolean
is_raw (PpSpan head)
{
  return pp_span_starts_with (head, RAW_MAGIC) && memchr (head.data, '\0', head.length) != NULL;
}

static gboolean
read_part (PpPart *part, PpInput *input, GError **error)
{
  if (is_raw (pp_input_peek (input)))
    {
      pp_fail (error, PP_ERROR_NO_DATA,
               _ ("This file has no names. Open the report instead: gprof PROGRAM gmon.out > gprof.txt"));
      return pp_input_prefix_error (input, error);
    }
  pp_part_intern_metric (part, pp_span ("Time"), &pp_unit_time, NULL);
  g_autoptr (GArray) flat = g_array_new (FALSE, FALSE, sizeof (FlatRow));
  Reader reader = { &part->stacks->routines, pp_part_add_thread (part, 0, TRUE)->graph, flat };
  return pp_part_read_lines (part, input, take_line, &reader, error) || pp_input_prefix_error (input, error);
}

static gboolean
read_run (PpReading *reading, GError **error)
{
  return pp_parts_read (reading, read_part, error);
}

static gboolean
sniff (PpSpan head)
{
  if (is_raw (head))
    return TRUE;
  for (head.length = MIN (head.length, PP_HEAD_SIZE); head.length > 0;)
    {
      PpSpan line = pp_span_take_line (&head);
      if (find_heading (line) != IN_TEXT || pp_span_is (line, "call graph profile:"))
        return TRUE;
    }
  return FALSE;
}

const PpFormat pp_format_gprof = {
  .names = PP_NAMES ("gprof"),
  .patterns = PP_PATTERNS ({ "gprof*.txt", 5 }, { "*.gprof", 5 }),
  .join = PP_JOIN_SHAPE,
  .profiler = "gprof",
  .sniff = sniff,
  .read = read_run,
};
