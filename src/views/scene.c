#include "views/scene.h"

#include "model/text.h"
#include "views/type.h"

#define DEFAULT_FONT "Sans 12px"

typedef struct
{
  GStringChunk *texts;
  GPtrArray *points;
  GPtrArray *images;
} Storage;

PpTheme *
pp_theme_new (gboolean dark, const char *font)
{
  static const PpTheme on_light = {
    .background = 0xffffffff, .text = 0x1f2328ff, .dim_text = 0x626a73ff, .grid = 0xe1e4e8ff, .accent = 0x1c71d8ff
  };
  static const PpTheme on_dark = {
    .background = 0x1e1f22ff, .text = 0xe8eaedff, .dim_text = 0xa0a6adff, .grid = 0x3a3d42ff, .accent = 0x78aeedff
  };
  PpTheme *self = g_memdup2 (dark ? &on_dark : &on_light, sizeof (PpTheme));
  self->dark = dark;
  self->font = g_strdup (font != NULL ? font : DEFAULT_FONT);
  self->line_height = ceil (1.2 * pp_type_measure_height (self->font, "Ag", -1));
  return self;
}

void
pp_theme_free (PpTheme *self)
{
  if (self == NULL)
    return;
  g_free (self->font);
  g_free (self);
}

PpScene *
pp_scene_new (const PpTheme *theme, double width, double height)
{
  Storage *storage = g_new (Storage, 1);
  storage->texts = g_string_chunk_new (4096);
  storage->points = g_ptr_array_new_with_free_func (g_free);
  storage->images = g_ptr_array_new_with_free_func ((GDestroyNotify)cairo_surface_destroy);

  PpScene *self = g_new (PpScene, 1);
  *self = (PpScene){
    .theme = theme,
    .width = width,
    .height = height,
    .marks = g_array_new (FALSE, FALSE, sizeof (PpMark)),
    .plot = { 0, 0, width, height },
    .content_width = width,
    .content_height = height,
    .storage = storage,
  };
  return self;
}

void
pp_scene_free (PpScene *self)
{
  if (self == NULL)
    return;
  Storage *storage = self->storage;
  g_string_chunk_free (storage->texts);
  g_ptr_array_unref (storage->points);
  g_ptr_array_unref (storage->images);
  g_free (storage);
  g_array_unref (self->marks);
  g_free (self);
}

void
pp_scene_set_plot (PpScene *self, cairo_rectangle_t plot, double content_width, double content_height)
{
  self->plot = plot;
  self->content_width = MAX (content_width, plot.width);
  self->content_height = MAX (content_height, plot.height);
}

PpMark *
pp_scene_add_box (PpScene *self, cairo_rectangle_t box, PpColor fill)
{
  PpMark mark = {
    .shape = PP_MARK_BOX,
    .box = box,
    .fill = fill,
    .line_width = 1,
    .text_scale = 1,
    .function = PP_NONE,
    .thread = PP_THREAD_NONE,
    .item = -1,
  };
  g_array_append_val (self->marks, mark);
  return &g_array_index (self->marks, PpMark, self->marks->len - 1);
}

PpMark *
pp_scene_add_text (PpScene *self, cairo_rectangle_t box, const char *text, PpColor color, PpMarkFlags flags)
{
  Storage *storage = self->storage;
  g_autofree char *line = flags & PP_MARK_WRAP ? NULL : pp_text_dup_printable (text);
  PpMark *mark = pp_scene_add_box (self, box, color);
  mark->shape = PP_MARK_TEXT;
  mark->flags = flags;
  mark->text = g_string_chunk_insert (storage->texts, line != NULL ? line : text);
  return mark;
}

static cairo_rectangle_t
get_bounds (const PpPoint *points, guint n_points)
{
  PpPoint low = n_points > 0 ? points[0] : (PpPoint){ 0, 0 }, high = low;
  for (guint i = 1; i < n_points; i++)
    {
      low = (PpPoint){ MIN (low.x, points[i].x), MIN (low.y, points[i].y) };
      high = (PpPoint){ MAX (high.x, points[i].x), MAX (high.y, points[i].y) };
    }
  return (cairo_rectangle_t){ low.x, low.y, high.x - low.x, high.y - low.y };
}

PpMark *
pp_scene_add_line (PpScene *self, const PpPoint *points, guint n_points, PpColor stroke, double width)
{
  Storage *storage = self->storage;
  PpPoint *copy = g_memdup2 (points, n_points * sizeof *points);
  g_ptr_array_add (storage->points, copy);

  PpMark *mark = pp_scene_add_box (self, get_bounds (points, n_points), 0);
  mark->shape = PP_MARK_LINE;
  mark->stroke = stroke;
  mark->line_width = width;
  mark->points = copy;
  mark->n_points = n_points;
  return mark;
}

PpMark *
pp_scene_add_image (PpScene *self, cairo_rectangle_t box, cairo_surface_t *image)
{
  Storage *storage = self->storage;
  g_ptr_array_add (storage->images, image);
  PpMark *mark = pp_scene_add_box (self, box, 0);
  mark->shape = PP_MARK_IMAGE;
  mark->image = image;
  return mark;
}

double
pp_scene_measure (PpScene *self, const char *text, PpMarkFlags flags)
{
  return pp_type_measure_width (self->theme->font, text, (flags & PP_MARK_BOLD) != 0);
}

double
pp_scene_measure_wrapped (PpScene *self, const char *text, double width)
{
  return pp_type_measure_height (self->theme->font, text, MAX (width, 1));
}

static gboolean
polygon_contains (const PpPoint *corners, guint n_corners, PpPoint point)
{
  gboolean inside = FALSE;
  for (guint i = 0, j = n_corners - 1; i < n_corners; j = i++)
    {
      PpPoint a = corners[i], b = corners[j];
      if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y))
        inside = !inside;
    }
  return inside;
}

static double
get_distance_to_segment (PpPoint point, PpPoint a, PpPoint b)
{
  double dx = b.x - a.x, dy = b.y - a.y, squared = dx * dx + dy * dy;
  double along = squared > 0 ? CLAMP (((point.x - a.x) * dx + (point.y - a.y) * dy) / squared, 0, 1) : 0;
  return hypot (point.x - a.x - along * dx, point.y - a.y - along * dy);
}

static PpPoint
get_point_on_cubic (const PpPoint *p, double t)
{
  double s = 1 - t, a = s * s * s, b = 3 * s * s * t, c = 3 * s * t * t, d = t * t * t;
  return (PpPoint){ a * p[0].x + b * p[1].x + c * p[2].x + d * p[3].x,
                    a * p[0].y + b * p[1].y + c * p[2].y + d * p[3].y };
}

static gboolean
stroke_contains (const PpMark *mark, PpPoint point)
{
  const guint pieces = 12;
  double reach = mark->line_width / 2 + 3;
  if (!pp_box_contains (pp_box_inset (mark->box, -reach, -reach), point))
    return FALSE;

  if (mark->shape == PP_MARK_LINE)
    for (guint i = 0; i + 1 < mark->n_points; i++)
      {
        if (get_distance_to_segment (point, mark->points[i], mark->points[i + 1]) <= reach)
          return TRUE;
      }
  else
    for (guint i = 0; i + 3 < mark->n_points; i += 3)
      for (guint j = 0; j < pieces; j++)
        if (get_distance_to_segment (point, get_point_on_cubic (mark->points + i, (double)j / pieces),
                                     get_point_on_cubic (mark->points + i, (j + 1.0) / pieces))
            <= reach)
          return TRUE;
  return FALSE;
}

static gboolean
mark_contains (const PpMark *mark, PpPoint point)
{
  if (mark->shape != PP_MARK_LINE && mark->shape != PP_MARK_CURVE)
    return pp_box_contains (mark->box, point);
  if (mark->fill != 0)
    return pp_box_contains (mark->box, point) && polygon_contains (mark->points, mark->n_points, point);
  return stroke_contains (mark, point);
}

gboolean
pp_mark_is_active (const PpMark *self)
{
  return self->function != PP_NONE || self->thread != PP_THREAD_NONE || self->item >= 0;
}

const PpMark *
pp_scene_hit_test (const PpScene *self, PpPoint point)
{
  gboolean in_plot = pp_box_contains (self->plot, point);
  for (guint i = self->marks->len; i-- > 0;)
    {
      const PpMark *mark = &g_array_index (self->marks, PpMark, i);
      if (pp_mark_is_active (mark) && (in_plot || !(mark->flags & PP_MARK_CLIPPED)) && mark_contains (mark, point))
        return mark;
    }
  return NULL;
}
