#include "app/panes/legend/listing.h"

#include "model/table/sort.h"
#include "model/text.h"

gboolean
pp_pattern_init (PpPattern *self, const char *text, gboolean match_case, gboolean is_regex, GError **error)
{
  if (text[0] == '\0' || !is_regex)
    {
      PpMatch literal = match_case ? PP_MATCH_TEXT_CASED : PP_MATCH_TEXT;
      *self = (PpPattern){ text[0] == '\0' ? PP_MATCH_ALL : literal, g_strdup (text) };
      return TRUE;
    }
  *self = (PpPattern){ PP_MATCH_REGEX, g_strconcat (match_case ? "" : "(?i)", text, NULL) };
  g_autoptr (GRegex) regex = g_regex_new (text, 0, 0, error);
  return regex != NULL;
}

PpFilter *
pp_pattern_dup_filter (const PpPattern *self)
{
  g_autoptr (PpFilter) nothing = pp_filter_new (NULL, FALSE, PP_MATCH_ALL, "");
  return pp_filter_new (nothing, TRUE, self->match, self->text);
}

const char *
pp_names_get (const PpTrial *trial, PpNames names, guint index)
{
  if (names == PP_NAMES_FUNCTIONS)
    return pp_trial_get_function (trial, index)->routine->name;
  return names == PP_NAMES_GROUPS ? pp_trial_get_group_name (trial, index) : pp_trial_get_event_name (trial, index);
}

static void
list_functions (const PpSelection *selection, const PpPattern *pattern, GArray *listed)
{
  const PpTrial *trial = selection->trial;
  g_autoptr (PpFilter) matching = pp_pattern_dup_filter (pattern);
  g_autofree guint8 *matches = pp_filter_dup_mask (matching, trial);
  g_autofree guint8 *shown = pp_filter_dup_mask (selection->filter, trial);
  g_autofree double *values = pp_trial_dup_by_function (trial, PP_THREAD_MEAN, selection->measure);

  g_autofree guint *order = g_new (guint, pp_trial_get_n_measured (trial));
  guint n = 0;
  for (guint function = 0; function < pp_trial_get_n_measured (trial); function++)
    if (matches[function] && pp_trial_get_function (trial, function)->depth == 1)
      order[n++] = function;
  pp_sort_indices (order, n, values, TRUE);
  for (guint i = 0; i < n; i++)
    g_array_append_vals (listed, &(PpListedName){ order[i], values[order[i]], shown[order[i]] }, 1);
}

static void
list_groups (const PpSelection *selection, const PpPattern *pattern, GArray *listed)
{
  const PpTrial *trial = selection->trial;
  g_autofree guint8 *shown = pp_filter_dup_mask (selection->filter, trial);
  /* Call paths repeat the groups of their leaves, so they only count where a group has nothing else. */
  g_autofree PpListedName *flat = g_new0 (PpListedName, pp_trial_get_n_groups (trial));
  g_autofree PpListedName *paths = g_new0 (PpListedName, pp_trial_get_n_groups (trial));
  for (guint function = 0; function < pp_trial_get_n_measured (trial); function++)
    {
      const PpFunction *info = pp_trial_get_function (trial, function);
      for (const guint *group = info->groups; *group != PP_NONE; group++)
        {
          PpListedName *name = info->depth == 1 ? &flat[*group] : &paths[*group];
          *name = (PpListedName){ *group, name->value + 1, name->shown || shown[function] };
        }
    }
  for (guint group = 0; group < pp_trial_get_n_groups (trial); group++)
    {
      const PpListedName *name = flat[group].value > 0 ? &flat[group] : &paths[group];
      if (name->value > 0 && pp_text_contains (pp_trial_get_group_name (trial, group), pattern->text))
        g_array_append_vals (listed, name, 1);
    }
}

static void
list_events (const PpSelection *selection, const PpPattern *pattern, GArray *listed)
{
  g_autofree PpSamples *samples = pp_trial_dup_samples (selection->trial, PP_THREAD_TOTAL);
  for (guint event = 0; event < pp_trial_get_n_events (selection->trial); event++)
    if (pp_text_contains (pp_trial_get_event_name (selection->trial, event), pattern->text))
      g_array_append_vals (listed, &(PpListedName){ event, samples[event].count, TRUE }, 1);
}

typedef struct
{
  const PpTrial *trial;
  PpNames names;
} Namer;

static int
compare_names (gconstpointer a, gconstpointer b, gpointer data)
{
  const Namer *namer = data;
  return g_ascii_strcasecmp (pp_names_get (namer->trial, namer->names, ((const PpListedName *)a)->index),
                             pp_names_get (namer->trial, namer->names, ((const PpListedName *)b)->index));
}

GArray *
pp_names_list (const PpSelection *selection, PpNames names, const PpPattern *pattern)
{
  GArray *listed = g_array_new (FALSE, FALSE, sizeof (PpListedName));
  if (names == PP_NAMES_FUNCTIONS)
    list_functions (selection, pattern, listed);
  else
    {
      (names == PP_NAMES_GROUPS ? list_groups : list_events) (selection, pattern, listed);
      g_array_sort_with_data (listed, compare_names, &(Namer){ selection->trial, names });
    }
  return listed;
}
