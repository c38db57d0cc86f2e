#include "app/library/report-dialog.h"

#include "app/errand.h"
#include "app/panes/dialogs/dialog.h"
#include "app/panes/widgets/choose-path.h"
#include "io/save.h"
#include "views/report/report.h"

/* Shared by the dialog and the errand. */
typedef struct
{
  PpSelection *selection;
  GPtrArray *inputs;
  char *name, *path;
  GtkCheckButton *runs_check, *private_check;
  gboolean with_private;
} Request;

static void
request_clear (gpointer data)
{
  Request *self = data;
  pp_selection_free (self->selection);
  g_ptr_array_unref (self->inputs);
  g_free (self->name);
  g_free (self->path);
}

static void
request_release (gpointer self)
{
  g_rc_box_release_full (self, request_clear);
}

/* The file dialog has asked before a file is replaced. */
static char *
write_report (gpointer data, GError **error)
{
  const Request *self = data;
  g_autoptr (PpOutput) output
      = pp_save_open (self->path, &(PpSaveOptions){ .overwrite = TRUE, .inputs = self->inputs }, error);
  if (output == NULL)
    return NULL;
  g_autoptr (GBytes) page = pp_report_compose (self->selection, self->with_private);
  g_autofree char *name = g_filename_display_name (self->path);
  pp_output_write (output, g_bytes_get_data (page, NULL), g_bytes_get_size (page));
  return pp_output_commit (output, error) ? g_strdup_printf (_ ("The report was written to %s."), name) : NULL;
}

static void
write_to (gpointer dialog, const char *path)
{
  Request *self = g_rc_box_acquire (pp_dialog_get_data (dialog));
  self->path = g_strdup (path);
  self->with_private = gtk_check_button_get_active (self->private_check);
  if (!gtk_check_button_get_active (self->runs_check))
    g_clear_pointer (&self->selection->runs, g_ptr_array_unref);
  pp_errand_start (pp_dialog_get_session (dialog), _ ("Writing the report…"), write_report, self, request_release);
  gtk_window_destroy (dialog);
}

static gboolean
choose_file (GtkWindow *dialog, gpointer data)
{
  const Request *self = data;
  pp_choose_path (GTK_WIDGET (dialog), _ ("Export Report"), GTK_FILE_CHOOSER_ACTION_SAVE, self->name, write_to);
  return FALSE;
}

void
pp_report_dialog_show (PpSession *session, GtkWidget *parent, const char *name, GPtrArray *inputs)
{
  Request *self = g_rc_box_new (Request);
  *self = (Request){ pp_selection_copy (pp_session_get_selection (session)), inputs, g_strdup (name) };
  if (self->selection->runs == NULL)
    {
      self->selection->runs = g_ptr_array_new_with_free_func ((GDestroyNotify)pp_trial_unref);
      g_ptr_array_extend (self->selection->runs, (GPtrArray *)pp_session_get_trials (session),
                          (GCopyFunc)(GCallback)pp_trial_ref, NULL);
    }

  GtkWindow *dialog = pp_dialog_new (session, parent, _ ("Export Report"),
                                     _ ("One HTML file to send to a colleague, with the findings, the overview, the "
                                        "top routines and the flame graph."),
                                     _ ("Choose File…"), choose_file, self, request_release);
  guint n_runs = self->selection->runs->len;
  g_autofree char *label = g_strdup_printf (_ ("Add the comparison or scaling of %u runs"), n_runs);
  self->runs_check = pp_dialog_add_check (dialog, label, n_runs > 1);
  gtk_widget_set_visible (GTK_WIDGET (self->runs_check), n_runs > 1);
  self->private_check = pp_dialog_add_check (dialog, _ ("Keep user names, folders and the environment"), FALSE);
  /* Otherwise Enter would tick that box. */
  gtk_window_set_focus (dialog, gtk_window_get_default_widget (dialog));
  gtk_window_present (dialog);
}
