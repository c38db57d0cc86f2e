/* The unit of a formula, found by running it on units instead of numbers. */

#include "model/derive/formula.h"

#define MAX_BASES 4

/* The label of the base unit of time, told from the others by its address. */
static const char time_base[] = "µs";

typedef struct
{
  const char *label;
  int power;
} Base;

typedef struct
{
  Base bases[MAX_BASES]; /* a power of 0 marks a free place */
  gboolean unknown;      /* as after adding seconds to misses */
  /* How the value grows when every measurement doubles: 1 for an amount, 0 for a ratio, NAN for neither. */
  double degree;
  /* What the formula multiplies by. For a constant, that is its value. */
  double factor;
  gboolean constant;
} Dimension;

static int
get_power (const Dimension *self, const char *label)
{
  for (const Base *base = self->bases; base < self->bases + MAX_BASES; base++)
    if (base->power != 0 && g_str_equal (base->label, label))
      return base->power;
  return 0;
}

static void
add_power (Dimension *self, const char *label, int power)
{
  gboolean present = get_power (self, label) != 0;
  for (Base *base = self->bases; base < self->bases + MAX_BASES; base++)
    if (present ? base->power != 0 && g_str_equal (base->label, label) : base->power == 0)
      {
        *base = (Base){ label, base->power + power };
        return;
      }
  self->unknown = TRUE;
}

static void
multiply (Dimension *a, const Dimension *b, int power)
{
  for (const Base *base = b->bases; base < b->bases + MAX_BASES; base++)
    if (base->power != 0)
      add_power (a, base->label, power * base->power);
  a->unknown |= b->unknown;
  a->degree += power * b->degree;
  a->factor *= pow (b->factor, power);
  a->constant &= b->constant;
}

static guint
count_bases (const Dimension *self)
{
  guint n = 0;
  for (guint i = 0; i < MAX_BASES; i++)
    n += self->bases[i].power != 0;
  return n;
}

/* A constant factor that is a power of 1000 changes the unit, as in TIME / 1e6. Any other only scales. */
static int
get_thousands (double factor)
{
  double thousands = log10 (fabs (factor)) / 3;
  return fabs (thousands) < 100 && fabs (thousands - round (thousands)) < 1e-9 ? (int)round (thousands) : 0;
}

/* For sums, differences, minima and maxima. A constant takes the unit of the other side. */
static void
combine (Dimension *a, const Dimension *b, PpOp op)
{
  if (a->constant && b->constant)
    {
      PpStep steps[] = { { .number = a->factor }, { .number = b->factor }, { .op = op } };
      double no_columns = 0;
      pp_formula_evaluate (&(PpFormula){ steps, G_N_ELEMENTS (steps) }, FALSE, &no_columns, 0, 1, &a->factor);
      return;
    }
  if (a->constant || b->constant)
    {
      gboolean is_zero = (a->constant ? a : b)->factor == 0;
      if (a->constant)
        *a = *b;
      if (!is_zero && a->degree != 0)
        a->degree = NAN;
      return;
    }

  Dimension ratio = *a;
  multiply (&ratio, b, -1);
  a->unknown = ratio.unknown || count_bases (&ratio) > 0 || get_thousands (a->factor) != get_thousands (b->factor);
  a->degree = a->degree == b->degree ? a->degree : NAN;
}

static Dimension
get_operand (const PpStep *step, const PpTrial *trial)
{
  if (step->op == PP_OP_NUMBER)
    return (Dimension){ .factor = step->number, .constant = TRUE };

  const PpUnit *unit = &pp_unit_calls;
  for (guint m = 0; m < trial->n_metrics && step->op == PP_OP_METRIC; m++)
    if (trial->metrics[m].column != PP_NONE && PP_COLUMN_EXCLUSIVE (trial->metrics[m].column) == step->column)
      unit = &trial->metrics[m].unit;
  return (Dimension){ .bases = { { unit->is_time ? time_base : unit->label, 1 } },
                      .unknown = !unit->additive,
                      .degree = unit->additive ? 1 : NAN,
                      .factor = 1 };
}

static Dimension
get_dimension (const PpFormula *formula, const PpTrial *trial)
{
  g_autofree Dimension *stack = g_new0 (Dimension, formula->n_steps + 1);
  guint n = 0;
  for (const PpStep *step = formula->steps; step < formula->steps + formula->n_steps; step++)
    {
      n -= pp_op_get_arity (step->op);
      Dimension *a = &stack[n++];
      if (pp_op_get_arity (step->op) == 0)
        *a = get_operand (step, trial);
      else if (step->op == PP_OP_MULTIPLY || step->op == PP_OP_DIVIDE)
        multiply (a, a + 1, step->op == PP_OP_MULTIPLY ? 1 : -1);
      else if (pp_op_get_arity (step->op) == 2)
        combine (a, a + 1, step->op);
      else if (step->op == PP_OP_SQRT || step->op == PP_OP_LOG)
        *a = (Dimension){
          .unknown = !a->constant, .degree = a->constant ? 0 : NAN, .factor = 1, .constant = a->constant
        };
    }
  return stack[0];
}

/* "misses" gives "miss", and "cycles" gives "cycle". */
static void
append_singular (GString *out, const char *label)
{
  gsize ending = g_str_has_suffix (label, "sses") || g_str_has_suffix (label, "ches") ? 2
                 : label != time_base && g_str_has_suffix (label, "s")                ? 1
                                                                                      : 0;
  g_string_append_len (out, label, strlen (label) - ending);
}

/* The bases above the line, then those below it; time only if @time_label says how to write it. */
static void
append_bases (GString *out, const Dimension *self, const char *time_label)
{
  gsize start = out->len;
  for (int sign = 1; sign >= -1; sign -= 2)
    for (const Base *base = self->bases; base < self->bases + MAX_BASES; base++)
      {
        if (base->power * sign <= 0 || (base->label == time_base && time_label == NULL))
          continue;
        g_string_append (out, sign < 0 ? "/" : out->len > start ? "·" : "");
        if (base->label == time_base)
          g_string_append (out, time_label);
        else if (sign < 0)
          append_singular (out, base->label);
        else
          g_string_append (out, base->label);
        if (base->power * sign > 1)
          g_string_append_printf (out, "^%d", base->power * sign);
      }
}

/* One value is 1000^@thousands of the base units, with time in seconds. */
static void
append_prefixed (GString *out, const Dimension *self, int thousands)
{
  static const char *const prefixes[] = { "n", "µ", "m", "", "k", "M", "G", "T", "P" };
  if (thousands < -3 || thousands > 5)
    g_string_append_printf (out, "× 1e%d ", 3 * thousands);
  else
    {
      gboolean is_symbol = get_power (self, "FLOP") > 0 || get_power (self, "B") > 0 || get_power (self, time_base) > 0;
      g_string_append_printf (out, "%s%s", prefixes[thousands + 3], is_symbol || thousands == 0 ? "" : " ");
    }
  append_bases (out, self, "s");
}

PpUnit
pp_formula_get_unit (const PpFormula *self, const PpTrial *trial)
{
  Dimension dimension = get_dimension (self, trial);
  PpUnit unit = { "", FALSE, dimension.degree == 1 };
  if (dimension.unknown || dimension.constant)
    return unit;

  g_autoptr (GString) label = g_string_new (NULL);
  int time_power = get_power (&dimension, time_base), thousands = get_thousands (dimension.factor);
  unit.is_time = time_power == 1 && thousands == 0;
  if (unit.is_time)
    {
      append_bases (label, &dimension, NULL);
      if (label->len > 0 && label->str[0] != '/')
        g_string_prepend (label, "·");
    }
  else if (time_power == 0 && fabs (dimension.factor) == 100 && dimension.degree == 0)
    g_string_append (label, "%");
  else if (count_bases (&dimension) > 0)
    append_prefixed (label, &dimension, -thousands - 2 * time_power);
  unit.label = g_intern_string (label->str);
  return unit;
}
