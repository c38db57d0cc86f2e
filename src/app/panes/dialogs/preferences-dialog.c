/* Each change takes effect, and is remembered, at once. */
#include "app/panes/dialogs/dialog.h"
#include "app/panes/settings/preferences.h"

typedef struct
{
  PpSession *session;
  GtkDropDown *look, *font_size, *time_unit;
  GtkCheckButton *percent;
} Controls;

static void
on_changed (Controls *controls)
{
  guint font = gtk_drop_down_get_selected (controls->font_size);
  PpPreferences old = pp_preferences_load ();
  PpPreferences new = {
    .look = gtk_drop_down_get_selected (controls->look),
    .font_size = font > 0 ? PP_MIN_FONT_SIZE + (int)font - 1 : 0,
    .time_unit = gtk_drop_down_get_selected (controls->time_unit),
    .percent = gtk_check_button_get_active (controls->percent),
  };
  pp_preferences_store (&new);
  pp_preferences_apply ();
  pp_session_repaint (controls->session);

  if (pp_session_get_selection (controls->session) != NULL
      && (new.time_unit != old.time_unit || new.percent != old.percent))
    {
      g_autoptr (PpSelection) selection = pp_selection_copy (pp_session_get_selection (controls->session));
      if (new.time_unit != old.time_unit)
        selection->time_unit = new.time_unit;
      else
        selection->percent = new.percent;
      pp_session_select (controls->session, selection, NULL);
    }
}

static GtkDropDown *
add_choice (GtkWindow *dialog, Controls *controls, const char *label, const char *const *choices, guint selected)
{
  GtkWidget *choice = gtk_drop_down_new_from_strings (choices);
  gtk_drop_down_set_selected (GTK_DROP_DOWN (choice), selected);
  g_signal_connect_swapped (choice, "notify::selected", G_CALLBACK (on_changed), controls);
  pp_dialog_add_row (dialog, label, choice);
  return GTK_DROP_DOWN (choice);
}

static char **
dup_font_sizes (void)
{
  char **sizes = g_new0 (char *, PP_MAX_FONT_SIZE - PP_MIN_FONT_SIZE + 3);
  sizes[0] = g_strdup (_ ("System"));
  for (int size = PP_MIN_FONT_SIZE; size <= PP_MAX_FONT_SIZE; size++)
    sizes[size - PP_MIN_FONT_SIZE + 1] = g_strdup_printf (_ ("%d pt"), size);
  return sizes;
}

GtkWindow *
pp_preferences_dialog_show (PpSession *session, GtkWidget *parent)
{
  const char *looks[] = { _ ("System"), _ ("Light"), _ ("Dark"), NULL };
  const char *units[]
      = { _ ("Automatic"), _ ("Seconds"), _ ("Milliseconds"), _ ("Microseconds"), _ ("hr:min:sec"), NULL };
  g_auto (GStrv) sizes = dup_font_sizes ();
  PpPreferences stored = pp_preferences_load ();

  Controls *controls = g_new (Controls, 1);
  GtkWindow *dialog = pp_dialog_new (session, parent, _ ("Preferences"), NULL, NULL, NULL, controls, g_free);
  controls->session = session;
  controls->look = add_choice (dialog, controls, _ ("Theme"), looks, stored.look);
  controls->font_size = add_choice (dialog, controls, _ ("Font Size"), (const char *const *)sizes,
                                    stored.font_size > 0 ? stored.font_size - PP_MIN_FONT_SIZE + 1 : 0);
  controls->time_unit = add_choice (dialog, controls, _ ("Time Units"), units, stored.time_unit);
  controls->percent = pp_dialog_add_check (dialog, _ ("Show Values as Percent"), stored.percent);
  g_signal_connect_swapped (controls->percent, "toggled", G_CALLBACK (on_changed), controls);
  gtk_window_set_resizable (dialog, FALSE);
  gtk_window_present (dialog);
  return dialog;
}
