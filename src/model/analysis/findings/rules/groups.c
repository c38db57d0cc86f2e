/* Groups of ranks that behave alike, where a run has several. */

#include "model/analysis/findings/rules.h"

/* Of the run time. */
#define LEAST_SAVING 0.05

static void
report_group (PpSurvey *survey, const PpPeers *peers, guint n_groups, double saving)
{
  g_autofree double *times = pp_trial_dup_by_function (peers->trial, PP_THREAD_MEAN, survey->time);
  pp_survey_keep_useful (survey, times, FALSE);

  PpFinding *finding = pp_survey_report (survey, "group");
  finding->function = pp_survey_find_heaviest (survey, times);
  finding->is_set = TRUE;
  finding->view = "overview";
  pp_survey_set_threads (survey, finding, peers->threads);
  finding->headline = pp_say (survey, _ ("The ranks have %u different jobs; one is done by %s."), n_groups,
                              pp_say_threads (survey, peers->threads));
  pp_survey_add_evidence (survey, finding, _ ("Each works for %s, mainly in %s."), pp_say_time (survey, peers->useful),
                          pp_say_heaviest (survey, times));
  if (saving >= LEAST_SAVING * survey->runtime)
    {
      finding->saving = saving;
      pp_survey_add_evidence (survey, finding, "%s", _ ("This group is the busiest: try giving it more of the ranks."));
    }
}

void
pp_rule_groups (PpSurvey *survey)
{
  const PpPeers *groups = (const PpPeers *)survey->peers->data, *busiest = groups;
  guint n_groups = 0, n_ranks = 0;
  double total = 0;
  for (; n_groups < survey->peers->len && !groups[n_groups].workers; n_groups++)
    {
      const PpPeers *group = &groups[n_groups];
      if (group->mixed)
        return;
      busiest = group->useful > busiest->useful ? group : busiest;
      total += group->useful * group->threads->len;
      n_ranks += group->threads->len;
    }
  if (n_groups < 2 || n_groups == n_ranks)
    return;

  /* A rank that is on its own is a serial section. */
  for (const PpPeers *group = groups; group < groups + n_groups; group++)
    report_group (survey, group, n_groups,
                  group == busiest && group->threads->len > 1 ? group->useful - total / n_ranks : 0);
}
