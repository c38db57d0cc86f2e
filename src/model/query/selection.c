#include "model/query/selection.h"

#include "model/derive/derive.h"

static GHashTable *
options_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

static PpLayer
get_first_layers (const PpTrial *trial)
{
  PpLayer layers = pp_trial_get_layers (trial);
  if (layers & (PP_LAYER_TIMERS | PP_LAYER_KERNEL) || layers == 0)
    return PP_LAYER_TIMERS | PP_LAYER_KERNEL;
  return layers & PP_LAYER_SAMPLES ? PP_LAYER_SAMPLES : layers;
}

PpSelection *
pp_selection_new (const PpTrial *trial)
{
  PpSelection *self = g_new (PpSelection, 1);
  *self = (PpSelection){ .trial = pp_trial_ref (trial),
                         .whole = pp_trial_ref (trial),
                         .measure = { pp_trial_get_main_metric (trial), PP_VALUE_EXCLUSIVE },
                         .thread = PP_THREAD_MEAN,
                         .other_thread = PP_THREAD_NONE,
                         .function = PP_NONE,
                         .layers = get_first_layers (trial),
                         .options = options_new () };
  return self;
}

static void
copy_option (gpointer key, gpointer value, gpointer selection)
{
  pp_selection_set_option (selection, key, value);
}

PpSelection *
pp_selection_copy (const PpSelection *self)
{
  PpSelection *copy = g_memdup2 (self, sizeof *self);
  pp_trial_ref (copy->trial);
  pp_trial_ref (copy->whole);
  pp_filter_ref (copy->filter);
  copy->runs = self->runs != NULL ? g_ptr_array_ref (self->runs) : NULL;
  copy->scope = g_strdup (self->scope);
  copy->part_name = g_strdup (self->part_name);
  copy->search = g_strdup (self->search);
  copy->options = options_new ();
  g_hash_table_foreach (self->options, copy_option, copy);
  return copy;
}

void
pp_selection_free (PpSelection *self)
{
  pp_trial_unref (self->trial);
  pp_trial_unref (self->whole);
  pp_filter_unref (self->filter);
  g_clear_pointer (&self->runs, g_ptr_array_unref);
  g_free (self->scope);
  g_free (self->part_name);
  g_free (self->search);
  g_hash_table_unref (self->options);
  g_free (self);
}

static gboolean
differs_in_option (gpointer key, gpointer value, gpointer other)
{
  return g_strcmp0 (value, g_hash_table_lookup (other, key)) != 0;
}

gboolean
pp_selection_equal (const PpSelection *a, const PpSelection *b)
{
  return a->trial == b->trial && a->whole == b->whole && a->runs == b->runs && a->measure.metric == b->measure.metric
         && a->measure.value == b->measure.value && a->thread == b->thread && a->other_thread == b->other_thread
         && a->function == b->function && a->layers == b->layers && a->filter == b->filter
         && g_strcmp0 (a->search, b->search) == 0 && a->sort == b->sort && a->reverse == b->reverse
         && a->percent == b->percent && a->time_unit == b->time_unit
         && g_hash_table_size (a->options) == g_hash_table_size (b->options)
         && g_hash_table_find (a->options, differs_in_option, b->options) == NULL;
}

static int
find_same_thread (const PpTrial *from, int thread, const PpTrial *to, int fallback)
{
  if (thread < 0)
    return thread;
  int same = pp_trial_find_thread (to, pp_trial_get_thread_id (from, thread));
  return same != PP_THREAD_NONE ? same : fallback;
}

static void
move_to (PpSelection *self, const PpTrial *trial)
{
  g_autoptr (PpTrial) old = self->trial;
  self->trial = pp_trial_ref (trial);

  guint metric = pp_trial_find_metric (trial, pp_trial_get_metric (old, self->measure.metric)->name);
  self->measure.metric = metric != PP_NONE ? metric : pp_trial_get_main_metric (trial);
  self->thread = find_same_thread (old, self->thread, trial, PP_THREAD_MEAN);
  self->other_thread = find_same_thread (old, self->other_thread, trial, PP_THREAD_NONE);
  if (self->function != PP_NONE)
    {
      g_autofree char *name = pp_trial_dup_function_name (old, self->function);
      self->function = pp_trial_find_function (trial, name);
    }
  if ((self->layers & pp_trial_get_layers (trial)) == 0)
    self->layers = get_first_layers (trial);
}

void
pp_selection_set_trial (PpSelection *self, const PpTrial *whole)
{
  g_autoptr (PpTrial) old = self->whole;
  self->whole = pp_trial_ref (whole);
  pp_selection_set_scope (self, NULL, NULL);
}

static char *
describe_part (const PpTrial *whole, const PpTrial *part, const char *name)
{
  guint n = pp_trial_get_n_threads (part);
  if (n == pp_trial_get_n_threads (whole))
    return g_strdup (name);

  g_autofree char *count = pp_format_number (n);
  g_autofree char *threads
      = g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s chosen thread", "%s chosen threads", n), count);
  return name != NULL ? g_strjoin (", ", name, threads, NULL) : g_steal_pointer (&threads);
}

void
pp_selection_set_scope (PpSelection *self, const PpTrial *part, const char *name)
{
  /* @name may be the selection's own. */
  char *part_name = part != NULL ? g_strdup (name) : NULL;
  g_free (self->part_name);
  g_free (self->scope);
  self->part_name = part_name;
  self->scope = part != NULL ? describe_part (self->whole, part, part_name) : NULL;

  /* A part that was computed afresh, as from a trace, lacks the metrics derived since. */
  g_autoptr (PpTrial) trial = pp_trial_ref (self->scope != NULL ? part : self->whole);
  for (guint m = 0; m < pp_trial_get_n_metrics (self->whole); m++)
    {
      const PpMetric *metric = pp_trial_get_metric (self->whole, m);
      if (pp_trial_find_metric (trial, metric->name) == PP_NONE)
        pp_trial_adopt_metric (&trial, metric);
    }
  move_to (self, trial);
}

void
pp_selection_focus_threads (PpSelection *self, const GArray *threads)
{
  g_autoptr (PpTrial) subset = pp_trial_new_subset (self->trial, (const guint *)threads->data, threads->len);
  pp_selection_set_scope (self, subset, self->part_name);
}

PpSelection *
pp_selection_dup_whole (const PpSelection *self)
{
  const PpMetric *metric = pp_trial_get_metric (self->trial, self->measure.metric);
  g_autoptr (PpTrial) whole = pp_trial_ref (self->whole);
  if (pp_trial_find_metric (whole, metric->name) == PP_NONE)
    pp_trial_adopt_metric (&whole, metric);
  PpSelection *copy = pp_selection_copy (self);
  pp_selection_set_trial (copy, whole);
  return copy;
}

gboolean
pp_selection_derive (PpSelection *self, const char *definition, GError **error)
{
  guint metric;
  PpTrial *whole = pp_trial_new_derived (self->whole, definition, &metric, NULL, error);
  if (whole == NULL)
    return FALSE;

  g_autoptr (PpTrial) part = pp_trial_ref (self->trial == self->whole ? whole : self->trial);
  if (part != whole)
    pp_trial_adopt_metric (&part, pp_trial_get_metric (whole, metric));
  pp_trial_unref (self->whole);
  self->whole = whole;
  move_to (self, part);

  metric = pp_trial_find_metric (part, pp_trial_get_metric (whole, metric)->name);
  if (metric != PP_NONE)
    self->measure.metric = metric;
  if (self->measure.value > PP_VALUE_INCLUSIVE)
    self->measure.value = PP_VALUE_EXCLUSIVE;
  return TRUE;
}

void
pp_selection_set_option (PpSelection *self, const char *key, const char *value)
{
  if (value != NULL)
    g_hash_table_insert (self->options, g_strdup (key), g_strdup (value));
  else
    g_hash_table_remove (self->options, key);
}

const char *
pp_selection_get_option (const PpSelection *self, const char *key, const char *fallback)
{
  const char *value = g_hash_table_lookup (self->options, key);
  return value != NULL ? value : fallback;
}

double
pp_selection_get_number (const PpSelection *self, const char *key, double fallback)
{
  const char *text = pp_selection_get_option (self, key, "");
  char *end;
  double number = g_ascii_strtod (text, &end);
  return end > text && isfinite (number) ? number : fallback;
}

gboolean
pp_selection_is_searching (const PpSelection *self)
{
  return self->search != NULL && *self->search != '\0';
}

PpUnit
pp_selection_get_unit (const PpSelection *self)
{
  return pp_trial_get_unit (self->trial, self->measure);
}

PpLayer
pp_selection_get_stacked_layer (const PpSelection *self)
{
  static const PpLayer disjoint[] = { PP_LAYER_TIMERS, PP_LAYER_SAMPLES, PP_LAYER_KERNEL };
  PpLayer present = pp_trial_get_layers (self->trial);
  PpLayer wanted = self->layers & present & (PP_LAYER_TIMERS | PP_LAYER_SAMPLES | PP_LAYER_KERNEL);
  for (guint i = 0; i < G_N_ELEMENTS (disjoint); i++)
    if ((wanted != 0 ? wanted : present) & disjoint[i])
      return pp_trial_widen_layer (self->trial, disjoint[i]) & (wanted != 0 ? wanted : present);
  return PP_LAYER_TIMERS;
}

gboolean
pp_selection_follows_samples (const PpSelection *self)
{
  return pp_selection_get_stacked_layer (self) == PP_LAYER_SAMPLES;
}

guint
pp_selection_get_additive_metric (const PpSelection *self)
{
  gboolean additive = pp_trial_get_metric (self->trial, self->measure.metric)->unit.additive;
  return additive ? self->measure.metric : pp_trial_get_main_metric (self->trial);
}

int
pp_selection_get_additive_thread (const PpSelection *self)
{
  return pp_thread_is_additive (self->thread) ? self->thread : PP_THREAD_MEAN;
}
