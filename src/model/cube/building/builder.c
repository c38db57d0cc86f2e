#include "model/cube/building/builder-private.h"

#include "model/parallel.h"

PpBuilder *
pp_builder_new (void)
{
  PpBuilder *self = g_new0 (PpBuilder, 1);
  g_mutex_init (&self->lock);
  self->trial = pp_trial_alloc ();
  self->trial->names = pp_names_new ();
  self->metrics = g_array_new (FALSE, FALSE, sizeof (PpMetric));
  self->metadata = pp_metadata_new ();
  pp_fingerprint_key_init (&self->key);
  self->n_feeds = pp_parallel_get_jobs ();
  self->feeds = g_new0 (PpFeed *, self->n_feeds);
  return self;
}

void
pp_builder_free (PpBuilder *self)
{
  for (guint i = 0; i < self->n_feeds; i++)
    g_clear_pointer (&self->feeds[i], pp_feed_free);
  g_free (self->feeds);
  pp_spellings_clear (&self->functions);
  pp_spellings_clear (&self->events);
  pp_metadata_free (self->metadata);
  g_array_unref (self->metrics);
  g_clear_pointer (&self->trial, pp_trial_unref);
  g_mutex_clear (&self->lock);
  g_free (self);
}

static gboolean
has_metric (const PpBuilder *self, const char *name)
{
  for (guint m = 0; m < self->metrics->len; m++)
    if (g_str_equal (g_array_index (self->metrics, PpMetric, m).name, name))
      return TRUE;
  return FALSE;
}

guint
pp_builder_add_metric (PpBuilder *self, const char *name, const PpUnit *unit)
{
  g_assert (self->trial->n_columns == 0);
  self->too_many_metrics |= self->metrics->len >= PP_MAX_METRICS;

  g_autoptr (GString) unique = g_string_new (NULL);
  pp_text_append_normalized (unique, pp_span (name));
  if (!self->too_many_metrics && has_metric (self, unique->str))
    g_string_append_printf (unique, " #%u", self->metrics->len + 1);

  PpMetric metric = { .name = pp_arena_copy_text (&self->trial->arena, unique->str),
                      .unit = unit != NULL ? *unit : pp_metric_guess_unit (unique->str),
                      .column = self->metrics->len };
  g_array_append_val (self->metrics, metric);
  return metric.column;
}

void
pp_builder_set_expression (PpBuilder *self, guint metric, const char *expression)
{
  g_array_index (self->metrics, PpMetric, metric).expression = pp_arena_copy_text (&self->trial->arena, expression);
}

void
pp_builder_set_metadata (PpBuilder *self, const char *key, const char *value)
{
  pp_metadata_share (self->metadata, pp_metadata_intern (self->metadata, pp_span (key), pp_span (value)));
}

void
pp_builder_set_trace (PpBuilder *self, PpTrace *trace, GDestroyNotify release)
{
  self->trial->trace = trace;
  self->trial->release_trace = release;
}

void
pp_builder_keep_order (PpBuilder *self)
{
  self->keep_order = TRUE;
}

void
pp_builder_set_partial (PpBuilder *self)
{
  self->partial = TRUE;
}

guint
pp_builder_add_function (PpBuilder *self, PpSpan name, PpSpan groups)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  return pp_names_add_function (self->trial->names, name, groups);
}

guint
pp_builder_add_path (PpBuilder *self, guint parent, guint leaf, PpSpan groups)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  return pp_names_add_path (self->trial->names, parent, leaf, groups);
}

guint
pp_builder_add_event (PpBuilder *self, PpSpan name)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  return pp_names_add_event (self->trial->names, name);
}

PpFeed *
pp_builder_get_feed (PpBuilder *self, guint worker)
{
  g_assert (worker < self->n_feeds);
  if (self->feeds[worker] == NULL)
    {
      g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
      self->trial->n_columns = PP_COLUMN_EXCLUSIVE (self->metrics->len);
      self->feeds[worker] = pp_feed_new (self);
    }
  return self->feeds[worker];
}

guint
pp_builder_copy_metric (PpBuilder *self, const PpTrial *trial, guint metric)
{
  const PpMetric *original = pp_trial_get_metric (trial, metric);
  guint copy = pp_builder_add_metric (self, original->name, &original->unit);
  pp_builder_set_expression (self, copy, original->expression);
  return copy;
}

guint
pp_builder_copy_function (PpBuilder *self, const PpTrial *trial, guint function)
{
  g_autofree char *name = pp_trial_dup_function_name (trial, function);
  g_autofree char *groups = pp_trial_dup_function_groups (trial, function, "|");
  return pp_builder_add_function (self, pp_span (name), pp_span (groups));
}
