#include "io/other/cube/anchor.h"

#include "io/text/number.h"

typedef struct
{
  guint id, line, end_line;
  char *file, *name, *paradigm;
} Region;

typedef struct
{
  PpCubeAnchor *anchor;
  PpBuilder *builder;
  GString *text;
  GHashTable *routines; /* by the id of their region */
  Region region;
  guint call; /* the open one, or PP_NONE */
  char *host;
  PpThreadId next_thread;
  GHashTable *next_contexts; /* by rank: a process and its accelerators may share one */
} Parser;

static void
metric_clear (PpCubeMetric *self)
{
  g_free (self->id);
  g_free (self->type);
  g_free (self->name);
  g_free (self->unique_name);
  g_free (self->value_type);
  g_free (self->unit);
}

static void
location_clear (PpCubeLocation *self)
{
  g_free (self->name);
  g_free (self->host);
}

static void
region_clear (Region *self)
{
  g_free (self->file);
  g_free (self->name);
  g_free (self->paradigm);
  *self = (Region){ 0 };
}

void
pp_cube_anchor_free (PpCubeAnchor *self)
{
  g_array_unref (self->metrics);
  g_array_unref (self->calls);
  g_array_unref (self->locations);
  pp_stacks_free (self->stacks);
  g_free (self);
}

typedef struct
{
  const char **names, **values;
} Attributes;

static const char *
get_text (Attributes attributes, const char *name)
{
  for (guint i = 0; attributes.names[i] != NULL; i++)
    if (g_ascii_strcasecmp (attributes.names[i], name) == 0)
      return attributes.values[i];
  return "";
}

/* PP_NONE unless it is a whole number from 0 up. */
static guint
parse_count (const char *text)
{
  PpSpan span = pp_span (text);
  guint count;
  return pp_take_count (&span, &count) ? count : PP_NONE;
}

static void
start_call (Parser *self, guint region, GError **error)
{
  GArray *calls = self->anchor->calls;
  gpointer routine;
  if (!g_hash_table_lookup_extended (self->routines, GUINT_TO_POINTER (region), NULL, &routine))
    {
      pp_fail (error, PP_ERROR_DAMAGED, _ ("A call is to a region that is not defined"));
      return;
    }
  guint above = self->call != PP_NONE ? g_array_index (calls, PpCubeCall, self->call).node : PP_NONE;
  PpCubeCall call = { self->call, 0, pp_stacks_descend (self->anchor->stacks, above, GPOINTER_TO_UINT (routine)) };
  self->call = calls->len;
  g_array_append_val (calls, call);
}

static void
start_element (GMarkupParseContext *context, const char *element, const char **names, const char **values,
               gpointer data, GError **error)
{
  Parser *self = data;
  Attributes attributes = { names, values };
  const GSList *above = g_markup_parse_context_get_element_stack (context)->next;
  g_string_truncate (self->text, 0);
  if (g_str_equal (element, "cnode"))
    start_call (self, parse_count (get_text (attributes, "calleeId")), error);
  else if (g_str_equal (element, "region"))
    {
      region_clear (&self->region);
      self->region = (Region){ parse_count (get_text (attributes, "id")), parse_count (get_text (attributes, "begin")),
                               parse_count (get_text (attributes, "end")), g_strdup (get_text (attributes, "mod")) };
    }
  else if (g_str_equal (element, "metric"))
    {
      PpCubeMetric metric = { g_strdup (get_text (attributes, "id")), g_strdup (get_text (attributes, "type")) };
      g_array_append_val (self->anchor->metrics, metric);
    }
  else if (g_str_equal (element, "location") || g_str_equal (element, "thread"))
    {
      PpCubeLocation location
          = { parse_count (get_text (attributes, "id")), self->next_thread, NULL, g_strdup (self->host) };
      g_array_append_val (self->anchor->locations, location);
      self->next_thread.thread++;
    }
  else if (g_str_equal (element, "attr") && above != NULL && above->next == NULL)
    pp_builder_set_metadata (self->builder, get_text (attributes, "key"), get_text (attributes, "value"));
}

static void
end_region (Parser *self)
{
  const Region *region = &self->region;
  g_autoptr (GString) name = g_string_new (region->name);
  if (region->file != NULL && *region->file != '\0' && region->line != PP_NONE && region->line > 0
      && !g_str_has_prefix (name->str, "!$omp"))
    g_string_append_printf (name, " [{%s} {%u,1}-{%u,1}]", region->file, region->line,
                            region->end_line != PP_NONE ? MAX (region->line, region->end_line) : region->line);

  g_autofree char *group = g_ascii_strup (region->paradigm != NULL ? region->paradigm : "CUBE_DEFAULT", -1);
  guint routine = pp_routines_intern (&self->anchor->stacks->routines, pp_span_of_string (name), pp_span (group));
  g_hash_table_insert (self->routines, GUINT_TO_POINTER (region->id), GUINT_TO_POINTER (routine));
}

static void
start_process (Parser *self, guint rank)
{
  gpointer key = GUINT_TO_POINTER (rank != PP_NONE ? rank : 0);
  guint context = GPOINTER_TO_UINT (g_hash_table_lookup (self->next_contexts, key));
  g_hash_table_insert (self->next_contexts, key, GUINT_TO_POINTER (context + 1));
  self->next_thread = (PpThreadId){ GPOINTER_TO_UINT (key), context, 0 };
}

#define LAST(array, Type) (&g_array_index ((array), Type, (array)->len - 1))

/* Where the text of @element within @parent is kept, or NULL. */
static char **
find_field (Parser *self, const char *parent, const char *element)
{
  gboolean is_name = g_str_equal (element, "name");
  if (g_str_equal (parent, "region"))
    return is_name ? &self->region.name : g_str_equal (element, "paradigm") ? &self->region.paradigm : NULL;
  if (is_name && (g_str_equal (parent, "location") || g_str_equal (parent, "thread")))
    return &LAST (self->anchor->locations, PpCubeLocation)->name;
  if (is_name && (g_str_equal (parent, "systemtreenode") || g_str_equal (parent, "node")))
    return &self->host;
  if (!g_str_equal (parent, "metric"))
    return NULL;

  /* A metric's fields come before the metrics within it. */
  PpCubeMetric *metric = LAST (self->anchor->metrics, PpCubeMetric);
  return g_str_equal (element, "disp_name")   ? &metric->name
         : g_str_equal (element, "uniq_name") ? &metric->unique_name
         : g_str_equal (element, "dtype")     ? &metric->value_type
         : g_str_equal (element, "uom")       ? &metric->unit
                                              : NULL;
}

static void
end_element (GMarkupParseContext *context, const char *element, gpointer data, GError **error)
{
  Parser *self = data;
  const GSList *above = g_markup_parse_context_get_element_stack (context)->next;
  const char *parent = above != NULL ? above->data : "";
  char **field;
  if (g_str_equal (element, "cnode"))
    {
      PpCubeCall *call = &g_array_index (self->anchor->calls, PpCubeCall, self->call);
      call->end = self->anchor->calls->len;
      self->call = call->parent;
    }
  else if (g_str_equal (element, "region"))
    end_region (self);
  else if (g_str_equal (element, "rank") && (g_str_equal (parent, "locationgroup") || g_str_equal (parent, "process")))
    start_process (self, parse_count (self->text->str));
  else if ((field = find_field (self, parent, element)) != NULL)
    {
      /* Score-P puts the class of a host before its name. */
      gsize skipped = field == &self->host && g_str_has_prefix (self->text->str, "node ") ? strlen ("node ") : 0;
      g_free (*field);
      *field = g_strstrip (g_strdup (self->text->str + skipped));
    }
}

static void
take_text (GMarkupParseContext *context, const char *text, gsize length, gpointer data, GError **error)
{
  g_string_append_len (((Parser *)data)->text, text, (gssize)length);
}

static gboolean
check_locations (const GArray *locations, GError **error)
{
  for (guint i = 0; i < locations->len; i++)
    if (g_array_index (locations, PpCubeLocation, i).column >= locations->len)
      return pp_fail (error, PP_ERROR_DAMAGED, _ ("The ids of the locations do not count from 0"));
  return TRUE;
}

PpCubeAnchor *
pp_cube_anchor_parse (PpSpan xml, PpBuilder *builder, GError **error)
{
  g_autoptr (PpCubeAnchor) self = g_new (PpCubeAnchor, 1);
  *self = (PpCubeAnchor){ g_array_new (FALSE, FALSE, sizeof (PpCubeMetric)),
                          g_array_new (FALSE, FALSE, sizeof (PpCubeCall)),
                          g_array_new (FALSE, FALSE, sizeof (PpCubeLocation)), pp_stacks_new () };
  g_array_set_clear_func (self->metrics, (GDestroyNotify)metric_clear);
  g_array_set_clear_func (self->locations, (GDestroyNotify)location_clear);

  static const GMarkupParser callbacks = { start_element, end_element, take_text };
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GHashTable) routines = g_hash_table_new (NULL, NULL), next_contexts = g_hash_table_new (NULL, NULL);
  Parser parser = { self, builder, text, routines, .call = PP_NONE, .next_contexts = next_contexts };
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (
      &callbacks, G_MARKUP_TREAT_CDATA_AS_TEXT | G_MARKUP_PREFIX_ERROR_POSITION, &parser, NULL);
  g_autofree char *valid = g_utf8_make_valid (xml.data, (gssize)xml.length);
  gboolean done = g_markup_parse_context_parse (context, valid, -1, error)
                  && g_markup_parse_context_end_parse (context, error) && check_locations (self->locations, error);
  region_clear (&parser.region);
  g_free (parser.host);
  return done ? g_steal_pointer (&self) : NULL;
}
