/* The selections that the user went through, for Back and Forward. */
#pragma once

#include "model/query/selection.h"

typedef struct PpHistory PpHistory;

typedef struct
{
  PpSelection *selection;
  const char *view; /* an interned name, or NULL */
} PpStep;

PpHistory *pp_history_new (void);
void pp_history_free (PpHistory *self);

/* NULL while it is empty. */
PpStep *pp_history_get_current (const PpHistory *self);
/* Adds a step after the current one, in the place of those that were there. It takes over @selection. */
void pp_history_push (PpHistory *self, PpSelection *selection, const char *view);
/* @offset is -1 for back and 1 for forward. */
gboolean pp_history_can_go (const PpHistory *self, int offset);
void pp_history_go (PpHistory *self, int offset);

/* Moves the steps that involve the run @old over to @replacement, or drops them if that is NULL. */
void pp_history_replace_trial (PpHistory *self, const PpTrial *old, const PpTrial *replacement);
