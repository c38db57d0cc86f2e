/* Small changes to the open run: a function's label, and a field of its metadata. */
#include "app/panes/dialogs/dialog.h"
#include "model/cube/edits.h"
#include "model/text.h"

typedef struct
{
  PpSelection *selection; /* when the dialog was opened */
  guint function;
  GtkEditable *name, *value;
} Edit;

typedef PpTrial *(*ChangeFunc) (const PpTrial *trial, const Edit *edit, const char *name);

static void
free_edit (gpointer edit)
{
  pp_selection_free (((Edit *)edit)->selection);
  g_free (edit);
}

static Edit *
edit_new (PpSession *session, guint function)
{
  Edit *edit = g_new (Edit, 1);
  *edit = (Edit){ pp_selection_copy (pp_session_get_selection (session)), function };
  return edit;
}

static gboolean
apply (GtkWindow *dialog, const Edit *edit, ChangeFunc change, const char *view)
{
  const PpSelection *old = edit->selection, *current = pp_session_get_selection (pp_dialog_get_session (dialog));
  g_autofree char *name = g_strstrip (pp_text_dup_printable (gtk_editable_get_text (edit->name)));
  if (*name == '\0')
    return pp_dialog_refuse (dialog, _ ("Type a name."));
  if (current == NULL || current->whole != old->whole)
    return pp_dialog_refuse (dialog, _ ("The run has changed meanwhile. Cancel, and try again."));

  g_autoptr (PpSelection) selection = pp_selection_copy (old);
  g_autoptr (PpTrial) whole = change (old->whole, edit, name);
  g_autoptr (PpTrial) part = old->scope != NULL ? change (old->trial, edit, name) : NULL;
  pp_selection_set_trial (selection, whole);
  if (part != NULL)
    pp_selection_set_scope (selection, part, old->part_name);
  pp_session_replace_trial (pp_dialog_get_session (dialog), selection, view);
  return TRUE;
}

/* Renaming a function */

/* A part of a run, such as a phase, may number its functions in its own way. */
static PpTrial *
relabel (const PpTrial *trial, const Edit *edit, const char *label)
{
  const PpRoutine *routine = pp_trial_get_function (edit->selection->trial, edit->function)->routine;
  guint function = pp_trial_find_function (trial, routine->name);
  return function != PP_NONE ? pp_trial_new_relabeled (trial, function, label) : pp_trial_ref (trial);
}

static gboolean
accept_label (GtkWindow *dialog, gpointer edit)
{
  return apply (dialog, edit, relabel, NULL);
}

GtkWindow *
pp_rename_dialog_show (PpSession *session, GtkWidget *parent, guint function)
{
  Edit *edit = edit_new (session, function);
  const PpRoutine *routine = pp_trial_get_function (edit->selection->trial, function)->routine;
  g_autofree char *label = pp_text_dup_printable (routine->short_name);
  const char *purpose = _ ("Charts and tables show the new name. Exported profiles keep the measured one.");
  GtkWindow *dialog
      = pp_dialog_new (session, parent, _ ("Rename Function"), purpose, _ ("Rename"), accept_label, edit, free_edit);
  edit->name = pp_dialog_add_entry (dialog, _ ("Name"), label);
  gtk_window_present (dialog);
  return dialog;
}

/* Adding metadata */

static PpTrial *
annotate (const PpTrial *trial, const Edit *edit, const char *key)
{
  return pp_trial_new_annotated (trial, key, gtk_editable_get_text (edit->value));
}

static gboolean
accept_field (GtkWindow *dialog, gpointer edit)
{
  return apply (dialog, edit, annotate, "metadata");
}

GtkWindow *
pp_metadata_dialog_show (PpSession *session, GtkWidget *parent)
{
  Edit *edit = edit_new (session, PP_NONE);
  const char *purpose = _ ("The field is added to the open run. To keep it, export or upload the run.");
  GtkWindow *dialog
      = pp_dialog_new (session, parent, _ ("Add Metadata Field"), purpose, _ ("Add"), accept_field, edit, free_edit);
  edit->name = pp_dialog_add_entry (dialog, _ ("Name"), "");
  edit->value = pp_dialog_add_entry (dialog, _ ("Value"), "");
  gtk_window_present (dialog);
  return dialog;
}
