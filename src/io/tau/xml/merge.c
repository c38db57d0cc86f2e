/* Joins snapshot files. Ids are local to each thread, so nothing needs to be unified. */
#include "io/format.h"
#include "io/gzip.h"
#include "io/save.h"

static gboolean
copy_file (PpInput *input, const char *path, PpDeflater *deflater, GError **error)
{
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return pp_fail (error, PP_ERROR_FAILED, _ ("A pipe cannot be merged, since each input is read twice"));
  if (!pp_input_open (input, path, error))
    return FALSE;
  for (PpSpan bytes; (bytes = pp_input_peek (input)).length > 0;)
    {
      pp_deflater_write (deflater, bytes);
      pp_input_skip (input, bytes.length);
      if (!pp_input_fill (input, 1, error))
        return FALSE;
    }
  return TRUE;
}

/* The files that @inputs stand for, once all have been found whole. */
static GPtrArray *
list_checked_files (const char *const *inputs, const PpSaveOptions *options, GError **error)
{
  g_autoptr (PpLoaded) loaded = pp_save_load (inputs, pp_format_snapshots.names[0], options, error);
  if (loaded == NULL)
    return NULL;

  /* The loader sorts files, but those named one by one keep the user's order. */
  guint n_inputs = inputs != NULL ? g_strv_length ((GStrv)inputs) : 0;
  gboolean are_files = n_inputs == loaded->files->len;
  for (guint i = 0; are_files && i < n_inputs; i++)
    are_files = g_file_test (inputs[i], G_FILE_TEST_IS_REGULAR);
  for (guint i = 0; are_files && i < n_inputs; i++)
    {
      g_free (loaded->files->pdata[i]);
      loaded->files->pdata[i] = g_strdup (inputs[i]);
    }
  return g_ptr_array_ref (loaded->files);
}

gboolean
pp_save_merged_snapshots (const char *const *inputs, const char *path, const PpSaveOptions *options, GError **error)
{
  g_autoptr (GPtrArray) files = list_checked_files (inputs, options, error);
  if (files == NULL)
    return FALSE;
  g_autoptr (PpOutput) output = pp_save_open (path, &(PpSaveOptions){ options->overwrite, files }, error);
  if (output == NULL)
    return FALSE;

  PpWork work = pp_save_get_work (options);
  g_autoptr (PpDeflater) deflater = pp_deflater_new (output);
  g_autoptr (PpInput) input = pp_input_new ();
  for (guint i = 0; i < files->len; i++)
    {
      if (!pp_work_report (&work, _ ("Merging snapshots"), (double)i / files->len, error))
        return FALSE;
      if (!copy_file (input, files->pdata[i], deflater, error))
        {
          g_prefix_error (error, "%s: ", (const char *)files->pdata[i]);
          return FALSE;
        }
    }
  pp_deflater_finish (deflater);
  return pp_output_commit (output, error);
}
