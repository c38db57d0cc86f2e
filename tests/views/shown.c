#include "shown.h"

#include "io/load.h"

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

PpSelection *
select_text (const char *text)
{
  g_autoptr (PpTrial) trial = pp_test_trial (text);
  return pp_selection_new (trial);
}

PpSelection *
select_data (const char *relative)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PpTrial) trial = pp_load_trial (pp_test_data (relative), &error);
  g_assert_no_error (error);
  return pp_selection_new (trial);
}

void
assert_view_reads (const char *view, const PpSelection *selection, const char *keys, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PpTable) table = pp_view_find (view, NULL)->tabulate (selection, NULL, &error);
  g_assert_no_error (error);
  g_autofree char *text = pp_test_print_table (table, keys);
  g_assert_cmpstr (text, ==, expected);
}
