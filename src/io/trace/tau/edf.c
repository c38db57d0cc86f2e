/* Lines are: id group tag "name" kind. Nothing in a name is escaped, not even a line break. The count on the first
 * line is often wrong, and merging renumbers even TAU's own events, so those are known by name and tag. */
#include "io/trace/tau/edf.h"

#include "io/files/folder.h"
#include "io/text/number.h"
#include "io/trace/tau/record.h"

#define METADATA_SEPARATOR " | "

typedef struct
{
  double id, tag;
  PpSpan group, name, kind;
} Definition;

static void
entry_clear (PpEdfEntry *entry)
{
  g_free (entry->key);
  g_free (entry->value);
}

void
pp_edf_free (PpEdf *self)
{
  pp_index_clear (&self->ids);
  g_array_unref (self->entries);
  g_free (self);
}

static char *
dup_stem (const char *trace_path)
{
  const char *ending = g_strrstr (trace_path, ".trc");
  gboolean has_ending = ending != NULL && strchr (ending, G_DIR_SEPARATOR) == NULL;
  return has_ending ? g_strndup (trace_path, ending - trace_path) : g_strdup (trace_path);
}

gboolean
pp_trace_path_get_thread_id (const char *trace_path, PpThreadId *id)
{
  g_autofree char *stem = dup_stem (trace_path);
  return pp_path_get_thread_id (stem, id);
}

char *
pp_edf_dup_path (const char *trace_path)
{
  PpThreadId id;
  const char *slash = strrchr (trace_path, G_DIR_SEPARATOR);
  if (pp_trace_path_get_thread_id (trace_path, &id))
    return g_strdup_printf ("%.*sevents.%d.edf", slash != NULL ? (int)(slash + 1 - trace_path) : 0, trace_path,
                            id.node);
  g_autofree char *stem = dup_stem (trace_path);
  return g_strconcat (stem, ".edf", NULL);
}

/* The kind after the last quote of @line; its data is NULL if the name goes on. */
static PpSpan
find_kind (PpSpan line)
{
  static const char *const kinds[] = { "EntryExit", "TriggerValue", "par", "none" };
  const char *quote = memrchr (line.data, '"', line.length);
  PpSpan kind = pp_span_trim (pp_span_between (quote != NULL ? quote + 1 : pp_span_end (line), pp_span_end (line)));
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (pp_span_is (kind, kinds[i]))
      return kind;
  return (PpSpan){ NULL };
}

static gboolean
parse (PpSpan text, Definition *definition)
{
  const char *open = memchr (text.data, '"', text.length), *close = memrchr (text.data, '"', text.length);
  if (open == close)
    return FALSE;
  definition->name = pp_span_between (open + 1, close);
  definition->kind = find_kind (text);

  PpSpan head = pp_span_trim (pp_span_between (text.data, open));
  if (!pp_take_number (&head, &definition->id) || !(fabs (definition->id) <= G_MAXINT32))
    return FALSE;
  const char *tag_start = pp_span_end (head);
  while (tag_start > head.data && !g_ascii_isspace (tag_start[-1]))
    tag_start--;
  PpSpan tag = pp_span_between (tag_start, pp_span_end (head));
  definition->group = pp_span_between (head.data, tag_start);
  return pp_take_number (&tag, &definition->tag);
}

static PpEdfEntry
classify_event (PpSpan name, PpRecording *recording)
{
  PpSpan trimmed = pp_span_trim (name);
  gboolean is_size = pp_span_starts_with (trimmed, PP_EVENT_SENT) || pp_span_starts_with (trimmed, PP_EVENT_RECEIVED);
  gboolean is_total = pp_span_is (trimmed, PP_EVENT_SENT PP_EVENT_ALL_NODES)
                      || pp_span_is (trimmed, PP_EVENT_RECEIVED PP_EVENT_ALL_NODES);
  /* The sizes by node are computed from the messages, and would count twice. */
  if ((is_size && !is_total && pp_span_find (trimmed, " node") != NULL)
      || pp_span_starts_with (trimmed, "TauTraceClockOffset") || pp_span_is (trimmed, ".TAU <unknown event>"))
    return (PpEdfEntry){ PP_EDF_IGNORED };

  guint event = pp_recording_add_event (recording, name);
  const char *separator = pp_span_find (name, METADATA_SEPARATOR);
  if (separator == NULL)
    return (PpEdfEntry){ is_total ? PP_EDF_MESSAGE_SIZE : PP_EDF_EVENT, event };
  return (PpEdfEntry){ PP_EDF_METADATA, event, pp_span_dup (pp_span_trim (pp_span_between (name.data, separator))),
                       pp_span_dup (pp_span_trim (
                           pp_span_between (separator + strlen (METADATA_SEPARATOR), pp_span_end (name)))) };
}

static PpEdfEntry
classify (const Definition *definition, PpRecording *recording)
{
  if (definition->tag == PP_TAU_TAG_SEND || definition->tag == PP_TAU_TAG_RECEIVE)
    return (PpEdfEntry){ definition->tag == PP_TAU_TAG_SEND ? PP_EDF_SEND : PP_EDF_RECEIVE };
  if (pp_span_is (definition->kind, "EntryExit"))
    return (PpEdfEntry){ pp_span_is (definition->name, "FLUSH") ? PP_EDF_FLUSH : PP_EDF_FUNCTION,
                         pp_recording_add_function (recording, definition->name, definition->group) };
  if (!pp_span_is (definition->kind, "TriggerValue") || pp_span_starts_with (definition->name, "ONESIDED_MESSAGE"))
    return (PpEdfEntry){ PP_EDF_IGNORED };
  if (definition->tag == PP_TAU_TAG_COUNTER)
    return (PpEdfEntry){ PP_EDF_COUNTER, pp_recording_add_counter (recording, definition->name) };
  return classify_event (definition->name, recording);
}

static gboolean
add_definition (PpEdf *self, PpSpan text, PpRecording *recording, GError **error)
{
  Definition definition;
  if (!parse (text, &definition))
    return pp_fail (error, PP_ERROR_DAMAGED, _ ("Expected an event's id, group, tag, quoted name and kind"));
  /* TAU lists some of its own events twice. */
  if (pp_index_intern (&self->ids, (guint32)(gint32)definition.id) == self->entries->len)
    {
      PpEdfEntry entry = classify (&definition, recording);
      g_array_append_val (self->entries, entry);
    }
  return TRUE;
}

/* A name that lacks its end must not swallow the definitions after it. */
static gboolean
is_definition (PpSpan line)
{
  Definition definition;
  return find_kind (line).data != NULL && parse (line, &definition);
}

static gboolean
read_definitions (PpEdf *self, PpInput *input, PpRecording *recording, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  gboolean has_header = FALSE;
  for (PpSpan line; pp_input_read_line (input, &line, error);)
    {
      if (text->len > 0 && (line.data == NULL || text->len > PP_MAX_NAME_LENGTH || is_definition (line)))
        return pp_fail (error, PP_ERROR_DAMAGED, _ ("The definition before lacks its closing quote and kind"));
      if (line.data == NULL)
        return self->entries->len > 0
               || pp_fail (error, PP_ERROR_DAMAGED, "%s",
                           has_header ? _ ("The file defines no events") : _ ("The file is empty"));
      if (text->len == 0 && (pp_span_trim (line).length == 0 || pp_span_starts_with (pp_span_trim (line), "#")))
        continue;
      if (!has_header && pp_span_find (line, "_trace_events") == NULL)
        return pp_fail (error, PP_ERROR_DAMAGED, _ ("Expected a count and “dynamic_trace_events”"));
      if (has_header)
        g_string_append_c (g_string_append_len (text, line.data, line.length), '\n');
      has_header = TRUE;
      if (text->len == 0 || find_kind (line).data == NULL)
        continue;
      if (!add_definition (self, pp_span_of_string (text), recording, error))
        return FALSE;
      g_string_truncate (text, 0);
    }
  return FALSE;
}

PpEdf *
pp_edf_read (const char *path, PpRecording *recording, GError **error)
{
  g_autoptr (PpEdf) self = g_new0 (PpEdf, 1);
  self->entries = g_array_new (FALSE, FALSE, sizeof (PpEdfEntry));
  g_array_set_clear_func (self->entries, (GDestroyNotify)entry_clear);

  g_autoptr (PpInput) input = pp_input_new ();
  if (pp_input_open (input, path, error) && read_definitions (self, input, recording, error))
    return g_steal_pointer (&self);
  pp_input_prefix_error (input, error);
  return NULL;
}
