/* A chart for a file, the clipboard or paper. */
#pragma once

#include "views/view.h"

typedef enum
{
  PP_IMAGE_PNG,
  PP_IMAGE_SVG,
  PP_IMAGE_PDF,
} PpImageFormat;

#define PP_IMAGE_WIDTH 1000
#define PP_IMAGE_HEIGHT 700

/* By the ending of @path; any other is a PP_ERROR_USAGE. */
gboolean pp_image_format_from_path (const char *path, PpImageFormat *format, GError **error);

/* The file's bytes. A PNG has @scale pixels for each of the scene's. */
GBytes *pp_scene_export (const PpScene *self, PpImageFormat format, double scale, GError **error);

/* Prepares a chart and lays it out for export: give the result to pp_scene_export(), or to pp_scene_paint() for any
 * cairo_t. A view that is only a table is a PP_ERROR_USAGE. */
PpScene *pp_view_compose (const PpView *self, const PpSelection *selection, const PpTheme *theme, double width,
                          double height, GError **error);
