#include "model/events/events.h"

#include "model/cube/profiler.h"
#include "model/table/sort.h"
#include "model/text.h"

#define GROUP_TAG "[GROUP="

const char *const pp_statistic_choices[] = {
  "total", N_ ("Total"), "samples", N_ ("Samples"),   "min", N_ ("Min"), "max", N_ ("Max"),
  "mean",  N_ ("Mean"),  "stddev",  N_ ("Std. Dev."), NULL,
};

PpStatistic
pp_selection_get_statistic (const PpSelection *self, const char *option, PpStatistic fallback)
{
  const char *key = pp_selection_get_option (self, option, "");
  for (PpStatistic statistic = 0; statistic < PP_N_STATISTICS; statistic++)
    if (g_str_equal (key, pp_statistic_choices[2 * statistic]))
      return statistic;
  return fallback;
}

const char *
pp_statistic_get_label (PpStatistic statistic)
{
  return _ (pp_statistic_choices[2 * statistic + 1]);
}

double
pp_samples_get_statistic (const PpSamples *self, PpStatistic statistic)
{
  if (!(self->count > 0))
    return NAN;
  const double values[] = {
    [PP_STATISTIC_TOTAL] = self->count * self->mean,
    [PP_STATISTIC_COUNT] = self->count,
    [PP_STATISTIC_MIN] = self->min,
    [PP_STATISTIC_MAX] = self->max,
    [PP_STATISTIC_MEAN] = self->mean,
    [PP_STATISTIC_STDDEV] = pp_samples_get_deviation (self),
  };
  return values[statistic];
}

double
pp_event_get_statistic (const PpTrial *trial, guint event, const PpSamples *samples, PpStatistic statistic)
{
  const char *name = pp_trial_get_event_name (trial, event);
  if (statistic == PP_STATISTIC_TOTAL
      && (g_strstr_len (name, pp_event_split_name (name, NULL), "/s)") != NULL
          || g_str_has_prefix (name, "Memory Utilization (heap, in KB)")))
    return NAN;
  return pp_samples_get_statistic (samples, statistic);
}

PpUnit
pp_event_get_unit (const PpTrial *trial, guint event, PpStatistic statistic)
{
  gboolean is_size = g_str_has_prefix (pp_trial_get_event_name (trial, event), "Message size");
  return is_size && statistic != PP_STATISTIC_COUNT ? pp_unit_bytes : pp_unit_plain;
}

gsize
pp_event_split_name (const char *name, char ***path)
{
  const char *separator = strstr (name, " : ");
  if (path != NULL)
    *path = separator != NULL ? g_strsplit (separator + strlen (" : "), " => ", -1) : NULL;
  return separator != NULL ? (gsize)(separator - name) : strlen (name);
}

char *
pp_event_dup_caller_label (const PpTrial *trial, const char *element)
{
  guint function = pp_trial_find_function (trial, element);
  return g_strdup (function != PP_NONE ? pp_trial_get_function (trial, function)->routine->short_name : element);
}

char *
pp_event_dup_own_label (const PpTrial *trial, guint event)
{
  const char *name = pp_trial_get_event_name (trial, event);
  g_autofree char *own = g_strndup (name, pp_event_split_name (name, NULL));
  char *tag_end = g_str_has_prefix (own, GROUP_TAG) ? strstr (own, "] ") : NULL;
  if (tag_end == NULL)
    return g_steal_pointer (&own);
  *tag_end = '\0';
  return g_strdup_printf ("%s [%s]", tag_end + strlen ("] "), own + strlen (GROUP_TAG));
}

char *
pp_event_dup_label (const PpTrial *trial, guint event)
{
  g_autofree char *own = pp_event_dup_own_label (trial, event);
  GString *label = g_string_new (own);
  g_auto (GStrv) path = NULL;
  pp_event_split_name (pp_trial_get_event_name (trial, event), &path);
  for (guint i = path != NULL ? g_strv_length (path) : 0; i-- > 0;)
    {
      g_autofree char *caller = pp_event_dup_caller_label (trial, path[i]);
      g_string_append_printf (label, " ← %s", caller);
    }
  return g_string_free (label, FALSE);
}

static int
compare_indices (gconstpointer a, gconstpointer b)
{
  return (*(const guint *)a > *(const guint *)b) - (*(const guint *)a < *(const guint *)b);
}

static PpSamples *
dup_samples_by_thread (const PpTrial *trial, guint event)
{
  PpSamples *samples = g_new0 (PpSamples, pp_trial_get_n_threads (trial));
  for (guint thread = 0; thread < pp_trial_get_n_threads (trial); thread++)
    {
      const PpCells *cells = pp_trial_get_cells (trial, thread);
      const guint *found = cells->n_events > 0
                               ? bsearch (&event, cells->events, cells->n_events, sizeof event, compare_indices)
                               : NULL;
      if (found != NULL)
        samples[thread] = cells->samples[found - cells->events];
    }
  return samples;
}

static int
compare_event_names (gconstpointer a, gconstpointer b, gpointer trial)
{
  return strverscmp (pp_trial_get_event_name (trial, *(const guint *)a),
                     pp_trial_get_event_name (trial, *(const guint *)b));
}

static void
rank (PpEventRanking *self, const PpSelection *selection, guint n)
{
  const PpTrial *trial = selection->trial;
  gboolean of_thread = self->event == PP_NONE;
  g_autofree double *values = pp_missing_new (n);
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < n; i++)
    if (self->samples[i].count > 0
        && (!of_thread || selection->search == NULL
            || pp_text_contains (pp_trial_get_event_name (trial, i), selection->search)))
      {
        values[i] = pp_event_get_statistic (trial, of_thread ? i : self->event, &self->samples[i], self->statistic);
        self->min = fmin (self->min, values[i]);
        self->max = fmax (self->max, values[i]);
        PpUnit unit = pp_event_get_unit (trial, of_thread ? i : self->event, self->statistic);
        self->unit = order->len == 0 || unit.label == self->unit.label ? unit : pp_unit_plain;
        g_array_append_val (order, i);
      }

  gboolean by_name = selection->sort == PP_SORT_NAME;
  if (!by_name)
    pp_sort_indices ((guint *)order->data, order->len, values, !selection->reverse);
  else if (of_thread)
    g_array_sort_with_data (order, compare_event_names, (gpointer)trial);
  self->rows = g_array_sized_new (FALSE, FALSE, sizeof (PpRanked), order->len);
  for (guint i = 0; i < order->len; i++)
    {
      guint index = g_array_index (order, guint, by_name && selection->reverse ? order->len - 1 - i : i);
      PpRanked row = { .index = index, .value = values[index] };
      g_array_append_val (self->rows, row);
    }
}

static PpEventRanking *
ranking_new (const PpSelection *selection, guint event, GError **error)
{
  const PpTrial *trial = selection->trial;
  if (event != PP_NONE && !pp_trial_require_threads (trial, error))
    return NULL;

  g_autoptr (PpEventRanking) self = g_new0 (PpEventRanking, 1);
  self->event = event;
  self->statistic = pp_selection_get_statistic (selection, "statistic", PP_STATISTIC_COUNT);
  self->samples
      = event != PP_NONE ? dup_samples_by_thread (trial, event) : pp_trial_dup_samples (trial, selection->thread);
  rank (self, selection, event != PP_NONE ? pp_trial_get_n_threads (trial) : pp_trial_get_n_events (trial));
  if (self->rows->len > 0)
    return g_steal_pointer (&self);

  if (pp_trial_get_n_events (trial) == 0)
    pp_fail_unmeasured (
        trial, error,
        _ ("This run has no user events. A program records them with TAU_EVENT(), and TAU does with settings such "
           "as TAU_TRACK_MESSAGE=1 or TAU_TRACK_HEAP=1."));
  else if (event == PP_NONE && pp_selection_is_searching (selection))
    pp_fail (error, PP_ERROR_NO_DATA, _ ("No user event matches “%s”."), selection->search);
  else
    pp_fail (error, PP_ERROR_NO_DATA, _ ("No samples of user events were recorded here. Try another thread."));
  return NULL;
}

PpEventRanking *
pp_event_ranking_new (const PpSelection *selection, GError **error)
{
  const char *name = pp_selection_get_option (selection, "event", "");
  guint event = *name != '\0' ? pp_trial_find_event (selection->trial, name) : PP_NONE;
  if (*name != '\0' && event == PP_NONE)
    {
      pp_fail (error, PP_ERROR_NO_DATA, _ ("This run has no user event “%s”."), name);
      return NULL;
    }
  return ranking_new (selection, event, error);
}

void
pp_event_ranking_free (PpEventRanking *self)
{
  if (self == NULL)
    return;
  g_free (self->samples);
  g_array_unref (self->rows);
  g_free (self);
}

PpTable *
pp_event_table_new (const PpSelection *selection, const char *subject)
{
  g_autofree char *thread = pp_trial_dup_thread_label (selection->trial, selection->thread);
  g_autofree char *title = g_strdup_printf ("%s: %s", subject, thread);
  return pp_table_new (selection->trial, title);
}

void
pp_table_add_statistics (PpTable *self)
{
  for (PpStatistic statistic = 0; statistic < PP_N_STATISTICS; statistic++)
    pp_table_add_column (self, pp_statistic_choices[2 * statistic], pp_statistic_get_label (statistic), PP_CELL_NUMBER,
                         &pp_unit_plain, statistic == PP_STATISTIC_COUNT ? PP_TABLE_BAR : 0);
}

void
pp_table_set_statistics (PpTable *self, guint event, const PpSamples *samples)
{
  guint first = pp_table_get_n_columns (self) - PP_N_STATISTICS;
  for (PpStatistic statistic = 0; statistic < PP_N_STATISTICS; statistic++)
    pp_table_set_number (self, first + statistic,
                         pp_event_get_statistic (pp_table_get_trial (self), event, samples, statistic));
}

static PpTable *
tabulate_events (const PpEventRanking *ranking, const PpSelection *selection)
{
  PpTable *table = pp_event_table_new (selection, _ ("User Events"));
  guint name = pp_table_add_column (table, "event", _ ("Event"), PP_CELL_TEXT, NULL, PP_TABLE_SCRIPTS);
  guint label = pp_table_add_column (table, "label", _ ("Event"), PP_CELL_TEXT, NULL, PP_TABLE_PEOPLE);
  pp_table_add_statistics (table);
  for (guint i = 0; i < ranking->rows->len; i++)
    {
      guint event = g_array_index (ranking->rows, PpRanked, i).index;
      g_autofree char *text = pp_event_dup_label (selection->trial, event);
      pp_table_add_row (table);
      pp_table_set_text (table, name, pp_trial_get_event_name (selection->trial, event));
      pp_table_set_text (table, label, text);
      pp_table_set_statistics (table, event, &ranking->samples[event]);
    }
  if (selection->thread < 0)
    pp_table_add_note (table, _ ("Min, max, mean and deviation are over the samples of all threads."));
  return table;
}

static PpTable *
tabulate_threads (const PpEventRanking *ranking, const PpSelection *selection)
{
  g_autofree char *title = pp_event_dup_label (selection->trial, ranking->event);
  PpTable *table = pp_table_new (selection->trial, title);
  pp_table_add_column (table, "thread", _ ("Thread"), PP_CELL_THREAD, NULL, 0);
  pp_table_add_statistics (table);
  for (guint i = 0; i < ranking->rows->len; i++)
    {
      guint thread = g_array_index (ranking->rows, PpRanked, i).index;
      pp_table_add_row (table);
      pp_table_set_number (table, 0, thread);
      pp_table_set_statistics (table, ranking->event, &ranking->samples[thread]);
    }
  return table;
}

PpTable *
pp_events_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  g_autoptr (PpEventRanking) ranking = ranking_new (selection, PP_NONE, error);
  return ranking != NULL ? tabulate_events (ranking, selection) : NULL;
}

PpTable *
pp_event_ranking_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  g_autoptr (PpEventRanking) ranking = pp_event_ranking_new (selection, error);
  if (ranking == NULL)
    return NULL;
  return ranking->event == PP_NONE ? tabulate_events (ranking, selection) : tabulate_threads (ranking, selection);
}
