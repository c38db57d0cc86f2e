/* Tables of what a run recorded besides its timers. */
#include "model/events/events.h"
#include "cli/commands.h"
#include "model/events/comm.h"
#include "model/threads/metadata.h"

const PpCommand pp_command_events = {
  { "events", 0, NULL, N_ ("The user events") },
  .kind = PP_COMMAND_PRINTS_TABLE,
  .tabulate = pp_events_tabulate,
};

const PpCommand pp_command_comm = {
  { "comm", 0, NULL, N_ ("The messages between each pair of ranks") },
  .kind = PP_COMMAND_PRINTS_TABLE,
  .tabulate = pp_comm_tabulate,
};

const PpCommand pp_command_metadata = {
  { "metadata", 0, NULL, N_ ("The metadata, and which keys differ between threads") },
  .kind = PP_COMMAND_PRINTS_TABLE,
  .tabulate = pp_metadata_tabulate,
};
