/* Context events under their call paths. */
#include "model/cube/profiler.h"
#include "model/events/events.h"
#include "model/text.h"

typedef struct
{
  guint event;
  char **path;
} Entry;

static void
entry_clear (gpointer data)
{
  g_strfreev (((Entry *)data)->path);
}

/* Sorted by this, entries are in the order of a walk through the tree, a path's own events before its callees. */
static int
compare_entries (gconstpointer a, gconstpointer b, gpointer trial)
{
  const Entry *x = a, *y = b;
  for (guint i = 0; x->path[i] != NULL || y->path[i] != NULL; i++)
    {
      int order = g_strcmp0 (x->path[i], y->path[i]);
      if (order != 0)
        return order;
    }
  return strverscmp (pp_trial_get_event_name (trial, x->event), pp_trial_get_event_name (trial, y->event));
}

static GArray *
dup_entries (const PpSelection *selection, const PpSamples *samples)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_array_set_clear_func (entries, entry_clear);
  for (guint event = 0; event < pp_trial_get_n_events (selection->trial); event++)
    {
      Entry entry = { event };
      const char *name = pp_trial_get_event_name (selection->trial, event);
      if (samples[event].count > 0 && (selection->search == NULL || pp_text_contains (name, selection->search)))
        pp_event_split_name (name, &entry.path);
      if (entry.path != NULL)
        g_array_append_val (entries, entry);
    }
  g_array_sort_with_data (entries, compare_entries, selection->trial);
  return entries;
}

/* Adds the rows of the part of @path that @previous does not share, and returns its depth. */
static guint
add_callers (PpTable *table, char **path, char **previous)
{
  const PpTrial *trial = pp_table_get_trial (table);
  guint depth = 0;
  while (previous != NULL && path[depth] != NULL && g_strcmp0 (path[depth], previous[depth]) == 0)
    depth++;
  for (; path[depth] != NULL; depth++)
    {
      g_autofree char *label = pp_event_dup_caller_label (trial, path[depth]);
      PpTableRow *row = pp_table_add_row (table);
      row->depth = depth;
      row->flags = PP_ROW_OPEN;
      row->function = pp_trial_find_function (trial, path[depth]);
      pp_table_set_text (table, 0, label);
    }
  return depth;
}

PpTable *
pp_context_events_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  g_autofree PpSamples *samples = pp_trial_dup_samples (selection->trial, selection->thread);
  g_autoptr (GArray) entries = dup_entries (selection, samples);
  if (entries->len == 0)
    {
      if (pp_selection_is_searching (selection))
        pp_fail (error, PP_ERROR_NO_DATA, _ ("No context event matches “%s”."), selection->search);
      else
        pp_fail_unmeasured (
            selection->trial, error,
            _ ("No user event here has a call path. A program records such events with TAU_CONTEXT_EVENT(), and "
               "TAU does with settings such as TAU_COMM_MATRIX=1."));
      return NULL;
    }

  PpTable *table = pp_event_table_new (selection, _ ("Context Events"));
  pp_table_add_column (table, "name", _ ("Name"), PP_CELL_TEXT, NULL, 0);
  pp_table_add_statistics (table);
  for (guint i = 0; i < entries->len; i++)
    {
      const Entry *entry = &g_array_index (entries, Entry, i);
      g_autofree char *own_name = pp_event_dup_own_label (selection->trial, entry->event);
      guint depth = add_callers (table, entry->path, i > 0 ? entry[-1].path : NULL);
      pp_table_add_row (table)->depth = depth;
      pp_table_set_text (table, 0, own_name);
      pp_table_set_statistics (table, entry->event, &samples[entry->event]);
    }
  return table;
}
