/* Runs with known answers, written with little ceremony. */
#pragma once

#include "support/support.h"

#define SECOND 1e6

/* Starts a thread in the text form of pp_test_trial(). */
void plant_thread (GString *run, guint node, guint thread);
/* Adds a routine that calls nothing. The groups of MPI's routines follow from their names. */
void plant (GString *run, const char *name, double calls, double seconds);

/* @n_ranks share 8 s of solve, and each spends 1 s in setup and (@n_ranks - 1) / 2 s in MPI_Allreduce(); all of it
 * times @factor. The metadata key Cores is twice the ranks. */
PpTrial *plant_series_run (guint n_ranks, double factor);

/* A selection of the last of the trials, which end with NULL and are taken over, with all of them as its runs. */
PpSelection *select_runs (PpTrial *first, ...) G_GNUC_NULL_TERMINATED;
/* Packs @trial, which is taken over, into a scratch file and returns its path. */
const char *pack_run (PpTrial *trial, const char *name);
