/* Tables made from call paths. */
#include "cli/commands.h"
#include "model/calls/relations.h"
#include "model/calls/statistics.h"

static gboolean
run_callers (PpConsole *console, const char *name, GError **error)
{
  const PpSelection *selection = pp_console_get_selection (console, error);
  g_autoptr (PpTable) table = selection != NULL ? pp_callers_tabulate (selection, name, error) : NULL;
  return table != NULL && pp_console_print_table (console, table, error);
}

static gboolean
run_tree (PpConsole *console, const char *value, GError **error)
{
  gboolean inverted = pp_arguments_has (console->arguments, "bottom-up");
  return pp_console_tabulate (console, inverted ? pp_statistics_tabulate_bottom_up : pp_statistics_tabulate_top_down,
                              error);
}

const PpCommand pp_command_callers = {
  { "callers", 0, "NAME", N_ ("Who calls the functions that have this text in their name") },
  .kind = PP_COMMAND_PRINTS_TABLE,
  .run = run_callers,
};

static const PpOption tree_options[] = {
  { "bottom-up", 0, NULL, N_ ("Each function above its callers") },
  { NULL },
};

const PpCommand pp_command_tree = {
  { "tree", 0, NULL, N_ ("The call tree") },
  tree_options,
  PP_COMMAND_PRINTS_TABLE,
  run_tree,
};
