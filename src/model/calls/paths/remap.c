#include "model/calls/paths/remap.h"

#include "model/derive/derive.h"
#include "model/parallel.h"

typedef struct
{
  const PpRemap *remap;
  GArray *columns;               /* guint: the source's column for each of the builder's */
  guint *first_term, *next_term; /* lists of terms by row, as indices plus 1 */
  guint *events;
} Copy;

PpRemap
pp_remap_init (const PpTrial *source, gboolean keep_events)
{
  return (PpRemap){ source, pp_builder_new (), g_array_new (FALSE, FALSE, sizeof (PpTerm)), keep_events };
}

void
pp_remap_clear (PpRemap *self)
{
  pp_builder_free (self->builder);
  g_array_unref (self->terms);
}

void
pp_remap_add (PpRemap *self, PpTerm term)
{
  g_array_append_val (self->terms, term);
}

static void
feed_term (const Copy *copy, PpFeed *feed, const PpTerm *term, const PpCells *cells, guint cell)
{
  double *row = pp_feed_get_row (feed, term->target);
  pp_accumulate (&row[PP_COLUMN_CALLS], term->calls * pp_cells_get_column (cells, PP_COLUMN_CALLS)[cell]);
  pp_accumulate (&row[PP_COLUMN_CHILDREN], term->calls * pp_cells_get_column (cells, PP_COLUMN_CHILDREN)[cell]);
  for (guint to = 0; to < copy->columns->len; to++)
    {
      guint from = g_array_index (copy->columns, guint, to);
      pp_term_add_values (term, pp_cells_get_column (cells, PP_COLUMN_EXCLUSIVE (from))[cell],
                          pp_cells_get_column (cells, PP_COLUMN_INCLUSIVE (from))[cell], &row[PP_COLUMN_EXCLUSIVE (to)],
                          &row[PP_COLUMN_INCLUSIVE (to)]);
    }
}

static void
feed_cells (const Copy *copy, PpFeed *feed, const PpCells *cells)
{
  for (guint i = 0; i < cells->n; i++)
    for (guint term = copy->first_term[cells->functions[i]]; term != 0; term = copy->next_term[term - 1])
      feed_term (copy, feed, &g_array_index (copy->remap->terms, PpTerm, term - 1), cells, i);
  for (guint i = 0; i < cells->n_events && copy->remap->keep_events; i++)
    pp_feed_add_samples (feed, copy->events[cells->events[i]], &cells->samples[i]);
}

static void
feed_thread (gsize thread, guint worker, gpointer data)
{
  const Copy *copy = data;
  const PpTrial *source = copy->remap->source;
  PpFeed *feed = pp_builder_get_feed (copy->remap->builder, worker);
  feed_cells (copy, feed, pp_trial_get_cells (source, thread));
  guint n_attributes;
  const PpAttribute *const *attributes = pp_trial_get_thread_metadata (source, thread, &n_attributes);
  for (guint i = 0; i < n_attributes; i++)
    pp_feed_add_metadata (feed, pp_span (attributes[i]->key), pp_span (attributes[i]->value));
  pp_feed_end_thread (feed, pp_trial_get_thread_id (source, thread));
}

/* Of a summary-only run, only the total and the mean can be added up. */
static void
feed_summaries (const Copy *copy)
{
  const PpSummary summaries[] = { PP_THREAD_TOTAL, PP_THREAD_MEAN };
  PpFeed *feed = pp_builder_get_feed (copy->remap->builder, 0);
  for (guint i = 0; i < G_N_ELEMENTS (summaries); i++)
    {
      const PpCells *cells = pp_trial_get_cells (copy->remap->source, summaries[i]);
      if (cells == NULL)
        continue;
      feed_cells (copy, feed, cells);
      pp_feed_end_summary (feed, summaries[i]);
    }
}

/* A stored rate cannot be summed, and a derived metric is derived again afterwards. */
static void
copy_header (const PpRemap *self, GArray *columns, guint *events)
{
  for (guint m = 0; m < pp_trial_get_n_metrics (self->source); m++)
    {
      const PpMetric *metric = pp_trial_get_metric (self->source, m);
      if (metric->expression != NULL || !metric->unit.additive)
        continue;
      pp_builder_copy_metric (self->builder, self->source, m);
      g_array_append_val (columns, metric->column);
    }
  for (guint e = 0; e < pp_trial_get_n_events (self->source) && self->keep_events; e++)
    events[e] = pp_builder_add_event (self->builder, pp_span (pp_trial_get_event_name (self->source, e)));

  guint n_attributes;
  const PpAttribute *const *attributes = pp_trial_get_metadata (self->source, &n_attributes);
  for (guint i = 0; i < n_attributes; i++)
    pp_builder_set_metadata (self->builder, attributes[i]->key, attributes[i]->value);
}

PpTrial *
pp_remap_finish (PpRemap *self, const char *name, GError **error)
{
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree guint *events = g_new (guint, pp_trial_get_n_events (self->source));
  copy_header (self, columns, events);

  g_autofree guint *first_term = g_new0 (guint, pp_trial_get_n_functions (self->source));
  g_autofree guint *next_term = g_new (guint, self->terms->len);
  for (guint i = self->terms->len; i-- > 0;)
    {
      guint row = g_array_index (self->terms, PpTerm, i).row;
      next_term[i] = first_term[row];
      first_term[row] = i + 1;
    }

  Copy copy = { self, columns, first_term, next_term, events };
  pp_parallel_for (pp_trial_get_n_threads (self->source), feed_thread, &copy);
  feed_summaries (&copy);
  PpTrial *trial = pp_builder_finish (self->builder, name, error);
  for (guint m = 0; m < pp_trial_get_n_metrics (self->source) && trial != NULL; m++)
    if (pp_trial_get_metric (self->source, m)->expression != NULL)
      pp_trial_adopt_metric (&trial, pp_trial_get_metric (self->source, m));
  return trial;
}
