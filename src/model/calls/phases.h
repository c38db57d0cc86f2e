/* Phase profiles: those whose rows "phase => routine" say how much of a routine ran in each phase. */
#pragma once

#include "model/table/table.h"

/* The flat functions (guint) that are phases, by name, with numbers in a name in their natural order. */
GArray *pp_phases_list (const PpTrial *trial);

/* Makes @phase, a function of @selection->trial, the selection's scope, on the threads that it has. */
gboolean pp_phase_enter (PpSelection *selection, guint phase, GError **error);

/* Convert to Phase Profile: makes phases of the flat functions @phases and of the roots, and charges each call path
 * to the nearest of them above its leaf. It needs call paths, and where their depth is limited it estimates. */
PpTrial *pp_phases_convert (const PpTrial *trial, const guint *phases, guint n_phases, GError **error);

/* The selected function, if it is a routine that ran in a phase; else PP_NONE. It is a function of the trial that has
 * the phases: the whole run while the selection is inside one. */
guint pp_phases_get_subject (const PpSelection *selection);

/* Columns phase, calls, exclusive, inclusive and percent, for that trial. They give the subject in each phase that
 * it ran in, with its inclusive value as a percentage of the phase's. Without a subject they give the phases within
 * the current one, or all if it has none. */
PpTable *pp_phases_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error);
