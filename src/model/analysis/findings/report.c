/* The words and lists that findings are made of. */

#include "model/analysis/findings/survey.h"

#define NAMED_RANGES 4
#define NAMED_FUNCTIONS 3
/* Of the heaviest's time: a lighter function is not worth naming beside it. */
#define LEAST_NAMED 0.05

static gpointer
keep (PpSurvey *self, gpointer memory)
{
  g_ptr_array_add (self->memory, memory);
  return memory;
}

PpFinding *
pp_survey_report (PpSurvey *self, const char *kind)
{
  PpFinding finding = {
    .kind = kind, .evidence = "", .saving = NAN, .view = "heatmap", .function = PP_NONE, .thread = PP_THREAD_NONE
  };
  g_array_append_val (self->findings, finding);
  return &g_array_index (self->findings, PpFinding, self->findings->len - 1);
}

void
pp_survey_set_threads (PpSurvey *self, PpFinding *finding, const GArray *threads)
{
  finding->threads = keep (self, g_memdup2 (threads->data, threads->len * sizeof (guint)));
  finding->n_threads = threads->len;
}

void
pp_survey_add_evidence (PpSurvey *self, PpFinding *finding, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *sentence = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  finding->evidence = pp_say (self, "%s%s%s", finding->evidence, *finding->evidence != '\0' ? " " : "", sentence);
}

const char *
pp_say (PpSurvey *self, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return keep (self, text);
}

const char *
pp_say_time (PpSurvey *self, double time)
{
  return keep (self, pp_unit_format (&self->unit, time, PP_TIME_AUTO));
}

const char *
pp_say_number (PpSurvey *self, double number)
{
  return keep (self, pp_format_number (number));
}

const char *
pp_say_share (PpSurvey *self, double share)
{
  return pp_say (self, "%.0f %%", 100 * share);
}

const char *
pp_say_function (PpSurvey *self, guint function)
{
  return keep (self, pp_trial_dup_function_label (self->trial, function));
}

const char *
pp_say_thread (PpSurvey *self, int thread)
{
  return keep (self, pp_trial_dup_thread_label (self->trial, thread));
}

gboolean
pp_append_nodes (GString *out, const PpTrial *trial, const guint *threads, guint n_threads, const char *separator,
                 guint max_ranges)
{
  guint i = 0;
  for (guint n_ranges = 0; i < n_threads && n_ranges < max_ranges; n_ranges++)
    {
      gint64 first = pp_trial_get_thread_id (trial, threads[i]).node, last = first;
      for (; i < n_threads && pp_trial_get_thread_id (trial, threads[i]).node <= last + 1; i++)
        last = pp_trial_get_thread_id (trial, threads[i]).node;
      g_string_append_printf (out, "%s%d", n_ranges > 0 ? separator : "", (int)first);
      if (last > first)
        g_string_append_printf (out, "-%d", (int)last);
    }
  return i == n_threads;
}

const char *
pp_say_threads (PpSurvey *self, const GArray *threads)
{
  const guint *list = (const guint *)threads->data;
  if (threads->len == 1)
    return pp_say_thread (self, list[0]);

  g_autoptr (GString) nodes = g_string_new (NULL);
  gboolean complete = pp_append_nodes (nodes, self->trial, list, threads->len, ", ", NAMED_RANGES);
  const char *count = pp_say_number (self, threads->len);
  PpThreadId first = pp_trial_get_thread_id (self->trial, list[0]);
  if (first.node == pp_trial_get_thread_id (self->trial, list[threads->len - 1]).node)
    return pp_say (self, _ ("%s threads of node %s"), count, nodes->str);
  if (first.thread != 0)
    return pp_say (self, _ ("%s threads of nodes %s%s"), count, nodes->str, complete ? "" : " …");
  return complete ? pp_say (self, _ ("nodes %s"), nodes->str)
                  : pp_say (self, _ ("%s ranks (nodes %s …)"), count, nodes->str);
}

const char *
pp_say_heaviest (PpSurvey *self, const double *times)
{
  guint top[NAMED_FUNCTIONS + 1], n = 0;
  for (guint f = 0; f < pp_trial_get_n_measured (self->trial); f++)
    if (times[f] > 0)
      {
        guint at = n;
        for (; at > 0 && times[top[at - 1]] < times[f]; at--)
          top[at] = top[at - 1];
        top[at] = f;
        n = MIN (n + 1, NAMED_FUNCTIONS);
      }

  GString *out = g_string_new (NULL);
  for (guint i = 0; i < n && times[top[i]] >= LEAST_NAMED * times[top[0]]; i++)
    g_string_append_printf (out, "%s%s (%s)", i > 0 ? ", " : "", pp_say_function (self, top[i]),
                            pp_say_time (self, times[top[i]]));
  return keep (self, g_string_free (out, FALSE));
}
