/* A history of the selections that the user went through, for Back and Forward. */
#pragma once

#include "model/query/selection.h"

typedef struct PpTrail PpTrail;

typedef struct
{
  PpSelection *selection;
  const char *view; /* an interned name, or NULL */
} PpStep;

PpTrail *pp_trail_new (void);
void pp_trail_free (PpTrail *self);

/* NULL while it is empty. */
PpStep *pp_trail_get_current (const PpTrail *self);
/* Adds a step after the current one, in the place of those that were there. It takes over @selection. */
void pp_trail_push (PpTrail *self, PpSelection *selection, const char *view);
/* @offset is -1 for back and 1 for forward. */
gboolean pp_trail_can_go (const PpTrail *self, int offset);
void pp_trail_go (PpTrail *self, int offset);

/* Moves the steps that involve the run @old over to @replacement, or drops them if that is NULL. */
void pp_trail_replace_trial (PpTrail *self, const PpTrial *old, const PpTrial *replacement);
