/* Slow hosts: every rank on one machine takes longer for the same work, in all that it does. */

#include "model/analysis/findings/rules.h"

#include "model/table/sort.h"
#include "model/text.h"
#include "model/threads/threads.h"

/* Over the time on the median host. */
#define LEAST_SLOWDOWN 1.1
#define MAX_HOSTS 3
/* Of the host's time: it must be in routines that are all slower. */
#define LEAST_UNIFORM 0.8
/* With one rank a host, fewer routines than this cannot tell a slow machine from a larger piece of the problem. */
#define LEAST_ROUTINES 3
#define SIGNIFICANT_ROUTINE 0.02

typedef struct
{
  const char *name;
  GArray *threads;
  double useful, least_useful; /* the mean and the minimum over them */
} Host;

static void
host_free (gpointer data)
{
  g_array_unref (((Host *)data)->threads);
  g_free (data);
}

static GPtrArray *
list_hosts (const PpSurvey *survey, const PpPeers *peers)
{
  GPtrArray *hosts = g_ptr_array_new_with_free_func (host_free);
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < peers->threads->len; i++)
    {
      guint thread = g_array_index (peers->threads, guint, i);
      const char *name = pp_trial_get_host (survey->trial, thread);
      if (name == NULL)
        continue;
      Host *host = g_hash_table_lookup (by_name, name);
      if (host == NULL)
        {
          host = g_new (Host, 1);
          *host = (Host){ name, g_array_new (FALSE, FALSE, sizeof (guint)), 0, INFINITY };
          g_hash_table_insert (by_name, (gpointer)name, host);
          g_ptr_array_add (hosts, host);
        }
      g_array_append_val (host->threads, thread);
      host->useful += (survey->useful[thread] - host->useful) / host->threads->len;
      host->least_useful = fmin (host->least_useful, survey->useful[thread]);
    }
  return hosts;
}

static double *
dup_means (const PpSurvey *survey, const Host *host, PpMeasure measure)
{
  g_autoptr (PpTrial) part
      = pp_trial_new_subset (survey->trial, (const guint *)host->threads->data, host->threads->len);
  double *means = pp_trial_dup_by_function (part, PP_THREAD_MEAN, measure);
  pp_survey_keep_useful (survey, means, FALSE);
  return means;
}

/* Whether the routines that have the host's time took longer than on the usual host, by at least @factor, without
 * doing that much more: more instructions if they were counted, else more calls. */
static gboolean
is_uniformly_slow (const PpSurvey *survey, const Host *host, const Host *usual, double factor)
{
  guint instructions = pp_trial_find_metric (survey->trial, "PAPI_TOT_INS");
  PpMeasure work = instructions != PP_NONE ? (PpMeasure){ instructions, PP_VALUE_EXCLUSIVE }
                                           : (PpMeasure){ survey->time.metric, PP_VALUE_CALLS };
  g_autofree double *times = dup_means (survey, host, survey->time),
                    *usual_times = dup_means (survey, usual, survey->time);
  g_autofree double *works = dup_means (survey, host, work), *usual_works = dup_means (survey, usual, work);
  double slower = 0;
  guint n_routines = 0;
  for (guint f = 0; f < pp_trial_get_n_measured (survey->trial); f++)
    if (usual_times[f] > 0 && times[f] >= factor * usual_times[f] && works[f] <= factor * usual_works[f])
      {
        slower += times[f];
        n_routines += times[f] >= SIGNIFICANT_ROUTINE * host->useful;
      }
  return slower >= LEAST_UNIFORM * host->useful
         && (host->threads->len > 1 || n_routines >= LEAST_ROUTINES || instructions != PP_NONE);
}

static void
judge_host (PpSurvey *survey, const Host *host, const Host *usual, double next_slowest)
{
  double slowdown = host->useful / usual->useful, half_way = (1 + slowdown) / 2;
  if (!(usual->useful > 0) || slowdown < LEAST_SLOWDOWN || host->least_useful < half_way * usual->useful
      || host->useful - next_slowest < PP_LEAST_SAVING * survey->runtime
      || !is_uniformly_slow (survey, host, usual, half_way))
    return;

  g_autofree char *name = pp_text_dup_printable (host->name);
  PpFinding *finding = pp_survey_report (survey, "slow-host");
  finding->saving = host->useful - next_slowest;
  finding->thread = g_array_index (host->threads, guint, 0);
  pp_survey_set_threads (survey, finding, host->threads);
  finding->headline
      = pp_say (survey, _ ("Host %s is %s slower than the usual host."), name, pp_say_share (survey, slowdown - 1));
  pp_survey_add_evidence (survey, finding,
                          _ ("The work of %s takes %s there, against %s, and is slower throughout. Unless these ranks "
                             "have larger parts of the problem, check the host's clock rate and other load."),
                          pp_say_threads (survey, host->threads), pp_say_time (survey, host->useful),
                          pp_say_time (survey, usual->useful));
}

static void
judge_hosts (PpSurvey *survey, const GPtrArray *hosts)
{
  g_autofree double *useful = g_new (double, hosts->len);
  for (guint h = 0; h < hosts->len; h++)
    useful[h] = ((const Host *)hosts->pdata[h])->useful;
  g_autofree guint *order = pp_sort_dup_order (useful, hosts->len, TRUE);

  /* Slow hosts are few and stand apart: where the times form a slope, the work does. */
  const Host *usual = hosts->pdata[order[hosts->len / 2]];
  double half_way = (useful[order[0]] + usual->useful) / 2;
  guint n_slow = 0;
  while (n_slow < hosts->len / 2 && useful[order[n_slow]] > half_way)
    n_slow++;
  for (guint i = 0; i < n_slow && n_slow <= MAX_HOSTS; i++)
    judge_host (survey, hosts->pdata[order[i]], usual, useful[order[n_slow]]);
}

void
pp_rule_slow_hosts (PpSurvey *survey)
{
  for (guint p = 0; p < survey->peers->len; p++)
    {
      const PpPeers *peers = &g_array_index (survey->peers, PpPeers, p);
      g_autoptr (GPtrArray) hosts = peers->workers ? NULL : list_hosts (survey, peers);
      if (hosts != NULL && hosts->len > 1)
        judge_hosts (survey, hosts);
    }
}
