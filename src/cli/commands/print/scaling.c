#include "model/analysis/scaling/scaling.h"
#include "cli/commands.h"

#define LISTED_LOSSES 10

typedef enum
{
  BY_RUN,
  BY_LOSS,
  BY_ROUTINE,
  BY_GROUP,
} Breakdown;

static PpTable *
tabulate (const PpScaling *scaling, const PpSelection *selection, Breakdown by)
{
  if (by == BY_RUN)
    return pp_scaling_tabulate_points (scaling, selection);
  if (by == BY_LOSS)
    return pp_scaling_tabulate_losses (scaling, selection);
  return pp_scaling_tabulate_parts (scaling, selection, by == BY_ROUTINE ? scaling->routines : scaling->groups);
}

/* For people, the answer to the next question follows at once. */
static void
print_losses (const PpConsole *console, const PpScaling *scaling, const PpSelection *selection)
{
  g_autoptr (PpTable) losses = pp_scaling_tabulate_losses (scaling, selection);
  putchar ('\n');
  pp_table_print (losses, &(PpTableStyle){ .time_unit = console->style.time_unit, .limit = LISTED_LOSSES }, stdout);
}

static gboolean
run (PpConsole *console, const char *value, GError **error)
{
  static const char *const breakdowns[] = { "run", "loss", "routine", "group", NULL };
  const PpArguments *arguments = console->arguments;
  guint by = BY_RUN;
  const PpSelection *selection
      = pp_arguments_get_choice (arguments, "by", breakdowns, &by, error) ? pp_console_get_runs (console, error) : NULL;
  if (selection == NULL)
    return FALSE;

  g_autoptr (PpScaling) scaling = pp_scaling_new (selection, error);
  g_autoptr (PpTable) table = scaling != NULL ? tabulate (scaling, selection, by) : NULL;
  if (table == NULL || !pp_console_print_table (console, table, error))
    return FALSE;
  if (console->style.format == PP_TABLE_FORMAT_TEXT && !pp_arguments_has (arguments, "by"))
    print_losses (console, scaling, selection);
  return TRUE;
}

static const PpOption options[] = {
  { "weak", 0, NULL, N_ ("The problem grows with the threads") },
  { "against", 0, "KEY", N_ ("A numeric metadata key in place of the number of threads") },
  { "by", 0, "WHAT", N_ ("Rows by run, loss, routine or group") },
  { NULL },
};

const PpCommand pp_command_scaling = {
  { "scaling", 0, NULL, N_ ("Speedup and efficiency of a series of runs") },
  options,
  PP_COMMAND_PRINTS_TABLE,
  run,
};
