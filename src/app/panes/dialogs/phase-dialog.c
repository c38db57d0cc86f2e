#include "app/job.h"
#include "app/panes/dialogs/dialog.h"
#include "app/panes/legend/name-list.h"
#include "model/calls/phases.h"
#include "model/calls/relations.h"

typedef struct
{
  GtkWindow *dialog;
  PpNameList *list;
  PpJob *job;
} Converter;

typedef struct
{
  PpTrial *trial;
  GArray *phases;
} Request;

static gpointer
convert (gpointer input, GCancellable *cancellable, GError **error)
{
  const Request *request = input;
  return pp_phases_convert (request->trial, &g_array_index (request->phases, guint, 0), request->phases->len, error);
}

static void
finish (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  GtkWindow *dialog = ((Converter *)owner)->dialog;
  g_autoptr (PpTrial) trial = result;
  if (error != NULL)
    {
      pp_dialog_refuse (dialog, error->message);
      return;
    }
  pp_session_add_trial (pp_dialog_get_session (dialog), trial);
  pp_session_show_view (pp_dialog_get_session (dialog), "phases");
  gtk_window_destroy (dialog);
}

static void
free_request (gpointer input)
{
  Request *request = input;
  pp_trial_unref (request->trial);
  g_array_unref (request->phases);
  g_free (request);
}

static gboolean
start (GtkWindow *dialog, gpointer data)
{
  Converter *converter = data;
  const PpSelection *selection = pp_pane_get_selection (converter->list);
  g_autoptr (GArray) phases = pp_name_list_dup_chosen (converter->list);
  if (selection == NULL || phases->len == 0)
    return pp_dialog_refuse (dialog, _ ("Tick at least one function."));

  Request *request = g_new (Request, 1);
  *request = (Request){ pp_trial_ref (selection->trial), g_steal_pointer (&phases) };
  pp_job_start (converter->job, request);
  return FALSE;
}

static void
free_converter (gpointer converter)
{
  pp_job_free (((Converter *)converter)->job);
  g_free (converter);
}

GtkWindow *
pp_phase_dialog_show (PpSession *session, GtkWidget *parent)
{
  static const PpJobClass job = { convert, finish, free_request, (GDestroyNotify)pp_trial_unref };
  Converter *converter = g_new (Converter, 1);
  converter->job = pp_job_new (&job, converter);
  converter->list = pp_name_list_new (session, PP_NAMES_FUNCTIONS, PP_LIST_CHECK_CHOSEN);
  converter->dialog = pp_dialog_new (session, parent, _ ("Convert to Phase Profile"),
                                     _ ("Tick the functions that become phases. Whatever they call is then charged to "
                                        "the nearest phase. The result opens as another trial."),
                                     _ ("Convert"), start, converter, free_converter);
  pp_dialog_add_framed (converter->dialog, GTK_WIDGET (converter->list));

  g_autoptr (GError) error = NULL;
  if (!pp_calls_require (pp_session_get_selection (session), &error))
    pp_dialog_refuse (converter->dialog, error->message);
  gtk_window_present (converter->dialog);
  return converter->dialog;
}
