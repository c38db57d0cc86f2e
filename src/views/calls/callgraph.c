/* The call graph: a box for each function and an arrow for each call. */
#include "views/calls/call-parts.h"
#include "views/calls/diagram.h"
#include "views/parts/options.h"
#include "views/parts/parts.h"

#define MAX_SCALE 1.15
#define MAX_ZOOM 40
/* Below this scale text cannot be read. */
#define MIN_READABLE_SCALE 0.55
/* In lines of text, around the graph. */
#define MARGIN 0.2

typedef struct
{
  const PpDiagram *diagram;
  const PpSelection *selection;
  PpScene *scene;
  PpPoint origin;
  double unit;  /* pixels for each line of the diagram */
  double scale; /* of text and strokes */
  double heaviest_edge, hottest;
} Painter;

static const PpGraphNode *
get_node (const PpDiagram *diagram, guint index)
{
  return &g_array_index (diagram->graph->nodes, PpGraphNode, index);
}

static gpointer
prepare (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  guint focus = pp_trial_find_function (selection->trial, pp_selection_get_option (selection, "focus", ""));
  if (focus != PP_NONE)
    focus = pp_trial_get_function (selection->trial, focus)->leaf;
  gboolean automatic = g_str_equal (pp_selection_get_option (selection, "threshold", "auto"), "auto");
  double threshold = automatic ? NAN : pp_selection_get_number (selection, "threshold", NAN) / 100;
  return pp_diagram_new (selection, focus, threshold, cancellable, error);
}

static PpPoint
place (const Painter *self, PpPoint point)
{
  return (PpPoint){ self->origin.x + point.x * self->unit, self->origin.y + point.y * self->unit };
}

static void
add_text (const Painter *self, cairo_rectangle_t box, const char *text, PpColor color, double size)
{
  /* A font wider than the default one is set smaller rather than cut. */
  double fit = box.width / pp_scene_measure (self->scene, text, 0);
  pp_scene_add_text (self->scene, box, text, color, PP_MARK_CENTER | PP_MARK_CLIPPED)->text_scale
      = CLAMP (fit, 0.9 * size * self->scale, size * self->scale);
}

static void
add_arrow_head (const Painter *self, PpPoint base, PpPoint tip, double line_width, PpColor color)
{
  double length = hypot (tip.x - base.x, tip.y - base.y);
  if (!(length > 0))
    return;
  double half = (line_width / 2 + 2.8 * self->scale) / length;
  PpPoint across = { (base.y - tip.y) * half, (tip.x - base.x) * half };
  PpPoint corners[] = { tip, { base.x + across.x, base.y + across.y }, { base.x - across.x, base.y - across.y } };
  PpMark *head = pp_scene_add_line (self->scene, corners, G_N_ELEMENTS (corners), 0, 0);
  head->fill = color;
  head->flags = PP_MARK_CLIPPED;
}

static void
add_edge (const Painter *self, guint index)
{
  const PpTheme *theme = self->scene->theme;
  const PpGraphEdge *edge = &g_array_index (self->diagram->edges, PpGraphEdge, index);
  const PpDotRoute *route = &g_array_index (self->diagram->layout->routes, PpDotRoute, index);
  guint n = route->points->len;
  if (n < 4)
    return;

  g_autofree PpPoint *points = g_new (PpPoint, n);
  for (guint i = 0; i < n; i++)
    points[i] = place (self, g_array_index (route->points, PpPoint, i));
  gboolean selected = pp_calls_is_selected (self->selection, get_node (self->diagram, edge->from)->function)
                      || pp_calls_is_selected (self->selection, get_node (self->diagram, edge->to)->function);
  PpColor color = selected ? theme->accent : pp_color_mix (theme->dim_text, theme->background, 0.25);
  double weight = edge->indirect ? 0 : fmin (fmax (edge->call.outermost / self->heaviest_edge, 0), 1);
  double width = fmax ((0.8 + 4.2 * sqrt (weight)) * self->scale, 0.5);
  PpMark *mark = pp_scene_add_line (self->scene, points, n, color, width);
  mark->shape = PP_MARK_CURVE;
  mark->flags = PP_MARK_CLIPPED | (edge->indirect ? PP_MARK_DASHED : 0);
  mark->item = index;
  add_arrow_head (self, points[n - 1], place (self, route->tip), width, color);

  g_autofree char *label = pp_diagram_dup_edge_label (self->diagram->graph, edge, self->selection);
  if (label == NULL)
    return;
  PpPoint centre = place (self, route->label);
  double room = self->scale * pp_scene_measure (self->scene, label, 0);
  add_text (self, (cairo_rectangle_t){ centre.x - room / 2, centre.y - self->unit / 2, room, self->unit }, label,
            selected ? theme->accent : theme->dim_text, PP_DIAGRAM_SMALL_TEXT);
}

static void
add_node (const Painter *self, guint index)
{
  const PpTheme *theme = self->scene->theme;
  const PpGraphNode *node = get_node (self->diagram, index);
  const PpDiagramBox *about = &g_array_index (self->diagram->boxes, PpDiagramBox, index);
  PpPoint centre = place (self, self->diagram->layout->centres[index]);
  PpPoint size = { round (about->size.x * self->unit), round (about->size.y * self->unit) };
  cairo_rectangle_t box = { floor (centre.x - size.x / 2) + 0.5, floor (centre.y - size.y / 2) + 0.5, size.x, size.y };
  cairo_rectangle_t plot = self->scene->plot;
  if (box.x > plot.x + plot.width || box.x + box.width < plot.x || box.y > plot.y + plot.height
      || box.y + box.height < plot.y)
    return;

  gboolean matches = pp_calls_matches (self->selection, node->function);
  gboolean selected = pp_calls_is_selected (self->selection, node->function);
  gboolean focused = node->function == self->diagram->graph->focus;
  PpColor fill = matches ? theme->accent : pp_palette_get_heat (theme, node->exclusive / self->hottest);
  PpMark *mark = pp_scene_add_box (self->scene, box, fill);
  mark->flags = PP_MARK_CLIPPED | PP_MARK_ROUNDED;
  mark->stroke = selected ? theme->accent : focused ? theme->text : pp_color_mix (fill, theme->text, 0.35);
  mark->line_width = selected || focused ? 2.5 : 1;
  mark->function = node->function;

  PpColor ink = pp_palette_get_ink (fill);
  box = pp_box_inset (box, 0.15 * self->unit, 0.1 * self->unit);
  add_text (self, pp_box_cut_top (&box, 0.53 * box.height), about->name, ink, 1);
  add_text (self, box, about->numbers, pp_color_mix (ink, fill, 0.22), PP_DIAGRAM_SMALL_TEXT);
}

static void
add_notes (const Painter *self, cairo_rectangle_t *area)
{
  const PpDiagram *diagram = self->diagram;
  const PpCallGraph *graph = diagram->graph;
  g_autoptr (GString) note = g_string_new (NULL);
  if (diagram->n_shown < graph->nodes->len)
    {
      g_autofree char *total = pp_format_number (graph->nodes->len);
      double percent = 100 * get_node (diagram, diagram->n_shown - 1)->relevance;
      double parts = percent > 0 && percent < 1 ? pow (10, 1 - floor (log10 (percent))) : 10;
      g_autofree char *least = pp_format_number (floor (percent * parts) / parts);
      g_string_append_printf (note,
                              graph->focus != PP_NONE ? _ ("%u of %s functions, down to %s %% of the focus.")
                                                      : _ ("%u of %s functions, down to %s %%."),
                              diagram->n_shown, total, least);
      g_string_append_c (note, ' ');
    }
  g_string_append (note, _ ("Numbers and arrow widths are inclusive."));
  for (guint i = 0; i < diagram->edges->len; i++)
    if (g_array_index (diagram->edges, PpGraphEdge, i).indirect)
      {
        g_string_append_printf (note, " %s", _ ("Dashes skip functions."));
        break;
      }
  pp_chart_add_note (self->scene, area, "%s", note->str);
  pp_calls_note_stand_in (self->scene, area, self->selection, graph->weight, graph->thread);

  if (diagram->n_hidden_matches > 0)
    pp_chart_add_note (self->scene, area,
                       g_dngettext (GETTEXT_PACKAGE, "%u match is below the threshold: choose it as the focus.",
                                    "%u matches are below the threshold: choose one as the focus.",
                                    diagram->n_hidden_matches),
                       diagram->n_hidden_matches);
}

static char *
dup_title (const PpDiagram *diagram, const PpSelection *selection)
{
  const char *metric = pp_trial_get_metric (selection->trial, selection->measure.metric)->name;
  if (diagram->graph->focus == PP_NONE)
    return g_strdup_printf (_ ("Call graph of %s"), metric);
  return g_strdup_printf (_ ("Call graph of %s around %s"), metric,
                          pp_calls_get_label (selection->trial, diagram->graph->focus));
}

/* The pixels for each line of the diagram at which all of it is in sight. */
static double
get_fitting_unit (const PpDiagram *diagram, const PpScene *scene, cairo_rectangle_t plot)
{
  PpPoint size = diagram->layout->size;
  return fmin (fmin (plot.width / (size.x + 2 * MARGIN), plot.height / (size.y + 2 * MARGIN)),
               MAX_SCALE * scene->theme->line_height);
}

/* The content is the plot enlarged, with the graph in its middle. */
static PpPoint
get_corner (const PpDiagram *diagram, cairo_rectangle_t plot, double zoom, double unit)
{
  PpPoint size = diagram->layout->size;
  return (PpPoint){ (zoom * plot.width - size.x * unit) / 2, (zoom * plot.height - size.y * unit) / 2 };
}

static void
layout (gconstpointer data, const PpSelection *selection, const PpViewport *viewport, PpScene *scene)
{
  const PpDiagram *diagram = data;
  Painter painter = { diagram, selection, scene };
  for (guint i = 0; i < diagram->n_shown; i++)
    painter.hottest = fmax (painter.hottest, get_node (diagram, i)->exclusive);
  for (guint i = 0; i < diagram->edges->len; i++)
    painter.heaviest_edge = fmax (painter.heaviest_edge, g_array_index (diagram->edges, PpGraphEdge, i).call.outermost);

  g_autofree char *title = dup_title (diagram, selection);
  cairo_rectangle_t area = pp_chart_begin (scene, selection, PP_USES_THREAD | PP_USES_SEARCH, title);
  add_notes (&painter, &area);
  PpMeasure exclusive = { diagram->graph->weight.metric, PP_VALUE_EXCLUSIVE };
  g_autofree char *scale_title = pp_trial_dup_measure_label (selection->trial, exclusive);
  PpAxis axis
      = { 0, painter.hottest, pp_trial_get_unit (selection->trial, exclusive), selection->time_unit, scale_title };
  if (painter.hottest > 0)
    pp_chart_add_scale (scene, &area, &axis, pp_palette_get_heat, NULL);

  painter.unit = viewport->zoom * get_fitting_unit (diagram, scene, area);
  painter.scale = painter.unit / scene->theme->line_height;
  PpPoint corner = get_corner (diagram, area, viewport->zoom, painter.unit);
  painter.origin = (PpPoint){ area.x + corner.x - viewport->scroll.x, area.y + corner.y - viewport->scroll.y };
  pp_scene_set_plot (scene, area, viewport->zoom * area.width, viewport->zoom * area.height);
  for (guint i = diagram->edges->len; i-- > 0;)
    add_edge (&painter, i);
  for (guint i = 0; i < diagram->n_shown; i++)
    add_node (&painter, i);
  if (painter.scale < MIN_READABLE_SCALE && !viewport->export)
    pp_scene_add_text (scene, pp_box_cut_top (&area, scene->theme->line_height), _ ("Zoom in to read."),
                       scene->theme->dim_text, PP_MARK_RIGHT);
}

static char *
describe (gconstpointer data, const PpSelection *selection, const PpMark *mark, PpPoint point)
{
  const PpDiagram *diagram = data;
  if (mark->item < 0)
    return NULL;

  const PpGraphEdge *edge = &g_array_index (diagram->edges, PpGraphEdge, mark->item);
  g_autofree char *names
      = g_strdup_printf ("%s → %s", pp_calls_get_label (selection->trial, get_node (diagram, edge->from)->function),
                         pp_calls_get_label (selection->trial, edge->call.callee));
  GString *text = pp_tooltip_new (names);
  if (edge->indirect)
    {
      pp_tooltip_add_line (text, _ ("Through %s, which is left out:"),
                           pp_calls_get_label (selection->trial, edge->call.caller));
    }
  guint metric = diagram->graph->weight.metric;
  pp_tooltip_add_measure (text, selection, diagram->graph->weight, edge->call.inclusive,
                          100 * edge->call.inclusive / diagram->graph->whole);
  pp_tooltip_add_measure (text, selection, (PpMeasure){ metric, PP_VALUE_CALLS }, edge->call.calls, NAN);
  if (edge->call.recursive)
    pp_tooltip_add_line (text, "%s", _ ("Recursive: part of the outer call."));
  return g_string_free (text, FALSE);
}

/* A double click focuses on a box, or leaves the focus if it is on that box or on the background. */
static gboolean
click (gconstpointer data, const PpClick *click, PpSelection *selection, const char **view)
{
  const PpDiagram *diagram = data;
  if (click->mark != NULL && click->mark->item >= 0)
    {
      selection->function = g_array_index (diagram->edges, PpGraphEdge, click->mark->item).call.callee;
      return TRUE;
    }
  if (!click->drill)
    return FALSE;

  guint function = click->mark != NULL ? click->mark->function : PP_NONE;
  gboolean leaves = function == PP_NONE || function == diagram->graph->focus;
  pp_selection_set_option (selection, "focus",
                           leaves ? NULL : pp_trial_get_function (selection->trial, function)->routine->name);
  if (function != PP_NONE)
    selection->function = function;
  return TRUE;
}

static PpViewport
centre_on (const PpDiagram *diagram, const PpScene *scene, double zoom, guint node)
{
  cairo_rectangle_t plot = scene->plot;
  double unit = zoom * get_fitting_unit (diagram, scene, plot);
  PpPoint corner = get_corner (diagram, plot, zoom, unit), centre = diagram->layout->centres[node];
  return (PpViewport){ zoom,
                       { CLAMP (corner.x + centre.x * unit - plot.width / 2, 0, (zoom - 1) * plot.width),
                         CLAMP (corner.y + centre.y * unit - plot.height / 2, 0, (zoom - 1) * plot.height) } };
}

/* Goes to the match after the last one that the viewport is centred on. */
static gboolean
find_next (gconstpointer data, const PpSelection *selection, const PpScene *scene, PpViewport *viewport)
{
  const PpDiagram *diagram = data;
  double readable = scene->theme->line_height / get_fitting_unit (diagram, scene, scene->plot);
  double zoom = CLAMP (fmax (readable, viewport->zoom), 1, MAX_ZOOM);
  guint first = PP_NONE, next = PP_NONE;
  for (guint i = 0; i < diagram->n_shown; i++)
    {
      if (!pp_calls_matches (selection, get_node (diagram, i)->function))
        continue;
      PpPoint scroll = centre_on (diagram, scene, zoom, i).scroll;
      gboolean current
          = zoom == viewport->zoom && hypot (scroll.x - viewport->scroll.x, scroll.y - viewport->scroll.y) < 1;
      first = MIN (first, i);
      next = current ? PP_NONE : MIN (next, i);
    }
  if (first != PP_NONE)
    *viewport = centre_on (diagram, scene, zoom, next != PP_NONE ? next : first);
  return first != PP_NONE;
}

static const char *const thresholds[]
    = { "auto", N_ ("To Fit"), "10",  "10 %",  "5",    "5 %",    "2", "2 %",       "1", "1 %",
        "0.5",  "0.5 %",       "0.1", "0.1 %", "0.01", "0.01 %", "0", N_ ("None"), NULL };

static const PpViewOption options[] = {
  { .key = "threshold",
    .label = N_ ("Threshold"),
    .type = PP_OPTION_CHOICE,
    .fallback = "auto",
    .choices = thresholds },
  { .key = "focus", .label = N_ ("Focus"), .type = PP_OPTION_FUNCTION, .fallback = "" },
  PP_OPTION_ROLL_UP,
  { NULL },
};

const PpView pp_view_callgraph = {
  .name = "callgraph",
  .title = N_ ("Call Graph"),
  .uses = PP_USES_METRIC | PP_USES_THREAD | PP_USES_LAYER | PP_USES_SEARCH,
  .options = options,
  .tabulate = pp_calls_tabulate,
  .prepare = prepare,
  .free = (GDestroyNotify)pp_diagram_free,
  .navigation = PP_NAVIGATE_ZOOM,
  .max_zoom = MAX_ZOOM,
  .layout = layout,
  .describe = describe,
  .click = click,
  .find_next = find_next,
};
