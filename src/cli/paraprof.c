/* Decides what a paraprof command line asks for: help, console commands or the window. */
#include "cli/commands.h"
#include "cli/line/help.h"
#include "cli/programs.h"
#include "cli/view-choice.h"
#include "io/files/watch.h"

#include <locale.h>

#define COMMAND_ROW(name) &pp_command_##name,
const PpCommand *const pp_commands[] = { PP_COMMANDS (COMMAND_ROW) NULL };

/* Those of the Java program's launcher. They are about Java's graphics, and old aliases still have them. */
static const char *const display_flags[] = {
  "-32",
  "-64",
  "-disable-rendering-check",
  "-disable_java2d_opengl",
  "-enable_java2d_opengl",
  "-fix-xquartz",
  "-force-software-rendering",
  "-jogl1",
  "-jogl2",
  "-libgl_indirect",
  NULL,
};

static PpArguments *
parse (const char *const *words, GError **error)
{
  g_autoptr (GPtrArray) options = g_ptr_array_new ();
  for (const PpCommand *const *command = pp_commands; *command != NULL; command++)
    {
      g_ptr_array_add (options, (gpointer) & (*command)->option);
      pp_options_add (options, (*command)->options);
    }
  for (const PpOptionGroup *group = pp_option_groups; group->title != NULL; group++)
    pp_options_add (options, group->options);

  g_autoptr (GPtrArray) kept = g_ptr_array_new ();
  for (; *words != NULL; words++)
    if (!g_strv_contains (display_flags, *words))
      g_ptr_array_add (kept, (gpointer)*words);
  g_ptr_array_add (kept, NULL);
  return pp_arguments_parse ((const char *const *)kept->pdata, options, error);
}

static guint
count_kind (const GPtrArray *commands, PpCommandKind kind)
{
  guint n = 0;
  for (guint i = 0; i < commands->len; i++)
    n += ((const PpCommand *)g_ptr_array_index (commands, i))->kind == kind;
  return n;
}

static GPtrArray *
choose_commands (const PpArguments *arguments)
{
  GPtrArray *commands = g_ptr_array_new ();
  for (const PpCommand *const *command = pp_commands; *command != NULL; command++)
    if (pp_arguments_has (arguments, (*command)->option.name))
      g_ptr_array_add (commands, (gpointer)*command);

  /* These mean nothing to the window. */
  static const char *const for_tables[] = { "format", "top", "sort", "reverse" };
  for (guint i = 0; i < G_N_ELEMENTS (for_tables); i++)
    if (commands->len == 0 && pp_arguments_has (arguments, for_tables[i]))
      g_ptr_array_add (commands, (gpointer)&pp_command_table);
  return commands;
}

static gboolean
takes_option (const GPtrArray *commands, const char *name)
{
  for (guint i = 0; i < commands->len; i++)
    {
      const PpCommand *command = g_ptr_array_index (commands, i);
      for (const PpOption *option = command->options; option != NULL && option->name != NULL; option++)
        if (g_str_equal (option->name, name))
          return TRUE;
    }
  return FALSE;
}

/* Otherwise one of the files asked for would not be there at the end. */
static gboolean
check_outputs (const PpArguments *arguments, const GPtrArray *commands, GError **error)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < commands->len; i++)
    {
      const PpOption *option = &((const PpCommand *)g_ptr_array_index (commands, i))->option;
      if (!pp_option_takes_file (option))
        continue;
      const char *const *paths = pp_arguments_get_all (arguments, option->name);
      if (paths[1] != NULL)
        return pp_fail (error, PP_ERROR_USAGE, _ ("--%s can be given only once."), option->name);
      if (!g_hash_table_add (taken, g_canonicalize_filename (paths[0], NULL)) && !g_str_has_prefix (paths[0], "/dev/"))
        return pp_fail (error, PP_ERROR_USAGE, _ ("Two commands would write “%s”."), paths[0]);
    }
  return TRUE;
}

static gboolean
check_commands (const PpConsole *console, const GPtrArray *commands, GError **error)
{
  for (const PpCommand *const *command = pp_commands; *command != NULL; command++)
    for (const PpOption *option = (*command)->options; option != NULL && option->name != NULL; option++)
      if (pp_arguments_has (console->arguments, option->name) && !takes_option (commands, option->name))
        return pp_fail (error, PP_ERROR_USAGE, _ ("--%s goes with --%s."), option->name, (*command)->option.name);

  if (console->style.format != PP_TABLE_FORMAT_TEXT
      && (count_kind (commands, PP_COMMAND_PRINTS_TABLE) != 1 || count_kind (commands, PP_COMMAND_PRINTS_REPORT) > 0))
    return pp_fail (error, PP_ERROR_USAGE, _ ("CSV and JSON are for one table at a time, such as that of --table."));
  if (pp_arguments_has (console->arguments, "monitor") && count_kind (commands, PP_COMMAND_WRITES_FILES) > 0)
    return pp_fail (error, PP_ERROR_USAGE, _ ("--monitor goes with the window or a table, not with writing files."));
  return check_outputs (console->arguments, commands, error);
}

static gboolean
run_command (PpConsole *console, const PpCommand *command, GError **error)
{
  const char *value = pp_arguments_get (console->arguments, command->option.name);
  if (command->write != NULL)
    return pp_console_write (console, pp_option_takes_file (&command->option) ? value : ".", command->write, error);
  if (command->tabulate != NULL)
    return pp_console_tabulate (console, command->tabulate, error);
  return command->run (console, value, error);
}

static gboolean
run_commands (PpConsole *console, const GPtrArray *commands, GError **error)
{
  for (guint i = 0; i < commands->len; i++)
    {
      const PpCommand *command = g_ptr_array_index (commands, i);
      if (i > 0 && ((const PpCommand *)g_ptr_array_index (commands, i - 1))->kind == PP_COMMAND_PRINTS_TABLE)
        putchar ('\n');
      if (!run_command (console, command, error))
        return FALSE;
    }
  return TRUE;
}

/* Returns only when going on is of no use. A running program's files are often caught half written, so
 * a failure to read them is reported and waited out. */
static gboolean
monitor (PpConsole *console, const GPtrArray *commands, GError **error)
{
  for (;;)
    {
      guint64 seen = pp_watch_take_fingerprint (console->paths);
      g_autoptr (GError) failure = NULL;
      run_commands (console, commands, &failure);
      if (g_error_matches (failure, PP_ERROR, PP_ERROR_USAGE) || fflush (stdout) != 0 || ferror (stdout))
        return failure == NULL || pp_fail (error, PP_ERROR_USAGE, "%s", failure->message);
      if (failure != NULL)
        pp_terminal_say ("%s", failure->message);

      pp_console_forget_input (console);
      while (pp_watch_take_fingerprint (console->paths) == seen)
        g_usleep (G_USEC_PER_SEC);
      if (pp_terminal_get_height () > 0)
        fputs ("\033[H\033[2J", stdout);
    }
}

/* Without a window, says why and returns FALSE. */
static gboolean
try_window (const PpConsole *console, PpWindowFunc open_window)
{
  PpLaunch launch = {
    .paths = console->paths,
    .load = console->load,
    .choices = console->choices,
    .view = pp_arguments_get (console->arguments, "view"),
    .monitor = pp_arguments_has (console->arguments, "monitor"),
  };
  g_autoptr (GError) error = NULL;
  if (open_window == NULL)
    pp_terminal_say ("%s", _ ("Here is the table instead of the window: this build has none"));
  else if (!open_window (&launch, &error))
    pp_terminal_say (_ ("Here is the table instead of the window: %s"), error->message);
  return open_window != NULL && error == NULL;
}

static gboolean
run (PpConsole *console, PpWindowFunc open_window, GError **error)
{
  g_autoptr (GPtrArray) commands = choose_commands (console->arguments);
  if (!check_commands (console, commands, error) || !pp_view_choice_check (console->arguments, error))
    return FALSE;

  if (commands->len == 0)
    {
      if (try_window (console, open_window))
        return TRUE;
      /* GTK has set the locale again. */
      setlocale (LC_NUMERIC, "C");
      g_ptr_array_add (commands, (gpointer)&pp_command_table);
    }
  if (pp_arguments_has (console->arguments, "monitor"))
    return monitor (console, commands, error);
  return run_commands (console, commands, error);
}

PpExit
pp_paraprof_main (const char *const *words, PpWindowFunc open_window)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PpArguments) arguments = parse (words, &error);
  if (arguments == NULL || pp_help_print_if_asked (arguments))
    return pp_terminal_finish (error);

  g_autoptr (PpConsole) console = pp_console_new (arguments, &error);
  gboolean done = console != NULL && run (console, open_window, &error);
  PpExit status = pp_terminal_finish (error);
  return done && status == PP_EXIT_DONE ? console->status : status;
}
