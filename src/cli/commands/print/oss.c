/* ParaProf's text report in the style of Open|SpeedShop. Scripts read it, so it is not translated. */
#include "cli/commands.h"
#include "model/table/sort.h"
#include "model/text.h"

#define RULE "-------------------------------------------------------------------------------"

typedef struct
{
  const PpTrial *trial;
  guint time;      /* the metric in the first column, or PP_NONE */
  guint ranked;    /* the metric that orders the rows and gives the percentages */
  PpLayer stacked; /* the rows that count towards the cumulative percentage */
} Report;

/* Right-aligned with at most @decimals, and never joined to the field before. */
static void
print_number (double value, int width, int decimals)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE * 10];
  int length = g_snprintf (text, sizeof text, "%.*f", decimals, value);
  while (decimals > 0 && text[length - 1] == '0')
    length--;
  length -= text[length - 1] == '.';
  text[length] = '\0';
  printf (" %*s", width - 1, isnan (value) ? "-" : text);
}

static void
print_percent (double percent)
{
  if (isnan (percent))
    printf (" %7s", "-");
  else
    printf (" %6.1f%%", percent);
}

static int
get_metric_width (const PpMetric *metric)
{
  return MAX (16, (int)strlen (metric->name) + 2);
}

static void
print_heading (const Report *self, const char *title)
{
  printf ("\n" RULE "\nThread: %s\n" RULE "\n excl.secs  excl.%%   cum.%%", title);
  for (guint m = 0; m < pp_trial_get_n_metrics (self->trial); m++)
    if (m != self->time)
      {
        const PpMetric *metric = pp_trial_get_metric (self->trial, m);
        g_autofree char *name = pp_text_dup_printable (metric->name);
        printf ("%*s", get_metric_width (metric), name);
      }
  puts ("     calls  function");
}

static double
get_exclusive (const Report *self, int thread, guint function, guint metric)
{
  return pp_trial_get_value (self->trial, thread, function, (PpMeasure){ metric, PP_VALUE_EXCLUSIVE });
}

/* Adds the row's share to @cumulative, unless another row has that time too. */
static void
print_row (const Report *self, int thread, guint function, double *cumulative)
{
  double percent
      = pp_trial_get_percent (self->trial, thread, function, (PpMeasure){ self->ranked, PP_VALUE_EXCLUSIVE });
  if (pp_trial_get_function (self->trial, function)->layer & self->stacked)
    *cumulative += percent;

  print_number (self->time != PP_NONE ? get_exclusive (self, thread, function, self->time) / 1e6 : NAN, 10, 3);
  print_percent (percent);
  print_percent (*cumulative);
  for (guint m = 0; m < pp_trial_get_n_metrics (self->trial); m++)
    {
      const PpMetric *metric = pp_trial_get_metric (self->trial, m);
      if (m != self->time)
        print_number (get_exclusive (self, thread, function, m), get_metric_width (metric),
                      metric->unit.additive ? 0 : 3);
    }
  print_number (pp_trial_get_value (self->trial, thread, function, (PpMeasure){ self->ranked, PP_VALUE_CALLS }), 10, 3);

  g_autofree char *name = pp_trial_dup_function_name (self->trial, function);
  g_autofree char *printable = pp_text_dup_printable (name);
  printf ("  %s\n", printable);
}

static void
print_block (const Report *self, int thread, const char *title)
{
  g_autofree double *values
      = pp_trial_dup_by_function (self->trial, thread, (PpMeasure){ self->ranked, PP_VALUE_EXCLUSIVE });
  g_autofree guint *order = g_new (guint, pp_trial_get_n_measured (self->trial) + 1);
  guint n_rows = 0;
  for (guint f = 0; f < pp_trial_get_n_measured (self->trial); f++)
    if (!isnan (values[f]))
      order[n_rows++] = f;
  pp_sort_indices (order, n_rows, values, TRUE);

  /* Extremes and deviations of different functions come from different threads, and have no sum. */
  double cumulative = thread >= 0 || thread == PP_THREAD_TOTAL || thread == PP_THREAD_MEAN ? 0 : NAN;
  print_heading (self, title);
  for (guint i = 0; i < n_rows; i++)
    print_row (self, thread, order[i], &cumulative);
}

static gboolean
run (PpConsole *console, const char *value, GError **error)
{
  const PpSelection *selection = pp_console_get_selection (console, error);
  if (selection == NULL)
    return FALSE;

  const PpTrial *trial = selection->trial;
  guint selected = selection->measure.metric;
  guint time = pp_trial_get_metric (trial, selected)->unit.is_time ? selected : pp_trial_get_time_metric (trial);
  Report report = { trial, time, time != PP_NONE ? time : selected, pp_selection_get_stacked_layer (selection) };

  gboolean only_summaries = pp_arguments_has (console->arguments, "summary");
  for (guint thread = 0; !only_summaries && thread < pp_trial_get_n_threads (trial) && !ferror (stdout); thread++)
    {
      PpThreadId id = pp_trial_get_thread_id (trial, thread);
      g_autofree char *title = g_strdup_printf ("n,c,t %d,%d,%d", id.node, id.context, id.thread);
      print_block (&report, (int)thread, title);
    }
  if (only_summaries || pp_trial_get_n_threads (trial) != 1)
    {
      print_block (&report, PP_THREAD_TOTAL, "Total");
      print_block (&report, PP_THREAD_MEAN, "Mean, All Threads");
      print_block (&report, PP_THREAD_STDDEV, "Standard Deviation, All Threads");
      print_block (&report, PP_THREAD_MAX, "Max");
      print_block (&report, PP_THREAD_MIN, "Min");
    }
  return TRUE;
}

const PpCommand pp_command_oss = {
  { "oss", 'o', NULL, N_ ("A text report on every thread and summary") },
  .kind = PP_COMMAND_PRINTS_REPORT,
  .run = run,
};
