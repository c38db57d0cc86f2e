#include "app/panes/widgets/pane.h"

#include "app/panes/widgets/cell.h"
#include "app/toolkit.h"

typedef struct
{
  PpSession *session;
  PpSelection *followed;
} PpPanePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (PpPane, pp_pane, GTK_TYPE_WIDGET)

static void
follow (PpPane *self, const PpSelection *selection)
{
  PpPanePrivate *private = pp_pane_get_instance_private (self);
  g_autoptr (PpSelection) before = private->followed;
  private->followed = selection != NULL ? pp_selection_copy (selection) : NULL;
  if (before == NULL || selection == NULL ? before != selection : !pp_selection_equal (before, selection))
    PP_PANE_GET_CLASS (self)->follow (self, selection, before);
}

static void
on_changed (PpPane *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    follow (self, pp_pane_get_selection (self));
}

/* A pane that is out of sight, or is about to be, must not keep a closed trial in memory. */
static void
on_trial_swapped (PpPane *self, const PpTrial *old, const PpTrial *replacement)
{
  const PpPanePrivate *private = pp_pane_get_instance_private (self);
  gboolean was_closed = replacement == NULL && private->followed != NULL && private->followed->whole == old;
  if (was_closed || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    follow (self, NULL);
}

static void
redraw_cell (PpCell *cell, gpointer data)
{
  gtk_widget_queue_draw (GTK_WIDGET (cell));
}

static void
on_repaint (PpPane *self)
{
  pp_cell_foreach (GTK_WIDGET (self), redraw_cell, NULL);
}

static void
map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (pp_pane_parent_class)->map (widget);
  on_changed (PP_PANE (widget));
}

static void
dispose (GObject *object)
{
  PpPanePrivate *private = pp_pane_get_instance_private (PP_PANE (object));
  pp_widget_unparent_children (GTK_WIDGET (object));
  g_clear_pointer (&private->followed, pp_selection_free);
  if (private->session != NULL)
    g_signal_handlers_disconnect_by_data (private->session, object);
  g_clear_object (&private->session);
  G_OBJECT_CLASS (pp_pane_parent_class)->dispose (object);
}

static void
pp_pane_class_init (PpPaneClass *class)
{
  G_OBJECT_CLASS (class)->dispose = dispose;
  GTK_WIDGET_CLASS (class)->map = map;
}

static void
pp_pane_init (PpPane *self)
{
  gtk_widget_set_layout_manager (GTK_WIDGET (self), gtk_box_layout_new (GTK_ORIENTATION_VERTICAL));
}

gpointer
pp_pane_new (GType type, PpSession *session)
{
  PpPane *self = g_object_new (type, NULL);
  PpPanePrivate *private = pp_pane_get_instance_private (self);
  private->session = g_object_ref (session);
  g_signal_connect_swapped (session, "changed", G_CALLBACK (on_changed), self);
  g_signal_connect_swapped (session, "trial-swapped", G_CALLBACK (on_trial_swapped), self);
  g_signal_connect_swapped (session, "repaint", G_CALLBACK (on_repaint), self);
  return self;
}

PpSession *
pp_pane_get_session (gpointer self)
{
  return ((PpPanePrivate *)pp_pane_get_instance_private (PP_PANE (self)))->session;
}

const PpSelection *
pp_pane_get_selection (gpointer self)
{
  return pp_session_get_selection (pp_pane_get_session (self));
}

void
pp_pane_select_function (gpointer self, guint function, const char *view)
{
  g_autoptr (PpSelection) selection = pp_selection_copy (pp_pane_get_selection (self));
  selection->function = function;
  pp_session_select (pp_pane_get_session (self), selection, view);
}

void
pp_pane_select_thread (gpointer self, int thread, const char *view)
{
  g_autoptr (PpSelection) selection = pp_selection_copy (pp_pane_get_selection (self));
  selection->thread = thread;
  pp_session_select (pp_pane_get_session (self), selection, view);
}
