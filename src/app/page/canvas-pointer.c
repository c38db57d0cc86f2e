/* The pointer on a chart: hover, tooltips, clicks, the wheel, panning and the lasso. */
#include "app/page/canvas-private.h"

#include "app/description.h"
#include "app/menu.h"

#define LINES_PER_NOTCH 3
#define REST_MS 250

/* A tooltip that followed each move would hide the next marks, and be sent to a remote display each time. */
static gboolean
on_rest (gpointer data)
{
  PP_CANVAS (data)->rest_timer = 0;
  gtk_widget_trigger_tooltip_query (data);
  return G_SOURCE_REMOVE;
}

static void
on_motion (PpCanvas *self, double x, double y)
{
  if (self->readout_is_current && (x != self->pointer.x || y != self->pointer.y))
    pp_canvas_hide_readout (self);
  self->has_pointer = TRUE;
  self->pointer = (PpPoint){ x, y };
  const PpMark *mark = pp_canvas_hit_test (self, self->pointer);
  if (mark == self->hovered)
    return;
  g_clear_handle_id (&self->rest_timer, g_source_remove);
  self->rest_timer = g_timeout_add (REST_MS, on_rest, self);
  if ((mark == NULL) != (gtk_widget_get_cursor (GTK_WIDGET (self)) == NULL))
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self), mark != NULL ? "pointer" : NULL);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_leave (PpCanvas *self)
{
  self->has_pointer = FALSE;
  if (self->hovered != NULL)
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

static gboolean
on_query_tooltip (PpCanvas *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  PpPoint point = { x, y };
  gboolean is_resting = self->path->len == 0 && self->rest_timer == 0 && !self->readout_is_current;
  const PpMark *mark = is_resting ? pp_canvas_hit_test (self, point) : NULL;
  g_autofree char *text = mark != NULL ? pp_canvas_describe (self, mark, point) : NULL;
  if (text == NULL || *text == '\0')
    return FALSE;

  pp_description_label_set (pp_description_put_label_in (tooltip), text);
  return TRUE;
}

static gboolean
on_scroll (PpCanvas *self, double dx, double dy, GtkEventController *controller)
{
  if (pp_canvas_get_scene (self) == NULL)
    return FALSE;
  GdkModifierType keys = gtk_event_controller_get_current_event_state (controller);
  PpNavigation navigation = self->prepared->view->navigation;
  gboolean in_plot = self->pointer.x >= self->scene->plot.x;
  gboolean zooms = navigation == PP_NAVIGATE_ZOOM || (navigation == PP_NAVIGATE_ZOOM_X && in_plot);
  double notch = LINES_PER_NOTCH * self->theme->line_height;
  if (gtk_event_controller_scroll_get_unit (GTK_EVENT_CONTROLLER_SCROLL (controller)) == GDK_SCROLL_UNIT_SURFACE)
    {
      dx /= notch;
      dy /= notch;
    }

  if (keys & GDK_CONTROL_MASK || (zooms && dx == 0 && !(keys & GDK_SHIFT_MASK)))
    pp_canvas_zoom_at (self, pow (PP_ZOOM_STEP, -dy), self->pointer);
  else if (keys & GDK_SHIFT_MASK && navigation != PP_NAVIGATE_ZOOM_X)
    pp_canvas_scroll_by (self, (dx + dy) * notch, 0);
  else
    pp_canvas_scroll_by (self, dx * notch, dy * notch);
  return TRUE;
}

/* Clicks */

static gboolean
is_on_scrollbar (PpCanvas *self, double x, double y)
{
  return gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT) != GTK_WIDGET (self);
}

static void
on_pressed (PpCanvas *self, int n_presses, double x, double y, GtkGestureSingle *gesture)
{
  PpPoint point = { x, y };
  if (self->prepared == NULL || is_on_scrollbar (self, x, y))
    return;
  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->drag = PP_DRAG_NONE;
  self->has_cursor = FALSE;
  pp_canvas_hide_readout (self);

  const PpMark *mark = pp_canvas_hit_test (self, point);
  if (gtk_gesture_single_get_current_button (gesture) == GDK_BUTTON_SECONDARY)
    pp_canvas_ask_for_menu (self, mark, point);
  else if (n_presses == 1)
    {
      g_clear_pointer (&self->pressed, pp_prepared_unref);
      self->pressed = pp_prepared_ref (self->prepared);
      self->pressed_mark = mark != NULL ? pp_mark_detach (mark)
                                        : (PpMark){ .function = PP_NONE, .thread = PP_THREAD_NONE, .item = -1 };
    }
}

static void
on_released (PpCanvas *self, int n_presses, double x, double y, GtkGestureSingle *gesture)
{
  if (self->pressed == NULL || self->drag != PP_DRAG_NONE || n_presses > 2 || is_on_scrollbar (self, x, y)
      || gtk_gesture_single_get_current_button (gesture) != GDK_BUTTON_PRIMARY)
    return;
  g_autoptr (PpPrepared) pressed = pp_prepared_ref (self->pressed);
  PpClick click = { .mark = pp_mark_is_active (&self->pressed_mark) ? &self->pressed_mark : NULL,
                    .point = { x, y },
                    .drill = n_presses == 2 };
  pp_canvas_click (self, pressed, &click);
}

/* Drags */

static PpDrag
choose_drag (PpCanvas *self, GtkGestureDrag *gesture)
{
  GdkModifierType keys = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture));
  gboolean is_primary = gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture)) == GDK_BUTTON_PRIMARY;
  return self->prepared->view->enclose != NULL && is_primary && !(keys & GDK_SHIFT_MASK) ? PP_DRAG_ENCLOSE
                                                                                         : PP_DRAG_PAN;
}

static void
on_drag_update (PpCanvas *self, double dx, double dy, GtkGestureDrag *gesture)
{
  PpPoint start;
  gtk_gesture_drag_get_start_point (gesture, &start.x, &start.y);
  if (self->prepared == NULL || is_on_scrollbar (self, start.x, start.y)
      || gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture)) == GDK_BUTTON_SECONDARY)
    return;
  if (self->drag == PP_DRAG_NONE)
    {
      if (!gtk_drag_check_threshold (GTK_WIDGET (self), 0, 0, dx, dy))
        return;
      self->drag = choose_drag (self, gesture);
      self->drag_scroll = self->viewport.scroll;
      if (self->drag == PP_DRAG_ENCLOSE)
        g_array_append_val (self->path, start);
    }

  PpPoint point = { start.x + dx, start.y + dy };
  if (self->drag == PP_DRAG_PAN)
    pp_canvas_scroll_to (self, (PpPoint){ self->drag_scroll.x - dx, self->drag_scroll.y - dy });
  else if (self->path->len > 0)
    {
      g_array_append_val (self->path, point);
      gtk_widget_queue_draw (GTK_WIDGET (self));
    }
}

static void
on_drag_end (PpCanvas *self)
{
  if (self->path->len == 0)
    return;
  g_autoptr (GArray) path = self->path;
  self->path = g_array_new (FALSE, FALSE, sizeof (PpPoint));
  gtk_widget_queue_draw (GTK_WIDGET (self));

  const PpSelection *current = pp_session_get_selection (self->session);
  if (pp_canvas_get_scene (self) == NULL || current->trial != self->selection->trial)
    return;
  g_autoptr (PpSelection) selection = pp_selection_copy (current);
  if (self->prepared->view->enclose (self->prepared->data, self->scene, &self->viewport, (PpPoint *)path->data,
                                     path->len, selection))
    pp_session_select (self->session, selection, NULL);
}

void
pp_canvas_follow_pointer (PpCanvas *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  gtk_widget_set_has_tooltip (widget, TRUE);
  pp_widget_keep_tooltip_off_menus (widget);
  g_signal_connect (self, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);

  GtkEventController *motion = gtk_event_controller_motion_new ();
  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  gtk_widget_add_controller (widget, motion);

  GtkEventController *wheel = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  g_signal_connect_swapped (wheel, "scroll", G_CALLBACK (on_scroll), self);
  gtk_widget_add_controller (widget, wheel);

  GtkEventController *click = g_object_new (GTK_TYPE_GESTURE_CLICK, "button", 0, NULL);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  gtk_widget_add_controller (widget, click);

  GtkEventController *drag = g_object_new (GTK_TYPE_GESTURE_DRAG, "button", 0, NULL);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  gtk_widget_add_controller (widget, drag);
}
