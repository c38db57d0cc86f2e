#include "shown.h"

Shown *
shown_new (const char *view, const PpSelection *selection)
{
  g_autoptr (GError) error = NULL;
  Shown *self = g_new0 (Shown, 1);
  self->view = pp_view_find (view, NULL);
  self->selection = pp_selection_copy (selection);
  self->data = self->view->prepare (self->selection, NULL, &error);
  g_assert_no_error (error);
  self->theme = pp_theme_new (FALSE, NULL);
  self->viewport.zoom = 1;
  shown_lay_out (self, 800, 620);
  return self;
}

void
shown_free (Shown *self)
{
  pp_scene_free (self->scene);
  pp_theme_free (self->theme);
  self->view->free (self->data);
  pp_selection_free (self->selection);
  g_free (self);
}

void
shown_lay_out (Shown *self, double width, double height)
{
  pp_scene_free (self->scene);
  self->scene = pp_scene_new (self->theme, width, height);
  self->view->layout (self->data, self->selection, &self->viewport, self->scene);
}

const PpMark *
shown_find_text (const Shown *self, const char *text)
{
  for (guint i = 0; i < self->scene->marks->len; i++)
    if (g_strcmp0 (g_array_index (self->scene->marks, PpMark, i).text, text) == 0)
      return &g_array_index (self->scene->marks, PpMark, i);
  return NULL;
}

const PpMark *
shown_find_mark (const Shown *self, guint function, int thread, gint64 item)
{
  for (guint i = 0; i < self->scene->marks->len; i++)
    {
      const PpMark *mark = &g_array_index (self->scene->marks, PpMark, i);
      if (mark->fill != 0 && mark->text == NULL && mark->function == function && mark->thread == thread
          && mark->item == item)
        return mark;
    }
  return NULL;
}

PpPoint
get_middle (const PpMark *mark)
{
  g_assert_nonnull (mark);
  return (PpPoint){ mark->box.x + mark->box.width / 2, mark->box.y + mark->box.height / 2 };
}

char *
shown_describe (const Shown *self, const PpMark *mark)
{
  const PpMark *hit = pp_scene_hit_test (self->scene, get_middle (mark));
  g_assert_nonnull (hit);
  return pp_view_describe (self->view, self->data, self->selection, hit, get_middle (mark));
}

const char *
shown_click (const Shown *self, const PpMark *mark, gboolean drill, PpSelection *selection)
{
  PpClick click = { pp_scene_hit_test (self->scene, get_middle (mark)), get_middle (mark), drill };
  return pp_view_click (self->view, self->data, &click, selection);
}

void
assert_view_reads (const char *view, const PpSelection *selection, const char *keys, const char *expected)
{
  pp_test_assert_table (pp_view_find (view, NULL)->tabulate, selection, keys, expected);
}

/* The part of its box that a line of text covers. */
static cairo_rectangle_t
get_ink (PpScene *scene, const PpMark *mark)
{
  cairo_rectangle_t box = mark->box;
  double width = MIN (pp_scene_measure (scene, mark->text, mark->flags) * mark->text_scale, box.width);
  double height = MIN (0.6 * scene->theme->line_height, box.height);
  double share = mark->flags & PP_MARK_CENTER ? 0.5 : mark->flags & PP_MARK_RIGHT ? 1 : 0;
  return (cairo_rectangle_t){ box.x + share * (box.width - width), box.y + (box.height - height) / 2, width, height };
}

static gboolean
overlap (cairo_rectangle_t a, cairo_rectangle_t b)
{
  return a.x + 1 < b.x + b.width && b.x + 1 < a.x + a.width && a.y + 1 < b.y + b.height && b.y + 1 < a.y + a.height;
}

static gboolean
is_plain_text (const PpScene *scene, const PpMark *mark)
{
  return mark->shape == PP_MARK_TEXT && !(mark->flags & (PP_MARK_UPRIGHT | PP_MARK_WRAP))
         && (!(mark->flags & PP_MARK_CLIPPED) || pp_box_contains (scene->plot, get_middle (mark)));
}

static void
check_text (const Shown *shown)
{
  PpScene *scene = shown->scene;
  const PpMark *marks = (const PpMark *)scene->marks->data;
  for (guint i = 0; i < scene->marks->len; i++)
    {
      if (!is_plain_text (scene, &marks[i]))
        continue;
      cairo_rectangle_t ink = get_ink (scene, &marks[i]);
      if (!(marks[i].flags & PP_MARK_CLIPPED)
          && !(ink.x >= 0 && ink.y >= 0 && ink.x + ink.width <= scene->width && ink.y + ink.height <= scene->height))
        g_error ("%s: “%s” is cut off", shown->view->name, marks[i].text);
      for (guint j = 0; j < i; j++)
        if (is_plain_text (scene, &marks[j]) && overlap (ink, get_ink (scene, &marks[j])))
          g_error ("%s: “%s” runs into “%s”", shown->view->name, marks[i].text, marks[j].text);
    }
}

static void
check_tooltips (const Shown *shown)
{
  for (guint i = 0; i < shown->scene->marks->len; i++)
    {
      const PpMark *mark = &g_array_index (shown->scene->marks, PpMark, i);
      if (!pp_mark_is_active (mark))
        continue;
      g_autofree char *tooltip = pp_view_describe (shown->view, shown->data, shown->selection, mark, get_middle (mark));
      g_assert_true (tooltip != NULL && g_utf8_validate (tooltip, -1, NULL));
    }
}

void
shown_check (Shown *shown)
{
  static const PpPoint sizes[] = { { 1, 1 }, { 120, 90 }, { 500, 200 } };
  PpPoint size = { shown->scene->width, shown->scene->height };
  check_text (shown);
  check_tooltips (shown);
  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      shown_lay_out (shown, sizes[i].x, sizes[i].y);
      cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, sizes[i].x, sizes[i].y);
      cairo_t *cr = cairo_create (surface);
      pp_scene_paint (shown->scene, cr);
      g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
      cairo_destroy (cr);
      cairo_surface_destroy (surface);
    }
  shown_lay_out (shown, size.x, size.y);
}
