/* Setting and measuring text, for the scene's own use. @font is a Pango description. Callable from any worker. */
#pragma once

#include <pango/pangocairo.h>

double pp_type_measure_width (const char *font, const char *text, gboolean bold);
/* When wrapped to @width; on one line if that is negative. */
double pp_type_measure_height (const char *font, const char *text, double width);

/* @text, or as much of it as fits in @width around an ellipsis. Its middle goes, though a routine's own name is kept
 * rather than its module's; with @at_end, its end goes. */
char *pp_type_dup_shortened (const char *font, const char *text, gboolean bold, double width, gboolean at_end);

/* A layout that draws on @cr as wide as was measured. */
PangoLayout *pp_type_create_layout (cairo_t *cr);
void pp_type_set_font (PangoLayout *layout, const char *font, gboolean bold, double scale);
