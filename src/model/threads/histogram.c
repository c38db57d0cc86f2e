#include "model/threads/histogram.h"

#define N_NAMED_MEMBERS 6

static guint
find_bin (const PpHistogram *self, double value)
{
  if (!isfinite (value))
    return PP_NONE;
  double position = (value - self->min) * self->n_bins / (self->max - self->min);
  return position > 0 ? MIN (position, self->n_bins - 1) : 0;
}

PpHistogram *
pp_histogram_new (const PpSelection *selection, GError **error)
{
  if (!pp_trial_require_threads (selection->trial, error))
    return NULL;
  guint function = pp_selection_require_function (selection, error);
  if (function == PP_NONE)
    return NULL;

  guint n_threads = pp_trial_get_n_threads (selection->trial);
  g_autoptr (PpHistogram) self = g_new0 (PpHistogram, 1);
  self->function = function;
  self->values = pp_selection_dup_shown_by_thread (selection, function);
  self->n_present = pp_values_get_range (self->values, n_threads, &self->min, &self->max);
  if (self->n_present == 0)
    {
      pp_selection_fail_absent (selection, function, error);
      return NULL;
    }

  double wanted = pp_selection_get_number (selection, "bins", PP_HISTOGRAM_DEFAULT_BINS);
  self->n_bins = self->max > self->min && wanted > 1 ? MIN (wanted, PP_HISTOGRAM_MAX_BINS) : 1;
  self->mean = pp_trial_get_value (selection->trial, PP_THREAD_MEAN_PRESENT, function, selection->measure)
               * pp_selection_get_shown_factor (selection, PP_THREAD_MEAN);
  for (guint thread = 0; thread < n_threads; thread++)
    {
      guint bin = find_bin (self, self->values[thread]);
      if (bin != PP_NONE)
        self->counts[bin]++;
    }
  return g_steal_pointer (&self);
}

void
pp_histogram_free (PpHistogram *self)
{
  if (self == NULL)
    return;
  g_free (self->values);
  g_free (self);
}

double
pp_histogram_get_edge (const PpHistogram *self, guint bin)
{
  return self->min + (self->max - self->min) * bin / self->n_bins;
}

GArray *
pp_histogram_dup_threads (const PpHistogram *self, const PpTrial *trial, guint bin, guint limit)
{
  guint n_threads = pp_trial_get_n_threads (trial), wanted = MIN (limit, self->counts[bin]);
  GArray *threads = g_array_sized_new (FALSE, FALSE, sizeof (guint), wanted);
  for (guint thread = 0; thread < n_threads && threads->len < wanted; thread++)
    if (find_bin (self, self->values[thread]) == bin)
      g_array_append_val (threads, thread);
  return threads;
}

char *
pp_histogram_dup_members (const PpHistogram *self, const PpTrial *trial, guint bin)
{
  g_autoptr (GArray) threads = pp_histogram_dup_threads (self, trial, bin, N_NAMED_MEMBERS);
  GString *out = g_string_new (NULL);
  for (guint i = 0; i < threads->len; i++)
    {
      g_autofree char *label = pp_trial_dup_thread_label (trial, g_array_index (threads, guint, i));
      g_string_append_printf (out, "%s%s", i > 0 ? "; " : "", label);
    }
  if (self->counts[bin] > threads->len)
    g_string_append (out, "; …");
  return g_string_free (out, FALSE);
}

PpTable *
pp_histogram_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  g_autoptr (PpHistogram) self = pp_histogram_new (selection, error);
  if (self == NULL)
    return NULL;

  PpUnit unit = pp_selection_get_shown_unit (selection);
  g_autofree char *title = pp_trial_dup_function_label (selection->trial, self->function);
  PpTable *table = pp_table_new (selection->trial, title);
  guint from = pp_table_add_column (table, "from", _ ("From"), PP_CELL_NUMBER, &unit, 0);
  guint to = pp_table_add_column (table, "to", _ ("To"), PP_CELL_NUMBER, &unit, 0);
  guint count = pp_table_add_column (table, "threads", _ ("Threads"), PP_CELL_NUMBER, &pp_unit_plain, PP_TABLE_BAR);
  guint members = pp_table_add_column (table, "members", _ ("Which"), PP_CELL_TEXT, NULL, PP_TABLE_PEOPLE);
  for (guint bin = 0; bin < self->n_bins; bin++)
    {
      g_autofree char *names = pp_histogram_dup_members (self, selection->trial, bin);
      pp_table_add_row (table);
      pp_table_set_number (table, from, pp_histogram_get_edge (self, bin));
      pp_table_set_number (table, to, pp_histogram_get_edge (self, bin + 1));
      pp_table_set_number (table, count, self->counts[bin]);
      pp_table_set_text (table, members, names);
    }
  return table;
}
