/* Tooltips that hold names from a profile. GTK's own label wraps neither within a word nor text of several lines, so a
 * mangled name would run off the screen. */
#pragma once

#include <gtk/gtk.h>

GtkWidget *pp_description_label_new (void);
/* Shows plain @text in such a label, with its first line in bold. */
void pp_description_label_set (GtkWidget *label, const char *text);
/* For a handler of query-tooltip: makes @tooltip show such a label, which it keeps. */
GtkWidget *pp_description_put_label_in (GtkTooltip *tooltip);
/* The same, with plain @text in the label. */
void pp_description_show_in (GtkTooltip *tooltip, const char *text);

/* In place of gtk_widget_set_tooltip_text(), for @text that views/tooltip.h has put together, or NULL. */
void pp_widget_set_description (GtkWidget *widget, const char *text);
/* The same for one name or value of any length, just as it was read or typed. */
void pp_widget_describe_as (GtkWidget *widget, const char *name);
