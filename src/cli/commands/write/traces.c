/* A trace in the formats of other tools. */
#include "cli/commands.h"
#include "io/trace/save.h"

static gboolean
write_merged_trace (PpConsole *console, const PpSelection *selection, const char *path, const PpSaveOptions *options,
                    GError **error)
{
  return pp_save_merged_trace (selection->trial, path, options, error);
}

static gboolean
write_otf2 (PpConsole *console, const PpSelection *selection, const char *path, const PpSaveOptions *options,
            GError **error)
{
  return pp_save_otf2 (selection->trial, path, options, error);
}

static gboolean
write_chrome_trace (PpConsole *console, const PpSelection *selection, const char *path, const PpSaveOptions *options,
                    GError **error)
{
  return pp_save_chrome_trace (selection->trial, path, options, error);
}

const PpCommand pp_command_merged_trace = {
  { "write-trace", 0, "FILE.trc", N_ ("Write a trace as one merged file, with FILE.edf") },
  .kind = PP_COMMAND_WRITES_FILES,
  .write = write_merged_trace,
};

const PpCommand pp_command_otf2 = {
  { "write-otf2", 0, "FILE.otf2", N_ ("Write a trace as OTF2, for Vampir") },
  .kind = PP_COMMAND_WRITES_FILES,
  .write = write_otf2,
};

const PpCommand pp_command_chrome_trace = {
  { "write-json", 0, "FILE", N_ ("Write a trace as JSON, for Perfetto") },
  .kind = PP_COMMAND_WRITES_FILES,
  .write = write_chrome_trace,
};
