/* Valgrind's callgrind and cachegrind files. "key: value" lines describe a part, "key=name" lines say where we are,
 * and each other line has positions and then one cost for each event:
 *
 *   fn=(12) solve      a name is given a number once, and is "(12)" from then on
 *   16 20              a cost of solve's own
 *   cfn=(14) relax
 *   calls=3 50
 *   +1 400             after "calls=", the inclusive cost of these calls
 *
 * The inner levels of a recursion are called "solve'2". Their costs lie within those of the outermost level. */
#include "io/other/common/parts.h"
#include "io/text/number.h"

typedef enum
{
  OBJECT,
  SOURCE,
  FUNCTION,
} Kind;

typedef struct
{
  PpPart *part;
  PpGraph *graph;
  PpSpellings numbered; /* by number and kind: an index of names */
  GPtrArray *names;
  GString *scratch;
  const char *here[FUNCTION + 1], *called[FUNCTION + 1]; /* by Kind; what is not said of a callee is as here */
  guint vertex;
  guint arc; /* that the next costs belong to, or PP_NONE */
  guint n_positions;
  gboolean owes_totals;
  gboolean from_callgrind;
} Reader;

static gboolean
fail_damaged (GError **error)
{
  return pp_fail (error, PP_ERROR_DAMAGED, _ ("This line is not as callgrind writes it"));
}

static gboolean
resolve_name (Reader *self, Kind kind, PpSpan text, const char **name, GError **error)
{
  PpSpan number = { "", 0 }, kind_key = { (const char *)&kind, sizeof kind };
  if (text.length > 2 && *text.data == '(' && g_ascii_isdigit (text.data[1]))
    number = pp_span_take_word (&text);
  text = pp_span_trim (text);

  PpSpan key = number.length > 0 ? number : text;
  guint index = pp_spellings_find (&self->numbered, key, kind_key);
  /* Early versions left some objects without a name. */
  if (index == PP_NONE && kind == FUNCTION && number.length > 0 && text.length == 0)
    return pp_fail (error, PP_ERROR_DAMAGED, _ ("This line uses a number that was not given to a name"));
  if (index == PP_NONE)
    {
      index = self->names->len;
      pp_spellings_add (&self->numbered, key, kind_key, index);
      g_ptr_array_add (self->names, pp_span_dup (text));
    }
  else if (text.length > 0 && !pp_span_is (text, self->names->pdata[index]))
    return pp_fail (error, PP_ERROR_DAMAGED, _ ("This line gives a number to a second name"));
  *name = self->names->pdata[index];
  return TRUE;
}

static gboolean
is_known (const char *name)
{
  return name != NULL && *name != '\0' && !g_str_equal (name, "???");
}

static guint
intern_vertex (Reader *self, const char *object, const char *source, const char *function)
{
  const char *level = strrchr (function, '\''), *slash = is_known (object) ? strrchr (object, '/') : NULL;
  gboolean nested = level != NULL && level[1] != '\0' && level[1 + strspn (level + 1, "0123456789")] == '\0';
  const char *library = slash != NULL ? slash + 1 : is_known (object) ? object : "TAU_DEFAULT";

  GString *name = g_string_append_len (g_string_truncate (self->scratch, 0), function, nested ? level - function : -1);
  if (is_known (source))
    g_string_append (g_string_append (g_string_append (name, " [{"), source), "}]");
  else if (is_known (object) && g_str_has_prefix (function, "0x"))
    g_string_append_printf (name, " [%s]", library);
  guint routine = pp_routines_intern (&self->part->stacks->routines, pp_span_of_string (name), pp_span (library));

  guint n_before = self->graph->vertices->len, vertex = pp_graph_intern_vertex (self->graph, routine, nested);
  for (gsize column = PP_COLUMN_CHILDREN; vertex == n_before && column < PP_COLUMN_EXCLUSIVE (self->graph->n_metrics);
       column++)
    pp_graph_get_vertex_row (self->graph, vertex)[column] = 0;
  return vertex;
}

static gboolean
read_call (Reader *self, PpSpan text, GError **error)
{
  double calls;
  if (self->vertex == PP_NONE || self->called[FUNCTION] == NULL || !pp_take_number (&text, &calls))
    return fail_damaged (error);
  guint callee = intern_vertex (self, self->called[OBJECT] != NULL ? self->called[OBJECT] : self->here[OBJECT],
                                self->called[SOURCE] != NULL ? self->called[SOURCE] : self->here[SOURCE],
                                self->called[FUNCTION]);
  self->called[OBJECT] = self->called[SOURCE] = NULL;
  self->arc = pp_graph_intern_arc (self->graph, self->vertex, callee);
  pp_accumulate (&pp_graph_get_arc_row (self->graph, self->arc)[PP_COLUMN_CALLS], calls);
  pp_accumulate (&pp_graph_get_vertex_row (self->graph, callee)[PP_COLUMN_CALLS], calls);
  pp_graph_get_vertex_row (self->graph, self->vertex)[PP_COLUMN_CHILDREN] += calls;
  return TRUE;
}

static gboolean
read_place (Reader *self, PpSpan key, PpSpan value, GError **error)
{
  static const struct
  {
    const char *key;
    Kind kind;
  } keys[] = { { "fn", FUNCTION }, { "fl", SOURCE }, { "fi", SOURCE }, { "fe", SOURCE }, { "ob", OBJECT } };

  if (self->graph == NULL)
    return pp_fail (error, PP_ERROR_DAMAGED, _ ("The line “events:” is missing"));
  if (pp_span_is (key, "calls"))
    return read_call (self, value, error);

  /* The target of a jump may give a name its number too. */
  char prefix = key.length == 3 ? *key.data : '\0';
  const char *jumped;
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    if (pp_span_is (pp_span_after (key, prefix != '\0'), keys[i].key))
      {
        Kind kind = keys[i].kind;
        const char **name = prefix == '\0' ? &self->here[kind] : prefix == 'c' ? &self->called[kind] : &jumped;
        if (!resolve_name (self, kind, value, name, error))
          return FALSE;
        if (name == &self->here[FUNCTION])
          self->vertex = intern_vertex (self, self->here[OBJECT], self->here[SOURCE], *name);
      }
  return TRUE;
}

static gboolean
read_costs (Reader *self, PpSpan line, GError **error)
{
  if (self->vertex == PP_NONE)
    return fail_damaged (error);
  for (guint i = 0; i < self->n_positions; i++)
    pp_span_take_word (&line);

  double *own = pp_graph_get_vertex_row (self->graph, self->vertex);
  double *arc = self->arc != PP_NONE ? pp_graph_get_arc_row (self->graph, self->arc) : NULL;
  gboolean calls_itself = arc != NULL && g_array_index (self->graph->arcs, PpArc, self->arc).callee == self->vertex;
  for (guint m = 0; m < self->graph->n_metrics; m++)
    {
      /* Zeros at the end are left out. */
      double cost = 0;
      pp_take_number (&line, &cost);
      pp_accumulate (arc != NULL ? &arc[PP_COLUMN_INCLUSIVE (m)] : &own[PP_COLUMN_EXCLUSIVE (m)], cost);
      own[PP_COLUMN_INCLUSIVE (m)] += calls_itself ? 0 : cost;
    }
  self->arc = PP_NONE;
  self->owes_totals = self->from_callgrind;
  return pp_span_trim (line).length == 0 || fail_damaged (error);
}

static PpUnit
get_unit (PpSpan event)
{
  static const struct
  {
    const char *ending, *label;
  } units[] = { { "Ir", "instructions" }, { "Dr", "accesses" },        { "Dw", "accesses" },
                { "mr", "misses" },       { "mw", "misses" },          { "Bc", "branches" },
                { "Bi", "branches" },     { "Bcm", "mispredictions" }, { "Bim", "mispredictions" } };
  for (guint i = 0; i < G_N_ELEMENTS (units); i++)
    if (pp_span_ends_with (event, units[i].ending))
      return (PpUnit){ units[i].label, FALSE, TRUE };
  return (PpUnit){ "counts", FALSE, TRUE };
}

static gboolean
read_events (Reader *self, PpSpan text, GError **error)
{
  guint n = 0;
  for (PpSpan event; (event = pp_span_take_word (&text)).length > 0; n++)
    {
      PpUnit unit = get_unit (event);
      guint metric = pp_part_intern_metric (self->part, event, &unit, error);
      if (metric == PP_NONE)
        return FALSE;
      if (metric != n)
        return fail_damaged (error);
    }
  if (self->graph == NULL)
    self->graph = pp_part_add_thread (self->part, 0, TRUE)->graph;
  return (n > 0 && n == self->graph->n_metrics)
         || pp_fail (error, PP_ERROR_DAMAGED, _ ("All parts of a file must list the same events"));
}

static gboolean
read_heading (Reader *self, PpSpan key, PpSpan value, GError **error)
{
  if (pp_span_is (key, "events"))
    return read_events (self, value, error);
  if (pp_span_is (key, "positions"))
    for (self->n_positions = 0; self->n_positions < 3 && pp_span_take_word (&value).length > 0;)
      self->n_positions++;
  else if (pp_span_is (key, "totals"))
    self->owes_totals = FALSE;
  else if (pp_span_is (key, "cmd"))
    pp_part_add_attribute (self->part->metadata, "Command Line", value);
  else if (pp_span_is (key, "pid"))
    pp_part_add_attribute (self->part->metadata, "pid", value);
  else if (pp_span_is (key, "creator"))
    {
      pp_part_add_attribute (self->part->metadata, "Creator", value);
      self->from_callgrind = pp_span_starts_with (pp_span_trim (value), "callgrind");
    }
  return TRUE;
}

/* With --separate-recs=1, routines that call each other in a circle count their costs again at each turn. */
static void
limit_to_total (PpGraph *graph, guint metric)
{
  double total = 0;
  for (guint v = 0; v < graph->vertices->len; v++)
    total += pp_graph_get_vertex_row (graph, v)[PP_COLUMN_EXCLUSIVE (metric)];
  for (guint v = 0; v < graph->vertices->len; v++)
    {
      double *inclusive = &pp_graph_get_vertex_row (graph, v)[PP_COLUMN_INCLUSIVE (metric)];
      *inclusive = g_array_index (graph->vertices, PpVertex, v).nested ? NAN : MIN (*inclusive, total);
    }
}

/* cachegrind follows no calls. */
static void
forget_callees (PpGraph *graph)
{
  for (guint v = 0; v < graph->vertices->len; v++)
    {
      double *row = pp_graph_get_vertex_row (graph, v);
      row[PP_COLUMN_CHILDREN] = NAN;
      for (guint m = 0; m < graph->n_metrics; m++)
        row[PP_COLUMN_INCLUSIVE (m)] = NAN;
    }
}

static gboolean
finish (Reader *self, GError **error)
{

  if (self->vertex == PP_NONE)
    return pp_fail (error, PP_ERROR_NO_DATA, _ ("The file holds no costs"));
  for (guint m = 0; m < self->graph->n_metrics; m++)
    limit_to_total (self->graph, m);
  if (self->graph->arcs->len == 0)
    forget_callees (self->graph);
  pp_graph_share_by_inclusive (self->graph);
  return TRUE;
}

static gboolean
take_line (gpointer data, PpSpan line, GError **error)
{
  Reader *self = data;
  if (line.data == NULL)
    return (!self->owes_totals && self->arc == PP_NONE)
           || pp_fail (error, PP_ERROR_DAMAGED, _ ("The file ends before its line “totals:”"));
  line = pp_span_trim (line);
  if (line.length == 0 || *line.data == '#')
    return TRUE;
  if (!g_ascii_isalpha (*line.data))
    return read_costs (self, line, error);

  PpSpan key = { line.data, 0 };
  while (key.length < line.length && g_ascii_isalpha (line.data[key.length]))
    key.length++;
  char separator = key.length < line.length ? line.data[key.length] : '\0';
  if (separator != '=' && separator != ':')
    return fail_damaged (error);
  return (separator == '=' ? read_place : read_heading) (self, key, pp_span_after (line, key.length + 1), error);
}

/* Each file numbers its names anew. */
static gboolean
read_file (Reader *self, PpInput *input, GError **error)
{
  gboolean done = pp_part_read_lines (self->part, input, take_line, self, error);
  pp_spellings_clear (&self->numbered);
  return done || pp_input_prefix_error (input, error);
}

static gboolean
read_dump (Reader *self, const char *path, GError **error)
{
  g_autoptr (PpInput) input = pp_input_new ();
  return pp_input_open (input, path, error) ? read_file (self, input, error) : pp_input_prefix_error (input, error);
}

static gboolean
read_part (PpPart *part, PpInput *input, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) scratch = g_string_new (NULL);
  Reader reader = { part, .names = names, .scratch = scratch, .vertex = PP_NONE, .arc = PP_NONE, .n_positions = 1 };
  /* The number in the file's name is a process id. */
  part->rank = part->index;
  if (!read_file (&reader, input, error))
    return FALSE;
  for (guint i = 0; i < part->n_sequels; i++)
    if (!read_dump (&reader, part->sequels[i], error))
      return FALSE;
  return finish (&reader, error) || pp_input_prefix_error (input, error);
}

static gboolean
read_run (PpReading *reading, GError **error)
{
  return pp_parts_read (reading, read_part, error);
}

static gboolean
sniff (PpSpan head)
{
  for (head.length = MIN (head.length, PP_HEAD_SIZE); head.length > 0;)
    {
      PpSpan line = pp_span_take_line (&head);
      if (pp_span_is (line, "# callgrind format") || pp_span_starts_with (line, "creator: callgrind")
          || pp_span_starts_with (line, "events: "))
        return TRUE;
    }
  return FALSE;
}

const PpFormat pp_format_callgrind = {
  .names = PP_NAMES ("callgrind", "cachegrind"),
  .patterns = PP_PATTERNS ({ "callgrind.out.#", 6 }, { "cachegrind.out.#", 6 }, { "*.callgrind", 6 },
                           { "callgrind.out.#.#", 6, "callgrind.out.#" }),
  .join = PP_JOIN_SHAPE,
  .profiler = "Valgrind",
  .sniff = sniff,
  .read = read_run,
};
