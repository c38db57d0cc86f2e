#include "io/other/common/tally.h"

struct PpTally
{
  const PpStacks *stacks;
  const PpTallyMetric *metrics;
  guint n_metrics;
  gsize width;
  double *blank; /* a row at its start */
  double *rows;  /* by place, indexed by PP_COLUMN_ with the tally's own metrics */
  guint *nodes;  /* by place, callers first */
  guint n, room;
  guint *places; /* by node: its place + 1, or 0 */
};

PpTally *
pp_tally_new (const PpStacks *stacks, const PpTallyMetric *metrics, guint n_metrics, gboolean has_calls)
{
  PpTally *self = g_new (PpTally, 1);
  *self = (PpTally){ stacks, metrics, n_metrics, PP_COLUMN_EXCLUSIVE (n_metrics),
                     .places = g_new0 (guint, stacks->nodes->len) };
  self->room = 16;
  self->rows = g_new (double, self->room * self->width);
  self->nodes = g_new (guint, self->room);
  self->blank = pp_missing_new (self->width);
  if (has_calls)
    self->blank[PP_COLUMN_CALLS] = self->blank[PP_COLUMN_CHILDREN] = 0;
  for (guint m = 0; m < n_metrics; m++)
    if (metrics[m].pool == PP_POOL_SUM)
      self->blank[PP_COLUMN_EXCLUSIVE (m)] = self->blank[PP_COLUMN_INCLUSIVE (m)] = 0;
  return self;
}

void
pp_tally_free (PpTally *self)
{
  if (self == NULL)
    return;
  g_free (self->blank);
  g_free (self->rows);
  g_free (self->nodes);
  g_free (self->places);
  g_free (self);
}

static guint
get_parent (const PpTally *self, guint node)
{
  return pp_stacks_get_node (self->stacks, node)->parent;
}

/* Gives a row to @node and to those of its callers that have none. */
static void
admit (PpTally *self, guint node)
{
  guint first = self->n;
  for (guint above = node; above != PP_NONE && self->places[above] == 0; above = get_parent (self, above))
    self->n++;
  if (self->n > self->room)
    {
      self->room = 2 * self->n;
      self->rows = g_renew (double, self->rows, self->room * self->width);
      self->nodes = g_renew (guint, self->nodes, self->room);
    }
  for (guint place = self->n; place-- > first; node = get_parent (self, node))
    {
      self->nodes[place] = node;
      self->places[node] = place + 1;
      memcpy (self->rows + place * self->width, self->blank, self->width * sizeof (double));
    }
}

static inline double *
get_row (PpTally *self, guint node)
{
  if (self->places[node] == 0)
    admit (self, node);
  return self->rows + (self->places[node] - 1) * self->width;
}

static inline void
pool (const PpTallyMetric *metric, double *into, double value)
{
  if (metric->pool == PP_POOL_SUM)
    pp_accumulate (into, value);
  else if (isnan (*into) || (metric->pool == PP_POOL_MIN ? value < *into : value > *into))
    *into = value;
}

void
pp_tally_add (PpTally *self, guint node, guint metric, double exclusive)
{
  pool (&self->metrics[metric], &get_row (self, node)[PP_COLUMN_EXCLUSIVE (metric)], exclusive);
}

void
pp_tally_add_calls (PpTally *self, guint node, double calls)
{
  get_row (self, node)[PP_COLUMN_CALLS] += calls;
}

static void
sum_upwards (PpTally *self)
{
  for (guint place = self->n; place-- > 0;)
    {
      guint parent = get_parent (self, self->nodes[place]);
      double *row = self->rows + place * self->width;
      for (guint m = 0; m < self->n_metrics; m++)
        pool (&self->metrics[m], &row[PP_COLUMN_INCLUSIVE (m)], row[PP_COLUMN_EXCLUSIVE (m)]);
      if (parent == PP_NONE)
        continue;

      double *caller = self->rows + (self->places[parent] - 1) * self->width;
      caller[PP_COLUMN_CHILDREN] += row[PP_COLUMN_CALLS];
      for (guint m = 0; m < self->n_metrics; m++)
        pool (&self->metrics[m], &caller[PP_COLUMN_INCLUSIVE (m)], row[PP_COLUMN_INCLUSIVE (m)]);
    }
}

static void
add_row (const PpTally *self, double *into, const double *row, gboolean with_inclusive)
{
  pp_accumulate (&into[PP_COLUMN_CALLS], row[PP_COLUMN_CALLS]);
  pp_accumulate (&into[PP_COLUMN_CHILDREN], row[PP_COLUMN_CHILDREN]);
  for (guint m = 0; m < self->n_metrics; m++)
    {
      const PpTallyMetric *metric = &self->metrics[m];
      pool (metric, &into[PP_COLUMN_EXCLUSIVE (metric->column)], row[PP_COLUMN_EXCLUSIVE (m)]);
      if (with_inclusive && !metric->lacks_inclusive)
        pool (metric, &into[PP_COLUMN_INCLUSIVE (metric->column)], row[PP_COLUMN_INCLUSIVE (m)]);
    }
}

void
pp_tally_flush (PpTally *self, PpFeed *feed)
{
  sum_upwards (self);
  for (guint place = 0; place < self->n; place++)
    {
      const PpStackNode *node = pp_stacks_get_node (self->stacks, self->nodes[place]);
      const double *row = self->rows + place * self->width;
      add_row (self, pp_feed_get_row (feed, self->stacks->routines.at[node->routine].function), row, !node->recursive);
      if (node->parent != PP_NONE)
        add_row (self, pp_feed_get_row (feed, node->function), row, TRUE);
      self->places[self->nodes[place]] = 0;
    }
  self->n = 0;
}
