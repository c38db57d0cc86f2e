/* The console's commands on the trial library. Exporting needs none: an address is input to every other command. */
#include "io/library/library.h"
#include "cli/commands.h"

static const PpOption upload_options[] = {
  { "as-profile", 0, NULL, N_ ("Store the totals of a trace") },
  { "application", 0, "NAME", N_ ("The application to file it under") },
  { "experiment", 0, "NAME", N_ ("The experiment to file it under") },
  { "name", 0, "NAME", N_ ("The name of the trial") },
  { NULL },
};

/* By PpLevel. */
#define NAME_OPTIONS (upload_options + 1)

static const char *
get_name (const PpConsole *console, PpLevel level)
{
  return pp_arguments_get (console->arguments, NAME_OPTIONS[level].name);
}

static gboolean
upload_trial (const PpConsole *console, const PpTrial *trial, GError **error)
{
  g_auto (GStrv) names = g_new0 (char *, PP_N_LEVELS + 1);
  for (PpLevel level = 0; level < PP_N_LEVELS; level++)
    names[level] = get_name (console, level) != NULL ? g_strdup (get_name (console, level))
                                                     : pp_library_suggest_name (trial, level);
  gint64 id = pp_library_upload (trial, (const char *const *)names,
                                 &(PpSaveOptions){ .progress = pp_terminal_show_progress }, error);
  pp_terminal_end_progress ();
  if (id == 0)
    return FALSE;
  g_autofree char *address = pp_library_dup_address (id), *place = g_strjoinv ("/", names);
  pp_terminal_say (_ ("Stored as %s."), place);
  puts (address);
  return TRUE;
}

static gboolean
upload (PpConsole *console, const char *value, GError **error)
{
  const PpLoaded *loaded = pp_console_get_loaded (console, error);
  if (loaded == NULL)
    return FALSE;
  for (guint i = 0; i < loaded->trials->len; i++)
    if (pp_trial_get_trace (loaded->trials->pdata[i]) != NULL && !pp_arguments_has (console->arguments, "as-profile"))
      return pp_fail (error, PP_ERROR_USAGE,
                      _ ("“%s” is a trace, and the library would hold only its totals. --as-profile stores those."),
                      pp_trial_get_name (loaded->trials->pdata[i]));

  for (guint i = 0; i < loaded->trials->len; i++)
    {
      g_autoptr (PpSelection) selection = pp_selection_new (loaded->trials->pdata[i]);
      if (!pp_selection_choose (selection, &console->choices, error)
          || !upload_trial (console, selection->trial, error))
        return FALSE;
    }
  return TRUE;
}

/* The PpStored at the addresses on the command line, each once, that match --filter. @owner keeps them alive. */
static GPtrArray *
find_all (const PpConsole *console, const char *const *addresses, GPtrArray *owner, GError **error)
{
  g_autoptr (GPtrArray) trials = g_ptr_array_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (g_int64_hash, g_int64_equal);
  for (; *addresses != NULL; addresses++)
    {
      if (!pp_library_is_address (*addresses))
        {
          pp_fail (error, PP_ERROR_USAGE,
                   _ ("“%s” is not an address in the library, such as db:7 or db:APPLICATION/EXPERIMENT."), *addresses);
          return NULL;
        }
      GPtrArray *found = pp_library_find (*addresses, console->choices.filter, error);
      if (found == NULL)
        return NULL;
      g_ptr_array_add (owner, found);
      for (guint i = 0; i < found->len; i++)
        if (g_hash_table_add (seen, &((PpStored *)found->pdata[i])->id))
          g_ptr_array_add (trials, found->pdata[i]);
    }
  return g_steal_pointer (&trials);
}

typedef gboolean (*TrialsFunc) (PpConsole *console, const GPtrArray *trials, GError **error);

static gboolean
with_trials (PpConsole *console, const char *const *addresses, TrialsFunc func, GError **error)
{
  if (*addresses == NULL)
    return pp_fail (error, PP_ERROR_USAGE, _ ("Say which trials, such as db:7. --db-list shows their addresses."));
  g_autoptr (GPtrArray) owner = g_ptr_array_new_with_free_func ((GDestroyNotify)g_ptr_array_unref);
  g_autoptr (GPtrArray) trials = find_all (console, addresses, owner, error);
  return trials != NULL && func (console, trials, error);
}

static gboolean
print_trials (PpConsole *console, const GPtrArray *trials, GError **error)
{
  g_autofree char *file = pp_library_dup_file (), *title = g_filename_display_name (file);
  g_autoptr (PpTable) table = pp_table_new (NULL, title);
  guint address = pp_table_add_column (table, "address", _ ("Address"), PP_CELL_TEXT, NULL, 0);
  guint names = pp_table_add_column (table, "application", _ ("Application"), PP_CELL_TEXT, NULL, 0);
  pp_table_add_column (table, "experiment", _ ("Experiment"), PP_CELL_TEXT, NULL, 0);
  pp_table_add_column (table, "name", _ ("Trial"), PP_CELL_TEXT, NULL, 0);
  guint threads = pp_table_add_column (table, "threads", _ ("Threads"), PP_CELL_NUMBER, &pp_unit_plain, 0);
  guint time = pp_table_add_column (table, "time", _ ("Time"), PP_CELL_NUMBER, &pp_unit_time, 0);
  guint size = pp_table_add_column (table, "size", _ ("Size"), PP_CELL_NUMBER, &pp_unit_bytes, PP_TABLE_SCRIPTS);
  guint uploaded = pp_table_add_column (table, "uploaded", _ ("Uploaded"), PP_CELL_TEXT, NULL, 0);
  for (guint i = 0; i < trials->len; i++)
    {
      const PpStored *stored = trials->pdata[i];
      g_autofree char *text = pp_library_dup_address (stored->id);
      pp_table_add_row (table);
      pp_table_set_text (table, address, text);
      for (PpLevel level = 0; level < PP_N_LEVELS; level++)
        pp_table_set_text (table, names + level, stored->names[level]);
      pp_table_set_number (table, threads, stored->threads);
      pp_table_set_number (table, time, stored->time);
      pp_table_set_number (table, size, (double)stored->size);
      pp_table_set_text (table, uploaded, stored->uploaded);
    }
  if (trials->len == 0)
    pp_table_add_note (table, "%s",
                       console->choices.filter != NULL ? _ ("No trial matches.")
                                                       : _ ("The library is empty. --upload stores a run."));
  return pp_console_print_table (console, table, error);
}

static gboolean
list (PpConsole *console, const char *value, GError **error)
{
  static const char *const all[] = { PP_LIBRARY_PREFIX, NULL };
  return with_trials (console, *console->paths != NULL ? console->paths : all, print_trials, error);
}

static gboolean
rename_trials (PpConsole *console, const GPtrArray *trials, GError **error)
{
  const char *names[PP_N_LEVELS];
  for (PpLevel level = 0; level < PP_N_LEVELS; level++)
    names[level] = get_name (console, level);
  if (names[PP_LEVEL_APPLICATION] == NULL && names[PP_LEVEL_EXPERIMENT] == NULL && names[PP_LEVEL_TRIAL] == NULL)
    return pp_fail (error, PP_ERROR_USAGE, _ ("--db-rename needs a new --application, --experiment or --name."));
  if (names[PP_LEVEL_TRIAL] != NULL && trials->len > 1)
    return pp_fail (error, PP_ERROR_USAGE, _ ("--name renames one trial, but these are %u."), trials->len);
  return pp_library_rename (trials, names, error);
}

static gboolean
rename_named (PpConsole *console, const char *value, GError **error)
{
  return with_trials (console, console->paths, rename_trials, error);
}

static gboolean
delete_trials (PpConsole *console, const GPtrArray *trials, GError **error)
{
  guint n = trials->len;
  g_autofree char *question = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "Delete %u trial from the library?", "Delete %u trials from the library?", n), n);
  if (n > 0 && !pp_arguments_has (console->arguments, "yes") && !pp_terminal_confirm (question))
    return pp_fail (error, PP_ERROR_FAILED,
                    g_dngettext (GETTEXT_PACKAGE, "Nothing was deleted. With --yes, %u trial would be.",
                                 "Nothing was deleted. With --yes, %u trials would be.", n),
                    n);
  if (!pp_library_delete (trials, error))
    return FALSE;
  pp_terminal_say (g_dngettext (GETTEXT_PACKAGE, "%u trial was deleted.", "%u trials were deleted.", n), n);
  return TRUE;
}

static gboolean
delete_named (PpConsole *console, const char *value, GError **error)
{
  return with_trials (console, console->paths, delete_trials, error);
}

static const PpOption delete_options[] = { { "yes", 0, NULL, N_ ("Do not ask first") }, { NULL } };

const PpCommand pp_command_upload = {
  { "upload", 0, NULL, N_ ("Store the runs in the trial library; they then have addresses such as db:7") },
  upload_options,
  PP_COMMAND_WRITES_FILES,
  upload,
};

const PpCommand pp_command_db_list = {
  { "db-list", 0, NULL, N_ ("List the library's trials; --filter searches names and metadata") },
  .kind = PP_COMMAND_PRINTS_TABLE,
  .run = list,
};

const PpCommand pp_command_db_rename = {
  { "db-rename", 0, NULL, N_ ("Rename or move stored trials") },
  NAME_OPTIONS,
  PP_COMMAND_WRITES_FILES,
  rename_named,
};

const PpCommand pp_command_db_delete = {
  { "db-delete", 0, NULL, N_ ("Delete stored trials") },
  delete_options,
  PP_COMMAND_WRITES_FILES,
  delete_named,
};
