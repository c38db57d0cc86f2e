#include "app/job.h"
#include "app/panes/dialogs/dialog.h"
#include "app/panes/widgets/choose-path.h"
#include "io/output.h"
#include "model/query/selective.h"

typedef struct
{
  PpTrial *trial;
  GtkCheckButton *throttled, *lightweight, *merge;
  GtkSpinButton *min_calls, *max_microseconds;
  GtkLabel *count;
  GtkScrolledWindow *list;
  GtkTextBuffer *names;
  PpJob *job;
} Form;

typedef struct
{
  PpTrial *trial;
  PpSelectiveRules rules;
} Request;

static gpointer
list_names (gpointer input, GCancellable *cancellable, GError **error)
{
  const Request *request = input;
  return pp_selective_list (request->trial, &request->rules);
}

/* Each list has a view of its own. GTK 4.8 scrolls a view whose text was replaced while it draws it, and complains. */
static void
show_list (Form *form, const char *text)
{
  GtkTextView *view = g_object_new (GTK_TYPE_TEXT_VIEW, "monospace", TRUE, "accepts-tab", FALSE, "left-margin", 8,
                                    "top-margin", 6, NULL);
  form->names = gtk_text_view_get_buffer (view);
  gtk_text_buffer_set_text (form->names, text, -1);
  gtk_scrolled_window_set_child (form->list, NULL);
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (form->list), 0);
  gtk_scrolled_window_set_child (form->list, GTK_WIDGET (view));
}

static void
show_names (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  Form *form = owner;
  g_auto (GStrv) names = result;
  guint n = g_strv_length (names);
  g_autofree char *text = g_strjoinv ("\n", names);
  g_autofree char *count
      = g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u routine meets these rules. You can edit the list.",
                                      "%u routines meet these rules. You can edit the list.", n),
                         n);
  show_list (form, text);
  gtk_label_set_text (form->count, count);
}

static void
free_request (gpointer request)
{
  pp_trial_unref (((Request *)request)->trial);
  g_free (request);
}

static void
apply_rules (Form *form)
{
  Request *request = g_new (Request, 1);
  *request = (Request){ pp_trial_ref (form->trial),
                        { gtk_check_button_get_active (form->throttled),
                          gtk_check_button_get_active (form->lightweight), gtk_spin_button_get_value (form->min_calls),
                          gtk_spin_button_get_value (form->max_microseconds) } };
  pp_job_start (form->job, request);
}

static char **
dup_names (const Form *form)
{
  g_autofree char *text = NULL;
  g_object_get (form->names, "text", &text, NULL);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  for (guint i = 0; lines[i] != NULL; i++)
    if (g_strstrip (lines[i])[0] != '\0')
      g_strv_builder_add (names, lines[i]);
  return g_strv_builder_end (names);
}

static gboolean
write_file (const Form *form, const char *path, GError **error)
{
  g_autofree char *existing = NULL;
  if (gtk_check_button_get_active (form->merge) && g_file_test (path, G_FILE_TEST_EXISTS)
      && !g_file_get_contents (path, &existing, NULL, error))
    return FALSE;

  g_auto (GStrv) names = dup_names (form);
  g_autofree char *text = pp_selective_dup_file ((const char *const *)names, existing);
  g_autoptr (PpOutput) output = pp_output_open (path, TRUE, error);
  if (output == NULL)
    return FALSE;
  return pp_output_finish (output, text, strlen (text), error);
}

static void
save (gpointer dialog, const char *path)
{
  g_autoptr (GError) error = NULL;
  if (!write_file (pp_dialog_get_data (dialog), path, &error))
    {
      pp_dialog_refuse (dialog, error->message);
      return;
    }
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *text
      = g_strdup_printf (_ ("Saved %s. Give it to TAU with -optTauSelectFile= when you compile."), name);
  pp_session_notify (pp_dialog_get_session (dialog), text);
  gtk_window_destroy (dialog);
}

static gboolean
ask_for_file (GtkWindow *dialog, gpointer form)
{
  g_auto (GStrv) names = dup_names (form);
  if (names[0] == NULL)
    return pp_dialog_refuse (dialog, _ ("The list is empty. Loosen the rules, or type a name on each line."));
  pp_choose_path (GTK_WIDGET (dialog), _ ("Save Selective Instrumentation File"), GTK_FILE_CHOOSER_ACTION_SAVE,
                  "select.tau", save);
  return FALSE;
}

static GtkSpinButton *
add_limit (GtkWindow *dialog, Form *form, const char *label, double step, double value)
{
  GtkWidget *limit = gtk_spin_button_new_with_range (0, 1e12, step);
  gtk_spin_button_set_value (GTK_SPIN_BUTTON (limit), value);
  g_signal_connect_swapped (limit, "value-changed", G_CALLBACK (apply_rules), form);
  pp_dialog_add_row (dialog, label, limit);
  gtk_widget_set_margin_start (gtk_widget_get_parent (limit), 24);
  g_object_bind_property (form->lightweight, "active", gtk_widget_get_parent (limit), "sensitive", G_BINDING_DEFAULT);
  return GTK_SPIN_BUTTON (limit);
}

static void
free_form (gpointer data)
{
  Form *form = data;
  pp_job_free (form->job);
  pp_trial_unref (form->trial);
  g_free (form);
}

GtkWindow *
pp_selective_dialog_show (PpSession *session, GtkWidget *parent)
{
  static const PpJobClass job = { list_names, show_names, free_request, (GDestroyNotify)g_strfreev };
  Form *form = g_new (Form, 1);
  form->trial = pp_trial_ref (pp_session_get_selection (session)->whole);
  form->job = pp_job_new (&job, form);
  GtkWindow *dialog
      = pp_dialog_new (session, parent, _ ("Create Selective Instrumentation File"),
                       _ ("Routines that are called often and do little cost more to measure than to run. "
                          "TAU leaves out those that this file names."),
                       _ ("Save…"), ask_for_file, form, free_form);

  form->throttled = pp_dialog_add_check (dialog, _ ("Exclude Throttled Routines"), TRUE);
  form->lightweight = pp_dialog_add_check (dialog, _ ("Exclude Lightweight Routines"), TRUE);
  form->min_calls = add_limit (dialog, form, _ ("At least this many calls"), 10000, PP_SELECTIVE_DEFAULTS.min_calls);
  form->max_microseconds = add_limit (dialog, form, _ ("At most this many microseconds a call"), 0.5,
                                      PP_SELECTIVE_DEFAULTS.max_microseconds);
  g_signal_connect_swapped (form->throttled, "toggled", G_CALLBACK (apply_rules), form);
  g_signal_connect_swapped (form->lightweight, "toggled", G_CALLBACK (apply_rules), form);

  form->count = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, NULL);
  pp_dialog_add (dialog, GTK_WIDGET (form->count));
  form->list = GTK_SCROLLED_WINDOW (gtk_scrolled_window_new ());
  show_list (form, "");
  pp_dialog_add_framed (dialog, GTK_WIDGET (form->list));
  form->merge = pp_dialog_add_check (dialog, _ ("Merge: keep what the file already holds"), TRUE);

  apply_rules (form);
  gtk_window_present (dialog);
  return dialog;
}
