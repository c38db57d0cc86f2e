#include "app/window/opening/recent.h"

#include "app/menu.h"
#include "app/panes/settings/settings.h"
#include "io/library/library.h"

#define MAX_RECENT 10

/* They are stored as URIs, which are text whatever bytes a path has. */
GStrv
pp_recent_dup_paths (void)
{
  g_auto (GStrv) uris = pp_settings_dup_list (pp_settings_get_default (), "window", "recent");
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  for (char **uri = uris; *uri != NULL; uri++)
    {
      g_autofree char *path = g_filename_from_uri (*uri, NULL, NULL);
      if (path != NULL)
        g_strv_builder_add (paths, path);
    }
  return g_strv_builder_end (paths);
}

GVariant *
pp_recent_new_target (const char *path)
{
  return g_variant_new_bytestring_array (&path, 1);
}

char *
pp_recent_dup_folder (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  return g_filename_display_name (folder);
}

static void
fill_menu (GMenu *menu)
{
  g_auto (GStrv) paths = pp_recent_dup_paths ();
  g_menu_remove_all (menu);
  for (char **path = paths; *path != NULL; path++)
    {
      g_autofree char *name = g_filename_display_basename (*path), *folder = pp_recent_dup_folder (*path);
      g_autofree char *label = g_strdup_printf ("%s — %s", name, folder);
      pp_menu_append_text (menu, label, "win.open-paths", pp_recent_new_target (*path));
    }
}

GMenuModel *
pp_recent_get_menu (void)
{
  static GMenu *menu;
  if (menu == NULL)
    {
      menu = g_menu_new ();
      fill_menu (menu);
    }
  return G_MENU_MODEL (menu);
}

static gboolean
remember (gpointer data)
{
  for (char **path = data; *path != NULL; path++)
    {
      if (pp_library_is_address (*path))
        continue;
      g_autofree char *absolute = g_canonicalize_filename (*path, NULL);
      g_autofree char *uri = g_filename_to_uri (absolute, NULL, NULL);
      pp_settings_push_item (pp_settings_get_default (), "window", "recent", uri, MAX_RECENT);
    }
  fill_menu (G_MENU (pp_recent_get_menu ()));
  return G_SOURCE_REMOVE;
}

void
pp_recent_add (const char *const *paths, guint n_trials)
{
  const char *const here[] = { ".", NULL };
  /* Writing the settings must not hold up the first chart. */
  if (g_strv_length ((char **)paths) <= n_trials)
    g_idle_add_full (G_PRIORITY_LOW, remember, g_strdupv ((char **)(paths[0] != NULL ? paths : here)),
                     (GDestroyNotify)g_strfreev);
}
