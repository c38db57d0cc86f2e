#include "model/calls/phases.h"

#include "model/calls/paths/pairs.h"
#include "model/calls/paths/paths.h"
#include "model/calls/paths/remap.h"
#include "model/calls/tree/tree.h"
#include "model/cube/profiler.h"
#include "model/table/sort.h"

static gboolean
is_phase (const PpTrial *trial, guint function)
{
  return pp_trial_get_function (trial, function)->routine->kind == PP_KIND_PHASE;
}

/* The phase of a row "phase => routine", else PP_NONE. */
static guint
get_phase_of (const PpTrial *trial, guint row)
{
  const PpFunction *function = pp_trial_get_function (trial, row);
  return function->depth == 2 && is_phase (trial, function->parent) ? function->parent : PP_NONE;
}

static int
compare_names (gconstpointer a, gconstpointer b, gpointer trial)
{
  return strverscmp (pp_trial_get_function (trial, *(const guint *)a)->routine->name,
                     pp_trial_get_function (trial, *(const guint *)b)->routine->name);
}

GArray *
pp_phases_list (const PpTrial *trial)
{
  GArray *phases = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint f = 0; f < pp_trial_get_n_measured (trial); f++)
    if (pp_trial_get_function (trial, f)->depth == 1 && is_phase (trial, f))
      g_array_append_val (phases, f);
  g_array_sort_with_data (phases, compare_names, (gpointer)trial);
  return phases;
}

/* The flat profile of @phase: itself and what ran in it. A phase within it has its inclusive value as its exclusive
 * one, so that the rows add up to the phase. */
static PpTrial *
dup_phase_trial (const PpTrial *trial, guint phase, GError **error)
{
  g_auto (PpRemap) remap = pp_remap_init (trial, FALSE);
  pp_remap_add (&remap, pp_term (pp_builder_copy_function (remap.builder, trial, phase), phase));
  for (guint f = 0; f < pp_trial_get_n_measured (trial); f++)
    {
      guint leaf = pp_trial_get_function (trial, f)->leaf;
      if (get_phase_of (trial, f) != phase || leaf == phase)
        continue;
      PpTerm term = pp_term (pp_builder_copy_function (remap.builder, trial, leaf), f);
      term.take = is_phase (trial, leaf) ? PP_TAKE_INCLUSIVE : PP_TAKE_BOTH;
      pp_remap_add (&remap, term);
    }
  return pp_remap_finish (&remap, pp_trial_get_name (trial), error);
}

/* The whole run's rows say what ran in each phase, and those of one phase do not. */
static gboolean
is_inside (const PpSelection *selection)
{
  return (pp_trial_get_layers (selection->whole) & ~pp_trial_get_layers (selection->trial) & PP_LAYER_PATHS) != 0;
}

static const PpTrial *
get_phased_trial (const PpSelection *selection)
{
  return is_inside (selection) ? selection->whole : selection->trial;
}

/* The selection on all of the run of the threads that it has. */
static PpSelection *
dup_outside (const PpSelection *selection)
{
  PpSelection *outside = pp_selection_dup_whole (selection);
  g_autoptr (GArray) threads = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint t = 0; t < pp_trial_get_n_threads (outside->trial); t++)
    if (pp_trial_find_thread (selection->trial, pp_trial_get_thread_id (outside->trial, t)) != PP_THREAD_NONE)
      g_array_append_val (threads, t);
  if (threads->len > 0)
    pp_selection_focus_threads (outside, threads);
  return outside;
}

/* The leaf of @function, one of the selection's, in the trial that has the phases. */
static guint
find_outside (const PpSelection *selection, guint function)
{
  return pp_trial_find_function (get_phased_trial (selection),
                                 pp_trial_get_function (selection->trial, function)->routine->name);
}

gboolean
pp_phase_enter (PpSelection *selection, guint phase, GError **error)
{
  const PpRoutine *routine = pp_trial_get_function (selection->trial, phase)->routine;
  if (routine->kind != PP_KIND_PHASE)
    return pp_fail (error, PP_ERROR_USAGE, _ ("“%s” is not a phase"), routine->name);

  g_autoptr (PpSelection) outside = dup_outside (selection);
  g_autoptr (PpTrial) part
      = dup_phase_trial (outside->trial, pp_trial_find_function (outside->trial, routine->name), error);
  if (part == NULL)
    return FALSE;

  g_autofree char *scope = g_strdup_printf (_ ("Phase: %s"), routine->short_name);
  pp_selection_set_scope (selection, part, scope);
  return TRUE;
}

/* @flat maps the trial's flat functions to the builder's. */
static void
charge_to_phases (PpRemap *remap, const PpCallTree *tree, const guint8 *chosen, const guint *flat)
{
  guint n;
  const PpCallNode *nodes = pp_call_tree_get_nodes (tree, &n);
  g_autofree guint *phase_below = g_new (guint, n);
  g_autoptr (PpPairs) first_alike = pp_pairs_new (n);
  g_auto (PpAncestry) ancestry = pp_ancestry_init (n);
  for (guint i = 0; i < n; i++)
    {
      const PpCallNode *node = &nodes[i];
      guint phase = node->parent != PP_NONE ? phase_below[node->parent] : PP_NONE;
      phase_below[i] = chosen[node->function] ? node->function : phase;
      gboolean nested
          = pp_ancestry_visit (&ancestry, node->depth, pp_pairs_intern (first_alike, phase, node->function, i));
      if (phase == PP_NONE || node->row == PP_NONE)
        continue;
      guint path = pp_builder_add_path (remap->builder, flat[phase], flat[node->function], pp_span ("TAU_CALLPATH"));
      pp_remap_add (remap, (PpTerm){ path, node->row, node->call_share, node->share, nested ? 0 : node->share,
                                     node->flags & PP_NODE_FOLDED ? PP_TAKE_EXCLUSIVE : PP_TAKE_BOTH });
    }
}

PpTrial *
pp_phases_convert (const PpTrial *trial, const guint *phases, guint n_phases, GError **error)
{
  g_autoptr (PpSelection) selection = pp_selection_new (trial);
  selection->layers = PP_LAYER_TIMERS;
  g_autoptr (PpCallTree) tree = pp_call_tree_new (selection, error);
  if (tree == NULL)
    return NULL;

  guint n_functions = pp_trial_get_n_functions (trial), n_nodes;
  const PpCallNode *nodes = pp_call_tree_get_nodes (tree, &n_nodes);
  g_autofree guint8 *chosen = g_new0 (guint8, n_functions);
  for (guint i = 0; i < n_phases; i++)
    chosen[pp_trial_get_function (trial, phases[i])->leaf] = TRUE;
  for (guint i = 0; i < n_nodes; i = nodes[i].end)
    chosen[nodes[i].function] |= nodes[i].end > i + 1;

  g_auto (PpRemap) remap = pp_remap_init (trial, TRUE);
  g_autofree guint *flat = g_new0 (guint, n_functions);
  for (guint f = 0; f < n_functions; f++)
    {
      const PpFunction *function = pp_trial_get_function (trial, f);
      if (function->depth > 1)
        continue;
      chosen[f] |= is_phase (trial, f);
      flat[f] = pp_builder_copy_function (remap.builder, trial, f);
      if (chosen[f])
        pp_builder_add_function (remap.builder, pp_span (function->routine->name), pp_span ("TAU_PHASE"));
      pp_remap_add (&remap, pp_term (flat[f], f));
    }
  charge_to_phases (&remap, tree, chosen, flat);
  g_autofree char *name = g_strdup_printf (_ ("%s (phases)"), pp_trial_get_name (trial));
  return pp_remap_finish (&remap, name, error);
}

guint
pp_phases_get_subject (const PpSelection *selection)
{
  const PpTrial *trial = get_phased_trial (selection);
  guint subject = selection->function != PP_NONE ? find_outside (selection, selection->function) : PP_NONE;
  if (subject == PP_NONE || is_phase (trial, subject))
    return PP_NONE;
  for (guint f = 0; f < pp_trial_get_n_measured (trial); f++)
    if (pp_trial_get_function (trial, f)->leaf == subject && get_phase_of (trial, f) != PP_NONE)
      return subject;
  return PP_NONE;
}

/* The selection's phase with the most inclusive time, as a function of the trial that has the phases. */
static guint
find_current_phase (const PpSelection *selection)
{
  g_autoptr (GArray) phases = pp_phases_list (selection->trial);
  g_autofree double *inclusive = pp_trial_dup_by_function (
      selection->trial, PP_THREAD_MEAN, (PpMeasure){ pp_trial_get_main_metric (selection->trial), PP_VALUE_INCLUSIVE });
  pp_sort_indices ((guint *)phases->data, phases->len, inclusive, TRUE);
  return phases->len > 0 ? find_outside (selection, g_array_index (phases, guint, 0)) : PP_NONE;
}

/* Indexed by phase: the row that has its numbers, or PP_NONE. */
static guint *
dup_rows (const PpSelection *selection, guint subject)
{
  const PpTrial *trial = get_phased_trial (selection);
  guint n = pp_trial_get_n_functions (trial), current = subject == PP_NONE ? find_current_phase (selection) : PP_NONE;
  guint *rows = pp_none_new (n);

  gboolean found = FALSE;
  for (guint f = 0; f < pp_trial_get_n_measured (trial); f++)
    {
      guint phase = get_phase_of (trial, f), leaf = pp_trial_get_function (trial, f)->leaf;
      if (phase == PP_NONE || !(leaf == subject || (phase == current && is_phase (trial, leaf))))
        continue;
      rows[leaf == subject ? phase : leaf] = f;
      found = TRUE;
    }
  for (guint f = 0; f < n && !found; f++)
    rows[f] = f;
  return rows;
}

static PpTable *
new_table (const PpTrial *trial, guint subject, const PpMetric *metric)
{
  g_autofree char *title
      = subject == PP_NONE
            ? g_strdup (_ ("Phases"))
            : g_strdup_printf (_ ("%s over the phases"), pp_trial_get_function (trial, subject)->routine->short_name);
  PpTable *table = pp_table_new (trial, title);
  pp_table_add_column (table, "phase", _ ("Phase"), PP_CELL_FUNCTION, NULL, 0);
  pp_table_add_column (table, "calls", _ ("Calls"), PP_CELL_NUMBER, &pp_unit_plain, 0);
  pp_table_add_column (table, "exclusive", _ ("Exclusive"), PP_CELL_NUMBER, &metric->unit, PP_TABLE_BAR);
  pp_table_add_column (table, "inclusive", _ ("Inclusive"), PP_CELL_NUMBER, &metric->unit, PP_TABLE_BAR);
  pp_table_add_column (table, "percent", subject == PP_NONE ? _ ("Share") : _ ("Of the Phase"), PP_CELL_NUMBER,
                       &pp_unit_percent, 0);
  return table;
}

PpTable *
pp_phases_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  g_autoptr (PpSelection) outside = is_inside (selection) ? dup_outside (selection) : pp_selection_copy (selection);
  const PpTrial *trial = outside->trial;
  g_autoptr (GArray) phases = pp_phases_list (trial);
  if (phases->len == 0)
    {
      pp_fail_unmeasured (
          selection->trial, error,
          _ ("This run has no phases. Mark them with TAU_PHASE in a program built with -PROFILEPHASE, or run it "
             "with TAU_CALLPATH=1 and use File → Convert to Phase Profile."));
      return NULL;
    }

  int thread = selection->thread;
  guint metric = outside->measure.metric;
  guint subject = pp_phases_get_subject (selection);
  g_autofree guint *rows = dup_rows (selection, subject);
  g_autofree double *calls = pp_trial_dup_by_function (trial, thread, (PpMeasure){ metric, PP_VALUE_CALLS });
  g_autofree double *exclusive = pp_trial_dup_by_function (trial, thread, (PpMeasure){ metric, PP_VALUE_EXCLUSIVE });
  g_autofree double *inclusive = pp_trial_dup_by_function (trial, thread, (PpMeasure){ metric, PP_VALUE_INCLUSIVE });
  gboolean additive = pp_trial_get_metric (trial, metric)->unit.additive && !pp_thread_is_deviation (thread);
  double whole = pp_trial_get_whole (selection->trial, thread, selection->measure.metric);

  PpTable *table = new_table (trial, subject, pp_trial_get_metric (trial, metric));
  for (guint i = 0; i < phases->len; i++)
    {
      guint phase = g_array_index (phases, guint, i), row = rows[phase];
      if (row == PP_NONE || (isnan (calls[row]) && isnan (inclusive[row])))
        continue;
      double of = subject != PP_NONE ? inclusive[phase] : whole;
      const double cells[]
          = { phase, calls[row], exclusive[row], inclusive[row], additive && of > 0 ? 100 * inclusive[row] / of : NAN };
      pp_table_add_numbers (table, cells);
    }
  return table;
}
