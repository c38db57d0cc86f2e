#include "app/window/opening/origin.h"

#include "model/derive/derive.h"

PpOrigin *
pp_origin_new (const char *const *paths, const PpLoadOptions *options)
{
  PpOrigin *self = g_atomic_rc_box_new0 (PpOrigin);
  self->paths = g_strdupv ((char **)paths);
  self->format = options != NULL ? g_strdup (options->format) : NULL;
  self->ranks = options != NULL ? g_strdup (options->ranks) : NULL;
  self->files = g_ptr_array_new ();
  self->trials = g_ptr_array_new ();
  return self;
}

PpOrigin *
pp_origin_copy (const PpOrigin *self)
{
  PpLoadOptions options = { .format = self->format, .ranks = self->ranks };
  PpOrigin *copy = pp_origin_new ((const char *const *)self->paths, &options);
  g_ptr_array_unref (copy->files);
  copy->files = g_ptr_array_ref (self->files);
  g_ptr_array_extend (copy->trials, self->trials, NULL, NULL);
  copy->stamp = self->stamp;
  return copy;
}

PpOrigin *
pp_origin_ref (PpOrigin *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  PpOrigin *self = data;
  g_strfreev (self->paths);
  g_free (self->format);
  g_free (self->ranks);
  g_ptr_array_unref (self->files);
  g_ptr_array_unref (self->trials);
}

void
pp_origin_unref (PpOrigin *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

PpTrial *
pp_origin_dup_successor (const PpTrial *old, const PpTrial *fresh)
{
  PpTrial *trial = pp_trial_new_renamed (fresh, pp_trial_get_name (old));
  for (guint i = 0; i < pp_trial_get_n_metrics (old); i++)
    {
      const PpMetric *metric = pp_trial_get_metric (old, i);
      if (metric->expression == NULL)
        continue;
      g_autofree char *name = pp_derive_dup_quoted (metric->name);
      g_autofree char *definition = g_strdup_printf ("%s = %s", name, metric->expression);
      PpTrial *derived = pp_trial_new_derived (trial, definition, NULL, NULL, NULL);
      if (derived != NULL)
        {
          pp_trial_unref (trial);
          trial = derived;
        }
    }
  return trial;
}
