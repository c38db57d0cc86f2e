/* The actions on runs and on the program: open, export, close, and the dialogs. */
#include "app/window/window-private.h"

#include "app/errand.h"
#include "app/library/report-dialog.h"
#include "app/panes/panes.h"
#include "app/panes/widgets/choose-path.h"
#include "app/toolkit.h"
#include "io/save.h"
#include "model/prefix.h"

static const PpTrial *
get_trial (PpWindow *self)
{
  return pp_session_get_selection (self->session)->whole;
}

/* Opening and closing */

static void
open_chosen (gpointer window, const char *const *paths)
{
  pp_opener_open (PP_WINDOW (window)->opener, paths);
}

static void
open_files (PpWindow *self)
{
  pp_choose_paths (GTK_WIDGET (self), _ ("Open Profiles"), GTK_FILE_CHOOSER_ACTION_OPEN, open_chosen);
}

static void
open_folders (PpWindow *self)
{
  pp_choose_paths (GTK_WIDGET (self), _ ("Open a Folder of Profiles"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                   open_chosen);
}

static void
open_paths (PpWindow *self, GVariant *list)
{
  g_autofree const char **paths = g_variant_get_bytestring_array (list, NULL);
  pp_opener_open (self->opener, paths);
}

static void
open_example (PpWindow *self)
{
  g_autofree char *path = pp_prefix_dup_path ("paraprof/examples/heat", "examples/heat");
  pp_opener_open (self->opener, (const char *[]){ path, NULL });
}

static void
reload (PpWindow *self)
{
  pp_opener_reload (self->opener, get_trial (self));
}

static void
monitor (PpWindow *self, GVariant *state)
{
  pp_opener_set_monitoring (self->opener, g_variant_get_boolean (state));
}

static void
close_trial (PpWindow *self)
{
  pp_session_swap_trial (self->session, get_trial (self), NULL);
}

static void
rename_trial (PpWindow *self)
{
  pp_window_set_toggle (self, "sidebar", TRUE);
  pp_sidebar_rename (self->sidebar);
}

/* Exporting */

typedef struct
{
  PpTrial *trial;
  char *path;
  gboolean packed;
  GPtrArray *inputs, *notes;
} Export;

static void
export_free (gpointer data)
{
  Export *export = data;
  pp_trial_unref (export->trial);
  g_free (export->path);
  g_ptr_array_unref (export->inputs);
  g_ptr_array_unref (export->notes);
  g_free (export);
}

/* The file dialog has asked before a file is replaced, but not about the files in a folder. */
static char *
write_export (gpointer data, GError **error)
{
  const Export *export = data;
  PpSaveOptions options = { .overwrite = export->packed, .inputs = export->inputs, .notes = export->notes };
  if (export->packed ? !pp_save_ppk (export->trial, export->path, &options, error)
                     : !pp_save_profiles (export->trial, export->path, NULL, 0, &options, error))
    return NULL;

  g_autofree char *name = g_filename_display_name (export->path);
  GString *text = g_string_new (NULL);
  g_string_printf (text, _ ("The profile was written to %s."), name);
  for (guint i = 0; i < export->notes->len; i++)
    g_string_append_printf (text, "\n%s", (char *)export->notes->pdata[i]);
  return g_string_free (text, FALSE);
}

static void
start_export (PpWindow *self, const char *path, gboolean packed)
{
  Export *export = g_new (Export, 1);
  *export = (Export){ .trial = pp_trial_ref (get_trial (self)),
                      .path = g_strdup (path),
                      .packed = packed,
                      .inputs = pp_opener_dup_files (self->opener),
                      .notes = g_ptr_array_new_with_free_func (g_free) };
  pp_errand_start (self->session, _ ("Writing the profile…"), write_export, export, export_free);
}

static void
export_to_file (gpointer window, const char *path)
{
  start_export (window, path, TRUE);
}

static void
export_to_folder (gpointer window, const char *path)
{
  start_export (window, path, FALSE);
}

static void
export_packed (PpWindow *self)
{
  g_autofree char *name = pp_window_dup_file_name (self, ".ppk");
  pp_choose_path (GTK_WIDGET (self), _ ("Export Packed Profile"), GTK_FILE_CHOOSER_ACTION_SAVE, name, export_to_file);
}

static void
export_profiles (PpWindow *self)
{
  pp_choose_path (GTK_WIDGET (self), _ ("Export TAU Profiles to a Folder"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, NULL,
                  export_to_folder);
}

static void
export_report (PpWindow *self)
{
  g_autofree char *name = pp_window_dup_file_name (self, ".html");
  pp_report_dialog_show (self->session, GTK_WIDGET (self), name, pp_opener_dup_files (self->opener));
}

static void
upload (PpWindow *self)
{
  pp_library_panel_upload (self->library);
}

/* Dialogs */

static void
show_preferences (PpWindow *self)
{
  pp_preferences_dialog_show (self->session, GTK_WIDGET (self));
}

static void
show_group_changer (PpWindow *self)
{
  pp_group_changer_show (self->session, GTK_WIDGET (self));
}

static void
convert_to_phases (PpWindow *self)
{
  pp_phase_dialog_show (self->session, GTK_WIDGET (self));
}

static void
create_selective_file (PpWindow *self)
{
  pp_selective_dialog_show (self->session, GTK_WIDGET (self));
}

static void
add_metadata (PpWindow *self)
{
  pp_metadata_dialog_show (self->session, GTK_WIDGET (self));
}

static void
show_shortcuts (PpWindow *self)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (PP_RESOURCE ("shortcuts.ui"));
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "window"));
  gtk_window_set_transient_for (window, GTK_WINDOW (self));
  gtk_window_present (window);
}

static void
show_about (PpWindow *self)
{
  gtk_window_present (g_object_new (GTK_TYPE_ABOUT_DIALOG, "transient-for", self, "modal", TRUE, "destroy-with-parent",
                                    TRUE, "program-name", "ParaProf", "version", PP_VERSION, "logo-icon-name",
                                    "paraprof", "license-type", GTK_LICENSE_BSD_3, "comments",
                                    _ ("A viewer for the performance profiles of parallel programs.\nIt is an "
                                       "independent program, not from the authors of TAU."),
                                    NULL));
}

const PpAction pp_file_actions[] = {
  { "open", PP_NEEDS_NOTHING, .run = G_CALLBACK (open_files) },
  { "open-folder", PP_NEEDS_NOTHING, .run = G_CALLBACK (open_folders) },
  { "open-paths", PP_NEEDS_NOTHING, .run = G_CALLBACK (open_paths), "aay" },
  { "open-example", PP_NEEDS_NOTHING, .run = G_CALLBACK (open_example) },
  { "reload", PP_NEEDS_FILES, .run = G_CALLBACK (reload) },
  { "monitor", PP_NEEDS_NOTHING, .run = G_CALLBACK (monitor), .is_toggle = TRUE },
  { "close-trial", PP_NEEDS_TRIAL, .run = G_CALLBACK (close_trial) },
  { "rename-trial", PP_NEEDS_TRIAL, .run = G_CALLBACK (rename_trial) },
  { "export-packed", PP_NEEDS_TRIAL, .run = G_CALLBACK (export_packed) },
  { "export-profiles", PP_NEEDS_TRIAL, .run = G_CALLBACK (export_profiles) },
  { "export-report", PP_NEEDS_TRIAL, .run = G_CALLBACK (export_report) },
  { "upload", PP_NEEDS_TRIAL, .run = G_CALLBACK (upload) },
  { "preferences", PP_NEEDS_NOTHING, .run = G_CALLBACK (show_preferences) },
  { "group-changer", PP_NEEDS_TRIAL, .run = G_CALLBACK (show_group_changer) },
  { "convert-to-phases", PP_NEEDS_TRIAL, .run = G_CALLBACK (convert_to_phases) },
  { "selective", PP_NEEDS_TRIAL, .run = G_CALLBACK (create_selective_file) },
  { "add-metadata", PP_NEEDS_TRIAL, .run = G_CALLBACK (add_metadata) },
  { "shortcuts", PP_NEEDS_NOTHING, .run = G_CALLBACK (show_shortcuts) },
  { "about", PP_NEEDS_NOTHING, .run = G_CALLBACK (show_about) },
  { "quit", PP_NEEDS_NOTHING, .run = G_CALLBACK (pp_windows_close_all) },
  { NULL },
};
