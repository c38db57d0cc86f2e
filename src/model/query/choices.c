/* Sets a selection from the words of a command line. */

#include "model/query/selection.h"

#include "model/derive/derive.h"
#include "model/text.h"
#include "model/trace/query/profile.h"

/* The position of @word among the @words that the option @kind takes, or -1. */
static int
choose_word (const char *word, const char *const *words, const char *kind, GError **error)
{
  for (int i = 0; words[i] != NULL; i++)
    if (g_ascii_strcasecmp (word, words[i]) == 0)
      return i;
  g_autofree char *message = g_strdup_printf (_ ("“%s” is not a choice for %s."), word, kind);
  pp_fail_unknown (error, message, word, words);
  return -1;
}

/* The error shows the definition with a mark under the mistake. */
static gboolean
derive (PpSelection *self, const char *definition, GError **error)
{
  PpMistake mistake;
  g_autoptr (GError) cause = NULL;
  g_autoptr (PpTrial) checked = pp_trial_new_derived (self->whole, definition, NULL, &mistake, &cause);
  if (checked != NULL)
    return pp_selection_derive (self, definition, error);

  g_autofree char *shown = pp_text_dup_printable (definition);
  int column = g_utf8_strlen (definition, mistake.start);
  return pp_fail (error, PP_ERROR_USAGE, "%s\n  %s\n  %*s^", cause->message, shown, column, "");
}

/* A preset is chosen by its name alone: --metric MFLOP/s. */
static gboolean
choose_metric (PpSelection *self, const char *name, GError **error)
{
  if (pp_trial_find_metric (self->trial, name) == PP_NONE)
    {
      g_autoptr (GArray) presets = pp_derive_list_presets (self->whole);
      for (guint i = 0; i < presets->len; i++)
        if (g_ascii_strcasecmp (g_array_index (presets, PpPreset, i).name, name) == 0)
          return pp_selection_derive (self, g_array_index (presets, PpPreset, i).definition, error);
    }
  guint metric = pp_trial_require_metric (self->trial, name, error);
  if (metric != PP_NONE)
    self->measure.metric = metric;
  return metric != PP_NONE;
}

static gboolean
choose_value (PpSelection *self, const char *word, GError **error)
{
  static const char *const words[]
      = { "exclusive", "inclusive", "exclusive-per-call", "inclusive-per-call", "calls", "children", NULL };
  int value = choose_word (word, words, "--value", error);
  if (value >= 0)
    self->measure.value = value;
  return value >= 0;
}

static gboolean
choose_layer (PpSelection *self, const char *word, GError **error)
{
  static const char *const words[] = { "timers", "samples", "kernel", "paths", "all", NULL };
  int layer = choose_word (word, words, "--layer", error);
  if (layer >= 0)
    self->layers = words[layer + 1] != NULL ? 1 << layer : 2 * PP_LAYER_OTHER - 1;
  return layer >= 0;
}

static gboolean
choose_group (PpSelection *self, const char *name, GError **error)
{
  guint n = pp_trial_get_n_groups (self->trial), group = pp_trial_find_group (self->trial, name);
  g_autofree const char **names = g_new0 (const char *, n + 1);
  for (guint g = 0; g < n; g++)
    names[g] = pp_trial_get_group_name (self->trial, g);
  int chosen = group != PP_NONE ? (int)group : choose_word (name, names, "--group", error);
  if (chosen < 0)
    return FALSE;

  g_autoptr (PpFilter) nothing = pp_filter_new (NULL, FALSE, PP_MATCH_ALL, NULL);
  pp_filter_unref (self->filter);
  self->filter = pp_filter_new (nothing, TRUE, PP_MATCH_GROUP, names[chosen]);

  /* A group of samples or call paths takes the table to their layer. */
  PpLayer members = 0;
  for (guint f = 0; f < pp_trial_get_n_measured (self->trial); f++)
    if (pp_function_is_in_group (pp_trial_get_function (self->trial, f), chosen))
      members |= pp_trial_get_function (self->trial, f)->layer;
  if (members != 0 && (members & self->layers) == 0)
    self->layers = members & PP_LAYER_SAMPLES ? PP_LAYER_SAMPLES : members;
  return TRUE;
}

static guint
find_heaviest_match (const PpSelection *self, const char *part)
{
  const PpStats *stats
      = pp_trial_get_stats (self->trial, (PpMeasure){ pp_trial_get_main_metric (self->trial), PP_VALUE_INCLUSIVE });
  g_autofree guint8 *found = pp_search_dup_mask (part, self->trial);
  guint best = PP_NONE;
  int best_fit = -1;
  for (guint f = 0; f < pp_trial_get_n_measured (self->trial); f++)
    {
      const PpFunction *function = pp_trial_get_function (self->trial, f);
      if (!found[f])
        continue;
      const char *short_name = function->routine->short_name;
      gboolean is_named = g_str_has_prefix (short_name, part) && strchr ("(", short_name[strlen (part)]) != NULL;
      int fit = 4 * (function->depth == 1) + 2 * is_named + ((function->layer & self->layers) != 0);
      if (fit > best_fit || (fit == best_fit && stats[f].sum > stats[best].sum))
        {
          best = f;
          best_fit = fit;
        }
    }
  return best;
}

static gboolean
choose_function (PpSelection *self, const char *name, GError **error)
{
  guint function = pp_trial_find_function (self->trial, name);
  if (function == PP_NONE)
    function = find_heaviest_match (self, name);
  if (function != PP_NONE)
    {
      self->function = function;
      return TRUE;
    }

  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  for (guint f = 0; f < pp_trial_get_n_measured (self->trial); f++)
    if (pp_trial_get_function (self->trial, f)->depth == 1)
      g_ptr_array_add (names, (char *)pp_trial_get_function (self->trial, f)->routine->short_name);
  g_ptr_array_add (names, NULL);
  g_autofree char *message = g_strdup_printf (_ ("No function has “%s” in its name."), name);
  return pp_fail_unknown (error, message, name, (const char *const *)names->pdata);
}

static gboolean
choose_option (PpSelection *self, const char *setting, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (setting, "=", 2);
  if (g_strv_length (parts) != 2)
    return pp_fail (error, PP_ERROR_USAGE, _ ("“%s” is not of the form KEY=VALUE"), setting);
  pp_selection_set_option (self, parts[0], parts[1]);
  return TRUE;
}

gboolean
pp_selection_choose (PpSelection *self, const PpChoices *choices, GError **error)
{
  if (!pp_selection_choose_time_range (self, choices->from, choices->to, error))
    return FALSE;
  for (char **definition = choices->derive; definition != NULL && *definition != NULL; definition++)
    if (!derive (self, *definition, error))
      return FALSE;
  for (char **setting = choices->options; setting != NULL && *setting != NULL; setting++)
    if (!choose_option (self, *setting, error))
      return FALSE;
  if (choices->filter != NULL)
    {
      g_free (self->search);
      self->search = g_strdup (choices->filter);
    }
  return (choices->metric == NULL || choose_metric (self, choices->metric, error))
         && (choices->value == NULL || choose_value (self, choices->value, error))
         && (choices->thread == NULL || pp_trial_parse_thread (self->trial, choices->thread, &self->thread, error))
         && (choices->group == NULL || choose_group (self, choices->group, error))
         && (choices->layer == NULL || choose_layer (self, choices->layer, error))
         && (choices->function == NULL || choose_function (self, choices->function, error));
}
