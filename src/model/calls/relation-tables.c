/* Calls as tables: for --callers, the call graph and Call Path Relations. */
#include "model/calls/relations.h"
#include "model/query/sort.h"
#include "model/text.h"

/* How many blocks of the relations start open. */
#define N_OPEN 30

typedef struct
{
  PpTable *table;
  guint calls, total_calls, inclusive, percent, exclusive;
} Columns;

static PpTable *
new_table (const PpSelection *selection, const char *subject)
{
  g_autofree char *thread = pp_trial_dup_thread_label (selection->trial, selection->thread);
  const char *metric = pp_trial_get_metric (selection->trial, selection->measure.metric)->name;
  g_autofree char *title = g_strdup_printf ("%s: %s, %s", subject, metric, thread);
  return pp_table_new (selection->trial, title);
}

static Columns
add_columns (PpTable *table, const PpSelection *selection, gboolean with_totals)
{
  const PpUnit *unit = &pp_trial_get_metric (selection->trial, selection->measure.metric)->unit;
  Columns columns = { table, .total_calls = PP_NONE, .percent = PP_NONE };
  columns.calls = pp_table_add_column (table, "calls", _("Calls"), PP_CELL_NUMBER, &pp_unit_plain, 0);
  if (with_totals && selection->thread < 0 && selection->thread != PP_THREAD_TOTAL)
    columns.total_calls
        = pp_table_add_column (table, "total_calls", _("Calls, All Threads"), PP_CELL_NUMBER, &pp_unit_plain, 0);
  columns.inclusive = pp_table_add_column (table, "inclusive", _("Inclusive"), PP_CELL_NUMBER, unit, PP_TABLE_BAR);
  if (unit->additive && selection->thread != PP_THREAD_STDDEV)
    columns.percent = pp_table_add_column (table, "percent", _("Share"), PP_CELL_NUMBER, &pp_unit_percent, 0);
  columns.exclusive = pp_table_add_column (table, "exclusive", _("Exclusive"), PP_CELL_NUMBER, unit, 0);
  return columns;
}

/* @inclusive is given as a share of the inclusive value of @whole. */
static void
set_numbers (const Columns *columns, const PpSelection *selection, const PpCall *call, double inclusive, guint whole)
{
  PpMeasure measure = { selection->measure.metric, PP_VALUE_INCLUSIVE };
  double total = pp_trial_get_value (selection->trial, selection->thread, whole, measure);
  pp_table_set_number (columns->table, columns->calls, call->calls);
  pp_table_set_number (columns->table, columns->inclusive, inclusive);
  pp_table_set_number (columns->table, columns->exclusive, call->exclusive);
  if (columns->total_calls != PP_NONE)
    pp_table_set_number (columns->table, columns->total_calls, call->total_calls);
  if (columns->percent != PP_NONE && total > 0)
    pp_table_set_number (columns->table, columns->percent, 100 * inclusive / total);
}

static void
note_recursion (PpTable *table)
{
  pp_table_add_note (table, "%s",
                     _("A recursive call's inclusive value is part of the outer call's, and is not counted again."));
}

/* @callees, if given, marks the functions whose callers are wanted. */
static PpTable *
tabulate_calls (const PpSelection *selection, const char *subject, const guint8 *callees)
{
  PpTable *table = new_table (selection, subject);
  guint caller = pp_table_add_column (table, "caller", _("Caller"), PP_CELL_FUNCTION, NULL, 0);
  guint callee = pp_table_add_column (table, "function", _("Function"), PP_CELL_FUNCTION, NULL, 0);
  Columns columns = add_columns (table, selection, TRUE);

  g_autoptr (GArray) calls = pp_calls_list (selection);
  gboolean recursive = FALSE;
  for (guint i = 0; i < calls->len; i++)
    {
      const PpCall *call = &g_array_index (calls, PpCall, i);
      if (callees != NULL && !callees[call->callee])
        continue;
      pp_table_add_row (table);
      pp_table_set_number (table, caller, call->caller);
      pp_table_set_number (table, callee, call->callee);
      set_numbers (&columns, selection, call, call->outermost, call->callee);
      recursive |= call->recursive;
    }
  if (recursive)
    note_recursion (table);
  return table;
}

PpTable *
pp_calls_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  return pp_calls_require (selection, error) ? tabulate_calls (selection, _("Calls"), NULL) : NULL;
}

PpTable *
pp_callers_tabulate (const PpSelection *selection, const char *name, GError **error)
{
  guint n_functions = pp_trial_get_n_functions (selection->trial);
  g_autofree guint8 *matches = g_new0 (guint8, n_functions);
  PpLayer layers = 0;
  for (guint f = 0; f < n_functions; f++)
    {
      const PpFunction *function = pp_trial_get_function (selection->trial, f);
      matches[f] = function->depth == 1 && pp_text_contains (function->routine->name, name);
      layers |= matches[f] ? function->layer : 0;
    }
  if (layers == 0)
    {
      pp_fail (error, PP_ERROR_USAGE, _("No function has “%s” in its name"), name);
      return NULL;
    }

  g_autoptr (PpSelection) asked = pp_selection_copy (selection);
  if ((layers & PP_LAYER_SAMPLES) && !(layers & PP_LAYER_TIMERS))
    asked->layers = PP_LAYER_SAMPLES;
  if (!pp_calls_require (asked, error))
    return NULL;

  g_autofree char *subject = g_strdup_printf (_("Callers of %s"), name);
  PpTable *table = tabulate_calls (asked, subject, matches);
  if (pp_table_get_n_rows (table) == 0)
    pp_table_add_note (table, _("Nothing calls “%s” on this thread."), name);
  return table;
}

/* The calls that each function has at one end, as lists that keep their order. */
typedef struct
{
  guint *first; /* by function: a call plus 1, or 0 */
  guint *next;  /* the same, by call */
} Chains;

static Chains
chain_calls (const GArray *calls, guint n_functions, gboolean by_caller)
{
  Chains chains = { g_new0 (guint, n_functions), g_new0 (guint, calls->len) };
  for (guint i = calls->len; i-- > 0;)
    {
      const PpCall *call = &g_array_index (calls, PpCall, i);
      guint *first = &chains.first[by_caller ? call->caller : call->callee];
      chains.next[i] = *first;
      *first = i + 1;
    }
  return chains;
}

static void
chains_clear (Chains *self)
{
  g_free (self->first);
  g_free (self->next);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Chains, chains_clear)

enum
{
  FUNCTION_COLUMN,
  RELATION_COLUMN,
};

static void
add_relation (const Columns *columns, const PpSelection *selection, const PpCall *call, gboolean is_caller)
{
  pp_table_add_row (columns->table)->depth = 1;
  pp_table_set_number (columns->table, FUNCTION_COLUMN, is_caller ? call->caller : call->callee);
  const char *plain = is_caller ? _("↑ caller") : _("↓ callee");
  const char *recursive = is_caller ? _("↑ caller, recursive") : _("↓ callee, recursive");
  pp_table_set_text (columns->table, RELATION_COLUMN, call->recursive ? recursive : plain);
  set_numbers (columns, selection, call, is_caller ? call->outermost : call->inclusive,
               is_caller ? call->callee : call->caller);
}

static void
add_heading (const Columns *columns, const PpSelection *selection, guint function, gboolean open)
{
  const PpTrial *trial = selection->trial;
  PpMeasure measure = { selection->measure.metric, PP_VALUE_CALLS };
  PpCall own = { .calls = pp_trial_get_value (trial, selection->thread, function, measure) };
  measure.value = PP_VALUE_EXCLUSIVE;
  own.exclusive = pp_trial_get_value (trial, selection->thread, function, measure);
  measure.value = PP_VALUE_INCLUSIVE;
  own.inclusive = pp_trial_get_value (trial, selection->thread, function, measure);

  pp_table_add_row (columns->table)->flags = open ? PP_ROW_OPEN : 0;
  pp_table_set_number (columns->table, FUNCTION_COLUMN, function);
  set_numbers (columns, selection, &own, own.inclusive, function);
}

PpTable *
pp_relations_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  if (!pp_calls_require (selection, error))
    return NULL;

  const PpTrial *trial = selection->trial;
  guint n_functions = pp_trial_get_n_functions (trial), n = 0;
  g_autoptr (GArray) calls = pp_calls_list (selection);
  g_auto (Chains) callers = chain_calls (calls, n_functions, FALSE);
  g_auto (Chains) callees = chain_calls (calls, n_functions, TRUE);
  g_autofree guint8 *matches = pp_search_dup_mask (selection->search, trial);
  g_autofree guint *order = g_new (guint, n_functions);
  for (guint f = 0; f < n_functions; f++)
    if ((callers.first[f] != 0 || callees.first[f] != 0) && matches[f])
      order[n++] = f;
  g_autofree double *inclusive = pp_trial_dup_by_function (
      trial, selection->thread, (PpMeasure){ selection->measure.metric, PP_VALUE_INCLUSIVE });
  pp_sort_indices (order, n, inclusive, TRUE);

  PpTable *table = new_table (selection, _("Call Path Relations"));
  pp_table_add_column (table, "function", _("Function"), PP_CELL_FUNCTION, NULL, 0);
  pp_table_add_column (table, "relation", _("Relation"), PP_CELL_TEXT, NULL, 0);
  Columns columns = add_columns (table, selection, FALSE);
  for (guint i = 0; i < n; i++)
    {
      add_heading (&columns, selection, order[i], i < N_OPEN || order[i] == selection->function);
      for (guint call = callers.first[order[i]]; call != 0; call = callers.next[call - 1])
        add_relation (&columns, selection, &g_array_index (calls, PpCall, call - 1), TRUE);
      for (guint call = callees.first[order[i]]; call != 0; call = callees.next[call - 1])
        add_relation (&columns, selection, &g_array_index (calls, PpCall, call - 1), FALSE);
    }
  pp_table_add_note (table, "%s", _("A caller's row has the function's own numbers under that caller."));
  return table;
}
