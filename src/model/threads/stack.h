/* The largest functions on every thread, ready to be stacked. Values are as shown: see threads.h. */
#pragma once

#include "model/threads/threads.h"

#define PP_STACK_MAX_FUNCTIONS 40

typedef struct
{
  /* Whether the values add up to a thread's total: not so for rates, inclusive values and values below zero. */
  gboolean additive;
  /* The largest on the selected thread, then those that are large on some other. If additive, of one layer. */
  guint functions[PP_STACK_MAX_FUNCTIONS];
  guint n_functions;
  /* If additive: the sum over the layer's functions that are not hidden. Otherwise the first function's value. */
  double *totals; /* by thread */
  double mean_total;
  double largest_total;
  double min[PP_STACK_MAX_FUNCTIONS], max[PP_STACK_MAX_FUNCTIONS]; /* of each function over the threads */
  double *oddness; /* by thread: how far its values are from the means */
  guint *order;    /* the threads, by the option "thread-order" */
} PpStack;

PpStack *pp_stack_new (const PpSelection *selection, GCancellable *cancellable, GError **error);
void pp_stack_free (PpStack *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpStack, pp_stack_free)

/* The value of the function in @slot on a thread or the mean. */
double pp_stack_get_value (const PpStack *self, const PpSelection *selection, int thread, guint slot);
double pp_stack_get_total (const PpStack *self, int thread);
/* The least and the largest value that the first @n_slots functions have on any thread, widened to include 0. */
void pp_stack_get_range (const PpStack *self, guint n_slots, double *min, double *max);
