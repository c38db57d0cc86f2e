#include "views/calls/diagram.h"

#include "views/calls/call-parts.h"

/* In lines of text: the room for the graph in a window of 1280 x 800, and the size of a box. */
#define USUAL_WIDTH 40.0
#define USUAL_HEIGHT 24.0
#define BOX_HEIGHT 1.9
#define BOX_PADDING 0.6
#define MAX_NAME_WIDTH 10.0

/* The smallest scale at which text is easy to read. */
#define READABLE_SCALE 0.82
/* Up to this many boxes several arrangements are tried. */
#define MAX_BOXES_TO_COMPARE 100

static void
clear_box (gpointer data)
{
  PpDiagramBox *box = data;
  g_free (box->name);
  g_free (box->numbers);
}

static double
measure (PpScene *ruler, const char *text)
{
  return pp_scene_measure (ruler, text, 0) / ruler->theme->line_height;
}

static void
add_box (PpDiagram *self, const PpSelection *selection, PpScene *ruler, guint function)
{
  const PpTrial *trial = selection->trial;
  PpMeasure inclusive = { selection->measure.metric, PP_VALUE_INCLUSIVE };
  PpUnit unit = pp_trial_get_unit (trial, inclusive);
  double percent = pp_trial_get_percent (trial, selection->thread, function, inclusive);
  g_autofree char *value = pp_unit_format (&unit, pp_trial_get_value (trial, selection->thread, function, inclusive),
                                           selection->time_unit);
  g_autofree char *share = pp_unit_format (&pp_unit_percent, percent, PP_TIME_AUTO);

  PpDiagramBox box = { g_strdup (pp_calls_drop_qualifiers (ruler, pp_calls_get_label (trial, function),
                                                           0.75 * MAX_NAME_WIDTH * ruler->theme->line_height)),
                       isnan (percent) ? g_strdup (value) : g_strdup_printf ("%s · %s", value, share) };
  double width
      = MAX (MIN (measure (ruler, box.name), MAX_NAME_WIDTH), PP_DIAGRAM_SMALL_TEXT * measure (ruler, box.numbers));
  box.size = (PpPoint){ width + BOX_PADDING, BOX_HEIGHT };
  g_array_append_val (self->boxes, box);
}

char *
pp_diagram_dup_edge_label (const PpCallGraph *graph, const PpGraphEdge *edge, const PpSelection *selection)
{
  double callee = g_array_index (graph->nodes, PpGraphNode, edge->to).inclusive;
  if (edge->call.recursive && isnan (edge->call.outermost))
    return pp_unit_format (&pp_unit_calls, edge->call.calls, PP_TIME_AUTO);
  /* Graphviz keeps two opposite edges apart only if both have labels. */
  if (edge->indirect || !(edge->mutual || fabs (edge->call.outermost - callee) > 0.005 * callee))
    return NULL;
  return pp_unit_format (&pp_trial_get_metric (selection->trial, graph->weight.metric)->unit, edge->call.outermost,
                         selection->time_unit);
}

static double
get_usual_scale (const PpDotLayout *layout)
{
  return fmin (USUAL_WIDTH / layout->size.x, USUAL_HEIGHT / layout->size.y);
}

/* Keeps the arrangement that can be drawn largest; a later one must be clearly better. */
static gboolean
choose_layout (PpDiagram *self, const PpDotGraph *graph, GError **error)
{
  static const PpDotStyle styles[] = { { FALSE, 1, 1.2 }, { FALSE, 2, 1.2 }, { FALSE, 3, 1.2 }, { TRUE, 1, 1.6 } };
  PpDotStyle best = styles[0];
  g_clear_pointer (&self->layout, pp_dot_layout_free);
  for (guint i = graph->n_nodes > MAX_BOXES_TO_COMPARE ? G_N_ELEMENTS (styles) - 1 : 0; i < G_N_ELEMENTS (styles); i++)
    {
      g_autoptr (PpDotLayout) layout = pp_dot_lay_out (graph, styles[i], error);
      if (layout == NULL)
        return FALSE;
      if (self->layout != NULL && get_usual_scale (layout) < 1.05 * get_usual_scale (self->layout))
        continue;
      g_clear_pointer (&self->layout, pp_dot_layout_free);
      self->layout = g_steal_pointer (&layout);
      best = styles[i];
      if (get_usual_scale (self->layout) >= 1)
        break;
    }

  /* A graph that is wide and low gives the height that it has to spare to its arrows. */
  double spare = USUAL_HEIGHT / fmin (get_usual_scale (self->layout), 1) / self->layout->size.y;
  if (best.sideways || spare < 1.05)
    return TRUE;
  best.gap += fmin ((spare - 1) * (BOX_HEIGHT + best.gap), 1);
  pp_dot_layout_free (self->layout);
  self->layout = pp_dot_lay_out (graph, best, error);
  return self->layout != NULL;
}

static gboolean
arrange (PpDiagram *self, const PpSelection *selection, PpScene *ruler, guint n_shown, GError **error)
{
  self->n_shown = n_shown;
  g_autofree PpPoint *sizes = g_new (PpPoint, n_shown);
  for (guint i = 0; i < n_shown; i++)
    {
      if (i == self->boxes->len)
        add_box (self, selection, ruler, g_array_index (self->graph->nodes, PpGraphNode, i).function);
      sizes[i] = g_array_index (self->boxes, PpDiagramBox, i).size;
    }

  g_clear_pointer (&self->edges, g_array_unref);
  self->edges = pp_call_graph_list_edges (self->graph, n_shown);
  g_autofree PpDotEdge *edges = g_new (PpDotEdge, self->edges->len);
  for (guint i = 0; i < self->edges->len; i++)
    {
      const PpGraphEdge *edge = &g_array_index (self->edges, PpGraphEdge, i);
      g_autofree char *label = pp_diagram_dup_edge_label (self->graph, edge, selection);
      edges[i] = (PpDotEdge){ edge->from, edge->to, fmin (fmax (edge->call.outermost / self->graph->whole, 0), 1),
                              label != NULL ? PP_DIAGRAM_SMALL_TEXT * measure (ruler, label) + BOX_PADDING : 0 };
    }
  return choose_layout (self, &(PpDotGraph){ n_shown, self->edges->len, sizes, edges }, error);
}

static guint
count_relevant (const PpCallGraph *graph, double threshold, guint max)
{
  guint n = 1;
  while (n < MIN (graph->nodes->len, max) && g_array_index (graph->nodes, PpGraphNode, n).relevance >= threshold)
    n++;
  return n;
}

static gboolean
arrange_readably (PpDiagram *self, const PpSelection *selection, PpScene *ruler, GCancellable *cancellable,
                  GError **error)
{
  const guint most = 24, fewest = 10, step = 2;
  for (guint n = count_relevant (self->graph, self->graph->nodes->len > most ? 1e-4 : 0, most);; n -= step)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error) || !arrange (self, selection, ruler, n, error))
        return FALSE;
      if (n < fewest + step || get_usual_scale (self->layout) >= READABLE_SCALE)
        return TRUE;
    }
}

PpDiagram *
pp_diagram_new (const PpSelection *selection, guint focus, double threshold, GCancellable *cancellable, GError **error)
{
  g_autoptr (PpCallGraph) graph = pp_call_graph_new (selection, focus, error);
  if (graph == NULL)
    return NULL;
  if (graph->nodes->len == 0)
    {
      pp_fail (error, PP_ERROR_NO_DATA, _ ("This thread has no call paths. Choose another, or the mean."));
      return NULL;
    }

  g_autoptr (PpDiagram) self = g_new0 (PpDiagram, 1);
  self->graph = g_steal_pointer (&graph);
  self->boxes = g_array_new (FALSE, FALSE, sizeof (PpDiagramBox));
  g_array_set_clear_func (self->boxes, clear_box);

  /* Widths in lines of the default font are near enough to those in any other. */
  g_autoptr (PpTheme) theme = pp_theme_new (FALSE, NULL);
  g_autoptr (PpScene) ruler = pp_scene_new (theme, 0, 0);
  gboolean arranged
      = isnan (threshold)
            ? arrange_readably (self, selection, ruler, cancellable, error)
            : arrange (self, selection, ruler, count_relevant (self->graph, threshold, PP_DIAGRAM_MAX_BOXES), error);
  for (guint i = self->n_shown; i < self->graph->nodes->len; i++)
    self->n_hidden_matches += pp_calls_matches (selection, g_array_index (self->graph->nodes, PpGraphNode, i).function);
  return arranged ? g_steal_pointer (&self) : NULL;
}

void
pp_diagram_free (PpDiagram *self)
{
  pp_call_graph_free (self->graph);
  g_array_unref (self->boxes);
  g_clear_pointer (&self->edges, g_array_unref);
  g_clear_pointer (&self->layout, pp_dot_layout_free);
  g_free (self);
}
