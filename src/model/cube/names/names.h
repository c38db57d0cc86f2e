/* The names of a run, interned: routines by their text, call paths as (parent, leaf), and events.
 * The builder adds to them under its lock, then numbers them for the trial, which keeps them for looking up. */
#pragma once

#include "model/cube/names/spellings.h"
#include "model/cube/trial-private.h"

PpNames *pp_names_new (void);
void pp_names_free (PpNames *self);

/* These return provisional numbers. */
guint pp_names_add_function (PpNames *self, PpSpan name, PpSpan groups);
guint pp_names_add_path (PpNames *self, guint parent, guint leaf, PpSpan groups);
guint pp_names_add_event (PpNames *self, PpSpan name);
guint pp_names_get_n_functions (const PpNames *self);
guint pp_names_get_n_events (const PpNames *self);
/* Fails if a name was past a limit. */
gboolean pp_names_check (const PpNames *self, GError **error);

/* Final numbers, given out one by one to provisional ones. */
typedef struct
{
  guint *final; /* by provisional number; PP_NONE so far */
  guint *order; /* the provisional numbers, by final one */
  guint n;
} PpNumbering;

void pp_numbering_init (PpNumbering *self, guint n_provisional);
void pp_numbering_clear (PpNumbering *self);

static inline void
pp_numbering_add (PpNumbering *self, guint provisional)
{
  if (self->final[provisional] != PP_NONE)
    return;
  self->final[provisional] = self->n;
  self->order[self->n++] = provisional;
}

/* Gives @trial its functions, groups and events. @functions holds the measured ones, and gains their parts. */
void pp_names_publish (PpNames *self, PpNumbering *functions, const PpNumbering *events, PpTrial *trial);
/* After publishing: the final number of a whole name, or PP_NONE. */
guint pp_names_find_function (const PpNames *self, const char *name);
guint pp_names_find_event (const PpNames *self, const char *name);
