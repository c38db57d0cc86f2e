#include "model/query/selective.h"
#include "cli/commands.h"
#include "io/output.h"

static gboolean
read_rules (const PpArguments *arguments, PpSelectiveRules *rules, GError **error)
{
  *rules = PP_SELECTIVE_DEFAULTS;
  rules->throttled = !pp_arguments_has (arguments, "no-throttled");
  rules->lightweight = !pp_arguments_has (arguments, "no-lightweight");
  return pp_arguments_get_amount (arguments, "min-calls", &rules->min_calls, error)
         && pp_arguments_get_amount (arguments, "max-usec", &rules->max_microseconds, error);
}

static gboolean
write_selective (PpConsole *console, const PpSelection *selection, const char *path, const PpSaveOptions *options,
                 GError **error)
{
  PpSelectiveRules rules;
  g_autofree char *existing = NULL;
  gboolean append = pp_arguments_has (console->arguments, "append") && g_file_test (path, G_FILE_TEST_EXISTS);
  gsize length = 0;
  if (!read_rules (console->arguments, &rules, error)
      || (append && !g_file_get_contents (path, &existing, &length, error)))
    return FALSE;
  if (existing != NULL && strlen (existing) != length)
    return pp_fail (error, PP_ERROR_FAILED, _ ("“%s” is not a text file, so nothing can be added to it."), path);

  g_autoptr (PpOutput) output = pp_output_open (path, options->overwrite || append, error);
  if (output == NULL)
    return FALSE;
  g_auto (GStrv) names = pp_selective_list (selection->trial, &rules);
  if (*names == NULL)
    pp_save_note (options, _ ("No routine was throttled or is light enough to exclude."));
  g_autofree char *text = pp_selective_dup_file ((const char *const *)names, existing);
  return pp_output_finish (output, text, strlen (text), error);
}

static const PpOption options[] = {
  { "min-calls", 0, "N", N_ ("A light routine has at least N calls; 100000 at first") },
  { "max-usec", 0, "N", N_ ("and takes at most N microseconds a call; 10 at first") },
  { "no-lightweight", 0, NULL, N_ ("Do not exclude light routines") },
  { "no-throttled", 0, NULL, N_ ("Do not exclude routines that TAU throttled") },
  { "append", 0, NULL, N_ ("Add to the file") },
  { NULL },
};

const PpCommand pp_command_selective = {
  { "selective", 0, "FILE", N_ ("Write a selective instrumentation file for TAU") },
  options,
  PP_COMMAND_WRITES_FILES,
  .write = write_selective,
};
