/* paraprof-mpi: packs a run that one node cannot read in time or hold. Each process reads the nodes that leave
 * its rank when divided by the number of processes, and compresses them. The first one writes the file. */

#include "cli/console.h"
#include "cli/job-limits.h"
#include "cli/line/help.h"
#include "io/tau/ppk/team.h"
#include "mpi/catalog.h"

static const PpOption option_list[] = {
  { "pack", 0, "FILE", N_ ("Write the run as one .ppk file") },
  { "overwrite", 'w', NULL, N_ ("Replace FILE if it exists") },
  { "jobs", 0, "N", N_ ("Use at most N cores in each process") },
  { "help", 'h', NULL, N_ ("This text") },
  { NULL },
};

/* Whether every process in @comm is free of errors. Only the first of those that failed keeps its own. */
static gboolean
all_succeeded (MPI_Comm comm, GError **error)
{
  int rank = pp_mpi_get_rank (comm), first_failed = *error != NULL ? rank : G_MAXINT;
  MPI_Allreduce (MPI_IN_PLACE, &first_failed, 1, MPI_INT, MPI_MIN, comm);
  if (rank != first_failed)
    g_clear_error (error);
  return first_failed == G_MAXINT;
}

static guint64
add_up (guint64 own, gpointer comm)
{
  MPI_Allreduce (MPI_IN_PLACE, &own, 1, MPI_UINT64_T, MPI_SUM, *(MPI_Comm *)comm);
  return own;
}

static void
collect (PpOutput *output, gpointer data)
{
  MPI_Comm comm = *(MPI_Comm *)data;
  if (pp_mpi_get_rank (comm) > 0)
    {
      g_autoptr (GBytes) own = pp_output_take (output);
      pp_mpi_send (comm, 0, own);
      return;
    }
  for (int from = 1; from < pp_mpi_get_size (comm); from++)
    {
      g_autoptr (GBytes) theirs = pp_mpi_receive (comm, from);
      pp_output_write (output, g_bytes_get_data (theirs, NULL), g_bytes_get_size (theirs));
    }
}

/* @comm holds the processes that have threads. */
static gboolean
write_together (MPI_Comm comm, const PpLoaded *loaded, const PpArguments *arguments, GError **error)
{
  const PpTrial *share = loaded->trials->pdata[0];
  gboolean leads = pp_mpi_get_rank (comm) == 0;
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  PpSaveOptions options = { pp_arguments_has (arguments, "overwrite"), loaded->files, notes };
  g_autoptr (PpOutput) output
      = leads ? pp_save_open (pp_arguments_get (arguments, "pack"), &options, error) : pp_output_new_in_memory ();
  if (!all_succeeded (comm, error))
    return FALSE;

  /* A summary-only run is whole on one process. */
  g_autoptr (PpTrial) catalog
      = pp_trial_get_n_threads (share) > 0 ? pp_catalog_agree (comm, share, error) : pp_trial_ref (share);
  PpTeam team = { catalog, leads, add_up, collect, &comm };
  if (catalog != NULL && pp_ppk_write_share (share, &team, output, &options, error) && leads
      && pp_output_commit (output, error))
    {
      pp_console_tell_of_input (loaded);
      pp_terminal_say_all (notes);
    }
  return all_succeeded (comm, error);
}

static PpLoaded *
load_share (const PpArguments *arguments, GError **error)
{
  g_autoptr (PpConsole) console = pp_console_new (arguments, error);
  if (console == NULL)
    return NULL;
  console->load.share = pp_mpi_get_rank (MPI_COMM_WORLD);
  console->load.n_shares = pp_mpi_get_size (MPI_COMM_WORLD);
  g_autoptr (PpLoaded) loaded = pp_load (console->paths, &console->load, error);
  if (loaded == NULL || loaded->trials->len == 0 || pp_trial_get_trace (loaded->trials->pdata[0]) == NULL)
    return g_steal_pointer (&loaded);
  pp_fail (error, PP_ERROR_USAGE, _ ("Name the profiles of one run"));
  return NULL;
}

/* On disks of their own, each process would find some of the ranks, and pack only its share of those. */
static gboolean
check_same_files (const GPtrArray *files, GError **error)
{
  g_autoptr (GChecksum) names = g_checksum_new (G_CHECKSUM_SHA256);
  for (guint i = 0; i < files->len; i++)
    g_checksum_update (names, files->pdata[i], (gssize)strlen (files->pdata[i]) + 1);
  return pp_mpi_agree (MPI_COMM_WORLD, g_checksum_get_string (names))
         || pp_fail (error, PP_ERROR_FAILED,
                     _ ("The processes do not all see the same profiles. Put them in a folder that all nodes share."));
}

static gboolean
pack (const PpArguments *arguments, GError **error)
{
  g_autoptr (PpLoaded) loaded = load_share (arguments, error);
  if (!all_succeeded (MPI_COMM_WORLD, error) || loaded == NULL)
    return FALSE;
  if (!check_same_files (loaded->files, error))
    return all_succeeded (MPI_COMM_WORLD, error);

  gboolean has_threads = loaded->trials->len > 0;
  MPI_Comm writers;
  MPI_Comm_split (MPI_COMM_WORLD, has_threads ? 0 : MPI_UNDEFINED, 0, &writers);
  if (has_threads)
    {
      write_together (writers, loaded, arguments, error);
      MPI_Comm_free (&writers);
    }
  return all_succeeded (MPI_COMM_WORLD, error);
}

static void
print_help (void)
{
  printf (_ ("Usage: mpirun -np N %s --pack FILE [RUN]\n"
             "Packs a run with N processes, each of which reads a share of it.\n\n"),
          g_get_prgname ());
  pp_help_print_options (option_list);
}

int
main (int argc, char **argv)
{
  g_set_prgname ("paraprof-mpi");
  pp_terminal_set_up_language ();
  pp_job_limits_handle ();

  g_autoptr (GPtrArray) options = g_ptr_array_new ();
  pp_options_add (options, option_list);
  g_autoptr (GError) error = NULL;
  g_autoptr (PpArguments) arguments = pp_arguments_parse ((const char *const *)argv + 1, options, &error);
  /* MPI often cannot start on a login node. */
  if (arguments != NULL && pp_arguments_has (arguments, "help"))
    {
      print_help ();
      return pp_terminal_finish (NULL);
    }
  if (arguments != NULL && !pp_arguments_has (arguments, "pack"))
    pp_fail (&error, PP_ERROR_USAGE, _ ("Name the file to write with --pack FILE"));

  int provided;
  MPI_Init_thread (NULL, NULL, MPI_THREAD_FUNNELED, &provided);
  gboolean done = all_succeeded (MPI_COMM_WORLD, &error) && pack (arguments, &error);
  /* The message is out before any process ends and the launcher stops the rest. */
  PpExit status = pp_terminal_finish (error);
  MPI_Finalize ();
  return !done && status == PP_EXIT_DONE ? PP_EXIT_FAILED : (int)status;
}
