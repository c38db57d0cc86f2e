#include "cli/commands.h"

static gboolean
write_merged (PpConsole *console, const PpSelection *selection, const char *path, const PpSaveOptions *options,
              GError **error)
{
  return pp_save_merged_snapshots (console->paths, path, options, error);
}

static gboolean
run (PpConsole *console, const char *path, GError **error)
{
  if (*console->paths == NULL)
    return pp_fail (error, PP_ERROR_USAGE, _ ("--merge needs the files to join: --merge all.xml.gz snapshot.*"));
  if (console->load.ranks != NULL)
    return pp_fail (error, PP_ERROR_USAGE,
                    _ ("--merge joins whole files. Name those of the ranks instead of --range."));
  return pp_console_convert (console, path, write_merged, error);
}

const PpCommand pp_command_merge = {
  { "merge", 0, "FILE.gz", N_ ("Join snapshot files in one") },
  .kind = PP_COMMAND_WRITES_FILES,
  .run = run,
};
