/* The numbers of a trial: any measure, measured or derived, on any thread or summary.
 * Missing and undefined values are NAN. All of it may be called from any worker. */
#pragma once

#include "model/cube/trial.h"

typedef enum
{
  PP_VALUE_EXCLUSIVE,
  PP_VALUE_INCLUSIVE,
  PP_VALUE_EXCLUSIVE_PER_CALL,
  PP_VALUE_INCLUSIVE_PER_CALL,
  PP_VALUE_CALLS,
  PP_VALUE_CHILDREN,
} PpValue;
#define PP_N_VALUES 6

typedef struct
{
  guint metric;
  PpValue value;
} PpMeasure;

/* "Exclusive per Call", translated. */
const char *pp_value_get_label (PpValue value);
/* "Exclusive TIME", translated. */
char *pp_trial_dup_measure_label (const PpTrial *self, PpMeasure measure);
PpUnit pp_trial_get_unit (const PpTrial *self, PpMeasure measure);

/* Whether the values of @thread's rows add up: a real thread, the total or the mean. */
static inline gboolean
pp_thread_is_additive (int thread)
{
  return thread >= 0 || thread == PP_THREAD_MEAN || thread == PP_THREAD_TOTAL;
}

/* A deviation is no part of a whole. */
static inline gboolean
pp_thread_is_deviation (int thread)
{
  return thread == PP_THREAD_STDDEV || thread == PP_THREAD_STDDEV_PRESENT;
}

/* One function's values over the threads on which they are defined. */
typedef struct
{
  double sum;
  double mean;    /* for a rate or a value per call, the ratio of the sums */
  double squares; /* the sum of squared distances from the arithmetic mean */
  double min, max;
  guint n;          /* how many threads have a value; with 0 the rest is NAN */
  guint max_thread; /* the first that holds the maximum, or PP_NONE */
} PpStats;

#define PP_NO_STATS ((PpStats){ NAN, NAN, NAN, NAN, NAN, 0, PP_NONE })

/* Welford's update, which does not lose a small spread around a large mean. It leaves the arithmetic mean. */
static inline void
pp_stats_add (PpStats *self, double value, guint thread)
{
  if (isnan (value))
    return;
  if (G_UNLIKELY (self->n++ == 0))
    {
      *self = (PpStats){ value, value, 0, value, value, 1, thread };
      return;
    }
  double distance = value - self->mean;
  self->sum += value;
  self->mean += distance * (1.0 / self->n);
  self->squares += distance * (value - self->mean);
  self->min = value < self->min ? value : self->min;
  if (value > self->max)
    {
      self->max = value;
      self->max_thread = thread;
    }
}

/* Indexed by function. The first call for a measure is a parallel pass over all cells, and so is the first
 * use of a summary below: on a large trial, make it on a worker. */
const PpStats *pp_trial_get_stats (const PpTrial *self, PpMeasure measure);

/* One summary over @population threads. An @additive amount is 0 on those that lack it; a rate does not exist there. */
double pp_stats_summarize (const PpStats *self, PpSummary summary, guint population, gboolean additive);

/* The summaries of a rate are over the threads that have it, and its mean and total are the ratio of the sums. */
double pp_trial_get_value (const PpTrial *self, int thread, guint function, PpMeasure measure);
/* Indexed by function. */
double *pp_trial_dup_by_function (const PpTrial *self, int thread, PpMeasure measure);
/* One value for each of @functions, among which PP_NONE has none. It is quickest if they ascend. */
double *pp_trial_dup_values (const PpTrial *self, int thread, const guint *functions, gsize n, PpMeasure measure);
/* Indexed by thread. */
double *pp_trial_dup_by_thread (const PpTrial *self, guint function, PpMeasure measure);
/* One value for each of @cells: a stored column, or else @scratch, which has room for them, filled. */
const double *pp_trial_get_cell_values (const PpTrial *self, const PpCells *cells, PpMeasure measure, double *scratch);

/* A pass over many small threads waits on memory, unless it says where it is: at @place in @order, a list of all
 * threads, or with NULL in their own. */
void pp_trial_look_ahead (const PpTrial *self, const guint *order, guint place, PpMeasure measure);

/* What 100 % is: a thread's largest inclusive value, or the sum of its routines' exclusive values where there are
 * no inclusive ones or no common root; for the total, the sum of these; for other summaries, their mean. */
double pp_trial_get_whole (const PpTrial *self, int thread, guint metric);
/* Not so for rates, calls and values per call, which have no whole. */
gboolean pp_trial_has_percent (const PpTrial *self, PpMeasure measure);
/* NAN for those. A deviation is given as a percentage of the function's mean. */
double pp_trial_get_percent (const PpTrial *self, int thread, guint function, PpMeasure measure);
/* The same, indexed by thread. */
double *pp_trial_dup_percent_by_thread (const PpTrial *self, guint function, PpMeasure measure);
/* The maximum over the mean of the threads that have the function: 1 is balanced. */
double pp_stats_get_imbalance (const PpStats *self);
double pp_trial_get_imbalance (const PpTrial *self, guint function, PpMeasure measure);
/* The sum of the exclusive values of one layer. */
double pp_trial_get_layer_total (const PpTrial *self, int thread, PpLayer layer, guint metric);

/* The samples of every event on a thread, indexed by event; a count of 0 where there are none. For a summary
 * they are pooled over all threads, and the count is the summary's: the total, or the mean number per thread. */
PpSamples *pp_trial_dup_samples (const PpTrial *self, int thread);
