/* A trace in the formats of other tools. */
#include "cli/commands.h"
#include "io/trace/save.h"

#define CONVERTER(command, option, value, help, save)                                                                  \
  static gboolean write_##command (PpConsole *console, const PpSelection *selection, const char *path,                 \
                                   const PpSaveOptions *options, GError **error)                                       \
  {                                                                                                                    \
    return save (selection->trial, path, options, error);                                                              \
  }                                                                                                                    \
                                                                                                                       \
  static gboolean run_##command (PpConsole *console, const char *path, GError **error)                                 \
  {                                                                                                                    \
    return pp_console_write (console, path, write_##command, error);                                                   \
  }                                                                                                                    \
                                                                                                                       \
  const PpCommand pp_command_##command = { { option, 0, value, help }, NULL, PP_COMMAND_WRITES_FILES, run_##command };

CONVERTER (merged_trace, "write-trace", "FILE.trc", N_ ("Write a trace as one merged file, with FILE.edf"),
           pp_save_merged_trace)
CONVERTER (otf2, "write-otf2", "FILE.otf2", N_ ("Write a trace as OTF2, for Vampir"), pp_save_otf2)
CONVERTER (chrome_trace, "write-json", "FILE", N_ ("Write a trace as JSON, for Perfetto"), pp_save_chrome_trace)
