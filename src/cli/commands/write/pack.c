#include "cli/commands.h"

static gboolean
write_packed (PpConsole *console, const PpSelection *selection, const char *path, const PpSaveOptions *options,
              GError **error)
{
  /* Scripts delete what they have packed. */
  if (pp_trial_get_trace (selection->trial) != NULL && !pp_arguments_has (console->arguments, "as-profile"))
    return pp_fail (error, PP_ERROR_USAGE,
                    _ ("“%s” is a trace, and a .ppk file would hold only its totals. --as-profile packs those."),
                    pp_trial_get_name (selection->trial));
  return pp_save_ppk (selection->trial, path, options, error);
}

static const PpOption options[] = {
  { "as-profile", 0, NULL, N_ ("Pack the totals of a trace") },
  { NULL },
};

const PpCommand pp_command_pack = {
  { "pack", 0, "FILE", N_ ("Write the run as one .ppk file") },
  options,
  PP_COMMAND_WRITES_FILES,
  .write = write_packed,
};
