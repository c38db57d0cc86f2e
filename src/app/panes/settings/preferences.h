/* The user's preferences, and the look that follows from them. */
#pragma once

#include "model/query/selection.h"
#include "views/scene.h"

#include <gtk/gtk.h>

#define PP_MIN_FONT_SIZE 6
#define PP_MAX_FONT_SIZE 32

typedef enum
{
  PP_LOOK_SYSTEM,
  PP_LOOK_LIGHT,
  PP_LOOK_DARK,
} PpLook;

typedef struct
{
  PpLook look;
  int font_size; /* in points; 0 for the desktop's */
  PpTimeUnit time_unit;
  gboolean percent;
} PpPreferences;

PpPreferences pp_preferences_load (void);
void pp_preferences_store (const PpPreferences *self);
/* Gives GTK the stored look and font size. */
void pp_preferences_apply (void);
/* Gives the first selection of a window the stored time unit and percent. */
void pp_preferences_fill_selection (PpSelection *selection);

gboolean pp_widget_is_dark (GtkWidget *widget);
/* The theme for what is drawn in @widget: light or dark as its window is, and in its font. */
PpTheme *pp_theme_new_for_widget (GtkWidget *widget);
