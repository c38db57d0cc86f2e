#include "app/window/opening/origin.h"

#include "model/derive/derive.h"
#include "model/text.h"

/* A shell lists a series as 128, 16, 2. The order of two runs, or of unlike names, is the user's. */
static void
sort_if_series (GStrv paths)
{
  g_autoptr (GRegex) numbers = g_regex_new ("[0-9]+", G_REGEX_RAW, 0, NULL);
  g_autoptr (GHashTable) patterns = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (char **path = paths; *path != NULL; path++)
    g_hash_table_add (patterns, g_regex_replace_literal (numbers, *path, -1, 0, "0", 0, NULL));
  if (g_strv_length (paths) > 2 && g_hash_table_size (patterns) == 1)
    qsort (paths, g_strv_length (paths), sizeof *paths, pp_text_compare_numbered);
}

PpOrigin *
pp_origin_new (const char *const *paths, const PpLoadOptions *options)
{
  PpOrigin *self = g_atomic_rc_box_new0 (PpOrigin);
  self->paths = g_strdupv ((char **)paths);
  sort_if_series (self->paths);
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
