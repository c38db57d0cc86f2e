#include "io/save.h"

PpOutput *
pp_save_open (const char *path, const PpSaveOptions *options, GError **error)
{
  if (!pp_output_check_not_input (path, options->inputs, error))
    return NULL;
  return pp_output_open (path, options->overwrite, error);
}

PpWork
pp_save_get_work (const PpSaveOptions *options)
{
  return (PpWork){ options->cancellable, options->progress, options->progress_data };
}

void
pp_save_note (const PpSaveOptions *options, const char *format, ...)
{
  if (options->notes == NULL)
    return;
  va_list arguments;
  va_start (arguments, format);
  g_ptr_array_add (options->notes, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

PpLoaded *
pp_save_load (const char *const *inputs, const char *format, const PpSaveOptions *options, GError **error)
{
  PpLoadOptions how = { .format = format,
                        .cancellable = options->cancellable,
                        .progress = options->progress,
                        .progress_data = options->progress_data };
  PpLoaded *loaded = pp_load (inputs, &how, error);
  for (guint i = 0; loaded != NULL && i < loaded->notes->len; i++)
    pp_save_note (options, "%s", (const char *)loaded->notes->pdata[i]);
  return loaded;
}
