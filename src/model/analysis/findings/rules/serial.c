/* Serial sections: work that one rank, or the main thread of each, does while the others wait. */

#include "model/analysis/findings/rules.h"

/* Of the run time. Every threaded program has a little set-up. */
#define LEAST_THREAD_SAVING 0.05

static int
find_in_run (const PpSurvey *survey, guint main_thread)
{
  return pp_trial_find_thread (survey->trial, pp_trial_get_thread_id (survey->mains, main_thread));
}

/* The main thread with the most work in routines that no other enters. @alone gets those times, by function. */
static guint
find_soloist (const PpSurvey *survey, double *alone)
{
  const PpStats *stats = pp_trial_get_stats (survey->mains, survey->time);
  guint n_functions = pp_trial_get_n_measured (survey->trial), soloist = 0;
  g_autofree double *sums = g_new0 (double, pp_trial_get_n_threads (survey->mains));
  for (guint f = 0; f < n_functions; f++)
    alone[f] = stats[f].n == 1 ? stats[f].max : 0;
  pp_survey_keep_useful (survey, alone, FALSE);

  for (guint f = 0; f < n_functions; f++)
    if (alone[f] > 0 && (sums[stats[f].max_thread] += alone[f]) > sums[soloist])
      soloist = stats[f].max_thread;
  for (guint f = 0; f < n_functions; f++)
    alone[f] = stats[f].max_thread == soloist ? alone[f] : 0;
  return soloist;
}

/* The mean time for which the other main threads do no work. */
static double
get_others_waiting (const PpSurvey *survey, int thread)
{
  guint n = pp_trial_get_n_threads (survey->mains);
  double useful = pp_survey_sum (survey, PP_ACTIVITY_BIT (PP_ACTIVITY_COMPUTE) | PP_ACTIVITY_BIT (PP_ACTIVITY_IO)
                                             | PP_ACTIVITY_BIT (PP_ACTIVITY_ROOT));
  return survey->active - (useful * n - survey->useful[thread]) / (n - 1);
}

void
pp_rule_serial_ranks (PpSurvey *survey)
{
  guint n = pp_trial_get_n_threads (survey->mains);
  if (n < 2 || pp_trial_get_thread_id (survey->mains, 0).thread != 0)
    return;
  g_autofree double *alone = g_new0 (double, pp_trial_get_n_functions (survey->trial) + 1);
  int thread = find_in_run (survey, find_soloist (survey, alone));
  double time = pp_survey_keep_useful (survey, alone, FALSE);
  double saving = MIN (time, get_others_waiting (survey, thread)) * (n - 1) / n;
  if (saving < PP_LEAST_SAVING * survey->runtime)
    return;

  PpFinding *finding = pp_survey_report (survey, "serial");
  finding->saving = saving;
  finding->function = pp_survey_find_heaviest (survey, alone);
  finding->thread = thread;
  finding->view = "routines";
  finding->headline = pp_say (survey, _ ("Only %s runs %s, and the other ranks wait."), pp_say_thread (survey, thread),
                              pp_say_function (survey, finding->function));
  pp_survey_add_evidence (survey, finding, _ ("It spends %s in routines that no other rank enters: %s."),
                          pp_say_time (survey, time), pp_say_heaviest (survey, alone));
}

/* Sets @means, by function, to the mean over the workers that share the main threads' work. Returns their number. */
static guint
get_team_means (const PpSurvey *survey, double *means)
{
  guint n = 0, n_functions = pp_trial_get_n_measured (survey->trial);
  for (guint p = 0; p < survey->peers->len; p++)
    {
      const PpPeers *peers = &g_array_index (survey->peers, PpPeers, p);
      if (!peers->workers || peers->helpers)
        continue;
      const PpStats *stats = pp_trial_get_stats (peers->trial, survey->time);
      for (guint f = 0; f < n_functions; f++)
        pp_accumulate (&means[f], stats[f].sum);
      n += peers->threads->len;
    }
  for (guint f = 0; f < n_functions && n > 0; f++)
    means[f] /= n;
  return n;
}

void
pp_rule_serial_threads (PpSurvey *survey)
{
  guint n_functions = pp_trial_get_n_functions (survey->trial);
  g_autofree double *team = g_new0 (double, n_functions + 1);
  guint n_workers = get_team_means (survey, team), n_mains = pp_trial_get_n_threads (survey->mains);
  if (n_workers == 0 || pp_trial_get_thread_id (survey->mains, 0).thread != 0)
    return;

  g_autofree double *alone = g_memdup2 (survey->main_means, n_functions * sizeof (double));
  double time = pp_survey_keep_useful (survey, alone, FALSE) - pp_survey_keep_useful (survey, team, TRUE);
  double saving = time * n_workers / (n_workers + n_mains);
  if (saving < LEAST_THREAD_SAVING * survey->runtime)
    return;
  for (guint f = 0; f < n_functions; f++)
    alone[f] -= team[f];

  PpFinding *finding = pp_survey_report (survey, "serial");
  finding->saving = saving;
  finding->function = pp_survey_find_heaviest (survey, alone);
  finding->thread
      = find_in_run (survey, pp_trial_get_stats (survey->mains, survey->time)[finding->function].max_thread);
  finding->view = "routines";
  finding->headline = survey->activities[finding->function] == PP_ACTIVITY_ROOT
                          ? _ ("The worker threads are idle while the main thread runs code that has no timer.")
                          : pp_say (survey, _ ("The worker threads are idle while the main thread runs %s."),
                                    pp_say_function (survey, finding->function));
  pp_survey_add_evidence (survey, finding, _ ("A main thread works %s longer than a worker, most of it in %s."),
                          pp_say_time (survey, time), pp_say_heaviest (survey, alone));
}
