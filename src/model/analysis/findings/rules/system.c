/* Time outside the program's own code: in MPI, in I/O and in the kernel. Shares are of the main threads' mean. */

#include "model/analysis/findings/rules.h"

#include "model/calls/relations.h"

#define LEAST_MPI 0.15
#define LEAST_IO 0.05
#define LEAST_KERNEL 0.1
#define LEAST_STARTUP 0.1
/* Microseconds. Starting MPI takes a good part of a second anywhere. */
#define USUAL_STARTUP 1e6
#define NAMED_SITES 3
/* Microseconds a call: below this, the number of messages is what costs. */
#define SHORT_CALL 100

static double
get_share (const PpSurvey *survey, double time)
{
  return time / pp_trial_get_whole (survey->mains, PP_THREAD_MEAN, survey->time.metric);
}

static int
compare_exclusive (gconstpointer a, gconstpointer b)
{
  double x = ((const PpCall *)a)->exclusive, y = ((const PpCall *)b)->exclusive;
  return (x < y) - (x > y);
}

/* Names the calls that lead to most of @times, which are indexed by function. */
static void
add_call_sites (PpSurvey *survey, PpFinding *finding, const double *times)
{
  g_autoptr (PpSelection) selection = pp_selection_new (survey->mains);
  g_autoptr (GArray) calls = pp_calls_list (selection);
  g_autoptr (GArray) sites = g_array_new (FALSE, FALSE, sizeof (PpCall));
  for (guint i = 0; i < calls->len; i++)
    {
      const PpCall *call = &g_array_index (calls, PpCall, i);
      if (call->callee < pp_trial_get_n_measured (survey->trial) && times[call->callee] > 0 && call->exclusive > 0)
        g_array_append_vals (sites, call, 1);
    }
  g_array_sort (sites, compare_exclusive);

  g_autoptr (GString) list = g_string_new (NULL);
  for (guint i = 0; i < MIN (sites->len, NAMED_SITES); i++)
    {
      const PpCall *site = &g_array_index (sites, PpCall, i);
      g_string_append (list, i > 0 ? ", " : "");
      g_string_append_printf (list, _ ("%s from %s (%s)"), pp_say_function (survey, site->callee),
                              pp_say_function (survey, site->caller), pp_say_time (survey, site->exclusive));
    }
  if (sites->len > 0)
    pp_survey_add_evidence (survey, finding, _ ("The heaviest calls are %s."), list->str);
  else
    pp_survey_add_evidence (survey, finding, _ ("Most of it is in %s."), pp_say_heaviest (survey, times));
}

static PpFinding *
report_times (PpSurvey *survey, const char *kind, const double *times)
{
  PpFinding *finding = pp_survey_report (survey, kind);
  finding->function = pp_survey_find_heaviest (survey, times);
  finding->view = "function";
  add_call_sites (survey, finding, times);
  return finding;
}

static PpFinding *
report_activities (PpSurvey *survey, const char *kind, guint activities)
{
  guint n = pp_trial_get_n_measured (survey->trial);
  g_autofree double *times = g_new0 (double, n + 1);
  for (guint f = 0; f < n; f++)
    times[f] = activities & PP_ACTIVITY_BIT (survey->activities[f]) ? survey->main_means[f] : 0;
  return report_times (survey, kind, times);
}

static void
explain_short_calls (PpSurvey *survey, PpFinding *finding)
{
  double calls = pp_trial_get_value (survey->mains, PP_THREAD_MEAN, finding->function,
                                     (PpMeasure){ survey->time.metric, PP_VALUE_CALLS });
  double per_call = survey->main_means[finding->function] / calls;
  if (survey->unit.is_time && per_call < SHORT_CALL)
    pp_survey_add_evidence (survey, finding,
                            _ ("Each rank calls %s %s times, for %s each: fewer, larger messages may help."),
                            pp_say_function (survey, finding->function), pp_say_number (survey, round (calls)),
                            pp_say_time (survey, per_call));
}

void
pp_rule_mpi (PpSurvey *survey)
{
  double time = pp_survey_sum (survey, PP_ACTIVITY_BIT (PP_ACTIVITY_MPI));
  if (!(get_share (survey, time) >= LEAST_MPI))
    return;

  /* A faster network would not end the waiting for a slower rank. It saves no more than the rank that waits least
   * spends, nor what is put down to other causes already. */
  double own = time - pp_survey_get_explained (survey);
  for (guint t = 0; t < pp_trial_get_n_threads (survey->trial); t++)
    if (pp_trial_get_thread_id (survey->trial, t).thread == 0)
      own = fmin (own, survey->mpi[t]);

  PpFinding *finding = report_activities (survey, "mpi", PP_ACTIVITY_BIT (PP_ACTIVITY_MPI));
  finding->saving = own >= PP_LEAST_SAVING * survey->runtime ? own : NAN;
  finding->headline = pp_say (survey, _ ("MPI takes %s of the time, %s on the mean rank."),
                              pp_say_share (survey, get_share (survey, time)), pp_say_time (survey, time));
  if (own < time / 2)
    pp_survey_add_evidence (survey, finding, "%s", _ ("More than half is waiting for ranks that have more work."));
  explain_short_calls (survey, finding);
}

void
pp_rule_io (PpSurvey *survey)
{
  guint activities = PP_ACTIVITY_BIT (PP_ACTIVITY_IO) | PP_ACTIVITY_BIT (PP_ACTIVITY_MPI_IO);
  double time = pp_survey_sum (survey, activities);
  if (!(get_share (survey, time) >= LEAST_IO))
    return;
  PpFinding *finding = report_activities (survey, "io", activities);
  finding->saving = time;
  finding->headline = pp_say (survey, _ ("I/O takes %s of the time, %s on the mean rank."),
                              pp_say_share (survey, get_share (survey, time)), pp_say_time (survey, time));
}

void
pp_rule_startup (PpSurvey *survey)
{
  double time = pp_survey_sum (survey, PP_ACTIVITY_BIT (PP_ACTIVITY_MPI_STARTUP));
  if (!survey->unit.is_time || time < USUAL_STARTUP || !(get_share (survey, time) >= LEAST_STARTUP))
    return;
  PpFinding *finding = report_activities (survey, "startup", PP_ACTIVITY_BIT (PP_ACTIVITY_MPI_STARTUP));
  finding->headline = pp_say (survey, _ ("Starting and ending MPI takes %s of the time."),
                              pp_say_share (survey, get_share (survey, time)));
  pp_survey_add_evidence (survey, finding, "%s",
                          _ ("It would weigh less in a longer run, so the efficiencies leave it out."));
}

static gboolean
is_in_kernel (const PpSurvey *survey, guint function)
{
  return pp_trial_get_function (survey->trial, function)->layer == PP_LAYER_KERNEL;
}

/* Where call paths lead into the kernel, names the user's routines that they start from. */
static void
add_payers (PpSurvey *survey, PpFinding *finding)
{
  g_autoptr (PpSelection) selection = pp_selection_new (survey->mains);
  g_autoptr (GArray) calls = pp_calls_list (selection);
  g_autoptr (GString) list = g_string_new (NULL);
  for (guint i = 0, n = 0; i < calls->len && n < NAMED_SITES; i++)
    {
      const PpCall *call = &g_array_index (calls, PpCall, i);
      if (is_in_kernel (survey, call->caller) || !is_in_kernel (survey, call->callee) || !(call->inclusive > 0))
        continue;
      g_string_append (list, n++ > 0 ? ", " : "");
      g_string_append_printf (list, _ ("%s (%s in %s)"), pp_say_function (survey, call->caller),
                              pp_say_time (survey, call->inclusive), pp_say_function (survey, call->callee));
    }
  if (list->len > 0)
    pp_survey_add_evidence (survey, finding, _ ("The routines that pay most are %s."), list->str);
}

/* The kernel works for the user's routines, so its time is no saving of its own. */
void
pp_rule_kernel (PpSurvey *survey)
{
  double time = pp_trial_get_layer_total (survey->mains, PP_THREAD_MEAN, PP_LAYER_KERNEL, survey->time.metric);
  if (!(pp_trial_get_layers (survey->trial) & PP_LAYER_TIMERS) || !(get_share (survey, time) >= LEAST_KERNEL))
    return;

  g_autofree double *times = pp_trial_dup_by_function (survey->mains, PP_THREAD_MEAN, survey->time);
  pp_survey_keep_layer (survey, times, PP_LAYER_KERNEL);
  PpFinding *finding = report_times (survey, "kernel", times);
  gboolean has_workers = pp_trial_get_n_threads (survey->mains) < pp_trial_get_n_threads (survey->trial);
  finding->headline
      = pp_say (survey,
                has_workers ? _ ("The kernel takes %s of the time on the main threads, %s on the mean rank.")
                            : _ ("The kernel takes %s of the time, %s on the mean rank."),
                pp_say_share (survey, get_share (survey, time)), pp_say_time (survey, time));
  add_payers (survey, finding);
}
