#include "io/other/common/graph.h"

#define KEY(a, b) ((PpSpan){ (const char *)(const guint[]){ (a), (b) }, 2 * sizeof (guint) })

PpGraph *
pp_graph_new (guint n_metrics)
{
  PpGraph *self = g_new0 (PpGraph, 1);
  self->n_metrics = n_metrics;
  self->vertices = g_array_new (FALSE, FALSE, sizeof (PpVertex));
  self->arcs = g_array_new (FALSE, FALSE, sizeof (PpArc));
  self->vertex_rows = g_array_new (FALSE, FALSE, PP_COLUMN_EXCLUSIVE (n_metrics) * sizeof (double));
  self->arc_rows = g_array_new (FALSE, FALSE, PP_COLUMN_EXCLUSIVE (n_metrics) * sizeof (double));
  return self;
}

void
pp_graph_free (PpGraph *self)
{
  g_array_unref (self->vertices);
  g_array_unref (self->arcs);
  g_array_unref (self->vertex_rows);
  g_array_unref (self->arc_rows);
  pp_spellings_clear (&self->known);
  g_free (self);
}

static double *
get_row (const PpGraph *self, const GArray *rows, guint index)
{
  return &g_array_index (rows, double, index *PP_COLUMN_EXCLUSIVE (self->n_metrics));
}

double *
pp_graph_get_vertex_row (const PpGraph *self, guint vertex)
{
  return get_row (self, self->vertex_rows, vertex);
}

double *
pp_graph_get_arc_row (const PpGraph *self, guint arc)
{
  return get_row (self, self->arc_rows, arc);
}

static guint
intern (PpGraph *self, PpSpan key, PpSpan kind, GArray *items, gconstpointer item, GArray *rows)
{
  guint index = pp_spellings_find (&self->known, key, kind);
  if (index != PP_NONE)
    return index;

  index = items->len;
  pp_spellings_add (&self->known, key, kind, index);
  g_array_append_vals (items, item, 1);
  double *row = get_row (self, g_array_set_size (rows, index + 1), index);
  for (gsize column = 0; column < PP_COLUMN_EXCLUSIVE (self->n_metrics); column++)
    row[column] = NAN;
  return index;
}

guint
pp_graph_intern_vertex (PpGraph *self, guint routine, gboolean nested)
{
  return intern (self, KEY (routine, nested), pp_span ("v"), self->vertices, &(PpVertex){ routine, nested },
                 self->vertex_rows);
}

guint
pp_graph_intern_arc (PpGraph *self, guint caller, guint callee)
{
  return intern (self, KEY (caller, callee), pp_span ("a"), self->arcs, &(PpArc){ caller, callee }, self->arc_rows);
}

static const PpArc *
get_arc (const PpGraph *self, guint arc)
{
  return &g_array_index (self->arcs, PpArc, arc);
}

static const PpVertex *
get_vertex (const PpGraph *self, guint vertex)
{
  return &g_array_index (self->vertices, PpVertex, vertex);
}

/* By arc: its part of its callee, going by @column, or in equal parts where that says nothing. What a vertex spends
 * in calls to itself belongs to those who called it first. */
static double *
dup_shares (const PpGraph *self, gsize column)
{
  g_autofree struct
  {
    double given, own;
    guint n;
  } *callers = g_malloc0_n (self->vertices->len, sizeof *callers);
  for (guint a = 0; a < self->arcs->len; a++)
    {
      const PpArc *arc = get_arc (self, a);
      double value = pp_graph_get_arc_row (self, a)[column];
      *(arc->caller != arc->callee ? &callers[arc->callee].given : &callers[arc->callee].own) += value;
      callers[arc->callee].n += arc->caller != arc->callee;
    }

  double *shares = pp_missing_new (self->arcs->len);
  for (guint a = 0; a < self->arcs->len; a++)
    {
      guint callee = get_arc (self, a)->callee;
      if (get_arc (self, a)->caller == callee)
        continue;
      /* The callee may have run without a caller too. */
      double whole
          = pp_graph_get_vertex_row (self, callee)[column] - (column == PP_COLUMN_CALLS ? callers[callee].own : 0);
      double share = pp_graph_get_arc_row (self, a)[column] / fmax (whole, callers[callee].given);
      shares[a] = isfinite (share) ? share : 1.0 / callers[callee].n;
    }
  return shares;
}

static void
share_column (PpGraph *self, const double *shares, gsize column)
{
  for (guint a = 0; a < self->arcs->len; a++)
    {
      double *value = &pp_graph_get_arc_row (self, a)[column];
      if (isnan (*value))
        *value = shares[a] * pp_graph_get_vertex_row (self, get_arc (self, a)->callee)[column];
    }
}

void
pp_graph_share_by_calls (PpGraph *self)
{
  g_autofree double *shares = dup_shares (self, PP_COLUMN_CALLS);
  for (gsize column = PP_COLUMN_CHILDREN; column < PP_COLUMN_EXCLUSIVE (self->n_metrics); column++)
    share_column (self, shares, column);
}

void
pp_graph_share_by_inclusive (PpGraph *self)
{
  g_autofree double *by_calls = dup_shares (self, PP_COLUMN_CALLS);
  share_column (self, by_calls, PP_COLUMN_CHILDREN);
  for (guint m = 0; m < self->n_metrics; m++)
    {
      g_autofree double *shares = dup_shares (self, PP_COLUMN_INCLUSIVE (m));
      share_column (self, shares, PP_COLUMN_EXCLUSIVE (m));
    }
}

static void
add_row (const PpGraph *self, double *into, const double *row, const guint *columns, gboolean with_inclusive)
{
  pp_accumulate (&into[PP_COLUMN_CALLS], row[PP_COLUMN_CALLS]);
  pp_accumulate (&into[PP_COLUMN_CHILDREN], row[PP_COLUMN_CHILDREN]);
  for (guint m = 0; m < self->n_metrics; m++)
    {
      pp_accumulate (&into[PP_COLUMN_EXCLUSIVE (columns[m])], row[PP_COLUMN_EXCLUSIVE (m)]);
      pp_accumulate (&into[PP_COLUMN_INCLUSIVE (columns[m])], with_inclusive ? row[PP_COLUMN_INCLUSIVE (m)] : NAN);
    }
}

void
pp_graph_feed (const PpGraph *self, const PpRoutines *routines, const guint *columns, PpBuilder *builder, PpFeed *feed)
{
  for (guint v = 0; v < self->vertices->len; v++)
    add_row (self, pp_feed_get_row (feed, routines->at[get_vertex (self, v)->routine].function),
             pp_graph_get_vertex_row (self, v), columns, !get_vertex (self, v)->nested);

  for (guint a = 0; a < self->arcs->len; a++)
    {
      const PpVertex *from = get_vertex (self, get_arc (self, a)->caller),
                     *to = get_vertex (self, get_arc (self, a)->callee);
      const PpNamedRoutine *callee = &routines->at[to->routine];
      guint path = pp_builder_add_path (builder, routines->at[from->routine].function, callee->function,
                                        pp_span (callee->path_groups));
      add_row (self, pp_feed_get_row (feed, path), pp_graph_get_arc_row (self, a), columns,
               !(from->nested && to->nested));
    }
}
