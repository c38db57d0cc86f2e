/* The colours that the user gave to routines, by PpRoutine.plain_name: in the palette, and remembered. */
#pragma once

#include "views/palette.h"

#include <gtk/gtk.h>

/* Gives the palette the remembered colours. */
void pp_colors_restore (void);
/* 0 restores the default. */
void pp_colors_assign (const char *plain_name, PpColor color);

GdkRGBA pp_color_to_rgba (PpColor color);
PpColor pp_color_from_rgba (const GdkRGBA *rgba);
