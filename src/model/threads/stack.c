#include "model/threads/stack.h"

#include "model/parallel.h"

#define N_FROM_SELECTED_THREAD 24
#define NO_SLOT 0xff

typedef struct
{
  double min[PP_STACK_MAX_FUNCTIONS], max[PP_STACK_MAX_FUNCTIONS];
  double *scratch;
} Worker;

typedef struct
{
  PpStack *stack;
  const PpSelection *selection;
  guint8 *counted; /* by function: whether it is part of a total */
  guint8 *slots;   /* by function */
  double means[PP_STACK_MAX_FUNCTIONS];
  Worker *workers;
  GCancellable *cancellable;
} Pass;

static guint8 *
dup_counted (const PpSelection *selection)
{
  PpLayer layer = pp_selection_get_stacked_layer (selection);
  guint8 *counted = pp_filter_dup_mask (selection->filter, selection->trial);
  for (guint function = 0; function < pp_trial_get_n_functions (selection->trial); function++)
    counted[function] = counted[function] && (pp_trial_get_function (selection->trial, function)->layer & layer);
  return counted;
}

static gboolean
is_additive (const PpSelection *selection, const guint8 *counted)
{
  if (!pp_selection_get_unit (selection).additive || selection->measure.value == PP_VALUE_INCLUSIVE)
    return FALSE;
  const PpStats *stats = pp_trial_get_stats (selection->trial, selection->measure);
  double lowest = 0, highest = 0;
  for (guint function = 0; function < pp_trial_get_n_measured (selection->trial); function++)
    if (counted[function])
      {
        lowest = fmin (lowest, stats[function].min);
        highest = fmax (highest, stats[function].max);
      }
  /* Measurement leaves some timers a little below zero, which is no reason to give up the stack. */
  return -lowest <= 0.01 * highest;
}

static void
take_largest (Pass *pass, int thread, guint limit)
{
  PpStack *stack = pass->stack;
  PpSelection listed = *pass->selection;
  if (stack->additive)
    listed.layers = pp_selection_get_stacked_layer (pass->selection);
  g_autoptr (GArray) ranked = pp_rank_largest (&listed, thread);
  for (guint i = 0; i < ranked->len && stack->n_functions < limit; i++)
    {
      const PpRanked *row = &g_array_index (ranked, PpRanked, i);
      if (pass->slots[row->index] != NO_SLOT || (row->negligible && stack->n_functions > 0))
        continue;
      pass->slots[row->index] = stack->n_functions;
      stack->functions[stack->n_functions++] = row->index;
    }
}

static void
measure_thread (gsize thread, guint worker_index, gpointer data)
{
  const Pass *pass = data;
  if (g_cancellable_is_cancelled (pass->cancellable))
    return;

  Worker *worker = &pass->workers[worker_index];
  PpStack *stack = pass->stack;
  pp_trial_look_ahead (pass->selection->trial, NULL, thread, pass->selection->measure);
  const PpCells *cells = pp_trial_get_cells (pass->selection->trial, thread);
  const double *values
      = pp_trial_get_cell_values (pass->selection->trial, cells, pass->selection->measure, worker->scratch);
  double factor = pp_selection_get_shown_factor (pass->selection, thread);
  double total = 0, oddness = 0, own[PP_STACK_MAX_FUNCTIONS] = { 0 };
  for (guint i = 0; i < cells->n; i++)
    {
      double value = values[i] * factor;
      if (!isfinite (value))
        continue;
      if (pass->counted[cells->functions[i]])
        total += value;
      if (pass->slots[cells->functions[i]] != NO_SLOT)
        own[pass->slots[cells->functions[i]]] = value;
    }
  for (guint slot = 0; slot < stack->n_functions; slot++)
    {
      oddness += fabs (own[slot] - pass->means[slot]);
      worker->min[slot] = MIN (worker->min[slot], own[slot]);
      worker->max[slot] = MAX (worker->max[slot], own[slot]);
    }
  stack->totals[thread] = stack->additive ? total : own[0];
  stack->oddness[thread] = oddness + fabs (stack->totals[thread] - stack->mean_total);
}

static void
measure_mean (Pass *pass)
{
  PpStack *stack = pass->stack;
  const PpSelection *selection = pass->selection;
  for (guint slot = 0; slot < stack->n_functions; slot++)
    {
      double mean = pp_stack_get_value (stack, selection, PP_THREAD_MEAN, slot);
      pass->means[slot] = isfinite (mean) ? mean : 0;
      stack->min[slot] = MIN (pass->means[slot], 0);
      stack->max[slot] = MAX (pass->means[slot], 0);
    }

  g_autofree double *means = pp_trial_dup_by_function (selection->trial, PP_THREAD_MEAN, selection->measure);
  double sum = 0;
  for (guint function = 0; function < pp_trial_get_n_measured (selection->trial); function++)
    if (pass->counted[function] && isfinite (means[function]))
      sum += means[function];
  stack->mean_total
      = stack->additive ? sum * pp_selection_get_shown_factor (selection, PP_THREAD_MEAN) : pass->means[0];
}

static void
measure_threads (Pass *pass)
{
  PpStack *stack = pass->stack;
  guint n_threads = pp_trial_get_n_threads (pass->selection->trial), n_workers = pp_parallel_get_jobs ();
  g_autofree Worker *workers = pass->workers = g_new0 (Worker, n_workers);
  g_autoptr (GPtrArray) scratches = pp_trial_dup_scratches (pass->selection->trial);
  for (guint i = 0; i < n_workers; i++)
    workers[i].scratch = scratches->pdata[i];
  stack->totals = g_new0 (double, n_threads);
  stack->oddness = g_new (double, n_threads);
  pp_parallel_for_small (n_threads, measure_thread, pass);

  for (guint i = 0; i < n_workers; i++)
    for (guint slot = 0; slot < stack->n_functions; slot++)
      {
        stack->min[slot] = MIN (stack->min[slot], workers[i].min[slot]);
        stack->max[slot] = MAX (stack->max[slot], workers[i].max[slot]);
      }
  stack->largest_total = stack->mean_total;
  for (guint thread = 0; thread < n_threads; thread++)
    stack->largest_total = fmax (stack->largest_total, stack->totals[thread]);
}

PpStack *
pp_stack_new (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  guint n_functions = pp_trial_get_n_functions (selection->trial);
  g_autoptr (PpStack) self = g_new0 (PpStack, 1);
  g_autofree guint8 *counted = dup_counted (selection);
  g_autofree guint8 *slots = memset (g_malloc (n_functions + 1), NO_SLOT, n_functions);
  Pass pass = { .stack = self, .selection = selection, .counted = counted, .slots = slots, .cancellable = cancellable };

  self->additive = is_additive (selection, counted);
  take_largest (&pass, selection->thread, N_FROM_SELECTED_THREAD);
  take_largest (&pass, PP_THREAD_MAX, PP_STACK_MAX_FUNCTIONS);
  if (self->n_functions == 0)
    {
      pp_selection_fail_empty (selection, error);
      return NULL;
    }
  measure_mean (&pass);
  measure_threads (&pass);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  self->order = pp_trial_dup_thread_order (selection->trial, pp_selection_get_thread_order (selection), self->totals);
  return g_steal_pointer (&self);
}

void
pp_stack_free (PpStack *self)
{
  if (self == NULL)
    return;
  g_free (self->totals);
  g_free (self->oddness);
  g_free (self->order);
  g_free (self);
}

double
pp_stack_get_value (const PpStack *self, const PpSelection *selection, int thread, guint slot)
{
  return pp_trial_get_value (selection->trial, thread, self->functions[slot], selection->measure)
         * pp_selection_get_shown_factor (selection, thread);
}

double
pp_stack_get_total (const PpStack *self, int thread)
{
  return thread >= 0 ? self->totals[thread] : self->mean_total;
}

void
pp_stack_get_range (const PpStack *self, guint n_slots, double *min, double *max)
{
  *min = *max = 0;
  for (guint slot = 0; slot < n_slots; slot++)
    {
      *min = MIN (*min, self->min[slot]);
      *max = MAX (*max, self->max[slot]);
    }
}
