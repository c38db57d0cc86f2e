#include "app/panes/settings/preferences.h"

#include "app/panes/settings/settings.h"

#define GROUP "preferences"

/* In the order of their enumerations. */
static const char *const looks[] = { "system", "light", "dark", NULL };
static const char *const time_units[] = { "auto", "seconds", "milliseconds", "microseconds", "clock", NULL };

static guint
load_choice (const char *key, const char *const *words)
{
  g_autofree char *word = pp_settings_dup_string (pp_settings_get_default (), GROUP, key, "");
  for (guint i = 0; words[i] != NULL; i++)
    if (g_str_equal (word, words[i]))
      return i;
  return 0;
}

PpPreferences
pp_preferences_load (void)
{
  PpSettings *settings = pp_settings_get_default ();
  int font_size = pp_settings_get_int (settings, GROUP, "font-size", 0);
  return (PpPreferences){
    .look = load_choice ("theme", looks),
    .font_size = font_size > 0 ? CLAMP (font_size, PP_MIN_FONT_SIZE, PP_MAX_FONT_SIZE) : 0,
    .time_unit = load_choice ("time-unit", time_units),
    .percent = pp_settings_get_boolean (settings, GROUP, "percent", FALSE),
  };
}

void
pp_preferences_store (const PpPreferences *self)
{
  PpSettings *settings = pp_settings_get_default ();
  PpPreferences old = pp_preferences_load ();
  if (self->look != old.look)
    pp_settings_set_string (settings, GROUP, "theme", looks[self->look]);
  if (self->font_size != old.font_size)
    pp_settings_set_int (settings, GROUP, "font-size", self->font_size);
  if (self->time_unit != old.time_unit)
    pp_settings_set_string (settings, GROUP, "time-unit", time_units[self->time_unit]);
  if (self->percent != old.percent)
    pp_settings_set_boolean (settings, GROUP, "percent", self->percent);
}

static void
apply_look (GtkSettings *gtk, PpLook look)
{
  gtk_settings_reset_property (gtk, "gtk-application-prefer-dark-theme");
  gtk_settings_reset_property (gtk, "gtk-theme-name");
  /* The desktop's theme may have no variant of the wanted kind; GTK's own has both. */
  if (look != PP_LOOK_SYSTEM)
    g_object_set (gtk, "gtk-theme-name", "Default", "gtk-application-prefer-dark-theme", look == PP_LOOK_DARK, NULL);
}

static void
apply_font_size (GtkSettings *gtk, int points)
{
  gtk_settings_reset_property (gtk, "gtk-font-name");
  if (points == 0)
    return;

  g_autofree char *desktop = NULL;
  g_object_get (gtk, "gtk-font-name", &desktop, NULL);
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string (desktop);
  pango_font_description_set_size (font, points * PANGO_SCALE);
  g_autofree char *name = pango_font_description_to_string (font);
  g_object_set (gtk, "gtk-font-name", name, NULL);
}

void
pp_preferences_apply (void)
{
  /* Touching the theme makes GTK parse its style sheet again, so only a change does. */
  static PpPreferences applied;
  PpPreferences wanted = pp_preferences_load ();
  if (wanted.look != applied.look)
    apply_look (gtk_settings_get_default (), wanted.look);
  if (wanted.font_size != applied.font_size)
    apply_font_size (gtk_settings_get_default (), wanted.font_size);
  applied = wanted;
}

void
pp_preferences_fill_selection (PpSelection *selection)
{
  PpPreferences preferences = pp_preferences_load ();
  selection->time_unit = preferences.time_unit;
  selection->percent = preferences.percent;
}

gboolean
pp_widget_is_dark (GtkWidget *widget)
{
  /* The window's text, since a selected row has light text in either theme. */
  GtkRoot *root = gtk_widget_get_root (widget);
  GdkRGBA text;
  gtk_style_context_get_color (gtk_widget_get_style_context (root != NULL ? GTK_WIDGET (root) : widget), &text);
  return text.red + text.green + text.blue > 1.5;
}

PpTheme *
pp_theme_new_for_widget (GtkWidget *widget)
{
  PangoContext *context = gtk_widget_get_pango_context (widget);
  g_autoptr (PangoFontDescription) font = pango_font_description_copy (pango_context_get_font_description (context));
  if (!pango_font_description_get_size_is_absolute (font))
    {
      double dpi = pango_cairo_context_get_resolution (context);
      pango_font_description_set_absolute_size (font,
                                                pango_font_description_get_size (font) * (dpi > 0 ? dpi : 96) / 72);
    }
  g_autofree char *name = pango_font_description_to_string (font);
  return pp_theme_new (pp_widget_is_dark (widget), name);
}
