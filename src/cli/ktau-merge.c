/* ktau_profile_merge: joins KTAU's kernel profiles with TAU's user profiles. */
#include "cli/console.h"
#include "cli/line/help.h"
#include "cli/programs.h"

static const PpOption option_list[] = {
  { "overwrite", 'w', NULL, N_ ("Replace the profiles in OUT") },
  { "help", 'h', NULL, N_ ("This text") },
  { NULL },
};

static gboolean
write_merged (PpConsole *console, const PpSelection *selection, const char *folder, const PpSaveOptions *options,
              GError **error)
{
  return pp_save_merged_ktau (console->paths, folder, options, error);
}

static gboolean
run (const PpArguments *arguments, GError **error)
{
  if (pp_arguments_has (arguments, "help"))
    {
      printf (_ ("Usage: %s Kprofile* Tprofile* OUT\n"
                 "Joins each thread's kernel and user profile in the folder OUT.\n\n"),
              g_get_prgname ());
      pp_help_print_options (option_list);
      return TRUE;
    }

  const char *const *paths = pp_arguments_get_paths (arguments);
  guint n_paths = g_strv_length ((char **)paths);
  g_autofree char *last = n_paths > 0 ? g_path_get_basename (paths[n_paths - 1]) : NULL;
  /* With OUT forgotten, the last name that the shell expanded would be written to. */
  if (n_paths < 2 || g_str_has_prefix (last, "Kprofile.") || g_str_has_prefix (last, "Tprofile."))
    return pp_fail (error, PP_ERROR_USAGE, _ ("Name the inputs, then a folder to write: %s Kprofile* Tprofile* OUT"),
                    g_get_prgname ());

  g_autoptr (PpConsole) console = pp_console_new (arguments, error);
  if (console == NULL)
    return FALSE;
  g_autofree const char **inputs = g_memdup2 (paths, n_paths * sizeof *paths);
  inputs[n_paths - 1] = NULL;
  console->paths = inputs;
  return pp_console_convert (console, paths[n_paths - 1], write_merged, error);
}

PpExit
pp_ktau_merge_main (const char *const *words, PpWindowFunc open_window)
{
  g_autoptr (GPtrArray) options = g_ptr_array_new ();
  pp_options_add (options, option_list);
  g_autoptr (GError) error = NULL;
  g_autoptr (PpArguments) arguments = pp_arguments_parse (words, options, &error);
  if (arguments != NULL)
    run (arguments, &error);
  return pp_terminal_finish (error);
}
