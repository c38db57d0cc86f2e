/* The state that all the panes of a window share: the open trials, one selection, and its history.
 *
 * Signals:
 *   "changed" ()                     the selection is another, or there is none any more
 *   "trials-changed" ()              a trial was added, replaced or closed
 *   "show-view" (const char *name)   a view should come to the front
 *   "repaint" ()                     colours or fonts changed
 *   "notify-user" (const char *text) something to tell in the window's banner */
#pragma once

#include "model/query/selection.h"

#include <gtk/gtk.h>

#define PP_TYPE_SESSION (pp_session_get_type ())
G_DECLARE_FINAL_TYPE (PpSession, pp_session, PP, SESSION, GObject)

PpSession *pp_session_new (void);

/* NULL while no trial is open. It holds until the next change. */
const PpSelection *pp_session_get_selection (PpSession *self);
/* Makes a copy of @selection current, as a step in the history, and goes to @view unless it is NULL. */
void pp_session_select (PpSession *self, const PpSelection *selection, const char *view);

/* PpTrial */
const GPtrArray *pp_session_get_trials (PpSession *self);
/* Lists @trial and selects it. */
void pp_session_add_trial (PpSession *self, const PpTrial *trial);
/* Puts @selection->whole in the place of the selected trial, from which it was made, and selects @selection. */
void pp_session_replace_trial (PpSession *self, const PpSelection *selection, const char *view);

void pp_session_repaint (PpSession *self);
void pp_session_notify (PpSession *self, const char *text);
