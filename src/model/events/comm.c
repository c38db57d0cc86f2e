#include "model/events/comm.h"

#include "model/cube/profiler.h"
#include "model/events/events.h"
#include "model/text.h"

/* TAU records a message at both ends, and once more with its call path. For each pair of ranks only the first of
 * these that has any counts. */
typedef enum
{
  SOURCE_SENT,
  SOURCE_RECEIVED,
  SOURCE_SENT_ON_PATH,
  SOURCE_RECEIVED_ON_PATH,
  SOURCE_NONE,
} Source;

typedef struct
{
  Source source;
  gint32 peer;
  GPtrArray *callers; /* the layer names on its path, owned by the PpComm; or NULL */
} Message;

struct PpComm
{
  PpTrial *trial;
  Message *messages; /* by event */
  GPtrArray *layers; /* names */
};

typedef struct
{
  PpLink link;
  Source source;
} Record;

static Message
parse_message (const char *name, gsize length)
{
  static const char *const phrases[] = { [SOURCE_SENT] = "sent to node ", [SOURCE_RECEIVED] = "received from node " };
  for (Source source = SOURCE_SENT; source <= SOURCE_RECEIVED && g_str_has_prefix (name, "Message size"); source++)
    {
      const char *found = g_strstr_len (name, length, phrases[source]);
      const char *digits = found != NULL ? found + strlen (phrases[source]) : "";
      guint64 peer = g_ascii_strtoull (digits, NULL, 10);
      if (g_ascii_isdigit (*digits) && peer <= G_MAXINT32)
        return (Message){ name[length] != '\0' ? source + SOURCE_SENT_ON_PATH : source, peer };
    }
  return (Message){ SOURCE_NONE };
}

static GPtrArray *
intern_callers (PpComm *self, GHashTable *known, const char *event_name)
{
  g_auto (GStrv) path = NULL;
  GPtrArray *callers = g_ptr_array_new ();
  pp_event_split_name (event_name, &path);
  for (guint i = 0; path[i] != NULL; i++)
    {
      if (g_str_equal (path[i], ".TAU application"))
        continue;
      char *name = g_hash_table_lookup (known, path[i]);
      if (name == NULL)
        {
          name = g_strdup (path[i]);
          g_hash_table_add (known, name);
          g_ptr_array_add (self->layers, name);
        }
      g_ptr_array_add (callers, name);
    }
  return callers;
}

PpComm *
pp_comm_new (const PpTrial *trial, GError **error)
{
  if (!pp_trial_require_threads (trial, error))
    return NULL;

  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (PpComm) self = g_new (PpComm, 1);
  self->trial = pp_trial_ref (trial);
  self->messages = g_new0 (Message, pp_trial_get_n_events (trial));
  self->layers = g_ptr_array_new_with_free_func (g_free);

  gboolean found = FALSE;
  for (guint event = 0; event < pp_trial_get_n_events (trial); event++)
    {
      const char *name = pp_trial_get_event_name (trial, event);
      Message *message = &self->messages[event];
      *message = parse_message (name, pp_event_split_name (name, NULL));
      found |= message->source != SOURCE_NONE;
      if (message->source == SOURCE_SENT_ON_PATH || message->source == SOURCE_RECEIVED_ON_PATH)
        message->callers = intern_callers (self, known, name);
    }
  if (!found)
    {
      pp_fail_unmeasured (trial, error,
                          _ ("This run does not say who sent messages to whom. Rerun it with TAU_COMM_MATRIX=1."));
      return NULL;
    }
  g_ptr_array_sort (self->layers, pp_text_compare_pointed);
  g_ptr_array_insert (self->layers, 0, g_strdup ("All Paths"));
  return g_steal_pointer (&self);
}

void
pp_comm_free (PpComm *self)
{
  if (self == NULL)
    return;
  for (guint event = 0; event < pp_trial_get_n_events (self->trial); event++)
    g_clear_pointer (&self->messages[event].callers, g_ptr_array_unref);
  g_free (self->messages);
  g_ptr_array_unref (self->layers);
  pp_trial_unref (self->trial);
  g_free (self);
}

guint
pp_comm_get_n_layers (const PpComm *self)
{
  return self->layers->len;
}

const char *
pp_comm_get_layer_name (const PpComm *self, guint layer)
{
  return self->layers->pdata[layer];
}

static int
compare_links (gconstpointer a, gconstpointer b)
{
  const PpLink *x = a, *y = b;
  if (x->sender != y->sender)
    return x->sender < y->sender ? -1 : 1;
  return (x->receiver > y->receiver) - (x->receiver < y->receiver);
}

static GArray *
dup_records (const PpComm *self, guint layer)
{
  guint n_events = pp_trial_get_n_events (self->trial);
  g_autofree guint8 *wanted = g_new (guint8, n_events);
  for (guint event = 0; event < n_events; event++)
    {
      const Message *message = &self->messages[event];
      wanted[event] = layer == 0 ? message->source != SOURCE_NONE
                                 : message->callers != NULL
                                       && g_ptr_array_find (message->callers, self->layers->pdata[layer], NULL);
    }

  GArray *records = g_array_new (FALSE, FALSE, sizeof (Record));
  for (guint thread = 0; thread < pp_trial_get_n_threads (self->trial); thread++)
    {
      const PpCells *cells = pp_trial_get_cells (self->trial, thread);
      gint32 node = pp_trial_get_thread_id (self->trial, thread).node;
      for (guint i = 0; i < cells->n_events; i++)
        {
          const Message *message = &self->messages[cells->events[i]];
          if (!wanted[cells->events[i]] || !(cells->samples[i].count > 0))
            continue;
          gboolean sent = message->source == SOURCE_SENT || message->source == SOURCE_SENT_ON_PATH;
          Record record
              = { { sent ? node : message->peer, sent ? message->peer : node, cells->samples[i] }, message->source };
          g_array_append_val (records, record);
        }
    }
  return records;
}

GArray *
pp_comm_dup_links (const PpComm *self, guint layer)
{
  g_autoptr (GArray) records = dup_records (self, layer);
  g_array_sort (records, compare_links);

  GArray *links = g_array_new (FALSE, FALSE, sizeof (PpLink));
  for (guint i = 0; i < records->len;)
    {
      Record best = g_array_index (records, Record, i++);
      for (; i < records->len && compare_links (&best, &g_array_index (records, Record, i)) == 0; i++)
        {
          const Record *record = &g_array_index (records, Record, i);
          if (record->source < best.source)
            best = *record;
          else if (record->source == best.source)
            pp_samples_pool (&best.link.sizes, &record->link.sizes);
        }
      g_array_append_val (links, best.link);
    }
  return links;
}

GArray *
pp_comm_dup_selected_links (const PpSelection *selection, char **layer_name, GError **error)
{
  g_autoptr (PpComm) comm = pp_comm_new (selection->trial, error);
  if (comm == NULL)
    return NULL;

  guint layer = 0;
  const char *path = pp_selection_get_option (selection, "comm-path", "");
  if (*path != '\0' && !g_ptr_array_find_with_equal_func (comm->layers, path, g_str_equal, &layer))
    {
      pp_fail (error, PP_ERROR_NO_DATA, _ ("No message was recorded under “%s”."), path);
      return NULL;
    }
  g_autoptr (GArray) links = pp_comm_dup_links (comm, layer);
  if (links->len == 0)
    {
      pp_fail (error, PP_ERROR_NO_DATA, _ ("These threads recorded no messages."));
      return NULL;
    }
  if (layer_name != NULL)
    *layer_name = layer > 0 ? pp_event_dup_caller_label (selection->trial, path) : NULL;
  return g_steal_pointer (&links);
}

const PpLink *
pp_links_find (const GArray *links, gint32 sender, gint32 receiver)
{
  PpLink key = { sender, receiver };
  return links->len > 0 ? bsearch (&key, links->data, links->len, sizeof key, compare_links) : NULL;
}

PpTable *
pp_comm_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  static const struct
  {
    const char *key, *title;
    PpStatistic statistic;
  } columns[] = {
    { "messages", N_ ("Messages"), PP_STATISTIC_COUNT }, { "volume", N_ ("Volume"), PP_STATISTIC_TOTAL },
    { "min", N_ ("Min Size"), PP_STATISTIC_MIN },        { "max", N_ ("Max Size"), PP_STATISTIC_MAX },
    { "mean", N_ ("Mean Size"), PP_STATISTIC_MEAN },     { "stddev", N_ ("Std. Dev."), PP_STATISTIC_STDDEV },
  };
  g_autoptr (GArray) links = pp_comm_dup_selected_links (selection, NULL, error);
  if (links == NULL)
    return NULL;

  PpTable *table = pp_table_new (selection->trial, _ ("Communication Matrix"));
  pp_table_add_column (table, "sender", _ ("Sender"), PP_CELL_NUMBER, &pp_unit_plain, 0);
  pp_table_add_column (table, "receiver", _ ("Receiver"), PP_CELL_NUMBER, &pp_unit_plain, 0);
  for (guint i = 0; i < G_N_ELEMENTS (columns); i++)
    pp_table_add_column (table, columns[i].key, _ (columns[i].title), PP_CELL_NUMBER,
                         i == 0 ? &pp_unit_plain : &pp_unit_bytes, i < 2 ? PP_TABLE_BAR : 0);
  for (guint row = 0; row < links->len; row++)
    {
      const PpLink *link = &g_array_index (links, PpLink, row);
      pp_table_add_row (table)->thread = pp_trial_find_thread (selection->trial, (PpThreadId){ link->sender });
      pp_table_set_number (table, 0, link->sender);
      pp_table_set_number (table, 1, link->receiver);
      for (guint i = 0; i < G_N_ELEMENTS (columns); i++)
        pp_table_set_number (table, 2 + i, pp_samples_get_statistic (&link->sizes, columns[i].statistic));
    }
  return table;
}
