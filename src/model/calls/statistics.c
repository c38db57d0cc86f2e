#include "model/calls/statistics.h"

#include "model/calls/tree/tree.h"
#include "model/cube/profiler.h"
#include "model/prefetch.h"
#include "model/query/ranking.h"

/* A table in the making. A flat list is taken as a tree of roots. */
typedef struct
{
  const PpSelection *selection;
  const PpCallTree *tree; /* or NULL */
  const PpCallNode *nodes;
  guint n;
  PpValue lead; /* the value that the percentage and the spread are of */
  PpTable *table;
  const guint8 *hidden; /* by node, or NULL */
} Sheet;

/* The exclusive and inclusive values by node, and with @counts the calls and children. */
static void
dup_values (const Sheet *self, guint metric, gboolean counts, double *by_value[PP_N_VALUES])
{
  static const PpValue values[] = { PP_VALUE_EXCLUSIVE, PP_VALUE_INCLUSIVE, PP_VALUE_CALLS, PP_VALUE_CHILDREN };
  guint n_values = counts ? 4 : 2;
  if (self->tree != NULL)
    {
      pp_call_tree_dup_several (self->tree, metric, values, n_values, by_value);
      return;
    }

  g_autofree guint *rows = g_new (guint, self->n);
  for (guint i = 0; i < self->n; i++)
    rows[i] = self->nodes[i].row;
  for (guint i = 0; i < n_values; i++)
    by_value[values[i]] = pp_trial_dup_values (self->selection->trial, self->selection->thread, rows, self->n,
                                               (PpMeasure){ metric, values[i] });
}

/* Takes over @values, which are by node. */
static void
give_column (Sheet *self, guint column, double *values)
{
  for (guint i = 0, row = 0; self->hidden != NULL && i < self->n; i++)
    if (!self->hidden[i])
      values[row++] = values[i];
  pp_table_give_column (self->table, column, values);
}

static void
add_numbers (Sheet *self, const char *key, const char *title, const PpUnit *unit, PpTableFlags flags, double *values)
{
  PpCellType type = unit != NULL ? PP_CELL_NUMBER : PP_CELL_THREAD;
  give_column (self, pp_table_add_column (self->table, key, title, type, unit, flags), values);
}

static void
add_percent (Sheet *self, const double *values)
{
  const PpSelection *selection = self->selection;
  gboolean has_whole = pp_trial_get_metric (selection->trial, selection->measure.metric)->unit.additive
                       && !pp_thread_is_deviation (selection->thread);
  double whole = has_whole ? pp_trial_get_whole (selection->trial, selection->thread, selection->measure.metric) : 0;
  double *percent = g_new (double, self->n);
  for (guint i = 0; i < self->n; i++)
    percent[i] = whole > 0 ? 100 * values[i] / whole : NAN;
  add_numbers (self, "percent", _ ("Share"), &pp_unit_percent, has_whole ? 0 : PP_TABLE_SCRIPTS, percent);
}

/* Takes over the exclusive and inclusive values in @by_value. */
static void
add_metric (Sheet *self, guint metric, double *const *by_value)
{
  gboolean is_selected = metric == self->selection->measure.metric;
  const PpTrial *trial = self->selection->trial;
  const PpMetric *about = pp_trial_get_metric (trial, metric);
  const PpValue values[] = { self->lead, self->lead == PP_VALUE_INCLUSIVE ? PP_VALUE_EXCLUSIVE : PP_VALUE_INCLUSIVE };
  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    {
      const char *kind = values[i] == PP_VALUE_INCLUSIVE ? "inclusive" : "exclusive";
      g_autofree char *key = is_selected ? g_strdup (kind) : g_strdup_printf ("%s:%s", kind, about->name);
      g_autofree char *title = is_selected ? g_strdup (pp_value_get_label (values[i]))
                                           : pp_trial_dup_measure_label (trial, (PpMeasure){ metric, values[i] });
      double *numbers = by_value[values[i]];
      guint column = pp_table_add_column (self->table, key, title, PP_CELL_NUMBER, &about->unit, PP_TABLE_BAR);
      if (is_selected && i == 0)
        add_percent (self, numbers);
      give_column (self, column, numbers);
    }
}

static void
add_other_metrics (Sheet *self)
{
  const PpSelection *selection = self->selection;
  const char *wanted = pp_selection_get_option (selection, "columns", "");
  g_auto (GStrv) names = g_strsplit (wanted, ";", -1);
  for (guint m = 0; m < pp_trial_get_n_metrics (selection->trial); m++)
    if (m != selection->measure.metric
        && (g_str_equal (wanted, "all")
            || g_strv_contains ((const char *const *)names, pp_trial_get_metric (selection->trial, m)->name)))
      {
        double *by_value[PP_N_VALUES] = { NULL };
        dup_values (self, m, FALSE, by_value);
        add_metric (self, m, by_value);
      }
}

static void
add_spread (Sheet *self)
{
  const PpTrial *trial = self->selection->trial;
  if (pp_trial_get_population (trial) < 2)
    return;

  guint metric = self->selection->measure.metric;
  const PpUnit *unit = &pp_trial_get_metric (trial, metric)->unit;
  double *min = pp_missing_new (self->n), *max = pp_missing_new (self->n);
  double *imbalance = pp_missing_new (self->n), *slowest = pp_missing_new (self->n);
  double *threads = pp_missing_new (self->n);
  const PpStats *leading = pp_trial_get_stats (trial, (PpMeasure){ metric, self->lead });
  const PpStats *exclusive = pp_trial_get_stats (trial, (PpMeasure){ metric, PP_VALUE_EXCLUSIVE });
  guint population = pp_trial_get_population (trial);
  for (guint i = 0; i < self->n; i++)
    {
      const PpCallNode *node = &self->nodes[i];
      if (i + PP_AHEAD < self->n && node[PP_AHEAD].row != PP_NONE)
        pp_prefetch (&leading[node[PP_AHEAD].row]);
      if (node->row == PP_NONE)
        continue;
      const PpStats *stats = &(node->flags & PP_NODE_FOLDED ? exclusive : leading)[node->row];
      double share = unit->additive ? node->share : 1;
      min[i] = share * pp_stats_summarize (stats, PP_THREAD_MIN, population, unit->additive);
      max[i] = share * pp_stats_summarize (stats, PP_THREAD_MAX, population, unit->additive);
      threads[i] = stats->n;
      imbalance[i] = pp_stats_get_imbalance (stats);
      if (stats->max_thread != PP_NONE)
        slowest[i] = stats->max_thread;
    }
  add_numbers (self, "min", _ ("Min"), unit, 0, min);
  add_numbers (self, "max", _ ("Max"), unit, 0, max);
  add_numbers (self, "imbalance", _ ("Max/Mean"), &pp_unit_ratio, 0, imbalance);
  add_numbers (self, "slowest", _ ("Most On"), NULL, 0, slowest);
  add_numbers (self, "threads", _ ("Threads"), &pp_unit_plain, 0, threads);
  pp_table_add_note (
      self->table, "%s",
      self->lead == PP_VALUE_INCLUSIVE
          ? _ ("Share, Min and Max are of the inclusive value. Max/Mean is over the threads that have the row.")
          : _ ("Share, Min and Max are of the exclusive value. Max/Mean is over the threads that have the row."));
}

static void
add_functions (Sheet *self)
{
  double *functions = g_new (double, self->n);
  for (guint i = 0; i < self->n; i++)
    functions[i] = self->nodes[i].function;
  give_column (self, pp_table_add_column (self->table, "function", _ ("Function"), PP_CELL_FUNCTION, NULL, 0),
               functions);
}

static void
add_shape (Sheet *self)
{
  double *depths = g_new (double, self->n), *estimated = g_new (double, self->n);
  for (guint i = 0; i < self->n; i++)
    {
      depths[i] = self->nodes[i].depth;
      estimated[i] = (self->nodes[i].flags & PP_NODE_ESTIMATED) != 0;
    }
  add_numbers (self, "depth", _ ("Depth"), &pp_unit_plain, PP_TABLE_SCRIPTS, depths);
  add_numbers (self, "estimated", _ ("Estimated"), &pp_unit_plain, PP_TABLE_SCRIPTS, estimated);
}

static void
add_rows (Sheet *self, const guint8 *open)
{
  guint n_rows = self->n;
  for (guint i = 0; self->hidden != NULL && i < self->n; i++)
    n_rows -= self->hidden[i];
  PpTableRow *row = pp_table_add_given_rows (self->table, n_rows);
  for (guint i = 0; i < self->n; i++)
    {
      const PpCallNode *node = &self->nodes[i];
      if (self->hidden != NULL && self->hidden[i])
        continue;
      row->depth = node->depth;
      row->flags
          = (node->flags & PP_NODE_ESTIMATED ? PP_ROW_ESTIMATED : 0) | (open != NULL && open[i] ? PP_ROW_OPEN : 0);
      row->thread = PP_THREAD_NONE;
      row++;
    }
}

static PpTable *
fill (Sheet *self, const char *subject, const guint8 *open)
{
  const PpSelection *selection = self->selection;
  guint metric = selection->measure.metric;
  g_autofree char *thread = pp_trial_dup_thread_label (selection->trial, selection->thread);
  g_autofree char *title
      = g_strdup_printf ("%s: %s, %s", subject, pp_trial_get_metric (selection->trial, metric)->name, thread);
  self->table = pp_table_new (selection->trial, title);
  add_functions (self);
  double *by_value[PP_N_VALUES] = { NULL };
  dup_values (self, metric, TRUE, by_value);
  add_metric (self, metric, by_value);
  add_other_metrics (self);
  gboolean sampled = pp_selection_follows_samples (selection);
  add_numbers (self, "calls", sampled ? _ ("Samples") : _ ("Calls"), &pp_unit_plain, 0, by_value[PP_VALUE_CALLS]);
  add_numbers (self, "children", _ ("Child Calls"), &pp_unit_plain, sampled ? PP_TABLE_SCRIPTS : 0,
               by_value[PP_VALUE_CHILDREN]);
  add_spread (self);
  if (self->tree != NULL)
    add_shape (self);
  add_rows (self, open);
  return self->table;
}

PpTable *
pp_statistics_tabulate_flat (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  g_autoptr (PpSelection) by_inclusive = pp_selection_copy (selection);
  by_inclusive->measure.value = PP_VALUE_INCLUSIVE;
  by_inclusive->sort = PP_SORT_VALUE;
  by_inclusive->reverse = FALSE;
  g_autoptr (GArray) ranked = pp_rank_functions (by_inclusive);

  g_autofree PpCallNode *nodes = g_new (PpCallNode, ranked->len);
  for (guint i = 0; i < ranked->len; i++)
    {
      guint function = g_array_index (ranked, PpRanked, i).index;
      nodes[i] = (PpCallNode){ function, function, PP_NONE, i + 1, .share = 1, .call_share = 1 };
    }
  Sheet sheet = { selection, NULL, nodes, ranked->len, PP_VALUE_INCLUSIVE };
  return fill (&sheet, _ ("Statistics"), NULL);
}

/* Leaves the matches with their subtrees, and opens the way to them. */
static void
search (const Sheet *self, gboolean roots_only, guint8 *hidden, guint8 *open)
{
  g_autofree guint8 *matches = pp_search_dup_mask (self->selection->search, self->selection->trial);
  for (guint i = 0; i < self->n; i++)
    {
      const PpCallNode *node = &self->nodes[i];
      gboolean match = matches[node->function] && (!roots_only || node->depth == 0);
      hidden[i] = !match && (node->parent == PP_NONE || hidden[node->parent]);
      open[i] = match && roots_only;
      for (guint up = node->parent; match && up != PP_NONE && !open[up]; up = self->nodes[up].parent)
        open[up] = TRUE;
    }
  for (guint i = 0; i < self->n; i++)
    hidden[i] &= !open[i];
}

static void
explain_flags (PpTable *table, PpNodeFlags flags)
{
  if (flags & PP_NODE_ESTIMATED && !pp_trial_is_from_tau (pp_table_get_trial (table)))
    pp_table_add_note (table, "%s", _ ("~ marks estimates, joined from pairs of caller and callee."));
  else if (flags & PP_NODE_ESTIMATED)
    pp_table_add_note (table, "%s",
                       _ ("~ marks estimates, joined from call paths of limited depth. For exact values, run the "
                          "program again with a larger TAU_CALLPATH_DEPTH."));
  if (flags & PP_NODE_CUT)
    pp_table_add_note (table, "%s", _ ("The lightest branches are left out, to bound the size of the tree."));
}

static PpTable *
tabulate_tree (const PpSelection *selection, const PpCallTree *tree, gboolean inverted)
{
  Sheet sheet = { selection, tree, .lead = inverted ? PP_VALUE_EXCLUSIVE : PP_VALUE_INCLUSIVE };
  sheet.nodes = pp_call_tree_get_nodes (tree, &sheet.n);
  g_autofree guint8 *hidden = g_new0 (guint8, sheet.n);
  g_autofree guint8 *open = g_new0 (guint8, sheet.n);
  if (pp_selection_is_searching (selection))
    {
      search (&sheet, inverted, hidden, open);
      sheet.hidden = hidden;
    }
  else
    for (guint i = pp_call_tree_measure_hot_path (tree); i-- > 0;)
      open[i] = TRUE;

  PpTable *table = fill (&sheet, inverted ? _ ("Bottom-Up Call Tree") : _ ("Call Tree"), open);
  explain_flags (table, pp_call_tree_get_flags (tree));
  return table;
}

PpTable *
pp_statistics_tabulate_top_down (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  g_autoptr (PpCallTree) tree = pp_call_tree_new (selection, error);
  if (tree == NULL || g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  return tabulate_tree (selection, tree, FALSE);
}

PpTable *
pp_statistics_tabulate_bottom_up (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  g_autoptr (PpCallTree) tree = pp_call_tree_new (selection, error);
  if (tree == NULL || g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  g_autoptr (PpCallTree) inverted = pp_call_tree_new_inverted (tree);
  return tabulate_tree (selection, inverted, TRUE);
}
