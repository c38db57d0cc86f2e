/* The base of the panes: a widget that follows a session's selection while it is in sight, and catches up when it
 * comes into sight. Its children stand in a column, and go when it does. */
#pragma once

#include "app/session.h"

#define PP_PANES_RESOURCE(name) "/org/paraprof/panes/" name

#define PP_TYPE_PANE (pp_pane_get_type ())
G_DECLARE_DERIVABLE_TYPE (PpPane, pp_pane, PP, PANE, GtkWidget)

struct _PpPaneClass
{
  GtkWidgetClass parent_class;
  /* Either may be NULL. Without a selection, the pane lets go of all that it holds of a trial. */
  void (*follow) (PpPane *self, const PpSelection *selection, const PpSelection *before);
};

gpointer pp_pane_new (GType type, PpSession *session);
PpSession *pp_pane_get_session (gpointer self);
/* The session's, or NULL. */
const PpSelection *pp_pane_get_selection (gpointer self);

/* Each makes a step in the history, and goes to @view unless it is NULL. */
void pp_pane_select_function (gpointer self, guint function, const char *view);
void pp_pane_select_thread (gpointer self, int thread, const char *view);

/* Binds a child of the template to the field of its name. */
#define PP_PANE_BIND(class, Type, child) gtk_widget_class_bind_template_child (GTK_WIDGET_CLASS (class), Type, child)
