#include "views/calls/dot.h"

void
pp_dot_layout_free (PpDotLayout *self)
{
  g_free (self->centres);
  g_array_unref (self->routes);
  g_free (self);
}

#if HAVE_GRAPHVIZ

#include <gvc.h>

/* Graphviz takes sizes in inches and gives positions in points. */
#define POINTS_PER_LINE 18.0
#define INCHES_PER_LINE (POINTS_PER_LINE / 72)

/* Graphviz keeps its state in globals. */
G_LOCK_DEFINE_STATIC (graphviz);

static void
set (void *object, const char *name, const char *value)
{
  agsafeset (object, (char *)name, (char *)value, (char *)"");
}

static void
set_number (void *object, const char *name, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  set (object, name, g_ascii_formatd (text, sizeof text, "%.4g", value));
}

static Agraph_t *
open_graph (PpDotStyle style)
{
  Agraph_t *dot = agopen ((char *)"calls", Agdirected, NULL);
  set (dot, "rankdir", style.sideways ? "LR" : "TB");
  set_number (dot, "ranksep", style.gap * INCHES_PER_LINE);
  set_number (dot, "nodesep", (style.sideways ? 0.35 : 0.5) * INCHES_PER_LINE);
  /* Bounds on the two steps whose time can explode. */
  set (dot, "nslimit", "4");
  set (dot, "mclimit", "0.5");
  return dot;
}

/* The boxes are empty: no name from a profile is given to Graphviz, and it measures no text. */
static Agnode_t *
add_node (Agraph_t *dot, PpPoint size)
{
  Agnode_t *node = agnode (dot, NULL, TRUE);
  set (node, "shape", "box");
  set (node, "fixedsize", "true");
  set (node, "label", "");
  set_number (node, "width", size.x * INCHES_PER_LINE);
  set_number (node, "height", size.y * INCHES_PER_LINE);
  return node;
}

static void
reserve_label (Agraph_t *dot, Agedge_t *edge, double width)
{
  g_autofree char *table
      = g_strdup_printf ("<TABLE BORDER=\"0\" FIXEDSIZE=\"TRUE\" WIDTH=\"%d\" HEIGHT=\"%d\"><TR><TD></TD></TR></TABLE>",
                         (int)(width * POINTS_PER_LINE), (int)(0.7 * POINTS_PER_LINE));
  char *label = agstrdup_html (dot, table);
  set (edge, "label", label);
  agstrfree (dot, label);
}

static void
add_edges (Agraph_t *dot, const PpDotGraph *graph, PpDotStyle style, Agnode_t **nodes, Agedge_t **edges)
{
  g_autofree guint *degrees = g_new0 (guint, graph->n_nodes);
  g_autofree guint *n_leaves = g_new0 (guint, graph->n_nodes);
  for (guint i = 0; i < graph->n_edges; i++)
    {
      degrees[graph->edges[i].from]++;
      degrees[graph->edges[i].to]++;
    }

  for (guint i = 0; i < graph->n_edges; i++)
    {
      const PpDotEdge *edge = &graph->edges[i];
      edges[i] = agedge (dot, nodes[edge->from], nodes[edge->to], NULL, TRUE);
      set_number (edges[i], "weight", round (1 + 9 * edge->pull));
      set (edges[i], "arrowsize", "0.7");
      if (degrees[edge->to] == 1 && degrees[edge->from] > 4)
        set_number (edges[i], "minlen", 1 + n_leaves[edge->from]++ % style.stagger);
      if (edge->label_width > 0)
        reserve_label (dot, edges[i], edge->label_width);
    }
}

static PpPoint
read_point (Agraph_t *dot, pointf point)
{
  return (PpPoint){ (point.x - GD_bb (dot).LL.x) / POINTS_PER_LINE, (GD_bb (dot).UR.y - point.y) / POINTS_PER_LINE };
}

static void
clear_route (gpointer route)
{
  g_array_unref (((PpDotRoute *)route)->points);
}

static PpDotRoute
read_route (Agraph_t *dot, Agedge_t *edge)
{
  PpDotRoute route = { g_array_new (FALSE, FALSE, sizeof (PpPoint)) };
  if (ED_spl (edge) == NULL || ED_spl (edge)->size < 1)
    return route;

  const bezier *curve = &ED_spl (edge)->list[0];
  for (gsize i = 0; i < (gsize)curve->size; i++)
    {
      route.tip = read_point (dot, curve->list[i]);
      g_array_append_val (route.points, route.tip);
    }
  if (curve->eflag)
    route.tip = read_point (dot, curve->ep);
  if (ED_label (edge) != NULL)
    route.label = read_point (dot, ED_label (edge)->pos);
  return route;
}

static PpDotLayout *
read_layout (Agraph_t *dot, const PpDotGraph *graph, Agnode_t **nodes, Agedge_t **edges)
{
  PpDotLayout *self = g_new (PpDotLayout, 1);
  self->size = read_point (dot, (pointf){ GD_bb (dot).UR.x, GD_bb (dot).LL.y });
  self->centres = g_new (PpPoint, graph->n_nodes);
  for (guint i = 0; i < graph->n_nodes; i++)
    self->centres[i] = read_point (dot, ND_coord (nodes[i]));
  self->routes = g_array_sized_new (FALSE, FALSE, sizeof (PpDotRoute), graph->n_edges);
  g_array_set_clear_func (self->routes, clear_route);
  for (guint i = 0; i < graph->n_edges; i++)
    {
      PpDotRoute route = read_route (dot, edges[i]);
      g_array_append_val (self->routes, route);
    }
  return self;
}

static PpDotLayout *
lay_out_locked (const PpDotGraph *graph, PpDotStyle style)
{
  static GVC_t *context;
  if (context == NULL)
    {
      agseterr (AGMAX);
      context = gvContext ();
    }

  Agraph_t *dot = open_graph (style);
  g_autofree Agnode_t **nodes = g_new (Agnode_t *, graph->n_nodes);
  g_autofree Agedge_t **edges = g_new (Agedge_t *, graph->n_edges);
  for (guint i = 0; i < graph->n_nodes; i++)
    nodes[i] = add_node (dot, graph->sizes[i]);
  add_edges (dot, graph, style, nodes, edges);

  PpDotLayout *layout = NULL;
  if (gvLayout (context, dot, "dot") == 0)
    {
      layout = read_layout (dot, graph, nodes, edges);
      gvFreeLayout (context, dot);
    }
  agclose (dot);
  return layout;
}

PpDotLayout *
pp_dot_lay_out (const PpDotGraph *graph, PpDotStyle style, GError **error)
{
  G_LOCK (graphviz);
  PpDotLayout *layout = lay_out_locked (graph, style);
  G_UNLOCK (graphviz);
  if (layout == NULL)
    pp_fail (error, PP_ERROR_FAILED, _ ("Graphviz could not lay out the graph. Is its “dot” plugin installed?"));
  return layout;
}

#else

PpDotLayout *
pp_dot_lay_out (const PpDotGraph *graph, PpDotStyle style, GError **error)
{
  pp_fail (error, PP_ERROR_FAILED,
           _ ("This paraprof was built without Graphviz, which lays out the call graph. The flame graph and the call "
              "path relations show the same calls."));
  return NULL;
}

#endif
