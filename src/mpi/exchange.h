/* Bytes of any length between processes. MPI ends the job if a message fails. */
#pragma once

#include "model/base.h"

#include <mpi.h>

int pp_mpi_get_rank (MPI_Comm comm);
int pp_mpi_get_size (MPI_Comm comm);

void pp_mpi_send (MPI_Comm comm, int to, GBytes *bytes);
GBytes *pp_mpi_receive (MPI_Comm comm, int from);
/* What @root gives as @bytes, on every process. The others give NULL. */
GBytes *pp_mpi_broadcast (MPI_Comm comm, int root, GBytes *bytes);
/* Whether every process gives the same @text. */
gboolean pp_mpi_agree (MPI_Comm comm, const char *text);
