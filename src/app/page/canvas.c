#include "app/page/canvas-private.h"

#include "app/panes/settings/preferences.h"
#include "app/toolkit.h"

static guint context_menu_signal;

G_DEFINE_TYPE (PpCanvas, pp_canvas, GTK_TYPE_WIDGET)

/* Marks */

PpMark
pp_mark_detach (const PpMark *mark)
{
  return (PpMark){ .shape = mark->shape,
                   .flags = mark->flags,
                   .box = mark->box,
                   .function = mark->function,
                   .thread = mark->thread,
                   .item = mark->item };
}

static graphene_rect_t
to_rect (cairo_rectangle_t box)
{
  return GRAPHENE_RECT_INIT (box.x, box.y, MAX (box.width, 1), MAX (box.height, 1));
}

gboolean
pp_mark_get_visible_box (const PpMark *mark, const PpScene *scene, graphene_rect_t *box)
{
  cairo_rectangle_t all = { 0, 0, scene->width, scene->height };
  graphene_rect_t clip = to_rect (mark->flags & PP_MARK_CLIPPED ? scene->plot : all), own = to_rect (mark->box);
  return graphene_rect_intersection (&own, &clip, box);
}

/* The scene and the viewport */

static void
forget_scene (PpCanvas *self)
{
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  g_clear_pointer (&self->scene, pp_scene_free);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
forget_theme (PpCanvas *self)
{
  forget_scene (self);
  g_clear_pointer (&self->theme, pp_theme_free);
}

static void
lay_out (PpCanvas *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  if (self->theme == NULL)
    self->theme = pp_theme_new_for_widget (widget);
  g_clear_pointer (&self->scene, pp_scene_free);
  self->scene = pp_scene_new (self->theme, gtk_widget_get_width (widget), gtk_widget_get_height (widget));
  self->prepared->view->layout (self->prepared->data, self->selection, &self->viewport, self->scene);
}

static PpPoint
clamp_scroll (const PpScene *scene, PpPoint scroll)
{
  return (PpPoint){ fmax (0, fmin (scroll.x, scene->content_width - scene->plot.width)),
                    fmax (0, fmin (scroll.y, scene->content_height - scene->plot.height)) };
}

static gboolean
set_scroll (PpCanvas *self, PpPoint scroll)
{
  scroll = clamp_scroll (self->scene, scroll);
  gboolean moved = scroll.x != self->viewport.scroll.x || scroll.y != self->viewport.scroll.y;
  self->viewport.scroll = scroll;
  return moved;
}

const PpScene *
pp_canvas_get_scene (PpCanvas *self)
{
  if (self->scene == NULL && self->prepared != NULL && gtk_widget_get_width (GTK_WIDGET (self)) > 0)
    {
      lay_out (self);
      if (set_scroll (self, self->viewport.scroll))
        lay_out (self);
    }
  return self->scene;
}

const PpMark *
pp_canvas_hit_test (PpCanvas *self, PpPoint point)
{
  return pp_canvas_get_scene (self) != NULL ? pp_scene_hit_test (self->scene, point) : NULL;
}

gboolean
pp_canvas_scroll_to (PpCanvas *self, PpPoint scroll)
{
  if (pp_canvas_get_scene (self) == NULL || !set_scroll (self, scroll))
    return FALSE;
  forget_scene (self);
  return TRUE;
}

gboolean
pp_canvas_scroll_by (PpCanvas *self, double dx, double dy)
{
  return pp_canvas_scroll_to (self, (PpPoint){ self->viewport.scroll.x + dx, self->viewport.scroll.y + dy });
}

/* The scroll position at which the content under @offset stays there as it grows from @before to @after. */
static double
keep_in_place (double scroll, double offset, double before, double after)
{
  return before > 0 ? (scroll + offset) * after / before - offset : 0;
}

void
pp_canvas_zoom_at (PpCanvas *self, double factor, PpPoint anchor)
{
  if (pp_canvas_get_scene (self) == NULL)
    return;
  double zoom = fmax (1, fmin (self->viewport.zoom * factor, self->prepared->view->max_zoom));
  if (zoom == self->viewport.zoom)
    return;

  /* Only the view knows along which axes it grows, and where it stops. */
  g_autoptr (PpScene) old = g_steal_pointer (&self->scene);
  double old_zoom = self->viewport.zoom;
  self->viewport.zoom = zoom;
  lay_out (self);
  if (factor > 1 && self->scene->content_width == old->content_width
      && self->scene->content_height == old->content_height)
    self->viewport.zoom = old_zoom;
  PpPoint *scroll = &self->viewport.scroll;
  scroll->x = keep_in_place (scroll->x, anchor.x - old->plot.x, old->content_width, self->scene->content_width);
  scroll->y = keep_in_place (scroll->y, anchor.y - old->plot.y, old->content_height, self->scene->content_height);
  set_scroll (self, *scroll);
  forget_scene (self);
}

void
pp_canvas_zoom (PpCanvas *self, double factor)
{
  const PpScene *scene = pp_canvas_get_scene (self);
  if (scene != NULL)
    pp_canvas_zoom_at (self, factor,
                       (PpPoint){ scene->plot.x + scene->plot.width / 2, scene->plot.y + scene->plot.height / 2 });
}

/* Of the functions in the chart that match the search, the one after the selected one, else the first. */
static guint
find_next_function (PpCanvas *self, const PpSelection *selection)
{
  g_autofree guint8 *unseen = pp_search_dup_mask (selection->search, selection->trial);
  guint first = PP_NONE, previous = PP_NONE;
  for (guint i = 0; i < self->scene->marks->len; i++)
    {
      guint function = g_array_index (self->scene->marks, PpMark, i).function;
      if (function >= pp_trial_get_n_functions (selection->trial) || !unseen[function])
        continue;
      if (previous != PP_NONE && previous == selection->function)
        return function;
      unseen[function] = FALSE;
      first = first != PP_NONE ? first : function;
      previous = function;
    }
  return first;
}

void
pp_canvas_find_next (PpCanvas *self)
{
  if (pp_canvas_get_scene (self) == NULL)
    return;
  const PpView *view = self->prepared->view;
  if (view->find_next != NULL)
    {
      if (view->find_next (self->prepared->data, self->selection, self->scene, &self->viewport))
        forget_scene (self);
      return;
    }

  g_autoptr (PpSelection) selection = pp_selection_copy (pp_session_get_selection (self->session));
  if (selection->trial != self->selection->trial)
    return;
  selection->function = find_next_function (self, selection);
  if (selection->function != PP_NONE)
    pp_session_select (self->session, selection, NULL);
}

/* What marks lead to */

void
pp_canvas_click (PpCanvas *self, const PpPrepared *prepared, const PpClick *click)
{
  const PpSelection *current = pp_session_get_selection (self->session);
  if (current == NULL || current->trial != prepared->selection->trial)
    return;
  g_autoptr (PpSelection) selection = pp_selection_copy (current);
  const char *view = pp_view_click (prepared->view, prepared->data, click, selection);
  pp_session_select (self->session, selection, view);
}

char *
pp_canvas_describe (PpCanvas *self, const PpMark *mark, PpPoint point)
{
  return pp_view_describe (self->prepared->view, self->prepared->data, self->selection, mark, point);
}

void
pp_canvas_ask_for_menu (PpCanvas *self, const PpMark *mark, PpPoint point)
{
  const PpSelection *current = pp_session_get_selection (self->session);
  if (self->prepared != NULL && current != NULL && current->trial == self->selection->trial)
    g_signal_emit (self, context_menu_signal, 0, mark != NULL ? mark->function : PP_NONE,
                   mark != NULL ? mark->thread : PP_THREAD_NONE, point.x, point.y);
}

/* Scroll bars */

static void
on_scrollbar_moved (PpCanvas *self)
{
  if (self->setting_scrollbars)
    return;
  double values[2];
  for (guint i = 0; i < 2; i++)
    values[i] = gtk_adjustment_get_value (gtk_scrollbar_get_adjustment (GTK_SCROLLBAR (self->scrollbars[i])));
  pp_canvas_scroll_to (self, (PpPoint){ values[GTK_ORIENTATION_HORIZONTAL], values[GTK_ORIENTATION_VERTICAL] });
}

static void
place_scrollbar (PpCanvas *self, GtkOrientation orientation)
{
  const PpScene *scene = self->scene;
  GtkWidget *bar = self->scrollbars[orientation];
  gboolean across = orientation == GTK_ORIENTATION_HORIZONTAL;
  double page = scene == NULL ? 0 : across ? scene->plot.width : scene->plot.height;
  double content = scene == NULL ? 0 : across ? scene->content_width : scene->content_height;
  int length, thickness;
  gtk_widget_measure (bar, orientation, -1, &length, NULL, NULL, NULL);
  gtk_widget_measure (bar, !orientation, -1, &thickness, NULL, NULL, NULL);
  gboolean needed = scene != NULL && content > page + 1 && page >= length;
  gtk_widget_set_child_visible (bar, needed);
  if (!needed)
    return;

  self->setting_scrollbars = TRUE;
  gtk_adjustment_configure (gtk_scrollbar_get_adjustment (GTK_SCROLLBAR (bar)),
                            across ? self->viewport.scroll.x : self->viewport.scroll.y, 0, content,
                            3 * scene->theme->line_height, 0.9 * page, page);
  self->setting_scrollbars = FALSE;
  GtkAllocation below = { scene->plot.x, scene->height - thickness, page, thickness };
  GtkAllocation beside = { scene->width - thickness, scene->plot.y, thickness, page };
  gtk_widget_size_allocate (bar, across ? &below : &beside, -1);
}

static void
pp_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  PpCanvas *self = PP_CANVAS (widget);
  if (self->scene != NULL && (self->scene->width != width || self->scene->height != height))
    {
      g_clear_pointer (&self->picture, gsk_render_node_unref);
      g_clear_pointer (&self->scene, pp_scene_free);
    }
  pp_canvas_get_scene (self);
  place_scrollbar (self, GTK_ORIENTATION_HORIZONTAL);
  place_scrollbar (self, GTK_ORIENTATION_VERTICAL);
  pp_canvas_place_readout (self);
}

static void
pp_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  pp_canvas_draw (PP_CANVAS (widget), snapshot);
  GTK_WIDGET_CLASS (pp_canvas_parent_class)->snapshot (widget, snapshot);
}

/* The widget */

/* Whether the user is still at the same place of the same chart: rows that are ranked anew start at the top. */
static gboolean
keeps_viewport (const PpPrepared *old, const PpPrepared *next)
{
  const PpSelection *a = old->selection, *b = next->selection;
  if (!g_str_equal (pp_trial_get_name (a->whole), pp_trial_get_name (b->whole)) || g_strcmp0 (a->scope, b->scope) != 0)
    return FALSE;
  if (next->view->navigation != PP_NAVIGATE_SCROLL)
    return TRUE;
  return a->sort == b->sort && a->reverse == b->reverse && a->layers == b->layers && a->thread == b->thread
         && g_strcmp0 (a->search, b->search) == 0;
}

void
pp_canvas_show (PpCanvas *self, PpPrepared *prepared)
{
  g_autoptr (PpPrepared) old = self->prepared;
  g_autoptr (PpSelection) old_selection = g_steal_pointer (&self->selection);
  self->prepared = prepared != NULL ? pp_prepared_ref (prepared) : NULL;
  if (prepared != NULL)
    self->selection
        = pp_selection_dup_highlighted (prepared->selection, pp_session_get_selection (self->session), prepared->view);
  else
    g_clear_pointer (&self->pressed, pp_prepared_unref);

  if (old == NULL || prepared == NULL || !keeps_viewport (old, prepared))
    self->viewport = (PpViewport){ .zoom = 1 };
  if (prepared == NULL || old != prepared || !pp_selection_equal (old_selection, self->selection))
    forget_scene (self);
  if (old != prepared || (prepared != NULL && old_selection->time_unit != self->selection->time_unit))
    pp_canvas_hide_readout (self);
}

PpPrepared *
pp_canvas_get_prepared (PpCanvas *self)
{
  return self->prepared;
}

const PpSelection *
pp_canvas_get_selection (PpCanvas *self)
{
  return self->selection;
}

const PpViewport *
pp_canvas_get_viewport (PpCanvas *self)
{
  return &self->viewport;
}

static void
pp_canvas_css_changed (GtkWidget *widget, GtkCssStyleChange *change)
{
  PpCanvas *self = PP_CANVAS (widget);
  GTK_WIDGET_CLASS (pp_canvas_parent_class)->css_changed (widget, change);
  if (self->theme == NULL)
    return;
  g_autoptr (PpTheme) theme = pp_theme_new_for_widget (widget);
  if (theme->dark != self->theme->dark || !g_str_equal (theme->font, self->theme->font))
    forget_theme (self);
}

static void
pp_canvas_dispose (GObject *object)
{
  PpCanvas *self = PP_CANVAS (object);
  pp_canvas_show (self, NULL);
  pp_widget_unparent_children (GTK_WIDGET (self));
  g_clear_pointer (&self->theme, pp_theme_free);
  g_clear_pointer (&self->path, g_array_unref);
  g_clear_handle_id (&self->rest_timer, g_source_remove);
  g_clear_object (&self->session);
  G_OBJECT_CLASS (pp_canvas_parent_class)->dispose (object);
}

static void
pp_canvas_class_init (PpCanvasClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  G_OBJECT_CLASS (class)->dispose = pp_canvas_dispose;
  widget_class->size_allocate = pp_canvas_size_allocate;
  widget_class->snapshot = pp_canvas_snapshot;
  widget_class->css_changed = pp_canvas_css_changed;
  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  context_menu_signal = g_signal_new ("context-menu", PP_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                      G_TYPE_NONE, 4, G_TYPE_UINT, G_TYPE_INT, G_TYPE_DOUBLE, G_TYPE_DOUBLE);
}

static void
pp_canvas_init (PpCanvas *self)
{
  self->path = g_array_new (FALSE, FALSE, sizeof (PpPoint));
  self->viewport.zoom = 1;
  for (guint i = 0; i < 2; i++)
    {
      self->scrollbars[i] = gtk_scrollbar_new (i, NULL);
      gtk_widget_set_parent (self->scrollbars[i], GTK_WIDGET (self));
      gtk_widget_set_cursor_from_name (self->scrollbars[i], "default");
      g_signal_connect_object (gtk_scrollbar_get_adjustment (GTK_SCROLLBAR (self->scrollbars[i])), "value-changed",
                               G_CALLBACK (on_scrollbar_moved), self, G_CONNECT_SWAPPED);
    }
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (forget_scene), NULL);
  pp_canvas_follow_pointer (self);
  pp_canvas_follow_keys (self);
}

GtkWidget *
pp_canvas_new (PpSession *session)
{
  PpCanvas *self = g_object_new (PP_TYPE_CANVAS, "hexpand", TRUE, "vexpand", TRUE, "focusable", TRUE, "overflow",
                                 GTK_OVERFLOW_HIDDEN, "width-request", 360, "height-request", 300, NULL);
  self->session = g_object_ref (session);
  g_signal_connect_object (session, "repaint", G_CALLBACK (forget_theme), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
