#include "io/other/folded.h"

#include "model/calls/tree/tree.h"
#include "model/query/values.h"
#include "model/text.h"

static void
append_frame (GString *line, const PpTrial *trial, guint function)
{
  const PpRoutine *routine = pp_trial_get_function (trial, function)->routine;
  g_autofree char *name = pp_text_dup_printable (routine->plain_name);
  g_string_append (line, line->len > 0 ? ";" : "");
  g_string_append (line, g_strdelimit (name, ";", ':'));
  g_string_append (line, routine->kind == PP_KIND_KERNEL ? PP_FOLDED_KERNEL_MARK : "");
}

/* Not all tools read fractions. */
static void
write_stack (PpOutput *output, GString *text, const GString *stack, double value)
{
  if (isfinite (value) && value >= 0.5)
    g_string_append_printf (text, "%s %.0f\n", stack->str, round (value));
  pp_output_drain (output, text);
}

static void
write_tree (PpOutput *output, GString *text, const PpTrial *trial, const PpCallTree *tree)
{
  guint n;
  const PpCallNode *nodes = pp_call_tree_get_nodes (tree, &n);
  g_autofree double *weights = pp_call_tree_dup_weights (tree);
  g_autofree gsize *lengths = g_new (gsize, n);
  g_autoptr (GString) stack = g_string_new (NULL);
  for (guint i = 0; i < n; i++)
    {
      g_string_truncate (stack, nodes[i].parent != PP_NONE ? lengths[nodes[i].parent] : 0);
      append_frame (stack, trial, nodes[i].function);
      lengths[i] = stack->len;

      double own = weights[i];
      for (guint child = i + 1; child < nodes[i].end; child = nodes[child].end)
        pp_accumulate (&own, -weights[child]);
      write_stack (output, text, stack, own);
    }
}

static void
write_flat (PpOutput *output, GString *text, const PpSelection *selection)
{
  const PpTrial *trial = selection->trial;
  PpLayer layers = pp_selection_get_stacked_layer (selection);
  g_autofree double *values = pp_trial_dup_by_function (trial, selection->thread,
                                                        (PpMeasure){ selection->measure.metric, PP_VALUE_EXCLUSIVE });
  g_autoptr (GString) stack = g_string_new (NULL);
  for (guint f = 0; f < pp_trial_get_n_measured (trial); f++)
    if (pp_trial_get_function (trial, f)->layer & layers)
      {
        append_frame (g_string_truncate (stack, 0), trial, f);
        write_stack (output, text, stack, values[f]);
      }
}

gboolean
pp_save_folded (const PpSelection *selection, const char *path, const PpSaveOptions *options, GError **error)
{
  if (!pp_trial_get_metric (selection->trial, selection->measure.metric)->unit.additive
      || selection->thread < PP_THREAD_TOTAL)
    return pp_fail (
        error, PP_ERROR_USAGE,
        _ ("Folded stacks need values that add up: a measured metric, on one thread, the total or the mean"));
  g_autoptr (PpOutput) output = pp_save_open (path, options, error);
  if (output == NULL)
    return FALSE;

  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (PpCallTree) tree = pp_call_tree_new (selection, NULL);
  if (tree != NULL)
    write_tree (output, text, selection->trial, tree);
  else
    write_flat (output, text, selection);
  return pp_output_finish (output, text->str, text->len, error);
}
