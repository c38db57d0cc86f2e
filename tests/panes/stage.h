/* A window for one pane, and a session on a small run with call paths. */
#pragma once

#include "app/desktop.h"
#include "app/panes/panes.h"

typedef struct
{
  PpSession *session;
  GtkWidget *window, *pane;
} Stage;

/* Two threads. main calls solve, io and MPI_Barrier(); solve calls MPI_Barrier() too. Only thread 0 has io. */
PpTrial *stage_trial_new (void);

/* Makes the pane with @make and shows it. */
Stage *stage_new (GtkWidget *(*make) (PpSession *session));
void stage_free (Stage *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Stage, stage_free)

const PpSelection *stage_get_selection (const Stage *self);
void stage_select_function (Stage *self, const char *name);
/* The short name of the selected function, or "". */
const char *stage_get_function (const Stage *self);

/* Waits for the cell with this text, and clicks on it. */
void stage_click_cell (GtkWidget *root, const char *text, int button, int count);
