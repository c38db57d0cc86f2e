#include "model/query/recipe.h"

#include "model/parallel.h"
#include "model/prefetch.h"
#include "model/text.h"

#define BATCH 1024
/* TAU's exclusive values can add up to a little more than their root's inclusive one. */
#define ROOT_TOLERANCE 1.01

const char *
pp_value_get_label (PpValue value)
{
  static const char *const labels[PP_N_VALUES] = {
    N_ ("Exclusive"),          N_ ("Inclusive"),       N_ ("Exclusive per Call"),
    N_ ("Inclusive per Call"), N_ ("Number of Calls"), N_ ("Number of Child Calls"),
  };
  return _ (labels[value]);
}

char *
pp_trial_dup_measure_label (const PpTrial *self, PpMeasure measure)
{
  g_autofree char *metric = pp_text_dup_printable (pp_trial_get_metric (self, measure.metric)->name);
  switch (measure.value)
    {
    case PP_VALUE_EXCLUSIVE:
      return g_strdup_printf (_ ("Exclusive %s"), metric);
    case PP_VALUE_INCLUSIVE:
      return g_strdup_printf (_ ("Inclusive %s"), metric);
    case PP_VALUE_EXCLUSIVE_PER_CALL:
      return g_strdup_printf (_ ("Exclusive %s per call"), metric);
    case PP_VALUE_INCLUSIVE_PER_CALL:
      return g_strdup_printf (_ ("Inclusive %s per call"), metric);
    default:
      return g_strdup (pp_value_get_label (measure.value));
    }
}

PpUnit
pp_trial_get_unit (const PpTrial *self, PpMeasure measure)
{
  if (measure.value == PP_VALUE_CALLS || measure.value == PP_VALUE_CHILDREN)
    return pp_unit_calls;
  PpUnit unit = pp_trial_get_metric (self, measure.metric)->unit;
  if (!pp_recipe_for (self, measure).per_call)
    return unit;
  g_autofree char *label = g_strconcat (unit.label, "/call", NULL);
  return (PpUnit){ g_intern_string (label), unit.is_time, FALSE };
}

inline double
pp_stats_summarize (const PpStats *self, PpSummary summary, guint population, gboolean additive)
{
  if (self->n == 0)
    return NAN;
  double n = self->n, absent = additive ? population - self->n : 0;
  switch (summary)
    {
    case PP_THREAD_TOTAL:
      return additive ? self->sum : self->mean;
    case PP_THREAD_MEAN:
      return additive ? self->sum / population : self->mean;
    case PP_THREAD_MIN:
      return absent > 0 && self->min > 0 ? 0 : self->min;
    case PP_THREAD_MAX:
      return absent > 0 && self->max < 0 ? 0 : self->max;
    case PP_THREAD_STDDEV:
      return sqrt ((self->squares + self->mean * self->mean * n * absent / (n + absent)) / (n + absent));
    case PP_THREAD_MEAN_PRESENT:
      return self->mean;
    case PP_THREAD_STDDEV_PRESENT:
      return sqrt (self->squares / n);
    case PP_THREAD_MIN_PRESENT:
      return self->min;
    default:
      g_assert_not_reached ();
    }
}

static double
get_cell_value (const PpRecipe *recipe, const PpCells *cells, guint function)
{
  double scratch;
  guint at = pp_cells_find (cells, function);
  return at != PP_NONE ? *pp_recipe_apply (recipe, cells, at, 1, &scratch) : NAN;
}

double
pp_trial_get_value (const PpTrial *self, int thread, guint function, PpMeasure measure)
{
  g_assert (function < self->n_functions);
  PpRecipe recipe = pp_recipe_for (self, measure);
  if (thread >= 0)
    return get_cell_value (&recipe, pp_trial_get_cells (self, thread), function);
  return pp_stats_summarize (&pp_trial_get_stats (self, measure)[function], thread, self->population, recipe.additive);
}

const double *
pp_trial_get_cell_values (const PpTrial *self, const PpCells *cells, PpMeasure measure, double *scratch)
{
  PpRecipe recipe = pp_recipe_for (self, measure);
  return pp_recipe_apply (&recipe, cells, 0, cells->n, scratch);
}

void
pp_trial_look_ahead (const PpTrial *self, const guint *order, guint place, PpMeasure measure)
{
  PpRecipe recipe = pp_recipe_for (self, measure);
  pp_recipe_prefetch (&recipe, pp_trial_peek_ahead (self, order, place), 0, 1);
}

double *
pp_trial_dup_by_function (const PpTrial *self, int thread, PpMeasure measure)
{
  double *by_function = pp_missing_new (self->n_functions);
  if (thread < 0)
    {
      const PpStats *stats = pp_trial_get_stats (self, measure);
      gboolean additive = pp_recipe_for (self, measure).additive;
      for (guint f = 0; f < self->n_measured; f++)
        by_function[f] = pp_stats_summarize (&stats[f], thread, self->population, additive);
      return by_function;
    }

  const PpCells *cells = pp_trial_get_cells (self, thread);
  g_autofree double *scratch = g_new (double, cells->n + 1);
  const double *values = pp_trial_get_cell_values (self, cells, measure, scratch);
  for (guint i = 0; i < cells->n; i++)
    by_function[cells->functions[i]] = values[i];
  return by_function;
}

static gboolean
ascend (const guint *functions, gsize n)
{
  for (gsize i = 1; i < n; i++)
    if (functions[i] < functions[i - 1])
      return FALSE;
  return TRUE;
}

double *
pp_trial_dup_values (const PpTrial *self, int thread, const guint *functions, gsize n, PpMeasure measure)
{
  double *values = g_new (double, n + 1);
  PpRecipe recipe = pp_recipe_for (self, measure);
  if (thread < 0)
    {
      const PpStats *stats = pp_trial_get_stats (self, measure);
      for (gsize i = 0; i < n; i++)
        {
          guint f = functions[i], coming = functions[MIN (i + 4 * PP_AHEAD, n - 1)];
          pp_prefetch (&stats[coming != PP_NONE ? coming : 0].n);
          values[i] = f != PP_NONE ? pp_stats_summarize (&stats[f], thread, self->population, recipe.additive) : NAN;
        }
    }
  else if (ascend (functions, n))
    {
      const PpCells *cells = pp_trial_get_cells (self, thread);
      g_autofree double *scratch = g_new (double, cells->n + 1);
      const double *all = pp_recipe_apply (&recipe, cells, 0, cells->n, scratch);
      for (gsize i = 0, at = 0; i < n; i++)
        {
          while (at < cells->n && cells->functions[at] < functions[i])
            at++;
          values[i] = at < cells->n && cells->functions[at] == functions[i] ? all[at] : NAN;
        }
    }
  else
    {
      g_autofree double *all = pp_trial_dup_by_function (self, thread, measure);
      for (gsize i = 0; i < n; i++)
        values[i] = functions[i] != PP_NONE ? all[functions[i]] : NAN;
    }
  return values;
}

/* One number from each thread's cells, on all cores. */
typedef struct Survey Survey;
struct Survey
{
  const PpTrial *trial;
  const PpRecipe *recipe;
  guint function; /* PP_NONE if it reads the exclusive and inclusive values of all */
  double (*ask) (const Survey *survey, const PpCells *cells);
  double *answers;
};

static void
survey_thread (gsize thread, guint worker, gpointer data)
{
  const Survey *survey = data;
  const PpCells *coming = pp_trial_peek_ahead (survey->trial, NULL, thread);
  for (gboolean inclusive = FALSE; survey->function == PP_NONE && inclusive <= TRUE; inclusive++)
    pp_recipe_prefetch (&(PpRecipe){ survey->recipe->formula, inclusive }, coming, 0, 1);
  survey->answers[thread] = survey->ask (survey, &survey->trial->threads[thread]->cells);
}

/* The answers, with room for one more. */
static double *
run_survey (Survey *survey)
{
  guint n_threads = survey->trial->n_threads;
  survey->answers = g_new (double, n_threads + 1);
  pp_parallel_for_small (n_threads, survey_thread, survey);
  return survey->answers;
}

static double
ask_value (const Survey *survey, const PpCells *cells)
{
  return get_cell_value (survey->recipe, cells, survey->function);
}

double *
pp_trial_dup_by_thread (const PpTrial *self, guint function, PpMeasure measure)
{
  PpRecipe recipe = pp_recipe_for (self, measure);
  return run_survey (&(Survey){ self, &recipe, function, ask_value });
}

static PpLayer
get_main_layer (const PpTrial *self)
{
  static const PpLayer layers[] = { PP_LAYER_TIMERS, PP_LAYER_SAMPLES, PP_LAYER_KERNEL, PP_LAYER_PATHS };
  for (guint i = 0; i < G_N_ELEMENTS (layers); i++)
    if (self->layers & layers[i])
      return pp_trial_widen_layer (self, layers[i]);
  return PP_LAYER_OTHER;
}

static double
ask_whole (const Survey *survey, const PpCells *cells)
{
  const PpRecipe exclusive = { survey->recipe->formula }, inclusive = { survey->recipe->formula, TRUE };
  PpLayer layer = get_main_layer (survey->trial);
  double largest = 0, sum = 0;
  for (guint first = 0; first < cells->n; first += BATCH)
    {
      double scratch[2][BATCH];
      guint n = MIN (BATCH, cells->n - first);
      const double *own = pp_recipe_apply (&exclusive, cells, first, n, scratch[0]);
      const double *with_children = pp_recipe_apply (&inclusive, cells, first, n, scratch[1]);
      for (guint i = 0; i < n; i++)
        if (survey->trial->functions[cells->functions[first + i]].layer & layer)
          {
            largest = with_children[i] > largest ? with_children[i] : largest;
            sum += isnan (own[i]) ? 0 : own[i];
          }
    }
  return sum > largest * ROOT_TOLERANCE ? sum : largest;
}

/* By thread, and then their sum. */
static gpointer
compute_wholes (const PpTrial *self, const PpRecipe *recipe)
{
  Survey survey = { self, recipe, PP_NONE, ask_whole };
  double *wholes = run_survey (&survey);
  double total = self->n_threads == 0 ? ask_whole (&survey, pp_trial_get_cells (self, PP_THREAD_TOTAL)) : 0;
  for (guint t = 0; t < self->n_threads; t++)
    total += wholes[t];
  wholes[self->n_threads] = total;
  return wholes;
}

/* NULL for a rate. */
static const double *
get_wholes (const PpTrial *self, guint metric)
{
  PpRecipe recipe = pp_recipe_for (self, (PpMeasure){ metric, PP_VALUE_INCLUSIVE });
  return recipe.additive ? pp_recipe_remember (&recipe, self, compute_wholes) : NULL;
}

double
pp_trial_get_whole (const PpTrial *self, int thread, guint metric)
{
  const double *wholes = get_wholes (self, metric);
  if (wholes == NULL)
    return NAN;
  if (thread >= 0)
    return wholes[thread];
  return wholes[self->n_threads] / (thread == PP_THREAD_TOTAL ? 1 : self->population);
}

gboolean
pp_trial_has_percent (const PpTrial *self, PpMeasure measure)
{
  return measure.value <= PP_VALUE_INCLUSIVE && pp_recipe_for (self, measure).additive;
}

static double
to_percent (double value, double whole)
{
  return whole > 0 ? 100 * value / whole : NAN;
}

double
pp_trial_get_percent (const PpTrial *self, int thread, guint function, PpMeasure measure)
{
  if (!pp_trial_has_percent (self, measure))
    return NAN;
  double whole = thread == PP_THREAD_STDDEV           ? pp_trial_get_value (self, PP_THREAD_MEAN, function, measure)
                 : thread == PP_THREAD_STDDEV_PRESENT ? pp_trial_get_stats (self, measure)[function].mean
                                                      : pp_trial_get_whole (self, thread, measure.metric);
  return to_percent (pp_trial_get_value (self, thread, function, measure), whole);
}

double *
pp_trial_dup_percent_by_thread (const PpTrial *self, guint function, PpMeasure measure)
{
  if (!pp_trial_has_percent (self, measure))
    return pp_missing_new (self->n_threads);
  const double *wholes = get_wholes (self, measure.metric);
  double *values = pp_trial_dup_by_thread (self, function, measure);
  for (guint t = 0; t < self->n_threads; t++)
    values[t] = to_percent (values[t], wholes[t]);
  return values;
}

double
pp_stats_get_imbalance (const PpStats *self)
{
  return self->mean > 0 ? self->max / self->mean : NAN;
}

double
pp_trial_get_imbalance (const PpTrial *self, guint function, PpMeasure measure)
{
  return pp_stats_get_imbalance (&pp_trial_get_stats (self, measure)[function]);
}

double
pp_trial_get_layer_total (const PpTrial *self, int thread, PpLayer layer, guint metric)
{
  if (!pp_trial_get_metric (self, metric)->unit.additive)
    return NAN;
  g_autofree double *values = pp_trial_dup_by_function (self, thread, (PpMeasure){ metric, PP_VALUE_EXCLUSIVE });
  double total = 0;
  for (guint f = 0; f < self->n_measured; f++)
    if (self->functions[f].layer & layer)
      pp_accumulate (&total, values[f]);
  return total;
}

static void
pool_cells (PpSamples *by_event, const PpCells *cells)
{
  for (guint i = 0; cells != NULL && i < cells->n_events; i++)
    pp_samples_pool (&by_event[cells->events[i]], &cells->samples[i]);
}

/* A summary-only file gives the mean of each field over the threads, and the extremes apart. */
static void
pool_given (const PpTrial *self, PpSamples *by_event)
{
  const PpCells *mean = pp_trial_get_cells (self, PP_THREAD_MEAN);
  const PpCells *present = pp_trial_get_cells (self, PP_THREAD_MEAN_PRESENT);
  const PpCells *min = pp_trial_get_cells (self, PP_THREAD_MIN_PRESENT),
                *max = pp_trial_get_cells (self, PP_THREAD_MAX);
  for (guint i = 0; i < mean->n_events; i++)
    by_event[mean->events[i]] = (PpSamples){ mean->samples[i].count * self->population, NAN, NAN, NAN,
                                             mean->samples[i].sum_squares * self->population };
  for (guint i = 0; present != NULL && i < present->n_events; i++)
    by_event[present->events[i]].mean = present->samples[i].mean;
  for (guint i = 0; min != NULL && i < min->n_events; i++)
    by_event[min->events[i]].min = min->samples[i].min;
  for (guint i = 0; max != NULL && i < max->n_events; i++)
    by_event[max->events[i]].max = max->samples[i].max;
}

PpSamples *
pp_trial_dup_samples (const PpTrial *self, int thread)
{
  PpSamples *by_event = g_new0 (PpSamples, self->n_events + 1);
  if (thread >= 0)
    {
      pool_cells (by_event, pp_trial_get_cells (self, thread));
      return by_event;
    }

  if (self->n_threads == 0)
    pool_given (self, by_event);
  for (guint t = 0; t < self->n_threads; t++)
    pool_cells (by_event, &self->threads[t]->cells);
  for (guint e = 0; e < self->n_events && thread != PP_THREAD_TOTAL; e++)
    {
      by_event[e].count /= self->population;
      by_event[e].sum_squares /= self->population;
    }
  return by_event;
}
