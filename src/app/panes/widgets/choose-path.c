#include "app/panes/widgets/choose-path.h"

static guint n_open;

static void
on_response (GtkFileChooser *dialog, int response, GtkWidget *widget)
{
  if (response != GTK_RESPONSE_ACCEPT)
    return;

  g_autoptr (GListModel) files = gtk_file_chooser_get_files (dialog);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  for (guint i = 0; i < g_list_model_get_n_items (files); i++)
    {
      g_autoptr (GFile) file = g_list_model_get_item (files, i);
      if (g_file_peek_path (file) != NULL)
        g_strv_builder_add (builder, g_file_peek_path (file));
    }

  g_auto (GStrv) paths = g_strv_builder_end (builder);
  gpointer chosen = g_object_get_data (G_OBJECT (dialog), "chosen");
  if (paths[0] != NULL && gtk_file_chooser_get_select_multiple (dialog))
    ((PpPathsChosenFunc)chosen) (widget, (const char *const *)paths);
  else if (paths[0] != NULL)
    ((PpPathChosenFunc)chosen) (widget, paths[0]);
}

static void
on_closed (GtkNativeDialog *dialog)
{
  n_open--;
  g_object_unref (dialog);
}

static GtkFileChooser *
dialog_new (GtkWidget *widget, const char *title, GtkFileChooserAction action, gpointer chosen)
{
  GtkFileChooserNative *dialog
      = gtk_file_chooser_native_new (title, GTK_WINDOW (gtk_widget_get_root (widget)), action, NULL, NULL);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  g_object_set_data (G_OBJECT (dialog), "chosen", chosen);
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_response), widget, 0);
  g_signal_connect_after (dialog, "response", G_CALLBACK (on_closed), NULL);
  n_open++;
  return GTK_FILE_CHOOSER (dialog);
}

void
pp_choose_path (GtkWidget *widget, const char *title, GtkFileChooserAction action, const char *name,
                PpPathChosenFunc chosen)
{
  GtkFileChooser *dialog = dialog_new (widget, title, action, (gpointer)chosen);
  if (name != NULL)
    gtk_file_chooser_set_current_name (dialog, name);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}

void
pp_choose_paths (GtkWidget *widget, const char *title, GtkFileChooserAction action, PpPathsChosenFunc chosen)
{
  GtkFileChooser *dialog = dialog_new (widget, title, action, (gpointer)chosen);
  gtk_file_chooser_set_select_multiple (dialog, TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}

gboolean
pp_path_is_being_chosen (void)
{
  return n_open > 0;
}
