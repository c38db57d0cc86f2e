/* library.h in a build without SQLite. */
#include "io/library/library.h"

static gboolean
refuse (GError **error)
{
  return pp_fail (error, PP_ERROR_FAILED, _ ("This build has no trial library, since it was made without SQLite."));
}

gint64
pp_library_upload (const PpTrial *trial, const char *const names[PP_N_LEVELS], const PpSaveOptions *options,
                   GError **error)
{
  return refuse (error);
}

GPtrArray *
pp_library_list (const char *search, GError **error)
{
  refuse (error);
  return NULL;
}

gboolean
pp_library_export (gint64 id, const char *path, const PpSaveOptions *options, GError **error)
{
  return refuse (error);
}

gboolean
pp_library_rename (const GPtrArray *trials, const char *const names[PP_N_LEVELS], GError **error)
{
  return refuse (error);
}

gboolean
pp_library_delete (const GPtrArray *trials, GError **error)
{
  return refuse (error);
}
