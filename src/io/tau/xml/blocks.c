#include "io/tau/xml/blocks.h"

#include "io/tau/xml/markup.h"
#include "io/tau/xml/slab.h"
#include "io/text/number.h"
#include "model/cube/builder.h"

struct PpXmlParser
{
  GStringChunk *strings; /* interned, since every thread repeats them */
  PpSlabs slabs;
  GString *scratch, *terminated;
  GArray *attributes, *definitions, *metrics, *numbers;
  PpSpan text; /* what is left of the root */
};

static const struct
{
  const char *name;
  PpSummary summary;
} summaries[] = {
  { "total", PP_THREAD_TOTAL },
  { "mean_all", PP_THREAD_MEAN },
  { "mean_no_null", PP_THREAD_MEAN_PRESENT },
  { "stddev_all", PP_THREAD_STDDEV },
  { "stddev_no_null", PP_THREAD_STDDEV_PRESENT },
  { "min_no_null", PP_THREAD_MIN_PRESENT },
  { "max_no_null", PP_THREAD_MAX },
};

void
pp_xml_block_empty (PpXmlBlock *self)
{
  g_clear_pointer (&self->items, pp_slabs_free_copy);
  g_clear_pointer (&self->rows, pp_slabs_free_copy);
  g_clear_pointer (&self->atomics, pp_slabs_free_copy);
}

void
pp_xml_block_free (PpXmlBlock *self)
{
  if (self == NULL)
    return;
  pp_xml_block_empty (self);
  g_free (self);
}

PpXmlParser *
pp_xml_parser_new (void)
{
  PpXmlParser *self = g_new0 (PpXmlParser, 1);
  self->strings = g_string_chunk_new (1 << 16);
  self->scratch = g_string_new (NULL);
  self->terminated = g_string_new (NULL);
  self->attributes = g_array_new (FALSE, FALSE, sizeof (PpAttribute));
  self->definitions = g_array_new (FALSE, FALSE, sizeof (PpXmlDefinition));
  self->metrics = g_array_new (FALSE, FALSE, sizeof (guint));
  self->numbers = g_array_new (FALSE, FALSE, sizeof (double));
  return self;
}

void
pp_xml_parser_free (PpXmlParser *self)
{
  g_string_chunk_free (self->strings);
  pp_slabs_clear (&self->slabs);
  g_string_free (self->scratch, TRUE);
  g_string_free (self->terminated, TRUE);
  g_array_unref (self->attributes);
  g_array_unref (self->definitions);
  g_array_unref (self->metrics);
  g_array_unref (self->numbers);
  g_free (self);
}

guint
pp_xml_count_lines (PpSpan text)
{
  guint n = 0;
  for (const char *at = text.data, *end = pp_span_end (text); (at = memchr (at, '\n', end - at)) != NULL; at++)
    n++;
  return n;
}

static const char *
intern (PpXmlParser *self, PpSpan text)
{
  g_string_append_len (g_string_truncate (self->terminated, 0), text.data, text.length);
  return g_string_chunk_insert_const (self->strings, self->terminated->str);
}

/* Names defined for all threads come only once, and can be most of the file. */
static const char *
take_name (PpXmlParser *self, const PpXmlBlock *definitions)
{
  PpSpan name = pp_markup_take_text (&self->text, "</name>", self->scratch);
  if (g_str_equal (definitions->key, PP_XML_ALL_THREADS))
    return g_string_chunk_insert_len (self->strings, name.data, name.length);
  return intern (self, name);
}

static const char *
take_text (PpXmlParser *self, const char *end_tag)
{
  return intern (self, pp_markup_take_text (&self->text, end_tag, self->scratch));
}

/* Empties @array into memory of just its size. */
static gpointer
move_out (PpXmlParser *self, GArray *array)
{
  gpointer copy = pp_slabs_copy (&self->slabs, array->data, (gsize)array->len * g_array_get_element_size (array));
  g_array_set_size (array, 0);
  return copy;
}

static void
set_items (PpXmlParser *self, PpXmlBlock *block, GArray *items)
{
  pp_slabs_free_copy (block->items);
  block->n_items = items->len;
  block->items = move_out (self, items);
}

static gboolean
get_id (const PpTag *tag, const char *name, guint *id, GError **error)
{
  PpSpan text = pp_tag_get_attribute (tag, name);
  return pp_take_count (&text, id)
         || pp_fail (error, PP_ERROR_DAMAGED, _ ("The attribute “%s” must be a number"), name);
}

static gboolean
fail_unclosed (const char *element, GError **error)
{
  return pp_fail (error, PP_ERROR_DAMAGED, _ ("The element <%s> has no end"), element);
}

static void
add_attribute (PpSpan key, PpSpan value, gpointer data)
{
  PpXmlParser *self = data;
  PpAttribute attribute = { intern (self, key), intern (self, value) };
  g_array_append_val (self->attributes, attribute);
}

static gboolean
parse_thread (PpXmlParser *self, PpTag tag, PpXmlBlock *block, GError **error)
{
  guint node = 0, context = 0, thread = 0;
  block->key = intern (self, pp_tag_get_attribute (&tag, "id"));
  gboolean never_started_mpi = pp_span_is (pp_tag_get_attribute (&tag, "node"), "-1");
  if ((!never_started_mpi && !get_id (&tag, "node", &node, error)) || !get_id (&tag, "context", &context, error)
      || !get_id (&tag, "thread", &thread, error))
    return FALSE;
  block->id = (PpThreadId){ node, context, thread };
  if (tag.attributes.length > 0 && pp_span_end (tag.attributes)[-1] == '/')
    return TRUE;

  g_array_set_size (self->attributes, 0);
  while (pp_markup_take_tag (&self->text, &tag))
    if (pp_span_is (tag.name, "metadata"))
      pp_markup_take_metadata (&self->text, add_attribute, self);
    else if (pp_span_is (tag.name, "/thread"))
      {
        set_items (self, block, self->attributes);
        return TRUE;
      }
  return fail_unclosed ("thread", error);
}

static gboolean
parse_definitions (PpXmlParser *self, PpTag tag, PpXmlBlock *block, GError **error)
{
  static const char *const kinds[]
      = { [PP_XML_METRIC] = "metric", [PP_XML_FUNCTION] = "event", [PP_XML_EVENT] = "userevent" };
  block->key = intern (self, pp_tag_get_attribute (&tag, "thread"));
  GArray *all = g_array_set_size (self->definitions, 0);
  PpXmlDefinition *last = NULL;
  while (pp_markup_take_tag (&self->text, &tag))
    if (last != NULL && pp_span_is (tag.name, "name"))
      last->name = take_name (self, block);
    else if (last != NULL && pp_span_is (tag.name, "group"))
      last->groups = take_text (self, "</group>");
    else if (pp_span_is (tag.name, "/definitions"))
      {
        set_items (self, block, all);
        return TRUE;
      }
    else
      for (gsize kind = 0; kind < G_N_ELEMENTS (kinds); kind++)
        if (pp_span_is (tag.name, kinds[kind]))
          {
            g_array_append_vals (all, &(PpXmlDefinition){ kind, 0, "", "" }, 1);
            last = &g_array_index (all, PpXmlDefinition, all->len - 1);
            if (!get_id (&tag, "id", &last->id, error))
              return FALSE;
          }
  return fail_unclosed ("definitions", error);
}

/* Rows of @width numbers, up to the next tag. */
static gboolean
parse_rows (PpXmlParser *self, guint width, double **rows, gsize *n_rows, GError **error)
{
  const char *end = memchr (self->text.data, '<', self->text.length), *root_end = pp_span_end (self->text);
  PpSpan text = pp_span_between (self->text.data, end != NULL ? end : root_end);
  gsize n = 0;
  for (;; n++)
    {
      if (self->numbers->len < (n + 1) * width)
        g_array_set_size (self->numbers, (n + 1) * width);
      if (!pp_take_numbers (&text, &g_array_index (self->numbers, double, n *width), width))
        break;
    }
  text = pp_span_trim (text);
  self->text = pp_span_between (text.data, root_end);
  if (text.length > 0)
    return pp_fail (error, PP_ERROR_DAMAGED, _ ("Expected a row of %u numbers"), width);
  if (*n_rows > 0)
    return pp_fail (error, PP_ERROR_DAMAGED, _ ("A profile has two tables of the same kind"));
  *rows = pp_slabs_copy (&self->slabs, self->numbers->data, n * width * sizeof (double));
  *n_rows = n;
  return TRUE;
}

static gboolean
parse_intervals (PpXmlParser *self, const PpTag *tag, PpXmlBlock *block, GError **error)
{
  PpSpan list = pp_tag_get_attribute (tag, "metrics");
  g_array_set_size (self->metrics, 0);
  for (guint id; self->metrics->len < PP_MAX_METRICS && pp_take_count (&list, &id);)
    g_array_append_val (self->metrics, id);
  if (pp_span_trim (list).length > 0)
    return pp_fail (error, PP_ERROR_DAMAGED, _ ("The attribute “metrics” must list at most %d numbers"),
                    PP_MAX_METRICS);
  set_items (self, block, self->metrics);
  return parse_rows (self, 1 + PP_COLUMN_EXCLUSIVE (block->n_items), &block->rows, &block->n_rows, error);
}

static gint64
take_timestamp (PpXmlParser *self)
{
  PpSpan text = pp_markup_take_text (&self->text, "</timestamp>", self->scratch);
  double time;
  return pp_take_number (&text, &time) && fabs (time) < 0x1p63 ? (gint64)time : 0;
}

/* Summaries have the same elements, with "derived" before their names. */
static gboolean
parse_profile (PpXmlParser *self, PpXmlBlock *block, GError **error)
{
  for (PpTag tag; pp_markup_take_tag (&self->text, &tag);)
    if (pp_span_starts_with (tag.name, "/"))
      {
        if (pp_span_ends_with (tag.name, "profile"))
          return TRUE;
      }
    else if (pp_span_is (tag.name, "name"))
      block->name = take_text (self, "</name>");
    else if (pp_span_is (tag.name, "timestamp"))
      block->timestamp = take_timestamp (self);
    else if ((pp_span_ends_with (tag.name, "interval_data") && !parse_intervals (self, &tag, block, error))
             || (pp_span_ends_with (tag.name, "atomic_data")
                 && !parse_rows (self, PP_XML_ATOMIC_WIDTH, &block->atomics, &block->n_atomics, error)))
      return FALSE;
  return fail_unclosed ("profile", error);
}

/* Whether @tag starts a block, whose type is then set. */
static gboolean
classify (const PpTag *tag, PpXmlBlock *block)
{
  static const char *const elements[]
      = { [PP_XML_THREAD] = "thread", [PP_XML_DEFINITIONS] = "definitions", [PP_XML_PROFILE] = "profile" };
  for (block->type = 0; block->type < G_N_ELEMENTS (elements); block->type++)
    if (pp_span_is (tag->name, elements[block->type]))
      return TRUE;

  block->type = PP_XML_SUMMARY;
  for (gsize i = 0; i < G_N_ELEMENTS (summaries) && pp_span_ends_with (tag->name, "derivedprofile"); i++)
    if (pp_span_is (pp_tag_get_attribute (tag, "derivedentity"), summaries[i].name))
      {
        block->summary = summaries[i].summary;
        return TRUE;
      }
  return FALSE;
}

static gboolean
parse_block (PpXmlParser *self, const PpTag *tag, PpXmlBlock *block, GError **error)
{
  if (block->type == PP_XML_THREAD)
    return parse_thread (self, *tag, block, error);
  if (block->type == PP_XML_DEFINITIONS)
    return parse_definitions (self, *tag, block, error);
  block->key = intern (self, pp_tag_get_attribute (tag, "thread"));
  return parse_profile (self, block, error);
}

gboolean
pp_xml_parse_root (PpXmlParser *self, PpSpan root, GPtrArray *blocks, guint *n_lines, GError **error)
{
  const char *counted = root.data, *hole = memchr (root.data, '\0', root.length);
  if (hole != NULL)
    {
      /* A file system that lost a block gives zeros for it, which would pass for white space. */
      *n_lines = pp_xml_count_lines (pp_span_between (root.data, hole));
      return pp_fail (error, PP_ERROR_DAMAGED, _ ("A part of the file was lost: it has zero bytes here"));
    }

  gboolean whole = TRUE;
  self->text = root;
  *n_lines = 0;
  for (PpTag tag; whole && pp_markup_take_tag (&self->text, &tag);)
    {
      PpXmlBlock start = { 0 };
      if (!classify (&tag, &start))
        continue;
      start.line = *n_lines += pp_xml_count_lines (pp_span_between (counted, tag.name.data));
      counted = tag.name.data;

      PpXmlBlock *block = g_memdup2 (&start, sizeof start);
      whole = parse_block (self, &tag, block, error);
      if (whole)
        g_ptr_array_add (blocks, block);
      else
        pp_xml_block_free (block);
    }
  *n_lines += pp_xml_count_lines (pp_span_between (counted, whole ? pp_span_end (root) : self->text.data));
  return whole;
}
