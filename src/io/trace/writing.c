#include "io/trace/writing.h"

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
  PpWork work = pp_save_get_work (options);
  return pp_work_report (&work, _ ("Writing the trace"), fraction, error) && pp_stage_check_not_interrupted (error);
}
