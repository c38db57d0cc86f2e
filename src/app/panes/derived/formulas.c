#include "app/panes/derived/formulas.h"

#include "app/panes/settings/settings.h"

#define GROUP "derived"
#define KEY "formulas"

void
pp_formulas_remember (const char *definition)
{
  pp_settings_push_item (pp_settings_get_default (), GROUP, KEY, definition, G_MAXUINT);
}

void
pp_formulas_forget (const char *definition)
{
  pp_settings_remove_item (pp_settings_get_default (), GROUP, KEY, definition);
}

/* The name of the metric that @definition makes, or NULL if it cannot be made. */
static char *
dup_name (const PpTrial *trial, const char *definition)
{
  guint metric;
  g_autoptr (PpTrial) derived = pp_trial_new_derived (trial, definition, &metric, NULL, NULL);
  return derived != NULL ? g_strdup (pp_trial_get_metric (derived, metric)->name) : NULL;
}

char **
pp_formulas_dup_for_trial (const PpTrial *trial)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GArray) presets = pp_derive_list_presets (trial);
  for (guint i = 0; i < presets->len; i++)
    g_hash_table_add (names, g_strdup (g_array_index (presets, PpPreset, i).name));

  /* Of several formulas for one name, the newest is the one meant. */
  g_auto (GStrv) all = pp_settings_dup_list (pp_settings_get_default (), GROUP, KEY);
  g_autoptr (GStrvBuilder) offered = g_strv_builder_new ();
  for (guint i = 0; all[i] != NULL; i++)
    {
      char *name = dup_name (trial, all[i]);
      if (name != NULL && g_hash_table_add (names, name))
        g_strv_builder_add (offered, all[i]);
    }
  return g_strv_builder_end (offered);
}
