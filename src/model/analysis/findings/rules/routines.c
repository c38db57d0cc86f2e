/* What is wrong within single routines: a stalled processor, or a measurement that costs more than the routine. */

#include "model/analysis/findings/rules.h"

#include "model/cube/profiler.h"
#include "model/derive/derive.h"
#include "model/query/selective.h"

/* Of the mean thread's time. */
#define HOT 0.05
#define MAX_ROUTINES 2
/* Microseconds to start and stop a timer. It depends on the machine, so the finding states it. */
#define TIMER_COST 0.5

/* A routine is reported for the first of these that it fails, with all the others that it fails as evidence. */
static const struct
{
  const char *kind, *definition;
  double limit; /* a negative one is a minimum */
  const char *evidence;
} symptoms[] = {
  { "cache", "L3 misses/1000 instructions = 1000 * PAPI_L3_TCM / PAPI_TOT_INS", 5,
    N_ ("Level 3 cache misses for each 1,000 instructions") },
  { "cache", "L2 misses/1000 instructions = 1000 * PAPI_L2_TCM / PAPI_TOT_INS", 15,
    N_ ("Level 2 cache misses for each 1,000 instructions") },
  { "cache", "L2 data misses/1000 instructions = 1000 * PAPI_L2_DCM / PAPI_TOT_INS", 15,
    N_ ("Level 2 data cache misses for each 1,000 instructions") },
  { "cache", "L1 misses/1000 instructions = 1000 * PAPI_L1_DCM / PAPI_TOT_INS", 40,
    N_ ("Level 1 data cache misses for each 1,000 instructions") },
  { "cache", "L1 misses/100 accesses = 100 * PAPI_L1_DCM / PAPI_L1_DCA", 15,
    N_ ("Level 1 data cache misses for each 100 accesses") },
  { "ipc", "IPC = PAPI_TOT_INS / PAPI_TOT_CYC", -0.7, N_ ("Instructions per cycle") },
};

static double
evaluate (const PpTrial *trial, const char *definition, guint function)
{
  guint metric;
  g_autoptr (PpTrial) derived = pp_trial_new_derived (trial, definition, &metric, NULL, NULL);
  return derived != NULL
             ? pp_trial_get_value (derived, PP_THREAD_MEAN, function, (PpMeasure){ metric, PP_VALUE_EXCLUSIVE })
             : NAN;
}

static gboolean
examine (PpSurvey *survey, guint function, double share)
{
  PpFinding *finding = NULL;
  for (guint i = 0; i < G_N_ELEMENTS (symptoms); i++)
    {
      double value = evaluate (survey->trial, symptoms[i].definition, function), limit = symptoms[i].limit;
      if (!(limit > 0 ? value > limit : value > 0 && value < -limit))
        continue;
      if (finding == NULL)
        {
          const char *name = pp_say_function (survey, function), *percent = pp_say_share (survey, share);
          finding = pp_survey_report (survey, symptoms[i].kind);
          finding->function = function;
          finding->view = "function";
          finding->definition = symptoms[i].definition;
          finding->headline
              = limit > 0 ? pp_say (survey, _ ("%s, with %s of the time, often misses the cache."), name, percent)
                          : pp_say (survey, _ ("%s, with %s of the time, has a low IPC: the processor stalls."), name,
                                    percent);
        }
      pp_survey_add_evidence (survey, finding, _ ("%s: %s, where the limit is %s."), _ (symptoms[i].evidence),
                              pp_say_number (survey, value), pp_say_number (survey, fabs (limit)));
    }
  return finding != NULL;
}

void
pp_rule_counters (PpSurvey *survey)
{
  g_autofree double *times = pp_trial_dup_by_function (survey->trial, PP_THREAD_MEAN, survey->time);
  double whole = pp_trial_get_whole (survey->trial, PP_THREAD_MEAN, survey->time.metric);
  for (guint f = 0; f < pp_trial_get_n_measured (survey->trial); f++)
    times[f] = survey->activities[f] == PP_ACTIVITY_COMPUTE ? times[f] : 0;

  for (guint n = 0; n < MAX_ROUTINES;)
    {
      guint hottest = pp_survey_find_heaviest (survey, times);
      if (hottest == PP_NONE || !(times[hottest] >= HOT * whole))
        return;
      n += examine (survey, hottest, times[hottest] / whole);
      times[hottest] = 0;
    }
}

void
pp_rule_tiny_routines (PpSurvey *survey)
{
  /* The cost and the remedy are those of TAU's timers. */
  if (!pp_trial_is_from_tau (survey->trial))
    return;

  const PpSelectiveRules rules = PP_SELECTIVE_DEFAULTS;
  PpMeasure calls = { survey->time.metric, PP_VALUE_CALLS };
  g_autofree double *costs = pp_trial_dup_by_function (survey->trial, PP_THREAD_MEAN, calls);
  double cost = 0;
  for (guint f = 0; f < pp_trial_get_n_measured (survey->trial); f++)
    {
      costs[f] = costs[f] > 0 && pp_selective_matches (survey->trial, f, &rules) ? costs[f] * TIMER_COST : 0;
      cost += costs[f];
    }
  if (!survey->unit.is_time || cost < PP_LEAST_SAVING * survey->runtime)
    return;

  PpFinding *finding = pp_survey_report (survey, "overhead");
  finding->saving = MIN (cost, survey->runtime);
  finding->function = pp_survey_find_heaviest (survey, costs);
  finding->value = PP_VALUE_CALLS;
  finding->view = "routines";
  finding->headline = pp_say (survey, _ ("Timing tiny routines such as %s distorts the measurement."),
                              pp_say_function (survey, finding->function));
  double per_call = pp_trial_get_value (survey->trial, PP_THREAD_MEAN, finding->function,
                                        (PpMeasure){ survey->time.metric, PP_VALUE_INCLUSIVE_PER_CALL });
  pp_survey_add_evidence (survey, finding,
                          _ ("It is called %s times a thread and takes %s a call, where a timer costs about %s. "
                             "Leave them out with a selective instrumentation file: File → Create Selective "
                             "Instrumentation File, or --selective FILE."),
                          pp_say_number (survey, round (costs[finding->function] / TIMER_COST)),
                          pp_say_time (survey, per_call), pp_say_time (survey, TIMER_COST));
}
