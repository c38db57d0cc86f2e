/* Tables of what a run recorded besides its timers. */
#include "model/events/events.h"
#include "cli/commands.h"
#include "model/events/comm.h"
#include "model/threads/metadata.h"

static gboolean
run_events (PpConsole *console, const char *value, GError **error)
{
  return pp_console_tabulate (console, pp_events_tabulate, error);
}

static gboolean
run_comm (PpConsole *console, const char *value, GError **error)
{
  return pp_console_tabulate (console, pp_comm_tabulate, error);
}

static gboolean
run_metadata (PpConsole *console, const char *value, GError **error)
{
  return pp_console_tabulate (console, pp_metadata_tabulate, error);
}

const PpCommand pp_command_events = {
  { "events", 0, NULL, N_ ("The user events") },
  .kind = PP_COMMAND_PRINTS_TABLE,
  .run = run_events,
};

const PpCommand pp_command_comm = {
  { "comm", 0, NULL, N_ ("The messages between each pair of ranks") },
  .kind = PP_COMMAND_PRINTS_TABLE,
  .run = run_comm,
};

const PpCommand pp_command_metadata = {
  { "metadata", 0, NULL, N_ ("The metadata, and which keys differ between threads") },
  .kind = PP_COMMAND_PRINTS_TABLE,
  .run = run_metadata,
};
