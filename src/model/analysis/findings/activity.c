#include "model/analysis/findings/activity.h"

#include "model/text.h"

/* The first that a name starts with counts, in any case: Fortran and some wrappers change it. */
static const struct
{
  const char *prefix;
  PpActivity activity;
} prefixes[] = {
  { ".TAU application", PP_ACTIVITY_ROOT },
  { "MPI_Init(", PP_ACTIVITY_MPI_STARTUP },
  { "MPI_Init_thread", PP_ACTIVITY_MPI_STARTUP },
  { "MPI_Finalize", PP_ACTIVITY_MPI_STARTUP },
  { "MPI_File_", PP_ACTIVITY_MPI_IO },
  { "pthread_join", PP_ACTIVITY_WAIT },
  { "pthread_barrier_wait", PP_ACTIVITY_WAIT },
  { "pthread_cond_", PP_ACTIVITY_WAIT },
  { "pthread_mutex_lock", PP_ACTIVITY_WAIT },
  { "omp_set_lock", PP_ACTIVITY_WAIT },
  { "shmem_barrier", PP_ACTIVITY_WAIT },
  { "cudaDeviceSynchronize", PP_ACTIVITY_WAIT },
  { "cudaStreamSynchronize", PP_ACTIVITY_WAIT },
  { "hipDeviceSynchronize", PP_ACTIVITY_WAIT },
  { "hipStreamSynchronize", PP_ACTIVITY_WAIT },
};

static gboolean
starts_with (const char *name, const char *prefix)
{
  return g_ascii_strncasecmp (name, prefix, strlen (prefix)) == 0;
}

/* OMPT, Opari and Score-P each spell these their own way. What follows a ": " is the user's own routine. */
static gboolean
is_openmp_wait (const char *name)
{
  static const char *const words[] = { "barrier", "sync_region", "wait", "idle", "thread_type" };
  if (strstr (name, "OpenMP") == NULL && !g_str_has_prefix (name, "!$omp"))
    return FALSE;
  g_autofree char *construct = g_strndup (name, strcspn (name, ":[@"));
  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    if (pp_text_contains (construct, words[i]))
      return TRUE;
  return FALSE;
}

static PpActivity
classify (const PpTrial *trial, guint f)
{
  const PpFunction *function = pp_trial_get_function (trial, f);
  const char *name = function->routine->short_name;
  if (g_str_has_prefix (name, "[SAMPLE] "))
    name += strlen ("[SAMPLE] ");
  if (g_ascii_strcasecmp (name, "MPI_Init") == 0)
    return PP_ACTIVITY_MPI_STARTUP;
  for (guint i = 0; i < G_N_ELEMENTS (prefixes); i++)
    if (starts_with (name, prefixes[i].prefix))
      return prefixes[i].activity;

  /* A sample inherits groups from the timers around it, and users name routines of their own mpi_something. */
  gboolean is_timer = function->routine->kind != PP_KIND_SAMPLE;
  if ((is_timer && pp_trial_is_in_group (trial, f, "MPI"))
      || (g_str_has_prefix (name, "MPI_") && function->routine->line == 0))
    return PP_ACTIVITY_MPI;
  if (is_openmp_wait (function->routine->plain_name))
    return PP_ACTIVITY_WAIT;
  return is_timer && (pp_trial_is_in_group (trial, f, "TAU_IO") || pp_trial_is_in_group (trial, f, "IO"))
             ? PP_ACTIVITY_IO
             : PP_ACTIVITY_COMPUTE;
}

guint8 *
pp_activity_dup_by_function (const PpTrial *trial)
{
  PpLayer layer = pp_trial_get_layers (trial) & PP_LAYER_TIMERS ? pp_trial_widen_layer (trial, PP_LAYER_TIMERS)
                                                                : PP_LAYER_SAMPLES;
  guint n = pp_trial_get_n_functions (trial);
  guint8 *activities = g_malloc (n + 1);
  for (guint f = 0; f < n; f++)
    activities[f] = pp_trial_get_function (trial, f)->layer & layer ? classify (trial, f) : PP_ACTIVITY_NONE;
  return activities;
}
