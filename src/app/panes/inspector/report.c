#include "app/panes/inspector/report.h"

#include "app/panes/widgets/names.h"
#include "model/calls/relations.h"
#include "model/query/ranking.h"
#include "model/table/sort.h"
#include "model/text.h"

#define MAX_CALLS 8
/* The run's uneven routines are sought among its heaviest, where balancing would pay. */
#define N_HEAVY 20
#define MAX_UNEVEN 5
#define MIN_IMBALANCE 1.05

static void
clear_line (gpointer data)
{
  PpReportLine *line = data;
  g_free (line->label);
  g_free (line->value);
  g_free (line->detail);
}

static void
clear_section (gpointer data)
{
  PpReportSection *section = data;
  g_array_unref (section->lines);
  g_free (section->hint);
}

static PpReportSection *
add_section (PpReport *self, const char *heading)
{
  PpReportSection section = { heading, g_array_new (FALSE, FALSE, sizeof (PpReportLine)) };
  g_array_set_clear_func (section.lines, clear_line);
  g_array_append_val (self->sections, section);
  return &g_array_index (self->sections, PpReportSection, self->sections->len - 1);
}

/* Takes over @value. */
static PpReportLine *
add_line (PpReportSection *section, const char *label, char *value)
{
  PpReportLine line = { pp_text_dup_printable (label), value, .function = PP_NONE, .thread = PP_THREAD_NONE };
  g_array_append_val (section->lines, line);
  return &g_array_index (section->lines, PpReportLine, section->lines->len - 1);
}

static PpReportLine *
add_function_line (PpReport *self, PpReportSection *section, guint function, char *value)
{
  PpReportLine *line
      = add_line (section, pp_trial_get_function (self->selection->trial, function)->routine->short_name, value);
  line->function = function;
  return line;
}

static char *
format_value (const PpReport *self, PpValue value, double number)
{
  PpUnit unit = pp_trial_get_unit (self->selection->trial, (PpMeasure){ self->selection->measure.metric, value });
  return pp_unit_format (&unit, number, self->selection->time_unit);
}

/* The calls of a sample are how often it was taken. */
static gboolean
counts_samples (const PpReport *self, guint function)
{
  PpKind kind = pp_trial_get_function (self->selection->trial, function)->routine->kind;
  return kind == PP_KIND_SAMPLE || kind == PP_KIND_CONTEXT || kind == PP_KIND_UNWIND;
}

static char *
format_count (const PpReport *self, guint function, double count)
{
  g_autofree char *number = pp_format_number (count);
  gulong n = count == 1 ? 1 : 2;
  if (counts_samples (self, function))
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s sample", "%s samples", n), number);
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s call", "%s calls", n), number);
}

static char *
format_on_thread (const PpReport *self, int thread, PpValue value)
{
  const PpSelection *selection = self->selection;
  PpMeasure measure = { selection->measure.metric, value };
  return format_value (self, value, pp_trial_get_value (selection->trial, thread, selection->function, measure));
}

static char *
format_percent (double percent)
{
  return pp_unit_format (&pp_unit_percent, percent, PP_TIME_AUTO);
}

static char *
dup_caption (const PpSelection *selection, const char *what)
{
  g_autofree char *thread = pp_trial_dup_thread_label (selection->trial, selection->thread);
  return g_strdup_printf ("%s · %s", what, thread);
}

/* The selected value is the report's figure already. */
static void
add_value (PpReport *self, PpReportSection *section, PpValue value)
{
  if (value != self->selection->measure.value)
    add_line (section, pp_value_get_label (value), format_on_thread (self, self->selection->thread, value));
}

static void
add_numbers (PpReport *self, const PpFunction *function)
{
  const PpSelection *selection = self->selection;
  PpReportSection *section = add_section (self, NULL);
  gboolean is_sample = counts_samples (self, selection->function);
  double calls = pp_trial_get_value (selection->trial, selection->thread, selection->function,
                                     (PpMeasure){ selection->measure.metric, PP_VALUE_CALLS });

  add_value (self, section, PP_VALUE_EXCLUSIVE);
  add_value (self, section, PP_VALUE_INCLUSIVE);
  add_line (section, is_sample ? _ ("Samples") : pp_value_get_label (PP_VALUE_CALLS), pp_format_number (calls));
  if (!is_sample && pp_trial_get_metric (selection->trial, selection->measure.metric)->unit.additive)
    add_value (self, section, PP_VALUE_INCLUSIVE_PER_CALL);
  if (function->groups[0] != PP_NONE)
    add_line (section, _ ("Group"), pp_trial_dup_function_groups (selection->trial, selection->function, ", "));
  if (function->parent != PP_NONE)
    {
      section->hint = g_strdup (_ ("These are the numbers of one call path."));
      add_function_line (self, section, function->leaf, g_strdup (_ ("all paths")));
    }
}

static void
fill_spread (PpSpread *spread, const PpSelection *selection, const PpStats *stats)
{
  guint64 n = pp_trial_get_n_threads (selection->trial);
  g_autofree double *values = pp_trial_dup_by_thread (selection->trial, selection->function, selection->measure);
  spread->n_bands = MIN (n, PP_MAX_BANDS);
  for (guint band = 0; band < spread->n_bands; band++)
    spread->low[band] = spread->high[band] = NAN;
  for (guint thread = 0; thread < n; thread++)
    {
      guint band = (guint64)thread * spread->n_bands / n;
      spread->low[band] = fmin (spread->low[band], values[thread] / stats->max);
      spread->high[band] = fmax (spread->high[band], values[thread] / stats->max);
      if (thread == stats->max_thread)
        spread->top_band = band;
    }
  spread->mean = stats->mean / stats->max;
  spread->first_label = pp_trial_dup_thread_label (selection->trial, 0);
  spread->last_label = pp_trial_dup_thread_label (selection->trial, n - 1);
}

static void
add_threads (PpReport *self)
{
  const PpSelection *selection = self->selection;
  const PpTrial *trial = selection->trial;
  const PpStats *stats = &pp_trial_get_stats (trial, selection->measure)[selection->function];
  PpValue value = selection->measure.value;
  if (pp_trial_get_population (trial) < 2 || stats->n == 0)
    return;

  PpReportSection *section = add_section (self, _ ("Across Threads"));
  section->has_picture = pp_trial_get_n_threads (trial) > 1 && stats->max > 0 && stats->min >= 0;
  if (section->has_picture)
    fill_spread (&self->spread, selection, stats);

  g_autofree char *n = pp_format_number (stats->n), *all = pp_format_number (pp_trial_get_population (trial));
  /* Translators: on how many of all threads a function ran, as in "3 of 128". */
  add_line (section, _ ("Threads"), g_strdup_printf (_ ("%s of %s"), n, all));
  add_line (section, _ ("Min"), format_value (self, value, stats->min));
  add_line (section, _ ("Max"), format_value (self, value, stats->max));
  add_line (section, _ ("Max/Mean"),
            pp_format_ratio (pp_trial_get_imbalance (trial, selection->function, selection->measure)));
  if (stats->max_thread != PP_NONE && (stats->max > stats->min || stats->n == 1))
    add_line (section, _ ("Most On"), pp_trial_dup_thread_label (trial, stats->max_thread))->thread = stats->max_thread;
}

static void
add_calls (PpReport *self, const GArray *calls, gboolean are_callers)
{
  const PpSelection *selection = self->selection;
  if (calls->len == 0)
    return;

  guint leaf = pp_trial_get_function (selection->trial, selection->function)->leaf;
  PpMeasure inclusive = { selection->measure.metric, PP_VALUE_INCLUSIVE };
  gboolean has_shares
      = pp_trial_get_unit (selection->trial, inclusive).additive && selection->thread >= PP_THREAD_TOTAL;
  double whole = has_shares ? pp_trial_get_value (selection->trial, selection->thread, leaf, inclusive) : NAN;

  PpReportSection *section = add_section (self, are_callers ? _ ("Called By") : _ ("Calls"));
  for (guint i = 0; i < MIN (calls->len, MAX_CALLS); i++)
    {
      const PpCall *call = &g_array_index (calls, PpCall, i);
      double value = are_callers ? call->outermost : call->inclusive, share = value / whole;
      g_autofree char *amount = format_value (self, PP_VALUE_INCLUSIVE, value);
      g_autofree char *count = format_count (self, call->callee, call->calls);
      PpReportLine *line = add_function_line (self, section, are_callers ? call->caller : call->callee,
                                              isfinite (share) ? format_percent (100 * share) : g_strdup (amount));
      line->share = isfinite (share) ? share : 0;
      line->detail = g_strjoin (" · ", count,
                                call->recursive && isnan (value) ? _ ("recursive")
                                : isfinite (share)               ? amount
                                                                 : NULL,
                                NULL);
    }
  if (calls->len > MAX_CALLS)
    {
      guint rest = calls->len - MAX_CALLS;
      add_line (section, "", g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u more…", "%u more…", rest), rest))->view
          = "relations";
    }
}

static void
add_relations (PpReport *self)
{
  g_autoptr (GError) error = NULL;
  if (!pp_calls_require (self->selection, &error))
    {
      add_section (self, _ ("Callers and Callees"))->hint = g_strdup (error->message);
      return;
    }
  g_autoptr (PpRelations) relations = pp_relations_new (self->selection, self->selection->function);
  add_calls (self, relations->callers, TRUE);
  add_calls (self, relations->callees, FALSE);
}

static void
describe_function (PpReport *self)
{
  const PpSelection *selection = self->selection;
  const PpFunction *function = pp_trial_get_function (selection->trial, selection->function);
  double percent = pp_trial_get_percent (selection->trial, selection->thread, selection->function, selection->measure);
  g_autofree char *measure = pp_trial_dup_measure_label (selection->trial, selection->measure);

  self->title = pp_text_dup_printable (function->routine->short_name);
  self->tooltip = pp_trial_dup_function_tooltip (selection->trial, selection->function);
  self->position = pp_routine_dup_position (function->routine);
  self->figure = format_on_thread (self, selection->thread, selection->measure.value);
  self->share = isnan (percent) ? g_strdup ("") : format_percent (percent);
  self->caption = dup_caption (selection, measure);
  add_numbers (self, function);
  add_threads (self);
  add_relations (self);
}

static void
add_uneven (PpReport *self, guint metric)
{
  g_autoptr (PpSelection) by_time = pp_selection_copy (self->selection);
  by_time->measure = (PpMeasure){ metric, PP_VALUE_EXCLUSIVE };
  by_time->thread = PP_THREAD_MEAN;
  by_time->sort = PP_SORT_VALUE;
  by_time->reverse = FALSE;
  g_autoptr (GArray) heavy = pp_rank_functions (by_time);

  guint n = MIN (heavy->len, N_HEAVY), order[N_HEAVY];
  double imbalances[N_HEAVY];
  for (guint i = 0; i < n; i++)
    {
      guint function = g_array_index (heavy, PpRanked, i).index;
      gboolean matters = pp_trial_get_percent (by_time->trial, PP_THREAD_MEAN, function, by_time->measure) >= 1;
      imbalances[i] = matters ? pp_trial_get_imbalance (by_time->trial, function, by_time->measure) : NAN;
      order[i] = i;
    }
  pp_sort_indices (order, n, imbalances, TRUE);

  PpReportSection *section = NULL;
  for (guint i = 0; i < MIN (n, MAX_UNEVEN) && imbalances[order[i]] >= MIN_IMBALANCE; i++)
    {
      guint function = g_array_index (heavy, PpRanked, order[i]).index;
      guint thread = pp_trial_get_stats (by_time->trial, by_time->measure)[function].max_thread;
      section = section != NULL ? section : add_section (self, _ ("Least Balanced (Max/Mean)"));
      PpReportLine *line = add_function_line (self, section, function, pp_format_ratio (imbalances[order[i]]));
      if (thread != PP_NONE)
        {
          g_autofree char *label = pp_trial_dup_thread_label (by_time->trial, thread);
          line->detail = g_strdup_printf (_ ("most on %s"), label);
        }
    }
}

static void
describe_run (PpReport *self)
{
  const PpSelection *selection = self->selection;
  const PpTrial *trial = selection->trial;
  guint metric = selection->measure.metric;
  if (!pp_trial_get_metric (trial, metric)->unit.additive && pp_trial_get_time_metric (trial) != PP_NONE)
    metric = pp_trial_get_time_metric (trial);
  const PpMetric *info = pp_trial_get_metric (trial, metric);

  self->title = pp_text_dup_printable (pp_trial_get_name (trial));
  self->share = g_strdup ("");
  self->figure = pp_unit_format (
      &info->unit, pp_trial_get_whole (trial, MAX (selection->thread, PP_THREAD_MEAN), metric), selection->time_unit);
  g_autofree char *thread = pp_trial_dup_thread_label (trial, MAX (selection->thread, PP_THREAD_MEAN));
  self->caption = g_strdup_printf (_ ("%s of the whole run · %s"), info->name, thread);

  add_uneven (self, metric);
  add_section (self, NULL)->hint
      = g_strdup (_ ("Click a function to see its numbers, its spread over the threads, and who calls it."));
}

PpReport *
pp_report_new (const PpSelection *selection)
{
  PpReport *self = g_new0 (PpReport, 1);
  self->selection = pp_selection_copy (selection);
  self->sections = g_array_new (FALSE, FALSE, sizeof (PpReportSection));
  g_array_set_clear_func (self->sections, clear_section);
  if (selection->function != PP_NONE)
    describe_function (self);
  else
    describe_run (self);
  return self;
}

void
pp_report_free (PpReport *self)
{
  pp_selection_free (self->selection);
  g_free (self->title);
  g_free (self->tooltip);
  g_free (self->position);
  g_free (self->figure);
  g_free (self->share);
  g_free (self->caption);
  g_array_unref (self->sections);
  g_free (self->spread.first_label);
  g_free (self->spread.last_label);
  g_free (self);
}
