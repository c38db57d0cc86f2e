/* New rows ("targets") as weighted sums of a trial's rows. The stored columns are summed and the measure is computed
 * from those sums, so rates come out right; a minimum, maximum or deviation is taken over each thread's sums. */
#pragma once

#include "model/query/values.h"

typedef enum
{
  PP_TAKE_BOTH,
  PP_TAKE_EXCLUSIVE, /* the exclusive value stands for the inclusive one too */
  PP_TAKE_INCLUSIVE, /* the other way round */
} PpTake;

typedef struct
{
  guint target, row;
  double calls, exclusive, inclusive; /* the shares of the row; with 0 it does not count at all */
  PpTake take;
} PpTerm;

/* All of @row. */
static inline PpTerm
pp_term (guint target, guint row)
{
  return (PpTerm){ target, row, 1, 1, 1, PP_TAKE_BOTH };
}

/* Adds the term's part of a row's two values of one metric. */
void pp_term_add_values (const PpTerm *self, double exclusive, double inclusive, double *exclusive_sum,
                         double *inclusive_sum);

typedef struct PpSums PpSums;

PpSums *pp_sums_new (const PpTrial *trial);
/* Sums whose rows are the targets of @base. */
PpSums *pp_sums_new_over (PpSums *base);
void pp_sums_unref (PpSums *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpSums, pp_sums_unref)

void pp_sums_add (PpSums *self, PpTerm term);
/* Adds the inclusive value of @target to that of @parent. A parent must be nested before its children are. */
void pp_sums_nest (PpSums *self, guint target, guint parent);
/* Ends the adding. */
void pp_sums_finish (PpSums *self, guint n_targets);

/* Indexed by target. */
double *pp_sums_dup_values (const PpSums *self, int thread, PpMeasure measure);
