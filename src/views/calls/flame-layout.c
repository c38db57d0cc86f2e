#include "views/calls/flame-layout.h"

#include "views/calls/call-parts.h"

/* In pixels. Thinner frames are merged into one grey box at the end of their row of siblings. */
#define MIN_WIDTH 1.5
/* The size of a label that does not fit otherwise, and in lines the least room in which to show part of one. */
#define SMALL_TEXT 0.85
#define MIN_LABEL_WIDTH 1.5
/* The frame that fills the width, as the functions on the way to it: "3/17/22". It outlasts a change of thread. */
#define FOCUS_OPTION "flame-focus"

typedef struct
{
  const PpFlame *flame;
  PpScene *scene;
  PpFrameFunc get_frame;
  gconstpointer data;
  PpPoint origin; /* the pixel of value 0 and depth 0 */
  double scale;   /* pixels for each unit of value */
  double pitch;
} Layout;

PpFlame *
pp_flame_new (const PpCallNode *nodes, guint n, const double *values)
{
  PpFlame *self = g_new (PpFlame, 1);
  *self = (PpFlame){ nodes, n, g_new0 (double, n), g_new0 (double, n), 0 };
  g_autofree double *used = g_new0 (double, n);
  for (guint i = 0; i < n; i++)
    {
      guint parent = nodes[i].parent;
      double *taken = parent != PP_NONE ? &used[parent] : &self->total;
      double room = parent != PP_NONE ? self->widths[parent] - *taken : G_MAXDOUBLE;
      self->starts[i] = *taken + (parent != PP_NONE ? self->starts[parent] : 0);
      self->widths[i] = isfinite (values[i]) ? fmax (fmin (values[i], room), 0) : 0;
      *taken += self->widths[i];
    }
  return self;
}

void
pp_flame_free (PpFlame *self)
{
  g_free (self->starts);
  g_free (self->widths);
  g_free (self);
}

/* Just past the last sibling of @node. */
static guint
get_siblings_end (const PpFlame *self, guint node)
{
  guint parent = self->nodes[node].parent;
  return parent != PP_NONE ? self->nodes[parent].end : self->n;
}

/* Of @node and its later siblings. */
static double
get_rest_width (const PpFlame *self, guint node)
{
  guint last = get_siblings_end (self, node) - 1;
  while (self->nodes[last].parent != self->nodes[node].parent)
    last = self->nodes[last].parent;
  return self->starts[last] + self->widths[last] - self->starts[node];
}

/* The rows that have something to draw at @scale. */
static guint
count_rows (const PpFlame *self, guint focus, double scale)
{
  guint n_rows = 1, end = focus != PP_NONE ? self->nodes[focus].end : self->n;
  for (guint i = focus != PP_NONE ? focus : 0; i < end;)
    {
      gboolean wide = self->widths[i] * scale >= MIN_WIDTH;
      if (wide || get_rest_width (self, i) * scale >= MIN_WIDTH)
        n_rows = MAX (n_rows, self->nodes[i].depth + 1);
      i = wide ? i + 1 : get_siblings_end (self, i);
    }
  return n_rows;
}

/* The part in sight, on whole pixels and with a gap to its neighbours. */
static cairo_rectangle_t
get_box (const Layout *self, double start, double width, guint depth)
{
  cairo_rectangle_t plot = self->scene->plot;
  double left = round (fmax (self->origin.x + start * self->scale, plot.x));
  double right = round (fmin (self->origin.x + (start + width) * self->scale, plot.x + plot.width));
  return (cairo_rectangle_t){ left, self->origin.y + depth * self->pitch, right - left - (right - left > 1),
                              self->pitch - 1 };
}

static void
add_labels (const Layout *self, cairo_rectangle_t box, const PpFrame *frame)
{
  PpScene *scene = self->scene;
  double line = scene->theme->line_height, pad = round (line / 6);
  PpColor ink = pp_palette_get_ink (frame->color), dim = pp_color_mix (ink, frame->color, 0.2);
  PpMarkFlags flags = PP_MARK_CLIPPED | (frame->selected ? PP_MARK_BOLD : 0);
  box = pp_box_inset (box, pad, 0);
  if (box.width < line)
    return;

  const char *name = pp_calls_drop_qualifiers (scene, frame->label, box.width);
  double name_width = pp_scene_measure (scene, name, flags), value_width = pp_scene_measure (scene, frame->value, 0);
  double size = name_width <= box.width ? 1 : SMALL_TEXT;
  if (size * name_width > box.width && box.width < MIN_LABEL_WIDTH * line)
    return;

  if (name_width + value_width + line <= box.width)
    pp_scene_add_text (scene, box, frame->value, dim, PP_MARK_CLIPPED | PP_MARK_RIGHT);
  else if (box.height >= 1.7 * line && SMALL_TEXT * value_width <= box.width)
    {
      pp_box_cut_top (&box, box.height / 2 - 0.8 * line);
      cairo_rectangle_t first = pp_box_cut_top (&box, 0.8 * line);
      pp_scene_add_text (scene, pp_box_cut_top (&box, 0.8 * line), frame->value, dim, PP_MARK_CLIPPED)->text_scale
          = SMALL_TEXT;
      box = first;
    }
  /* In a narrow frame, the start of a name says more than its two ends do. */
  pp_scene_add_text (scene, box, name, ink, flags | PP_MARK_CUT_END)->text_scale = size;
}

static void
add_frame (const Layout *self, guint node, cairo_rectangle_t box, gboolean faded)
{
  const PpTheme *theme = self->scene->theme;
  PpFrame frame = { NULL };
  self->get_frame (self->data, node, &frame);
  if (faded)
    frame.color = pp_color_mix (frame.color, theme->background, 0.6);

  PpMark *mark = pp_scene_add_box (self->scene, box, frame.color);
  mark->flags = PP_MARK_CLIPPED | frame.flags;
  mark->function = self->flame->nodes[node].function;
  mark->item = node;
  if (frame.selected)
    {
      cairo_rectangle_t inner = { box.x + 1, box.y + 1, MAX (box.width - 2, 0.5), box.height - 2 };
      PpMark *outline = pp_scene_add_box (self->scene, inner, 0);
      outline->flags = PP_MARK_CLIPPED;
      outline->stroke = theme->text;
      outline->line_width = 2;
    }
  add_labels (self, box, &frame);
  g_free (frame.label);
  g_free (frame.value);
}

/* Draws @node and its later siblings as one box, and returns the node after them. */
static guint
add_thin_siblings (const Layout *self, guint node)
{
  const PpFlame *flame = self->flame;
  cairo_rectangle_t box = get_box (self, flame->starts[node], get_rest_width (flame, node), flame->nodes[node].depth);
  const PpTheme *theme = self->scene->theme;
  if (box.width >= 1)
    pp_scene_add_box (self->scene, box, pp_color_mix (pp_palette_get_neutral (theme), theme->background, 0.4))->flags
        = PP_MARK_CLIPPED;
  return get_siblings_end (flame, node);
}

static void
add_frames (const Layout *self, guint focus)
{
  const PpFlame *flame = self->flame;
  cairo_rectangle_t plot = self->scene->plot;
  for (guint i = 0; i < flame->n;)
    {
      const PpCallNode *node = &flame->nodes[i];
      cairo_rectangle_t box = get_box (self, flame->starts[i], flame->widths[i], node->depth);
      if (flame->widths[i] * self->scale < MIN_WIDTH)
        i = add_thin_siblings (self, i);
      else if (box.width < 1 || box.y >= plot.y + plot.height)
        i = node->end;
      else
        {
          if (box.y + box.height > plot.y)
            add_frame (self, i, box, focus != PP_NONE && i < focus);
          i++;
        }
    }
}

static void
get_span (const PpFlame *self, guint focus, double *start, double *width)
{
  *start = focus != PP_NONE ? self->starts[focus] : 0;
  *width = focus != PP_NONE ? self->widths[focus] : self->total;
}

void
pp_flame_add (const PpFlame *self, PpScene *scene, cairo_rectangle_t area, const PpViewport *viewport, guint focus,
              PpAxis axis, PpFrameFunc get_frame, gconstpointer data)
{
  double line = scene->theme->line_height, start, span;
  get_span (self, focus, &start, &span);
  pp_box_cut_bottom (&area, pp_axis_get_height (scene));
  if (!(span > 0 && area.width >= 1))
    return;

  /* A shallow tree gets taller rows, with room for a second line. They keep their height while zooming. */
  Layout layout = { self, scene, get_frame, data, .scale = viewport->zoom * area.width / span };
  double least = viewport->export ? 0.85 * line : 1.1 * line;
  layout.pitch = floor (CLAMP (area.height / count_rows (self, focus, area.width / span), least, 2.6 * line));
  double content_height = count_rows (self, focus, layout.scale) * layout.pitch;
  if (viewport->export && content_height > area.height)
    {
      area.height += pp_axis_get_height (scene);
      pp_chart_add_note (scene, &area, "%s", _ ("Deeper frames do not fit."));
      pp_box_cut_bottom (&area, pp_axis_get_height (scene));
    }
  pp_chart_shrink (scene, &area, content_height + round (line / 4));
  pp_scene_set_plot (scene, area, viewport->zoom * area.width, content_height);
  layout.origin = (PpPoint){ area.x - viewport->scroll.x - start * layout.scale, area.y - round (viewport->scroll.y) };

  axis.min = viewport->scroll.x / layout.scale;
  axis.max = axis.min + span / viewport->zoom;
  axis.exact = axis.no_grid = TRUE;
  pp_chart_add_x_axis (scene, area, &axis);
  add_frames (&layout, focus);
}

gboolean
pp_flame_show_next (const PpFlame *self, const PpScene *scene, guint focus, const GArray *candidates,
                    PpViewport *viewport)
{
  double start, span;
  get_span (self, focus, &start, &span);
  double shown = viewport->zoom > 1 ? (viewport->scroll.x + 1) / (viewport->zoom * scene->plot.width) * span : -span;

  guint next = PP_NONE;
  for (guint i = 0; i < candidates->len; i++)
    {
      guint node = g_array_index (candidates, guint, i);
      gboolean inside = focus == PP_NONE || (node >= focus && node < self->nodes[focus].end);
      if (!inside || !(self->widths[node] * PP_FLAME_MAX_ZOOM >= span))
        continue;
      gboolean ahead = self->starts[node] - start > shown;
      if (next == PP_NONE || ahead)
        next = node;
      if (ahead)
        break;
    }
  if (next == PP_NONE)
    return FALSE;

  double pitch = 1.1 * scene->theme->line_height;
  viewport->zoom = span / self->widths[next];
  viewport->scroll.x = (self->starts[next] - start) / self->widths[next] * scene->plot.width;
  viewport->scroll.y = fmax (self->nodes[next].depth * pitch - scene->plot.height / 2, 0);
  return TRUE;
}

guint
pp_flame_find_focus (const PpFlame *self, const PpSelection *selection)
{
  g_auto (GStrv) steps = g_strsplit (pp_selection_get_option (selection, FOCUS_OPTION, ""), "/", -1);
  guint node = PP_NONE;
  for (char **step = steps; *step != NULL; step++)
    {
      guint64 function = g_ascii_strtoull (*step, NULL, 10);
      guint end = node != PP_NONE ? self->nodes[node].end : self->n;
      node = node != PP_NONE ? node + 1 : 0;
      while (node < end && self->nodes[node].function != function)
        node = self->nodes[node].end;
      if (node >= end || !(self->widths[node] > 0))
        return PP_NONE;
    }
  return node;
}

void
pp_flame_forget_focus (PpSelection *selection)
{
  pp_selection_set_option (selection, FOCUS_OPTION, NULL);
}

gboolean
pp_flame_click (const PpFlame *self, const PpClick *click, PpSelection *selection)
{
  if (click->mark == NULL)
    pp_flame_forget_focus (selection);
  if (click->mark == NULL || click->mark->item < 0 || !click->drill)
    return FALSE;

  g_auto (GStrv) steps = g_new0 (char *, self->nodes[click->mark->item].depth + 2);
  for (guint node = click->mark->item; node != PP_NONE; node = self->nodes[node].parent)
    steps[self->nodes[node].depth] = g_strdup_printf ("%u", self->nodes[node].function);
  g_autofree char *way = g_strjoinv ("/", steps);
  pp_selection_set_option (selection, FOCUS_OPTION, way);
  selection->function = click->mark->function;
  return TRUE;
}
