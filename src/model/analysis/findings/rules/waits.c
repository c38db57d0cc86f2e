/* The findings that need a trace: who waits for whom, and where. */
#include "model/analysis/findings/rules.h"

#include "model/trace/query/waits.h"

#define MAX_SITES 3

static guint
find_function (const PpSurvey *survey, guint path)
{
  const PpTrace *trace = pp_trial_get_trace (survey->trial);
  if (path == PP_PATH_OUTSIDE)
    return PP_NONE;
  return pp_trial_find_function (survey->trial, trace->functions[trace->paths[path].function].name);
}

static const char *
say_site (PpSurvey *survey, guint path)
{
  const char *function = pp_say_function (survey, find_function (survey, path));
  guint caller = find_function (survey, pp_trial_get_trace (survey->trial)->paths[path].parent);
  return caller != PP_NONE ? pp_say (survey, _ ("%s from %s"), function, pp_say_function (survey, caller)) : function;
}

static PpFinding *
report_wait (PpSurvey *survey, const char *kind, const PpWait *wait, double mean)
{
  /* Waiting for a rank that has more work is saved by the finding on that work. */
  double own = mean - pp_survey_get_explained (survey);
  PpThreadId late = pp_trial_get_trace (survey->trial)->tracks[wait->late_track]->id;
  PpFinding *finding = pp_survey_report (survey, kind);
  finding->saving = own >= PP_LEAST_SAVING * survey->runtime ? own : NAN;
  finding->view = "timeline";
  finding->function = find_function (survey, wait->path);
  finding->thread = pp_trial_find_thread (survey->trial, late);
  pp_survey_add_evidence (survey, finding, _ ("The late one is node %d for %s of that time."), late.node,
                          pp_say_share (survey, wait->late_time / wait->time));
  pp_survey_add_evidence (
      survey, finding,
      g_dngettext (GETTEXT_PACKAGE, "There is %s such wait.", "There are %s such waits.", wait->n_waits),
      pp_say_number (survey, wait->n_waits));
  return finding;
}

static void
report_waits (PpSurvey *survey, GArray *(*list) (const PpTrial *), gboolean at_collectives)
{
  g_autoptr (GArray) waits = pp_trial_get_trace (survey->trial) != NULL ? list (survey->trial) : NULL;
  for (guint w = 0; waits != NULL && w < MIN (waits->len, MAX_SITES); w++)
    {
      const PpWait *wait = &g_array_index (waits, PpWait, w);
      double mean = wait->time / pp_trial_get_n_threads (survey->mains);
      if (mean < PP_LEAST_SAVING * survey->runtime)
        return;
      const char *site = say_site (survey, wait->path), *time = pp_say_time (survey, mean);
      PpFinding *finding = report_wait (survey, at_collectives ? "collective-wait" : "late-sender", wait, mean);
      finding->headline
          = at_collectives ? pp_say (survey, _ ("The mean rank waits %s in %s for the last to arrive."), time, site)
                           : pp_say (survey, _ ("The mean rank waits %s in %s for messages not yet sent."), time, site);
    }
}

void
pp_rule_late_senders (PpSurvey *survey)
{
  report_waits (survey, pp_waits_list_late_senders, FALSE);
}

void
pp_rule_collective_waits (PpSurvey *survey)
{
  report_waits (survey, pp_waits_list_collectives, TRUE);
}
