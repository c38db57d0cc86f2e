/* Colours: few, stable per name across runs, and safe for colour-blind readers. Callable from any worker. */
#pragma once

#include "views/scene.h"

/* A function has the colour of its routine: the one assigned, else the kernel's hue, else one from its name. */
PpColor pp_palette_get_function (const PpTheme *theme, const PpTrial *trial, guint function);
/* PP_MARK_HATCHED for a routine of the kernel, else 0. */
PpMarkFlags pp_palette_get_pattern (const PpTrial *trial, guint function);
/* For functions that are told apart by colour alone: one whose colour is taken gets another shade of it. */
PpColor *pp_palette_dup_distinct (const PpTheme *theme, const PpTrial *trial, const guint *functions, guint n);
PpColor pp_palette_get_kernel (const PpTheme *theme);
/* For the rest, and for what has no colour of its own. */
PpColor pp_palette_get_neutral (const PpTheme *theme);
/* For groups, hosts and other names. */
PpColor pp_palette_get_named (const PpTheme *theme, const char *name);
/* For the series of a chart, by position. */
PpColor pp_palette_get_series (const PpTheme *theme, guint index);
/* Perceptual scales: from 0 to 1, and from -1 (better) through 0 to 1 (worse). */
PpColor pp_palette_get_sequential (const PpTheme *theme, double position);
PpColor pp_palette_get_diverging (const PpTheme *theme, double position);
/* A colour in which text can be read on @fill. */
PpColor pp_palette_get_ink (PpColor fill);
/* @a moved towards @b by @share, from 0 to 1. */
PpColor pp_color_mix (PpColor a, PpColor b, double share);

/* The user's colour for the routines with this PpRoutine.plain_name; 0 restores the default. */
void pp_palette_assign (const char *plain_name, PpColor color);
