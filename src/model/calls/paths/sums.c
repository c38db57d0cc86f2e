#include "model/calls/paths/sums.h"

typedef struct
{
  guint target, parent;
} Nesting;

struct PpSums
{
  PpTrial *trial;
  PpSums *base;
  GArray *terms, *nestings;
  guint n;
  guint *same_as; /* by target: the trial's row that it equals, or PP_NONE */
  /* Most targets equal a row, so only the others are ever added up, as a part of the sums. A part has just the
   * targets and rows that it needs, numbered anew in the same order. */
  PpSums *mixed;
  GArray *kept;      /* of a part, by target: its index in the whole */
  GArray *functions; /* of a part without a base, by row: its index in the trial */
};

static void
add_share (double *sum, double share, double value)
{
  if (share != 0)
    pp_accumulate (sum, share * value);
}

void
pp_term_add_values (const PpTerm *self, double exclusive, double inclusive, double *exclusive_sum,
                    double *inclusive_sum)
{
  add_share (exclusive_sum, self->exclusive, self->take == PP_TAKE_INCLUSIVE ? inclusive : exclusive);
  add_share (inclusive_sum, self->inclusive, self->take == PP_TAKE_EXCLUSIVE ? exclusive : inclusive);
}

PpSums *
pp_sums_new (const PpTrial *trial)
{
  PpSums *self = g_atomic_rc_box_new0 (PpSums);
  self->trial = pp_trial_ref (trial);
  self->terms = g_array_new (FALSE, FALSE, sizeof (PpTerm));
  self->nestings = g_array_new (FALSE, FALSE, sizeof (Nesting));
  return self;
}

PpSums *
pp_sums_new_over (PpSums *base)
{
  PpSums *self = pp_sums_new (base->trial);
  self->base = g_atomic_rc_box_acquire (base);
  return self;
}

static void
clear_sums (gpointer data)
{
  PpSums *self = data;
  pp_trial_unref (self->trial);
  g_clear_pointer (&self->base, pp_sums_unref);
  g_array_unref (self->terms);
  g_array_unref (self->nestings);
  g_free (self->same_as);
  g_clear_pointer (&self->mixed, pp_sums_unref);
  g_clear_pointer (&self->kept, g_array_unref);
  g_clear_pointer (&self->functions, g_array_unref);
}

void
pp_sums_unref (PpSums *self)
{
  g_atomic_rc_box_release_full (self, clear_sums);
}

void
pp_sums_add (PpSums *self, PpTerm term)
{
  g_array_append_val (self->terms, term);
}

void
pp_sums_nest (PpSums *self, guint target, guint parent)
{
  Nesting nesting = { target, parent };
  g_array_append_val (self->nestings, nesting);
}

/* Lists the indices at which @marks is not 0, and makes each of these its place in the list plus 1. */
static GArray *
number_marked (guint *marks, guint n)
{
  guint n_marked = 0;
  for (guint i = 0; i < n; i++)
    n_marked += marks[i] != 0;
  GArray *list = g_array_set_size (g_array_new (FALSE, FALSE, sizeof (guint)), n_marked);
  for (guint i = 0, place = 0; i < n; i++)
    if (marks[i] != 0)
      {
        g_array_index (list, guint, place) = i;
        marks[i] = ++place;
      }
  return list;
}

/* The part that computes the targets marked in @targets. It numbers them as number_marked() does. */
static PpSums *
new_part (const PpSums *whole, guint *targets)
{
  PpSums *self = pp_sums_new (whole->trial);
  const Nesting *nestings = (const Nesting *)whole->nestings->data;
  for (guint i = 0; i < whole->nestings->len; i++)
    targets[nestings[i].target] |= targets[nestings[i].parent];
  self->kept = number_marked (targets, whole->n);
  self->n = self->kept->len;
  for (guint i = 0; i < whole->nestings->len; i++)
    if (targets[nestings[i].parent] != 0)
      pp_sums_nest (self, targets[nestings[i].target] - 1, targets[nestings[i].parent] - 1);

  guint n_rows = whole->base != NULL ? whole->base->n : pp_trial_get_n_functions (whole->trial);
  g_autofree guint *rows = g_new0 (guint, n_rows + 1);
  for (guint i = 0; i < whole->terms->len; i++)
    {
      PpTerm term = g_array_index (whole->terms, PpTerm, i);
      if (targets[term.target] == 0)
        continue;
      term.target = targets[term.target] - 1;
      rows[term.row] = 1;
      pp_sums_add (self, term);
    }
  if (whole->base != NULL)
    self->base = new_part (whole->base, rows);
  else
    self->functions = number_marked (rows, n_rows);
  for (guint i = 0; i < self->terms->len; i++)
    {
      PpTerm *term = &g_array_index (self->terms, PpTerm, i);
      term->row = rows[term->row] - 1;
    }
  return self;
}

void
pp_sums_finish (PpSums *self, guint n_targets)
{
  self->n = n_targets;
  self->same_as = pp_none_new (n_targets);

  g_autofree guint8 *seen = g_new0 (guint8, n_targets);
  for (guint i = 0; i < self->terms->len; i++)
    {
      const PpTerm *term = &g_array_index (self->terms, PpTerm, i);
      gboolean whole = term->calls == 1 && term->exclusive == 1 && term->inclusive == 1 && term->take == PP_TAKE_BOTH;
      guint row = self->base != NULL ? self->base->same_as[term->row] : term->row;
      self->same_as[term->target] = whole && !seen[term->target] ? row : PP_NONE;
      seen[term->target] = TRUE;
    }
  for (guint i = 0; i < self->nestings->len; i++)
    self->same_as[g_array_index (self->nestings, Nesting, i).parent] = PP_NONE;

  g_autofree guint *is_mixed = g_new0 (guint, n_targets + 1);
  for (guint t = 0; t < n_targets; t++)
    is_mixed[t] = self->same_as[t] == PP_NONE;
  self->mixed = new_part (self, is_mixed);
}

/* The static functions from here on add up a part. */

static double *
dup_rows (const PpSums *self, int thread, PpMeasure measure)
{
  return pp_trial_dup_values (self->trial, thread, (const guint *)self->functions->data, self->functions->len, measure);
}

static void
fill_missing (double *values, gsize n)
{
  for (gsize i = 0; i < n; i++)
    values[i] = NAN;
}

/* @value is calls or children. */
static void
sum_counts (const PpSums *self, int thread, PpValue value, double *sums)
{
  g_autofree double *rows
      = self->base != NULL ? g_new (double, self->base->n) : dup_rows (self, thread, (PpMeasure){ 0, value });
  if (self->base != NULL)
    sum_counts (self->base, thread, value, rows);

  fill_missing (sums, self->n);
  for (guint i = 0; i < self->terms->len; i++)
    {
      const PpTerm *term = &g_array_index (self->terms, PpTerm, i);
      add_share (&sums[term->target], term->calls, rows[term->row]);
    }
}

static void
sum_metric (const PpSums *self, int thread, guint metric, double *exclusive, double *inclusive)
{
  g_autofree double *exclusive_rows = NULL;
  g_autofree double *inclusive_rows = NULL;
  if (self->base != NULL)
    {
      exclusive_rows = g_new (double, self->base->n);
      inclusive_rows = g_new (double, self->base->n);
      sum_metric (self->base, thread, metric, exclusive_rows, inclusive_rows);
    }
  else
    {
      exclusive_rows = dup_rows (self, thread, (PpMeasure){ metric, PP_VALUE_EXCLUSIVE });
      inclusive_rows = dup_rows (self, thread, (PpMeasure){ metric, PP_VALUE_INCLUSIVE });
    }

  fill_missing (exclusive, self->n);
  fill_missing (inclusive, self->n);
  if (!pp_trial_get_metric (self->trial, metric)->unit.additive)
    return;
  for (guint i = 0; i < self->terms->len; i++)
    {
      const PpTerm *term = &g_array_index (self->terms, PpTerm, i);
      pp_term_add_values (term, exclusive_rows[term->row], inclusive_rows[term->row], &exclusive[term->target],
                          &inclusive[term->target]);
    }
  for (guint i = self->nestings->len; i-- > 0;)
    {
      const Nesting *nesting = &g_array_index (self->nestings, Nesting, i);
      pp_accumulate (&inclusive[nesting->parent], inclusive[nesting->target]);
    }
}

/* The targets as the cells of an imaginary thread, of which only the columns that @measure reads are filled. */
static double *
dup_summed (const PpSums *self, int thread, PpMeasure measure)
{
  guint n_metrics = pp_trial_get_n_metrics (self->trial);
  gsize n = self->n;
  g_autofree double *columns = g_new (double, PP_COLUMN_EXCLUSIVE (n_metrics) * n);
  gboolean counts = measure.value == PP_VALUE_CALLS || measure.value == PP_VALUE_CHILDREN;
  gboolean derived = !counts && pp_trial_get_metric (self->trial, measure.metric)->expression != NULL;

  if (derived || measure.value == PP_VALUE_CHILDREN)
    sum_counts (self, thread, PP_VALUE_CHILDREN, columns + PP_COLUMN_CHILDREN * n);
  if (derived || (measure.value != PP_VALUE_EXCLUSIVE && measure.value != PP_VALUE_INCLUSIVE))
    sum_counts (self, thread, PP_VALUE_CALLS, columns + PP_COLUMN_CALLS * n);
  for (guint m = 0; m < n_metrics && !counts; m++)
    {
      guint column = pp_trial_get_metric (self->trial, m)->column;
      if (column != PP_NONE && (derived || m == measure.metric))
        sum_metric (self, thread, m, columns + PP_COLUMN_EXCLUSIVE (column) * n,
                    columns + PP_COLUMN_INCLUSIVE (column) * n);
    }

  PpCells cells = { .n = self->n, .columns = columns };
  double *values = g_new (double, n);
  const double *result = pp_trial_get_cell_values (self->trial, &cells, measure, values);
  if (result != values)
    memcpy (values, result, n * sizeof (double));
  return values;
}

static double *
dup_summarised (const PpSums *self, PpSummary summary, PpMeasure measure)
{
  gboolean additive = pp_trial_get_unit (self->trial, measure).additive;
  if (summary == PP_THREAD_MEAN_PRESENT && !additive)
    return dup_summed (self, PP_THREAD_MEAN, measure);

  guint n_threads = pp_trial_get_n_threads (self->trial);
  g_autofree PpStats *stats = g_new0 (PpStats, self->n);
  for (guint thread = 0; thread < n_threads; thread++)
    {
      g_autofree double *values = dup_summed (self, thread, measure);
      for (guint t = 0; t < self->n; t++)
        pp_stats_add (&stats[t], values[t], thread);
    }

  double *values = g_new (double, self->n);
  for (guint t = 0; t < self->n; t++)
    values[t] = pp_stats_summarize (&stats[t], summary, n_threads, additive);
  return values;
}

double *
pp_sums_dup_values (const PpSums *self, int thread, PpMeasure measure)
{
  /* A target that is just one row shows what every other view shows for it, even a rate that cannot be recomputed. */
  double *values = pp_trial_dup_values (self->trial, thread, self->same_as, self->n, measure);
  if (self->mixed->n == 0)
    return values;

  g_autofree double *summed = pp_thread_is_additive (thread) ? dup_summed (self->mixed, thread, measure)
                                                             : dup_summarised (self->mixed, thread, measure);
  for (guint i = 0; i < self->mixed->n; i++)
    {
      guint target = g_array_index (self->mixed->kept, guint, i);
      if (self->same_as[target] == PP_NONE)
        values[target] = summed[i];
    }
  return values;
}
