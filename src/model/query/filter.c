#include "model/query/filter.h"

#include "model/text.h"

typedef struct
{
  gboolean show;
  PpMatch match;
  char *text; /* a GRefString */
} Rule;

struct PpFilter
{
  guint n_rules;
  Rule rules[];
};

PpFilter *
pp_filter_new (const PpFilter *base, gboolean show, PpMatch match, const char *text)
{
  guint n_kept = base != NULL && match != PP_MATCH_ALL ? base->n_rules : 0;
  PpFilter *self = g_atomic_rc_box_alloc (sizeof (PpFilter) + (n_kept + 1) * sizeof (Rule));
  self->n_rules = n_kept + 1;
  for (guint i = 0; i < n_kept; i++)
    self->rules[i] = (Rule){ base->rules[i].show, base->rules[i].match, g_ref_string_acquire (base->rules[i].text) };
  self->rules[n_kept] = (Rule){ show, match, g_ref_string_new (text != NULL ? text : "") };
  return self;
}

PpFilter *
pp_filter_ref (const PpFilter *self)
{
  return self != NULL ? g_atomic_rc_box_acquire ((PpFilter *)self) : NULL;
}

static void
clear (gpointer data)
{
  PpFilter *self = data;
  for (guint i = 0; i < self->n_rules; i++)
    g_ref_string_release (self->rules[i].text);
}

void
pp_filter_unref (PpFilter *self)
{
  if (self != NULL)
    g_atomic_rc_box_release_full (self, clear);
}

static gboolean
matches_name (const Rule *rule, const GRegex *regex, const char *name)
{
  switch (rule->match)
    {
    case PP_MATCH_FUNCTION:
      return g_str_equal (name, rule->text);
    case PP_MATCH_TEXT:
      return pp_text_contains (name, rule->text);
    case PP_MATCH_TEXT_CASED:
      return strstr (name, rule->text) != NULL;
    case PP_MATCH_REGEX:
      return regex != NULL && g_regex_match (regex, name, 0, NULL);
    default:
      return rule->match == PP_MATCH_ALL;
    }
}

static void
apply (const Rule *rule, const PpTrial *trial, guint8 *shown, guint8 *matched)
{
  guint n = pp_trial_get_n_functions (trial);
  g_autoptr (GRegex) regex = rule->match == PP_MATCH_REGEX ? g_regex_new (rule->text, 0, 0, NULL) : NULL;
  guint group = rule->match == PP_MATCH_GROUP ? pp_trial_find_group (trial, rule->text) : PP_NONE;
  guint named = rule->match == PP_MATCH_FUNCTION ? pp_trial_find_function (trial, rule->text) : PP_NONE;
  for (guint f = 0; f < n; f++)
    {
      const PpFunction *function = pp_trial_get_function (trial, f);
      matched[f] = f == named || pp_function_is_in_group (function, group)
                   || (function->depth == 1 && matches_name (rule, regex, function->routine->name));
    }
  for (guint f = 0; f < n; f++)
    if (matched[f] || matched[pp_trial_get_function (trial, f)->leaf])
      shown[f] = rule->show;
}

guint8 *
pp_filter_dup_mask (const PpFilter *self, const PpTrial *trial)
{
  gsize size = pp_trial_get_n_functions (trial) + 1;
  guint8 *shown = memset (g_malloc (size), TRUE, size);
  g_autofree guint8 *matched = g_malloc0 (size);
  for (guint i = 0; self != NULL && i < self->n_rules; i++)
    apply (&self->rules[i], trial, shown, matched);
  return shown;
}

guint8 *
pp_search_dup_mask (const char *search, const PpTrial *trial)
{
  if (search == NULL || *search == '\0')
    return pp_filter_dup_mask (NULL, trial);

  guint n = pp_trial_get_n_functions (trial);
  guint8 *found = g_malloc0 (n + 1);
  gboolean spans_elements = strstr (search, "=>") != NULL;
  for (guint f = 0; f < n; f++)
    {
      const PpFunction *function = pp_trial_get_function (trial, f);
      g_autofree char *path = spans_elements ? pp_trial_dup_function_name (trial, f) : NULL;
      if (path != NULL)
        found[f] = pp_text_contains (path, search);
      else if (function->depth == 1)
        found[f] = pp_text_contains (function->routine->name, search)
                   || pp_text_contains (function->routine->short_name, search);
    }
  for (guint f = 0; f < n; f++)
    found[f] |= found[pp_trial_get_function (trial, f)->leaf];
  return found;
}
