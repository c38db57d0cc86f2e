/* What a worker made of a view and a selection: the data of a chart, or a table. Immutable and shared. */
#pragma once

#include "views/view.h"

typedef struct
{
  const PpView *view;
  PpSelection *selection;
  gpointer data;  /* from PpView.prepare, or NULL */
  PpTable *table; /* or NULL */
} PpPrepared;

/* Blocks. */
PpPrepared *pp_prepared_new (const PpView *view, const PpSelection *selection, gboolean as_table,
                             GCancellable *cancellable, GError **error);
PpPrepared *pp_prepared_ref (PpPrepared *self);
void pp_prepared_unref (PpPrepared *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpPrepared, pp_prepared_unref)

/* @prepared_for, with those parts of @current that @view can follow without being prepared again. */
PpSelection *pp_selection_dup_highlighted (const PpSelection *prepared_for, const PpSelection *current,
                                           const PpView *view);
