#include "app/job.h"
#include "app/panes/dialogs/dialog.h"
#include "app/panes/legend/name-list.h"
#include "model/cube/edits.h"

typedef struct
{
  GtkWindow *dialog;
  PpNameList *list;
  GtkEditable *group;
  PpJob *job;
} Changer;

typedef struct
{
  PpSelection *selection;
  PpFilter *matching;
  char *group;
} Request;

/* NULL if nothing matches. */
static PpTrial *
dup_regrouped (const PpTrial *trial, const Request *request)
{
  g_autofree guint8 *matches = pp_filter_dup_mask (request->matching, trial);
  g_autofree guint *functions = g_new (guint, pp_trial_get_n_functions (trial));
  guint n = 0;
  for (guint function = 0; function < pp_trial_get_n_functions (trial); function++)
    if (matches[function] && pp_trial_get_function (trial, function)->depth == 1)
      functions[n++] = function;
  return n > 0 ? pp_trial_new_regrouped (trial, functions, n, request->group) : NULL;
}

static gpointer
regroup (gpointer input, GCancellable *cancellable, GError **error)
{
  const Request *request = input;
  const PpSelection *old = request->selection;
  g_autoptr (PpTrial) whole = dup_regrouped (old->whole, request);
  g_autoptr (PpTrial) part = old->scope != NULL ? dup_regrouped (old->trial, request) : NULL;
  if (whole == NULL)
    {
      pp_fail (error, PP_ERROR_USAGE, _ ("No function matches."));
      return NULL;
    }

  PpSelection *selection = pp_selection_copy (old);
  pp_selection_set_trial (selection, whole);
  if (old->scope != NULL)
    pp_selection_set_scope (selection, part != NULL ? part : old->trial, old->part_name);
  return selection;
}

static void
finish (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  GtkWindow *dialog = ((Changer *)owner)->dialog;
  g_autoptr (PpSelection) selection = result;
  const PpSelection *current = pp_session_get_selection (pp_dialog_get_session (dialog));
  if (error != NULL)
    pp_dialog_refuse (dialog, error->message);
  else if (current != NULL && current->whole == ((const Request *)input)->selection->whole)
    {
      pp_session_replace_trial (pp_dialog_get_session (dialog), selection, "group-legend");
      gtk_window_destroy (dialog);
    }
}

static void
free_request (gpointer input)
{
  Request *request = input;
  pp_selection_free (request->selection);
  pp_filter_unref (request->matching);
  g_free (request->group);
  g_free (request);
}

static gboolean
start (GtkWindow *dialog, gpointer data)
{
  Changer *changer = data;
  const PpPattern *pattern = pp_name_list_get_pattern (changer->list);
  g_autofree char *group = g_strstrip (g_strdup (gtk_editable_get_text (changer->group)));
  if (pattern == NULL || pp_pane_get_selection (changer->list) == NULL)
    return pp_dialog_refuse (dialog, _ ("No function matches."));
  /* In profiles, a bar parts one group from the next, and quotes enclose them. */
  if (group[0] == '\0' || strpbrk (group, "|\"") != NULL)
    return pp_dialog_refuse (dialog, _ ("Give the group a name, without bars or double quotes."));

  Request *request = g_new (Request, 1);
  *request = (Request){ pp_selection_copy (pp_pane_get_selection (changer->list)), pp_pattern_dup_filter (pattern),
                        g_steal_pointer (&group) };
  pp_job_start (changer->job, request);
  return FALSE;
}

static void
free_changer (gpointer changer)
{
  pp_job_free (((Changer *)changer)->job);
  g_free (changer);
}

GtkWindow *
pp_group_changer_show (PpSession *session, GtkWidget *parent)
{
  static const PpJobClass job = { regroup, finish, free_request, (GDestroyNotify)pp_selection_free };
  Changer *changer = g_new (Changer, 1);
  changer->job = pp_job_new (&job, changer);
  changer->list = pp_name_list_new (session, PP_NAMES_FUNCTIONS, PP_LIST_PATTERNS);
  changer->dialog = pp_dialog_new (session, parent, _ ("Group Changer"),
                                   _ ("Search for the functions to move. All that are listed leave their groups for "
                                      "the new one. No file is changed."),
                                   _ ("Change Group"), start, changer, free_changer);
  pp_dialog_add_framed (changer->dialog, GTK_WIDGET (changer->list));
  changer->group = pp_dialog_add_entry (changer->dialog, _ ("New Group"), "");
  gtk_window_present (changer->dialog);
  return changer->dialog;
}
