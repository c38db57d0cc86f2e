/* The table of console commands. Each is defined under commands/. */
#pragma once

#include "cli/console.h"

/* In the order in which they run. Files come first, so that a reader who closes the pipe cannot cut them short. */
/* clang-format off */
#define PP_COMMANDS(X) \
  X (pack)             \
  X (dump)             \
  X (dump_ranks)       \
  X (dump_summaries)   \
  X (merge)            \
  X (text)             \
  X (writecomm)        \
  X (selective)        \
  X (folded)           \
  X (merged_trace)     \
  X (otf2)             \
  X (chrome_trace)     \
  X (image)            \
  X (report)           \
  X (upload)           \
  X (db_rename)        \
  X (db_delete)        \
  X (db_list)          \
  X (table)            \
  X (findings)         \
  X (diff)             \
  X (scaling)          \
  X (across)           \
  X (callers)          \
  X (tree)             \
  X (events)           \
  X (comm)             \
  X (metadata)         \
  X (oss)              \
  X (mpi_summary)      \
  X (metadump)
/* clang-format on */

#define PP_DECLARE_COMMAND(name) extern const PpCommand pp_command_##name;
PP_COMMANDS (PP_DECLARE_COMMAND)

/* Ends with NULL. */
extern const PpCommand *const pp_commands[];
