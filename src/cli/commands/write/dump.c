/* Text profiles in the current folder: of all threads, of some ranks or of the summaries. */
#include "cli/commands.h"
#include "io/ranks.h"

static gboolean
write_all (PpConsole *console, const PpSelection *selection, const char *folder, const PpSaveOptions *options,
           GError **error)
{
  return pp_save_profiles (selection->trial, folder, NULL, 0, options, error);
}

static gboolean
write_ranks (PpConsole *console, const PpSelection *selection, const char *folder, const PpSaveOptions *options,
             GError **error)
{
  g_autoptr (PpRanks) ranks = pp_ranks_parse (pp_arguments_get (console->arguments, "dumprank"), error);
  g_autoptr (GArray) threads = ranks != NULL ? pp_ranks_list_threads (ranks, selection->trial, error) : NULL;
  return threads != NULL
         && pp_save_profiles (selection->trial, folder, &g_array_index (threads, int, 0), threads->len, options, error);
}

static gboolean
write_summaries (PpConsole *console, const PpSelection *selection, const char *folder, const PpSaveOptions *options,
                 GError **error)
{
  return pp_save_summary_profiles (selection->trial, folder, options, error);
}

const PpCommand pp_command_dump = {
  { "dump", 'u', NULL, N_ ("Write profile.N.C.T files in the current folder") },
  .kind = PP_COMMAND_WRITES_FILES,
  .write = write_all,
};

const PpCommand pp_command_dump_ranks = {
  { "dumprank", 'r', "RANKS", N_ ("The same for some ranks, such as 0,4,8-10") },
  .kind = PP_COMMAND_WRITES_FILES,
  .write = write_ranks,
};

const PpCommand pp_command_dump_summaries = {
  { "dumpsummary", 'v', NULL, N_ ("The same for the summaries: profile.Mean and so on") },
  .kind = PP_COMMAND_WRITES_FILES,
  .write = write_summaries,
};
