#include "cli/view-choice.h"

#include "model/text.h"
#include "views/export.h"
#include "views/report/report.h"

/* Pixels of a PNG for each of the chart's, when the size is left to us: sharp on slides and on paper. */
#define DEFAULT_PNG_SCALE 2

GStrv
pp_view_choice_list_names (void)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  for (const PpView *const *view = pp_view_list (); *view != NULL; view++)
    g_strv_builder_add (names, (*view)->name);
  return g_strv_builder_end (names);
}

gboolean
pp_view_choice_check (const PpArguments *arguments, GError **error)
{
  const char *name = pp_arguments_get (arguments, "view");
  return name == NULL || pp_view_find (name, error) != NULL;
}

static gboolean
check_value (const PpViewOption *option, const char *value, GError **error)
{
  static const char *const toggle[] = { "0", "", "1", "", NULL };
  const char *const *choices = option->type == PP_OPTION_TOGGLE ? toggle : option->choices;
  if (option->type == PP_OPTION_NUMBER)
    {
      char *end;
      double number = g_ascii_strtod (value, &end);
      return (end > value && *end == '\0' && isfinite (number))
             || pp_fail (error, PP_ERROR_USAGE, _ ("The setting %s takes a number, not “%s”."), option->key, value);
    }

  g_autoptr (GString) list = g_string_new (NULL);
  for (const char *const *choice = choices; choice != NULL && *choice != NULL; choice += 2)
    {
      if (g_str_equal (*choice, value))
        return TRUE;
      g_string_append_printf (list, "%s%s", list->len > 0 ? ", " : "", *choice);
    }
  return choices == NULL
         || pp_fail (error, PP_ERROR_USAGE, _ ("The setting %s cannot be “%s”. The choices are: %s"), option->key,
                     value, list->str);
}

/* Views also keep state under keys that they do not list, such as what is zoomed into, so only a key that looks
 * like a slip for a listed one is refused. */
static gboolean
check_keys (const PpView *view, const PpSelection *selection, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  for (const PpViewOption *option = view->options; option != NULL && option->key != NULL; option++)
    g_strv_builder_add (builder, option->key);
  g_auto (GStrv) listed = g_strv_builder_end (builder);

  g_autofree const char **given = (const char **)g_hash_table_get_keys_as_array (selection->options, NULL);
  for (const char **key = given; *key != NULL; key++)
    {
      const char *nearest = pp_text_find_nearest (*key, (const char *const *)listed);
      if (nearest != NULL && !g_strv_contains ((const char *const *)listed, *key))
        return pp_fail (error, PP_ERROR_USAGE, _ ("The view %s has no setting “%s”. Did you mean %s?"), view->name,
                        *key, nearest);
    }
  return TRUE;
}

/* A copy of the console's selection on which the settings of @view have had their effect. */
static PpSelection *
select_for (const PpView *view, PpConsole *console, GError **error)
{
  const PpSelection *selection
      = view->uses & PP_USES_RUNS ? pp_console_get_runs (console, error) : pp_console_get_selection (console, error);
  if (selection == NULL || !check_keys (view, selection, error))
    return NULL;

  g_autoptr (PpSelection) applied = pp_selection_copy (selection);
  for (const PpViewOption *option = view->options; option != NULL && option->key != NULL; option++)
    {
      const char *value = pp_selection_get_option (selection, option->key, NULL);
      if (value != NULL && !check_value (option, value, error))
        return NULL;
      if (value != NULL && option->changed != NULL)
        option->changed (applied);
    }
  return g_steal_pointer (&applied);
}

gboolean
pp_view_choice_tabulate (PpConsole *console, GError **error)
{
  const PpView *view = pp_view_find (pp_arguments_get (console->arguments, "view"), error);
  g_autoptr (PpSelection) selection = view != NULL ? select_for (view, console, error) : NULL;
  g_autoptr (PpTable) table = selection != NULL ? view->tabulate (selection, NULL, error) : NULL;
  return table != NULL && pp_console_print_table (console, table, error);
}

gboolean
pp_view_choice_check_image (const char *path, GError **error)
{
  PpImageFormat format;
  return pp_image_format_from_path (path, &format, error);
}

GBytes *
pp_view_choice_draw (PpConsole *console, const PpImageRequest *request, const char *path, GError **error)
{
  PpImageFormat format;
  const PpView *view = pp_image_format_from_path (path, &format, error) ? pp_view_find (request->view, error) : NULL;
  g_autoptr (PpSelection) selection = view != NULL ? select_for (view, console, error) : NULL;
  if (selection == NULL)
    return NULL;

  g_autoptr (PpTheme) theme = pp_theme_new (request->dark, NULL);
  gboolean sized = request->width > 0;
  g_autoptr (PpScene) scene = pp_view_compose (view, selection, theme, sized ? request->width : PP_IMAGE_WIDTH,
                                               sized ? request->height : PP_IMAGE_HEIGHT, error);
  return scene != NULL ? pp_scene_export (scene, format, sized ? 1 : DEFAULT_PNG_SCALE, error) : NULL;
}

GBytes *
pp_view_choice_report (const PpSelection *selection, gboolean with_private, GError **error)
{
  return pp_report_compose (selection, with_private);
}
