#include "model/analysis/scaling/scaling.h"

#include "model/analysis/compare/catalog.h"
#include "model/analysis/compare/runs.h"
#include "model/query/ranking.h"
#include "model/table/sort.h"
#include "model/text.h"

/* NAN unless the whole value is a positive number. */
static double
read_size (const PpTrial *run, const char *key)
{
  if (key == NULL)
    return pp_trial_get_population (run);
  const char *text = pp_trial_lookup_metadata (run, pp_trial_get_n_threads (run) > 0 ? 0 : PP_THREAD_MEAN, key);
  char *end = NULL;
  double size = text != NULL ? g_ascii_strtod (text, &end) : NAN;
  return isfinite (size) && size > 0 && pp_span_trim (pp_span (end)).length == 0 ? size : NAN;
}

static gboolean
varies_in_all (const PpSelection *selection, const char *key)
{
  gboolean varies = FALSE;
  for (guint r = 0; r < pp_selection_get_n_runs (selection); r++)
    {
      double size = read_size (pp_selection_get_run (selection, r), key);
      if (isnan (size))
        return FALSE;
      varies |= size != read_size (pp_selection_get_run (selection, 0), key);
    }
  return varies;
}

GStrv
pp_scaling_list_keys (const PpSelection *selection)
{
  guint n;
  const PpAttribute *const *attributes = pp_trial_get_metadata (pp_selection_get_run (selection, 0), &n);
  g_autoptr (GStrvBuilder) keys = g_strv_builder_new ();
  for (guint i = 0; i < n; i++)
    if (varies_in_all (selection, attributes[i]->key))
      g_strv_builder_add (keys, attributes[i]->key);
  return g_strv_builder_end (keys);
}

/* PerfExplorer's time of a run: the largest inclusive value on the mean of the threads that have it. Where the
 * routines have no common root, their sum is larger, and right. */
static double
get_run_time (const PpSelection *run)
{
  PpMeasure inclusive = { run->measure.metric, PP_VALUE_INCLUSIVE };
  const PpStats *stats = pp_trial_get_stats (run->trial, inclusive);
  double time = pp_trial_get_whole (run->trial, PP_THREAD_MEAN, inclusive.metric);
  for (guint f = 0; f < pp_trial_get_n_measured (run->trial); f++)
    if (pp_trial_get_function (run->trial, f)->layer == PP_LAYER_TIMERS)
      time = fmax (time, stats[f].mean);
  return time;
}

static int
compare_sizes (gconstpointer a, gconstpointer b, gpointer key)
{
  double x = read_size ((*(PpSelection *const *)a)->trial, key), y = read_size ((*(PpSelection *const *)b)->trial, key);
  return (x > y) - (x < y);
}

static gboolean
list_runs (PpScaling *self, const PpSelection *selection, GError **error)
{
  PpSelection wanted = *selection;
  wanted.thread = PP_THREAD_MEAN;
  wanted.measure.value = PP_VALUE_EXCLUSIVE;
  wanted.layers = pp_selection_get_stacked_layer (selection);
  for (guint r = 0; r < pp_selection_get_n_runs (selection); r++)
    {
      const PpTrial *run = pp_selection_get_run (selection, r);
      if (isnan (read_size (run, self->against)))
        return pp_fail (error, PP_ERROR_NO_DATA, _ ("The metadata of “%s” has no positive number for “%s”."),
                        pp_trial_get_name (run), self->against);
      PpSelection *moved = pp_selection_dup_for_run (&wanted, run, error);
      if (moved == NULL)
        return FALSE;
      g_ptr_array_add (self->runs, moved);
    }
  g_ptr_array_sort_with_data (self->runs, compare_sizes, self->against);
  return TRUE;
}

static void
find_points (PpScaling *self)
{
  self->points = g_new0 (PpScalingPoint, self->runs->len);
  PpStats times = PP_NO_STATS;
  for (guint r = 0; r < self->runs->len; r++)
    {
      const PpSelection *run = self->runs->pdata[r];
      double size = read_size (run->trial, self->against);
      if (r == 0 || size != self->points[self->n_points - 1].size)
        {
          self->points[self->n_points++].size = size;
          times = PP_NO_STATS;
        }

      PpScalingPoint *point = &self->points[self->n_points - 1];
      pp_stats_add (&times, get_run_time (run), r);
      point->n_runs++;
      point->threads += (pp_trial_get_population (run->trial) - point->threads) / point->n_runs;
      point->time = times.mean;
      point->min = times.min;
      point->max = times.max;
      point->deviation = times.n > 1 ? sqrt (times.squares / (times.n - 1)) : NAN;
    }
}

/* Parts */

static void
clear_part (gpointer data)
{
  PpScalingPart *part = data;
  g_free (part->label);
  g_free (part->values);
}

static GArray *
parts_new (void)
{
  GArray *parts = g_array_new (FALSE, TRUE, sizeof (PpScalingPart));
  g_array_set_clear_func (parts, clear_part);
  return parts;
}

static PpScalingPart *
add_to_part (const PpScaling *self, GArray *parts, guint index, guint point, double value)
{
  if (index >= parts->len)
    g_array_set_size (parts, index + 1);
  PpScalingPart *part = &g_array_index (parts, PpScalingPart, index);
  if (part->values == NULL)
    *part = (PpScalingPart){ .function = PP_NONE, .values = pp_missing_new (self->n_points) };
  pp_accumulate (&part->values[point], value / self->points[point].n_runs);
  return part;
}

static void
add_routines (PpScaling *self, PpCatalog *catalog, const PpSelection *run, guint point)
{
  g_autofree guint *entries = pp_catalog_add (catalog, run->trial);
  g_autoptr (GArray) ranked = pp_rank_functions (run);
  for (guint i = 0; i < ranked->len; i++)
    {
      const PpRanked *row = &g_array_index (ranked, PpRanked, i);
      PpScalingPart *part = add_to_part (self, self->routines, entries[row->index], point, row->value);
      g_free (part->label);
      *part = (PpScalingPart){ pp_trial_dup_function_label (run->trial, row->index), run->trial, row->index,
                               part->values };
    }
}

static void
add_groups (PpScaling *self, GHashTable *indices, const PpSelection *run, guint point)
{
  g_autofree double *values = pp_trial_dup_by_function (run->trial, PP_THREAD_MEAN, run->measure);
  for (guint f = 0; f < pp_trial_get_n_measured (run->trial); f++)
    {
      const PpFunction *function = pp_trial_get_function (run->trial, f);
      for (const guint *group = function->groups; function->layer & run->layers && *group != PP_NONE; group++)
        {
          const char *name = pp_trial_get_group_name (run->trial, *group);
          if (!g_hash_table_contains (indices, name))
            g_hash_table_insert (indices, (gpointer)name, GUINT_TO_POINTER (self->groups->len));
          guint index = GPOINTER_TO_UINT (g_hash_table_lookup (indices, name));
          PpScalingPart *part = add_to_part (self, self->groups, index, point, values[f]);
          part->label = part->label != NULL ? part->label : pp_text_dup_printable (name);
        }
    }
}

static double
get_largest_share (const PpScaling *self, const PpScalingPart *part)
{
  double share = 0;
  for (guint p = 0; p < self->n_points; p++)
    share = fmax (share, part->values[p] / self->points[p].time);
  return share;
}

static int
compare_shares (gconstpointer a, gconstpointer b, gpointer self)
{
  const PpScalingPart *first = a, *second = b;
  double x = first->values != NULL ? get_largest_share (self, first) : -1;
  double y = second->values != NULL ? get_largest_share (self, second) : -1;
  return (x < y) - (x > y);
}

/* Entries of other layers leave gaps, which sort last. */
static void
sort_parts (PpScaling *self, GArray *parts)
{
  g_array_sort_with_data (parts, compare_shares, self);
  while (parts->len > 0 && g_array_index (parts, PpScalingPart, parts->len - 1).values == NULL)
    g_array_set_size (parts, parts->len - 1);
}

static void
find_parts (PpScaling *self)
{
  g_autoptr (PpCatalog) catalog = pp_catalog_new (0);
  g_autoptr (GHashTable) group_indices = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint p = 0, r = 0; p < self->n_points; p++)
    for (guint end = r + self->points[p].n_runs; r < end; r++)
      {
        add_routines (self, catalog, self->runs->pdata[r], p);
        add_groups (self, group_indices, self->runs->pdata[r], p);
      }
  sort_parts (self, self->routines);
  sort_parts (self, self->groups);
}

static gboolean
check_series (const PpScaling *self, GError **error)
{
  if (!self->unit.additive)
    return pp_fail (error, PP_ERROR_NO_DATA, _ ("“%s” is a rate. Scaling takes a time or a count."), self->metric);
  if (self->runs->len < 2)
    return pp_fail (error, PP_ERROR_NO_DATA, _ ("Scaling takes several runs of different sizes. Open them together."));
  if (self->n_points < 2)
    return pp_fail (error, PP_ERROR_NO_DATA,
                    _ ("All these runs have the same size. Add others, or chart them against a metadata key."));
  return TRUE;
}

PpScaling *
pp_scaling_new (const PpSelection *selection, GError **error)
{
  const char *against = pp_selection_get_option (selection, "against", "");
  const PpMetric *metric = pp_trial_get_metric (selection->trial, selection->measure.metric);
  g_autoptr (PpScaling) self = g_new (PpScaling, 1);
  *self = (PpScaling){
    .weak = g_str_equal (pp_selection_get_option (selection, "scaling", "strong"), "weak"),
    .against = *against != '\0' ? g_strdup (against) : NULL,
    .metric = pp_text_dup_printable (metric->name),
    .unit = metric->unit,
    .routines = parts_new (),
    .groups = parts_new (),
    .runs = g_ptr_array_new_with_free_func ((GDestroyNotify)pp_selection_free),
  };
  if (!list_runs (self, selection, error))
    return NULL;
  find_points (self);
  if (!check_series (self, error))
    return NULL;
  find_parts (self);
  return g_steal_pointer (&self);
}

void
pp_scaling_free (PpScaling *self)
{
  g_free (self->against);
  g_free (self->metric);
  g_free (self->points);
  g_array_unref (self->routines);
  g_array_unref (self->groups);
  g_ptr_array_unref (self->runs);
  g_free (self);
}

/* Formulas */

double
pp_scaling_get_ideal (const PpScaling *self, guint point, double first)
{
  return self->weak ? first : first * self->points[0].size / self->points[point].size;
}

double
pp_scaling_get_efficiency (const PpScaling *self, guint point, double first, double value)
{
  return first > 0 && value > 0 ? pp_scaling_get_ideal (self, point, first) / value : NAN;
}

double
pp_scaling_get_speedup (const PpScaling *self, guint point, double first, double value)
{
  double growth = self->weak ? self->points[point].size / self->points[0].size : 1;
  return first > 0 && value > 0 ? growth * first / value : NAN;
}

double
pp_scaling_get_loss (const PpScaling *self, const PpScalingPart *part)
{
  guint last = self->n_points - 1;
  double excess = 0;
  pp_accumulate (&excess, part->values[last]);
  pp_accumulate (&excess, -pp_scaling_get_ideal (self, last, part->values[0]));
  return self->points[last].time > 0 ? excess / self->points[last].time : NAN;
}

guint *
pp_scaling_dup_loss_order (const PpScaling *self)
{
  guint n = self->routines->len;
  g_autofree double *losses = g_new (double, n + 1);
  for (guint i = 0; i < n; i++)
    losses[i] = pp_scaling_get_loss (self, &g_array_index (self->routines, PpScalingPart, i));
  return pp_sort_dup_order (losses, n, TRUE);
}

const char *
pp_scaling_get_size_label (const PpScaling *self)
{
  return self->against != NULL ? self->against : _ ("Threads");
}

char *
pp_scaling_describe (const PpScaling *self)
{
  return g_strdup_printf (self->weak ? _ ("Weak scaling of %s · %u runs") : _ ("Strong scaling of %s · %u runs"),
                          self->metric, self->runs->len);
}
