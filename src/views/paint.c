/* Draws a scene's marks. */
#include "model/text.h"
#include "views/palette.h"
#include "views/type.h"

/* No box is wide enough for more characters than twice this, and shaping a name of megabytes takes seconds. */
#define MAX_HALF_TEXT 300
#define HATCH_SPACING 6
#define MAX_OVERHANG 4

typedef struct
{
  const PpScene *scene;
  cairo_t *cr;
  PangoLayout *layout;
} Painter;

static void
set_color (cairo_t *cr, PpColor color)
{
  cairo_set_source_rgba (cr, (color >> 24) / 255.0, (color >> 16 & 0xff) / 255.0, (color >> 8 & 0xff) / 255.0,
                         (color & 0xff) / 255.0);
}

static void
trace_rounded (cairo_t *cr, cairo_rectangle_t box, double radius)
{
  double left = box.x + radius, right = box.x + box.width - radius;
  double top = box.y + radius, bottom = box.y + box.height - radius;
  cairo_new_sub_path (cr);
  cairo_arc (cr, right, top, radius, -G_PI_2, 0);
  cairo_arc (cr, right, bottom, radius, 0, G_PI_2);
  cairo_arc (cr, left, bottom, radius, G_PI_2, G_PI);
  cairo_arc (cr, left, top, radius, G_PI, 3 * G_PI_2);
  cairo_close_path (cr);
}

/* cairo's coordinates are 24 bits, which a deep zoom exceeds. */
static cairo_rectangle_t
crop (const PpScene *scene, cairo_rectangle_t box)
{
  const double slack = 64;
  double left = MAX (box.x, -slack), right = MIN (box.x + box.width, scene->width + slack);
  double top = MAX (box.y, -slack), bottom = MIN (box.y + box.height, scene->height + slack);
  return (cairo_rectangle_t){ left, top, MAX (right - left, 0), MAX (bottom - top, 0) };
}

static void
trace_points (cairo_t *cr, const PpMark *mark)
{
  const PpPoint *p = mark->points;
  if (mark->n_points == 0)
    return;
  cairo_move_to (cr, p[0].x, p[0].y);
  if (mark->shape == PP_MARK_CURVE)
    for (guint i = 1; i + 2 < mark->n_points; i += 3)
      cairo_curve_to (cr, p[i].x, p[i].y, p[i + 1].x, p[i + 1].y, p[i + 2].x, p[i + 2].y);
  else
    for (guint i = 1; i < mark->n_points; i++)
      cairo_line_to (cr, p[i].x, p[i].y);
  if (mark->fill != 0)
    cairo_close_path (cr);
}

static void
trace (const Painter *self, const PpMark *mark)
{
  cairo_t *cr = self->cr;
  cairo_rectangle_t box = mark->shape == PP_MARK_BOX ? crop (self->scene, mark->box) : mark->box;
  if (mark->shape == PP_MARK_LINE || mark->shape == PP_MARK_CURVE)
    trace_points (cr, mark);
  else if (!(box.width > 0 && box.height > 0))
    return;
  else if (mark->shape == PP_MARK_DOT)
    {
      cairo_save (cr);
      cairo_translate (cr, box.x + box.width / 2, box.y + box.height / 2);
      cairo_scale (cr, box.width / 2, box.height / 2);
      cairo_arc (cr, 0, 0, 1, 0, 2 * G_PI);
      cairo_restore (cr);
    }
  else if (mark->flags & PP_MARK_ROUNDED)
    trace_rounded (cr, box, MIN (self->scene->theme->line_height / 5, MIN (box.width, box.height) / 2));
  else
    cairo_rectangle (cr, box.x, box.y, box.width, box.height);
}

/* The lines are anchored to the scene, so that they run on across neighbouring marks. */
static void
paint_hatching (const Painter *self, const PpMark *mark)
{
  cairo_t *cr = self->cr;
  cairo_rectangle_t box = crop (self->scene, mark->box);
  cairo_save (cr);
  trace (self, mark);
  cairo_clip (cr);
  int last = ceil ((box.x + box.y + box.width + box.height) / HATCH_SPACING);
  for (int i = floor ((box.x + box.y) / HATCH_SPACING); i <= last; i++)
    {
      cairo_move_to (cr, i * HATCH_SPACING - box.y + 1, box.y - 1);
      cairo_rel_line_to (cr, -box.height - 2, box.height + 2);
    }
  set_color (cr, 0xffffff90);
  cairo_set_line_width (cr, 1.2);
  cairo_stroke (cr);
  cairo_restore (cr);
}

static void
paint_arrow (cairo_t *cr, const PpMark *mark)
{
  PpPoint tip = mark->points[mark->n_points - 1], from = tip;
  for (guint i = mark->n_points - 1; i-- > 0 && from.x == tip.x && from.y == tip.y;)
    from = mark->points[i];
  double size = 4 + 2 * mark->line_width;
  cairo_save (cr);
  cairo_translate (cr, tip.x, tip.y);
  cairo_rotate (cr, atan2 (tip.y - from.y, tip.x - from.x));
  /* The head reaches past the point, to cover the blunt end of a wide line. */
  cairo_move_to (cr, 1.2 * mark->line_width, 0);
  cairo_rel_line_to (cr, -size, 0.45 * size);
  cairo_rel_line_to (cr, 0, -0.9 * size);
  cairo_fill (cr);
  cairo_restore (cr);
}

static void
paint_shape (const Painter *self, const PpMark *mark)
{
  cairo_t *cr = self->cr;
  if (mark->fill != 0)
    {
      trace (self, mark);
      set_color (cr, mark->fill);
      cairo_fill (cr);
    }
  if (mark->flags & PP_MARK_HATCHED)
    paint_hatching (self, mark);
  if (mark->stroke == 0)
    return;

  double dash = 3 + mark->line_width;
  trace (self, mark);
  set_color (cr, mark->stroke);
  cairo_set_line_width (cr, mark->line_width);
  cairo_set_dash (cr, &dash, mark->flags & PP_MARK_DASHED ? 1 : 0, 0);
  cairo_stroke (cr);
  cairo_set_dash (cr, NULL, 0, 0);
  if (mark->flags & PP_MARK_ARROW && mark->n_points >= 2)
    paint_arrow (cr, mark);
}

static void
set_line (const Painter *self, const PpMark *mark, double room)
{
  g_autofree char *ends = pp_text_dup_ends (mark->text, MAX_HALF_TEXT);
  /* A call path has its leaf first, and its outermost callers say least. */
  gboolean at_end = mark->flags & PP_MARK_CUT_END || strstr (ends, " ← ") != NULL;
  g_autofree char *text = pp_type_dup_shortened (self->scene->theme->font, ends, (mark->flags & PP_MARK_BOLD) != 0,
                                                 (room + 0.5) / mark->text_scale, at_end);
  pango_layout_set_text (self->layout, text, -1);
}

/* Sets the text of @mark in a @room of that width. */
static void
set_text (const Painter *self, const PpMark *mark, double room)
{
  pp_type_set_font (self->layout, self->scene->theme->font, (mark->flags & PP_MARK_BOLD) != 0, mark->text_scale);
  pango_layout_set_width (self->layout, mark->flags & PP_MARK_WRAP ? pango_units_from_double (room) : -1);
  if (mark->flags & PP_MARK_WRAP)
    {
      pango_layout_set_text (self->layout, mark->text, -1);
      return;
    }

  /* Letters are whole pixels wide, so scaled text is only roughly as wide as was measured. */
  int width;
  set_line (self, mark, room);
  pango_layout_get_pixel_size (self->layout, &width, NULL);
  if (width > room + MAX_OVERHANG && mark->text_scale != 1)
    set_line (self, mark, room * room / width);
}

static void
paint_text (const Painter *self, const PpMark *mark)
{
  cairo_t *cr = self->cr;
  gboolean upright = (mark->flags & PP_MARK_UPRIGHT) != 0;
  double room = upright ? mark->box.height : mark->box.width, depth = upright ? mark->box.width : mark->box.height;
  if (!(room >= 1))
    return;

  int width, height;
  set_text (self, mark, MIN (room, 1e5));
  pango_layout_get_pixel_size (self->layout, &width, &height);
  double share = mark->flags & PP_MARK_CENTER ? 0.5 : mark->flags & PP_MARK_RIGHT ? 1 : 0;
  PpPoint offset = { share * (room - width), (depth - height) / 2 };
  if (mark->flags & PP_MARK_WRAP)
    offset.y = 0;

  cairo_save (cr);
  if (upright)
    {
      cairo_translate (cr, round (mark->box.x + offset.y), round (mark->box.y + room - offset.x));
      cairo_rotate (cr, -G_PI_2);
    }
  else
    cairo_translate (cr, round (mark->box.x + offset.x), round (mark->box.y + offset.y));
  set_color (cr, mark->fill);
  cairo_move_to (cr, 0, 0);
  pango_cairo_show_layout (cr, self->layout);
  cairo_new_path (cr);
  cairo_restore (cr);
}

static void
paint_image (cairo_t *cr, const PpMark *mark)
{
  int width = cairo_image_surface_get_width (mark->image), height = cairo_image_surface_get_height (mark->image);
  if (width == 0 || height == 0 || !(mark->box.width > 0 && mark->box.height > 0))
    return;
  cairo_save (cr);
  cairo_translate (cr, mark->box.x, mark->box.y);
  cairo_scale (cr, mark->box.width / width, mark->box.height / height);
  cairo_set_source_surface (cr, mark->image, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
  cairo_rectangle (cr, 0, 0, width, height);
  cairo_fill (cr);
  cairo_restore (cr);
}

static void
clip_to (cairo_t *cr, cairo_rectangle_t box)
{
  cairo_rectangle (cr, box.x, box.y, MAX (box.width, 0), MAX (box.height, 0));
  cairo_clip (cr);
}

void
pp_scene_paint (const PpScene *self, cairo_t *cr)
{
  g_autoptr (PangoLayout) layout = pp_type_create_layout (cr);
  Painter painter = { self, cr, layout };
  gboolean clipped = FALSE;

  cairo_save (cr);
  cairo_new_path (cr);
  clip_to (cr, (cairo_rectangle_t){ 0, 0, self->width, self->height });
  set_color (cr, self->theme->background);
  cairo_paint (cr);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_save (cr);
  for (guint i = 0; i < self->marks->len; i++)
    {
      const PpMark *mark = &g_array_index (self->marks, PpMark, i);
      if (((mark->flags & PP_MARK_CLIPPED) != 0) != clipped)
        {
          clipped = !clipped;
          cairo_restore (cr);
          cairo_save (cr);
          if (clipped)
            clip_to (cr, self->plot);
        }
      if (mark->shape == PP_MARK_TEXT)
        paint_text (&painter, mark);
      else if (mark->shape == PP_MARK_IMAGE)
        paint_image (cr, mark);
      else
        paint_shape (&painter, mark);
    }
  cairo_restore (cr);
  cairo_restore (cr);
}
