/* What holds for every view on every kind of run: it has an answer or says why not, it draws at any size, its text is
 * in sight and clear of other text, and what can be hovered has a tooltip. */
#include "shown.h"

static const char *const runs[] = {
  "tiny",         "heat/callpath",  "heat/sampled",         "heat/snapshots",
  "heat/summary", "odd/nan-values", "odd/quotes-and-bytes", "odd/negative-node",
};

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

static void
check_chart (const PpView *view, const PpSelection *selection)
{
  static const PpPoint sizes[] = { { 1, 1 }, { 120, 90 }, { 500, 200 } };
  g_autoptr (Shown) shown = shown_new (view->name, selection);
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
}

static void
check_view (const PpView *view, const PpSelection *selection)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PpTable) table = view->tabulate (selection, NULL, &error);
  if (table == NULL)
    g_assert_error (error, PP_ERROR, PP_ERROR_NO_DATA);
  if (view->prepare == NULL)
    return;

  g_clear_error (&error);
  gpointer data = view->prepare (selection, NULL, &error);
  if (data == NULL)
    {
      g_assert_error (error, PP_ERROR, PP_ERROR_NO_DATA);
      return;
    }
  view->free (data);
  check_chart (view, selection);
}

static void
test_run (gconstpointer run)
{
  g_autoptr (PpSelection) selection = select_data (run);
  for (const PpView *const *view = pp_view_list (); *view != NULL; view++)
    check_view (*view, selection);

  selection->percent = selection->reverse = TRUE;
  selection->measure.value = PP_VALUE_INCLUSIVE;
  selection->thread = pp_trial_get_n_threads (selection->trial) > 0 ? 0 : PP_THREAD_TOTAL;
  for (const PpView *const *view = pp_view_list (); *view != NULL; view++)
    check_view (*view, selection);
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS (runs); i++)
    {
      g_autofree char *path = g_strconcat ("/every-view/", runs[i], NULL);
      g_test_add_data_func (path, runs[i], test_run);
    }
  return g_test_run ();
}
