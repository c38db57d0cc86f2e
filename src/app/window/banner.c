#include "app/window/banner.h"

#include "app/toolkit.h"
#include "model/text.h"

#define MAX_DETAILS 200
#define DETAILS_HEIGHT 140

GtkWidget *
pp_banner_new (void)
{
  GtkWidget *self = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  for (guint slot = 0; slot < PP_N_BANNER_SLOTS; slot++)
    {
      GtkWidget *row
          = g_object_new (GTK_TYPE_BOX, "visible", FALSE, "accessible-role", GTK_ACCESSIBLE_ROLE_ALERT, NULL);
      gtk_widget_add_css_class (row, "banner");
      if (slot == PP_BANNER_PROBLEMS)
        gtk_widget_add_css_class (row, "problem");
      gtk_box_append (GTK_BOX (self), row);
    }
  return self;
}

static GtkWidget *
get_row (GtkWidget *self, PpBannerSlot slot)
{
  GtkWidget *row = gtk_widget_get_first_child (self);
  for (guint i = 0; i < slot; i++)
    row = gtk_widget_get_next_sibling (row);
  return row;
}

static GtkWidget *
new_text (const char *text)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                       "selectable", TRUE, "focusable", FALSE, NULL);
}

static GtkWidget *
new_details (const GPtrArray *details)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < MIN (details->len, MAX_DETAILS); i++)
    {
      g_autofree char *printable = pp_text_dup_printable (details->pdata[i]), *line = pp_message_dup_short (printable);
      g_string_append_printf (text, "%s%s", i > 0 ? "\n" : "", line);
    }
  if (details->len > MAX_DETAILS)
    {
      guint rest = details->len - MAX_DETAILS;
      g_string_append_c (text, '\n');
      g_string_append_printf (text, g_dngettext (GETTEXT_PACKAGE, "and %u more", "and %u more", rest), rest);
    }
  if (details->len == 1)
    return new_text (text->str);

  GtkWidget *scrolled
      = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", new_text (text->str), "hscrollbar-policy", GTK_POLICY_NEVER,
                      "propagate-natural-height", TRUE, "max-content-height", DETAILS_HEIGHT, NULL);
  return g_object_new (GTK_TYPE_EXPANDER, "label", _ ("Details"), "child", scrolled, NULL);
}

void
pp_banner_show (GtkWidget *self, PpBannerSlot slot, const char *text, const GPtrArray *details)
{
  GtkWidget *row = get_row (self, slot);
  GtkBox *words = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", TRUE, "valign",
                                GTK_ALIGN_CENTER, NULL);
  g_autofree char *message = pp_message_dup_short (text);
  gtk_box_append (words, new_text (message));
  if (details != NULL && details->len > 0)
    gtk_box_append (words, new_details (details));
  GtkWidget *close = pp_icon_button_new ("window-close-symbolic", _ ("Close Message"), NULL);
  g_signal_connect_swapped (close, "clicked", G_CALLBACK (gtk_widget_hide), row);

  const char *icon = slot == PP_BANNER_PROBLEMS ? "dialog-warning-symbolic" : "dialog-information-symbolic";
  pp_widget_unparent_children (row);
  gtk_box_append (GTK_BOX (row), gtk_image_new_from_icon_name (icon));
  gtk_box_append (GTK_BOX (row), GTK_WIDGET (words));
  gtk_box_append (GTK_BOX (row), close);
  gtk_widget_show (row);
}

void
pp_banner_offer (GtkWidget *self, PpBannerSlot slot, const char *label, const char *action, GVariant *target)
{
  GtkWidget *row = get_row (self, slot);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", label, "action-target", target, "action-name", action,
                                    "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_insert_before (button, row, gtk_widget_get_last_child (row));
}

void
pp_banner_hide (GtkWidget *self, PpBannerSlot slot)
{
  gtk_widget_hide (get_row (self, slot));
}
