/* Load imbalance among peers, blamed on the routines that do the extra work. */

#include "model/analysis/findings/rules.h"

/* The maximum over the mean. Below it, a difference is what noise gives. */
#define LEAST_IMBALANCE 1.1
#define MAX_ROUTINES 3
/* A timer with this share of a sampled run says nothing about where the time goes. */
#define CATCH_ALL 0.8
/* Of the saving: the least that a sampled line must have to be named. */
#define LEAST_SAMPLED 0.05

static gboolean
is_on_node_of (const PpSurvey *survey, const PpFinding *finding, int thread)
{
  for (guint t = 0; t < finding->n_threads && thread >= 0; t++)
    if (pp_trial_get_thread_id (survey->trial, finding->threads[t]).node
        == pp_trial_get_thread_id (survey->trial, thread).node)
      return TRUE;
  return FALSE;
}

/* Whether an earlier finding accounts for the time of @function on @thread. */
static gboolean
is_explained (const PpSurvey *survey, guint function, int thread)
{
  gboolean is_solo = pp_trial_get_stats (survey->mains, survey->time)[function].n == 1;
  for (guint i = 0; i < survey->findings->len; i++)
    {
      const PpFinding *finding = &g_array_index (survey->findings, PpFinding, i);
      if ((g_str_equal (finding->kind, "imbalance") && finding->function == function)
          || (g_str_equal (finding->kind, "serial") && finding->thread == thread && is_solo)
          || (g_str_equal (finding->kind, "slow-host") && is_on_node_of (survey, finding, thread)))
        return TRUE;
    }
  return FALSE;
}

static int
get_slowest (const PpPeers *peers, const PpStats *stats)
{
  return stats->max_thread < peers->threads->len ? (int)g_array_index (peers->threads, guint, stats->max_thread)
                                                 : PP_THREAD_NONE;
}

/* The peers that are nearer to the maximum than to the mean. @values is indexed like them. */
static GArray *
list_heavy (const PpPeers *peers, const double *values, double mean, double max)
{
  GArray *heavy = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < peers->threads->len; i++)
    if (values[i] >= (mean + max) / 2)
      g_array_append_val (heavy, g_array_index (peers->threads, guint, i));
  return heavy;
}

static void
explain_calls (PpSurvey *survey, const PpPeers *peers, PpFinding *finding, double imbalance)
{
  PpMeasure calls = { survey->time.metric, PP_VALUE_CALLS };
  double own = pp_trial_get_value (survey->trial, finding->thread, finding->function, calls);
  double mean = pp_trial_get_value (peers->trial, PP_THREAD_MEAN, finding->function, calls);
  if (own / mean > (1 + imbalance) / 2)
    pp_survey_add_evidence (survey, finding, _ ("It is called %s times there, against a mean of %s."),
                            pp_say_number (survey, own), pp_say_number (survey, round (mean)));
}

/* By function: how much longer than the mean of its peers @thread takes. */
static double *
dup_extra (const PpSurvey *survey, const PpPeers *peers, int thread)
{
  double *extra = pp_trial_dup_by_function (survey->trial, thread, survey->time);
  g_autofree double *means = pp_trial_dup_by_function (peers->trial, PP_THREAD_MEAN, survey->time);
  for (guint f = 0; f < pp_trial_get_n_measured (survey->trial); f++)
    extra[f] -= means[f];
  return extra;
}

/* In a run that was mostly sampled, the samples say which lines the extra time is in. */
static void
explain_samples (PpSurvey *survey, const PpPeers *peers, PpFinding *finding, double mean)
{
  if (!(pp_trial_get_layers (survey->trial) & PP_LAYER_SAMPLES) || mean < CATCH_ALL * peers->useful)
    return;
  g_autofree double *extra = dup_extra (survey, peers, finding->thread);
  pp_survey_keep_layer (survey, extra, PP_LAYER_SAMPLES);
  guint heaviest = pp_survey_find_heaviest (survey, extra);
  if (heaviest != PP_NONE && extra[heaviest] >= LEAST_SAMPLED * finding->saving)
    pp_survey_add_evidence (survey, finding, _ ("Its extra samples are in %s."), pp_say_heaviest (survey, extra));
}

static void
report_routine (PpSurvey *survey, const PpPeers *peers, guint function, double saving)
{
  const PpStats *stats = &pp_trial_get_stats (peers->trial, survey->time)[function];
  double mean = stats->sum / pp_trial_get_population (peers->trial);
  const char *name = pp_say_function (survey, function);
  PpFinding *finding = pp_survey_report (survey, "imbalance");
  finding->saving = saving;
  finding->function = function;
  finding->thread = get_slowest (peers, stats);
  finding->view = "function";
  if (finding->thread == PP_THREAD_NONE)
    {
      finding->headline = pp_say (survey, _ ("%s is unevenly spread over the threads."), name);
      pp_survey_add_evidence (survey, finding, _ ("It takes up to %s, against a mean of %s."),
                              pp_say_time (survey, stats->max), pp_say_time (survey, mean));
      return;
    }

  g_autofree double *values = pp_trial_dup_by_thread (peers->trial, function, survey->time);
  g_autoptr (GArray) heavy = list_heavy (peers, values, mean, stats->max);
  pp_survey_set_threads (survey, finding, heavy);
  finding->headline
      = pp_say (survey, _ ("%s takes longer on %s than elsewhere."), name, pp_say_threads (survey, heavy));
  pp_survey_add_evidence (survey, finding, _ ("It takes %s on %s, against a mean of %s over %s comparable threads."),
                          pp_say_time (survey, stats->max), pp_say_thread (survey, finding->thread),
                          pp_say_time (survey, mean), pp_say_number (survey, peers->threads->len));
  explain_calls (survey, peers, finding, stats->max / mean);
  explain_samples (survey, peers, finding, mean);
}

/* Each routine is judged alone, since two that are uneven in opposite ways both cost time if a barrier lies between
 * them. Together they cannot save more than the peers spend waiting. Returns whether any was reported. */
static gboolean
blame_routines (PpSurvey *survey, const PpPeers *peers, double waiting)
{
  const PpStats *stats = pp_trial_get_stats (peers->trial, survey->time);
  g_autofree double *extra = pp_trial_dup_by_function (peers->trial, PP_THREAD_MEAN, survey->time);
  double least = PP_LEAST_SAVING * survey->runtime;
  for (guint f = 0; f < pp_trial_get_n_measured (survey->trial); f++)
    extra[f] = stats[f].max >= LEAST_IMBALANCE * extra[f] ? stats[f].max - extra[f] : 0;
  pp_survey_keep_useful (survey, extra, peers->workers);

  guint n = 0;
  for (; n < MAX_ROUTINES; n++)
    {
      guint worst = pp_survey_find_heaviest (survey, extra);
      if (worst == PP_NONE || MIN (extra[worst], waiting) < least)
        break;
      if (!is_explained (survey, worst, get_slowest (peers, &stats[worst])))
        report_routine (survey, peers, worst, MIN (extra[worst], waiting));
      waiting -= extra[worst];
      extra[worst] = 0;
    }
  return n > 0;
}

/* An imbalance can be large in sum although no single routine's is. */
static void
blame_threads (PpSurvey *survey, const PpPeers *peers)
{
  g_autofree double *useful = g_new0 (double, peers->threads->len + 1);
  guint slowest = 0;
  for (guint i = 0; i < peers->threads->len; i++)
    {
      useful[i] = survey->useful[g_array_index (peers->threads, guint, i)];
      slowest = useful[i] > useful[slowest] ? i : slowest;
    }
  double saving = useful[slowest] - peers->useful;
  if (useful[slowest] < LEAST_IMBALANCE * peers->useful || saving < PP_LEAST_SAVING * survey->runtime)
    return;
  int thread = g_array_index (peers->threads, guint, slowest);
  g_autofree double *extra = dup_extra (survey, peers, thread);
  pp_survey_keep_useful (survey, extra, peers->workers);
  guint function = pp_survey_find_heaviest (survey, extra);
  if (function == PP_NONE || is_explained (survey, function, thread))
    return;

  g_autoptr (GArray) heavy = list_heavy (peers, useful, peers->useful, useful[slowest]);
  PpFinding *finding = pp_survey_report (survey, "imbalance");
  finding->saving = saving;
  finding->function = function;
  finding->thread = thread;
  pp_survey_set_threads (survey, finding, heavy);
  finding->headline = pp_say (survey, _ ("There is more work on %s than elsewhere, in many routines."),
                              pp_say_threads (survey, heavy));
  pp_survey_add_evidence (survey, finding, _ ("It takes %s on %s, against a mean of %s. The most extra time is in %s."),
                          pp_say_time (survey, useful[slowest]), pp_say_thread (survey, thread),
                          pp_say_time (survey, peers->useful), pp_say_heaviest (survey, extra));
}

void
pp_rule_imbalance (PpSurvey *survey)
{
  for (guint p = 0; p < survey->peers->len; p++)
    {
      const PpPeers *peers = &g_array_index (survey->peers, PpPeers, p);
      if (pp_trial_get_population (peers->trial) > 1 && !blame_routines (survey, peers, survey->active - peers->useful)
          && peers->threads->len > 0)
        blame_threads (survey, peers);
    }
}
