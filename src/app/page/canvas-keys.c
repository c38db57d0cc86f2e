/* The keyboard on a chart: the arrows move a cursor from mark to mark, and other keys do what the pointer does. */
#include "app/description.h"
#include "app/page/canvas-private.h"

/* How much further a mark seems for being out of line with the direction of the move. */
#define SIDEWAYS_COST 8

static PpPoint
get_center (const PpMark *mark)
{
  return (PpPoint){ mark->box.x + mark->box.width / 2, mark->box.y + mark->box.height / 2 };
}

static gboolean
is_reachable (const PpMark *mark, const PpScene *scene)
{
  graphene_rect_t box;
  return pp_mark_is_active (mark) && mark->shape != PP_MARK_CURVE && !(mark->flags & PP_MARK_ARROW)
         && pp_mark_get_visible_box (mark, scene, &box);
}

static gboolean
stand_for_same (const PpMark *a, const PpMark *b)
{
  return a->function == b->function && a->thread == b->thread && a->item == b->item;
}

const PpMark *
pp_canvas_find_cursor (PpCanvas *self)
{
  const PpScene *scene = pp_canvas_get_scene (self);
  for (guint i = 0; self->has_cursor && scene != NULL && i < scene->marks->len; i++)
    {
      const PpMark *mark = &g_array_index (scene->marks, PpMark, i);
      if (stand_for_same (mark, &self->cursor) && mark->shape == self->cursor.shape && is_reachable (mark, scene))
        return mark;
    }
  return NULL;
}

static double
get_gap (double a, double a_size, double b, double b_size)
{
  return fmax (0, fmax (a - (b + b_size), b - (a + a_size)) + 1);
}

/* Infinite if @to is not in that direction. */
static double
get_distance (const PpMark *from, const PpMark *to, int dx, int dy)
{
  PpPoint a = get_center (from), b = get_center (to);
  double ahead = (b.x - a.x) * dx + (b.y - a.y) * dy;
  double aside = dx != 0 ? get_gap (from->box.y, from->box.height, to->box.y, to->box.height)
                         : get_gap (from->box.x, from->box.width, to->box.x, to->box.width);
  return ahead < 0.5 || stand_for_same (from, to) ? INFINITY : ahead + SIDEWAYS_COST * aside;
}

/* Without a cursor, the mark nearest to the top left corner. */
static const PpMark *
find_neighbor (PpCanvas *self, int dx, int dy)
{
  const PpMark *from = pp_canvas_find_cursor (self), *nearest = NULL;
  double least = INFINITY;
  for (guint i = 0; i < self->scene->marks->len; i++)
    {
      const PpMark *mark = &g_array_index (self->scene->marks, PpMark, i);
      if (!is_reachable (mark, self->scene))
        continue;
      double distance = from != NULL ? get_distance (from, mark, dx, dy) : mark->box.x + SIDEWAYS_COST * mark->box.y;
      if (distance < least)
        {
          least = distance;
          nearest = mark;
        }
    }
  return nearest;
}

/* How far to scroll so that @size pixels at @start lie inside the plot, with @margin to spare. */
static double
get_overhang (double start, double size, double plot_start, double plot_size, double margin)
{
  if (size + 2 * margin > plot_size)
    return 0;
  return fmin (0, start - margin - plot_start) + fmax (0, start + size + margin - plot_start - plot_size);
}

/* It stands at the right, at the end that the cursor is away from. */
void
pp_canvas_place_readout (PpCanvas *self)
{
  const PpMark *mark = self->readout_is_current ? pp_canvas_find_cursor (self) : NULL;
  gboolean shown = mark != NULL && *gtk_label_get_text (GTK_LABEL (self->readout)) != '\0';
  gtk_widget_set_child_visible (self->readout, shown);
  if (!shown)
    return;
  int width, height;
  gtk_widget_measure (self->readout, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &width, NULL, NULL);
  width = MIN (width, self->scene->width);
  gtk_widget_measure (self->readout, GTK_ORIENTATION_VERTICAL, width, &height, NULL, NULL, NULL);
  int top = get_center (mark).y < self->scene->height / 2 ? self->scene->height - height : 0;
  gtk_widget_size_allocate (self->readout, &(GtkAllocation){ self->scene->width - width, top, width, height }, -1);
}

void
pp_canvas_hide_readout (PpCanvas *self)
{
  self->readout_is_current = FALSE;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

static PpPoint
get_visible_center (const PpMark *mark, const PpScene *scene)
{
  graphene_rect_t box;
  graphene_point_t center;
  pp_mark_get_visible_box (mark, scene, &box);
  graphene_rect_get_center (&box, &center);
  return (PpPoint){ center.x, center.y };
}

static void
put_cursor (PpCanvas *self, const PpMark *mark)
{
  g_autofree char *text = pp_canvas_describe (self, mark, get_visible_center (mark, self->scene));
  self->has_cursor = TRUE;
  self->cursor = pp_mark_detach (mark);
  pp_description_label_set (self->readout, text != NULL ? text : "");
  self->readout_is_current = TRUE;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  gtk_label_get_text (GTK_LABEL (self->readout)), -1);
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

/* Marks merge, split and get other numbers as a chart moves, so the cursor goes by where it should now be. */
static void
put_cursor_near (PpCanvas *self, PpPoint point)
{
  const PpScene *scene = pp_canvas_get_scene (self);
  const PpMark *nearest = NULL;
  double least = INFINITY;
  for (guint i = 0; i < scene->marks->len; i++)
    {
      const PpMark *mark = &g_array_index (scene->marks, PpMark, i);
      double distance = get_gap (point.x, 0, mark->box.x, mark->box.width)
                        + SIDEWAYS_COST * get_gap (point.y, 0, mark->box.y, mark->box.height)
                        + !stand_for_same (mark, &self->cursor);
      gboolean is_alike
          = mark->shape == self->cursor.shape && (mark->function == PP_NONE) == (self->cursor.function == PP_NONE);
      if (distance < least && is_alike && is_reachable (mark, scene))
        {
          least = distance;
          nearest = mark;
        }
    }
  if (nearest != NULL)
    put_cursor (self, nearest);
}

static void
scroll_with_cursor (PpCanvas *self, double dx, double dy)
{
  const PpMark *mark = pp_canvas_find_cursor (self);
  PpPoint point = mark != NULL ? get_visible_center (mark, self->scene) : (PpPoint){ 0, 0 };
  PpPoint before = self->viewport.scroll;
  gboolean had_cursor = mark != NULL;
  if (pp_canvas_scroll_by (self, dx, dy) && had_cursor)
    put_cursor_near (
        self, (PpPoint){ point.x + before.x - self->viewport.scroll.x, point.y + before.y - self->viewport.scroll.y });
}

static void
zoom_at_cursor (PpCanvas *self, double factor)
{
  const PpMark *mark = pp_canvas_find_cursor (self);
  if (mark == NULL)
    {
      pp_canvas_zoom (self, factor);
      return;
    }
  PpPoint point = get_visible_center (mark, self->scene);
  pp_canvas_zoom_at (self, factor, point);
  put_cursor_near (self, point);
}

static void
move_cursor (PpCanvas *self, int dx, int dy)
{
  double margin = 2 * self->theme->line_height;
  const PpMark *mark = find_neighbor (self, dx, dy);
  if (mark == NULL)
    {
      scroll_with_cursor (self, dx * margin, dy * margin);
      return;
    }

  put_cursor (self, mark);
  cairo_rectangle_t box = mark->box, plot = self->scene->plot;
  if (mark->flags & PP_MARK_CLIPPED)
    scroll_with_cursor (self, get_overhang (box.x, box.width, plot.x, plot.width, margin),
                        get_overhang (box.y, box.height, plot.y, plot.height, margin));
}

static void
click_cursor (PpCanvas *self, gboolean drill)
{
  const PpMark *mark = pp_canvas_find_cursor (self);
  if (mark != NULL)
    pp_canvas_click (self, self->prepared, &(PpClick){ mark, get_center (mark), drill });
}

static void
ask_for_menu (PpCanvas *self)
{
  const PpMark *mark = pp_canvas_find_cursor (self);
  pp_canvas_ask_for_menu (self, mark, mark != NULL ? get_center (mark) : (PpPoint){ 0, 0 });
}

static gboolean
move_for_key (PpCanvas *self, guint key)
{
  double page = 0.9 * self->scene->plot.height;
  switch (key)
    {
    case GDK_KEY_Left:
    case GDK_KEY_Right:
      move_cursor (self, key == GDK_KEY_Left ? -1 : 1, 0);
      return TRUE;
    case GDK_KEY_Up:
    case GDK_KEY_Down:
      move_cursor (self, 0, key == GDK_KEY_Up ? -1 : 1);
      return TRUE;
    case GDK_KEY_Page_Up:
    case GDK_KEY_Page_Down:
      scroll_with_cursor (self, 0, key == GDK_KEY_Page_Up ? -page : page);
      return TRUE;
    case GDK_KEY_Home:
    case GDK_KEY_End:
      scroll_with_cursor (self, 0, key == GDK_KEY_Home ? -INFINITY : INFINITY);
      return TRUE;
    case GDK_KEY_plus:
    case GDK_KEY_equal:
    case GDK_KEY_minus:
      zoom_at_cursor (self, key == GDK_KEY_minus ? 1 / PP_ZOOM_STEP : PP_ZOOM_STEP);
      return TRUE;
    case GDK_KEY_0:
      pp_canvas_zoom (self, 0);
      return TRUE;
    default:
      return FALSE;
    }
}

static gboolean
on_key_pressed (PpCanvas *self, guint key, guint code, GdkModifierType keys)
{
  if (keys & (GDK_CONTROL_MASK | GDK_ALT_MASK) || pp_canvas_get_scene (self) == NULL)
    return FALSE;
  if (key == GDK_KEY_space || key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    click_cursor (self, key != GDK_KEY_space);
  else if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && keys & GDK_SHIFT_MASK))
    ask_for_menu (self);
  else if (key == GDK_KEY_Escape && self->path->len > 0)
    {
      g_array_set_size (self->path, 0);
      gtk_widget_queue_draw (GTK_WIDGET (self));
    }
  else if (key == GDK_KEY_Escape)
    {
      pp_canvas_hide_readout (self);
      pp_canvas_click (self, self->prepared, &(PpClick){ NULL });
    }
  else
    return move_for_key (self, key);
  return TRUE;
}

void
pp_canvas_follow_keys (PpCanvas *self)
{
  self->readout = pp_description_label_new ();
  gtk_widget_add_css_class (self->readout, "readout");
  gtk_widget_set_parent (self->readout, GTK_WIDGET (self));

  GtkEventController *keys = gtk_event_controller_key_new ();
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  g_signal_connect (self, "notify::has-focus", G_CALLBACK (pp_canvas_hide_readout), NULL);
  g_signal_connect (self, "notify::has-focus", G_CALLBACK (gtk_widget_queue_draw), NULL);
}
