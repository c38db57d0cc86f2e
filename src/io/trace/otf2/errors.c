#include "io/trace/otf2/errors.h"

static _Thread_local char first_failure[512];

static OTF2_ErrorCode G_GNUC_PRINTF (6, 0)
    keep_failure (void *data, const char *file, uint64_t line, const char *function, OTF2_ErrorCode code,
                  const char *format, va_list arguments)
{
  if (first_failure[0] != '\0' || code <= OTF2_SUCCESS)
    return code;
  g_autofree char *detail = format != NULL ? g_strdup_vprintf (format, arguments) : g_strdup (function);
  g_snprintf (first_failure, sizeof first_failure, "%s (%s)", OTF2_Error_GetDescription (code), detail);
  return code;
}

void
pp_otf2_begin (void)
{
  static gsize once;
  if (g_once_init_enter (&once))
    {
      OTF2_Error_RegisterCallback (keep_failure, NULL);
      g_once_init_leave (&once, 1);
    }
  first_failure[0] = '\0';
}

gboolean
pp_otf2_check (const char *path, GError **error)
{
  return first_failure[0] == '\0' || pp_fail (error, PP_ERROR_DAMAGED, "%s: %s", path, first_failure);
}
