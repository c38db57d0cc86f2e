/* Starting GTK, and the small things about it that several widgets need. */
#pragma once

#include "model/base.h"

#include <gtk/gtk.h>

#define PP_RESOURCE(name) "/org/paraprof/window/" name

/* Starts GTK in the way that is quickest and kindest to forwarded X. FALSE if there is no display. */
gboolean pp_toolkit_start (void);

/* For the dispose method of a widget that is its children's parent. */
void pp_widget_unparent_children (GtkWidget *widget);
void pp_widget_set_accessible_name (GtkWidget *widget, const char *name);

/* A button that shows only an icon, and has @name for its tooltip and for screen readers. */
GtkWidget *pp_icon_button_new (const char *icon, const char *name, const char *action);
/* A one-line label for text of any length, which gives way in the middle when it lacks room. */
GtkWidget *pp_short_label_new (const char *text, int max_characters);
/* A label that wraps makes its window as tall as its text needs, and a message may quote a name or a paste of any
 * length. These cut the middle out of a very long one. */
char *pp_message_dup_short (const char *text);
void pp_label_set_message (GtkLabel *label, const char *text);
/* A menu button whose child is a short label. @name says what it chooses. */
GtkWidget *pp_drop_button_new (const char *name);
/* Makes short labels for a list of GtkStringObjects. */
GtkListItemFactory *pp_string_factory_new (int max_characters);
