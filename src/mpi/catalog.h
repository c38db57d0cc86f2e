/* What processes that each hold some threads of a run must agree on before they write it. */
#pragma once

#include "model/cube/trial.h"
#include "mpi/exchange.h"

/* The PpTeam.catalog of all the shares in @comm: the same on every process, and so is a failure. */
PpTrial *pp_catalog_agree (MPI_Comm comm, const PpTrial *share, GError **error);
