#include "cli/terminal.h"

#include "model/prefix.h"
#include "model/text.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define PROGRESS_DELAY (G_USEC_PER_SEC / 2)
#define PROGRESS_INTERVAL (G_USEC_PER_SEC / 10)
#define BAR_WIDTH 24
#define WIPE_LINE "\r\033[K"

static struct
{
  GMutex lock;
  gint64 due; /* when to draw next; 0 before any work */
  gboolean drawn;
} progress;

void
pp_terminal_say (const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *printable = pp_text_dup_printable (message);
  pp_terminal_end_progress ();
  fprintf (stderr, "%s: %s\n", g_get_prgname (), printable);
}

void
pp_terminal_say_all (const GPtrArray *messages)
{
  for (guint i = 0; i < messages->len; i++)
    pp_terminal_say ("%s", (const char *)g_ptr_array_index (messages, i));
}

gboolean
pp_terminal_confirm (const char *question)
{
  if (!isatty (STDIN_FILENO) || !isatty (STDERR_FILENO))
    return FALSE;

  g_autofree char *printable = pp_text_dup_printable (question);
  pp_terminal_end_progress ();
  fprintf (stderr, _ ("%s [y/N] "), printable);
  char answer[256];
  return fgets (answer, sizeof answer, stdin) != NULL && rpmatch (answer) == 1;
}

static void
draw_progress (const char *stage, double fraction)
{
  static const char full[BAR_WIDTH + 1] = "########################";
  if (fraction < 0)
    fprintf (stderr, WIPE_LINE "%s", stage);
  else
    fprintf (stderr, WIPE_LINE "[%-*.*s] %3.0f %%  %s", BAR_WIDTH, (int)(fraction * BAR_WIDTH), full, fraction * 100,
             stage);
  progress.drawn = TRUE;
}

void
pp_terminal_show_progress (const char *stage, double fraction, gpointer unused)
{
  /* A worker never waits for another to draw. */
  if (!g_mutex_trylock (&progress.lock))
    return;

  gint64 now = g_get_monotonic_time ();
  if (progress.due == 0)
    progress.due
        = isatty (STDERR_FILENO) && g_strcmp0 (g_getenv ("TERM"), "dumb") != 0 ? now + PROGRESS_DELAY : G_MAXINT64;
  if (now >= progress.due)
    {
      g_autofree char *printable = pp_text_dup_printable (stage);
      draw_progress (printable, fraction);
      progress.due = now + PROGRESS_INTERVAL;
    }
  g_mutex_unlock (&progress.lock);
}

void
pp_terminal_end_progress (void)
{
  g_mutex_lock (&progress.lock);
  if (progress.drawn)
    fputs (WIPE_LINE, stderr);
  else
    progress.due = 0;
  progress.drawn = FALSE;
  g_mutex_unlock (&progress.lock);
}

guint
pp_terminal_get_height (void)
{
  struct winsize size;
  if (ioctl (STDOUT_FILENO, TIOCGWINSZ, &size) != 0)
    return 0;
  return size.ws_row > 0 ? size.ws_row : 24;
}

/* A mistake in an expression comes with the expression, and under it a pointer. */
static void
say_lines (const char *message)
{
  g_auto (GStrv) lines = g_strsplit (message, "\n", -1);
  fprintf (stderr, "%s: ", g_get_prgname ());
  for (char **line = lines; *line != NULL; line++)
    {
      g_autofree char *printable = pp_text_dup_printable (*line);
      fprintf (stderr, "%s\n", printable);
    }
}

PpExit
pp_terminal_finish (const GError *error)
{
  pp_terminal_end_progress ();
  gboolean written = fflush (stdout) == 0 && !ferror (stdout);
  int reason = errno;
  if (g_error_matches (error, PP_ERROR, PP_ERROR_USAGE))
    {
      say_lines (error->message);
      return PP_EXIT_USAGE;
    }
  if (error != NULL)
    {
      pp_terminal_say ("%s", error->message);
      return PP_EXIT_FAILED;
    }

  /* A reader that has seen enough needs no message. */
  if (!written && reason != EPIPE)
    pp_terminal_say (_ ("The results could not be written: %s"), g_strerror (reason));
  return written ? PP_EXIT_DONE : PP_EXIT_FAILED;
}

void
pp_terminal_set_up_language (void)
{
  /* Scripts read what the console prints, so its decimal mark is always a point. */
  setlocale (LC_ALL, "");
  setlocale (LC_NUMERIC, "C");

  g_autofree char *catalogues = pp_prefix_dup_path ("locale", "po");
  bindtextdomain (GETTEXT_PACKAGE, catalogues);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
