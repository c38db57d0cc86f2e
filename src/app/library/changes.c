/* Uploading, renaming, exporting and deleting: each asks, and then runs as an errand. */
#include "app/library/panel-private.h"

#include "app/errand.h"
#include "app/panes/dialogs/dialog.h"
#include "app/panes/widgets/choose-path.h"
#include "model/text.h"

typedef struct
{
  PpLibraryPanel *panel;
  GPtrArray *trials, *listing; /* the panel's chosen ones, and what they belong to */
  PpTrial *upload;
  char *names[PP_N_LEVELS];
  char *path;
} Change;

static Change *
change_new (PpLibraryPanel *panel)
{
  Change *self = g_new (Change, 1);
  *self = (Change){ g_object_ref (panel), g_ptr_array_ref (panel->chosen), g_ptr_array_ref (panel->chosen_from) };
  return self;
}

static void
change_finish (gpointer data)
{
  Change *self = data;
  pp_library_panel_refresh (self->panel);
  g_object_unref (self->panel);
  g_ptr_array_unref (self->trials);
  g_ptr_array_unref (self->listing);
  g_clear_pointer (&self->upload, pp_trial_unref);
  for (PpLevel level = 0; level < PP_N_LEVELS; level++)
    g_free (self->names[level]);
  g_free (self->path);
  g_free (self);
}

static const PpStored *
get_first (const GPtrArray *trials)
{
  return trials->pdata[0];
}

/* Names */

typedef struct
{
  PpLibraryPanel *panel;
  PpTrial *upload; /* NULL when the chosen trials are renamed */
  GtkEditable *entries[PP_N_LEVELS];
} Form;

static char *
upload (gpointer data, GError **error)
{
  const Change *self = data;
  gint64 id = pp_library_upload (self->upload, (const char *const *)self->names, &(PpSaveOptions){ 0 }, error);
  g_autofree char *address = pp_library_dup_address (id);
  return id != 0 ? g_strdup_printf (_ ("The trial is in the library, as %s."), address) : NULL;
}

static char *
rename_trials (gpointer data, GError **error)
{
  const Change *self = data;
  return pp_library_rename (self->trials, (const char *const *)self->names, error) ? g_strdup (_ ("Renamed.")) : NULL;
}

static gboolean
accept_names (GtkWindow *dialog, gpointer data)
{
  const Form *form = data;
  PpStored place = { 0 };
  for (PpLevel level = 0; level < PP_N_LEVELS && form->entries[level] != NULL; level++)
    if (pp_span_trim (pp_span (gtk_editable_get_text (form->entries[level]))).length == 0)
      return pp_dialog_refuse (dialog, _ ("A name in the library cannot be empty."));

  Change *change = change_new (form->panel);
  for (PpLevel level = 0; level < PP_N_LEVELS && form->entries[level] != NULL; level++)
    place.names[level] = change->names[level] = g_strstrip (g_strdup (gtk_editable_get_text (form->entries[level])));
  /* The user wants to see where it went. */
  for (PpLevel level = 0; level < PP_LEVEL_TRIAL && place.names[level] != NULL; level++)
    g_hash_table_add (form->panel->unfolded, pp_library_dup_key (&place, level));

  change->upload = form->upload != NULL ? pp_trial_ref (form->upload) : NULL;
  pp_errand_start (form->panel->session, form->upload != NULL ? _ ("Storing the trial…") : _ ("Renaming…"),
                   form->upload != NULL ? upload : rename_trials, change, change_finish);
  return TRUE;
}

static void
form_free (gpointer data)
{
  Form *form = data;
  g_clear_pointer (&form->upload, pp_trial_unref);
  g_free (form);
}

/* With an entry for each of @names down to @deepest, which has the focus. */
static void
show_form (GtkWindow *dialog, Form *form, char *const *names, PpLevel deepest)
{
  static const char *const labels[PP_N_LEVELS] = { N_ ("Application"), N_ ("Experiment"), N_ ("Trial") };
  for (PpLevel level = 0; level < PP_N_LEVELS && level <= deepest; level++)
    form->entries[level] = pp_dialog_add_entry (dialog, _ (labels[level]), names[level]);
  gtk_window_present (dialog);
  gtk_widget_grab_focus (GTK_WIDGET (form->entries[form->upload != NULL ? PP_LEVEL_EXPERIMENT : deepest]));
}

void
pp_library_panel_upload (PpLibraryPanel *self)
{
  const PpTrial *trial = pp_session_get_selection (self->session)->whole;
  g_auto (GStrv) names = g_new0 (char *, PP_N_LEVELS + 1);
  for (PpLevel level = 0; level < PP_N_LEVELS; level++)
    names[level] = pp_library_suggest_name (trial, level);

  Form *form = g_memdup2 (&(Form){ self, pp_trial_ref (trial) }, sizeof (Form));
  const char *purpose = pp_trial_get_trace (trial) != NULL
                            ? _ ("This is a trace. The library keeps only its totals, not its timeline.")
                            : _ ("The library keeps a copy. The trials of one experiment make its scaling charts.");
  show_form (pp_dialog_new (self->session, GTK_WIDGET (self), _ ("Upload Trial to DB"), purpose, _ ("Upload"),
                            accept_names, form, form_free),
             form, names, PP_LEVEL_TRIAL);
}

void
pp_library_panel_rename (PpLibraryPanel *self)
{
  Form *form = g_memdup2 (&(Form){ self }, sizeof (Form));
  guint n = self->chosen->len;
  g_autofree char *purpose = g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "This files %u trial under other names.",
                                                           "This files %u trials under other names.", n),
                                              n);
  show_form (pp_dialog_new (self->session, GTK_WIDGET (self), _ ("Rename"), purpose, _ ("Rename"), accept_names, form,
                            form_free),
             form, get_first (self->chosen)->names, self->chosen_level);
}

/* Exporting */

/* The file dialog has asked before a file is replaced. */
static char *
export_trial (gpointer data, GError **error)
{
  const Change *self = data;
  g_autofree char *name = g_filename_display_name (self->path);
  return pp_library_export (get_first (self->trials)->id, self->path, &(PpSaveOptions){ .overwrite = TRUE }, error)
             ? g_strdup_printf (_ ("The profile was written to %s."), name)
             : NULL;
}

static void
export_to (gpointer panel, const char *path)
{
  Change *change = change_new (panel);
  change->path = g_strdup (path);
  pp_errand_start (change->panel->session, _ ("Writing the profile…"), export_trial, change, change_finish);
}

void
pp_library_panel_export (PpLibraryPanel *self)
{
  g_autofree char *stem = pp_text_dup_printable (get_first (self->chosen)->names[PP_LEVEL_TRIAL]);
  g_autofree char *name
      = g_strconcat (g_strdelimit (stem, "/", '-'), g_str_has_suffix (stem, ".ppk") ? "" : ".ppk", NULL);
  pp_choose_path (GTK_WIDGET (self), _ ("Export Packed Profile"), GTK_FILE_CHOOSER_ACTION_SAVE, name, export_to);
}

/* Deleting */

static char *
delete_trials (gpointer data, GError **error)
{
  const Change *self = data;
  guint n = self->trials->len;
  return pp_library_delete (self->trials, error)
             ? g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u trial was deleted.", "%u trials were deleted.", n), n)
             : NULL;
}

static gboolean
accept_deleting (GtkWindow *dialog, gpointer panel)
{
  pp_errand_start (pp_dialog_get_session (dialog), _ ("Deleting…"), delete_trials, change_new (panel), change_finish);
  return TRUE;
}

void
pp_library_panel_delete (PpLibraryPanel *self)
{
  guint n = self->chosen->len;
  g_autofree char *name = pp_text_dup_printable (get_first (self->chosen)->names[self->chosen_level]);
  g_autofree char *question
      = self->chosen_level == PP_LEVEL_TRIAL
            ? g_strdup_printf (_ ("Delete “%s” from the library? This cannot be undone."), name)
            : g_strdup_printf (g_dngettext (GETTEXT_PACKAGE,
                                            "Delete the %u trial listed under “%s”? This cannot be undone.",
                                            "Delete the %u trials listed under “%s”? This cannot be undone.", n),
                               n, name);
  GtkDialog *dialog = GTK_DIALOG (pp_dialog_new (self->session, GTK_WIDGET (self), _ ("Delete from the Library"),
                                                 question, _ ("Delete"), accept_deleting, self, NULL));
  gtk_dialog_set_default_response (dialog, GTK_RESPONSE_CANCEL);
  GtkWidget *button = gtk_dialog_get_widget_for_response (dialog, GTK_RESPONSE_ACCEPT);
  gtk_widget_remove_css_class (button, "suggested-action");
  gtk_widget_add_css_class (button, "destructive-action");
  gtk_window_present (GTK_WINDOW (dialog));
}
