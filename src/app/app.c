#include "app/app.h"

#include <gtk/gtk.h>

gboolean
pp_app_run (const PpLaunch *launch, GError **error)
{
  return gtk_init_check () || pp_fail (error, PP_ERROR_FAILED, _("there is no display"));
}
