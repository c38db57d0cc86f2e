#include "cli/job-limits.h"

#include "cli/terminal.h"
#include "io/output.h"

#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

/* glibc reserves 64 MiB of addresses for each arena, used or not. This keeps them to an eighth of the limit. */
#define ADDRESSES_PER_ARENA ((rlim_t)512 << 20)

/* Made ahead, while there is memory for it. */
static char farewell[512];
static int is_leaving;

static void
leave_if_out_of_memory (void)
{
  if (errno != ENOMEM)
    return;
  /* Workers tend to run out together, and one of them speaks. */
  while (__atomic_exchange_n (&is_leaving, TRUE, __ATOMIC_RELAXED))
    pause ();
  pp_write_all (STDERR_FILENO, farewell, strlen (farewell));
  _exit (PP_EXIT_FAILED);
}

/* GLib reports a failed allocation as a fatal message, */
static void
on_message (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  if (level & G_LOG_LEVEL_ERROR)
    leave_if_out_of_memory ();
  g_log_default_handler (domain, level, message, data);
}

/* or aborts if even the message does not fit. */
static void
on_abort (int number)
{
  leave_if_out_of_memory ();
}

/* Unlike ignoring the signal, this is not handed down to other programs. */
static void
on_file_too_large (int number)
{
}

static void
spare_addresses (void)
{
  struct rlimit limit;
  if (getrlimit (RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
    mallopt (M_ARENA_MAX, (int)MIN (1 + limit.rlim_cur / ADDRESSES_PER_ARENA, G_MAXINT));
}

void
pp_job_limits_handle (void)
{
  spare_addresses ();
  g_snprintf (farewell, sizeof farewell, "%s: %s\n", g_get_prgname (),
              _ ("There is not enough memory. Raise the limit, or read fewer ranks with --range."));
  g_log_set_default_handler (on_message, NULL);
  sigaction (SIGABRT, &(struct sigaction){ .sa_handler = on_abort, .sa_flags = SA_RESETHAND }, NULL);
  sigaction (SIGXFSZ, &(struct sigaction){ .sa_handler = on_file_too_large }, NULL);
}
