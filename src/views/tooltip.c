#include "views/tooltip.h"

#include "model/text.h"
#include "model/threads/threads.h"

/* A tooltip must fit on the screen, with the numbers below the name. */
#define MAX_CHARACTERS 1200

char *
pp_tooltip_dup_line (const char *text)
{
  g_autofree char *printable = pp_text_dup_printable (text);
  return pp_text_dup_ends (printable, MAX_CHARACTERS / 2);
}

GString *
pp_tooltip_new (const char *heading)
{
  g_autofree char *line = pp_tooltip_dup_line (heading);
  return g_string_new (line);
}

void
pp_tooltip_add_line (GString *self, const char *format, ...)
{
  va_list args;
  va_start (args, format);
  g_autofree char *text = g_strdup_vprintf (format, args), *line = pp_tooltip_dup_line (text);
  va_end (args);
  g_string_append_printf (self, "\n%s", line);
}

void
pp_tooltip_add_value (GString *self, const char *label, const PpUnit *unit, double value, PpTimeUnit time_unit)
{
  g_autofree char *number = pp_unit_format (unit, value, time_unit);
  pp_tooltip_add_line (self, "%s: %s", label, number);
}

void
pp_tooltip_add_measure (GString *self, const PpSelection *selection, PpMeasure measure, double value, double percent)
{
  /* The label of a count already says what is counted. */
  PpUnit unit = measure.value >= PP_VALUE_CALLS ? pp_unit_plain : pp_trial_get_unit (selection->trial, measure);
  g_autofree char *label = pp_trial_dup_measure_label (selection->trial, measure);
  g_autofree char *share = pp_unit_format (&pp_unit_percent, percent, PP_TIME_AUTO);
  pp_tooltip_add_value (self, label, &unit, value, selection->time_unit);
  if (isfinite (percent))
    g_string_append_printf (self, " (%s)", share);
}

void
pp_tooltip_add_function (GString *self, const PpSelection *selection, int thread, guint function)
{
  const PpTrial *trial = selection->trial;
  g_autofree char *label = pp_trial_dup_thread_label (trial, thread);
  pp_tooltip_add_line (self, "%s", label);
  for (PpValue value = 0; value < PP_N_VALUES; value++)
    {
      PpMeasure measure = { selection->measure.metric, value };
      if (value <= PP_VALUE_INCLUSIVE || value == PP_VALUE_CALLS || value == selection->measure.value)
        pp_tooltip_add_measure (self, selection, measure, pp_trial_get_value (trial, thread, function, measure),
                                pp_trial_get_percent (trial, thread, function, measure));
    }
}

char *
pp_tooltip_describe_function (const PpSelection *selection, int thread, guint function)
{
  g_autofree char *name = pp_trial_dup_function_name (selection->trial, function);
  GString *text = pp_tooltip_new (name);
  pp_tooltip_add_function (text, selection, thread, function);
  return g_string_free (text, FALSE);
}

char *
pp_tooltip_describe_thread (const PpSelection *selection, int thread)
{
  const PpTrial *trial = selection->trial;
  const PpMetric *metric = pp_trial_get_metric (trial, selection->measure.metric);
  const char *host = pp_trial_get_host (trial, thread);
  g_autofree char *label = pp_trial_dup_thread_label (trial, thread);
  GString *text = pp_tooltip_new (label);
  if (metric->unit.additive)
    pp_tooltip_add_value (text, metric->name, &metric->unit,
                          pp_trial_get_whole (trial, thread, selection->measure.metric), selection->time_unit);
  if (host != NULL)
    pp_tooltip_add_line (text, "%s: %s", _ ("Host"), host);
  return g_string_free (text, FALSE);
}
