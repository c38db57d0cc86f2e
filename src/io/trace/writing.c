#include "io/trace/writing.h"

#include "io/work.h"

#define BUFFER_SIZE (1 << 20)

PpStage *
pp_trace_stage_new (const char *path, const char *const *endings, const PpSaveOptions *options, char **name,
                    GError **error)
{
  g_autofree char *base = g_path_get_basename (path), *folder = g_path_get_dirname (path);
  if (!g_str_has_suffix (path, endings[0]) || base[0] == '.')
    {
      pp_fail (error, PP_ERROR_USAGE, _ ("The name of this kind of trace must be like tau%s, which “%s” is not."),
               endings[0], path);
      return NULL;
    }
  int cut = (int)strlen (endings[0]);
  for (const char *const *ending = endings; *ending != NULL; ending++)
    {
      g_autofree char *file = g_strdup_printf ("%.*s%s", (int)strlen (path) - cut, path, *ending);
      if (!pp_output_check_not_input (file, options->inputs, error)
          || (!options->overwrite && g_file_test (file, G_FILE_TEST_EXISTS) && !pp_output_fail_exists (file, error)))
        return NULL;
    }
  *name = g_strndup (base, strlen (base) - cut);
  return pp_stage_new (folder, error);
}

gboolean
pp_trace_report_writing (const PpSaveOptions *options, double fraction, GError **error)
{
  PpWork work = { options->cancellable, options->progress, options->progress_data };
  return pp_work_report (&work, _ ("Writing the trace"), fraction, error) && pp_stage_check_not_interrupted (error);
}

void
pp_trace_note_writing (const PpSaveOptions *options, const char *note)
{
  if (options->notes != NULL)
    g_ptr_array_add (options->notes, g_strdup (note));
}

gboolean
pp_output_drain (PpOutput *self, GString *buffer)
{
  if (buffer->len < BUFFER_SIZE)
    return FALSE;
  pp_output_write (self, buffer->str, buffer->len);
  g_string_truncate (buffer, 0);
  return TRUE;
}

gboolean
pp_output_finish (PpOutput *self, const GString *buffer, GError **error)
{
  pp_output_write (self, buffer->str, buffer->len);
  return pp_output_commit (self, error);
}
