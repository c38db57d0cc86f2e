/* Names have brackets and equals signs, which a key may not, so each colour is a list item: "#rrggbb name". */
#include "app/panes/settings/colors.h"

#include "app/panes/settings/settings.h"

#define GROUP "colors"
#define KEY "functions"

GdkRGBA
pp_color_to_rgba (PpColor color)
{
  return (GdkRGBA){ (color >> 24) / 255.0F, (color >> 16 & 255) / 255.0F, (color >> 8 & 255) / 255.0F,
                    (color & 255) / 255.0F };
}

PpColor
pp_color_from_rgba (const GdkRGBA *rgba)
{
  return (PpColor)lroundf (rgba->red * 255) << 24 | (PpColor)lroundf (rgba->green * 255) << 16
         | (PpColor)lroundf (rgba->blue * 255) << 8 | 255;
}

void
pp_colors_restore (void)
{
  g_auto (GStrv) items = pp_settings_dup_list (pp_settings_get_default (), GROUP, KEY);
  for (guint i = 0; items[i] != NULL; i++)
    {
      g_auto (GStrv) parts = g_strsplit (items[i], " ", 2);
      GdkRGBA rgba;
      if (g_strv_length (parts) == 2 && gdk_rgba_parse (&rgba, parts[0]))
        pp_palette_assign (parts[1], pp_color_from_rgba (&rgba));
    }
}

void
pp_colors_assign (const char *plain_name, PpColor color)
{
  PpSettings *settings = pp_settings_get_default ();
  g_auto (GStrv) items = pp_settings_dup_list (settings, GROUP, KEY);
  for (guint i = 0; items[i] != NULL; i++)
    {
      const char *space = strchr (items[i], ' ');
      if (space != NULL && g_str_equal (space + 1, plain_name))
        pp_settings_remove_item (settings, GROUP, KEY, items[i]);
    }
  if (color != 0)
    {
      g_autofree char *item = g_strdup_printf ("#%06x %s", color >> 8, plain_name);
      pp_settings_push_item (settings, GROUP, KEY, item, G_MAXUINT);
    }
  pp_palette_assign (plain_name, color);
}
