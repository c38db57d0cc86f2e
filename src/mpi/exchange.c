#include "mpi/exchange.h"

/* MPI counts in ints. */
#define PIECE ((guint64)1 << 30)

int
pp_mpi_get_rank (MPI_Comm comm)
{
  int rank;
  MPI_Comm_rank (comm, &rank);
  return rank;
}

int
pp_mpi_get_size (MPI_Comm comm)
{
  int size;
  MPI_Comm_size (comm, &size);
  return size;
}

void
pp_mpi_send (MPI_Comm comm, int to, GBytes *bytes)
{
  guint64 length = g_bytes_get_size (bytes);
  const char *data = g_bytes_get_data (bytes, NULL);
  MPI_Ssend (&length, 1, MPI_UINT64_T, to, 0, comm);
  for (guint64 at = 0; at < length; at += PIECE)
    MPI_Send (data + at, MIN (PIECE, length - at), MPI_BYTE, to, 0, comm);
}

GBytes *
pp_mpi_receive (MPI_Comm comm, int from)
{
  guint64 length;
  MPI_Recv (&length, 1, MPI_UINT64_T, from, 0, comm, MPI_STATUS_IGNORE);
  char *data = g_malloc (length);
  for (guint64 at = 0; at < length; at += PIECE)
    MPI_Recv (data + at, MIN (PIECE, length - at), MPI_BYTE, from, 0, comm, MPI_STATUS_IGNORE);
  return g_bytes_new_take (data, length);
}

GBytes *
pp_mpi_broadcast (MPI_Comm comm, int root, GBytes *bytes)
{
  guint64 length = bytes != NULL ? g_bytes_get_size (bytes) : 0;
  MPI_Bcast (&length, 1, MPI_UINT64_T, root, comm);
  char *data = bytes != NULL ? (char *)g_bytes_get_data (bytes, NULL) : g_malloc (length);
  for (guint64 at = 0; at < length; at += PIECE)
    MPI_Bcast (data + at, MIN (PIECE, length - at), MPI_BYTE, root, comm);
  return bytes != NULL ? g_bytes_ref (bytes) : g_bytes_new_take (data, length);
}

gboolean
pp_mpi_agree (MPI_Comm comm, const char *text)
{
  g_autoptr (GBytes) own = g_bytes_new (text, strlen (text) + 1);
  g_autoptr (GBytes) leaders = pp_mpi_broadcast (comm, 0, pp_mpi_get_rank (comm) == 0 ? own : NULL);
  int same = g_bytes_equal (own, leaders);
  MPI_Allreduce (MPI_IN_PLACE, &same, 1, MPI_INT, MPI_LAND, comm);
  return same;
}
