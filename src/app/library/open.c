/* Loads stored trials into the session. */
#include "app/library/panel-private.h"

#include "app/bar/option-bar.h"
#include "app/panes/settings/preferences.h"

typedef struct
{
  GArray *ids;
  GPtrArray *trials; /* for each id; NULL until it is loaded */
} Request;

static void
unref_if_loaded (gpointer trial)
{
  g_clear_pointer (&trial, pp_trial_unref);
}

static void
request_free (gpointer input)
{
  Request *request = input;
  g_array_unref (request->ids);
  g_ptr_array_unref (request->trials);
  g_free (request);
}

static gpointer
load (gpointer input, GCancellable *cancellable, GError **error)
{
  const Request *request = input;
  for (guint i = 0; i < request->ids->len; i++)
    {
      if (request->trials->pdata[i] != NULL)
        continue;
      g_autofree char *address = pp_library_dup_address (g_array_index (request->ids, gint64, i));
      g_autoptr (PpLoaded) loaded
          = pp_load ((const char *[]){ address, NULL }, &(PpLoadOptions){ .cancellable = cancellable }, error);
      if (loaded == NULL)
        break;
      request->trials->pdata[i] = pp_trial_ref (loaded->trials->pdata[0]);
    }
  return NULL;
}

static PpSelection *
select_trial (PpSession *session, const PpTrial *trial)
{
  const PpSelection *current = pp_session_get_selection (session);
  PpSelection *selection = current != NULL ? pp_selection_copy (current) : pp_selection_new (trial);
  if (current != NULL)
    pp_selection_set_trial (selection, trial);
  else
    pp_preferences_fill_selection (selection);
  pp_selection_forget_scope_options (selection);
  g_clear_pointer (&selection->runs, g_ptr_array_unref);
  return selection;
}

/* Only the largest run of a series joins the open trials, which a hundred would swamp. */
static void
show (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  PpLibraryPanel *self = owner;
  const Request *request = input;
  gtk_widget_hide (self->busy);
  if (error != NULL)
    {
      pp_session_notify (self->session, error->message);
      return;
    }

  guint last = request->ids->len - 1;
  PpTrial *trial = request->trials->pdata[last];
  g_autoptr (PpSelection) selection = select_trial (self->session, trial);
  gboolean one_size = pp_trial_get_population (request->trials->pdata[0]) == pp_trial_get_population (trial);
  const char *view = last == 0 ? "overview" : one_size ? "diff" : "scaling";
  if (last > 0)
    selection->runs = g_ptr_array_ref (request->trials);
  if (g_hash_table_contains (self->open, trial))
    pp_session_select (self->session, selection, view);
  else
    {
      g_hash_table_insert (self->open, trial, g_memdup2 (&g_array_index (request->ids, gint64, last), sizeof (gint64)));
      pp_session_add_selection (self->session, selection, view);
    }
}

const PpJobClass pp_library_loader_class = { load, show, request_free, .changes_run = TRUE };

static PpTrial *
ref_if_open (PpLibraryPanel *self, gint64 id)
{
  GHashTableIter iter;
  gpointer trial, its_id;
  for (g_hash_table_iter_init (&iter, self->open); g_hash_table_iter_next (&iter, &trial, &its_id);)
    if (*(gint64 *)its_id == id)
      return pp_trial_ref (trial);
  return NULL;
}

void
pp_library_panel_open (PpLibraryPanel *self)
{
  Request *request = g_new (Request, 1);
  *request = (Request){ g_array_new (FALSE, FALSE, sizeof (gint64)), g_ptr_array_new_with_free_func (unref_if_loaded) };
  for (guint i = 0; i < self->chosen->len; i++)
    {
      const PpStored *stored = self->chosen->pdata[i];
      g_array_append_val (request->ids, stored->id);
      g_ptr_array_add (request->trials, ref_if_open (self, stored->id));
    }
  gtk_widget_show (self->busy);
  pp_job_start (self->loader, request);
}

void
pp_library_panel_on_trial_swapped (PpLibraryPanel *self, const PpTrial *old, PpTrial *replacement)
{
  gpointer id;
  if (!g_hash_table_steal_extended (self->open, old, NULL, &id))
    return;
  if (replacement != NULL)
    g_hash_table_insert (self->open, replacement, id);
  else
    g_free (id);
}
