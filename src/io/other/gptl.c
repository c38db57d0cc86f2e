/* What GPTLpr() prints. Each thread has a table of inclusive values, indented as a tree:
 *
 *   Stats for thread 0:
 *               Called  Recurse Wallclock max       min
 *     total          1    -       6.265     6.265     6.265
 *   *   halo        20    -       0.512     0.031     0.020
 *
 * A timer with a star has several parents, and the values of all its calls. It may be listed under each of them, with
 * all that is below it. How many calls each parent made is in a later section. Names may hold spaces and numbers. */
#include "io/other/common/parts.h"
#include "io/text/number.h"

#define TABLE_TITLE "Stats for thread "
#define PARENTS_TITLE "Multiple parent info for thread "
#define GROUPS pp_span ("TAU_DEFAULT")

typedef enum
{
  IN_TEXT,
  BEFORE_HEADING,
  IN_TABLE,
  IN_PARENTS,
} Place;

/* A timer with its indentation in a table, or with its calls in a list of parents. */
typedef struct
{
  guint vertex;
  double number;
} Mention;

typedef struct
{
  PpPart *part;
  Place place;
  guint thread;
  GHashTable *graphs; /* by thread */
  PpGraph *graph;
  gsize values_start; /* no name reaches this far into a line */
  gboolean has_on_column;
  GArray *columns; /* the metric, or PP_NONE, of those after Recurse */
  GArray *mentions;
  gboolean unnested; /* GPTL found timers that overlap, and printed no tree */
} Reader;

static gboolean
fail_damaged (GError **error)
{
  return pp_fail (error, PP_ERROR_DAMAGED, _ ("This line is not as GPTL prints it"));
}

static gboolean
parse_title (PpSpan line, const char *title, guint *thread)
{
  if (!pp_span_starts_with (line, title) || !pp_span_ends_with (line, ":"))
    return FALSE;
  PpSpan number = pp_span_between (line.data + strlen (title), pp_span_end (line) - 1);
  return pp_take_count (&number, thread);
}

static gboolean
is_counter (PpSpan title)
{
  for (gsize i = 0; i < title.length; i++)
    if (!g_ascii_isupper (title.data[i]) && !g_ascii_isdigit (title.data[i]) && title.data[i] != '_')
      return FALSE;
  return pp_span_find (title, "_") != NULL && !pp_span_starts_with (title, "AVG_");
}

static gboolean
add_column (Reader *self, PpSpan title, GError **error)
{
  gboolean is_wall = pp_span_is (title, "Wallclock") || pp_span_is (title, "Wall");
  gboolean is_time = is_wall || pp_span_is (title, "usr") || pp_span_is (title, "sys");
  gboolean is_metric = is_time || is_counter (title);
  guint metric = is_metric ? pp_part_intern_metric (self->part, is_wall ? pp_span ("Time") : title,
                                                    is_time ? &pp_unit_time : NULL, error)
                           : PP_NONE;
  g_array_append_val (self->columns, metric);
  return !is_metric || metric != PP_NONE;
}

static gboolean
read_heading (Reader *self, PpSpan line, GError **error)
{
  const char *start = line.data;
  PpSpan title = pp_span_take_word (&line);
  self->values_start = title.data - start;
  self->has_on_column = pp_span_is (title, "On");
  if (!pp_span_is (self->has_on_column ? pp_span_take_word (&line) : title, "Called")
      || !pp_span_is (pp_span_take_word (&line), "Recurse"))
    return fail_damaged (error);

  guint n_before = self->part->metrics->len;
  g_array_set_size (self->columns, 0);
  /* Two titles have several words: "UTR Overhead" and "e6 / sec". */
  while ((title = pp_span_take_word (&line)).length > 0)
    if (!pp_span_is (title, "Overhead") && !pp_span_is (title, "/") && !pp_span_is (title, "sec")
        && !add_column (self, title, error))
      return FALSE;
  if (self->part->threads->len > 0 && self->part->metrics->len != n_before)
    return fail_damaged (error);

  self->graph = pp_part_add_thread (self->part, self->thread, TRUE)->graph;
  self->place = IN_TABLE;
  return g_hash_table_insert (self->graphs, GUINT_TO_POINTER (self->thread), self->graph)
         || pp_fail (error, PP_ERROR_DAMAGED, _ ("The file has a second table for thread %u"), self->thread);
}

static PpSpan
unquote (PpSpan name)
{
  name = pp_span_trim (name);
  gboolean quoted = name.length > 2 && *name.data == '"' && pp_span_ends_with (name, "\"");
  return quoted ? (PpSpan){ name.data + 1, name.length - 2 } : name;
}

static guint
intern (Reader *self, PpSpan name)
{
  return pp_graph_intern_vertex (self->graph, pp_routines_intern (&self->part->stacks->routines, name, GROUPS), FALSE);
}

static double *
get_arc_row (Reader *self, guint caller, guint callee)
{
  return pp_graph_get_arc_row (self->graph, pp_graph_intern_arc (self->graph, caller, callee));
}

/* Takes the name, and leaves the values in @line. */
static PpSpan
take_name (const Reader *self, PpSpan *line)
{
  const char *limit = line->data + MIN (self->values_start, line->length);
  gboolean is_flagged = pp_span_starts_with (*line, "* ") || pp_span_starts_with (*line, "! ");
  PpSpan name = { line->data + is_flagged, 0 }, rest = *line = pp_span_after (*line, is_flagged);
  for (PpSpan word; word = pp_span_take_word (&rest), word.length > 0 && pp_span_end (word) <= limit; *line = rest)
    name.length = pp_span_end (word) - name.data;
  return pp_span_trim (name);
}

static gboolean
read_values (Reader *self, PpSpan text, guint vertex, double *calls, GError **error)
{
  double recursive = 0, *row = pp_graph_get_vertex_row (self->graph, vertex);
  if (self->has_on_column)
    pp_span_take_word (&text);
  if (!pp_take_number (&text, &row[PP_COLUMN_CALLS])
      || !(pp_take_number (&text, &recursive) || pp_span_is (pp_span_take_word (&text), "-")))
    return fail_damaged (error);
  *calls = row[PP_COLUMN_CALLS] - recursive;
  if (recursive > 0)
    get_arc_row (self, vertex, vertex)[PP_COLUMN_CALLS] = recursive;

  for (guint i = 0; i < self->columns->len; i++)
    {
      guint metric = g_array_index (self->columns, guint, i);
      PpSpan word = pp_span_take_word (&text);
      double value;
      if (metric == PP_NONE)
        continue;
      if (!pp_take_number (&word, &value))
        return fail_damaged (error);
      row[PP_COLUMN_INCLUSIVE (metric)]
          = value * (g_array_index (self->part->metrics, PpMetric, metric).unit.is_time ? 1e6 : 1);
    }
  return TRUE;
}

static gboolean
read_timer (Reader *self, PpSpan line, GError **error)
{
  PpSpan values = line, name = take_name (self, &values);
  if (name.length == 0)
    return fail_damaged (error);
  Mention timer = { intern (self, unquote (name)), name.data - line.data };
  double calls = NAN;
  if (!read_values (self, values, timer.vertex, &calls, error))
    return FALSE;

  GArray *above = self->mentions;
  self->unnested |= timer.number == 0;
  while (above->len > 0 && g_array_index (above, Mention, above->len - 1).number >= timer.number)
    g_array_set_size (above, above->len - 1);
  if (above->len > 0)
    get_arc_row (self, g_array_index (above, Mention, above->len - 1).vertex, timer.vertex)[PP_COLUMN_CALLS]
        = *line.data == '*' ? NAN : calls;
  g_array_append_val (above, timer);

  if (*line.data == '*' && self->part->note == NULL)
    self->part->note
        = g_strdup (_ ("Some timers have several parents, whose exclusive values are estimated from the calls."));
  return TRUE;
}

/* A list has the parents and then the timer itself, each after its calls, and ends with an empty line. */
static void
read_parent (Reader *self, PpSpan line)
{
  GArray *list = self->mentions;
  Mention mention = { PP_NONE };
  if (pp_take_number (&line, &mention.number))
    {
      /* Not all are timers: ORPHAN and GPTL_ROOT stand for no parent. */
      if (pp_spellings_find (&self->part->stacks->routines.known, unquote (line), GROUPS) != PP_NONE)
        mention.vertex = intern (self, unquote (line));
      g_array_append_val (list, mention);
      return;
    }

  guint timer = list->len > 0 ? g_array_index (list, Mention, list->len - 1).vertex : PP_NONE;
  for (guint i = 0; timer != PP_NONE && i + 1 < list->len; i++)
    {
      const Mention *parent = &g_array_index (list, Mention, i);
      if (parent->vertex != PP_NONE)
        get_arc_row (self, parent->vertex, timer)[PP_COLUMN_CALLS] = parent->number;
    }
  g_array_set_size (list, 0);
}

static void
find_exclusive_values (PpGraph *graph)
{
  pp_graph_share_by_calls (graph);
  for (guint v = 0; v < graph->vertices->len; v++)
    {
      double *row = pp_graph_get_vertex_row (graph, v);
      row[PP_COLUMN_CHILDREN] = 0;
      for (guint m = 0; m < graph->n_metrics; m++)
        row[PP_COLUMN_EXCLUSIVE (m)] = row[PP_COLUMN_INCLUSIVE (m)];
    }
  for (guint a = 0; a < graph->arcs->len; a++)
    {
      const double *arc = pp_graph_get_arc_row (graph, a);
      double *caller = pp_graph_get_vertex_row (graph, g_array_index (graph->arcs, PpArc, a).caller);
      caller[PP_COLUMN_CHILDREN] += arc[PP_COLUMN_CALLS];
      /* Rounding and estimates can make the children seem longer than their parent. */
      for (guint m = 0; m < graph->n_metrics; m++)
        if (!isnan (arc[PP_COLUMN_INCLUSIVE (m)]))
          caller[PP_COLUMN_EXCLUSIVE (m)] = fmax (caller[PP_COLUMN_EXCLUSIVE (m)] - arc[PP_COLUMN_INCLUSIVE (m)], 0);
    }
  pp_graph_share_by_calls (graph);
}

static gboolean
finish (Reader *self, GError **error)
{
  if (self->place == BEFORE_HEADING || self->place == IN_TABLE)
    return pp_fail (error, PP_ERROR_DAMAGED, _ ("The file ends within the table of thread %u"), self->thread);
  if (self->place == IN_PARENTS)
    read_parent (self, pp_span (""));
  for (guint t = 0; t < self->part->threads->len && !self->unnested; t++)
    find_exclusive_values (((PpPartThread *)self->part->threads->pdata[t])->graph);
  return self->part->threads->len > 0
         || pp_fail (error, PP_ERROR_NO_DATA, _ ("The file has no line “Stats for thread 0:”"));
}

static gboolean
take_line (gpointer data, PpSpan line, GError **error)
{
  Reader *self = data;
  if (line.data == NULL)
    return finish (self, error);

  PpSpan text = pp_span_trim (line);
  Place before = self->place;
  if (parse_title (text, TABLE_TITLE, &self->thread))
    self->place = BEFORE_HEADING;
  else if (parse_title (text, PARENTS_TITLE, &self->thread))
    {
      self->graph = g_hash_table_lookup (self->graphs, GUINT_TO_POINTER (self->thread));
      self->place = self->graph != NULL ? IN_PARENTS : IN_TEXT;
    }
  else if (pp_span_starts_with (text, "Overhead sum") || pp_span_starts_with (text, "Total calls")
           || pp_span_starts_with (text, "Same stats sorted"))
    self->place = IN_TEXT;
  else if (self->place == IN_PARENTS)
    read_parent (self, text);
  else if (self->place != IN_TEXT && text.length > 0)
    return (self->place == IN_TABLE ? read_timer : read_heading) (self, line, error);

  if (self->place != before)
    g_array_set_size (self->mentions, 0);
  return TRUE;
}

static gboolean
read_part (PpPart *part, PpInput *input, GError **error)
{
  g_autoptr (GHashTable) graphs = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) mentions = g_array_new (FALSE, FALSE, sizeof (Mention));
  Reader reader = { part, .graphs = graphs, .columns = columns, .mentions = mentions };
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
  head.length = MIN (head.length, PP_HEAD_SIZE);
  return pp_span_find (head, TABLE_TITLE "0:") != NULL || pp_span_find (head, "GPTL was built with") != NULL
         || pp_span_find (head, "Underlying timing routine was") != NULL;
}

const PpFormat pp_format_gptl = {
  .names = PP_NAMES ("gptl"),
  .patterns = PP_PATTERNS ({ "timing.#", 7 }, { "*_timing.#", 7 }),
  .join = PP_JOIN_SHAPE,
  .profiler = "GPTL",
  .sniff = sniff,
  .read = read_run,
};
