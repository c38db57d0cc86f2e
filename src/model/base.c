#include "model/base.h"

G_DEFINE_QUARK (paraprof_error, pp_error)

gboolean
pp_fail (GError **error, PpError code, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (PP_ERROR, code, format, arguments));
  va_end (arguments);
  return FALSE;
}

double *
pp_missing_new (gsize n)
{
  double *values = g_new (double, MAX (n, 1));
  for (gsize i = 0; i < n; i++)
    values[i] = NAN;
  return values;
}

guint *
pp_none_new (gsize n)
{
  return memset (g_new (guint, MAX (n, 1)), 0xff, n * sizeof (guint));
}

guint *
pp_indices_new (gsize n)
{
  guint *indices = g_new (guint, MAX (n, 1));
  for (gsize i = 0; i < n; i++)
    indices[i] = i;
  return indices;
}
