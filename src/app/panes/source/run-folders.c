#include "app/panes/source/run-folders.h"

#include "app/panes/panes.h"

static void
on_trial_swapped (PpSession *session, PpTrial *old, PpTrial *replacement, GHashTable *folders)
{
  char *folder = g_strdup (g_hash_table_lookup (folders, old));
  g_hash_table_remove (folders, old);
  if (replacement != NULL)
    g_hash_table_insert (folders, replacement, folder);
  else
    g_free (folder);
}

static GHashTable *
get_folders (PpSession *session)
{
  GHashTable *folders = g_object_get_data (G_OBJECT (session), "run-folders");
  if (folders == NULL)
    {
      folders = g_hash_table_new_full (NULL, NULL, NULL, g_free);
      g_object_set_data_full (G_OBJECT (session), "run-folders", folders, (GDestroyNotify)g_hash_table_unref);
      g_signal_connect (session, "trial-swapped", G_CALLBACK (on_trial_swapped), folders);
    }
  return folders;
}

void
pp_source_note_run (PpSession *session, const PpTrial *trial, const char *path)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_hash_table_insert (get_folders (session), (gpointer)trial,
                       g_file_test (absolute, G_FILE_TEST_IS_DIR) ? g_strdup (absolute)
                                                                  : g_path_get_dirname (absolute));
}

const char *
pp_run_folder_get (PpSession *session, const PpTrial *trial)
{
  return g_hash_table_lookup (get_folders (session), trial);
}
