/* Linux perf. A perf.data file has addresses, not names, so the user's own perf turns it into text. */
#include "io/files/scratch.h"
#include "io/other/perf/script.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <unistd.h>

#define FIELDS "--fields=comm,pid,tid,time,period,event,ip,sym,dso"
#define MAX_COMPLAINT 600

static gboolean
is_recording (PpSpan head)
{
  return pp_span_starts_with (head, "PERFILE2") || pp_span_starts_with (head, "2ELIFREP");
}

/* Takes @output, and copies @complaints. */
static GSubprocess *
start_perf (const char *path, int output, int complaints, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_NONE);
  g_subprocess_launcher_take_stdout_fd (launcher, output);
  g_subprocess_launcher_take_stderr_fd (launcher, fcntl (complaints, F_DUPFD_CLOEXEC, 0));
  g_autofree char *program = g_find_program_in_path ("perf");
  if (program == NULL)
    {
      pp_fail (error, PP_ERROR_FAILED,
               _ ("Reading this file takes the program perf, which is not installed here. Where it was recorded, run "
                  "“perf script --header -F +pid > perf.txt”, and open that file."));
      return NULL;
    }
  g_autofree char *absolute = g_canonicalize_filename (path, NULL), *input = g_strconcat ("--input=", absolute, NULL);
  return g_subprocess_launcher_spawn (launcher, error, program, "script", "--header", FIELDS, input, NULL);
}

/* The start of what perf wrote to @fd, on one line. */
static char *
dup_complaint (int fd)
{
  char bytes[MAX_COMPLAINT];
  gssize length = pread (fd, bytes, sizeof bytes, 0);
  g_autoptr (GString) text = g_string_new (NULL);
  pp_text_append_normalized (text, (PpSpan){ bytes, MAX (length, 0) });
  return pp_text_dup_printable (text->str);
}

static gboolean
read_output (PpPart *part, GSubprocess *perf, PpInput *output, int complaints, GError **error)
{
  g_autoptr (GError) failure = NULL;
  /* At the end of its output, perf's own reason counts for more than ours. */
  gboolean stopped = !pp_perf_script_read (part, output, &failure) && !pp_input_is_complete (output);
  if (stopped)
    g_subprocess_force_exit (perf);
  gboolean succeeded = g_subprocess_wait_check (perf, NULL, NULL);

  g_autofree char *complaint = dup_complaint (complaints);
  if (!stopped && (!succeeded || (failure != NULL && *complaint != '\0')))
    return pp_fail (error, PP_ERROR_DAMAGED, _ ("perf script could not read it: %s"), complaint);
  if (failure != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  if (*complaint != '\0')
    part->note = g_strdup_printf (_ ("perf script says: %s"), complaint);
  return TRUE;
}

static gboolean
run_perf (PpPart *part, const char *path, int complaints, GError **error)
{
  int ends[2];
  if (!g_unix_open_pipe (ends, FD_CLOEXEC, error))
    return FALSE;
  g_autoptr (GSubprocess) perf = start_perf (path, ends[1], complaints, error);
  g_autoptr (PpInput) output = pp_input_new ();
  g_autofree char *output_path = g_strdup_printf ("/dev/fd/%d", ends[0]);
  gboolean opened = perf != NULL && pp_input_open (output, output_path, error);
  close (ends[0]);
  return opened && read_output (part, perf, output, complaints, error);
}

static gboolean
read_recording (PpPart *part, const char *path, GError **error)
{
  g_autoptr (PpScratch) complaints = pp_scratch_new (error);
  gboolean done = complaints != NULL && run_perf (part, path, complaints->fd, error);
  if (!done)
    g_prefix_error (error, "%s: ", path);
  return done;
}

static gboolean
read_part (PpPart *part, PpInput *input, GError **error)
{
  if (is_recording (pp_input_peek (input)))
    return read_recording (part, pp_input_get_path (input), error);
  return pp_perf_script_read (part, input, error) || pp_input_prefix_error (input, error);
}

static gboolean
read_run (PpReading *reading, GError **error)
{
  return pp_parts_read (reading, read_part, error);
}

static gboolean
sniff (PpSpan head)
{
  return is_recording (head) || pp_perf_script_sniff (head);
}

const PpFormat pp_format_perf = {
  .names = PP_NAMES ("perf"),
  .patterns = PP_PATTERNS ({ "perf.#.txt", 9 }, { "perf.txt", 9 }, { "perf.#.data", 8 }, { "perf.data.#", 8 },
                           { "perf.data", 8 }),
  .join = PP_JOIN_SHAPE,
  .profiler = "perf",
  .sniff = sniff,
  .read = read_run,
};
