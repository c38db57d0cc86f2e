#include "model/analysis/compare/diff.h"
#include "cli/commands.h"

/* So that a run that is exactly at the limit passes, however the division rounds. */
#define ROUNDING 1e-9

/* "5%" or "5", as a fraction; NAN if the option was not given. */
static gboolean
read_limit (const PpArguments *arguments, double *limit, GError **error)
{
  const char *text = pp_arguments_get (arguments, "fail-over");
  *limit = NAN;
  if (text == NULL)
    return TRUE;
  char *end;
  *limit = g_ascii_strtod (text, &end) / 100;
  if (end > text && (*end == '\0' || g_str_equal (end, "%")) && *limit >= 0 && isfinite (*limit))
    return TRUE;
  return pp_fail (error, PP_ERROR_USAGE, _ ("--fail-over takes a percentage such as 5%% or 2.5%%, not “%s”."), text);
}

static const PpSelection *
select_sides (PpConsole *console, GError **error)
{
  const PpSelection *selection = pp_console_get_runs (console, error);
  if (selection == NULL)
    return NULL;
  if (selection->runs->len != (selection->other_thread != PP_THREAD_NONE ? 1 : 2))
    pp_fail (error, PP_ERROR_USAGE,
             _ ("--diff takes two runs, or one with --thread and --with for two of its threads."));
  else if (console->choices.function != NULL)
    pp_fail (error, PP_ERROR_USAGE, _ ("--diff picks functions with --filter or --group, not with --function."));
  else
    return selection;
  return NULL;
}

static gboolean
judge (PpConsole *console, const PpDiff *diff, double limit, GError **error)
{
  double before = diff->totals[PP_BEFORE], after = diff->totals[PP_AFTER];
  if (isnan (before) || isnan (after))
    return pp_fail (error, PP_ERROR_USAGE, _ ("--fail-over takes a time or a count, not a rate."));
  if (after > before * (1 + limit + ROUNDING))
    {
      g_autofree char *totals = pp_diff_describe_totals (diff, console->style.time_unit);
      pp_terminal_say (_ ("%s That is over the limit of %g %%."), totals, 100 * limit);
      console->status = PP_EXIT_OVER_LIMIT;
    }
  return TRUE;
}

static gboolean
run (PpConsole *console, const char *value, GError **error)
{
  double limit;
  const PpSelection *selection = read_limit (console->arguments, &limit, error) ? select_sides (console, error) : NULL;
  g_autoptr (PpDiff) diff = selection != NULL ? pp_diff_new (selection, error) : NULL;
  if (diff == NULL || (!isnan (limit) && !judge (console, diff, limit, error)))
    return FALSE;
  g_autoptr (PpTable) table = pp_diff_to_table (diff, selection);
  return pp_console_print_table (console, table, error);
}

static const PpOption options[] = {
  { "fail-over", 0, "PERCENT", N_ ("Exit with status 3 if the second is slower by more than this") },
  { "with", 0, "WHICH", N_ ("Compare --thread with this thread of the same run") },
  { NULL },
};

const PpCommand pp_command_diff = {
  { "diff", 0, NULL, N_ ("What changed between two runs") },
  options,
  PP_COMMAND_PRINTS_TABLE,
  run,
};
