/* Expressions, by recursive descent:
 *
 *   sum     = product { ("+" | "-") product }
 *   product = factor { ("*" | "/") factor }
 *   factor  = ("-" | "+") factor | "(" sum ")" | number | function "(" sum { "," sum } ")" | metric */

#include "model/derive/formula.h"

#include "model/text.h"

typedef struct
{
  const char *text, *at;
  const PpTrial *trial;
  GArray *steps;
  guint nesting;
  PpMistake *mistake;
  GError **error;
} Parser;

static const struct
{
  const char *name;
  PpOp op;
} functions[] = {
  { "min", PP_OP_MIN }, { "max", PP_OP_MAX }, { "abs", PP_OP_ABS }, { "sqrt", PP_OP_SQRT }, { "log", PP_OP_LOG },
};

static gboolean parse_sum (Parser *self);

static void
point_at (Parser *self, const char *start, gsize length)
{
  if (self->mistake != NULL)
    *self->mistake = (PpMistake){ start - self->text, length };
}

/* Fails at the character that comes next. */
static gboolean
fail_here (Parser *self, const char *message)
{
  point_at (self, self->at, *self->at != '\0' ? g_utf8_next_char (self->at) - self->at : 0);
  return pp_fail (self->error, PP_ERROR_USAGE, "%s", message);
}

static gboolean
emit (Parser *self, const PpStep *steps, guint n_steps)
{
  if (self->steps->len + n_steps > PP_MAX_STEPS)
    return fail_here (self, _ ("The expression is too long"));
  g_array_append_vals (self->steps, steps, n_steps);
  return TRUE;
}

static gboolean
emit_op (Parser *self, PpOp op)
{
  return emit (self, &(PpStep){ .op = op }, 1);
}

static gboolean
accept_symbol (Parser *self, char symbol)
{
  while (g_ascii_isspace (*self->at))
    self->at++;
  if (*self->at != symbol)
    return FALSE;
  self->at += symbol != '\0';
  return TRUE;
}

static gboolean
expect_close (Parser *self)
{
  return accept_symbol (self, ')') || fail_here (self, _ ("A “)” is missing here"));
}

static gboolean
is_word_character (char c)
{
  return g_ascii_isalnum (c) || c == '_' || c == ':' || c == '.' || (guchar)c >= 0x80;
}

/* The metric called @name, which stands from @start to where the parser is. */
static gboolean
emit_metric (Parser *self, const char *name, const char *start)
{
  guint metric = pp_trial_require_metric (self->trial, name, self->error);
  const PpFormula *formula = metric != PP_NONE ? self->trial->metrics[metric].formula : NULL;
  if (formula != NULL)
    return emit (self, formula->steps, formula->n_steps);

  point_at (self, start, self->at - start);
  return metric != PP_NONE && pp_fail (self->error, PP_ERROR_USAGE, _ ("“%s” is defined by itself"), name);
}

/* A quote within a name is written twice. */
static gboolean
parse_quoted (Parser *self)
{
  const char *start = self->at - 1;
  g_autoptr (GString) name = g_string_new (NULL);
  for (; self->at[0] != '"' || self->at[1] == '"'; self->at += 1 + (*self->at == '"'))
    {
      if (*self->at == '\0')
        return fail_here (self, _ ("The closing quote is missing here"));
      g_string_append_c (name, *self->at);
    }
  self->at++;
  return emit_metric (self, name->str, start);
}

static gboolean
parse_call (Parser *self, PpOp op)
{
  if (!parse_sum (self))
    return FALSE;
  if (pp_op_get_arity (op) == 1)
    return emit_op (self, op) && expect_close (self);

  if (!accept_symbol (self, ','))
    return fail_here (self, _ ("A “,” and a second value are missing here"));
  do
    if (!parse_sum (self) || !emit_op (self, op))
      return FALSE;
  while (accept_symbol (self, ','));
  return expect_close (self);
}

/* Names such as MFLOP/s and cache-misses need no quotes, as long as their first word is not a metric too. */
static gsize
measure_name (const Parser *self, const char *word)
{
  gsize length = strlen (word);
  if (pp_trial_find_metric (self->trial, word) != PP_NONE)
    return length;
  for (guint m = 0; m < self->trial->n_metrics; m++)
    {
      const PpMetric *metric = &self->trial->metrics[m];
      gsize own = strlen (metric->name);
      if (own > length && g_str_has_prefix (self->at, metric->name) && !is_word_character (self->at[own]))
        length = own;
    }
  return length;
}

static gboolean
parse_word (Parser *self)
{
  const char *start = self->at, *end = start;
  while (is_word_character (*end))
    end++;
  g_autofree char *word = g_strndup (start, end - start);
  g_autofree char *name = g_strndup (start, measure_name (self, word));
  self->at += strlen (name);

  for (guint i = 0; i < G_N_ELEMENTS (functions); i++)
    if (g_ascii_strcasecmp (name, functions[i].name) == 0 && accept_symbol (self, '('))
      return parse_call (self, functions[i].op);
  gboolean is_calls = g_ascii_strcasecmp (name, "calls") == 0;
  if (is_calls || g_ascii_strcasecmp (name, "children") == 0)
    return emit (self, &(PpStep){ PP_OP_COUNT, is_calls ? PP_COLUMN_CALLS : PP_COLUMN_CHILDREN }, 1);
  return emit_metric (self, name, start);
}

static gboolean
parse_operand (Parser *self)
{
  if (accept_symbol (self, '('))
    return parse_sum (self) && expect_close (self);
  if (accept_symbol (self, '"'))
    return parse_quoted (self);

  char *end = (char *)self->at;
  double number = g_ascii_isdigit (*end) || *end == '.' ? g_ascii_strtod (self->at, &end) : 0;
  if (end > self->at && !is_word_character (*end))
    {
      self->at = end;
      return emit (self, &(PpStep){ .op = PP_OP_NUMBER, .number = number }, 1);
    }
  if (is_word_character (*self->at))
    return parse_word (self);
  return fail_here (self, _ ("A metric or a number is missing here"));
}

static gboolean
parse_factor (Parser *self)
{
  if (++self->nesting > PP_MAX_NESTING)
    return fail_here (self, _ ("The expression is nested too deeply"));
  gboolean parsed = accept_symbol (self, '-')   ? parse_factor (self) && emit_op (self, PP_OP_NEGATE)
                    : accept_symbol (self, '+') ? parse_factor (self)
                                                : parse_operand (self);
  self->nesting--;
  return parsed;
}

/* Operands joined by two operators of one precedence, of which the second is the inverse of @op. */
static gboolean
parse_chain (Parser *self, gboolean (*parse_next) (Parser *), const char symbols[2], PpOp op)
{
  if (!parse_next (self))
    return FALSE;
  for (;;)
    {
      gboolean inverse = accept_symbol (self, symbols[1]);
      if (!inverse && !accept_symbol (self, symbols[0]))
        return TRUE;
      if (!parse_next (self) || !emit_op (self, op + inverse))
        return FALSE;
    }
}

static gboolean
parse_product (Parser *self)
{
  return parse_chain (self, parse_factor, "*/", PP_OP_MULTIPLY);
}

static gboolean
parse_sum (Parser *self)
{
  return parse_chain (self, parse_product, "+-", PP_OP_ADD);
}

const PpFormula *
pp_formula_parse (const char *expression, const PpTrial *trial, PpArena *arena, PpMistake *mistake, GError **error)
{
  g_autoptr (GArray) steps = g_array_new (FALSE, FALSE, sizeof (PpStep));
  Parser parser = { expression, expression, trial, steps, 0, mistake, error };
  if (!parse_sum (&parser))
    return NULL;
  if (!accept_symbol (&parser, '\0'))
    {
      fail_here (&parser, *parser.at == ')' ? _ ("This “)” closes nothing") : _ ("An operator is missing here"));
      return NULL;
    }
  PpFormula formula = { pp_arena_copy (arena, steps->data, steps->len * sizeof (PpStep)), steps->len };
  return pp_arena_copy (arena, &formula, sizeof formula);
}

char *
pp_derive_dup_quoted (const char *name)
{
  gboolean bare = g_ascii_isalpha (*name) && g_ascii_strcasecmp (name, "calls") != 0
                  && g_ascii_strcasecmp (name, "children") != 0;
  for (const char *c = name; bare && *c != '\0'; c++)
    bare = is_word_character (*c);
  if (bare)
    return g_strdup (name);

  g_autoptr (GString) doubled = g_string_new (name);
  g_string_replace (doubled, "\"", "\"\"", 0);
  return g_strdup_printf ("\"%s\"", doubled->str);
}
