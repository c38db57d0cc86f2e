#include "app/page/prepared.h"

PpPrepared *
pp_prepared_new (const PpView *view, const PpSelection *selection, gboolean as_table, GCancellable *cancellable,
                 GError **error)
{
  g_autoptr (PpPrepared) self = g_atomic_rc_box_new0 (PpPrepared);
  self->view = view;
  self->selection = pp_selection_copy (selection);
  if (as_table)
    self->table = view->tabulate (self->selection, cancellable, error);
  else
    self->data = view->prepare (self->selection, cancellable, error);
  return self->table != NULL || self->data != NULL ? g_steal_pointer (&self) : NULL;
}

PpPrepared *
pp_prepared_ref (PpPrepared *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  PpPrepared *self = data;
  if (self->data != NULL)
    self->view->free (self->data);
  g_clear_pointer (&self->table, pp_table_unref);
  pp_selection_free (self->selection);
}

void
pp_prepared_unref (PpPrepared *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

PpSelection *
pp_selection_dup_highlighted (const PpSelection *prepared_for, const PpSelection *current, const PpView *view)
{
  PpSelection *selection = pp_selection_copy (prepared_for);
  selection->time_unit = current->time_unit;
  if (current->trial != selection->trial)
    return selection;
  if (!(view->uses & PP_USES_FUNCTION))
    selection->function = current->function;
  if (!(view->uses & PP_USES_THREAD))
    selection->thread = current->thread;
  return selection;
}
