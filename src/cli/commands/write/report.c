#include "cli/commands.h"
#include "cli/view-choice.h"

static gboolean
write_report (PpConsole *console, const PpSelection *selection, const char *path, const PpSaveOptions *options,
              GError **error)
{
  g_autoptr (PpOutput) output = pp_save_open (path, options, error);
  gboolean with_private = pp_arguments_has (console->arguments, "with-private");
  g_autoptr (GBytes) page = output != NULL ? pp_view_choice_report (selection, with_private, error) : NULL;
  if (page == NULL)
    return FALSE;
  return pp_output_finish (output, g_bytes_get_data (page, NULL), g_bytes_get_size (page), error);
}

static gboolean
run (PpConsole *console, const char *path, GError **error)
{
  return pp_console_write_runs (console, path, write_report, error);
}

static const PpOption options[] = {
  { "with-private", 0, NULL, N_ ("Keep user names, folders and the environment in it") },
  { NULL },
};

const PpCommand pp_command_report = {
  { "report", 0, "FILE", N_ ("Write one HTML file to send to a colleague") },
  options,
  PP_COMMAND_WRITES_FILES,
  run,
};
