#include "app/panes/dialogs/dialog.h"
#include "app/panes/settings/colors.h"
#include "app/panes/settings/preferences.h"
#include "model/text.h"

static const PpRoutine *
get_routine (PpSession *session, guint function)
{
  return pp_trial_get_function (pp_session_get_selection (session)->trial, function)->routine;
}

static gboolean
assign (GtkWindow *dialog, gpointer chooser)
{
  GdkRGBA rgba;
  gtk_color_chooser_get_rgba (chooser, &rgba);
  pp_colors_assign (g_object_get_data (chooser, "name"), pp_color_from_rgba (&rgba));
  pp_session_repaint (pp_dialog_get_session (dialog));
  return TRUE;
}

static void
accept_at_once (GtkDialog *dialog)
{
  gtk_dialog_response (dialog, GTK_RESPONSE_ACCEPT);
}

GtkWindow *
pp_color_dialog_show (PpSession *session, GtkWidget *parent, guint function)
{
  const PpRoutine *routine = get_routine (session, function);
  g_autoptr (PpTheme) theme = pp_theme_new_for_widget (parent);
  GdkRGBA rgba
      = pp_color_to_rgba (pp_palette_get_function (theme, pp_session_get_selection (session)->trial, function));
  GtkWidget *chooser = g_object_new (GTK_TYPE_COLOR_CHOOSER_WIDGET, "use-alpha", FALSE, "rgba", &rgba, NULL);
  g_object_set_data_full (G_OBJECT (chooser), "name", g_strdup (routine->plain_name), g_free);

  g_autofree char *printable = pp_text_dup_printable (routine->plain_name);
  g_autofree char *name = pp_text_dup_ends (printable, 60);
  g_autofree char *purpose = g_strdup_printf (_ ("The color of %s, in every view and every run."), name);
  GtkWindow *dialog
      = pp_dialog_new (session, parent, _ ("Assign Function Color"), purpose, _ ("Assign"), assign, chooser, NULL);
  pp_dialog_add (dialog, chooser);
  g_signal_connect_swapped (chooser, "color-activated", G_CALLBACK (accept_at_once), dialog);
  gtk_window_present (dialog);
  return dialog;
}

void
pp_color_reset (PpSession *session, guint function)
{
  pp_colors_assign (get_routine (session, function)->plain_name, 0);
  pp_session_repaint (session);
}
