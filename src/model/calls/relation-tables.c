/* Calls as tables: for --callers, the call graph and Call Path Relations. */
#include "model/calls/relations.h"
#include "model/prefetch.h"
#include "model/table/sort.h"
#include "model/text.h"

/* How many blocks of the relations start open. */
#define N_OPEN 30

typedef struct
{
  PpTable *table;
  guint n_rows;
  double *calls, *total_calls, *inclusive, *percent, *exclusive; /* by row, and the table's; NULL if it has none */
  double *wholes;                                                /* by function: its inclusive value */
} Columns;

static void
columns_clear (Columns *self)
{
  g_free (self->wholes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Columns, columns_clear)

static PpTable *
new_table (const PpSelection *selection, const char *subject)
{
  g_autofree char *thread = pp_trial_dup_thread_label (selection->trial, selection->thread);
  const char *metric = pp_trial_get_metric (selection->trial, selection->measure.metric)->name;
  g_autofree char *title = g_strdup_printf ("%s: %s, %s", subject, metric, thread);
  return pp_table_new (selection->trial, title);
}

/* Returns its cells, to be filled. */
static gpointer
add_column (const Columns *self, const char *key, const char *title, PpCellType type, const PpUnit *unit,
            PpTableFlags flags)
{
  gpointer cells = g_malloc0_n (self->n_rows + 1, type == PP_CELL_TEXT ? sizeof (char *) : sizeof (double));
  pp_table_give_column (self->table, pp_table_add_column (self->table, key, title, type, unit, flags), cells);
  return cells;
}

static void
add_numbers (Columns *self, const PpSelection *selection, gboolean with_totals)
{
  const PpUnit *unit = &pp_trial_get_metric (selection->trial, selection->measure.metric)->unit;
  self->calls = add_column (self, "calls", _ ("Calls"), PP_CELL_NUMBER, &pp_unit_plain, 0);
  if (with_totals && selection->thread < 0 && selection->thread != PP_THREAD_TOTAL)
    self->total_calls = add_column (self, "total_calls", _ ("Calls, All Threads"), PP_CELL_NUMBER, &pp_unit_plain, 0);
  self->inclusive = add_column (self, "inclusive", _ ("Inclusive"), PP_CELL_NUMBER, unit, PP_TABLE_BAR);
  if (unit->additive && !pp_thread_is_deviation (selection->thread))
    self->percent = add_column (self, "percent", _ ("Share"), PP_CELL_NUMBER, &pp_unit_percent, 0);
  self->exclusive = add_column (self, "exclusive", _ ("Exclusive"), PP_CELL_NUMBER, unit, 0);
}

static double *
dup_wholes (const PpSelection *selection)
{
  return pp_trial_dup_by_function (selection->trial, selection->thread,
                                   (PpMeasure){ selection->measure.metric, PP_VALUE_INCLUSIVE });
}

/* @inclusive is given as a share of the inclusive value of @whole. */
static void
set_numbers (const Columns *self, guint row, const PpCall *call, double inclusive, guint whole)
{
  self->calls[row] = call->calls;
  self->inclusive[row] = inclusive;
  self->exclusive[row] = call->exclusive;
  if (self->total_calls != NULL)
    self->total_calls[row] = call->total_calls;
  if (self->percent != NULL)
    self->percent[row] = self->wholes[whole] > 0 ? 100 * inclusive / self->wholes[whole] : NAN;
}

static void
note_recursion (PpTable *table)
{
  pp_table_add_note (table, "%s",
                     _ ("A recursive call's inclusive value is part of the outer call's, and is not counted again."));
}

/* @callees, if given, marks the functions whose callers are wanted. */
static PpTable *
tabulate_calls (const PpSelection *selection, const char *subject, const guint8 *callees)
{
  g_autoptr (GArray) calls = pp_calls_list (selection);
  g_auto (Columns) columns = { new_table (selection, subject), calls->len, .wholes = dup_wholes (selection) };
  double *caller = add_column (&columns, "caller", _ ("Caller"), PP_CELL_FUNCTION, NULL, 0);
  double *callee = add_column (&columns, "function", _ ("Function"), PP_CELL_FUNCTION, NULL, 0);
  add_numbers (&columns, selection, TRUE);

  gboolean recursive = FALSE;
  guint row = 0;
  for (guint i = 0; i < calls->len; i++)
    {
      const PpCall *call = &g_array_index (calls, PpCall, i);
      if (callees != NULL && !callees[call->callee])
        continue;
      caller[row] = call->caller;
      callee[row] = call->callee;
      set_numbers (&columns, row++, call, call->outermost, call->callee);
      recursive |= call->recursive;
    }
  pp_table_add_given_rows (columns.table, row);
  if (recursive)
    note_recursion (columns.table);
  return columns.table;
}

PpTable *
pp_calls_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  return pp_calls_require (selection, error) ? tabulate_calls (selection, _ ("Calls"), NULL) : NULL;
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
      pp_fail (error, PP_ERROR_USAGE, _ ("No function has “%s” in its name"), name);
      return NULL;
    }

  g_autoptr (PpSelection) asked = pp_selection_copy (selection);
  if ((layers & PP_LAYER_SAMPLES) && !(layers & PP_LAYER_TIMERS))
    asked->layers = PP_LAYER_SAMPLES;
  if (!pp_calls_require (asked, error))
    return NULL;

  g_autofree char *subject = g_strdup_printf (_ ("Callers of %s"), name);
  PpTable *table = tabulate_calls (asked, subject, matches);
  if (pp_table_get_n_rows (table) == 0)
    pp_table_add_note (table, _ ("Nothing calls “%s” on this thread."), name);
  return table;
}

/* The rows of one function in the relations: a heading, its callers, then its callees. */
typedef struct
{
  guint n_callers, n_callees;
  guint heading, next_caller, next_callee; /* rows; all 0 if it is not listed */
} Block;

/* The functions that have a block, heaviest first. Sets @n_rows to that of all blocks. */
static GArray *
place_blocks (const PpSelection *selection, const GArray *calls, const double *inclusive, Block *blocks, guint *n_rows)
{
  for (guint i = 0; i < calls->len; i++)
    {
      blocks[g_array_index (calls, PpCall, i).callee].n_callers++;
      blocks[g_array_index (calls, PpCall, i).caller].n_callees++;
    }
  g_autofree guint8 *matches = pp_search_dup_mask (selection->search, selection->trial);
  GArray *listed = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint f = 0, n = pp_trial_get_n_functions (selection->trial); f < n; f++)
    if (matches[f] && blocks[f].n_callers + blocks[f].n_callees > 0)
      g_array_append_val (listed, f);
  pp_sort_indices ((guint *)listed->data, listed->len, inclusive, TRUE);

  *n_rows = 0;
  for (guint i = 0; i < listed->len; i++)
    {
      Block *block = &blocks[g_array_index (listed, guint, i)];
      block->heading = *n_rows;
      block->next_caller = block->heading + 1;
      block->next_callee = block->next_caller + block->n_callers;
      *n_rows = block->next_callee + block->n_callees;
    }
  return listed;
}

/* By row: the call that it shows. */
static guint *
place_calls (const GArray *calls, Block *blocks, guint n_rows)
{
  guint *call_of = g_new0 (guint, n_rows + 1);
  for (guint i = 0; i < calls->len; i++)
    {
      const PpCall *call = &g_array_index (calls, PpCall, i);
      if (blocks[call->callee].next_caller > 0)
        call_of[blocks[call->callee].next_caller++] = i;
      if (blocks[call->caller].next_callee > 0)
        call_of[blocks[call->caller].next_callee++] = i;
    }
  return call_of;
}

typedef struct
{
  const Columns *columns;
  const PpSelection *selection;
  const PpCall *calls;
  const guint *call_of;
  double *functions;
  const char **relations;
} Filling;

static void
fill_heading (const Filling *self, guint row, guint function)
{
  const PpSelection *selection = self->selection;
  guint metric = selection->measure.metric;
  PpCall own = {
    .calls = pp_trial_get_value (selection->trial, selection->thread, function, (PpMeasure){ metric, PP_VALUE_CALLS }),
    .exclusive
    = pp_trial_get_value (selection->trial, selection->thread, function, (PpMeasure){ metric, PP_VALUE_EXCLUSIVE }),
  };
  self->functions[row] = function;
  set_numbers (self->columns, row, &own, self->columns->wholes[function], function);
}

static void
fill_relations (const Filling *self, guint first, guint end, gboolean are_callers)
{
  const char *plain = are_callers ? _ ("↑ caller") : _ ("↓ callee");
  const char *recursive = are_callers ? _ ("↑ caller, recursive") : _ ("↓ callee, recursive");
  for (guint row = first; row < end; row++)
    {
      const PpCall *call = &self->calls[self->call_of[row]];
      pp_prefetch (&self->calls[self->call_of[MIN (row + PP_AHEAD, self->columns->n_rows)]]);
      self->functions[row] = are_callers ? call->caller : call->callee;
      self->relations[row] = call->recursive ? recursive : plain;
      set_numbers (self->columns, row, call, are_callers ? call->outermost : call->inclusive,
                   are_callers ? call->callee : call->caller);
    }
}

PpTable *
pp_relations_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  if (!pp_calls_require (selection, error))
    return NULL;

  g_autoptr (GArray) calls = pp_calls_list (selection);
  PpTable *table = new_table (selection, _ ("Call Path Relations"));
  g_auto (Columns) columns = { table, .wholes = dup_wholes (selection) };
  g_autofree Block *blocks = g_new0 (Block, pp_trial_get_n_functions (selection->trial));
  g_autoptr (GArray) listed = place_blocks (selection, calls, columns.wholes, blocks, &columns.n_rows);
  g_autofree guint *call_of = place_calls (calls, blocks, columns.n_rows);

  Filling filling = { &columns, selection, (const PpCall *)calls->data, call_of };
  filling.functions = add_column (&columns, "function", _ ("Function"), PP_CELL_FUNCTION, NULL, 0);
  filling.relations = add_column (&columns, "relation", _ ("Relation"), PP_CELL_TEXT, NULL, 0);
  add_numbers (&columns, selection, FALSE);
  for (guint i = 0; i < listed->len; i++)
    {
      const Block *block = &blocks[g_array_index (listed, guint, i)];
      fill_heading (&filling, block->heading, g_array_index (listed, guint, i));
      fill_relations (&filling, block->heading + 1, block->next_caller, TRUE);
      fill_relations (&filling, block->next_caller, block->next_callee, FALSE);
    }

  PpTableRow *rows = pp_table_add_given_rows (table, columns.n_rows);
  for (guint row = 0, n_headings = 0; row < columns.n_rows; row++)
    if (filling.relations[row] != NULL)
      rows[row].depth = 1;
    else if (n_headings++ < N_OPEN || rows[row].function == selection->function)
      rows[row].flags = PP_ROW_OPEN;
  pp_table_add_note (table, "%s", _ ("A caller's row has the function's own numbers under that caller."));
  return table;
}
