#include "app/toolkit.h"

#include "app/focus.h"
#include "app/popovers.h"
#include "model/text.h"

#define NO_BUS "disabled:"
/* Our own longest sentences are within twice this. */
#define MESSAGE_ENDS 200

static gboolean
has_session_bus (void)
{
  const char *address = g_getenv ("DBUS_SESSION_BUS_ADDRESS");
  g_autofree char *socket = g_build_filename (g_get_user_runtime_dir (), "bus", NULL);
  return address != NULL ? !g_str_equal (address, NO_BUS) : g_file_test (socket, G_FILE_TEST_EXISTS);
}

/* A name copied from a terminal ends in a line break, with which it would match nothing. GtkSearchEntry lacks the
 * property that GtkEntry has for this. */
static gboolean
search_first_line_only (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer unused)
{
  gpointer widget = g_value_get_object (&values[0]);
  if (GTK_IS_SEARCH_ENTRY (widget))
    gtk_text_set_truncate_multiline (GTK_TEXT (gtk_editable_get_delegate (widget)), TRUE);
  return TRUE;
}

gboolean
pp_toolkit_start (void)
{
  if (g_getenv ("GSK_RENDERER") == NULL)
    {
      g_setenv ("GSK_RENDERER", "cairo", FALSE);
      g_setenv ("GDK_DEBUG", "gl-disable", FALSE);
    }
  /* As on a login node. GLib would warn, or start a bus that outlives us and keeps ssh from logging out. */
  if (!has_session_bus ())
    {
      g_setenv ("DBUS_SESSION_BUS_ADDRESS", NO_BUS, FALSE);
      g_setenv ("GTK_A11Y", "none", FALSE);
      g_setenv ("GSETTINGS_BACKEND", "memory", FALSE);
      g_setenv ("GIO_USE_VFS", "local", FALSE);
    }
  gtk_disable_setlocale ();
  if (!gtk_init_check ())
    return FALSE;

  /* Over forwarded X, each frame of an animation and each blink is sent as pixels. */
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, "gtk-cursor-blink", FALSE, NULL);
  pp_focus_guard_windows ();
  pp_popovers_mend ();
  g_signal_add_emission_hook (g_signal_lookup ("realize", GTK_TYPE_WIDGET), 0, search_first_line_only, NULL, NULL);
  return TRUE;
}

void
pp_widget_unparent_children (GtkWidget *widget)
{
  while (gtk_widget_get_first_child (widget) != NULL)
    gtk_widget_unparent (gtk_widget_get_first_child (widget));
}

void
pp_widget_set_accessible_name (GtkWidget *widget, const char *name)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

GtkWidget *
pp_icon_button_new (const char *icon, const char *name, const char *action)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text", name, "action-name", action,
                                    "has-frame", FALSE, "focus-on-click", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
  pp_widget_set_accessible_name (button, name);
  return button;
}

GtkWidget *
pp_short_label_new (const char *text, int max_characters)
{
  g_autofree char *printable = pp_text_dup_printable (text);
  return g_object_new (GTK_TYPE_LABEL, "label", printable, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                       "max-width-chars", max_characters, NULL);
}

char *
pp_message_dup_short (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  return pp_text_dup_ends (valid, MESSAGE_ENDS);
}

void
pp_label_set_message (GtkLabel *label, const char *text)
{
  g_autofree char *message = pp_message_dup_short (text);
  gtk_label_set_text (label, message);
}

GtkWidget *
pp_drop_button_new (const char *name)
{
  GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "child", pp_short_label_new ("", 24), "always-show-arrow",
                                    TRUE, "tooltip-text", name, "focus-on-click", FALSE, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, name, -1);
  return button;
}

/* A list takes the least width that its rows allow, which for a label that can be shortened is almost none. */
static void
claim_width (GtkLabel *label)
{
  int length = (int)g_utf8_strlen (gtk_label_get_text (label), -1), limit = gtk_label_get_max_width_chars (label);
  gtk_label_set_ellipsize (label, length > limit ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_NONE);
  gtk_label_set_width_chars (label, length > limit ? limit : -1);
}

static void
set_up_string (GtkListItemFactory *factory, GtkListItem *item, gpointer max_characters)
{
  GtkWidget *label = pp_short_label_new ("", GPOINTER_TO_INT (max_characters));
  GtkExpression *object = gtk_property_expression_new (GTK_TYPE_LIST_ITEM, NULL, "item");
  gtk_expression_bind (gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, object, "string"), label, "label", item);
  g_signal_connect (label, "notify::label", G_CALLBACK (claim_width), NULL);
  gtk_list_item_set_child (item, label);
}

GtkListItemFactory *
pp_string_factory_new (int max_characters)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_signal_connect (factory, "setup", G_CALLBACK (set_up_string), GINT_TO_POINTER (max_characters));
  return factory;
}
