#include "io/export/spreadsheets.h"
#include "cli/commands.h"

static gboolean
write_text (PpConsole *console, const PpSelection *selection, const char *path, const PpSaveOptions *options,
            GError **error)
{
  g_autofree guint *metrics = pp_console_dup_metric_order (console);
  return pp_save_tab_separated (selection->trial, metrics, path, options, error);
}

static gboolean
write_comm (PpConsole *console, const PpSelection *selection, const char *path, const PpSaveOptions *options,
            GError **error)
{
  return pp_save_comm_csv (selection->trial, path, options, error);
}

const PpCommand pp_command_text = {
  { "text", 't', "FILE", N_ ("Write every thread's rows, tab-separated") },
  .kind = PP_COMMAND_WRITES_FILES,
  .write = write_text,
};

const PpCommand pp_command_writecomm = {
  { "writecomm", 'a', "FILE", N_ ("Write the communication matrix as CSV") },
  .kind = PP_COMMAND_WRITES_FILES,
  .write = write_comm,
};
