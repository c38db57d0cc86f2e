#include "model/derive/formula.h"

/* Each step runs over a batch of cells, so that interpreting costs next to nothing. */
#define STACK_SIZE PP_MAX_STEPS

#define EACH(statement)                                                                                                \
  for (gsize i = 0; i < n; i++)                                                                                        \
    {                                                                                                                  \
      statement;                                                                                                       \
    }                                                                                                                  \
  break

static void
apply (PpOp op, double *a, const double *b, gsize n)
{
  switch (op)
    {
    case PP_OP_NEGATE:
      EACH (a[i] = 0 - a[i]);
    case PP_OP_ABS:
      EACH (a[i] = fabs (a[i]));
    case PP_OP_SQRT:
      EACH (a[i] = sqrt (a[i]));
    case PP_OP_LOG:
      EACH (a[i] = a[i] > 0 ? log (a[i]) : NAN);
    case PP_OP_ADD:
      EACH (a[i] += b[i]);
    case PP_OP_SUBTRACT:
      EACH (a[i] -= b[i]);
    case PP_OP_MULTIPLY:
      EACH (a[i] *= b[i]);
    case PP_OP_DIVIDE:
      EACH (a[i] = b[i] != 0 ? a[i] / b[i] : NAN);
    case PP_OP_MIN:
      EACH (a[i] = a[i] < b[i] || isnan (a[i]) ? a[i] : b[i]);
    case PP_OP_MAX:
      EACH (a[i] = a[i] > b[i] || isnan (a[i]) ? a[i] : b[i]);
    default:
      g_assert_not_reached ();
    }
}

static void
evaluate_batch (const PpFormula *self, gboolean inclusive, const double *columns, gsize stride, gsize n, double *stack)
{
  double *free_space = stack;
  for (const PpStep *step = self->steps; step < self->steps + self->n_steps; step++)
    {
      guint arity = pp_op_get_arity (step->op);
      double *result = free_space - arity * n;
      if (arity > 0)
        apply (step->op, result, result + n, n);
      else if (step->op == PP_OP_NUMBER)
        for (gsize i = 0; i < n; i++)
          result[i] = step->number;
      else
        memcpy (result, columns + pp_step_get_column (step, inclusive) * stride, n * sizeof (double));
      free_space = result + n;
    }
}

void
pp_formula_evaluate (const PpFormula *self, gboolean inclusive, const double *columns, gsize stride, gsize n,
                     double *out)
{
  double stack[STACK_SIZE];
  g_assert (self->n_steps > 0 && self->n_steps <= STACK_SIZE);
  gsize batch = STACK_SIZE / self->n_steps;
  for (gsize first = 0; first < n; first += batch)
    {
      gsize count = MIN (batch, n - first);
      evaluate_batch (self, inclusive, columns + first, stride, count, stack);
      memcpy (out + first, stack, count * sizeof (double));
    }
  for (gsize i = 0; i < n; i++)
    out[i] = isfinite (out[i]) ? out[i] : NAN;
}
