#include "model/query/selective.h"

#include "model/query/values.h"
#include "model/text.h"

#include <stdlib.h>

#define BLOCK_BEGIN "BEGIN_EXCLUDE_LIST"
#define BLOCK_END "END_EXCLUDE_LIST"

static gboolean
is_lightweight (const PpTrial *trial, guint function, const PpSelectiveRules *rules)
{
  guint time = pp_trial_get_time_metric (trial);
  return time != PP_NONE
         && pp_trial_get_value (trial, PP_THREAD_MEAN, function, (PpMeasure){ time, PP_VALUE_CALLS })
                >= rules->min_calls
         && pp_trial_get_value (trial, PP_THREAD_MEAN, function, (PpMeasure){ time, PP_VALUE_INCLUSIVE_PER_CALL })
                <= rules->max_microseconds
         && !pp_trial_is_in_group (trial, function, "MPI");
}

gboolean
pp_selective_matches (const PpTrial *trial, guint function, const PpSelectiveRules *rules)
{
  return pp_trial_get_function (trial, function)->layer == PP_LAYER_TIMERS
         && ((rules->throttled && pp_trial_is_in_group (trial, function, "TAU_DISABLE"))
             || (rules->lightweight && is_lightweight (trial, function, rules)));
}

static char *
dup_source_name (const PpRoutine *routine)
{
  g_autoptr (GString) name = g_string_new (routine->plain_name);
  g_string_replace (name, "[THROTTLED]", "", 0);
  return g_strstrip (pp_text_dup_printable (name->str));
}

GStrv
pp_selective_list (const PpTrial *trial, const PpSelectiveRules *rules)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint f = 0; f < pp_trial_get_n_measured (trial); f++)
    if (pp_selective_matches (trial, f, rules))
      g_hash_table_add (names, dup_source_name (pp_trial_get_function (trial, f)->routine));

  guint n_names;
  GStrv list = (GStrv)g_hash_table_get_keys_as_array (names, &n_names);
  g_hash_table_steal_all (names);
  qsort (list, n_names, sizeof *list, pp_text_compare_pointed);
  return list;
}

static GHashTable *
list_excluded (char **lines)
{
  GHashTable *excluded = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean inside = FALSE;
  for (; *lines != NULL; lines++)
    {
      g_strstrip (*lines);
      inside = g_str_equal (*lines, BLOCK_BEGIN) || (inside && !g_str_equal (*lines, BLOCK_END));
      if (inside)
        g_hash_table_add (excluded, *lines);
    }
  return excluded;
}

char *
pp_selective_dup_file (const char *const *names, const char *existing)
{
  GString *file = g_string_new (existing);
  g_auto (GStrv) lines = g_strsplit (file->str, "\n", -1);
  g_autoptr (GHashTable) excluded = list_excluded (lines);

  g_autoptr (GString) block = g_string_new (NULL);
  for (; *names != NULL; names++)
    if (**names != '\0' && g_hash_table_add (excluded, (gpointer)*names))
      g_string_append_printf (block, "%s\n", *names);

  if (file->len == 0 || block->len > 0)
    g_string_append_printf (file, "%s" BLOCK_BEGIN "\n%s" BLOCK_END "\n", file->len > 0 ? "\n" : "", block->str);
  return g_string_free (file, FALSE);
}
