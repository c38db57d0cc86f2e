/* The state that all the panes of a window share: the open trials, one selection, and its history.
 *
 * Signals:
 *   "changed" ()                     the selection is another, or there is none any more
 *   "trials-changed" ()              a trial was added, replaced or closed
 *   "trial-swapped" (old, new)       before that: a PpTrial gives way to another, or to NULL
 *   "show-view" (const char *name)   a view should come to the front
 *   "repaint" ()                     colours or fonts changed
 *   "notify-user" (const char *text) something to tell in the window's banner */
#pragma once

#include "app/trail.h"

#include <gtk/gtk.h>

#define PP_TYPE_SESSION (pp_session_get_type ())
G_DECLARE_FINAL_TYPE (PpSession, pp_session, PP, SESSION, GObject)

PpSession *pp_session_new (void);

/* NULL while no trial is open. It holds until the next change. */
const PpSelection *pp_session_get_selection (PpSession *self);
/* Makes a copy of @selection current, as a step in the history, and goes to @view unless it is NULL. */
void pp_session_select (PpSession *self, const PpSelection *selection, const char *view);
/* The same without a further step, for a change that goes on: typing a search, dragging a slider. */
void pp_session_amend (PpSession *self, const PpSelection *selection);
/* Goes to @view with the selection as it is. */
void pp_session_show_view (PpSession *self, const char *view);
/* The view of the current step, or NULL. */
const char *pp_session_get_view (PpSession *self);

/* @offset is -1 for back and 1 for forward. */
gboolean pp_session_can_go (PpSession *self, int offset);
void pp_session_go (PpSession *self, int offset);

/* A pinned tab has a history of its own, which starts at the current step and belongs to the session. */
PpTrail *pp_session_pin (PpSession *self);
void pp_session_unpin (PpSession *self, PpTrail *pinned);
/* Makes @pinned, or with NULL the shared history, the one that is shown and changed. */
void pp_session_use_history (PpSession *self, PpTrail *pinned);
PpTrail *pp_session_get_pinned (PpSession *self);

/* PpTrial */
const GPtrArray *pp_session_get_trials (PpSession *self);
/* The first selection in @trial, with the units that are in use. */
PpSelection *pp_session_dup_start (PpSession *self, const PpTrial *trial);
/* Lists @trial and selects it. */
void pp_session_add_trial (PpSession *self, const PpTrial *trial);
/* The same for @selection->whole, starting from @selection, and on @view unless that is NULL. */
void pp_session_add_selection (PpSession *self, const PpSelection *selection, const char *view);
/* Lists @trial silently. One of those two must follow. */
void pp_session_list_trial (PpSession *self, const PpTrial *trial);
/* Puts @selection->whole in the place of the selected trial, from which it was made, and selects @selection. */
void pp_session_replace_trial (PpSession *self, const PpSelection *selection, const char *view);
/* Puts @replacement in the place of any listed trial, or closes that if it is NULL. */
void pp_session_swap_trial (PpSession *self, const PpTrial *old, const PpTrial *replacement);

void pp_session_repaint (PpSession *self);
void pp_session_notify (PpSession *self, const char *text);
