/* Colours: few, stable per name across runs, and safe for colour-blind readers. Callable from any worker. */
#pragma once

#include "views/scene.h"

/* A function has the colour of its routine: the one assigned, else the kernel's hue, else one from its name. */
PpColor pp_palette_get_function (const PpTheme *theme, const PpTrial *trial, guint function);
/* PP_MARK_HATCHED for a routine of the kernel, else 0. */
PpMarkFlags pp_palette_get_pattern (const PpTrial *trial, guint function);
/* For functions that are told apart by colour alone: one whose colour is taken gets another shade of it. */
PpColor *pp_palette_dup_distinct (const PpTheme *theme, const PpTrial *trial, const guint *functions, guint n);
/* The nearest shade of @color that is clearly none of @taken, or else the one that is least like them. */
PpColor pp_color_find_free_shade (PpColor color, const PpColor *taken, guint n_taken);
/* The same among the colours of series: for thin lines, whose shades cannot be told apart. */
PpColor pp_palette_find_free_hue (const PpTheme *theme, PpColor color, const PpColor *taken, guint n_taken);
/* Whether the user chose the colour of @function, which then stays as it is. */
gboolean pp_palette_is_assigned (const PpTrial *trial, guint function);
PpColor pp_palette_get_kernel (const PpTheme *theme);
/* For the rest, and for what has no colour of its own. */
PpColor pp_palette_get_neutral (const PpTheme *theme);
/* For groups, hosts and other names. */
PpColor pp_palette_get_named (const PpTheme *theme, const char *name);
/* For the series of a chart, by position. */
PpColor pp_palette_get_series (const PpTheme *theme, guint index);
/* Perceptual scales, for a @position from 0 to 1. */
typedef PpColor PpScale (const PpTheme *theme, double position);
PpScale pp_palette_get_sequential;
/* From better, through neutral at 0.5, to worse. */
PpScale pp_palette_get_diverging;
/* For boxes with text in them: from nearly the background to a strong orange. */
PpScale pp_palette_get_heat;
/* A colour in which text can be read on @fill. */
PpColor pp_palette_get_ink (PpColor fill);
/* @a moved towards @b by @share, from 0 to 1. */
PpColor pp_color_mix (PpColor a, PpColor b, double share);

/* The user's colour for the routines with this PpRoutine.plain_name; 0 restores the default. */
void pp_palette_assign (const char *plain_name, PpColor color);
