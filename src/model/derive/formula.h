/* A metric as a program over the stored columns, in postfix order. A measured metric is a program of one step,
 * and a derived metric that names another takes in its steps. */
#pragma once

#include "model/cube/trial-private.h"
#include "model/derive/derive.h"

#define PP_MAX_STEPS 4096

typedef enum
{
  PP_OP_NUMBER,
  PP_OP_METRIC, /* its exclusive column, or the inclusive one after it */
  PP_OP_COUNT,  /* calls or children */
  PP_OP_NEGATE,
  PP_OP_ABS,
  PP_OP_SQRT,
  PP_OP_LOG,
  PP_OP_ADD,
  PP_OP_SUBTRACT,
  PP_OP_MULTIPLY,
  PP_OP_DIVIDE,
  PP_OP_MIN,
  PP_OP_MAX,
} PpOp;

typedef struct
{
  PpOp op;
  guint column;
  double number;
} PpStep;

struct PpFormula
{
  const PpStep *steps;
  guint n_steps;
};

static inline guint
pp_op_get_arity (PpOp op)
{
  return op >= PP_OP_ADD ? 2 : op >= PP_OP_NEGATE ? 1 : 0;
}

/* The column that @step reads, or PP_NONE. */
static inline guint
pp_step_get_column (const PpStep *step, gboolean inclusive)
{
  return step->op == PP_OP_METRIC ? step->column + !!inclusive : step->op == PP_OP_COUNT ? step->column : PP_NONE;
}

/* Computes @n values into @out; column c starts at columns[c * stride]. What is not finite is undefined. */
void pp_formula_evaluate (const PpFormula *self, gboolean inclusive, const double *columns, gsize stride, gsize n,
                          double *out);

/* The formula of @expression over the metrics of @trial that have one, allocated in @arena. */
const PpFormula *pp_formula_parse (const char *expression, const PpTrial *trial, PpArena *arena, PpMistake *mistake,
                                   GError **error);
PpUnit pp_formula_get_unit (const PpFormula *self, const PpTrial *trial);

/* Gives each metric of a trial in the making its formula. */
void pp_trial_compile_metrics (PpTrial *self);
