#include "io/other/folded.h"
#include "cli/commands.h"

static gboolean
write_folded (PpConsole *console, const PpSelection *selection, const char *path, const PpSaveOptions *options,
              GError **error)
{
  /* The mean of a few samples would be lost in rounding. */
  PpSelection chosen = *selection;
  if (!pp_arguments_has (console->arguments, "thread"))
    chosen.thread = PP_THREAD_TOTAL;
  return pp_save_folded (&chosen, path, options, error);
}

const PpCommand pp_command_folded = {
  { "folded", 0, "FILE", N_ ("Write folded stacks for flame-graph tools") },
  .kind = PP_COMMAND_WRITES_FILES,
  .write = write_folded,
};
