/* Clusters threads by the routines that they work in. The busiest thread without a group starts one, and takes all
 * that do at least half of their work where it does. So more of the same work does not part two threads, which is what
 * lets it be seen as an imbalance. Each group costs one pass over the cells that are left. */

#include "model/analysis/findings/survey.h"

#include "model/parallel.h"

#define MAX_GROUPS 6
#define LEAST_OVERLAP 0.5

typedef struct
{
  const PpSurvey *survey;
  const GArray *threads;
  gboolean workers;
  const double *leader; /* its time, by function */
  guint8 *alike;        /* by position in @threads */
} Round;

static gboolean
is_alike (const Round *round, guint thread)
{
  const PpSurvey *survey = round->survey;
  const PpCells *cells = pp_trial_get_cells (survey->trial, thread);
  const double *times = pp_cells_get_column (
      cells, PP_COLUMN_EXCLUSIVE (pp_trial_get_metric (survey->trial, survey->time.metric)->column));
  double shared = 0;
  for (guint i = 0; i < cells->n; i++)
    {
      guint f = cells->functions[i];
      if (times[i] > 0 && round->leader[f] > 0 && pp_activity_is_useful (survey->activities[f], round->workers))
        shared += MIN (times[i], round->leader[f]);
    }
  return shared >= LEAST_OVERLAP * survey->useful[thread];
}

static void
test_thread (gsize position, guint worker, gpointer data)
{
  const Round *round = data;
  round->alike[position] = is_alike (round, g_array_index (round->threads, guint, position));
}

/* Moves the next group out of @threads. */
static GArray *
take_group (const PpSurvey *survey, GArray *threads, gboolean workers)
{
  guint *left = (guint *)threads->data, busiest = left[0], n_left = 0;
  for (guint i = 1; i < threads->len; i++)
    busiest = survey->useful[left[i]] > survey->useful[busiest] ? left[i] : busiest;

  g_autofree double *leader = pp_trial_dup_by_function (survey->trial, busiest, survey->time);
  g_autofree guint8 *alike = g_malloc0 (threads->len);
  pp_parallel_for_small (threads->len, test_thread, &(Round){ survey, threads, workers, leader, alike });

  GArray *group = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < threads->len; i++)
    if (alike[i] || left[i] == busiest)
      g_array_append_val (group, left[i]);
    else
      left[n_left++] = left[i];
  g_array_set_size (threads, n_left);
  return group;
}

static void
add_peers (const PpSurvey *survey, GArray *all, GArray *threads, gboolean workers, gboolean mixed)
{
  PpPeers peers = { .threads = threads, .workers = workers, .mixed = mixed };
  if (threads->len == pp_trial_get_n_threads (survey->trial))
    peers.trial = pp_trial_ref (survey->trial);
  else if (!workers && threads->len == pp_trial_get_n_threads (survey->mains))
    peers.trial = pp_trial_ref (survey->mains);
  else
    peers.trial = pp_trial_new_subset (survey->trial, (const guint *)threads->data, threads->len);

  g_autofree double *means = pp_trial_dup_by_function (peers.trial, PP_THREAD_MEAN, survey->time);
  double shared = 0;
  for (guint f = 0; f < pp_trial_get_n_measured (survey->trial); f++)
    if (means[f] > 0 && pp_activity_is_useful (survey->activities[f], workers))
      {
        peers.useful += means[f];
        shared += survey->main_means[f] > 0 ? means[f] : 0;
      }
  peers.helpers = workers && shared <= LEAST_OVERLAP * peers.useful;
  g_array_append_val (all, peers);
}

static void
add_groups (const PpSurvey *survey, GArray *all, gboolean workers)
{
  g_autoptr (GArray) threads = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint t = 0; t < pp_trial_get_n_threads (survey->trial); t++)
    if ((pp_trial_get_thread_id (survey->trial, t).thread != 0) == workers)
      g_array_append_val (threads, t);

  for (guint n = 0; n < MAX_GROUPS && threads->len > 0; n++)
    add_peers (survey, all, take_group (survey, threads, workers), workers, FALSE);
  if (threads->len > 0)
    add_peers (survey, all, g_array_ref (threads), workers, TRUE);
}

static void
clear_peers (gpointer data)
{
  PpPeers *peers = data;
  pp_trial_unref (peers->trial);
  g_array_unref (peers->threads);
}

GArray *
pp_peers_list (const PpSurvey *survey)
{
  GArray *all = g_array_new (FALSE, FALSE, sizeof (PpPeers));
  g_array_set_clear_func (all, clear_peers);
  if (pp_trial_get_n_threads (survey->trial) == 0)
    add_peers (survey, all, g_array_new (FALSE, FALSE, sizeof (guint)), FALSE, FALSE);
  add_groups (survey, all, FALSE);
  add_groups (survey, all, TRUE);
  return all;
}
