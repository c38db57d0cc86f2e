#include "app/panes/widgets/choose-path.h"

static void
on_response (GtkNativeDialog *dialog, int response, GtkWidget *widget)
{
  g_autoptr (GFile) file
      = response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (dialog)) : NULL;
  PpPathChosenFunc chosen = (PpPathChosenFunc)g_object_get_data (G_OBJECT (dialog), "chosen");
  if (file != NULL && g_file_peek_path (file) != NULL)
    chosen (widget, g_file_peek_path (file));
}

void
pp_choose_path (GtkWidget *widget, const char *title, GtkFileChooserAction action, const char *name,
                PpPathChosenFunc chosen)
{
  GtkFileChooserNative *dialog
      = gtk_file_chooser_native_new (title, GTK_WINDOW (gtk_widget_get_root (widget)), action, NULL, NULL);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  if (name != NULL)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (dialog), name);
  g_object_set_data (G_OBJECT (dialog), "chosen", (gpointer)chosen);
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_response), widget, 0);
  g_signal_connect_after (dialog, "response", G_CALLBACK (g_object_unref), NULL);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}
