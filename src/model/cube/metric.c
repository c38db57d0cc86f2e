/* What a metric's name says about it. */

#include "model/cube/trial-private.h"

#include "model/text.h"

/* The first part of a name that matches gives the unit. */
static const struct
{
  const char *part, *label;
} counters[] = {
  { "KTAU_NUM_", "counts" },
  { "_FP_INS", "FLOP" },
  { "_FP_OPS", "FLOP" },
  { "_DP_OPS", "FLOP" },
  { "_SP_OPS", "FLOP" },
  { "_BR_MSP", "mispredictions" },
  { "branch-misses", "mispredictions" },
  { "_BR_", "branches" },
  { "branch", "branches" },
  { "_INS", "instructions" },
  { "instructions", "instructions" },
  { "_CYC", "cycles" },
  { "cycles", "cycles" },
  { "_DCM", "misses" },
  { "_ICM", "misses" },
  { "_TCM", "misses" },
  { "_TLB_", "misses" },
  { "misses", "misses" },
  { "_DCA", "accesses" },
  { "_ICA", "accesses" },
  { "_TCA", "accesses" },
  { "cache-references", "accesses" },
  { "energy", "Joules" },
  { "bytes", "B" },
};

/* Best first. */
static const char *const wall_clocks[] = {
  "TIME",       "GET_TIME_OF_DAY", "P_WALL_CLOCK_TIME", "CLOCK_GET_TIME", "LINUX_TIMERS",
  "BGP_TIMERS", "BGQ_TIMERS",      "CRAY_TIMERS",       "TAU_MPI_WTIME",
};

PpUnit
pp_metric_guess_unit (const char *name)
{
  if (strchr (name, '/') != NULL)
    return pp_unit_plain;
  gboolean is_kernel_count = g_str_has_prefix (name, "KTAU_NUM_");
  if (!is_kernel_count && (pp_text_contains (name, "TIME") || g_str_has_prefix (name, "KTAU_")))
    return pp_unit_time;
  for (guint i = 0; i < G_N_ELEMENTS (counters); i++)
    if (pp_text_contains (name, counters[i].part))
      return (PpUnit){ counters[i].label, FALSE, TRUE };
  return (PpUnit){ "counts", FALSE, TRUE };
}

guint
pp_trial_get_n_metrics (const PpTrial *self)
{
  return self->n_metrics;
}

const PpMetric *
pp_trial_get_metric (const PpTrial *self, guint metric)
{
  g_assert (metric < self->n_metrics);
  return &self->metrics[metric];
}

static guint
find_by (const PpTrial *self, int (*compare) (const char *, const char *), const char *name)
{
  for (guint m = 0; m < self->n_metrics; m++)
    if (compare (self->metrics[m].name, name) == 0)
      return m;
  return PP_NONE;
}

static gboolean
is_measured_time (const PpTrial *self, guint metric)
{
  return metric != PP_NONE && self->metrics[metric].unit.is_time && self->metrics[metric].expression == NULL;
}

guint
pp_trial_get_time_metric (const PpTrial *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (wall_clocks); i++)
    {
      guint metric = find_by (self, g_ascii_strcasecmp, wall_clocks[i]);
      if (is_measured_time (self, metric))
        return metric;
    }
  for (guint m = 0; m < self->n_metrics; m++)
    if (is_measured_time (self, m))
      return m;
  return PP_NONE;
}

guint
pp_trial_get_main_metric (const PpTrial *self)
{
  guint time = pp_trial_get_time_metric (self);
  return time != PP_NONE ? time : 0;
}

guint
pp_trial_find_metric (const PpTrial *self, const char *name)
{
  guint metric = find_by (self, strcmp, name);
  if (metric == PP_NONE)
    metric = find_by (self, g_ascii_strcasecmp, name);
  if (metric == PP_NONE && (g_ascii_strcasecmp (name, "TIME") == 0 || g_str_equal (name, "GET_TIME_OF_DAY")))
    metric = pp_trial_get_time_metric (self);
  return metric;
}

guint
pp_trial_require_metric (const PpTrial *self, const char *name, GError **error)
{
  guint metric = pp_trial_find_metric (self, name);
  if (metric != PP_NONE)
    return metric;

  g_autofree const char **names = g_new0 (const char *, self->n_metrics + 1);
  for (guint m = 0; m < self->n_metrics; m++)
    names[m] = self->metrics[m].name;
  g_autofree char *message = g_strdup_printf (_ ("There is no metric “%s”."), name);
  pp_fail_unknown (error, message, name, names);
  return PP_NONE;
}
