#include "trace/script.h"

enum
{
  INIT = 60000,
  SEND = 60007,
  RECEIVE = 60008,
  UNDEFINED = 12345,
};

typedef struct
{
  PpTauLayout layout;
  GString *definitions, *records;
  GPtrArray *defined;
  PpTauRecord now;
} Script;

static void
put (Script *self, gint32 id, gint64 parameter, guint16 node)
{
  PpTauWideRecord wide = { id, node, self->now.thread, parameter, self->now.time };
  if (self->layout.swapped)
    wide = (PpTauWideRecord){ (gint64)GUINT64_SWAP_LE_BE (wide.id), GUINT16_SWAP_LE_BE (wide.node),
                              GUINT16_SWAP_LE_BE (wide.thread), (gint64)GUINT64_SWAP_LE_BE (wide.parameter),
                              GUINT64_SWAP_LE_BE (wide.time) };
  PpTauRecord narrow = { self->layout.swapped ? (gint32)GUINT32_SWAP_LE_BE (id) : id, wide.node, wide.thread,
                         wide.parameter, wide.time };
  char bytes[sizeof wide] = { 0 };
  if (self->layout.size == sizeof narrow)
    memcpy (bytes, &narrow, sizeof narrow);
  else
    {
      memcpy (bytes, &wide, sizeof wide);
      memset (bytes + offsetof (PpTauWideRecord, thread) + sizeof wide.thread, 0, sizeof (guint32));
    }
  g_string_append_len (self->records, bytes, (gssize)self->layout.size);
}

static gint32
define (Script *self, const char *name, int tag, const char *kind)
{
  guint position;
  if (g_ptr_array_find_with_equal_func (self->defined, name, g_str_equal, &position))
    return (gint32)position + 1;
  g_ptr_array_add (self->defined, g_strdup (name));
  g_string_append_printf (self->definitions, "%u %s %d \"%s\" %s\n", self->defined->len,
                          g_str_has_prefix (name, "MPI_") ? "MPI" : "TAU_USER", tag, name, kind);
  return (gint32)self->defined->len;
}

static gint64
to_number (const char *word)
{
  return g_ascii_strtoll (word, NULL, 10);
}

static void
put_line (Script *self, char **words)
{
  guint16 node = self->now.node;
  self->now.time = SCRIPT_START + to_number (words[0]);
  if (self->records->len == 0)
    put (self, INIT, PP_TAU_INIT_PARAMETER, node);

  if (g_str_equal (words[1], "+") || g_str_equal (words[1], "-"))
    put (self, define (self, words[2], 0, "EntryExit"), words[1][0] == '+' ? 1 : -1, node);
  else if (g_str_equal (words[1], "value") || g_str_equal (words[1], "read"))
    put (self, define (self, words[2], words[1][0] == 'r', "TriggerValue"), to_number (words[3]), node);
  else if (g_str_equal (words[1], "undefined"))
    put (self, UNDEFINED, 1, node);
  else
    put (self, g_str_equal (words[1], "send") ? SEND : RECEIVE,
         (gint64)pp_tau_message_pack ((PpChannel){ (gint32)to_number (words[2]), to_number (words[3]) },
                                      to_number (words[4])),
         words[5] != NULL ? to_number (words[5]) : node);
}

static void
end_thread (Script *self)
{
  if (self->records->len == 0)
    return;
  g_autofree char *trc = g_strdup_printf ("run/tautrace.%u.0.%u.trc", self->now.node, self->now.thread),
                  *edf = g_strdup_printf ("run/events.%u.edf", self->now.node);
  pp_test_write (trc, self->records->str, (gssize)self->records->len);
  pp_test_write (edf, self->definitions->str, -1);
  g_string_truncate (self->records, 0);
}

const char *
script_write (const char *script, PpTauLayout layout)
{
  g_autoptr (GString) records = g_string_new (NULL),
                      definitions = g_string_new ("9 dynamic_trace_events\n60000 TRACER 0 \"EV_INIT\" none\n"
                                                  "60007 TAU_MESSAGE -7 \"MESSAGE_SEND\" par\n"
                                                  "60008 TAU_MESSAGE -8 \"MESSAGE_RECV\" par\n");
  g_autoptr (GPtrArray) defined = g_ptr_array_new_with_free_func (g_free);
  Script self = { layout, definitions, records, defined };
  g_auto (GStrv) lines = g_strsplit_set (script, ";\n", 0);
  for (char **line = lines; *line != NULL; line++)
    {
      g_auto (GStrv) words = g_strsplit (g_strstrip (*line), " ", 0);
      if (g_strcmp0 (words[0], "thread") == 0)
        {
          end_thread (&self);
          self.now = (PpTauRecord){ .node = to_number (words[1]), .thread = to_number (words[2]) };
        }
      else if (words[0] != NULL)
        put_line (&self, words);
    }
  end_thread (&self);
  return pp_test_scratch ("run");
}

PpLoaded *
load_trace (const char *path)
{
  g_autoptr (GError) error = NULL;
  PpLoaded *loaded = pp_load ((const char *const[]){ path, NULL }, &(PpLoadOptions){ .prefer_traces = TRUE }, &error);
  g_assert_no_error (error);
  g_assert_nonnull (pp_trial_get_trace (loaded->trials->pdata[0]));
  return loaded;
}

PpSelection *
select_trace (const char *path)
{
  g_autoptr (PpLoaded) loaded = load_trace (path);
  return pp_selection_new (loaded->trials->pdata[0]);
}

PpLoaded *
script_load (const char *script)
{
  return load_trace (script_write (script, (PpTauLayout){ sizeof (PpTauRecord) }));
}

PpSelection *
script_select (const char *script)
{
  return select_trace (script_write (script, (PpTauLayout){ sizeof (PpTauRecord) }));
}

char *
print_totals (const PpTrial *trial, int thread, guint metric)
{
  const PpCells *cells = pp_trial_get_cells (trial, thread);
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < cells->n; i++)
    {
      const PpFunction *function = pp_trial_get_function (trial, cells->functions[i]);
      if (function->depth == 1)
        g_string_append_printf (text, "%s%s %.12g %.12g %.12g", text->len > 0 ? "; " : "",
                                function->routine->plain_name, pp_cells_get_column (cells, PP_COLUMN_CALLS)[i],
                                pp_cells_get_column (cells, PP_COLUMN_EXCLUSIVE (metric))[i],
                                pp_cells_get_column (cells, PP_COLUMN_INCLUSIVE (metric))[i]);
    }
  return g_string_free (text, FALSE);
}

PpSamples
get_samples (const PpTrial *trial, int thread, const char *name)
{
  const PpCells *cells = pp_trial_get_cells (trial, thread);
  for (guint i = 0; i < cells->n_events; i++)
    if (g_str_equal (pp_trial_get_event_name (trial, cells->events[i]), name))
      return cells->samples[i];
  g_error ("There is no event %s", name);
}
