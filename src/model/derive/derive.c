/* Gives a trial's metrics their formulas, and adds metrics to a trial. */

#include "model/derive/formula.h"

#include "model/text.h"

static const PpFormula *
read_column (PpTrial *self, guint column)
{
  PpStep step = { PP_OP_METRIC, PP_COLUMN_EXCLUSIVE (column) };
  PpFormula formula = { pp_arena_copy (&self->arena, &step, sizeof step), 1 };
  return pp_arena_copy (&self->arena, &formula, sizeof formula);
}

/* Java ParaProf stores a derived metric's values under its expression: "( PAPI_FP_INS / TIME )". With the formula
 * back, such a rate gets its unit and is summarised as a ratio of sums. */
static const char *
get_stored_expression (const PpMetric *metric)
{
  return metric->expression != NULL ? metric->expression : strchr (metric->name, '/') != NULL ? metric->name : NULL;
}

void
pp_trial_compile_metrics (PpTrial *self)
{
  PpMetric *end = self->metrics + self->n_metrics;
  for (PpMetric *metric = self->metrics; metric < end; metric++)
    if (get_stored_expression (metric) == NULL)
      metric->formula = read_column (self, metric->column);

  for (PpMetric *metric = self->metrics; metric < end; metric++)
    {
      const char *expression = get_stored_expression (metric);
      if (expression == NULL)
        continue;
      gboolean valid = g_utf8_validate (expression, -1, NULL);
      const PpFormula *formula = valid ? pp_formula_parse (expression, self, &self->arena, NULL, NULL) : NULL;
      if (formula != NULL)
        metric->unit = pp_formula_get_unit (formula, self);
      metric->expression = formula != NULL ? expression : NULL;
      metric->formula = formula != NULL ? formula : read_column (self, metric->column);
    }
}

/* The "=" that ends the name, or NULL. */
static const char *
find_equals (const char *definition)
{
  gboolean quoted = FALSE;
  for (const char *c = definition; *c != '\0'; c++)
    {
      quoted ^= *c == '"';
      if (*c == '=' && !quoted)
        return c;
    }
  return NULL;
}

static char *
dup_given_name (const char *definition, const char *equals)
{
  PpSpan span = pp_span_trim ((PpSpan){ definition, equals - definition });
  gboolean quoted = span.length >= 2 && span.data[0] == '"' && span.data[span.length - 1] == '"';
  GString *name = g_string_new (NULL);
  pp_text_append_normalized (name, quoted ? (PpSpan){ span.data + 1, span.length - 2 } : span);
  g_string_replace (name, "\"\"", "\"", 0);
  return g_string_free (name, FALSE);
}

static guint
find_exactly (const PpTrial *self, const char *name)
{
  guint metric = pp_trial_find_metric (self, name);
  return metric != PP_NONE && g_str_equal (self->metrics[metric].name, name) ? metric : PP_NONE;
}

static gboolean
is_same_formula (const PpFormula *a, const PpFormula *b)
{
  gboolean same = a->n_steps == b->n_steps;
  for (guint i = 0; same && i < a->n_steps; i++)
    same = a->steps[i].op == b->steps[i].op && a->steps[i].column == b->steps[i].column
           && a->steps[i].number == b->steps[i].number;
  return same;
}

static char *
dup_default_name (const PpTrial *self, const PpMetric *metric)
{
  const char *known = g_str_has_suffix (metric->unit.label, "FLOP/s")          ? metric->unit.label
                      : g_str_equal (metric->unit.label, "instructions/cycle") ? "IPC"
                                                                               : NULL;
  guint taken = known != NULL ? find_exactly (self, known) : PP_NONE;
  if (known != NULL && (taken == PP_NONE || is_same_formula (self->metrics[taken].formula, metric->formula)))
    return g_strdup (known);

  GString *name = g_string_new ("(");
  pp_text_append_normalized (name, pp_span (metric->expression));
  return g_string_free (g_string_append_c (name, ')'), FALSE);
}

/* A metric that takes another's name must leave every expression true to its values, also once they are stored. */
static gboolean
check_replaceable (const PpTrial *self, guint old, const PpMetric *new, GError **error)
{
  if (is_same_formula (self->metrics[old].formula, new->formula) && self->metrics[old].expression != NULL)
    return TRUE;
  if (self->metrics[old].expression == NULL)
    return pp_fail (error, PP_ERROR_USAGE, _ ("“%s” is a measured metric. Choose another name"), new->name);

  g_autoptr (PpTrial) without = pp_trial_fork (self);
  without->metrics = pp_arena_copy (&without->arena, self->metrics, self->n_metrics * sizeof (PpMetric));
  for (guint m = old; m < self->n_metrics; m++)
    without->metrics[m].formula = self->metrics[m].expression != NULL ? NULL : self->metrics[m].formula;
  if (pp_formula_parse (new->expression, without, &without->arena, NULL, NULL) == NULL)
    return pp_fail (error, PP_ERROR_USAGE, _ ("“%s” cannot be defined by itself or by a later metric"), new->name);
  return TRUE;
}

/* Metrics that are defined by a replaced one follow it. */
static void
recompile_after (PpTrial *self, guint replaced)
{
  for (PpMetric *metric = self->metrics + replaced + 1; metric < self->metrics + self->n_metrics; metric++)
    {
      const PpFormula *formula
          = metric->expression != NULL ? pp_formula_parse (metric->expression, self, &self->arena, NULL, NULL) : NULL;
      if (formula != NULL && !is_same_formula (formula, metric->formula))
        *metric = (PpMetric){ metric->name, pp_formula_get_unit (formula, self), PP_NONE, metric->expression, formula };
    }
}

static gboolean
parse_definition (PpTrial *self, const char *definition, PpMetric *metric, PpMistake *mistake, GError **error)
{
  *mistake = (PpMistake){ 0, strlen (definition) };
  if (!g_utf8_validate (definition, -1, NULL))
    {
      pp_fail (error, PP_ERROR_USAGE, _ ("The expression is not UTF-8 text"));
      return FALSE;
    }

  const char *equals = find_equals (definition), *expression = equals != NULL ? equals + 1 : definition;
  metric->formula = pp_formula_parse (expression, self, &self->arena, mistake, error);
  if (metric->formula == NULL)
    {
      mistake->start += expression - definition;
      return FALSE;
    }
  metric->column = PP_NONE;
  metric->unit = pp_formula_get_unit (metric->formula, self);
  metric->expression = g_strstrip (pp_arena_copy_text (&self->arena, expression));

  g_autofree char *name = equals != NULL ? dup_given_name (definition, equals) : dup_default_name (self, metric);
  metric->name = pp_arena_copy_text (&self->arena, name);
  *mistake = (PpMistake){ 0, equals != NULL ? equals - definition : 0 };
  return *name != '\0' || pp_fail (error, PP_ERROR_USAGE, _ ("A name is missing before the “=”"));
}

PpTrial *
pp_trial_new_derived (const PpTrial *self, const char *definition, guint *metric, PpMistake *mistake, GError **error)
{
  g_autoptr (PpTrial) derived = pp_trial_fork (self);
  PpMetric added = { 0 };
  if (!parse_definition (derived, definition, &added, mistake != NULL ? mistake : &(PpMistake){ 0 }, error))
    return NULL;
  guint old = find_exactly (self, added.name);
  if (old != PP_NONE && !check_replaceable (self, old, &added, error))
    return NULL;

  guint index = old != PP_NONE ? old : derived->n_metrics++;
  derived->metrics = pp_arena_new (&derived->arena, PpMetric, derived->n_metrics);
  memcpy (derived->metrics, self->metrics, self->n_metrics * sizeof (PpMetric));
  if (old == PP_NONE || !is_same_formula (self->metrics[old].formula, added.formula))
    derived->metrics[index] = added;
  recompile_after (derived, index);
  if (metric != NULL)
    *metric = index;
  return g_steal_pointer (&derived);
}

gboolean
pp_trial_adopt_metric (PpTrial **self, const PpMetric *metric)
{
  if (metric->expression == NULL)
    return FALSE;
  g_autofree char *name = pp_derive_dup_quoted (metric->name);
  g_autofree char *definition = g_strdup_printf ("%s = %s", name, metric->expression);
  PpTrial *derived = pp_trial_new_derived (*self, definition, NULL, NULL, NULL);
  if (derived == NULL)
    return FALSE;
  pp_trial_unref (*self);
  *self = derived;
  return TRUE;
}
