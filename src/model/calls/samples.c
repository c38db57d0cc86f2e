#include "model/calls/samples.h"

#include "model/calls/paths/paths.h"
#include "model/calls/paths/remap.h"
#include "model/cube/profiler.h"

/* An unwound frame is named "[UNWIND] file.line [@] function", after the place that it called. */
#define CALL_SITE_END " [@] "
#define ADDRESS_START " ADDR "

static char *
dup_rolled_name (const PpRoutine *routine, PpRollUp level)
{
  g_autoptr (GString) name = g_string_new (routine->plain_name);
  const char *site_end = strstr (routine->plain_name, CALL_SITE_END);
  if (routine->kind == PP_KIND_UNWIND && site_end != NULL)
    g_string_printf (name, "[UNWIND] %s", site_end + strlen (CALL_SITE_END));
  if (routine->kind == PP_KIND_SAMPLE && level == PP_ROLL_UP_FILE && routine->file != NULL)
    {
      g_autofree char *base = g_path_get_basename (routine->file);
      g_string_printf (name, "[SAMPLE] %s", base);
    }

  const char *address = strstr (name->str, ADDRESS_START);
  if (address != NULL)
    g_string_truncate (name, address - name->str);
  if (routine->file != NULL)
    g_string_append_printf (name, " [{%s}]", routine->file);
  return g_string_free (g_steal_pointer (&name), FALSE);
}

/* The builder's function for each flat one; PP_NONE for a [SUMMARY], which the rolled-up rows replace. */
static void
name_routines (PpRemap *remap, PpRollUp level, guint *targets)
{
  for (guint f = 0; f < pp_trial_get_n_functions (remap->source); f++)
    {
      const PpFunction *function = pp_trial_get_function (remap->source, f);
      PpKind kind = function->routine->kind;
      if (function->depth > 1 || g_str_has_prefix (function->routine->name, "[SUMMARY]"))
        targets[f] = PP_NONE;
      else if (kind == PP_KIND_SAMPLE || kind == PP_KIND_UNWIND)
        {
          g_autofree char *name = dup_rolled_name (function->routine, level);
          g_autofree char *groups = pp_trial_dup_function_groups (remap->source, f, "|");
          targets[f] = pp_builder_add_function (remap->builder, pp_span (name), pp_span (groups));
        }
      else
        targets[f] = pp_builder_copy_function (remap->builder, remap->source, f);
    }
}

/* Two lines of one function can be on the same stack, so its flat row is made of its outermost frames. */
static void
add_unwound_frames (PpRemap *remap, const PpPaths *paths, const guint *targets)
{
  g_autoptr (GHashTable) first_alike = g_hash_table_new (NULL, NULL);
  g_autofree guint *keys = g_new (guint, paths->n);
  for (guint f = 0; f < paths->n; f++)
    {
      gpointer target = GUINT_TO_POINTER (targets[paths->at[f].leaf]);
      keys[f] = PP_NONE;
      if (pp_trial_get_function (remap->source, f)->routine->kind != PP_KIND_UNWIND)
        continue;
      if (!g_hash_table_contains (first_alike, target))
        g_hash_table_insert (first_alike, target, GUINT_TO_POINTER (f));
      keys[f] = GPOINTER_TO_UINT (g_hash_table_lookup (first_alike, target));
    }

  g_autofree guint8 *repeats = pp_paths_dup_repeats (paths, keys, paths->n);
  for (guint f = 0; f < paths->n; f++)
    if (keys[f] != PP_NONE && paths->at[f].depth > 1 && !repeats[f])
      pp_remap_add (remap, pp_term (targets[paths->at[f].leaf], f));
}

PpTrial *
pp_samples_roll_up (const PpTrial *trial, PpRollUp level, GError **error)
{
  if (!(pp_trial_get_layers (trial) & PP_LAYER_SAMPLES))
    {
      pp_fail_unmeasured (trial, error, _ ("This run has no samples. Run the program again with TAU_SAMPLING=1."));
      return NULL;
    }

  g_auto (PpRemap) remap = pp_remap_init (trial, TRUE);
  g_autoptr (PpPaths) paths = pp_paths_new (trial);
  g_autofree guint *targets = g_new (guint, paths->n);
  name_routines (&remap, level, targets);
  for (guint i = 0; i < paths->n; i++)
    {
      guint f = paths->order[i];
      const PpFunction *function = pp_trial_get_function (trial, f);
      if (function->depth > 1)
        targets[f] = targets[function->parent];
      if (targets[f] == PP_NONE || targets[function->leaf] == PP_NONE)
        continue;
      if (function->depth > 1)
        {
          g_autofree char *groups = pp_trial_dup_function_groups (trial, f, "|");
          targets[f] = pp_builder_add_path (remap.builder, targets[f], targets[function->leaf], pp_span (groups));
        }
      if (function->depth > 1 || function->routine->kind != PP_KIND_UNWIND)
        pp_remap_add (&remap, pp_term (targets[f], f));
    }
  add_unwound_frames (&remap, paths, targets);
  return pp_remap_finish (&remap, pp_trial_get_name (trial), error);
}

static gboolean
is_same_file (const char *a, const char *b)
{
  while (g_str_has_prefix (a, "./"))
    a += 2;
  while (g_str_has_prefix (b, "./"))
    b += 2;
  const char *longer = strlen (a) > strlen (b) ? a : b, *shorter = longer == a ? b : a;
  gsize extra = strlen (longer) - strlen (shorter);
  return g_str_has_suffix (longer, shorter) && (extra == 0 || longer[extra - 1] == '/');
}

static int
compare_lines (gconstpointer a, gconstpointer b, gpointer trial)
{
  guint line_a = pp_trial_get_function (trial, *(const guint *)a)->routine->line;
  guint line_b = pp_trial_get_function (trial, *(const guint *)b)->routine->line;
  return (line_a > line_b) - (line_a < line_b);
}

GArray *
pp_samples_list_lines (const PpSelection *selection, const char *file)
{
  const PpTrial *trial = selection->trial;
  g_autoptr (GArray) functions = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint f = 0; f < pp_trial_get_n_measured (trial); f++)
    {
      const PpFunction *function = pp_trial_get_function (trial, f);
      const PpRoutine *routine = function->routine;
      if (function->layer == PP_LAYER_SAMPLES && routine->line > 0 && routine->file != NULL
          && is_same_file (routine->file, file))
        g_array_append_val (functions, f);
    }
  g_array_sort_with_data (functions, compare_lines, selection->trial);

  /* Inlining gives one line a row for each function that it ended up in. */
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (PpSums) sums = pp_sums_new (trial);
  for (guint i = 0; i < functions->len; i++)
    {
      guint f = g_array_index (functions, guint, i), line = pp_trial_get_function (trial, f)->routine->line;
      if (numbers->len == 0 || g_array_index (numbers, guint, numbers->len - 1) != line)
        g_array_append_val (numbers, line);
      pp_sums_add (sums, pp_term (numbers->len - 1, f));
    }
  pp_sums_finish (sums, numbers->len);

  guint metric = selection->measure.metric;
  g_autofree double *values = pp_sums_dup_values (sums, selection->thread, (PpMeasure){ metric, PP_VALUE_EXCLUSIVE });
  g_autofree double *counts = pp_sums_dup_values (sums, selection->thread, (PpMeasure){ metric, PP_VALUE_CALLS });
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (PpSampledLine));
  for (guint i = 0; i < numbers->len; i++)
    {
      PpSampledLine line = { g_array_index (numbers, guint, i), values[i], counts[i] };
      if (!isnan (line.value) || !isnan (line.samples))
        g_array_append_val (lines, line);
    }
  return lines;
}
