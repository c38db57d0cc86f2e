#include "model/threads/threads.h"

#include "model/parallel.h"
#include "model/table/sort.h"
#include "model/text.h"

gboolean
pp_trial_require_threads (const PpTrial *self, GError **error)
{
  return pp_trial_get_n_threads (self) > 0
         || pp_fail (error, PP_ERROR_NO_DATA,
                     _ ("This run has only statistics over its threads. To see single threads, rerun it without "
                        "TAU_SUMMARY=1."));
}

GArray *
pp_rank_largest (const PpSelection *selection, int thread)
{
  PpSelection by_value = *selection;
  by_value.thread = thread;
  by_value.sort = PP_SORT_VALUE;
  by_value.reverse = FALSE;
  return pp_rank_functions (&by_value);
}

gboolean
pp_selection_fail_empty (const PpSelection *self, GError **error)
{
  if (pp_selection_is_searching (self))
    return pp_fail (error, PP_ERROR_NO_DATA, _ ("No function matches “%s”."), self->search);
  if (self->filter != NULL)
    return pp_fail (error, PP_ERROR_NO_DATA, _ ("All functions are hidden. The Function Legend shows them again."));
  return pp_fail (error, PP_ERROR_NO_DATA, _ ("No function has this value here. Try another thread or metric."));
}

gboolean
pp_selection_fail_absent (const PpSelection *self, guint function, GError **error)
{
  g_autofree char *label = pp_trial_dup_function_label (self->trial, function);
  return pp_fail (error, PP_ERROR_NO_DATA, _ ("None of these threads has a value for %s."), label);
}

guint
pp_selection_require_function (const PpSelection *self, GError **error)
{
  guint function = pp_selection_get_function_or_top (self);
  if (function == PP_NONE)
    pp_selection_fail_empty (self, error);
  return function;
}

gboolean
pp_selection_has_percent (const PpSelection *self)
{
  return pp_trial_has_percent (self->trial, self->measure);
}

gboolean
pp_selection_shows_percent (const PpSelection *self)
{
  return self->percent && pp_selection_has_percent (self);
}

PpUnit
pp_selection_get_shown_unit (const PpSelection *self)
{
  return pp_selection_shows_percent (self) ? pp_unit_percent : pp_selection_get_unit (self);
}

double
pp_selection_get_shown_factor (const PpSelection *self, int thread)
{
  if (!pp_selection_shows_percent (self))
    return 1;
  double whole = pp_trial_get_whole (self->trial, thread, self->measure.metric);
  return whole > 0 ? 100 / whole : NAN;
}

double *
pp_selection_dup_shown_by_thread (const PpSelection *self, guint function)
{
  return pp_selection_shows_percent (self) ? pp_trial_dup_percent_by_thread (self->trial, function, self->measure)
                                           : pp_trial_dup_by_thread (self->trial, function, self->measure);
}

guint
pp_values_get_range (const double *values, guint n, double *min, double *max)
{
  guint n_finite = 0;
  *min = INFINITY;
  *max = -INFINITY;
  for (guint i = 0; i < n; i++)
    if (isfinite (values[i]))
      {
        *min = MIN (*min, values[i]);
        *max = MAX (*max, values[i]);
        n_finite++;
      }
  return n_finite;
}

GPtrArray *
pp_trial_dup_scratches (const PpTrial *self)
{
  GPtrArray *scratches = g_ptr_array_new_with_free_func (g_free);
  for (guint worker = 0; worker < pp_parallel_get_jobs (); worker++)
    g_ptr_array_add (scratches, g_new (double, pp_trial_get_n_functions (self)));
  return scratches;
}

GArray *
pp_threads_search (const PpSelection *selection, const GArray *threads)
{
  GArray *found = g_array_new (FALSE, FALSE, sizeof (PpRanked));
  for (guint i = 0; pp_selection_is_searching (selection) && i < threads->len; i++)
    {
      const PpRanked *row = &g_array_index (threads, PpRanked, i);
      const char *host = pp_trial_get_host (selection->trial, row->index);
      g_autofree char *label = pp_trial_dup_thread_label (selection->trial, row->index);
      if (pp_text_contains (label, selection->search) || (host != NULL && pp_text_contains (host, selection->search)))
        g_array_append_vals (found, row, 1);
    }
  return found;
}

PpThreadOrder
pp_selection_get_thread_order (const PpSelection *self)
{
  const char *key = pp_selection_get_option (self, "thread-order", "rank");
  return g_str_equal (key, "value") ? PP_ORDER_VALUE : g_str_equal (key, "host") ? PP_ORDER_HOST : PP_ORDER_RANK;
}

const char *
pp_trial_get_host (const PpTrial *self, int thread)
{
  const char *host = pp_trial_lookup_metadata (self, thread, "Hostname");
  return host != NULL ? host : pp_trial_lookup_metadata (self, thread, "Node Name");
}

/* Indexed by thread: the place of its host's name, with "n9" before "n10". */
static double *
dup_host_places (const PpTrial *trial)
{
  guint n_threads = pp_trial_get_n_threads (trial), n_hosts;
  g_autofree const char **hosts = g_new (const char *, n_threads);
  g_autoptr (GHashTable) places = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint thread = 0; thread < n_threads; thread++)
    if ((hosts[thread] = pp_trial_get_host (trial, thread)) != NULL)
      g_hash_table_insert (places, (gpointer)hosts[thread], NULL);

  g_autofree gpointer *names = g_hash_table_get_keys_as_array (places, &n_hosts);
  qsort (names, n_hosts, sizeof *names, pp_text_compare_numbered);
  for (guint i = 0; i < n_hosts; i++)
    g_hash_table_insert (places, names[i], GUINT_TO_POINTER (i));

  double *keys = pp_missing_new (n_threads);
  for (guint thread = 0; thread < n_threads; thread++)
    if (hosts[thread] != NULL)
      keys[thread] = GPOINTER_TO_UINT (g_hash_table_lookup (places, hosts[thread]));
  return keys;
}

guint *
pp_trial_dup_thread_order (const PpTrial *self, PpThreadOrder order, const double *values)
{
  guint n_threads = pp_trial_get_n_threads (self);
  if (order == PP_ORDER_RANK)
    return pp_indices_new (n_threads);
  g_autofree double *places = order == PP_ORDER_HOST ? dup_host_places (self) : NULL;
  return pp_sort_dup_order (order == PP_ORDER_HOST ? places : values, n_threads, order == PP_ORDER_VALUE);
}

guint
pp_threads_find_outlier (const guint *threads, guint n, const double *values, double usual)
{
  guint outlier = threads[0];
  double furthest = -1;
  for (guint i = 0; i < n; i++)
    if (fabs (values[threads[i]] - usual) > furthest)
      {
        outlier = threads[i];
        furthest = fabs (values[outlier] - usual);
      }
  return outlier;
}
