#include "app/description.h"

#include "views/tooltip.h"

#define LINE_CHARACTERS 64

GtkWidget *
pp_description_label_new (void)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  return g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars",
                       LINE_CHARACTERS, "attributes", attributes, "xalign", 0.0, "can-target", FALSE, NULL);
}

void
pp_description_label_set (GtkWidget *label, const char *text)
{
  gsize heading_length = strcspn (text, "\n");
  g_autofree char *heading = g_strndup (text, heading_length);
  g_autofree char *markup = g_markup_printf_escaped ("<b>%s</b>%s", heading, text + heading_length);
  gtk_label_set_markup (GTK_LABEL (label), markup);
}

GtkWidget *
pp_description_put_label_in (GtkTooltip *tooltip)
{
  GtkWidget *label = g_object_get_data (G_OBJECT (tooltip), "description");
  if (label == NULL)
    {
      label = g_object_ref_sink (pp_description_label_new ());
      g_object_set_data_full (G_OBJECT (tooltip), "description", label, g_object_unref);
    }
  gtk_tooltip_set_custom (tooltip, label);
  return label;
}

void
pp_description_show_in (GtkTooltip *tooltip, const char *text)
{
  gtk_label_set_text (GTK_LABEL (pp_description_put_label_in (tooltip)), text);
}

static gboolean
on_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  const char *text = gtk_widget_get_tooltip_text (widget);
  if (text != NULL)
    pp_description_show_in (tooltip, text);
  return text != NULL;
}

void
pp_widget_set_description (GtkWidget *widget, const char *text)
{
  g_signal_handlers_disconnect_by_func (widget, on_query_tooltip, NULL);
  g_signal_connect (widget, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
  gtk_widget_set_tooltip_text (widget, text);
}

void
pp_widget_describe_as (GtkWidget *widget, const char *name)
{
  g_autofree char *line = name != NULL ? pp_tooltip_dup_line (name) : NULL;
  pp_widget_set_description (widget, line);
}
