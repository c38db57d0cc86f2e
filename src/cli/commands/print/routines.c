/* Flat tables: the routines of one thread, one routine on all threads, or the table of any view. */
#include "cli/commands.h"
#include "cli/view-choice.h"
#include "model/query/ranking.h"

static gboolean
run_table (PpConsole *console, const char *value, GError **error)
{
  if (pp_arguments_has (console->arguments, "view"))
    return pp_view_choice_tabulate (console, error);
  return pp_console_tabulate (console, console->choices.function != NULL ? pp_function_tabulate : pp_routines_tabulate,
                              error);
}

static gboolean
run_across (PpConsole *console, const char *name, GError **error)
{
  const PpSelection *chosen = pp_console_get_selection (console, error);
  if (chosen == NULL)
    return FALSE;

  g_autoptr (PpSelection) selection = pp_selection_copy (chosen);
  if (!pp_selection_choose (selection, &(PpChoices){ .function = (char *)name }, error))
    return FALSE;
  g_autoptr (PpTable) table = pp_function_tabulate (selection, NULL, error);
  return table != NULL && pp_console_print_table (console, table, error);
}

const PpCommand pp_command_table = {
  { "table", 0, NULL, N_ ("The routines, largest first; with --view, that view's table") },
  .kind = PP_COMMAND_PRINTS_TABLE,
  .run = run_table,
};

const PpCommand pp_command_across = {
  { "across", 0, "NAME", N_ ("One function on every thread") },
  .kind = PP_COMMAND_PRINTS_TABLE,
  .run = run_across,
};
