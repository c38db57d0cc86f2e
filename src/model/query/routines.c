/* The two plain tables: the routines of a thread, and the threads of a routine. */

#include "model/query/ranking.h"

/* The columns that both have. */
typedef struct
{
  guint by_value[PP_N_VALUES]; /* PP_NONE for a value per call that is not selected */
  guint percent;
  PpMeasure percent_of;
} Numbers;

static gboolean
is_per_call (PpValue value)
{
  return value == PP_VALUE_EXCLUSIVE_PER_CALL || value == PP_VALUE_INCLUSIVE_PER_CALL;
}

static guint
add_value_column (PpTable *table, const PpSelection *selection, const char *key, PpValue value, PpTableFlags flags)
{
  gboolean is_count = value >= PP_VALUE_CALLS;
  PpUnit unit = is_count ? pp_unit_plain
                         : pp_trial_get_unit (selection->trial, (PpMeasure){ selection->measure.metric, value });
  const char *title = !is_count                 ? pp_value_get_label (value)
                      : value == PP_VALUE_CALLS ? _ ("Calls")
                                                : _ ("Child Calls");
  return pp_table_add_column (table, key, title, PP_CELL_NUMBER, &unit,
                              value == selection->measure.value ? PP_TABLE_BAR : flags);
}

static Numbers
add_number_columns (PpTable *table, const PpSelection *selection)
{
  PpValue value = selection->measure.value;
  gboolean is_rate = !pp_trial_get_metric (selection->trial, selection->measure.metric)->unit.additive;
  Numbers columns
      = { .by_value = { [PP_VALUE_EXCLUSIVE_PER_CALL] = PP_NONE, [PP_VALUE_INCLUSIVE_PER_CALL] = PP_NONE },
          .percent_of = { selection->measure.metric, value == PP_VALUE_INCLUSIVE ? value : PP_VALUE_EXCLUSIVE } };
  columns.by_value[PP_VALUE_CALLS] = add_value_column (table, selection, "calls", PP_VALUE_CALLS, 0);
  columns.by_value[PP_VALUE_EXCLUSIVE] = add_value_column (table, selection, "exclusive", PP_VALUE_EXCLUSIVE, 0);
  columns.by_value[PP_VALUE_INCLUSIVE] = add_value_column (table, selection, "inclusive", PP_VALUE_INCLUSIVE, 0);
  columns.percent = pp_table_add_column (table, "percent", value == PP_VALUE_INCLUSIVE ? _ ("Incl. %") : _ ("Excl. %"),
                                         PP_CELL_NUMBER, &pp_unit_percent, is_rate ? PP_TABLE_SCRIPTS : 0);
  columns.by_value[PP_VALUE_CHILDREN]
      = add_value_column (table, selection, "children", PP_VALUE_CHILDREN, PP_TABLE_SCRIPTS);
  if (is_per_call (value))
    columns.by_value[value] = add_value_column (table, selection, "per_call", value, 0);
  return columns;
}

static void
set_numbers (PpTable *table, const Numbers *columns, const PpSelection *selection, int thread, guint function)
{
  for (PpValue value = 0; value < PP_N_VALUES; value++)
    if (columns->by_value[value] != PP_NONE)
      pp_table_set_number (
          table, columns->by_value[value],
          pp_trial_get_value (selection->trial, thread, function, (PpMeasure){ selection->measure.metric, value }));
  pp_table_set_number (table, columns->percent,
                       pp_trial_get_percent (selection->trial, thread, function, columns->percent_of));
}

/* Takes over @by_thread; NULL stands for the threads' own indices. */
static void
give_ranked (PpTable *table, guint column, const GArray *ranked, double *by_thread)
{
  double *cells = g_new (double, ranked->len);
  for (guint i = 0; i < ranked->len; i++)
    {
      guint thread = g_array_index (ranked, PpRanked, i).index;
      cells[i] = by_thread != NULL ? by_thread[thread] : thread;
    }
  pp_table_give_column (table, column, cells);
  g_free (by_thread);
}

static void
add_threads (PpTable *table, guint thread_column, const Numbers *columns, const PpSelection *selection, guint function)
{
  const PpTrial *trial = selection->trial;
  g_autoptr (GArray) ranked = pp_rank_threads (selection, function);
  give_ranked (table, thread_column, ranked, NULL);
  for (PpValue value = 0; value < PP_N_VALUES; value++)
    if (columns->by_value[value] != PP_NONE)
      give_ranked (table, columns->by_value[value], ranked,
                   pp_trial_dup_by_thread (trial, function, (PpMeasure){ selection->measure.metric, value }));
  give_ranked (table, columns->percent, ranked, pp_trial_dup_percent_by_thread (trial, function, columns->percent_of));
  pp_table_add_given_rows (table, ranked->len);
}

static PpTable *
table_new (const PpSelection *selection, const char *subject)
{
  g_autofree char *measure = pp_trial_dup_measure_label (selection->trial, selection->measure);
  g_autofree char *title = g_strdup_printf ("%s · %s", measure, subject);
  return pp_table_new (selection->trial, title);
}

static const char *
get_layer_key (PpLayer layer)
{
  static const char *const keys[] = { "timers", "samples", "kernel", "paths", "other" };
  return keys[g_bit_nth_lsf (layer, -1)];
}

static void
note_kernel_time (PpTable *table, const PpSelection *selection)
{
  PpUnit unit = pp_trial_get_metric (selection->trial, selection->measure.metric)->unit;
  if (!pp_thread_is_additive (selection->thread) || !unit.additive)
    return;
  double user
      = pp_trial_get_layer_total (selection->trial, selection->thread, PP_LAYER_TIMERS, selection->measure.metric);
  double kernel
      = pp_trial_get_layer_total (selection->trial, selection->thread, PP_LAYER_KERNEL, selection->measure.metric);
  g_autofree char *user_text = pp_unit_format (&unit, user, selection->time_unit);
  g_autofree char *kernel_text = pp_unit_format (&unit, kernel, selection->time_unit);
  pp_table_add_note (table, _ ("User routines: %s. Kernel routines: %s."), user_text, kernel_text);
}

PpTable *
pp_routines_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  const PpTrial *trial = selection->trial;
  g_autoptr (GArray) ranked = pp_rank_functions (selection);
  g_autofree char *thread = pp_trial_dup_thread_label (trial, selection->thread);
  g_autoptr (PpTable) table = table_new (selection, thread);
  gboolean has_kernel = (pp_trial_get_layers (trial) & selection->layers & PP_LAYER_KERNEL) != 0;
  gboolean has_spread = selection->thread < 0 && pp_trial_get_population (trial) > 1;

  guint name = pp_table_add_column (table, "function", _ ("Function"), PP_CELL_FUNCTION, NULL, 0);
  Numbers numbers = add_number_columns (table, selection);
  guint imbalance = pp_table_add_column (table, "imbalance", _ ("Max/Mean"), PP_CELL_NUMBER, &pp_unit_ratio,
                                         has_spread ? 0 : PP_TABLE_SCRIPTS);
  guint threads
      = pp_table_add_column (table, "threads", _ ("Threads"), PP_CELL_NUMBER, &pp_unit_plain, PP_TABLE_SCRIPTS);
  guint layer
      = pp_table_add_column (table, "layer", _ ("Layer"), PP_CELL_TEXT, NULL, has_kernel ? 0 : PP_TABLE_SCRIPTS);
  guint groups = pp_table_add_column (table, "groups", _ ("Groups"), PP_CELL_TEXT, NULL, PP_TABLE_SCRIPTS);

  const PpStats *stats = pp_trial_get_stats (trial, selection->measure);
  gboolean any_negligible = FALSE;
  for (guint i = 0; i < ranked->len; i++)
    {
      const PpRanked *row = &g_array_index (ranked, PpRanked, i);
      any_negligible |= row->negligible;
      pp_table_add_row (table)->flags = row->negligible ? PP_ROW_DIM : 0;
      pp_table_set_number (table, name, row->index);
      set_numbers (table, &numbers, selection, selection->thread, row->index);
      pp_table_set_number (table, imbalance, pp_trial_get_imbalance (trial, row->index, selection->measure));
      pp_table_set_number (table, threads, stats[row->index].n);
      pp_table_set_text (table, layer, get_layer_key (pp_trial_get_function (trial, row->index)->layer));
      g_autofree char *group_names = pp_trial_dup_function_groups (trial, row->index, "|");
      pp_table_set_text (table, groups, group_names);
    }

  if (has_kernel)
    note_kernel_time (table, selection);
  if (any_negligible)
    pp_table_add_note (table, _ ("Routines with less than a thousandth of the time come last."));
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL : g_steal_pointer (&table);
}

PpTable *
pp_function_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  guint function = pp_selection_get_function_or_top (selection);
  if (function == PP_NONE)
    {
      pp_fail (error, PP_ERROR_NO_DATA, _ ("No function is shown. Clear the search or show a hidden group."));
      return NULL;
    }

  g_autofree char *name = pp_trial_dup_function_label (selection->trial, function);
  g_autoptr (PpTable) table = table_new (selection, name);
  guint column = pp_table_add_column (table, "thread", _ ("Thread"), PP_CELL_THREAD, NULL, 0);
  Numbers numbers = add_number_columns (table, selection);

  static const PpSummary summaries[] = { PP_THREAD_MEAN, PP_THREAD_MIN, PP_THREAD_MAX, PP_THREAD_STDDEV };
  gboolean summary_only = pp_trial_get_n_threads (selection->trial) == 0;
  if (!summary_only)
    add_threads (table, column, &numbers, selection, function);
  for (guint i = 0; summary_only && i < G_N_ELEMENTS (summaries); i++)
    {
      pp_table_add_row (table);
      pp_table_set_number (table, column, summaries[i]);
      set_numbers (table, &numbers, selection, summaries[i], function);
    }
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL : g_steal_pointer (&table);
}
