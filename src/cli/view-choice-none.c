/* view-choice.h in a build without cairo. */
#include "cli/view-choice.h"

static gboolean
refuse (GError **error)
{
  return pp_fail (error, PP_ERROR_FAILED,
                  _ ("This build has no --view and no --image, since it was made without cairo and Pango."));
}

GStrv
pp_view_choice_list_names (void)
{
  return g_new0 (char *, 1);
}

gboolean
pp_view_choice_check (const PpArguments *arguments, GError **error)
{
  return !pp_arguments_has (arguments, "view") || refuse (error);
}

gboolean
pp_view_choice_tabulate (PpConsole *console, GError **error)
{
  return refuse (error);
}

gboolean
pp_view_choice_check_image (const char *path, GError **error)
{
  return refuse (error);
}

GBytes *
pp_view_choice_draw (PpConsole *console, const PpImageRequest *request, const char *path, GError **error)
{
  refuse (error);
  return NULL;
}

GBytes *
pp_view_choice_report (const PpSelection *selection, gboolean with_private, GError **error)
{
  pp_fail (error, PP_ERROR_FAILED, _ ("This build has no --report, since it was made without cairo and Pango."));
  return NULL;
}
