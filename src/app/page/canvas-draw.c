/* Drawing a chart. The picture is one node that stays the same while the pointer moves, so GTK redraws, and sends to a
 * remote display, only the thin outlines that lie over it. */
#include "app/page/canvas-private.h"

static GskRenderNode *
paint_picture (const PpScene *scene, int scale)
{
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, scene->width * scale, scene->height * scale);
  cairo_surface_set_device_scale (image, scale, scale);
  cairo_t *cr = cairo_create (image);
  pp_scene_paint (scene, cr);
  cairo_destroy (cr);

  GskRenderNode *node = gsk_cairo_node_new (&GRAPHENE_RECT_INIT (0, 0, scene->width, scene->height));
  cr = gsk_cairo_node_get_draw_context (node);
  cairo_set_source_surface (cr, image, 0, 0);
  cairo_paint (cr);
  cairo_destroy (cr);
  cairo_surface_destroy (image);
  return node;
}

static GdkRGBA
to_rgba (PpColor color, float alpha)
{
  return (GdkRGBA){ (color >> 24) / 255.f, (color >> 16 & 0xff) / 255.f, (color >> 8 & 0xff) / 255.f, alpha };
}

static gboolean
is_compact (const PpMark *mark)
{
  return mark != NULL && (mark->shape == PP_MARK_BOX || mark->shape == PP_MARK_DOT || mark->shape == PP_MARK_TEXT);
}

static void
outline (GtkSnapshot *snapshot, const PpScene *scene, const PpMark *mark, GdkRGBA color, float line)
{
  graphene_rect_t box;
  if (mark == NULL || !pp_mark_get_visible_box (mark, scene, &box))
    return;
  graphene_rect_round_extents (&box, &box);
  float x = box.origin.x, y = box.origin.y, width = box.size.width, height = box.size.height;
  gtk_snapshot_append_color (snapshot, &color, &GRAPHENE_RECT_INIT (x - line, y - line, width + 2 * line, line));
  gtk_snapshot_append_color (snapshot, &color, &GRAPHENE_RECT_INIT (x - line, y + height, width + 2 * line, line));
  gtk_snapshot_append_color (snapshot, &color, &GRAPHENE_RECT_INIT (x - line, y, line, height));
  gtk_snapshot_append_color (snapshot, &color, &GRAPHENE_RECT_INIT (x + width, y, line, height));
}

static void
draw_range (PpCanvas *self, GtkSnapshot *snapshot)
{
  const PpPoint *path = (PpPoint *)self->path->data;
  double from = path[0].x, to = path[self->path->len - 1].x;
  GdkRGBA tint = to_rgba (self->theme->accent, 0.25f);
  const cairo_rectangle_t *plot = &self->scene->plot;
  gtk_snapshot_append_color (snapshot, &tint,
                             &GRAPHENE_RECT_INIT (fmin (from, to), plot->y, fabs (to - from), plot->height));
}

static void
draw_lasso (PpCanvas *self, GtkSnapshot *snapshot)
{
  const PpPoint *path = (PpPoint *)self->path->data;
  graphene_rect_t bounds = GRAPHENE_RECT_INIT (path[0].x, path[0].y, 0, 0);
  for (guint i = 1; i < self->path->len; i++)
    graphene_rect_expand (&bounds, &GRAPHENE_POINT_INIT (path[i].x, path[i].y), &bounds);
  graphene_rect_inset (&bounds, -2, -2);

  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &bounds);
  for (guint i = 0; i < self->path->len; i++)
    cairo_line_to (cr, path[i].x, path[i].y);
  cairo_close_path (cr);
  GdkRGBA tint = to_rgba (self->theme->accent, 0.15f), edge = to_rgba (self->theme->accent, 1);
  gdk_cairo_set_source_rgba (cr, &tint);
  cairo_fill_preserve (cr);
  gdk_cairo_set_source_rgba (cr, &edge);
  cairo_set_line_width (cr, 1.5);
  cairo_stroke (cr);
  cairo_destroy (cr);
}

void
pp_canvas_draw (PpCanvas *self, GtkSnapshot *snapshot)
{
  GtkWidget *widget = GTK_WIDGET (self);
  const PpScene *scene = pp_canvas_get_scene (self);
  if (scene == NULL)
    return;
  if (self->picture == NULL)
    self->picture = paint_picture (scene, gtk_widget_get_scale_factor (widget));
  gtk_snapshot_append_node (snapshot, self->picture);

  self->hovered = self->has_pointer ? pp_scene_hit_test (scene, self->pointer) : NULL;
  if (self->path->len == 0)
    outline (snapshot, scene, is_compact (self->hovered) ? self->hovered : NULL, to_rgba (self->theme->text, 0.6f), 1);
  else if (self->prepared->view->navigation == PP_NAVIGATE_ZOOM_X)
    draw_range (self, snapshot);
  else
    draw_lasso (self, snapshot);
  if (gtk_widget_has_focus (widget))
    {
      /* The inner line sets it off from a mark of its own color. */
      const PpMark *cursor = pp_canvas_find_cursor (self);
      outline (snapshot, scene, cursor, to_rgba (self->theme->accent, 1), 3);
      outline (snapshot, scene, cursor, to_rgba (self->theme->background, 1), 1);
    }
}
