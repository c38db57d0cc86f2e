/* Load balance, communication and parallel efficiency, as the POP Centre of Excellence defines them. */

#include "model/analysis/findings/rules.h"

/* POP's own limit. */
#define ACCEPTABLE 0.8

/* They are over the ranks if several use MPI, and else over the threads that share the work. */
PpEfficiency
pp_efficiency_compute (const PpSurvey *survey)
{
  gboolean over_ranks
      = pp_trial_get_n_threads (survey->mains) > 1 && pp_survey_sum (survey, PP_ACTIVITY_BIT (PP_ACTIVITY_MPI)) > 0;
  double sum = 0, max = 0;
  guint n = 0;
  for (guint p = 0; p < survey->peers->len; p++)
    {
      const PpPeers *peers = &g_array_index (survey->peers, PpPeers, p);
      if (over_ranks ? peers->workers : peers->helpers)
        continue;
      for (guint i = 0; i < peers->threads->len; i++, n++)
        {
          double useful = survey->useful[g_array_index (peers->threads, guint, i)];
          sum += useful;
          max = fmax (max, useful);
        }
    }
  if (n < 2 || max == 0)
    return (PpEfficiency){ NAN, NAN, NAN };
  double runtime = fmax (survey->active, max);
  return (PpEfficiency){ sum / n / max, max / runtime, sum / n / runtime };
}

void
pp_rule_efficiency (PpSurvey *survey)
{
  const PpEfficiency *efficiency = &survey->efficiency;
  if (!(efficiency->parallel < ACCEPTABLE))
    return;

  const char *parallel = pp_say_share (survey, efficiency->parallel);
  PpFinding *finding = pp_survey_report (survey, "efficiency");
  if (efficiency->load_balance < ACCEPTABLE && efficiency->communication < ACCEPTABLE)
    finding->headline
        = pp_say (survey, _ ("Parallel efficiency is %s, because of both uneven work and communication."), parallel);
  else if (efficiency->load_balance < efficiency->communication)
    finding->headline = pp_say (survey, _ ("Parallel efficiency is %s, mostly because of uneven work."), parallel);
  else
    finding->headline = pp_say (survey, _ ("Parallel efficiency is %s, mostly because of communication."), parallel);
  pp_survey_add_evidence (survey, finding, _ ("Load balance is %s and communication efficiency %s; %s counts as good."),
                          pp_say_share (survey, efficiency->load_balance),
                          pp_say_share (survey, efficiency->communication), pp_say_share (survey, ACCEPTABLE));
}
