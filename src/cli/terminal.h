/* Everything that the console says besides its results. It all goes to stderr, free of control characters. */
#pragma once

#include "model/base.h"

typedef enum
{
  PP_EXIT_DONE,
  PP_EXIT_FAILED,
  PP_EXIT_USAGE,
  PP_EXIT_OVER_LIMIT,
} PpExit;

/* Takes the user's language for all messages, those of the window too. */
void pp_terminal_set_up_language (void);

/* One line, after the program's name. */
void pp_terminal_say (const char *format, ...) G_GNUC_PRINTF (1, 2);
/* A line for each of @messages. */
void pp_terminal_say_all (const GPtrArray *messages);
/* Whether the user answers yes. Without a terminal to ask on, it is no. */
gboolean pp_terminal_confirm (const char *question);

/* A PpProgressFunc that draws a bar on a terminal, once the program has worked for half a second. */
void pp_terminal_show_progress (const char *stage, double fraction, gpointer unused);
/* Wipes the bar. */
void pp_terminal_end_progress (void);

/* How many lines stdout shows at once, or 0 if it is not a terminal. */
guint pp_terminal_get_height (void);

/* Flushes the results, reports @error (which may be NULL) or a failure to write, and returns the exit status. */
PpExit pp_terminal_finish (const GError *error);
