/* The ratios that users derive most, for the counters that PAPI and perf name. */

#include "model/derive/derive.h"

#define INSTRUCTIONS "PAPI_TOT_INS instructions Ir"
#define CYCLES "PAPI_TOT_CYC cycles cpu-cycles"

/* Each side lists the metrics that can serve, best first. Of rows with one name, the first that fits is offered. */
static const struct
{
  const char *name, *description, *above, *below;
  gboolean percent;
} ratios[] = {
  { "MFLOP/s", N_ ("Millions of floating-point operations a second"), "PAPI_FP_OPS PAPI_FP_INS PAPI_DP_OPS PAPI_SP_OPS",
    "TIME" },
  { "IPC", N_ ("Instructions per cycle"), INSTRUCTIONS, CYCLES },
  { "MIPS", N_ ("Millions of instructions a second"), INSTRUCTIONS, "TIME" },
  { "L1 miss rate", N_ ("Share of the accesses that miss the level 1 data cache"), "PAPI_L1_DCM",
    "PAPI_L1_DCA PAPI_LST_INS", TRUE },
  { "L2 miss rate", N_ ("Share of the accesses to the level 2 data cache that miss"), "PAPI_L2_DCM",
    "PAPI_L2_DCA PAPI_L1_DCM", TRUE },
  { "L2 miss rate", N_ ("Share of the accesses to the level 2 cache that miss"), "PAPI_L2_TCM",
    "PAPI_L2_TCA PAPI_L1_TCM", TRUE },
  { "L3 miss rate", N_ ("Share of the accesses to the level 3 cache that miss"), "PAPI_L3_TCM",
    "PAPI_L3_TCA PAPI_L2_TCM", TRUE },
  { "Cache miss rate", N_ ("Share of the accesses to the last cache that miss"), "cache-misses", "cache-references",
    TRUE },
  { "L1 misses/instruction", N_ ("Level 1 data cache misses for each instruction"), "PAPI_L1_DCM", INSTRUCTIONS },
  { "Branch miss rate", N_ ("Share of the branches that are mispredicted"), "PAPI_BR_MSP branch-misses",
    "PAPI_BR_CN PAPI_BR_INS branches", TRUE },
  { "CPU use", N_ ("Share of the time that was spent on a processor"), "CPU_TIME P_VIRTUAL_TIME", "TIME", TRUE },
};

static guint
find_any (const PpTrial *trial, const char *list)
{
  g_auto (GStrv) names = g_strsplit (list, " ", -1);
  guint metric = PP_NONE;
  for (char **name = names; *name != NULL && metric == PP_NONE; name++)
    metric = pp_trial_find_metric (trial, *name);
  return metric;
}

static void
clear_preset (gpointer preset)
{
  g_free (((PpPreset *)preset)->definition);
}

GArray *
pp_derive_list_presets (const PpTrial *trial)
{
  GArray *presets = g_array_new (FALSE, FALSE, sizeof (PpPreset));
  g_array_set_clear_func (presets, clear_preset);
  const char *offered = "";
  for (guint i = 0; i < G_N_ELEMENTS (ratios); i++)
    {
      guint above = find_any (trial, ratios[i].above), below = find_any (trial, ratios[i].below);
      if (above == PP_NONE || below == PP_NONE || above == below || g_str_equal (ratios[i].name, offered))
        continue;
      offered = ratios[i].name;
      g_autofree char *top = pp_derive_dup_quoted (pp_trial_get_metric (trial, above)->name);
      g_autofree char *bottom = pp_derive_dup_quoted (pp_trial_get_metric (trial, below)->name);
      PpPreset preset = { offered, _ (ratios[i].description),
                          g_strdup_printf ("%s = %s%s / %s", offered, ratios[i].percent ? "100 * " : "", top, bottom) };
      g_array_append_val (presets, preset);
    }
  return presets;
}
