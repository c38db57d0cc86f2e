/* What a console command works with. A command is a PpCommand under commands/ and a row in commands.h. */
#pragma once

#include "cli/line/arguments.h"
#include "cli/terminal.h"
#include "io/export/table-write.h"
#include "io/save.h"

typedef struct
{
  const PpArguments *arguments;
  const char *const *paths; /* the input; ends with NULL */
  PpLoadOptions load;
  PpChoices choices; /* borrows from @arguments */
  PpTableStyle style;
  PpExit status; /* a command that succeeds may set PP_EXIT_OVER_LIMIT */

  /* Made when a command first asks, and shared by all the commands of one line. */
  PpLoaded *loaded;
  PpSelection *selection;
} PpConsole;

typedef enum
{
  PP_COMMAND_WRITES_FILES,
  PP_COMMAND_PRINTS_REPORT, /* in a layout of its own */
  PP_COMMAND_PRINTS_TABLE,  /* by pp_console_print_table() */
} PpCommandKind;

/* Writes @path from @selection. It fails with G_IO_ERROR_EXISTS where @options do not let it replace a file. */
typedef gboolean (*PpConsoleWriteFunc) (PpConsole *console, const PpSelection *selection, const char *path,
                                        const PpSaveOptions *options, GError **error);

typedef struct
{
  PpOption option;         /* what asks for it */
  const PpOption *options; /* those that make sense only with it, ending with a NULL name; or NULL */
  PpCommandKind kind;
  /* One of these three is set. @value is that of @option. */
  gboolean (*run) (PpConsole *console, const char *value, GError **error);
  PpConsoleWriteFunc write; /* for pp_console_write(), to the file that @option names, or else the current folder */
  PpTabulateFunc tabulate;  /* for pp_console_tabulate() */
} PpCommand;

/* Options that go with any command or with the window. */
typedef struct
{
  const char *title; /* marked with N_() */
  const PpOption *options;
} PpOptionGroup;

/* Ends with a NULL title. */
extern const PpOptionGroup pp_option_groups[];

/* Reads the general options. @arguments must outlive the result. */
PpConsole *pp_console_new (const PpArguments *arguments, GError **error);
void pp_console_free (PpConsole *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpConsole, pp_console_free)

/* Says what was chosen or left out in loading. */
void pp_console_tell_of_input (const PpLoaded *loaded);
/* All the runs on the command line. */
const PpLoaded *pp_console_get_loaded (PpConsole *self, GError **error);
/* A selection of the last run with the user's choices applied, and with all of them as its runs. */
const PpSelection *pp_console_get_runs (PpConsole *self, GError **error);
/* The same, but it fails if there are several. */
const PpSelection *pp_console_get_selection (PpConsole *self, GError **error);
/* The selection's metrics in the order of ParaProf's columns: by name if they came from MULTI__ folders, else as
 * stored. */
guint *pp_console_dup_metric_order (const PpConsole *self);
/* Makes the next of these calls read the input again. */
void pp_console_forget_input (PpConsole *self);

/* Prints @table as --format, --top, --sort and --units say. */
gboolean pp_console_print_table (PpConsole *self, const PpTable *table, GError **error);
/* The same for the table that @tabulate makes of the selection. */
gboolean pp_console_tabulate (PpConsole *self, PpTabulateFunc tabulate, GError **error);

/* Calls @write under the console's rules: an output is replaced only with --overwrite or after a yes on
 * the terminal, and never if it is an input. */
gboolean pp_console_write (PpConsole *self, const char *path, PpConsoleWriteFunc write, GError **error);
/* The same for a command that takes several runs. */
gboolean pp_console_write_runs (PpConsole *self, const char *path, PpConsoleWriteFunc write, GError **error);
/* The same with a NULL selection, for a command that reads its input itself. */
gboolean pp_console_convert (PpConsole *self, const char *path, PpConsoleWriteFunc write, GError **error);
