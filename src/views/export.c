#include "views/export.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>

gboolean
pp_image_format_from_path (const char *path, PpImageFormat *format, GError **error)
{
  static const char *const endings[] = { [PP_IMAGE_PNG] = ".png", [PP_IMAGE_SVG] = ".svg", [PP_IMAGE_PDF] = ".pdf" };
  const char *ending = strrchr (path, '.');
  for (guint i = 0; ending != NULL && i < G_N_ELEMENTS (endings); i++)
    if (g_ascii_strcasecmp (ending, endings[i]) == 0)
      {
        *format = i;
        return TRUE;
      }
  return pp_fail (error, PP_ERROR_USAGE, _ ("The name of an image must end in .png, .svg or .pdf: “%s” does not"),
                  path);
}

static cairo_status_t
append_bytes (void *bytes, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *
create_surface (const PpScene *scene, PpImageFormat format, double scale, GByteArray *bytes)
{
  if (format == PP_IMAGE_SVG)
    return cairo_svg_surface_create_for_stream (append_bytes, bytes, scene->width, scene->height);
  if (format == PP_IMAGE_PDF)
    return cairo_pdf_surface_create_for_stream (append_bytes, bytes, scene->width, scene->height);

  cairo_surface_t *surface
      = cairo_image_surface_create (CAIRO_FORMAT_RGB24, ceil (scene->width * scale), ceil (scene->height * scale));
  cairo_surface_set_device_scale (surface, scale, scale);
  return surface;
}

GBytes *
pp_scene_export (const PpScene *self, PpImageFormat format, double scale, GError **error)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  cairo_surface_t *surface = create_surface (self, format, scale, bytes);
  cairo_t *cr = cairo_create (surface);
  pp_scene_paint (self, cr);
  cairo_status_t status = cairo_status (cr);
  cairo_destroy (cr);

  if (status == CAIRO_STATUS_SUCCESS && format == PP_IMAGE_PNG)
    status = cairo_surface_write_to_png_stream (surface, append_bytes, bytes);
  cairo_surface_finish (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status (surface);
  cairo_surface_destroy (surface);

  if (status != CAIRO_STATUS_SUCCESS)
    {
      pp_fail (error, PP_ERROR_FAILED, _ ("The image could not be drawn: %s"), cairo_status_to_string (status));
      return NULL;
    }
  return g_byte_array_free_to_bytes (g_steal_pointer (&bytes));
}

PpScene *
pp_view_compose (const PpView *self, const PpSelection *selection, const PpTheme *theme, double width, double height,
                 GError **error)
{
  if (self->layout == NULL)
    {
      pp_fail (error, PP_ERROR_USAGE, _ ("The view “%s” is a table, and has no image"), self->name);
      return NULL;
    }
  gpointer data = self->prepare (selection, NULL, error);
  if (data == NULL)
    return NULL;

  PpScene *scene = pp_scene_new (theme, width, height);
  self->layout (data, selection, &(PpViewport){ .zoom = 1, .export = TRUE }, scene);
  self->free (data);
  return scene;
}
